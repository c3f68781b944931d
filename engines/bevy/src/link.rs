//! What ties a component to its growth in the timekeeper.

use std::sync::{Mutex, MutexGuard, PoisonError};

use clock_host::GrowthId;

use crate::clocks::game::Game;

/// It has a lock because a hook sets it, and Bevy lends a hook no immutable component to change.
/// It is no part of a growth's value, so a clone starts without one, and equality ignores it.
#[derive(Debug, Default)]
pub(super) struct Link(Mutex<Option<(Game, GrowthId)>>);

impl Link {
    pub(super) fn set(&self, game: &Game, id: GrowthId) {
        *self.lock() = Some((game.clone(), id));
    }

    pub(super) fn clear(&self) {
        *self.lock() = None;
    }

    /// The id, whichever game gave it.
    pub(super) fn id(&self) -> Option<GrowthId> {
        self.lock().as_ref().map(|&(_, id)| id)
    }

    pub(super) fn id_in(&self, game: &Game) -> Option<GrowthId> {
        let link = self.lock();
        let (ours, id) = link.as_ref()?;
        ours.is(game).then_some(*id)
    }

    pub(super) fn game(&self) -> Option<Game> {
        self.lock().as_ref().map(|(game, _)| game.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Option<(Game, GrowthId)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Link {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Link {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Link {}
