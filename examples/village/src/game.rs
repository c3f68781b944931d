//! The game itself. It knows nothing of terminals or files.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use anyhow::{Context, Result};
use clock_host::{
    CatchUp, ClockId, Due, EventId, Follow, GameClock, HostSettings, HoursTime, OpeningHours,
    Recurrence, Scheduler, TimeHost, Timestamp,
};
use serde::{Deserialize, Serialize};

pub(crate) const WORLD: &str = "world";
pub(crate) const MENU: &str = "menu";
const MORNING: HoursTime = HoursTime::new(6, 0, 0);
const SHOP_OPENS: HoursTime = HoursTime::new(9, 0, 0);
const SHOP_CLOSES: HoursTime = HoursTime::new(17, 0, 0);
const LOG_LINES: usize = 100;

/// Each crop, and the hours that it takes to ripen. It sells for a coin an hour.
pub(crate) const CROPS: [(&str, u32); 4] = [
    ("radishes", 8),
    ("beans", 20),
    ("wheat", 39),
    ("pumpkins", 84),
];

/// Events are plain data, so they are saved with everything else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Sunrise,
    Sunset,
    ShopOpens,
    ShopCloses,
    Festival,
    Season,
    Ripe(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Village {
    pub(crate) host: TimeHost,
    pub(crate) world: ClockId,
    pub(crate) agenda: Scheduler<Event>,
    /// The event that ripens each crop. It holds the time, so a change of calendar has nothing to
    /// move here.
    field: BTreeMap<String, EventId>,
    pub(crate) coins: u32,
    /// When, and what. The newest is last.
    pub(crate) log: VecDeque<(String, String)>,
}

impl Village {
    pub(crate) fn new(settings: &HostSettings) -> Result<Self> {
        let host = settings.build()?;
        let world = host
            .clock_id(WORLD)
            .context("the village needs a clock named \"world\"")?;
        let mut agenda = Scheduler::new(host[world].calendar().clone());
        for (rule, event) in [
            (Recurrence::sunrise(), Event::Sunrise),
            (Recurrence::sunset(), Event::Sunset),
            (Recurrence::daily(SHOP_OPENS), Event::ShopOpens),
            (Recurrence::daily(SHOP_CLOSES), Event::ShopCloses),
            (Recurrence::any_festival(), Event::Festival),
            (Recurrence::any_season(), Event::Season),
        ] {
            let context = format!("the world's calendar cannot hold the event {event:?}");
            agenda
                .schedule_every(host[world].now(), rule, CatchUp::Each, event)
                .context(context)?;
        }
        let mut village = Self {
            host,
            world,
            agenda,
            field: BTreeMap::new(),
            coins: 0,
            log: VecDeque::new(),
        };
        for (crop, hours) in CROPS {
            village.sow(crop, hours, village.clock().now())?;
        }
        village.note(village.clock().now(), "You sow the field.".into())?;
        Ok(village)
    }

    pub(crate) fn clock(&self) -> &GameClock {
        &self.host[self.world]
    }

    /// One frame, subject to the hitch cap.
    pub(crate) fn update(&mut self, delta: Duration) -> Result<()> {
        self.host.process(delta)?;
        self.handle_due_events()
    }

    /// Any length of real time at once. Every event in it still happens, in order.
    pub(crate) fn pass(&mut self, real_time: Duration) -> Result<()> {
        self.host.drive_engine_delta(real_time)?;
        self.handle_due_events()
    }

    /// Skips the world's clock to morning, unless a festival starts first. Other clocks keep their
    /// own time.
    pub(crate) fn sleep(&mut self) -> Result<()> {
        let (mut wake_at, mut news) = (
            self.clock().date_time().next_time(MORNING)?,
            "You wake, well rested.",
        );
        while let Some(due) = self.agenda.pop_due(wake_at) {
            if *due.payload() == Event::Festival {
                (wake_at, news) = (due.at(), "Festival bells wake you.");
            }
            self.handle(&due)?;
        }
        self.host[self.world].advance_to(wake_at)?;
        self.note(wake_at, news.into())
    }

    /// Brings a loaded game up to date. `away` is the real time to credit.
    pub(crate) fn resume(&mut self, settings: &HostSettings, away: Duration) -> Result<()> {
        let jumps = settings.apply_on_load(&mut self.host)?;
        let jump = jumps
            .get(&self.world)
            .context("it lacks the world's clock")?;
        let followed = self.agenda.follow_or_drop(jump, Follow::KeepRemaining);
        for due in followed.passed() {
            self.handle(due)?;
        }
        for dropped in followed.dropped() {
            let news = format!("The new calendar has no {:?}.", dropped.payload());
            self.note(self.clock().now(), news)?;
        }
        // A game saved from the menu holds its pause, which would swallow the time away.
        self.host.resume(MENU);
        self.pass(away)
    }

    pub(crate) fn shop_hours(&self) -> Result<OpeningHours> {
        Ok(OpeningHours::new(
            self.clock().calendar(),
            SHOP_OPENS,
            SHOP_CLOSES,
        )?)
    }

    /// When `crop` will be ripe, or `None` if it is.
    pub(crate) fn ripens_at(&self, crop: &str) -> Option<Timestamp> {
        Some(self.agenda.get(*self.field.get(crop)?)?.at())
    }

    fn handle_due_events(&mut self) -> Result<()> {
        while let Some(due) = self.agenda.pop_due(self.clock().now()) {
            self.handle(&due)?;
        }
        Ok(())
    }

    /// Goes by the event's own time, not the clock's, so one long jump plays out like many short
    /// frames.
    fn handle(&mut self, due: &Due<Event>) -> Result<()> {
        let then = self.clock().calendar().date_time(due.at());
        let news = match due.payload() {
            Event::Sunrise => "The sun rises.".into(),
            Event::Sunset => "The sun sets.".into(),
            Event::ShopOpens => "The shop opens.".into(),
            Event::ShopCloses => "The shop closes.".into(),
            Event::Season => then.format("%{season} has come.")?.to_string(),
            Event::Festival => {
                let starting = then.festivals().filter(|festival| festival.day() == 1);
                starting
                    .map(|festival| format!("{} begins!", festival.name()))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            Event::Ripe(crop) => format!("Ready to pick: {crop}."),
        };
        self.note(due.at(), news)?;
        if *due.payload() == Event::ShopOpens {
            self.sell_ripe_crops(due.at())?;
        }
        Ok(())
    }

    fn sell_ripe_crops(&mut self, at: Timestamp) -> Result<()> {
        for (crop, hours) in CROPS {
            if self.ripens_at(crop).is_none() {
                self.coins = self.coins.saturating_add(hours);
                self.note(at, format!("Sold {crop} for {hours} coins."))?;
                self.sow(crop, hours, at)?;
            }
        }
        Ok(())
    }

    fn sow(&mut self, crop: &str, hours: u32, at: Timestamp) -> Result<()> {
        let ripe_at = at.saturating_add(self.clock().calendar().units().hours(hours.into())?);
        self.field.insert(
            crop.into(),
            self.agenda.schedule_at(ripe_at, Event::Ripe(crop.into())),
        );
        Ok(())
    }

    fn note(&mut self, at: Timestamp, news: String) -> Result<()> {
        let when = self
            .clock()
            .calendar()
            .date_time(at)
            .format("%B %e %R")?
            .to_string();
        self.log.push_back((when, news));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        Ok(())
    }
}
