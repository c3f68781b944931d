//! Describing a server's clocks, and noticing when they do what its clients do not expect.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use clock_calendar::__private::rules::portable_fingerprint;
use clock_core::{Micros, Rate};

use super::Timekeeper;
use crate::error::Error;
use crate::host::drive_mode::DriveMode;
use crate::sync::Frame;
use crate::sync::course::Course;
use crate::sync::leader::{Audience, Leader};
use crate::sync::message::{ClockState, State, SyncMessage};

/// A clock that is further than this much real time from where it was expected is news.
const MOST_UNTOLD: Micros = Micros::from_millis(10);

impl<E> Timekeeper<E> {
    pub(super) fn lead(
        &self,
        leader: &mut Leader,
        frame: &Frame,
        outbox: &mut VecDeque<(u64, SyncMessage)>,
    ) -> Result<(), Error> {
        let mut state = State {
            session: leader.session,
            sequence: 0,
            answers: None,
            sent: frame.now,
            read: frame.present(),
            pace: self.real_pace(frame),
            fast_forward: self.fast_forward(),
            is_paused: self.is_paused() || frame.time_scale == Rate::ZERO,
            clocks: Vec::new(),
        };
        let has_changed = self.has_changed(leader, &state);
        let Some(audience) = leader.audience(has_changed, frame.now) else {
            return Ok(());
        };
        for ((_, name, clock), agenda) in self.clocks().zip(self.agendas()) {
            state.clocks.push(ClockState {
                name: name.into(),
                calendar: portable_fingerprint(&clock.calendar),
                now: clock.now,
                multiplier: clock.speed_multiplier(),
                is_paused: clock.is_paused(),
                day_shares: clock.day_shares().cloned(),
                last_jump: leader.watch(name, agenda.stretch, clock.now),
            });
        }
        leader.tell(&state, audience, outbox);
        if audience != Audience::Askers {
            let clocks = state.clocks.iter().zip(self.clocks());
            let courses = clocks.map(|(it, (.., clock))| Course::new(&state, it, &clock.calendar));
            let courses: Vec<Course> = courses.collect::<Result<_, _>>()?;
            leader.told = Some((state, courses));
        }
        Ok(())
    }

    /// The host's time that passes in each unit of real time, while it is not paused.
    fn real_pace(&self, frame: &Frame) -> Rate {
        if let Some(clock) = frame.drive.kept_up.and_then(|id| self.host.get(id)) {
            let speed = clock.speed_multiplier();
            return Rate::new(speed.denominator(), speed.numerator()).unwrap_or(Rate::ZERO);
        }
        let pacing = self.host.pacing().delta_multiplier();
        match self.drive_mode() {
            DriveMode::Manual if !frame.drive.is_steady => Rate::ZERO,
            _ => pacing.saturating_mul(frame.time_scale),
        }
    }

    /// Compares the clocks, and `state` without them, with what the clients were last told.
    fn has_changed(&self, leader: &mut Leader, state: &State) -> bool {
        let host = |it: &State| (it.pace, it.fast_forward, it.is_paused);
        let mut is_same = (leader.told.as_ref()).is_some_and(|(it, _)| {
            host(it) == host(state) && it.clocks.len() == self.clocks().len()
        });
        for (index, ((_, name, clock), agenda)) in self.clocks().zip(self.agendas()).enumerate() {
            let last_jump = leader.watch(name, agenda.stretch, clock.now);
            let Some((told, courses)) = leader.told.as_ref().filter(|_| is_same) else {
                continue;
            };
            let (told, course) = (&told.clocks[index], &courses[index]);
            let is_near = |it| course.gap(it, clock.now).abs() <= course.allowance(MOST_UNTOLD);
            is_same = (told.name == name && told.last_jump == last_jump)
                && (told.multiplier, told.is_paused)
                    == (clock.speed_multiplier(), clock.is_paused())
                && told.day_shares.as_ref() == clock.day_shares()
                && course.reading_at(state.read).is_some_and(is_near);
        }
        !is_same
    }
}
