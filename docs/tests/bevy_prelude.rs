//! A game imports both preludes whole, so a name in both would be ambiguous wherever it is used.

/// Imports each name from both preludes, which compiles only if just one has it.
macro_rules! unambiguous {
    ($($name:ident)*) => {{
        mod both {
            pub(super) use bevy::prelude::*;
            pub(super) use clock_bevy::prelude::*;
        }
        #[expect(unused_imports, reason = "importing is the test")]
        use both::{App, $($name),*};
        [$(stringify!($name)),*]
    }};
}

#[test]
#[deny(ambiguous_glob_imports)]
fn no_name_of_our_prelude_is_in_bevys() {
    let tried = unambiguous! {
        ClockAppExt ClockCommandsExt ClockId ClockPacing ClockPlugin ClockSave Clocks ClocksFailed
        ClocksPatched ClocksStarted DayFilter DriveMode Effect Fired Follow GameCalendar GameClock
        GameTick GameTime Growth GrowthCommandsExt HostSettings HoursTime LastSeen Micros Ramp Rate
        Recurrence Reflected Routine RoutineFollower ScheduledId ScopedTime SpanParts
        SpeedCommandsExt StageChanged Stages StepChanged TimeScope TimeSource Timestamp Timetable
        ToSpan When rule_occurred timetable_open ClockLink OnlineCommandsExt SendClockMessage
        SyncMessage CalledOff ClockJumped
    };
    let (_, prelude) = include_str!("../../engines/bevy/src/lib.rs")
        .split_once("pub mod prelude")
        .expect("it has a prelude");
    let imports = prelude.split("pub use crate::").skip(1);
    let lists = imports.filter_map(|import| import.split(';').next());
    let names = lists.flat_map(|list| list.split([',', '{', '}']).map(str::trim));
    let (known, unknown): (Vec<&str>, Vec<&str>) = names
        .filter(|name| !name.is_empty())
        .partition(|name| tried.contains(name));
    assert!(unknown.is_empty(), "add {unknown:?} to this test");
    assert_eq!(known.len(), tried.len());
}
