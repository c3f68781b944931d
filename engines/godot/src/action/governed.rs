//! Which scope governs each node that has a pace. It changes only when nodes come and go, so a
//! frame never walks the tree.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::nesting;
use super::paced::{Kind, Lane, Paced, Pass};

/// What a `ClockTimer` is notified of when its scope may have changed. Godot's own are far lower.
pub(super) const SCOPE_CHANGED: i32 = 60_001;

type List = Rc<[Rc<Paced>]>;

#[derive(Default)]
struct Members {
    nodes: BTreeMap<InstanceId, Rc<Paced>>,
    /// Those that each pass of each lane concerns, until a node comes or goes.
    lists: [[Option<List>; 2]; 2],
}

impl Members {
    fn edit(&mut self) -> &mut BTreeMap<InstanceId, Rc<Paced>> {
        self.lists = Default::default();
        &mut self.nodes
    }
}

#[derive(Default)]
struct Governed {
    scope_of: HashMap<InstanceId, InstanceId>,
    by_scope: HashMap<InstanceId, Members>,
    /// Nodes whose scope is yet to be found, and the parents of scopes that have just come.
    new_nodes: Vec<InstanceId>,
    new_subtrees: Vec<InstanceId>,
}

thread_local! {
    static GOVERNED: RefCell<Governed> = RefCell::default();
}

impl Governed {
    fn take(&mut self, node: InstanceId) -> Option<Rc<Paced>> {
        let scope = self.scope_of.remove(&node)?;
        self.by_scope.get_mut(&scope)?.edit().remove(&node)
    }
}

pub(super) fn add_scope(scope: InstanceId, parent: InstanceId) {
    GOVERNED.with_borrow_mut(|all| {
        all.by_scope.entry(scope).or_default();
        all.new_subtrees.push(parent);
    });
}

/// Gives its nodes their own speeds back, and leaves them to the scope around it.
pub(super) fn remove_scope(scope: InstanceId) {
    let nodes = GOVERNED.with_borrow_mut(|all| {
        let nodes = all.by_scope.remove(&scope).unwrap_or_default().nodes;
        for node in nodes.keys() {
            all.scope_of.remove(node);
        }
        all.new_nodes.extend(nodes.keys());
        nodes
    });
    nodes.values().for_each(|paced| paced.dismiss());
}

pub(super) fn on_node_added(node: &Gd<Node>) {
    if let Some(kind) = Kind::of(node) {
        kind.mend_copy(node);
        GOVERNED.with_borrow_mut(|all| {
            if !all.by_scope.is_empty() {
                all.new_nodes.push(node.instance_id());
            }
        });
    }
}

fn on_node_leaving(node: InstanceId) {
    if let Some(paced) = GOVERNED.with_borrow_mut(|all| all.take(node)) {
        paced.dismiss();
    }
}

/// Finds the scopes of the nodes that have come, or whose scopes have.
pub(super) fn settle() {
    let (mut nodes, subtrees) = GOVERNED.with_borrow_mut(|all| {
        let nodes = std::mem::take(&mut all.new_nodes);
        (nodes, std::mem::take(&mut all.new_subtrees))
    });
    let mut to_walk: Vec<Gd<Node>> = subtrees.into_iter().filter_map(in_tree).collect();
    while let Some(node) = to_walk.pop() {
        nodes.extend(Kind::of(&node).map(|_| node.instance_id()));
        let children = node.get_children_ex().include_internal(true).done();
        to_walk.extend(children.iter_shared());
    }
    nodes.into_iter().filter_map(in_tree).for_each(assign);
}

fn in_tree(node: InstanceId) -> Option<Gd<Node>> {
    let node = Gd::<Node>::try_from_instance_id(node).ok();
    node.filter(|node| node.is_inside_tree())
}

fn assign(mut node: Gd<Node>) {
    let Some(kind) = Kind::of(&node) else { return };
    let id = node.instance_id();
    if let Some(scope) = nesting::around(&node).next() {
        let known = GOVERNED.with_borrow_mut(|all| all.take(id));
        let new = || Rc::new(Paced::new(node.clone(), kind, move || on_node_leaving(id)));
        let paced = known.unwrap_or_else(new);
        GOVERNED.with_borrow_mut(|all| {
            all.scope_of.insert(id, scope.id);
            all.by_scope
                .entry(scope.id)
                .or_default()
                .edit()
                .insert(id, paced);
        });
    }
    if kind == Kind::Timer {
        node.notify(NodeNotification::Unknown(SCOPE_CHANGED));
    }
}

/// The nodes of `scope` that this pass concerns.
pub(super) fn nodes_of(scope: InstanceId, lane: Lane, pass: Pass) -> List {
    GOVERNED.with_borrow_mut(|all| {
        let Some(Members { nodes, lists }) = all.by_scope.get_mut(&scope) else {
            return List::default();
        };
        let concerned = nodes.values().filter(|node| node.is_in(lane, pass));
        let list = &mut lists[lane as usize][pass as usize];
        (list.get_or_insert_with(|| concerned.cloned().collect())).clone()
    })
}

pub(super) fn holds_any(scope: InstanceId) -> bool {
    GOVERNED.with_borrow(|all| {
        let members = all.by_scope.get(&scope);
        members.is_some_and(|it| it.nodes.values().any(|node| node.is_held()))
    })
}

pub(super) fn clear() {
    GOVERNED.take();
}
