//! Finding the resources that decide the clocks' states: their `NextState`s, and their sources'.
//!
//! A computed state has no `NextState`, and `States` does not say what it is computed from. But the
//! system that sets a state reads all that decides it, and a build pass can see what that is.

use std::sync::Arc;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleGraph;

use crate::build_pass::GraphVisitor;

#[derive(Resource, Debug, Default)]
pub(super) struct StateInputs(pub(super) Arc<[ComponentId]>);

/// For the schedule `StateTransition`. It starts from the ids of the `State` resources.
#[derive(Debug)]
pub(super) struct FindInputs(pub(super) Vec<ComponentId>);

impl GraphVisitor for FindInputs {
    fn visit(&mut self, world: &mut World, graph: &mut ScheduleGraph) {
        let (mut inputs, mut next) = (self.0.clone(), 0);
        while let Some(&input) = inputs.get(next) {
            for (key, ..) in graph.systems.iter() {
                let Some(system) = graph.systems.get(key) else {
                    continue;
                };
                let access = system.access().to_filtered_access_set();
                let access = access.combined_access();
                if access.has_write(input)
                    && let Some(reads) = access.reads().as_finite_set()
                {
                    let new: Vec<_> = reads.iter().filter(|id| !inputs.contains(id)).collect();
                    inputs.extend(new);
                }
            }
            next += 1;
        }
        world.insert_resource(StateInputs(inputs.into()));
    }
}
