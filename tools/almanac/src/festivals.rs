//! The festivals of a year, for both the terminal and the web page.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use clock_host::{DateTime, Recurrence};

/// How many of those that began before a month are named under it.
const MOST_CARRIED_OVER: usize = 8;

/// Each time that one is held, in the order of their starts.
pub(crate) struct Festivals<'a>(Vec<Held<'a>>);

struct Held<'a> {
    name: &'a str,
    length: u32,
    /// Day numbers. They end early if the same festival starts again.
    days: Range<i64>,
}

/// What to say of a festival under a month.
pub(crate) struct FestivalNote {
    pub(crate) name: String,
    /// Such as `3 days` or `day 2 of 3`.
    pub(crate) length: Option<String>,
}

impl<'a> Festivals<'a> {
    /// Asking a day for its festivals tries them all, so only the days on which one starts are
    /// asked.
    pub(crate) fn new(first: DateTime<'a>, last: DateTime<'a>) -> Result<Self> {
        let calendar = first.calendar();
        let mut days = vec![first];
        if calendar.festivals().len() > 0 {
            let rule = Recurrence::any_festival();
            let starts = calendar.occurrences(&rule, first.timestamp(), last.timestamp())?;
            days.extend(starts.map(|start| calendar.date_time(start)));
        }
        let mut all: Vec<Held<'a>> = Vec::new();
        let mut latest: HashMap<u32, usize> = HashMap::new();
        for (index, day) in days.into_iter().enumerate() {
            for festival in day.festivals().filter(|it| index == 0 || it.day() == 1) {
                let start = day.day_number() + 1 - i64::from(festival.day());
                if let Some(before) = latest.insert(festival.position(), all.len()) {
                    all[before].days.end = all[before].days.end.min(start);
                }
                all.push(Held {
                    name: festival.name(),
                    length: festival.days(),
                    days: start..start + i64::from(festival.days()),
                });
            }
        }
        all.sort_by_key(|held| held.days.start);
        Ok(Self(all))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of those that are held on a day, the latest to start first.
    pub(crate) fn on(&self, day: DateTime<'_>) -> impl Iterator<Item = &'a str> {
        let today = day.day_number();
        let started = self.started_before(today + 1).iter().rev();
        started
            .filter(move |held| held.days.end > today)
            .map(|held| held.name)
    }

    /// Those that start on a day, after those that run into it if it `opens_month`.
    pub(crate) fn notes(&self, day: DateTime<'_>, opens_month: bool) -> Vec<FestivalNote> {
        let today = day.day_number();
        let earlier = self.started_before(today);
        let mut notes = Vec::new();
        if opens_month {
            let mut running = earlier.iter().filter(|held| held.days.end > today);
            notes.extend(
                running
                    .by_ref()
                    .take(MOST_CARRIED_OVER)
                    .map(|held| FestivalNote {
                        name: held.name.into(),
                        length: Some(format!(
                            "day {} of {}",
                            today - held.days.start + 1,
                            held.length
                        )),
                    }),
            );
            let more = running.count();
            notes.extend((more > 0).then(|| FestivalNote {
                name: format!("and {more} more from before"),
                length: None,
            }));
        }
        let starting = &self.started_before(today + 1)[earlier.len()..];
        notes.extend(starting.iter().map(|held| FestivalNote {
            name: held.name.into(),
            length: (held.length > 1).then(|| format!("{} days", held.length)),
        }));
        notes
    }

    fn started_before(&self, day_number: i64) -> &[Held<'a>] {
        &self.0[..self.0.partition_point(|held| held.days.start < day_number)]
    }
}
