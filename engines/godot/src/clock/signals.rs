//! Turning a timeline's notices into signals. Nothing may be bound or locked while one is emitted.

use godot::prelude::*;

use super::GameClock;
use crate::ageing::AgeingComponent;
use crate::timeline::boundaries::Boundary;
use crate::timeline::notice::{Notice, Occasion};
use crate::timeline::waits::WaitId;

const fn name_of(kind: Boundary) -> &'static str {
    match kind {
        Boundary::Year => "year_started",
        Boundary::Month => "month_started",
        Boundary::Season => "season_changed",
        Boundary::Day => "day_started",
        Boundary::Festival => "festival_started",
        Boundary::TimeOfDay => "time_of_day_changed",
        Boundary::Hour => "hour_started",
        Boundary::Minute => "minute_changed",
    }
}

/// Each wait has a signal of its own on the clock, for as long as it lasts.
pub(super) fn name_of_wait(WaitId(number): WaitId) -> String {
    format!("_wait_{number}")
}

pub(crate) fn listeners(clock: &Gd<GameClock>) -> impl Fn(Boundary) -> bool {
    |kind| !clock.get_signal_connection_list(name_of(kind)).is_empty()
}

pub(crate) fn emit(clock: &Gd<GameClock>, notice: Notice) {
    let mut clock = clock.clone();
    match notice {
        Notice::Occasion(Occasion::Event {
            event,
            at,
            id,
            missed,
        }) => {
            let missed = i64::try_from(missed).unwrap_or(i64::MAX);
            let payload = event.payload.value();
            let arguments = vslice![event.name, payload, at.as_micros(), id.as_i64(), missed];
            clock.emit_signal("event_due", arguments);
        }
        Notice::Occasion(Occasion::Boundary { kind, name }) => {
            let argument = match kind {
                Boundary::Season | Boundary::Festival | Boundary::TimeOfDay => name.to_variant(),
                _ => clock.bind_mut().moment().to_variant(),
            };
            clock.emit_signal(name_of(kind), &[argument]);
        }
        Notice::StageChanged { component, stage } => {
            AgeingComponent::tell(component, "stage_changed", vslice![&*stage]);
        }
        Notice::WaitEnded(id) => {
            let name = name_of_wait(id);
            clock.emit_signal(&name, &[]);
            clock.remove_user_signal(&name);
        }
    }
}

/// Tells the scripts of a clock that has been loaded, and those of its saved components.
pub(crate) fn emit_loaded(clock: &Gd<GameClock>) {
    let components = GameClock::timeline_of(clock).lock().ages.saved_components();
    clock.clone().emit_signal("state_loaded", &[]);
    for component in components {
        AgeingComponent::tell(component, "state_loaded", &[]);
    }
}
