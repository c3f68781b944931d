//! Reading a clock.

use std::sync::Arc;

use clock_host::DatePattern;
use godot::prelude::*;

use super::GameClock;
use crate::calendar::moment::GameMoment;
use crate::fault::{Outcome, attempt};
use crate::upkeep;
use crate::values::locked;

/// How many parsed patterns a clock keeps, for the labels that use them in every frame.
const MOST_PATTERNS: usize = 8;

#[godot_api(secondary)]
impl GameClock {
    /// Returns its time, in microseconds since its calendar's epoch. In a handler, this is the time
    /// of the signal.
    #[func]
    fn now(&self) -> i64 {
        self.place().with(|clock| clock.now().as_micros())
    }

    /// Returns its time as a date, with the hour, the season and all else that its calendar knows.
    #[func]
    fn moment(&self) -> Gd<GameMoment> {
        self.show(|clock| locked(&self.shared_moment).at(clock))
    }

    /// Returns its time as text, by a pattern such as `"%A %-d %B, %H:%M"`. See
    /// `GameMoment.format` for the codes. A faulty pattern gives an empty string.
    #[func]
    fn format(&self, pattern: String) -> GString {
        let text = attempt("GameClock.format", || {
            let pattern = self.parsed(&pattern)?;
            Ok(self.show(|clock| clock.date_time().format_with(&pattern).to_string()))
        });
        GString::from(&text.unwrap_or_default())
    }

    /// Returns the `TimeHost` that moves it, or null if there is none.
    #[func]
    fn get_host(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.bare_place().host()?).ok()
    }
}

impl GameClock {
    fn parsed(&self, text: &str) -> Outcome<Arc<DatePattern>> {
        let mut kept = locked(&self.patterns);
        if let Some(known) = kept.iter().find(|known| known.as_str() == text) {
            return Ok(known.clone());
        }
        let pattern = Arc::new(DatePattern::new(text)?);
        kept.truncate(MOST_PATTERNS - 1);
        kept.insert(0, pattern.clone());
        Ok(pattern)
    }

    fn show<T>(&self, read: impl FnOnce(&clock_host::GameClock) -> T) -> T {
        let (shown, has_run) = (self.place()).with(|it| (read(it.clock()), it.has_run()));
        if !has_run {
            upkeep::note_shown(self.bare_place());
        }
        shown
    }
}
