//! Asking a routine about a moment, with no node.

use std::sync::Arc;

use clock_host::{BoundRoutine, GameCalendar, Timestamp};
use godot::prelude::*;

use super::Routine;
use super::bound::Bound;
use crate::calendar::moment::GameMoment;
use crate::fault::{Outcome, attempt, time_or_none};
use crate::keeper::followers::plans_fault;
use crate::values::locked;

#[godot_api(secondary)]
impl Routine {
    /// Returns the step in force at `moment`, as for a villager whose scene is not loaded. With no
    /// plans, that is an empty string. So it is, with an error, if they do not fit the moment's
    /// calendar.
    #[func(gd_self)]
    fn step_at(this: Gd<Self>, moment: Option<Gd<GameMoment>>) -> GString {
        Self::ask(this, "Routine.step_at", moment, |routine, now| {
            Some(routine.current_step(now)?.value().into())
        })
        .unwrap_or_default()
    }

    /// Returns the timestamp at which the first step after `moment` begins, or `GameClock.NO_TIME`
    /// if there is none.
    #[func(gd_self)]
    fn next_change(this: Gd<Self>, moment: Option<Gd<GameMoment>>) -> i64 {
        time_or_none(Self::ask(
            this,
            "Routine.next_change",
            moment,
            |routine, now| Some(routine.next_step(now)?.starts()),
        ))
    }
}

impl Routine {
    fn ask<T>(
        mut this: Gd<Self>,
        call: &str,
        moment: Option<Gd<GameMoment>>,
        ask: impl FnOnce(&BoundRoutine<String>, Timestamp) -> Option<T>,
    ) -> Option<T> {
        Self::take_in_edits(&mut this);
        attempt(call, || {
            let (calendar, now) = GameMoment::given(moment)?;
            let answer = this.bind().in_calendar(&calendar, |it| ask(it, now));
            Ok(answer.map_err(|fault| fault.in_file(&this))?.flatten())
        })?
    }

    /// Runs `work` on its plans as they are in `calendar`, if it has any.
    pub(super) fn in_calendar<T>(
        &self,
        calendar: &GameCalendar,
        work: impl FnOnce(&BoundRoutine<String>) -> T,
    ) -> Outcome<Option<T>> {
        let Some(plans) = self.read_plans.as_ref().map_err(Clone::clone)? else {
            return Ok(None);
        };
        let mut last = locked(&self.last_bound);
        last.take_if(|it| it.calendar != *calendar || !Arc::ptr_eq(&it.plans, plans));
        let bound = match &mut *last {
            Some(bound) => bound,
            stale => stale.insert(Bound {
                routine: plans.bind(calendar).map_err(plans_fault)?,
                calendar: calendar.clone(),
                plans: plans.clone(),
            }),
        };
        Ok(Some(work(&bound.routine)))
    }
}
