//! The fields and lists of a `GameCalendar`.

use clock_host::limits::{FESTIVALS, LIST_ENTRIES, MOON_PHASES, MOONS, PATTERN_CLAUSES, WEEKDAYS};

use crate::lists::form::{Form, List, Row, field};
use crate::lists::kind::Kind::{
    Days, Entry, Flag, Name, OptionalName, OptionalText, OptionalWhole, Several, Text, Whole, Word,
};
use crate::lists::kind::Named::{Month, Weekday};

pub(super) const PRESET: &str = "preset";

const FROM_ZERO: &str = "0,100,1,or_greater,hide_slider";
const FROM_ONE: &str = "1,100,1,or_greater,hide_slider";
const ANY: &str = "-100,100,1,or_less,or_greater,hide_slider";

const NAME: Row = field("name", "name", Text(""));

pub(crate) static CALENDAR: &Form = &[
    Row::Group(""),
    field(
        PRESET,
        PRESET,
        Word(&["custom", "blank", "gregorian", "four_seasons"]),
    ),
    field("name", "name", OptionalText("")),
    Row::List(List {
        name: "month",
        key: "months",
        labels: ["Months", "Month"],
        most: LIST_ENTRIES,
        can_fold: true,
        swap_method: Some("_swap_months"),
        item: &[
            NAME,
            field("days", "days", Whole(FROM_ZERO)),
            field(
                "more/abbreviation",
                "abbreviation",
                OptionalText("first three letters"),
            ),
            field("more/intercalary", "intercalary", Flag(false)),
            field("more/in_week", "in_week", Flag(true)),
        ],
    }),
    Row::List(List {
        name: "weekday",
        key: "weekdays",
        labels: ["Weekdays", "Weekday"],
        most: WEEKDAYS,
        can_fold: true,
        swap_method: Some("_swap_weekdays"),
        item: &[
            NAME,
            field(
                "abbreviation",
                "abbreviation",
                OptionalText("first three letters"),
            ),
        ],
    }),
    Row::List(List {
        name: "leap_rule",
        key: "leap_rules",
        labels: ["Leap Rules", "Leap Rule"],
        most: LIST_ENTRIES,
        can_fold: true,
        swap_method: Some("_swap_leap_rules"),
        item: &[
            field("month", "month", Name(Month)),
            field("days", "days", Whole(ANY)),
            Row::List(List {
                name: "year",
                key: "years",
                labels: ["In the Years", "Years"],
                most: PATTERN_CLAUSES,
                can_fold: false,
                swap_method: None,
                item: &[
                    field("entry", "", Entry),
                    field("every", "every", Whole(FROM_ONE)),
                    field("at", "at", Several(None, "0")),
                    field("leap", "leap", Flag(true)),
                ],
            }),
        ],
    }),
    Row::List(List {
        name: "season",
        key: "seasons",
        labels: ["Seasons", "Season"],
        most: LIST_ENTRIES,
        can_fold: true,
        swap_method: Some("_swap_seasons"),
        item: &[
            NAME,
            field("month", "starts.month", Name(Month)),
            field("day", "starts.day", Whole(FROM_ONE)),
            field("days", "days", Days),
            field("sunrise", "sunrise", OptionalText("none, or 6:00")),
            field("sunset", "sunset", OptionalText("none, or 19:30")),
        ],
    }),
    Row::List(List {
        name: "time_of_day",
        key: "times_of_day",
        labels: ["Times of Day", "Time of Day"],
        most: LIST_ENTRIES,
        can_fold: true,
        swap_method: Some("_swap_times_of_day"),
        item: &[
            NAME,
            field("starts", "starts", Text("6:00 or sunset-0:30")),
            field("transition", "transition", OptionalText("none, or 1:00")),
        ],
    }),
    Row::List(List {
        name: "festival",
        key: "festivals",
        labels: ["Festivals", "Festival"],
        most: FESTIVALS,
        can_fold: true,
        swap_method: Some("_swap_festivals"),
        item: &[
            NAME,
            field("month", "starts.month", Name(Month)),
            field("day", "starts.day", Whole(FROM_ONE)),
            field("nth", "starts.nth", Whole(ANY)),
            field("weekday", "starts.weekday", OptionalName(Weekday)),
            field("days", "days", OptionalWhole(FROM_ONE, 1)),
        ],
    }),
    Row::List(List {
        name: "moon",
        key: "moons",
        labels: ["Moons", "Moon"],
        most: MOONS,
        can_fold: true,
        swap_method: Some("_swap_moons"),
        item: &[
            NAME,
            field("period_days", "period_days", Days),
            field("centred_phases", "centred_phases", Flag(false)),
            Row::List(List {
                name: "phase",
                key: "phases",
                labels: ["Own Phases", "Phase"],
                most: MOON_PHASES,
                can_fold: true,
                swap_method: None,
                item: &[field("entry", "", Entry), NAME, field("days", "days", Days)],
            }),
        ],
    }),
    Row::Group("Year and Week"),
    field("first_year", "epoch.year", OptionalWhole(ANY, 1)),
    field("first_weekday", "epoch.weekday", OptionalName(Weekday)),
    field(
        "week_restarts",
        "week_restarts",
        Word(&["never", "month", "year"]),
    ),
    Row::Group("Day"),
    field("day_starts", "day_starts", OptionalText("0:00")),
    field(
        "hours_per_day",
        "units.hours_per_day",
        OptionalWhole(FROM_ONE, 24),
    ),
    field(
        "minutes_per_hour",
        "units.minutes_per_hour",
        OptionalWhole(FROM_ONE, 60),
    ),
    field(
        "seconds_per_minute",
        "units.seconds_per_minute",
        OptionalWhole(FROM_ONE, 60),
    ),
];
