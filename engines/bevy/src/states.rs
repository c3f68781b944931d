//! Holding the clocks still outside the states in which the game is played.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use bevy_app::{App, PreStartup};
use bevy_ecs::prelude::*;
use bevy_state::state::{State, StateTransition, StateTransitionSystems, States};

use crate::clocks::Clocks;
use crate::schedules::{ClockSystems, FixedRunClocks, MoveClocks, RunClocks};

/// The states in which the clocks run. It is no part of `Clocks`, so nothing saves or replaces it.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct RunningStates(Vec<(TypeId, Vec<Arc<dyn AnyState>>)>);

trait AnyState: fmt::Debug + Send + Sync {
    fn is_current(&self, world: &World) -> bool;
}

impl<S: States> AnyState for S {
    fn is_current(&self, world: &World) -> bool {
        (world.get_resource::<State<S>>()).is_some_and(|state| state.get() == self)
    }
}

impl RunningStates {
    pub(crate) fn add<S: States>(&mut self, state: S) {
        let (kind, state) = (TypeId::of::<S>(), Arc::new(state));
        match self.0.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, states)) => states.push(state),
            None => self.0.push((kind, vec![state])),
        }
    }

    pub(crate) fn install(&self, app: &mut App) {
        let before_the_clocks = || follow_states.in_set(ClockSystems).before(MoveClocks);
        if !self.0.is_empty() {
            app.insert_resource(self.clone())
                .add_systems(PreStartup, (follow_states, follow_transitions).chain())
                .add_systems(RunClocks, before_the_clocks())
                .add_systems(FixedRunClocks, before_the_clocks());
        }
    }
}

/// Holds or releases the clocks, as the states are now.
pub(crate) fn follow_states(world: &mut World) {
    let Some(RunningStates(kinds)) = world.get_resource() else {
        return;
    };
    let mut kinds = kinds.iter();
    let is_running = kinds.all(|(_, states)| states.iter().any(|state| state.is_current(world)));
    if let Some(mut clocks) = world.get_resource_mut::<Clocks>() {
        clocks.bypass_change_detection().is_held = !is_running;
    }
}

/// This waits until the app is built, since `StatesPlugin` does not set up a schedule that exists.
fn follow_transitions(mut schedules: ResMut<'_, Schedules>) {
    if let Some(transitions) = schedules.get_mut(StateTransition) {
        let after = follow_states.after(StateTransitionSystems::DependentTransitions);
        transitions.add_systems(after.before(StateTransitionSystems::ExitSchedules));
    }
}
