//! One warning for all the keys that only say how a program shows its calendar.

use super::json::Json;
use crate::place::Place;
use crate::report::Report;

/// What goes before a key in the warning, the tables to look in, and the keys to look for.
pub(crate) type Section<'a> = (&'a str, &'a [Json<'a>], &'a [&'a str]);

/// Names the keys that hold something. `purpose` is what else they are for, besides display.
pub(crate) fn warn_of_unused(sections: &[Section<'_>], purpose: &str, report: &mut Report) {
    let mut stated: Vec<String> = Vec::new();
    for (prefix, tables, keys) in sections {
        let used = keys
            .iter()
            .filter(|key| tables.iter().any(|table| table.get(key).has_content()));
        stated.extend(used.map(|key| format!("{prefix}{key}")));
    }
    if !stated.is_empty() {
        let message = format!("settings for display and {purpose} were left out");
        report.warn(&Place::NONE, stated.join(", "), message);
    }
}
