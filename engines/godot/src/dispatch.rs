//! The one loop that emits signals.
//!
//! A handler may call back in. Its call only notes what is to be done, and this loop does that as
//! soon as the handler returns. So handlers never run inside one another, and time stands still
//! during each.

use std::cell::{Cell, RefCell};

use godot::global::Error;
use godot::init::is_main_thread;

use crate::edits;
use crate::fault::{Fault, Outcome, warn};
use crate::handler_edits::Lookout;
use crate::keeper::game::SharedGame;
use crate::keeper::loading::Loaded;
use crate::keeper::signal_cues::Ticket;
use crate::keeper::waits::WaitSignal;
use crate::signals::audience::{Audience, Unawaited};
use crate::signals::emission::Emission;
use crate::signals::{self, Pulled, Reach, connections};

/// How often handlers may answer signals such as `jumped` with more of them, with no event between.
const MOST_ROUNDS: usize = 20_000;
/// How deep the handlers of different hosts and lone clocks may move one another.
const MOST_DEPTH: usize = 1_000;

thread_local! {
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
    /// The games that the present handler has given something to do, in order.
    static ASKED: RefCell<Vec<(SharedGame, Reach)>> = const { RefCell::new(Vec::new()) };
    /// The signals that come before the next pull. It is empty outside the loop.
    static NEXT: RefCell<Vec<Emission>> = const { RefCell::new(Vec::new()) };
    /// Those of the present event's signals.
    static HANDLERS: Cell<[Audience; 2]> = const { Cell::new([Audience::NONE; 2]) };
}

/// Marks the loop as running for as long as it lives.
struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        IS_RUNNING.set(false);
        HANDLERS.set([Audience::NONE; 2]);
        ASKED.take();
        NEXT.take();
        if !is_main_thread() {
            connections::clear();
        }
    }
}

pub(crate) fn is_in_handler() -> bool {
    IS_RUNNING.get()
}

/// Emits all that `game` has within `reach`.
pub(crate) fn run(game: SharedGame, reach: Reach) -> Outcome {
    run_at_most(Some((game, reach)), usize::MAX).map(drop)
}

/// Runs a game in which the sleep with this ticket has just begun, from outside any handler.
/// Returns whether the sleep was whole, unless a load or an error has kept it from ending.
pub(crate) fn sleep(game: SharedGame, ticket: Ticket) -> (Outcome, Option<bool>) {
    game.lock().outer_sleep = Some((ticket, None));
    let ran = run(game.clone(), Reach::AllOwed);
    let sleep = game.lock().outer_sleep.take();
    (ran, sleep.and_then(|(_, whole)| whole))
}

/// Emits `signals`, which no timekeeper delivers, and then any that `game` has due.
pub(crate) fn announce(
    signals: impl IntoIterator<Item = Emission>,
    game: Option<SharedGame>,
) -> Outcome {
    NEXT.with_borrow_mut(|next| next.extend(signals));
    run_at_most(game.map(|game| (game, Reach::Present)), usize::MAX).map(drop)
}

/// Finishes the load of `subject`, and emits `first` before each `state_loaded`.
pub(crate) fn announce_load(loaded: Loaded, subject: &str, first: Option<Emission>) -> Outcome {
    loaded.dead_waits.into_iter().for_each(WaitSignal::abandon);
    for warning in loaded.warnings {
        warn(format_args!("{subject}: {warning}"));
    }
    let objects = loaded.objects.into_iter();
    let signals = objects.map(|object| Emission::new(object, "state_loaded", &[]));
    let steps = loaded.steps.into_iter().map(Emission::step);
    announce(first.into_iter().chain(signals).chain(steps), None)
}

/// Warns `call` of a save that may lack what other handlers of the present signal will do.
pub(crate) fn check_for_waiting_handlers(call: &str) {
    if HANDLERS.get().map(Audience::size).iter().sum::<usize>() > 1 {
        warn(format_args!(
            "{call}: this signal has other handlers, and the loaded game will not run those that \
             are still waiting. Save after `await host.settled()`"
        ));
    }
}

/// Pulls at most `most` events. Returns whether the work was finished, or else left to the loop
/// that is already running.
pub(crate) fn run_at_most(mut work: Option<(SharedGame, Reach)>, most: usize) -> Outcome<bool> {
    if IS_RUNNING.replace(true) {
        ASKED.with_borrow_mut(|asked| asked.extend(work));
        return Ok(true);
    }
    let _running = Running;
    let mut displaced: Vec<(SharedGame, Reach)> = Vec::new();
    let (mut pulled, mut rounds, mut has_emitted) = (0, 0, false);
    let (mut lookout, mut unawaited) = (Lookout::default(), Unawaited::default());
    loop {
        while NEXT.with_borrow(|next| !next.is_empty()) {
            rounds += 1;
            if rounds > MOST_ROUNDS {
                return Err(runaway());
            }
            NEXT.take().into_iter().for_each(Emission::emit);
            has_emitted = true;
        }
        for (game, reach) in ASKED.take().into_iter().rev() {
            match &mut work {
                Some((running, old)) if running.is(&game) => *old = reach.max(*old),
                _ => displaced.extend(work.replace((game, reach))),
            }
        }
        let Some((game, reach)) = &work else {
            return Ok(true);
        };
        if displaced.len() > MOST_DEPTH {
            return Err(runaway());
        }
        if pulled == most {
            return Ok(false);
        }
        edits::look_for_edits_in_place();
        if has_emitted {
            let owner = game.lock().owner;
            lookout.update(owner);
        }
        let next = signals::pull(&mut game.lock(), *reach)?;
        match next {
            Pulled::Nothing => work = displaced.pop(),
            Pulled::Settled(signal) => NEXT.with_borrow_mut(|next| next.push(signal)),
            Pulled::Event(signals) => {
                pulled += 1;
                rounds = 0;
                HANDLERS.set(signals.each_ref().map(|signal| match signal {
                    Some(signal) => unawaited.audience_of(signal),
                    None => Audience::NONE,
                }));
                signals.into_iter().flatten().for_each(Emission::emit);
                HANDLERS.set([Audience::NONE; 2]);
                has_emitted = true;
            }
        }
    }
}

fn runaway() -> Fault {
    Fault::new(
        Error::ERR_BUSY,
        "handlers keep time from passing: check for one that always jumps, loads, settles or \
         advances, and so is called again",
    )
}
