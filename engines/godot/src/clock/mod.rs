//! The class `GameClock`: its properties and signals. Its methods are in the files beside this.

mod events;
mod growths;
mod moving;
mod reading;
mod saving;
mod settings;
mod share_list;
mod shared_moment;
mod start;

use std::sync::{Mutex, OnceLock};

use godot::classes::{IResource, Resource};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::shared_moment::SharedMoment;
use crate::calendar::GameCalendar;
use crate::calendar::moment::GameMoment;
use crate::edits::{self, Reader, Watch};
use crate::fault::{self, Fault, attempt};
use crate::keeper::clock_location::Place;
use crate::lists::editing::Editing;
use crate::lists::plain::Plain;
use crate::lists::properties::listed_by;
use crate::values::containers::Table;
use crate::values::on_demand::OnDemand;
use crate::values::{given_rate, text_of, wrong_type};

/// An exact game time, with its calendar, its scheduled events and its saves.
///
/// Put it in the `clocks` of a `TimeHost` to make it run. Times and spans are whole microseconds.
///
/// However far it moves at once, it stops at each signal in order, and in a handler `now()` is that
/// signal's own time. A handler may change a speed, pause, cancel or schedule, and the rest of the
/// frame or the skip obeys. If a handler advances any clock, that happens when it returns.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct GameClock {
    /// The name by which `TimeHost.get_clock` and a host's saves know it. If this is empty, its
    /// `resource_name` serves.
    #[export]
    #[var(set = set_clock_id)]
    clock_id: GString,
    /// The calendar in which it is read. With none, it is the Gregorian. If the calendar changes
    /// while the game runs, the clock keeps its timestamp. A clock whose calendar is faulty from
    /// the start stands still, and does not save or load.
    #[export]
    #[var(get = get_calendar, set = set_calendar)]
    calendar: PhantomVar<Option<Gd<GameCalendar>>>,
    /// Where a new game begins: a timestamp, or a year, a month and a day with an optional time,
    /// such as `1-Spring-1 6:00` or `2024-2-29`. Once the clock has moved or been loaded, it has
    /// no effect until `TimeHost.restart`.
    #[var(set = set_start, usage_flags = [STORAGE, EDITOR, NIL_IS_VARIANT])]
    start: Variant,
    /// Its speed, as a multiple of its host's. A change acts at once, and 0 stops the clock.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_speed_multiplier, set = set_speed_multiplier)]
    speed_multiplier: PhantomVar<f64>,
    /// Divides the real length of a day among its parts. With `{"6:00": 9, "22:00": 1}`, the night
    /// takes a tenth of the real day. If this is empty, all hours are equally long.
    #[var(get = get_day_shares, set = set_day_shares, usage_flags = [STORAGE])]
    day_shares: Table,
    /// Lists of stages for `grow`, as in `{"wheat": [{"name": "seed", "lasts": "2d"}, {"name":
    /// "ripe"}]}`. A change reaches what grows by that name, also in a save. That keeps its age,
    /// and never goes back a stage.
    #[export]
    #[var(get = get_named_stages, set = set_named_stages)]
    named_stages: Table,

    calendar_slot: OnDemand<GameCalendar>,
    /// It is made at its first use, since `init` cannot learn the object's id on another thread.
    place: OnceLock<Place>,
    watch: Watch,
    /// What was wrong with the properties when they were last read.
    faults: Mutex<Vec<Fault>>,
    /// A copy of the named stages that are in force, since reading them is slow.
    applied_stages: Mutex<Table>,
    shared_moment: Mutex<SharedMoment>,
    share_editing: Editing<Plain>,
    base: Base<Resource>,
}

/// godot-rust checks that a setter can take `&mut Self`, but calls a `gd_self` one with nothing bound.
impl From<&mut GameClock> for Gd<GameClock> {
    fn from(clock: &mut GameClock) -> Self {
        clock.to_gd()
    }
}

#[godot_api]
impl IResource for GameClock {
    fn init(base: Base<Resource>) -> Self {
        Self {
            clock_id: GString::new(),
            calendar: PhantomVar::default(),
            start: "".to_variant(),
            speed_multiplier: PhantomVar::default(),
            day_shares: Table::default(),
            named_stages: Table::default(),
            applied_stages: Mutex::default(),
            calendar_slot: OnDemand::new(),
            place: OnceLock::new(),
            watch: Watch::default(),
            faults: Mutex::default(),
            shared_moment: Mutex::default(),
            share_editing: Editing::default(),
            base,
        }
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        listed_by(this, Self::share_properties)
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.get_share_field(&property)
    }

    #[func(gd_self)]
    fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
        Self::set_share_field(this, &property, &value)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "calendar" {
            self.calendar_slot.describe(property);
        } else if property.property_name == "start" {
            start::describe(&self.start, property);
        }
    }
}

#[godot_api]
impl GameClock {
    /// What a call gives in place of a time or a span when it fails, or when there is none.
    #[constant]
    const NO_TIME: i64 = fault::NO_TIME;

    /// Emitted for each scheduled event. `at` is the time for which it was due, and `missed` counts
    /// the occurrences that `CatchUp.LATEST` folded into this one. While nothing is connected to
    /// this signal, events that come due wait, and they are emitted once something is.
    #[signal]
    fn event_due(name: GString, payload: Variant, at: i64, id: i64, missed: i64);

