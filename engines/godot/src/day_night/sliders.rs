//! The service's sliders, and when its preview is drawn.

use clock_host::DateTime;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::property_writer::{self, Brush};
use super::{DayNightCycleService, preview, sky};
use crate::clock::GameClock;
use crate::edits;

impl DayNightCycleService {
    /// No time passes in the editor, so the clock stands at its start.
    pub(super) fn read_start<T>(&self, reading: impl FnOnce(&DateTime<'_>) -> T) -> Option<T> {
        let place = GameClock::place_of(self.clock.as_ref()?);
        Some(place.with(|clock| reading(&clock.clock().date_time())))
    }

    pub(super) fn update_drawing(&mut self, is_in_tree: bool) {
        if self.preview.is_on && is_in_tree {
            let id = self.base().instance_id();
            self.preview.start_drawing(move || {
                if let Ok(mut service) = Gd::<Self>::try_from_instance_id(id) {
                    service.bind_mut().light(Brush::Passing);
                }
            });
        } else if edits::is_in_editor() {
            self.preview.stop_drawing();
            self.wipe_preview();
        }
    }

    pub(super) fn wipe_preview(&mut self) {
        let _open = self.base_mut();
        property_writer::wipe();
    }

    /// The days of the clock's year, and the hours of its day.
    pub(super) fn slider_ends(&self) -> (u32, u32) {
        let ends = self.read_start(|start| {
            let calendar = start.calendar();
            let days = calendar.days_in_year(start.year()).unwrap_or(1);
            (days, calendar.units().hours_per_day())
        });
        ends.unwrap_or((365, 24))
    }

    pub(super) fn describe_slider(&self, property: &mut PropertyInfo) {
        let range = match property.property_name.to_string().as_str() {
            "preview_day" => format!("1,{},1,or_less,or_greater", self.slider_ends().0),
            "preview_hour" => format!("0,{},0.01,suffix:h", self.slider_ends().1),
            _ => return,
        };
        property.hint_info.hint = PropertyHint::RANGE;
        property.hint_info.hint_string = GString::from(&range);
    }

    pub(super) fn previewed_date(&self) -> String {
        let describe = |start: &DateTime<'_>| {
            let moment = self.preview.chosen(*start);
            let (day, month) = (moment.displayed_day(), moment.month_name());
            let (hour, minute) = (moment.hour(), moment.minute());
            let time_of_day = sky::time_of_day(&moment).0;
            format!("{day} {month} {hour}:{minute:02}, {time_of_day}")
        };
        self.read_start(describe).unwrap_or_default()
    }

    pub(super) fn slider_start(&self, property: &str) -> Option<f64> {
        match property {
            "preview_day" => self.read_start(preview::day_of),
            "preview_hour" => self.read_start(preview::hour_of),
            _ => None,
        }
    }
}
