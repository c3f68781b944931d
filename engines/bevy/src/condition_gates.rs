//! Letting a rule's run condition learn whether its system got past its other conditions.
//!
//! Bevy evaluates every `run_if` of a system and of its sets in each run, and tells none of them what
//! the others gave. So where a rule has such *gates*, a build pass wraps them to note their results,
//! and gives the system a last condition that counts each run in which all were open.
//!
//! A condition that reads the clocks is no gate, so a rule beside a timetable counts only in its hours.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::Direction;
use bevy_ecs::schedule::{
    ConditionWithAccess, InternedScheduleLabel, NodeId, ScheduleBuilt, ScheduleGraph,
};
use bevy_ecs::system::RunSystemError;

use crate::build_pass::{BuildPass, GraphVisitor};
use crate::clocks::Clocks;
use crate::schedules::RunClocks;

/// What a rule's condition reads. That it does so is also how the pass knows one, even in a combination.
#[derive(Resource, Default)]
pub(crate) struct Gates {
    /// Of the condition that is being evaluated. A world evaluates only one at a time. It counts
    /// from 1, and is 0 for a condition with no gates.
    passes: AtomicU64,
    /// The schedules that have the pass.
    schedules: HashSet<InternedScheduleLabel>,
}

impl Gates {
    /// How often a system of the asking condition has found its gates open, if it has any gates.
    pub(crate) fn passes(&self) -> Option<u64> {
        self.passes.load(Relaxed).checked_sub(1)
    }

    fn set_passes(&self, passes: Option<u64>) {
        self.passes.store(passes.map_or(0, |it| it + 1), Relaxed);
    }
}

/// Configuring any set has a schedule built again.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Rebuild;

