//! One routine under `[routines]` in the settings file.
//!
//! `Routine` can read itself, but knows no calendar by which to read `6 pm`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use clock_calendar::__private::checks::Locate;
use clock_calendar::__private::files::WrittenTime;
use clock_calendar::{DayFilter, Error as CalendarError, Routine};
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::routine_calendars::RoutineCalendars;

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct RoutineValue(Vec<PlanTable>);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { steps = [[\"8:00\", \"market\"]] }"
)]
struct PlanTable {
    #[serde(default)]
    days: DayFilter,
    steps: Vec<StepValue>,
}

impl RoutineValue {
    /// An error's path starts at `name`, the routine's own key.
    pub(super) fn check(
        self,
        name: &str,
        calendars: &RoutineCalendars,
    ) -> Result<Routine<String>, CalendarError> {
        let mut routine = Routine::new();
        for (plan_index, plan) in self.0.into_iter().enumerate() {
            let mut steps = Vec::new();
            for (index, StepValue(time, step)) in plan.steps.into_iter().enumerate() {
                let time = calendars.settle(time).at_entry("steps", index);
                steps.push((time.at_entry(name, plan_index)?, step));
            }
            routine = routine.on(plan.days, steps);
        }
        calendars.check(&routine).at(name)?;
        Ok(routine)
    }
}

struct StepValue(WrittenTime, String);

impl<'de> Deserialize<'de> for StepValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StepVisitor)
    }
}

struct StepVisitor;

impl<'de> Visitor<'de> for StepVisitor {
    type Value = StepValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one time and one name, such as [\"8:00\", \"market\"]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<StepValue, A::Error> {
        // A tuple would pass over a third entry, and so lose a step whose brackets were forgotten.
        match (
            list.next_element()?,
            list.next_element()?,
            list.next_element()?,
        ) {
            (Some(time), Some(name), None::<IgnoredAny>) => Ok(StepValue(time, name)),
            _ => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }
}
