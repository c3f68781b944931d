//! One `GameMoment` for all who ask a clock in the same moment, since a new object is slow to make.

use clock_host::{GameCalendar, GameClock, Timestamp};
use godot::prelude::*;

use crate::calendar::moment::GameMoment;

#[derive(Default)]
pub(super) struct SharedMoment(Option<(Timestamp, GameCalendar, Gd<GameMoment>)>);

impl SharedMoment {
    pub(super) fn at(&mut self, clock: &GameClock) -> Gd<GameMoment> {
        let (now, calendar) = (clock.now(), clock.calendar());
        self.0
            .take_if(|(then, old, _)| *then != now || old != calendar);
        let make = || (now, calendar.clone(), GameMoment::new(&clock.date_time()));
        self.0.get_or_insert_with(make).2.clone()
    }
}
