//! Watching over a clock from frame to frame: its waits, and whether anything moves it.

use godot::classes::{Engine, Resource};
use godot::obj::Singleton;
use godot::prelude::*;

use crate::fault::warn;
use crate::frame_jobs;
use crate::keeper::clock_location::Place;
use crate::keeper::waits::{End, Sweep, WaitSignal};

/// For how many frames a clock that is in use may stand still before that is taken for a mistake.
const FRAMES_OF_GRACE: u64 = 3;

/// A frame that begins many waits must clear away more than one that begins none.
const WAITS_BETWEEN_SWEEPS: u64 = 61;

/// Keeps a wait until it ends, or until its waiter has gone.
pub(crate) fn keep_wait(place: &Place, wait: WaitSignal, end: End) {
    if wait.ticket.0.is_multiple_of(WAITS_BETWEEN_SWEEPS) {
        sweep_waits(place, Sweep::Few);
    }
    let (is_watched, is_guarded) = place.with(|clock| {
        let waits = &mut clock.seat.waits;
        waits.add(wait, end);
        (waits.are_watched, waits.are_guarded)
    });
    if !is_guarded {
        // A sweep finds the new waiter, whose variables would leak if it were freed unseen.
        let guarded = place.clone();
        let is_guarded = frame_jobs::before_any_freeing(move || {
            guarded.with(|clock| clock.seat.waits.are_guarded = false);
            sweep_waits(&guarded, Sweep::FewAndNew);
        });
        place.with(|clock| clock.seat.waits.are_guarded = is_guarded);
    }
    if !is_watched {
        let watched = place.clone();
        let is_watched = frame_jobs::each_frame(move || {
            sweep_waits(&watched, Sweep::FewAndNew);
            watched.with(|clock| {
                let waits = &mut clock.seat.waits;
                waits.are_watched = !waits.is_empty();
                waits.are_watched
            })
        });
        place.with(|clock| clock.seat.waits.are_watched = is_watched);
    }
}

pub(crate) fn sweep_waits(place: &Place, sweep: Sweep) {
    drop(place.with(|clock| clock.sweep_waits(sweep)));
}

/// Notes that something depends on the clock's moving, and warns once if nothing moves it.
pub(crate) fn expect_to_move(place: &Place) {
    if place.expect_to_move() && !place.with(|clock| clock.has_run()) {
        let (place, mut frames) = (place.clone(), 0);
        frame_jobs::each_frame(move || {
            frames += 1;
            if frames > FRAMES_OF_GRACE {
                warn_if_unmoved(&place);
            }
            frames <= FRAMES_OF_GRACE
        });
    }
}

/// Notes that the clock is being shown. One that is shown for a single frame may be just a date.
pub(crate) fn note_shown(place: &Place) {
    let frame = Engine::singleton().get_process_frames();
    if place.with(|clock| *clock.seat.first_shown.get_or_insert(frame) != frame) {
        expect_to_move(place);
    }
}

fn warn_if_unmoved(place: &Place) {
    let Ok(resource) = Gd::<Resource>::try_from_instance_id(place.object()) else {
        return;
    };
    // A faulty calendar has had its own error.
    if place.with(|clock| clock.has_run() || clock.seat.lacks_calendar) || place.host().is_some() {
        return;
    }
    let cause = if resource.is_local_to_scene() {
        "resource_local_to_scene has made it a copy, which is in no TimeHost. Turn that off"
    } else {
        "it is in no TimeHost of the scene tree. Add it to the clocks of one"
    };
    let id = resource.get("clock_id");
    warn(format_args!(
        "GameClock \"{id}\" is in use but never moves, because {cause}. If your own code moves \
         it, call advance_microseconds(0) on it when you set it up"
    ));
}