    /// Emitted when the minute on the clock's face changes. Unlike the other signals it folds: of
    /// several minutes that pass with no other signal between them, only the last is emitted.
    #[signal]
    fn minute_changed(moment: Gd<GameMoment>);

    /// Emitted at the start of every hour.
    #[signal]
    fn hour_started(moment: Gd<GameMoment>);

    /// Emitted each time the date turns, which is at midnight or at the calendar's `day_starts`.
    #[signal]
    fn day_started(moment: Gd<GameMoment>);

    /// Emitted at the start of every month.
    #[signal]
    fn month_started(moment: Gd<GameMoment>);

    /// Emitted at the start of every year.
    #[signal]
    fn year_started(moment: Gd<GameMoment>);

    /// Emitted at the start of every season, with its name.
    #[signal]
    fn season_changed(season: GString);

    /// Emitted at the start of each of the calendar's times of day, with its name.
    #[signal]
    fn time_of_day_changed(time_of_day: GString);

    /// Emitted at the start of the first day of every festival, with its name.
    #[signal]
    fn festival_started(festival: GString);

    /// Emitted as each later stage of a growth with an id begins, at that very time. The id is the
    /// one given to `grow`, or the `save_id` of an `AgeingComponent`.
    #[signal]
    fn stage_changed(id: GString, stage: GString);

    /// Emitted when a `TimeHost.sleep_until` on this clock ends, with whether it lasted until its
    /// time. Unlike an `await`, it also comes for a sleep that a loaded game was saved in.
    #[signal]
    fn woke(whole: bool);

    /// Emitted by `jump_to`, which emits none of the calendar's signals. Redraw what shows the
    /// time.
    #[signal]
    fn jumped(before: i64, after: i64);

    /// Emitted when a save has been loaded into the clock or its host, or the host has restarted.
    /// That emits none of the calendar's signals. Redraw what shows the time.
    #[signal]
    fn state_loaded();

    #[func]
    fn set_clock_id(&mut self, clock_id: GString) {
        self.clock_id = clock_id;
        edits::note_in(self);
    }

    #[func]
    fn get_calendar(&self) -> Option<Gd<GameCalendar>> {
        self.calendar_slot.for_getter(GameCalendar::new_gd)
    }

    #[func]
    fn set_calendar(&mut self, calendar: Option<Gd<GameCalendar>>) {
        self.calendar_slot.set(calendar);
        edits::note_in(self);
    }

    #[func]
    fn set_start(&mut self, start: Variant) {
        if start.get_type() == VariantType::INT || text_of(&start).is_some() {
            self.start = start;
            edits::note_in(self);
        } else {
            wrong_type(&start, "a timestamp, or text such as \"1-1-1 6:00\"")
                .report("GameClock.start");
        }
    }

    #[func]
    fn get_speed_multiplier(&self) -> f64 {
        (self.bare_place()).with(|clock| clock.clock().speed_multiplier().as_f64())
    }

    // Games set this as they run, and an exclusive bind would wait for every thread that reads.
    #[func(gd_self)]
    fn set_speed_multiplier(this: impl Into<Gd<Self>>, speed_multiplier: f64) {
        let mut this = this.into();
        let rate = attempt("GameClock.speed_multiplier", || {
            given_rate(speed_multiplier)
        });
        if let Some(rate) = rate {
            (this.bind().bare_place()).with(|clock| clock.clock_mut().set_speed_multiplier(rate));
            if edits::is_in_editor() {
                edits::note();
                this.emit_changed();
            }
        }
    }

    #[func]
    fn get_day_shares(&self) -> Table {
        // The caller may be about to edit the dictionary in place.
        edits::note();
        self.day_shares.clone()
    }

    #[func]
    fn set_day_shares(&mut self, day_shares: Table) {
        self.day_shares = day_shares;
        edits::note_in(self);
    }

    #[func]
    fn get_named_stages(&self) -> Table {
        edits::note();
        self.named_stages.clone()
    }

    #[func]
    fn set_named_stages(&mut self, named_stages: Table) {
        self.named_stages = named_stages;
        edits::note_in(self);
    }
}

impl GameClock {
    /// Returns the way to `clock` in its timekeeper, with its settings applied.
    pub(crate) fn place_of(clock: &Gd<Self>) -> Place {
        clock.bind().place().clone()
    }

    /// Returns its place, for a call to which the settings do not matter.
    pub(crate) fn bare_place(&self) -> &Place {
        self.place.get_or_init(|| {
            Place::new(Reader::new(self.base().instance_id(), |id| {
                if let Ok(clock) = Gd::<Self>::try_from_instance_id(id) {
                    clock.bind().place();
                }
            }))
        })
    }

    /// The name that it goes by, which may be empty.
    pub(crate) fn id(&self) -> String {
        if self.clock_id.is_empty() {
            self.base().get_name().to_string()
        } else {
            self.clock_id.to_string()
        }
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        match self.id() {
            id if id.is_empty() => "GameClock".to_owned(),
            id => format!("GameClock {id:?}"),
        }
    }
}
