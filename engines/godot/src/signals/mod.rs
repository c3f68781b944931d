//! Turning what a timekeeper delivers into signals.

use std::cell::RefCell;

use clock_host::{ClockId, ErrorKind, Fired, Topic};
use godot::meta::AsArg;
use godot::prelude::*;

use crate::calendar::moment::GameMoment;
use crate::fault::Outcome;
use crate::keeper::cue::{BOUNDARIES, Cue};
use crate::keeper::game::Game;
use crate::keeper::plots::KnownStage;
use crate::keeper::seat::Seated;
use crate::keeper::timers;
use crate::keeper::waits::WaitSignal;

/// Whether a pull may move the clocks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Present,
    AllOwed,
}

/// A signal that is ready to be emitted.
pub(crate) struct Emission {
    object: InstanceId,
    name: StringName,
    arguments: Vec<Variant>,
    /// The wait that ends with it.
    wait: Option<WaitSignal>,
}

impl Emission {
    pub(crate) fn new(object: InstanceId, name: &str, arguments: &[Variant]) -> Self {
        Self {
            object,
            name: name.into(),
            arguments: arguments.to_vec(),
            wait: None,
        }
    }

    pub(crate) fn step((component, step): (InstanceId, String)) -> Self {
        Self::new(component, "step_changed", vslice![step])
    }

    fn ending(wait: WaitSignal, arguments: &[Variant]) -> Self {
        let mut emission = Self::new(wait.object, &wait.name(), arguments);
        emission.wait = Some(wait);
        emission
    }

    /// Nothing may be bound or locked. The object may have been freed.
    pub(crate) fn emit(self) {
        if let Ok(mut clock) = Gd::<RefCounted>::try_from_instance_id(self.object) {
            clock.emit_signal(&self.name, &self.arguments);
        } else if let Ok(node) = Gd::<Object>::try_from_instance_id(self.object) {
            // A handler may free the node, which a `Signal` bears and a `Gd` does not.
            Signal::from_object_signal(&node, &self.name).emit(&self.arguments);
        }
        if let Some(wait) = self.wait {
            wait.remove();
        }
    }
}

fn count_handlers(object: InstanceId, name: impl AsArg<StringName>) -> usize {
    let object = Gd::<Object>::try_from_instance_id(object);
    object.map_or(0, |it| it.get_signal_connection_list(name).len())
}

pub(crate) enum Pulled {
    Nothing,
    /// The signals of one event, and how many handlers they have together.
    Event([Option<Emission>; 2], usize),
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
    // Asking the engine is slow, and a pull may ask the same thing several times.
    let counts: RefCell<Vec<(ClockId, &str, usize)>> = RefCell::default();
    let handlers_of = |clock: ClockId, listener: Option<&Cue>| {
        let name = match listener {
            Some(&Cue::Boundary(index)) => BOUNDARIES[index].1,
            _ => "event_due",
        };
        let mut counts = counts.borrow_mut();
        if let Some(&(.., count)) = counts.iter().find(|it| (it.0, it.1) == (clock, name)) {
            return count;
        }
        let seat = seats.iter().find(|seat| seat.id == clock);
        let count = seat.map_or(0, |seat| count_handlers(seat.object, name));
        counts.push((clock, name, count));
        count
    };
    let is_heard = |clock: ClockId, topic: Topic<'_, Cue>| match topic {
        Topic::Listener(cue) => handlers_of(clock, Some(cue)) > 0,
        _ => handlers_of(clock, None) > 0,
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
        let settled = settling.pop_front().map(|it| Emission::ending(it, &[]));
        return Ok(settled.map_or(Pulled::Nothing, Pulled::Settled));
    };
    if let (Cue::Woke(ticket), Some((awaited, whole))) = (fired.payload(), outer_sleep)
        && ticket == awaited
    {
        *whole = Some(!fired.is_early());
    }
    let known = matches!(fired.payload(), Cue::Event(_) | Cue::Boundary(_))
        .then(|| handlers_of(fired.clock(), Some(fired.payload())));
    let seat = seats.iter_mut().find(|seat| seat.id == fired.clock());
    let signals = seat.map(|seat| signals_for(&fired, &mut Seated { time, seat }));
    let signals = signals.unwrap_or_default();
    let counted = (signals.iter().flatten()).map(|it| count_handlers(it.object, &it.name));
    let handlers = known.unwrap_or_else(|| counted.sum());
    Ok(Pulled::Event(signals, handlers))
}

fn signals_for(fired: &Fired<Cue>, clock: &mut Seated<'_>) -> [Option<Emission>; 2] {
    let object = clock.seat.object;
    let own = |name: &str, arguments: &[Variant]| Some(Emission::new(object, name, arguments));
    let number = fired.id().event();
    match *fired.payload() {
        Cue::Event(ref event) => {
            let missed = i64::try_from(fired.missed()).unwrap_or(i64::MAX);
            let (at, payload) = (fired.at().as_micros(), event.payload.value());
            let arguments = vslice![event.name, payload, at, number.as_i64(), missed];
            [own("event_due", arguments), None]
        }
        Cue::Boundary(index) => {
            let argument = match fired.name() {
                Some(name) => name.to_variant(),
                None => GameMoment::new(&clock.clock().date_time()).to_variant(),
            };
            [own(BOUNDARIES[index].1, &[argument]), None]
        }
        Cue::Stage => {
            let stage = fired.name().unwrap_or_default();
            let signals = clock.seat.plots.get_mut(number).map(|plot| {
                let holder = plot.holder.as_ref().filter(|holder| holder.is_in_tree);
                plot.told = holder.is_none().then(KnownStage::default);
                plot.is_stray &= holder.is_none();
                [
                    holder.map(|it| Emission::new(it.node, "stage_changed", vslice![stage])),
                    (plot.id.as_ref()).and_then(|id| own("stage_changed", vslice![*id, stage])),
                ]
            });
            signals.unwrap_or_default()
        }
        Cue::MissedStage(growth) => {
            let plot = clock.seat.plots.get(growth).filter(|it| it.told.is_some());
            let holder = plot.and_then(|plot| plot.holder.as_ref());
            let signal = (holder.filter(|it| it.is_in_tree).zip(clock.stage(growth)))
                .map(|(it, stage)| Emission::new(it.node, "stage_changed", vslice![stage.name()]));
            if signal.is_some() {
                clock.seat.plots.edit(growth, |plot| plot.told = None);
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
            [wait.map(|wait| Emission::ending(wait, &[])), None]
        }
        Cue::Timeout(timer) => [Some(Emission::new(timer, timers::DUE, &[])), None],
        Cue::Woke(ticket) => {
            let (whole, wait) = (!fired.is_early(), clock.seat.waits.take(ticket));
            let awaited = wait.map(|wait| Emission::ending(wait, vslice![whole]));
            [own("woke", vslice![whole]), awaited]
        }
    }
}
