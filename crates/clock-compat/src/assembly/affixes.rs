//! The text before or after a year's number becomes an era.

use clock_calendar::__private::names::quote;
use clock_host::{CalendarBuilder, Era};

use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::usable;
use crate::place::Place;
use crate::report::Report;

/// An era has one name, so of the two the text after the year is kept.
pub(crate) fn add(
    mut builder: CalendarBuilder,
    [before, after]: [Json<'_>; 2],
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let labels = [(after, "%Ey %EC"), (before, "%EC %Ey")].into_iter();
    for (index, (label, format)) in labels.filter(|(label, _)| label.has_content()).enumerate() {
        let text = usable(label.text()?.trim(), "", &Place::NONE, &label.path, report);
        let quoted = quote(&text);
        if index == 0 {
            builder = builder.era(Era::first(text));
            let message = format!("{quoted}, shown by the format {format}");
            report.change(&Place::NONE, label.path, "eras", message);
        } else {
            let message = format!(
                "{quoted} was left out, since the text after the year is the era; put it in your format"
            );
            report.warn(&Place::NONE, label.path, message);
        }
    }
    Ok(builder)
}
