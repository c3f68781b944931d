//! Keeps the extension traits to Bevy's own types, so that they can gain methods.

use bevy_ecs::prelude::{Commands, EntityCommands};

pub trait Sealed {}

impl Sealed for Commands<'_, '_> {}
impl Sealed for EntityCommands<'_> {}
impl Sealed for bevy_app::App {}
