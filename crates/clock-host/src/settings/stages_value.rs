//! One list under `[stages]` in the settings file.
//!
//! `Stages` can read itself, but its errors are then only text, with no key and no line.

use alloc::string::String;
use alloc::vec::Vec;

use clock_calendar::__private::checks::{Locate, check_count, refusal, without_key};
use clock_calendar::__private::files::SpanVisitor;
use clock_calendar::{Error as CalendarError, ErrorKind as CalendarErrorKind, SpanParts, limits};
use serde::{Deserialize, Deserializer};

use crate::stages::{Stage, Stages};

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct StagesValue(Vec<StageTable>);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { name = \"seed\", lasts = \"2d 12h\" }"
)]
struct StageTable {
    name: String,
    #[serde(default, deserialize_with = "read_length")]
    lasts: Option<SpanParts>,
    then: Option<String>,
}

/// Asked for text, the file's reader would drop the reason that a span is refused.
fn read_length<'de, D: Deserializer<'de>>(value: D) -> Result<Option<SpanParts>, D::Error> {
    value.deserialize_any(SpanVisitor::Forwards).map(Some)
}

impl StagesValue {
    /// An error's path starts at `name`, the list's own key.
    pub(super) fn check(self, name: &str) -> Result<Stages, CalendarError> {
        let mut tables = self.0;
        check_count(tables.len(), limits::LIST_ENTRIES).at(name)?;
        let then = tables.last_mut().and_then(|last| last.then.take());
        if let Some(index) = tables.iter().position(|table| table.then.is_some()) {
            let predicate = "is given, but only the last stage may have it";
            let error = refusal(CalendarErrorKind::Inconsistent, predicate);
            return Err(error.at("then").at_entry(name, index));
        }
        let stages = tables
            .into_iter()
            .map(|StageTable { name, lasts, .. }| Stage {
                name: name.into(),
                lasts,
            });
        Stages::checked(stages, then.as_deref())
            .map_err(|error| without_key(error, "stages").at(name))
    }
}
