//! The game itself. It knows nothing of terminals or files.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clock_host::{Fired, GameClock, HostSettings, HoursTime, Rate, Recurrence, Timekeeper, When};
use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::field::{self, CROPS, RIPE};
use crate::town::SHOP;

pub(crate) const MENU: &str = "menu";
const MORNING: HoursTime = HoursTime::new(6, 0, 0);
const LOG_LINES: usize = 100;
/// More than the longest absence holds at the highest pacing.
const MOST_EVENTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Village {
    pub(crate) time: Timekeeper<Event>,
    pub(crate) coins: u32,
    /// When, and what. The newest is last.
    pub(crate) log: VecDeque<(String, String)>,
}

impl Village {
    pub(crate) fn new(settings: &HostSettings) -> Result<Self> {
        let mut time = Timekeeper::new(settings)?;
        for (rule, event) in [
            (Recurrence::sunrise(), Event::Sunrise),
            (Recurrence::sunset(), Event::Sunset),
            (Recurrence::any_festival(), Event::Festival),
            (Recurrence::any_season(), Event::Season),
            (Recurrence::opens(SHOP.clone()), Event::ShopOpens),
            (Recurrence::closes(SHOP.clone()), Event::ShopCloses),
        ] {
            let context = format!("the world's calendar cannot hold the event {event:?}");
            time.schedule(When::each(rule), event).context(context)?;
        }
        time.follow_routine(time.main_id(), "miller", Event::Miller)?;
        for (crop, _) in CROPS {
            field::sow(&mut time, crop)?;
        }
        let mut village = Self {
            time,
            coins: 0,
            log: VecDeque::new(),
        };
        village.note("You sow the field.".into())?;
        Ok(village)
    }

    pub(crate) fn clock(&self) -> &GameClock {
        self.time.main()
    }

    /// One frame, subject to the hitch cap.
    pub(crate) fn update(&mut self, delta: Duration) -> Result<()> {
        self.time.process(delta)?;
        self.run()
    }

    /// Any length of real time at once. Every event in it still happens, in order.
    pub(crate) fn pass(&mut self, real_time: Duration) -> Result<()> {
        self.time.run_engine_delta(real_time)?;
        self.run()
    }

    pub(crate) fn sleep(&mut self) -> Result<()> {
        let morning = self.clock().date_time().next_time(MORNING)?;
        self.time
            .sleep_until(self.time.main_id(), morning, Event::Woke)?;
        self.run()
    }

    pub(crate) fn water(&mut self) -> Result<()> {
        for (crop, _) in CROPS {
            field::water(&mut self.time, crop)?;
        }
        self.note("You water the field.".into())
    }

    /// Spends the time that is owed, from one event to the next.
    pub(crate) fn run(&mut self) -> Result<()> {
        for _ in 0..MOST_EVENTS {
            match self.time.next_event()? {
                Some(fired) => self.handle(&fired)?,
                None => return Ok(()),
            }
        }
        bail!("too many events come at once")
    }

    /// The clock reads the event's own moment here, so one long frame plays out like many short
    /// ones.
    fn handle(&mut self, fired: &Fired<Event>) -> Result<()> {
        let now = self.clock().date_time();
        let is_date_turning = now.time() == now.calendar().day_starts();
        let new_festivals = || now.festivals().filter(|festival| festival.day() == 1);
        let news = match fired.payload() {
            Event::Sunrise => "The sun rises.".into(),
            Event::Sunset => "The sun sets.".into(),
            Event::ShopOpens => "The shop opens.".into(),
            Event::ShopCloses => "The shop closes.".into(),
            Event::Season => now.format("%{season} has come.")?.to_string(),
            Event::Festival => new_festivals()
                .map(|festival| format!("{} begins!", festival.name()))
                .collect::<Vec<_>>()
                .join(" "),
            Event::Crop(crop) if fired.name() == Some(RIPE) => format!("Ready to pick: {crop}."),
            Event::Dry(crop) => format!("Dry soil under the {crop}."),
            // `is_early` would miss a festival that starts just as the sleep ends.
            Event::Woke if is_date_turning && new_festivals().next().is_some() => {
                "Festival bells wake you.".into()
            }
            Event::Woke => "You wake, well rested.".into(),
            // The scene shows these.
            Event::Crop(_) | Event::Miller => return Ok(()),
        };
        self.note(news)?;
        match fired.payload() {
            Event::ShopOpens => self.sell_ripe_crops()?,
            Event::Dry(crop) => field::set_rate(&mut self.time, crop, Rate::ZERO)?,
            Event::Festival => self.time.interrupt(),
            _ => {}
        }
        Ok(())
    }

    fn sell_ripe_crops(&mut self) -> Result<()> {
        for (crop, price) in CROPS {
            let growth = field::growth(&self.time, crop)?;
            if growth.stage().name() == RIPE {
                self.time.cancel(growth.id());
                self.coins = self.coins.saturating_add(price);
                self.note(format!("Sold {crop} for {price} coins."))?;
                field::sow(&mut self.time, crop)?;
            }
        }
        Ok(())
    }

    pub(crate) fn note(&mut self, news: String) -> Result<()> {
        let when = self.clock().date_time().format("%B %e %R")?.to_string();
        self.log.push_back((when, news));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        Ok(())
    }
}
