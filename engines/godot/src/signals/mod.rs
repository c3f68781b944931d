//! Turning what a timekeeper delivers into signals.

pub(crate) mod audience;
pub(crate) mod connections;
pub(crate) mod emission;

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use clock_host::{ClockId, ErrorKind, Fired, Topic};
use godot::prelude::*;

use self::emission::{Emission, Source};
use crate::calendar::moment::GameMoment;
use crate::fault::Outcome;
use crate::keeper::clock_state::{Seat, Seated, position_by_id};
use crate::keeper::game::Game;
use crate::keeper::growth_owners::KnownStage;
use crate::keeper::signal_cues::{BOUNDARIES, Cue};

/// Whether a pull may move the clocks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Present,
    AllOwed,
}

pub(crate) enum Pulled {
    Nothing,
    /// The signals of one event.
    Event([Option<Emission>; 2]),
    /// The present moment is over, and this was waiting for that.
    Settled(Emission),
}

pub(crate) fn pull(game: &mut Game, reach: Reach) -> Outcome<Pulled> {
    let Game {
        time,
        seats,
        settling,
        outer_sleep,
        ..
    } = game;
    static PULLS: AtomicU64 = AtomicU64::new(1);
    let pull = PULLS.fetch_add(1, Ordering::Relaxed);
    // Clocks are mostly asked about in their order.
    let last = Cell::new(0);
    let position_of = |seats: &[Seat], clock: ClockId| {
        let is_at = |at: &usize| seats.get(*at).is_some_and(|seat| seat.id == clock);
        let near = (last.get()..last.get() + 2).find(is_at);
        (near.or_else(|| position_by_id(seats, clock))).inspect(|&at| last.set(at))
    };
    let is_heard = |clock: ClockId, topic: Topic<'_, Cue>| {
        position_of(seats, clock).is_some_and(|at| is_heard(&seats[at], topic, pull))
    };
    let fired = match reach {
        _ if !settling.is_empty() => time.finish_moment(is_heard),
        Reach::Present => time.next_heard_due_event(is_heard),
        Reach::AllOwed => time.next_heard_event(is_heard),
    };
    let fired = fired.inspect_err(|error| {
        // Time that overflows would do so again.
        if error.kind() == ErrorKind::Overflow {
            time.discard_owed_time();
        }
    })?;
    let Some(fired) = fired else {
        let settled = settling
            .pop_front()
            .map(|it| Source::Wait(it).with(Vec::new()));
        return Ok(settled.map_or(Pulled::Nothing, Pulled::Settled));
    };
    if let (Cue::Woke(ticket), Some((awaited, whole))) = (fired.payload(), outer_sleep)
        && ticket == awaited
    {
        *whole = Some(!fired.is_early());
    }
    let seat = position_of(seats, fired.clock()).map(|at| &mut seats[at]);
    let signals = seat.map(|seat| signals_for(&fired, &mut Seated { time, seat }));
    Ok(Pulled::Event(signals.unwrap_or_default()))
}

/// Asking the engine is slow, and a pull may ask the same thing several times.
fn is_heard(seat: &Seat, topic: Topic<'_, Cue>, pull: u64) -> bool {
    let (index, signal) = match topic {
        Topic::Listener(&Cue::Boundary(index)) => (index, BOUNDARIES[index].1),
        _ => (BOUNDARIES.len(), "event_due"),
    };
    let answer = &seat.heard[index];
    if answer.get().0 != pull {
        answer.set((pull, connections::is_heard(seat.object, signal)));
    }
    answer.get().1
}

fn signals_for(fired: &Fired<Cue>, clock: &mut Seated<'_>) -> [Option<Emission>; 2] {
    let object = clock.seat.object;
    let own = |name, arguments| Some(Source::Clock(object, name).with(arguments));
    let number = fired.id().event();
    match *fired.payload() {
        Cue::Event(ref event) => {
            let missed = i64::try_from(fired.missed()).unwrap_or(i64::MAX);
            let arguments = vec![
                event.name.to_variant(),
                event.payload.value(),
                fired.at().as_micros().to_variant(),
                clock
                    .seat
                    .file_rules
                    .script_id(number)
                    .as_i64()
                    .to_variant(),
                missed.to_variant(),
            ];
            [own("event_due", arguments), None]
        }
        Cue::Boundary(index) => {
            let argument = match fired.name() {
                Some(name) => name.to_variant(),
                None => GameMoment::new(&clock.clock().date_time()).to_variant(),
            };
            [own(BOUNDARIES[index].1, vec![argument]), None]
        }
        Cue::Stage => {
            let stage = fired.name().unwrap_or_default().to_variant();
            let signals = clock.seat.plots.get_mut(number).map(|plot| {
                let holder = plot.holder.as_ref().filter(|holder| holder.is_in_tree);
                plot.told = holder.is_none().then(KnownStage::default);
                plot.is_stray &= holder.is_none();
                [
                    holder.map(|it| {
                        Emission::new(it.node, "stage_changed", std::slice::from_ref(&stage))
                    }),
                    (plot.id.as_ref())
                        .and_then(|id| own("stage_changed", vec![(&**id).to_variant(), stage])),
                ]
            });
            signals.unwrap_or_default()
        }
        Cue::MissedStage(growth) => {
            let plot = clock.seat.plots.get(growth).filter(|it| it.told.is_some());
            let holder = plot.and_then(|plot| plot.holder.as_ref());
            let signal = (holder.filter(|it| it.is_in_tree).zip(clock.stage(growth)))
                .map(|(it, stage)| Emission::new(it.node, "stage_changed", vslice![stage.name()]));
            if let Some(plot) = clock
                .seat
                .plots
                .get_mut(growth)
                .filter(|_| signal.is_some())
            {
                plot.told = None;
            }
            [signal, None]
        }
        Cue::Step(key) => {
            let told = (clock.seat.followers).tell(key, fired.name().unwrap_or_default());
            [told.map(Emission::step), None]
        }
        Cue::MissedStep(key) => [clock.take_missed_step(key).map(Emission::step), None],
        Cue::WaitEnded(ticket) => {
            let wait = clock.seat.waits.take(ticket);
            [wait.map(|wait| Source::Wait(wait).with(Vec::new())), None]
        }
        Cue::Timeout(timer) => [Some(Source::Timer(timer).with(Vec::new())), None],
        Cue::Woke(ticket) => {
            let (whole, wait) = (!fired.is_early(), clock.seat.waits.take(ticket));
            let awaited = wait.map(|wait| Source::Wait(wait).with(vec![whole.to_variant()]));
            [own("woke", vec![whole.to_variant()]), awaited]
        }
    }
}
