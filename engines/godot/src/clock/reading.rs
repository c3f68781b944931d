//! Reading a clock.

use godot::prelude::*;

use super::GameClock;
use crate::calendar::moment::GameMoment;
use crate::fault::attempt;

#[godot_api(secondary)]
impl GameClock {
    /// Returns its time, in microseconds since its calendar's epoch. In a handler, this is the time
    /// of the signal.
    #[func]
    fn now(&mut self) -> i64 {
        self.timeline().lock().now().as_micros()
    }

    /// Returns its time as a date, with the hour, the season and all else that its calendar knows.
    #[func]
    pub(crate) fn moment(&mut self) -> Gd<GameMoment> {
        GameMoment::new(&self.timeline().lock().date_time())
    }

    /// Returns its time as text, by a pattern such as `"%A %-d %B, %H:%M"`. See
    /// `GameMoment.format` for the codes. A faulty pattern gives an empty string.
    #[func]
    fn format(&mut self, pattern: String) -> GString {
        let text = attempt("GameClock.format", || {
            let timeline = self.timeline().lock();
            Ok(timeline.date_time().format(&pattern)?.to_string())
        });
        GString::from(&text.unwrap_or_default())
    }
}
