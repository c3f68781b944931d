//! The live game: what frames and keys do.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use clock_host::{CalendarUnits, HostSettings, Micros, Rate, TimeData, Timer};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::game::{MENU, Village};
use crate::loading::LONGEST_AWAY;
use crate::{files, pace};

const NOTICE_LASTS: Micros = Micros::from_secs(6);

pub(crate) struct App {
    pub(crate) village: Village,
    /// Real time, which goes on while the village is paused.
    pub(crate) real_time: TimeData,
    pub(crate) notice: Option<Notice>,
    settings: HostSettings,
    save_path: PathBuf,
}

pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_error: bool,
    timer: Timer,
}

impl App {
    pub(crate) fn new(
        settings: HostSettings,
        village: Village,
        save_path: PathBuf,
    ) -> Result<Self> {
        let mut real_time = TimeData::new();
        real_time.set_smooth_factor(0.1)?;
        Ok(Self {
            village,
            real_time,
            notice: None,
            settings,
            save_path,
        })
    }

    pub(crate) fn update(&mut self, delta: Duration) -> Result<()> {
        self.real_time.update(delta)?;
        if let Some(notice) = &mut self.notice
            && notice.timer.tick(self.real_time.delta())? > 0
        {
            self.notice = None;
        }
        self.village.update(delta)
    }

    pub(crate) fn press(&mut self, key: KeyEvent) -> Result<ControlFlow<()>> {
        let time = &mut self.village.time;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(ControlFlow::Break(()));
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(ControlFlow::Break(())),
            KeyCode::Char('+' | '=') | KeyCode::Right => pace::change(time, Rate::constant(2, 1)),
            KeyCode::Char('-' | '_') | KeyCode::Left => pace::change(time, Rate::constant(1, 2)),
            KeyCode::Char(' ') if time.is_paused() => time.resume(MENU),
            KeyCode::Char(' ') => time.pause(MENU),
            KeyCode::Char('w' | 'W') => self.village.water()?,
            KeyCode::Char('z' | 'Z') => self.village.sleep()?,
            KeyCode::Char('s' | 'S') => self.save(),
            KeyCode::Char('l' | 'L') => self.load(),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn save(&mut self) {
        let path = self.save_path.display();
        match files::save(&self.save_path, &mut self.village, SystemTime::now()) {
            Ok(()) => self.tell(format!("Saved to {path}."), false),
            Err(error) => self.tell(format!("Cannot save to {path}: {error:#}"), true),
        }
    }

    fn load(&mut self) {
        match files::load(
            &self.save_path,
            &mut self.village,
            &self.settings,
            SystemTime::now(),
        ) {
            Ok(away) => {
                let credited = CalendarUnits::EARTH.split(Micros::from_secs(away.as_secs() as i64));
                let limit = if away == LONGEST_AWAY {
                    " (the most)"
                } else {
                    ""
                };
                self.tell(
                    format!("Loaded, with {credited} of time away credited{limit}."),
                    false,
                )
            }
            Err(error) => self.tell(
                format!("Cannot load {}: {error:#}", self.save_path.display()),
                true,
            ),
        }
    }

    fn tell(&mut self, text: String, is_error: bool) {
        self.notice = Some(Notice {
            text,
            is_error,
            timer: Timer::once(NOTICE_LASTS),
        });
    }
}