/// Gives the pass to each schedule that lacks it. `Main` is built first, so the others have it in time.
pub(crate) fn watch_schedules(
    built: On<ScheduleBuilt>,
    gates: Option<ResMut<Gates>>,
    schedules: Option<ResMut<Schedules>>,
) {
    let Some((mut gates, mut schedules)) = gates.zip(schedules) else {
        return;
    };
    for (_, schedule) in schedules.iter_mut() {
        if gates.schedules.insert(schedule.label()) {
            schedule.add_build_pass(BuildPass(GatePass::default()));
            schedule.configure_sets(Rebuild);
        }
    }
    // One that was added while the game runs is out of reach until it has run, so come back.
    if !gates.schedules.contains(&built.label)
        && let Some(next) = schedules.get_mut(RunClocks)
    {
        next.configure_sets(Rebuild);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Rule,
    Gate,
    Other,
}

/// The wrapped conditions of a system or a set. A later build may find more behind them.
#[derive(Debug, Default)]
struct Wrapped {
    /// Each with whether it held when it was last evaluated.
    conditions: Vec<(Role, Arc<AtomicBool>)>,
    passes: Arc<AtomicU64>,
}

#[derive(Debug, Default)]
struct GatePass(HashMap<NodeId, Wrapped>);

impl GraphVisitor for GatePass {
    fn visit(&mut self, world: &mut World, graph: &mut ScheduleGraph) {
        let ids = (
            world.register_component::<Gates>(),
            world.register_component::<Clocks>(),
        );
        // The counters of an earlier build are made anew.
        for &node in self.0.keys().filter(|node| node.is_system()) {
            conditions_of(graph, node).and_then(Vec::pop);
        }
        let nodes: Vec<NodeId> = graph.hierarchy().nodes().collect();
        let roles: HashMap<NodeId, Vec<Role>> = (nodes.iter())
            .map(|&node| (node, self.roles(graph, node, ids)))
            .collect();
        let has = |node: &NodeId, role| roles[node].contains(&role);
        let systems = nodes.iter().filter(|node| node.is_system());
        let lines: Vec<Vec<NodeId>> = systems.map(|&it| with_its_sets(graph, it)).collect();
        let gated = (lines.iter()).filter(|line| line.iter().any(|node| has(node, Role::Gate)));
        let gated_rules: HashSet<NodeId> =
            (gated.flatten().copied().filter(|it| has(it, Role::Rule))).collect();

        for line in lines {
            let is_known = |node: &NodeId| self.0.contains_key(node);
            let has_rule =
                |it: &NodeId| gated_rules.contains(it) || is_known(it) && has(it, Role::Rule);
            if is_known(&line[0]) || line.iter().any(has_rule) {
                for &node in &line {
                    self.wrap(world, graph, node, &roles[&node]);
                }
                let counter = self.counter(world, &line);
                if let Some(conditions) = conditions_of(graph, line[0]) {
                    conditions.push(counter);
                }
            }
        }
    }
}

impl GatePass {
    fn roles(
        &self,
        graph: &mut ScheduleGraph,
        node: NodeId,
        (gates, clocks): (ComponentId, ComponentId),
    ) -> Vec<Role> {
        let known = self.0.get(&node).map_or(&[][..], |it| &it.conditions);
        let conditions = conditions_of(graph, node).into_iter().flatten();
        let new = conditions.skip(known.len()).map(|condition| {
            let access = condition.access.to_filtered_access_set();
            match access.combined_access() {
                access if access.has_read_all() => Role::Gate,
                access if access.has_read(gates) => Role::Rule,
                access if access.has_read(clocks) => Role::Other,
                _ => Role::Gate,
            }
        });
        known.iter().map(|&(role, _)| role).chain(new).collect()
    }

    /// Bevy has no safe way to wrap a boxed condition but to run it on the whole world.
    fn wrap(&mut self, world: &mut World, graph: &mut ScheduleGraph, node: NodeId, roles: &[Role]) {
        let wrapped = self.0.entry(node).or_default();
        let Some(conditions) = conditions_of(graph, node) else {
            return;
        };
        let done = wrapped.conditions.len();
        for (mut inner, &role) in conditions.split_off(done).into_iter().zip(&roles[done..]) {
            let (held, passes) = (Arc::<AtomicBool>::default(), wrapped.passes.clone());
            wrapped.conditions.push((role, held.clone()));
            let outer = move |world: &World| -> Result<bool, RunSystemError> {
                let gates = world.get_resource::<Gates>();
                gates.inspect(|gates| gates.set_passes(Some(passes.load(Relaxed))));
                let holds = inner.condition.run_readonly((), world);
                gates.inspect(|gates| gates.set_passes(None));
                held.store(matches!(holds, Ok(true)), Relaxed);
                holds
            };
            conditions.push(initialized(outer, world));
        }
    }

    /// A system's own conditions come after those of its sets, so this sees the results of one run.
    fn counter(&self, world: &mut World, line: &[NodeId]) -> ConditionWithAccess {
        let nodes = || line.iter().map(|node| &self.0[node]);
        let gates: Vec<Arc<AtomicBool>> = (nodes().flat_map(|node| &node.conditions))
            .filter(|(role, _)| *role == Role::Gate)
            .map(|(_, held)| held.clone())
            .collect();
        let counts: Vec<Arc<AtomicU64>> = nodes().map(|node| node.passes.clone()).collect();
        let count = move || {
            if gates.iter().all(|gate| gate.load(Relaxed)) {
                for passes in &counts {
                    passes.fetch_add(1, Relaxed);
                }
            }
            true
        };
        initialized(count, world)
    }
}

fn initialized<M>(condition: impl SystemCondition<M>, world: &mut World) -> ConditionWithAccess {
    let mut boxed = ConditionWithAccess::new(Box::new(IntoSystem::into_system(condition)));
    boxed.access = boxed.condition.initialize(world);
    boxed
}

fn conditions_of(graph: &mut ScheduleGraph, node: NodeId) -> Option<&mut Vec<ConditionWithAccess>> {
    match node {
        NodeId::System(system) => graph.systems.get_conditions_mut(system),
        NodeId::Set(set) => graph.system_sets.get_conditions_mut(set),
    }
}

/// Returns `system`, and then every set that it lies in.
fn with_its_sets(graph: &ScheduleGraph, system: NodeId) -> Vec<NodeId> {
    let (mut line, mut next) = (vec![system], 0);
    while let Some(&node) = line.get(next) {
        for set in graph
            .hierarchy()
            .neighbors_directed(node, Direction::Incoming)
        {
            if !line.contains(&set) {
                line.push(set);
            }
        }
        next += 1;
    }
    line
}
