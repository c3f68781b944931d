//! The one loop that moves clocks and emits their signals.
//!
//! A handler may call back in. Its call only notes what is to be done, and this loop does that as
//! soon as the handler returns. So handlers never run inside one another, and time stands still
//! during each.

use std::cell::{Cell, RefCell};

use godot::global::Error;
use godot::prelude::*;

use crate::clock::{GameClock, signals};
use crate::fault::{Fault, Outcome};
use crate::host::TimeHost;
use crate::timeline::notice::Notice;

/// How many signals one call may emit. A handler that keeps scheduling for its own moment would
/// otherwise hang the game.
const MOST_SIGNALS_IN_A_CALL: usize = 100_000;
/// How many a frame emits while it is catching up with what an earlier one left.
const MOST_SIGNALS_WHILE_BEHIND: usize = 5_000;

/// Something that may have time to run and signals to emit.
pub(crate) enum Work {
    /// By its id, since a handler may free it.
    Host(InstanceId),
    Clock(Gd<GameClock>),
}

/// A signal to emit, and its clock.
pub(crate) type Delivery = (Gd<GameClock>, Notice);

thread_local! {
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
    /// What the present handler has asked for, in order.
    static ASKED: RefCell<Vec<Work>> = const { RefCell::new(Vec::new()) };
}

/// Marks the loop as running for as long as it lives.
struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        IS_RUNNING.set(false);
    }
}

/// Does `work` for a script's call.
pub(crate) fn run(work: Work) -> Outcome {
    if run_at_most(work, MOST_SIGNALS_IN_A_CALL)? {
        Ok(())
    } else {
        Err(too_many_signals())
    }
}

/// Does a host's work for one of the engine's frames, and returns whether some is left. Only the
/// frame that falls behind reports it.
pub(crate) fn run_frame(host: InstanceId, is_behind: bool) -> Outcome<bool> {
    let most = if is_behind {
        MOST_SIGNALS_WHILE_BEHIND
    } else {
        MOST_SIGNALS_IN_A_CALL
    };
    let is_done = run_at_most(Work::Host(host), most)?;
    if !is_done && !is_behind {
        too_many_signals().report("TimeHost");
    }
    Ok(!is_done)
}

/// Returns whether the work was finished, or else left to the loop that is already running.
fn run_at_most(work: Work, most_signals: usize) -> Outcome<bool> {
    if IS_RUNNING.replace(true) {
        ASKED.with_borrow_mut(|asked| asked.push(work));
        return Ok(true);
    }
    let _running = Running;
    let mut stack = vec![work];
    let mut emitted = 0;
    while let Some(work) = stack.last() {
        // The check comes first, since a signal that is taken must be emitted.
        if emitted > most_signals {
            return Ok(false);
        }
        match next_delivery(work)? {
            Some((clock, notice)) => {
                signals::emit(&clock, notice);
                emitted += 1;
                stack.extend(ASKED.take().into_iter().rev());
            }
            None => drop(stack.pop()),
        }
    }
    Ok(true)
}

fn next_delivery(work: &Work) -> Outcome<Option<Delivery>> {
    match work {
        Work::Host(id) => match Gd::<TimeHost>::try_from_instance_id(*id) {
            Ok(mut host) => host.bind_mut().next_delivery(),
            Err(_) => Ok(None),
        },
        Work::Clock(clock) => {
            let shared = GameClock::timeline_of(clock);
            let mut timeline = shared.lock();
            timeline.prepare(&signals::listeners(clock));
            Ok(timeline.take_notice().map(|notice| (clock.clone(), notice)))
        }
    }
}

fn too_many_signals() -> Fault {
    Fault::new(
        Error::ERR_BUSY,
        format_args!(
            "more than {MOST_SIGNALS_IN_A_CALL} signals came due at once, so the rest wait for the \
             next frame or advance. Check whether a handler schedules for its own moment, or use \
             GameClock.CatchUp.LATEST"
        ),
    )
}
