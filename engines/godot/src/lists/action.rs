//! Which action of the editor's history is setting a property.
//!
//! Adding an item after removing one sets the same count as undoing the removal does. Only the
//! history tells them apart.

use std::cell::Cell;

use godot::prelude::*;

thread_local! {
    /// The `EditorUndoRedoManager`, on the editor's main thread.
    static MANAGER: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

pub(crate) fn follow(manager: Option<Gd<Object>>) {
    MANAGER.set(manager.map(|it| it.instance_id()));
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Action {
    history: i64,
    /// It is the same when the action is done, undone and redone.
    position: i64,
    is_new: bool,
}

impl Action {
    /// Outside the editor, all changes count as one action.
    pub(crate) fn on(object: &Gd<Resource>) -> Self {
        Self::in_editor(object).unwrap_or_default()
    }

    fn in_editor(object: &Gd<Resource>) -> Option<Self> {
        let mut manager = Gd::<Object>::try_from_instance_id(MANAGER.get()?).ok()?;
        let history: i64 = manager
            .call("get_object_history_id", vslice![object.clone()])
            .try_to()
            .ok()?;
        let mut actions: Gd<Object> = manager
            .call("get_history_undo_redo", vslice![history])
            .try_to()
            .ok()?;
        Some(Self {
            history,
            position: actions.call("get_current_action", &[]).try_to().ok()?,
            is_new: manager.call("is_committing_action", &[]).booleanize(),
        })
    }

    pub(crate) fn comes_after(self, other: Self) -> bool {
        self.is_new || (self.history == other.history && self.position > other.position)
    }
}
