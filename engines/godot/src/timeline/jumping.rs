//! Changes of a timeline's time or calendar in which no time passes.

use clock_host::{DayShares, Follow, GameCalendar, GameClock, Jump, Keep, Timestamp};

use super::Timeline;
use super::boundaries::Boundaries;
use super::notice::Occasion;
use crate::fault::Outcome;

impl Timeline {
    /// Teleports to `time`, and ends any skip. One-shots that it passes are due on arrival.
    pub(crate) fn jump_to(&mut self, time: Timestamp, follow: Follow) -> Outcome {
        let mut clock = self.clock.clone();
        // The jump starts from the time that scripts see.
        clock.set_now(self.now);
        let jump = clock.set_now(time);
        self.follow(clock, &jump, follow)?;
        self.skip_end = None;
        // A handler may jump while other signals of its moment wait. Their moment is gone.
        self.ready
            .retain(|occasion| !matches!(occasion, Occasion::Boundary { .. }));
        self.arrive(time);
        Ok(())
    }

    /// Takes on a calendar and day shares, and keeps the timestamp.
    pub(crate) fn configure(
        &mut self,
        calendar: &GameCalendar,
        shares: Option<DayShares>,
    ) -> Outcome {
        if calendar == self.calendar() {
            return Ok(self.clock.set_day_shares(shares)?);
        }
        let mut clock = self.clock.clone();
        // The old shares may name times that the new calendar lacks.
        clock.set_day_shares(None)?;
        let jump = clock.set_calendar(calendar.clone(), Keep::Timestamp)?;
        clock.set_day_shares(shares)?;
        self.follow(clock, &jump, Follow::KeepRemaining)?;
        self.arrive(self.now);
        Ok(())
    }

    /// Takes on `clock`, which has made `jump`, unless an event cannot follow.
    fn follow(&mut self, clock: GameClock, jump: &Jump, follow: Follow) -> Outcome {
        let passed = self.agenda.follow(jump, follow)?;
        self.ready.extend(passed.into_iter().map(Occasion::from));
        self.clock = clock;
        Ok(())
    }

    /// Brings all but the events along to `time`, in the scheduler's calendar.
    pub(super) fn arrive(&mut self, time: Timestamp) {
        let calendar = self.agenda.calendar();
        self.ages.follow(self.now, time, calendar.units());
        self.waits.follow(self.now, time);
        self.boundaries = Boundaries::after(calendar, time);
        self.now = time;
    }
}
