//! The game itself. It knows nothing of terminals or files.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result};
use clock_host::{
    CatchUp, ClockId, Due, Follow, Frame, GameClock, HostSettings, HoursTime, LastSeen, Rate,
    Recurrence, Scheduler, TimeHost, Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::field::{CROPS, Field};
use crate::town;

/// The most real time that a load credits: five days at the built-in pacing.
pub(crate) const LONGEST_AWAY: Duration = Duration::from_mins(4);
pub(crate) const WORLD: &str = "world";
pub(crate) const MENU: &str = "menu";
const MORNING: HoursTime = HoursTime::new(6, 0, 0);
const LOG_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Village {
    pub(crate) host: TimeHost,
    pub(crate) world: ClockId,
    pub(crate) agenda: Scheduler<Event>,
    /// The latest wall-clock time at which this game was saved or loaded.
    pub(crate) last_seen: LastSeen,
    pub(crate) field: Field,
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
            (Recurrence::any_festival(), Event::Festival),
            (Recurrence::any_season(), Event::Season),
        ] {
            let context = format!("the world's calendar cannot hold the event {event:?}");
            agenda
                .schedule_every(host[world].now(), rule, CatchUp::Each, event)
                .context(context)?;
        }
        town::schedule_shop(host[world].now(), &mut agenda)?;
        town::millers_walk(host[world].calendar(), host[world].now())
            .context("the world's calendar cannot hold the miller's routine")?;
        let mut village = Self {
            host,
            world,
            agenda,
            last_seen: LastSeen::new(Duration::ZERO),
            field: Field::default(),
            coins: 0,
            log: VecDeque::new(),
        };
        let now = village.clock().now();
        for (crop, _) in CROPS {
            village.field.sow(crop, now, &mut village.agenda)?;
        }
        village.note(now, "You sow the field.".into())?;
        Ok(village)
    }

    pub(crate) fn clock(&self) -> &GameClock {
        &self.host[self.world]
    }

    /// One frame, subject to the hitch cap.
    pub(crate) fn update(&mut self, delta: Duration) -> Result<()> {
        let frame = self.host.begin_process(delta)?;
        self.run(frame)
    }

    /// Any length of real time at once. Every event in it still happens, in order.
    pub(crate) fn pass(&mut self, real_time: Duration) -> Result<()> {
        let frame = self.host.begin_engine_delta(real_time)?;
        self.run(frame)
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

    pub(crate) fn water(&mut self) -> Result<()> {
        let now = self.clock().now();
        for (crop, _) in CROPS {
            self.field.water(crop, now, &mut self.agenda)?;
        }
        self.note(now, "You water the field.".into())
    }

    /// Brings a loaded game up to `wall_clock`, and returns the real time credited.
    pub(crate) fn resume(
        &mut self,
        settings: &HostSettings,
        wall_clock: Duration,
    ) -> Result<Duration> {
        self.patch(settings)?;
        // The game may have been saved from the menu, which is not open now.
        self.host.resume(MENU);
        let away = self
            .host
            .begin_time_away(&mut self.last_seen, wall_clock, LONGEST_AWAY);
        let credited = away.left();
        self.run(away)?;
        Ok(credited)
    }

    /// Applies today's settings, and takes the events and crops along if the calendar changes.
    fn patch(&mut self, settings: &HostSettings) -> Result<()> {
        let old_units = self.clock().calendar().units();
        let jumps = settings.apply_on_load(&mut self.host)?;
        let jump = jumps
            .get(&self.world)
            .context("it lacks the world's clock")?;
        let followed = self.agenda.follow_or_drop(jump, Follow::KeepRemaining);
        self.field.follow(jump)?;
        for due in followed.passed() {
            self.handle(due)?;
        }
        for dropped in followed.dropped() {
            let news = format!("The new calendar has no {:?}.", dropped.payload());
            self.note(self.clock().now(), news)?;
        }
        // Stages are in the calendar's hours, so with other units the crops ripen at other times.
        if jump.calendar().units() != old_units {
            for (crop, _) in CROPS {
                let rate = self.field.age(crop)?.rate();
                self.field
                    .set_rate(crop, jump.after(), rate, &mut self.agenda)?;
            }
        }
        Ok(())
    }

    /// Runs a frame of any length from one event to the next.
    fn run(&mut self, mut frame: Frame) -> Result<()> {
        while let Some(due) = self
            .host
            .next_event(&mut frame, self.world, &mut self.agenda)?
        {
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
            Event::Dry(crop) => format!("Dry soil under the {crop}."),
        };
        self.note(due.at(), news)?;
        match due.payload() {
            Event::ShopOpens => self.sell_ripe_crops(due.at()),
            Event::Dry(crop) => self
                .field
                .set_rate(crop, due.at(), Rate::ZERO, &mut self.agenda),
            _ => Ok(()),
        }
    }

    fn sell_ripe_crops(&mut self, at: Timestamp) -> Result<()> {
        let units = self.clock().calendar().units();
        for (crop, price) in CROPS {
            if self.field.is_ripe(crop, at, units)? {
                self.coins = self.coins.saturating_add(price);
                self.note(at, format!("Sold {crop} for {price} coins."))?;
                self.field.sow(crop, at, &mut self.agenda)?;
            }
        }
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
