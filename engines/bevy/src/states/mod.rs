//! Holding the clocks still outside the states in which the game is played.

mod inputs;

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use bevy_app::{App, PreStartup};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_state::state::{State, StateTransition, StateTransitionSystems, States};

use self::inputs::{FindInputs, StateInputs};
use crate::build_pass::BuildPass;
use crate::clocks::Clocks;
use crate::schedules::{ClockSystems, FixedRunClocks, MoveClocks, RunClocks};

/// The states in which the clocks run. It is no part of `Clocks`, so nothing saves or replaces it.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct RunningStates(Vec<(TypeId, Vec<Arc<dyn AnyState>>)>);

trait AnyState: fmt::Debug + Send + Sync {
    fn is_current(&self, world: &World) -> bool;
    fn resource_id(&self, world: &mut World) -> ComponentId;
}

impl<S: States> AnyState for S {
    fn is_current(&self, world: &World) -> bool {
        (world.get_resource::<State<S>>()).is_some_and(|state| state.get() == self)
    }

    fn resource_id(&self, world: &mut World) -> ComponentId {
        world.register_component::<State<S>>()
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
                .add_systems(
                    RunClocks,
                    (follow_transitions.in_set(ClockSystems), before_the_clocks()).chain(),
                )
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

/// This waits until the app has the schedule, since `StatesPlugin` does not set up one that exists.
fn follow_transitions(world: &mut World) {
    if world.contains_resource::<StateInputs>() {
        return;
    }
    _ = world.try_schedule_scope(StateTransition, |world, transitions| {
        let RunningStates(kinds) = world.resource::<RunningStates>().clone();
        let states = kinds.iter().flat_map(|(_, states)| states.first());
        let ids = states.map(|state| state.resource_id(world)).collect();
        world.init_resource::<StateInputs>();
        let after = follow_states.after(StateTransitionSystems::DependentTransitions);
        transitions.add_systems(after.before(StateTransitionSystems::ExitSchedules));
        transitions.add_build_pass(BuildPass(FindInputs(ids)));
        // The clocks run before it next does. If it cannot be built, Bevy says so then.
        _ = transitions.initialize(world);
    });
}

/// Notices when a handler asks for another state, on which it depends whether the clocks run.
pub(crate) struct StateWatch {
    inputs: Arc<[ComponentId]>,
    since: Tick,
}

impl StateWatch {
    pub(crate) fn begin(world: &mut World) -> Option<Self> {
        let inputs = world.get_resource::<StateInputs>()?.0.clone();
        let since = world.increment_change_tick();
        Some(Self { inputs, since })
    }

    /// Makes that transition before time goes on. Bevy's own would come after the rest of a sleep.
    pub(crate) fn follow(&mut self, world: &mut World) {
        let now = world.change_tick();
        let mut ticks =
            (self.inputs.iter()).filter_map(|&id| world.get_resource_change_ticks_by_id(id));
        if ticks.any(|ticks| ticks.is_changed(self.since, now)) {
            _ = world.try_run_schedule(StateTransition);
            self.since = world.increment_change_tick();
        }
    }
}
