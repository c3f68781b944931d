//! A pass over a schedule's graph that adds no order of its own.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::DiGraph;
use bevy_ecs::schedule::{
    FlattenedDependencies, NodeId, ScheduleBuildError, ScheduleBuildPass, ScheduleGraph, SystemKey,
    SystemSetKey,
};
use bevy_platform::hash::FixedHasher;
use indexmap::IndexSet;

pub(crate) trait GraphVisitor: Debug + Send + Sync + 'static {
    /// Runs each time that the schedule is built.
    fn visit(&mut self, world: &mut World, graph: &mut ScheduleGraph);
}

#[derive(Debug)]
pub(crate) struct BuildPass<V>(pub(crate) V);

impl<V: GraphVisitor> ScheduleBuildPass for BuildPass<V> {
    type EdgeOptions = Self;

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&Self>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::empty()
    }

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        _: FlattenedDependencies<'_>,
    ) -> Result<(), ScheduleBuildError> {
        self.0.visit(world, graph);
        Ok(())
    }
}
