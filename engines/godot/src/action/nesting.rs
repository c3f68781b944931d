//! Which scopes lie around a node. This holds outside the tree too, and on any thread.

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::Mutex;

use godot::prelude::*;

use super::times::SharedTimes;
use crate::values::locked;

#[derive(Clone)]
pub(super) struct Scope {
    pub(super) id: InstanceId,
    pub(super) times: SharedTimes,
}

/// The scopes among each node's children. Of several, each lies within those added before it.
static BY_PARENT: Mutex<BTreeMap<InstanceId, Vec<Scope>>> = Mutex::new(BTreeMap::new());

/// Keeps a scope among its parent's for as long as it lives.
pub(super) struct Nested {
    parent: InstanceId,
    scope: InstanceId,
}

impl Nested {
    pub(super) fn under(parent: InstanceId, scope: Scope) -> Self {
        let id = scope.id;
        locked(&BY_PARENT).entry(parent).or_default().push(scope);
        Self { parent, scope: id }
    }

    pub(super) fn has_rival(&self) -> bool {
        (locked(&BY_PARENT).get(&self.parent)).is_some_and(|scopes| scopes.len() > 1)
    }
}

impl Drop for Nested {
    fn drop(&mut self) {
        let mut all = locked(&BY_PARENT);
        let scopes = all.entry(self.parent).or_default();
        scopes.retain(|scope| scope.id != self.scope);
        if scopes.is_empty() {
            all.remove(&self.parent);
        }
    }
}

/// The scopes that govern `node`, from the innermost outwards.
pub(super) fn around(node: &Gd<Node>) -> impl Iterator<Item = Scope> + use<> {
    successors(Some(node.clone()), |node| node.get_parent()).flat_map(|node| {
        let scopes = locked(&BY_PARENT).get(&node.instance_id()).cloned();
        scopes.unwrap_or_default().into_iter().rev()
    })
}
