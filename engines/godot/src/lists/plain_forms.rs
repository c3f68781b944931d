//! The fields of timetables, routines and day shares, and their faults.

use clock_host::limits::{DAY_FILTERS, LIST_ENTRIES, WINDOWS};
use clock_host::{CalendarError, GameCalendar};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::form::{Form, List, Row, field};
use super::kind::Kind::{Several, Text, Whole};
use super::kind::Named::{Festival, Month, Season, Weekday};
use super::notes::Note;
use super::plain::Plain;

/// The fields of a day filter, and then `$list`.
macro_rules! days_and {
    ($list:expr) => {
        &[
            field(
                "only_on/weekday",
                "days.weekday",
                Several(Some(Weekday), "every"),
            ),
            field("only_on/month", "days.month", Several(Some(Month), "every")),
            field("only_on/day", "days.day", Several(None, "every, or 1, 15")),
            field(
                "only_on/season",
                "days.season",
                Several(Some(Season), "every"),
            ),
            field(
                "only_on/festival",
                "days.festival",
                Several(Some(Festival), ""),
            ),
            field(
                "except_on/weekday",
                "days.except.weekday",
                Several(Some(Weekday), ""),
            ),
            field(
                "except_on/month",
                "days.except.month",
                Several(Some(Month), ""),
            ),
            field("except_on/day", "days.except.day", Several(None, "")),
            field(
                "except_on/season",
                "days.except.season",
                Several(Some(Season), ""),
            ),
            field(
                "except_on/festival",
                "days.except.festival",
                Several(Some(Festival), ""),
            ),
            Row::List($list),
        ]
    };
}

pub(crate) static TIMETABLE: &Form = days_and!(List {
    name: "window",
    key: "hours",
    labels: ["Opening Hours", "Hours"],
    most: WINDOWS,
    can_fold: false,
    swap_method: Some("_swap_windows"),
    item: &[
        field("opens", "0", Text("9:00")),
        field("closes", "1", Text("17:00"))
    ],
});

pub(crate) static ROUTINE: &Form = &[Row::List(List {
    name: "plan",
    key: "plans",
    labels: ["Plans", "Plan"],
    most: DAY_FILTERS,
    can_fold: false,
    swap_method: Some("_swap_plans"),
    item: days_and!(List {
        name: "step",
        key: "steps",
        labels: ["Steps", "Step"],
        most: LIST_ENTRIES,
        can_fold: false,
        swap_method: None,
        item: &[
            field("at", "0", Text("8:00")),
            field("do", "1", Text("market"))
        ],
    }),
})];

pub(crate) static DAY_SHARES: &Form = &[Row::List(List {
    name: "day_share",
    key: "shares",
    labels: ["Day Shares", "Share"],
    most: LIST_ENTRIES,
    can_fold: true,
    swap_method: Some("_swap_day_shares"),
    item: &[
        field("from", "0", Text("6:00")),
        field("share", "1", Whole("1,100,1,or_greater,hide_slider")),
    ],
})];

/// Reads `json`, which lies at the key `root` of `data`, or says where that fails.
pub(crate) fn read_or_note<T: DeserializeOwned>(
    form: &'static Form,
    data: &Plain,
    root: &str,
    json: Json,
) -> Result<T, Note> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let key_path = format!("{root}{}", error.path());
        Note::at_key(
            form,
            data,
            &key_path,
            format_args!("{key_path}: {}", error.inner()),
        )
    })
}

/// Returns why the first of the calendars refuses something, if they all do. That is only a
/// warning, since a script may make the calendar that it is for.
pub(crate) fn misfit(
    calendars: &[GameCalendar],
    bind: impl Fn(&GameCalendar) -> Option<CalendarError>,
) -> Option<CalendarError> {
    let refusals: Option<Vec<_>> = calendars.iter().map(bind).collect();
    refusals?.into_iter().next()
}
