//! The traits that users may rely on. Losing one stops this file compiling.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

use clock_calendar::*;

use crate::support::{harbour, one_month};

const fn shareable<
    T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
>() {
}
const fn state<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
const fn copied<T: Copy>() {}
const fn ordered<T: Ord>() {}
const fn printed<T: Display>() {}
const fn defaulted<T: Default>() {}
const fn error<T: std::error::Error + From<clock_core::Error> + 'static>() {}
const fn fused<T: FusedIterator<Item = Timestamp>>() {}
#[cfg(feature = "serde")]
const fn saved<T: serde::Serialize + serde::de::DeserializeOwned>() {}

macro_rules! pin {
    ($promise:ident: $($kind:ty),+) => { $(const _: () = $promise::<$kind>();)+ };
}

pin!(state: GameCalendar, CalendarBuilder, Recurrence, Timetable, BoundTimetable, NameRef, Error, ErrorKind, Occurrences<'_>);
pin!(state: Month, Weekday, LeapRule, YearPattern, Season, Moon, TimeOfDay, Festival, Era);
pin!(state: Date, HoursTime, CalendarUnits, ClockPacing, SpanParts, Days, MissingDay, WeekRestart);
pin!(state: DateTime<'_>, Formatted<'_>, MonthGrid<'_>, CurrentEra<'_>, CurrentFestival<'_>, CurrentTimeOfDay<'_>);
pin!(state: NamedCycle, CycleCount, CurrentCycle<'_>);
pin!(copied: CycleCount, CurrentCycle<'_>);
pin!(state: Translation, BoundTranslation, NameKind, Phrase, CalendarWarning);
pin!(state: MonthInfo<'_>, MoonInfo<'_>, FestivalInfo<'_>, CycleInfo<'_>);
pin!(shareable: CurrentSeason<'_>, CurrentMoon<'_>);
pin!(copied: Date, HoursTime, CalendarUnits, ClockPacing, SpanParts, Days, MissingDay, WeekRestart, ErrorKind);
pin!(copied: DateTime<'_>, Formatted<'_>, MonthGrid<'_>, CurrentEra<'_>, CurrentFestival<'_>, CurrentTimeOfDay<'_>);
pin!(copied: CurrentSeason<'_>, CurrentMoon<'_>);
pin!(state: TimeUnit, DatePattern);
pin!(copied: TimeUnit);
pin!(ordered: Date, HoursTime, ClockPacing);
pin!(printed: Date, HoursTime, Days, SpanParts, NameRef, DateTime<'_>, Formatted<'_>);
pin!(defaulted: GameCalendar, CalendarBuilder, CalendarUnits, ClockPacing, HoursTime, MissingDay, WeekRestart);
pin!(error: Error);
pin!(fused: Occurrences<'_>);
#[cfg(feature = "serde")]
pin!(saved: GameCalendar, Recurrence, Date, HoursTime, CalendarUnits, ClockPacing);
#[cfg(feature = "serde")]
pin!(saved: Days, MissingDay, WeekRestart, NameRef);

#[test]
fn a_calendar_and_an_error_are_one_pointer_wide() {
    assert_eq!(
        [size_of::<GameCalendar>(), size_of::<Result<(), Error>>()],
        [size_of::<usize>(); 2]
    );
}

#[test]
fn calendars_that_mean_the_same_are_one_key() {
    let leap = |month: NameRef, years: YearPattern| {
        one_month(9)
            .leap_rule(LeapRule::new(month, 1, years))
            .build()
            .unwrap()
    };
    let calendars = HashSet::from([
        leap("Only".into(), YearPattern::new().every_at(8, [3, 6])),
        leap(" ONLY".into(), YearPattern::new().every_at(8, [6, 3, 3])),
        leap(1.into(), YearPattern::new().every_at(8, [3, 6])),
        harbour(),
        harbour()
            .to_builder()
            .epoch_weekday("Anchor")
            .build()
            .unwrap(),
        GameCalendar::gregorian(),
        GameCalendar::default(),
    ]);
    assert_eq!(calendars.len(), 3);
    assert_ne!(
        harbour(),
        harbour()
            .to_builder()
            .epoch_weekday("Bell")
            .build()
            .unwrap()
    );
}
