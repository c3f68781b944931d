use std::marker::PhantomData;

use bevy_app::{App, First, FixedFirst, Plugin};
use bevy_ecs::prelude::*;
use clock_host::{ClockId, Due, Scheduler};
use serde::{Deserialize, Serialize};

use crate::{ClockSystems, Clocks};

/// Delivers the events of [`Agenda<E>`] as [`Fired<E>`] messages, in time order, whenever that
/// resource exists.
#[derive(Debug)]
pub struct AgendaPlugin<E>(PhantomData<E>);

/// A scheduler, and the clock whose time it follows.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agenda<E> {
    /// A clock in [`Clocks`].
    pub clock: ClockId,
    /// The pending events.
    pub events: Scheduler<E>,
}

/// An event that came due, with its own timestamp.
#[derive(Message, Clone, Debug)]
pub struct Fired<E>(pub Due<E>);

impl<E> Default for AgendaPlugin<E> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<E: Clone + Send + Sync + 'static> Plugin for AgendaPlugin<E> {
    fn build(&self, app: &mut App) {
        let system = || {
            deliver::<E>
                .in_set(ClockSystems::Deliver)
                .run_if(resource_exists::<Agenda<E>>)
        };
        app.add_message::<Fired<E>>()
            .add_systems(First, system())
            .add_systems(FixedFirst, system());
    }
}

fn deliver<E: Clone + Send + Sync + 'static>(
    clocks: Res<Clocks>,
    mut agenda: ResMut<Agenda<E>>,
    mut messages: MessageWriter<Fired<E>>,
) -> Result {
    let now = clocks
        .get(agenda.clock)
        .ok_or("the agenda's clock is not in the Clocks resource")?
        .now();
    // Looking first keeps Bevy from marking the agenda as changed in every frame.
    if agenda.events.next_due().is_some_and(|at| at <= now) {
        messages.write_batch(std::iter::from_fn(|| agenda.events.pop_due(now)).map(Fired));
    }
    Ok(())
}
