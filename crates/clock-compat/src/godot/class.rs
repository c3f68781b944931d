//! The add-on's classes. Godot leaves out default values, so only the script tells what an object
//! is.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    TimeHost,
    GameTimeSystem,
    DayNightCycleSystem,
    GameClock,
    GameCalendar,
    TimeScale,
    TimeState,
    GameYear,
    GameMonth,
    EventDay,
    TimeOfDay,
    HoursTime,
    GameTimeDuration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScriptClass {
    Known(Class),
    /// Its script is missing, but named after this class.
    Guessed(Class),
    Unknown,
}

const SCRIPTS: [(Class, &str); 13] = [
    (Class::TimeHost, "time_host"),
    (Class::GameTimeSystem, "game_time_system"),
    (Class::DayNightCycleSystem, "day_night_cycle_system"),
    (Class::GameClock, "game_clock"),
    (Class::GameCalendar, "game_calendar"),
    (Class::TimeScale, "time_scale"),
    (Class::TimeState, "time_state"),
    (Class::GameYear, "game_year"),
    (Class::GameMonth, "game_month"),
    (Class::EventDay, "event_day"),
    (Class::TimeOfDay, "time_of_day"),
    (Class::HoursTime, "hours_time"),
    (Class::GameTimeDuration, "game_time_duration"),
];

impl Class {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        SCRIPTS.into_iter().map(|(class, _)| class)
    }

    /// By its script's name or its own.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = plain(name);
        SCRIPTS
            .into_iter()
            .find(|(_, script)| plain(script) == name)
            .map(|(class, _)| class)
    }

    /// The class of node that a name such as `my_time_host` suggests.
    pub(super) fn hinted_by(name: &str) -> Option<Self> {
        let name = plain(name);
        SCRIPTS
            .into_iter()
            .find(|(class, script)| class.is_node() && name.contains(&plain(script)))
            .map(|(class, _)| class)
    }

    /// Whether the add-on's script declares this property. Names that any script may have, such as
    /// `display_name`, do not count.
    pub(super) fn has_property(self, name: &str) -> bool {
        let properties: &[&str] = match self {
            Self::TimeHost => &["time_scale", "clocks", "auto_increment_time", "drive_mode"],
            Self::GameTimeSystem => &["calendar", "time_state", "auto_increment_time"],
            Self::DayNightCycleSystem => &["times_of_day", "time_state"],
            Self::GameClock => &["speed_multiplier", "calendar"],
            Self::GameCalendar => &["years", "days_per_week", "time_scale"],
            Self::TimeScale => &["delta_multiplier", "seconds_per_minute"],
            Self::TimeState => &["id", "date_time", "game_seconds"],
            Self::GameYear => &["months"],
            Self::GameMonth => &["days", "event_days"],
            Self::EventDay => &["description", "color", "icon"],
            Self::TimeOfDay => &["enter_time"],
            Self::HoursTime | Self::GameTimeDuration => &["hours", "minutes", "seconds"],
        };
        properties.contains(&name)
    }

    pub(super) fn is_node(self) -> bool {
        matches!(
            self,
            Self::TimeHost | Self::GameTimeSystem | Self::DayNightCycleSystem
        )
    }
}

impl ScriptClass {
    pub(super) fn class(self) -> Option<Class> {
        match self {
            Self::Known(class) | Self::Guessed(class) => Some(class),
            Self::Unknown => None,
        }
    }
}

/// Whether a file that could not be parsed names one of the add-on's scripts.
pub(super) fn is_mentioned_in(text: &str) -> bool {
    text.contains("auto_increment_time")
        || SCRIPTS.into_iter().any(|(class, script)| {
            text.contains(&format!(
                "{script}{}",
                if class.is_node() { "" } else { ".gd" }
            )) || text.contains(&format!("script_class=\"{class:?}\""))
        })
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}
