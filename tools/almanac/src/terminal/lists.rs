//! The stages and routines of the settings, as text.

use clock_host::{GameCalendar, HostSettings};

use super::columns::{align_left, widest};
use crate::pace::Pace;
use crate::{routines, stages};

pub(crate) fn lines(
    settings: &HostSettings,
    calendar: &GameCalendar,
    pace: Option<&Pace>,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, list) in settings.stages() {
        lines.extend([String::new(), format!("Stages of {name}")]);
        match stages::rows(list, calendar.units(), pace) {
            Ok(rows) => lines.extend(stage_lines(&rows)),
            Err(error) => lines.push(format!("  Not for this calendar: {error}")),
        }
    }
    for (name, routine) in settings.routines() {
        lines.extend([String::new(), format!("Routine of {name}")]);
        match routines::plans(routine, calendar) {
            Ok(plans) => lines.extend(plans.iter().map(plan_line)),
            Err(error) => lines.push(format!("  Not for this calendar: {error}")),
        }
    }
    lines
}

fn stage_lines(rows: &[stages::StageRow<'_>]) -> impl Iterator<Item = String> {
    let name_width = widest(rows.iter().map(|row| row.name));
    let lasts_width = widest(rows.iter().map(|row| &row.lasts));
    rows.iter().map(move |row| {
        let (name, lasts) = (
            align_left(row.name, name_width),
            align_left(&row.lasts, lasts_width),
        );
        match row.real_time.as_str() {
            "" => format!("  {name}  {lasts}"),
            real_time => format!("  {name}  {lasts}  {real_time} in real time"),
        }
    })
}

fn plan_line(plan: &routines::Plan) -> String {
    let steps = Vec::from_iter(
        plan.steps
            .iter()
            .map(|(time, name)| format!("{time} {name}")),
    );
    if steps.is_empty() {
        return format!("  {}: no steps", plan.days);
    }
    format!("  {}: {}", plan.days, steps.join(", "))
}
