//! The starts of hours, days, seasons and the like.
//!
//! They are not in the scheduler, so that they take no ids, are not saved, and stop a clock only
//! while something listens.

use clock_host::{DateTime, GameCalendar, Micros, Recurrence, Timestamp};
use serde::{Deserialize, Serialize};

use super::notice::Occasion;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Boundary {
    Year,
    Month,
    Season,
    Day,
    Festival,
    TimeOfDay,
    Hour,
    Minute,
}

/// Says whether anything is connected to a boundary's signal. Asking the engine is slow, so a
/// timeline asks only about a boundary that it is about to reach.
pub(crate) type Listeners<'a> = dyn Fn(Boundary) -> bool + 'a;

impl Boundary {
    /// In the order of the signals of one moment.
    const ALL: [Self; 8] = [
        Self::Year,
        Self::Month,
        Self::Season,
        Self::Day,
        Self::Festival,
        Self::TimeOfDay,
        Self::Hour,
        Self::Minute,
    ];

    fn rule(self) -> Recurrence {
        match self {
            Self::Year => Recurrence::each_year(),
            Self::Month => Recurrence::each_month(),
            Self::Season => Recurrence::any_season(),
            Self::Day => Recurrence::each_day(),
            Self::Festival => Recurrence::any_festival(),
            Self::TimeOfDay => Recurrence::any_time_of_day(),
            Self::Hour => Recurrence::each_hour(),
            Self::Minute => Recurrence::each_minute(),
        }
    }

    /// The rule is an error in a calendar without seasons, say, where there is no such boundary.
    fn next_after(self, calendar: &GameCalendar, time: Timestamp) -> Option<Timestamp> {
        calendar.next_occurrence(&self.rule(), time).ok()?
    }

    /// The name for each signal that is due at this boundary. Several festivals may start at once.
    fn names_at<'a>(self, moment: &DateTime<'a>) -> Vec<&'a str> {
        match self {
            Self::Season => Vec::from_iter(moment.season().map(|season| season.name())),
            Self::TimeOfDay => Vec::from_iter(moment.time_of_day().map(|time| time.name())),
            Self::Festival => moment
                .festivals()
                .filter(|festival| festival.day() == 1)
                .map(|festival| festival.name())
                .collect(),
            _ => vec![""],
        }
    }
}

/// When each kind of boundary next comes.
pub(super) struct Boundaries([(Boundary, Option<Timestamp>); 8]);

impl Boundaries {
    pub(super) fn after(calendar: &GameCalendar, now: Timestamp) -> Self {
        Self(Boundary::ALL.map(|kind| (kind, kind.next_after(calendar, now))))
    }

    /// All but the minute, which folds and so never holds a frame up.
    fn unfolded(&self) -> impl Iterator<Item = (Boundary, Timestamp)> {
        self.0
            .iter()
            .filter_map(|&(kind, next)| Some((kind, next?)))
            .filter(|&(kind, _)| kind != Boundary::Minute)
    }

    /// Returns the first boundary that is within reach and has a listener.
    pub(super) fn first_heard(
        &self,
        is_in_reach: impl Fn(Timestamp) -> bool,
        listeners: &Listeners<'_>,
    ) -> Option<Timestamp> {
        let earliest = self.unfolded().map(|(_, next)| next).min()?;
        if !is_in_reach(earliest) {
            return None;
        }
        self.unfolded()
            .filter(|&(kind, next)| is_in_reach(next) && listeners(kind))
            .map(|(_, next)| next)
            .min()
    }

    /// Returns the last minute to start by `limit`, if one does and it has a listener.
    pub(super) fn last_heard_minute(
        &self,
        calendar: &GameCalendar,
        limit: Timestamp,
        listeners: &Listeners<'_>,
    ) -> Option<Timestamp> {
        let [.., (kind, next)] = self.0;
        let first = next.filter(|&first| first <= limit && listeners(kind))?;
        let just_before = first.saturating_sub(Micros::from_micros(1));
        calendar
            .occurrences(&kind.rule(), just_before, limit)
            .ok()?
            .last()
    }

    /// Moves on to `now`, and returns the signals of the boundaries that lie exactly there.
    pub(super) fn arrive(&mut self, calendar: &GameCalendar, now: Timestamp) -> Vec<Occasion> {
        let just_before = now.saturating_sub(Micros::from_micros(1));
        let mut occasions = Vec::new();
        for (kind, next) in &mut self.0 {
            if next.is_some_and(|next| next < now) {
                *next = kind.next_after(calendar, just_before);
            }
            if *next != Some(now) {
                continue;
            }
            *next = kind.next_after(calendar, now);
            // It is queued even if unheard, since an earlier handler of this moment may connect to
            // it.
            for name in kind.names_at(&calendar.date_time(now)) {
                occasions.push(Occasion::Boundary {
                    kind: *kind,
                    name: name.to_owned(),
                });
            }
        }
        occasions
    }
}
