//! The way to a clock, wherever it lives.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use godot::obj::InstanceId;

use super::clock_state::Seated;
use super::game::{Game, LONE_NAME, SharedGame};
use crate::edits::{Reader, Watch};
use crate::fault::Outcome;

/// A clock, its host, its growths and its components share this, so none of them binds another.
#[derive(Clone)]
pub(crate) struct Place(Arc<Homes>);

struct Homes {
    clock: Reader,
    /// It is empty while a host has the clock.
    own: SharedGame,
    present: RwLock<SharedGame>,
    /// Where its seat was last found.
    position: AtomicUsize,
    watch: Watch,
    is_expected_to_move: AtomicBool,
}

impl Place {
    pub(crate) fn new(clock: Reader) -> Self {
        let own = SharedGame::new(clock);
        let added = own.lock().add_clock(clock.object);
        added.expect("an empty timekeeper takes a default clock");
        Self(Arc::new(Homes {
            clock,
            present: RwLock::new(own.clone()),
            own,
            position: AtomicUsize::new(0),
            watch: Watch::default(),
            is_expected_to_move: AtomicBool::new(false),
        }))
    }

    pub(crate) fn object(&self) -> InstanceId {
        self.0.clock.object
    }

    /// Has the clock take in its properties. It must not be bound for writing.
    pub(crate) fn refresh(&self) {
        self.refresh_with(|| ());
    }

    /// The same, from a method that has it bound for writing, and can `open` it.
    pub(crate) fn refresh_with<T>(&self, open: impl FnOnce() -> T) {
        self.0.watch.on_news(|| {
            let _open = open();
            self.0.clock.look_again();
        });
    }

    /// Notes that something depends on the clock's moving, and returns whether that is new.
    pub(crate) fn expect_to_move(&self) -> bool {
        let is_expected = &self.0.is_expected_to_move;
        !is_expected.load(Ordering::Relaxed) && !is_expected.swap(true, Ordering::Relaxed)
    }

    pub(crate) fn game(&self) -> SharedGame {
        let present = self.0.present.read();
        present.unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn host(&self) -> Option<InstanceId> {
        Some(self.game().lock().owner.object).filter(|&owner| owner != self.object())
    }

    /// Runs `work` under the game's lock, so it must not report, emit or call a script.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Seated<'_>) -> T) -> T {
        self.with_game(|game, position| work(&mut game.seated_at(position)))
    }

    pub(crate) fn with_game<T>(&self, work: impl FnOnce(&mut Game, usize) -> T) -> T {
        let present = self.0.present.read();
        let present = present.unwrap_or_else(PoisonError::into_inner);
        let mut game = present.lock();
        let mut position = self.0.position.load(Ordering::Relaxed);
        if (game.seats.get(position)).is_none_or(|seat| seat.object != self.object()) {
            position = (game.position_of(self.object())).expect("a clock has a seat in its game");
            self.0.position.store(position, Ordering::Relaxed);
        }
        work(&mut game, position)
    }

    /// Moves the clock, with all that is on it, behind those of `target`.
    pub(crate) fn move_to(&self, target: &SharedGame, name: &str) -> Outcome {
        let present = self.0.present.write();
        let mut present = present.unwrap_or_else(PoisonError::into_inner);
        if !present.is(target) {
            let (mut from, mut to) = (present.lock(), target.lock());
            if let Some(position) = from.position_of(self.object()) {
                let old_id = from.seats[position].id;
                let id = from.time.move_clock(old_id, &mut to.time, name)?;
                let mut seat = from.seats.remove(position);
                seat.id = id;
                to.seats.push(seat);
            }
        }
        *present = target.clone();
        Ok(())
    }

    /// Takes the clock out of `host`, if it is there.
    pub(crate) fn leave(&self, host: &SharedGame) {
        if self.game().is(host) {
            // Its own game is empty, so that has room for the name.
            _ = self.move_to(&self.0.own, LONE_NAME);
        }
    }
}
