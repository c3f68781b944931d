//! Reading a clock.

use godot::prelude::*;

use super::GameClock;
use crate::calendar::moment::GameMoment;
use crate::fault::attempt;
use crate::values::locked;
use crate::{clock_watch, language};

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
    /// `GameMoment.format` for the codes. It is in the player's language, unless `translated` is
    /// false. A faulty pattern gives an empty string.
    #[func]
    fn format(&self, pattern: GString, #[opt(default = true)] translated: bool) -> GString {
        let (calendar, now) = self.show(|clock| (clock.calendar().clone(), clock.now()));
        attempt("GameClock.format", || {
            language::format(&calendar.date_time(now), &pattern, translated)
        })
        .unwrap_or_default()
    }

    /// Returns the `TimeHost` that moves it, or null if there is none.
    #[func]
    fn get_host(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.bare_place().host()?).ok()
    }
}

impl GameClock {
    fn show<T>(&self, read: impl FnOnce(&clock_host::GameClock) -> T) -> T {
        let (shown, has_run) = (self.place()).with(|it| (read(it.clock()), it.has_run()));
        if !has_run {
            clock_watch::note_shown(self.bare_place());
        }
        shown
    }
}
