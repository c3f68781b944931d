//! A game of one clock and its scheduler, which is patched as a load would patch it.

use clock_host::*;

use crate::formats::Format;
use crate::support::*;

pub fn with_months(months: &[(&str, u32)]) -> CalendarBuilder {
    let months = months.iter().map(|&(name, days)| Month::new(name, days));
    months.fold(GameCalendar::builder(), CalendarBuilder::month)
}

/// Four months of `days` each.
pub fn valley(days: u32) -> CalendarBuilder {
    with_months(&["Thaw", "Sun", "Leaf", "Snow"].map(|name| (name, days)))
}

/// The valley, with dates that turn at this hour.
pub fn turning_at(day_starts: u32) -> CalendarBuilder {
    valley(28).day_starts(hour(day_starts))
}

pub struct Game {
    host: TimeHost,
    world: ClockId,
    pub agenda: Scheduler<u8>,
}

impl Game {
    pub fn new(calendar: CalendarBuilder, now: &str) -> Self {
        let calendar = calendar.build().unwrap();
        let now = calendar.parse("%F %R", now).unwrap();
        Self::at(calendar, now)
    }

    pub fn at(calendar: GameCalendar, now: Timestamp) -> Self {
        let mut host = TimeHost::new();
        let agenda = Scheduler::new(calendar.clone());
        let world = host.add_clock("world", clock_at(calendar, now)).unwrap();
        Self {
            host,
            world,
            agenda,
        }
    }

    pub fn clock(&mut self) -> &mut GameClock {
        &mut self.host[self.world]
    }

    pub fn now(&self) -> Timestamp {
        self.host[self.world].now()
    }

    pub fn moment(&self, text: &str) -> Timestamp {
        self.agenda.calendar().parse("%F %R", text).unwrap()
    }

    /// Such as "3 Sun 1, 27:00". Seconds show only where there are any.
    pub fn show(&self, moment: Timestamp) -> String {
        let at = self.host[self.world].calendar().date_time(moment);
        let date = at.format("%-d %B").unwrap().to_string();
        let (year, hour, time) = (at.year(), at.extended_hour(), at.time());
        let text = format!("{date} {year}, {hour}:{:02}", time.minute());
        match (time.second(), time.microsecond()) {
            (0, 0) => text,
            (second, micros) => format!("{text}:{second:02}.{micros:06}"),
        }
    }

    pub fn repeat(&mut self, rule: Recurrence, catch_up: CatchUp) {
        self.agenda
            .schedule_every(self.now(), rule, catch_up, 0)
            .unwrap();
    }

    /// Lets time pass, and delivers nothing.
    pub fn wait_until(&mut self, text: &str) {
        let target = self.moment(text);
        self.clock().advance_to(target).unwrap();
    }

    /// Lets time pass, and tells when each event was due.
    pub fn play_until(&mut self, text: &str) -> Vec<String> {
        self.wait_until(text);
        self.deliver()
    }

    pub fn deliver(&mut self) -> Vec<String> {
        let now = self.now();
        let due: Vec<_> = std::iter::from_fn(|| self.agenda.pop_due(now)).collect();
        self.show_all(&due)
    }

    fn show_all(&self, due: &[Due<u8>]) -> Vec<String> {
        let show = |due: &Due<u8>| match due.missed() {
            0 => self.show(due.at()),
            missed => format!("{} and {missed} missed", self.show(due.at())),
        };
        due.iter().map(show).collect()
    }

    /// Patches the host alone.
    pub fn patch_clock(&mut self, calendar: CalendarBuilder) -> Jump {
        let calendars = [("patched", calendar.build().unwrap())];
        let text = "clocks = [{ name = 'world', calendar = 'patched' }]";
        let settings = HostSettings::from_toml_with(text, calendars).unwrap();
        let mut jumps = settings.apply_on_load(&mut self.host).unwrap();
        jumps.remove(&self.world).unwrap()
    }

    /// Patches the game, and tells what was handed back.
    pub fn patch_keeping(&mut self, calendar: CalendarBuilder, keep: Follow) -> Vec<String> {
        let jump = self.patch_clock(calendar);
        let followed = self.agenda.follow_or_drop(&jump, keep);
        assert_eq!(followed.dropped(), []);
        self.show_all(followed.passed())
    }

    pub fn patch(&mut self, calendar: CalendarBuilder) -> Vec<String> {
        self.patch_keeping(calendar, Follow::KeepDate)
    }

    pub fn reload(&mut self, format: Format) {
        self.host = format.reload(&self.host);
        self.agenda = format.reload(&self.agenda);
    }
}

pub const NOTHING: [&str; 0] = [];
