//! A calendar unlike Earth's in every way: a day is 40,000 s, an hour 2,000 s and a minute 40 s.

use clock_calendar::{
    CalendarUnits, Days, Festival, GameCalendar, HoursTime, LeapRule, Month, Moon, Season,
    TimeOfDay, YearPattern,
};

/// The calendar of clock-calendar's fixtures/harbour.toml.
pub fn harbour() -> GameCalendar {
    GameCalendar::builder()
        .name("Harbour")
        .units(CalendarUnits::new(40, 50, 20).unwrap())
        .weekdays(["Anchor", "Bell", "Cleat", "Davit", "Ensign", "Fathom"])
        .month(Month::new("Thaw", 30))
        .month(Month::new("Bloom", 20))
        .month(Month::new("Lantern", 1).intercalary().outside_week())
        .month(Month::new("Frost", 29))
        .leap_rule(LeapRule::new("Bloom", 1, YearPattern::new().every(4)))
        .season(Season::new("Summer", "Bloom", 1))
        .season(Season::new("Winter", "Frost", 20))
        .moon(Moon::new("Pale", Days::new(32, 3).unwrap()).new_on(1, "Thaw", 1))
        .time_of_day(TimeOfDay::new("Day", HoursTime::new(3, 0, 0)))
        .time_of_day(
            TimeOfDay::new("Night", HoursTime::new(17, 0, 0)).transition(HoursTime::new(2, 0, 0)),
        )
        .festival(Festival::new("Regatta", "Bloom", 13).days(2))
        .build()
        .unwrap()
}
