//! What ties a component to its growth or its routine in the timekeeper.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::clocks::game_identity::Game;

/// It has a lock because a hook sets it, and Bevy lends a hook no immutable component to change.
/// It is no part of a component's value, so a clone starts without one, and equality ignores it.
#[derive(Debug)]
pub(crate) struct Link<Id>(Mutex<Option<(Game, Option<Id>)>>);

/// Where a component stands, as one game sees it.
pub(crate) enum Standing<Id> {
    /// It was made for this game, or for any.
    New,
    Linked(Id),
    Earlier(Game),
}

impl<Id: Copy> Link<Id> {
    /// With no id, it notes the game that a growth was made in, before it is planted.
    pub(crate) fn new(game: &Game, id: Option<Id>) -> Self {
        Self(Mutex::new(Some((game.clone(), id))))
    }

    pub(crate) fn set(&self, game: &Game, id: Id) {
        match &mut *self.lock() {
            Some((ours, old)) if ours.is(game) => *old = Some(id),
            link => *link = Some((game.clone(), Some(id))),
        }
    }

    pub(crate) fn clear(&self) {
        *self.lock() = None;
    }

    /// The id, whichever game gave it.
    pub(crate) fn id(&self) -> Option<Id> {
        self.lock().as_ref().and_then(|&(_, id)| id)
    }

    pub(crate) fn id_in(&self, game: &Game) -> Option<Id> {
        let link = self.lock();
        let (ours, id) = link.as_ref()?;
        id.filter(|_| ours.is(game))
    }

    pub(crate) fn standing(&self, game: &Game) -> Standing<Id> {
        match &*self.lock() {
            Some((ours, _)) if !ours.is(game) => Standing::Earlier(ours.clone()),
            &Some((_, Some(id))) => Standing::Linked(id),
            _ => Standing::New,
        }
    }

    pub(crate) fn game(&self) -> Option<Game> {
        self.lock().as_ref().map(|(game, _)| game.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Option<(Game, Option<Id>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Id> Default for Link<Id> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Id> Clone for Link<Id> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<Id> PartialEq for Link<Id> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<Id> Eq for Link<Id> {}
