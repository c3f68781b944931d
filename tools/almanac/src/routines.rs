//! A routine's plans in words, for both the terminal and the web page.
//!
//! They are read from the routine's stored form, whose keys never change.

use anyhow::Result;
use clock_host::{GameCalendar, Routine};
use serde_json::Value;

pub(crate) struct Plan {
    /// Such as `Friday or Saturday, in Spring`.
    pub(crate) days: String,
    /// Each one's time and name, in the order of the file.
    pub(crate) steps: Vec<(String, String)>,
}

/// Fails if the routine does not fit `calendar`, as when it is meant for another clock.
pub(crate) fn plans(routine: &Routine<String>, calendar: &GameCalendar) -> Result<Vec<Plan>> {
    routine.bind(calendar)?;
    let mut plans = Vec::new();
    for plan in entries(&serde_json::to_value(routine)?) {
        let days = match conditions(&plan["days"]) {
            Some(conditions) => conditions,
            None if plans.is_empty() => "every day".into(),
            None => "other days".into(),
        };
        let steps = serde_json::from_value(plan["steps"].clone())?;
        plans.push(Plan { days, steps });
    }
    Ok(plans)
}

/// What a day filter asks of a day, or `None` if it asks nothing.
fn conditions(filter: &Value) -> Option<String> {
    let festival = match &filter["festival"] {
        Value::Bool(true) => Some("during any festival".into()),
        Value::Bool(false) => Some("outside festivals".into()),
        names => choices(names, "festival").map(|names| format!("during {names}")),
    };
    let moons = entries(&filter["moon"]).iter().map(|moon| {
        let phases = choices(&moon["phase"], "phase").unwrap_or_default();
        format!("{} at {phases}", choice(&moon["name"], "moon"))
    });
    let parts = [
        choices(&filter["weekday"], "weekday"),
        choices(&filter["day"], "day"),
        choices(&filter["month"], "month").map(|names| format!("in {names}")),
        choices(&filter["season"], "season").map(|names| format!("in {names}")),
        festival,
        joined(moons, " or "),
    ];
    let exceptions =
        entries(&filter["except"])
            .iter()
            .map(|exception| match conditions(exception) {
                Some(days) if days.contains(", ") => format!("except ({days})"),
                days => format!("except {}", days.as_deref().unwrap_or("every day")),
            });
    joined(parts.into_iter().flatten().chain(exceptions), ", ")
}

fn choices(list: &Value, noun: &str) -> Option<String> {
    joined(entries(list).iter().map(|one| choice(one, noun)), " or ")
}

/// A name, or a number after its `noun`.
fn choice(value: &Value, noun: &str) -> String {
    value
        .as_str()
        .map_or_else(|| format!("{noun} {value}"), String::from)
}

fn joined(parts: impl Iterator<Item = String>, between: &str) -> Option<String> {
    parts.reduce(|text, part| text + between + &part)
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
