//! Small jobs that are done once a frame, for clocks that may have no host to give them frames.

use std::cell::{Cell, RefCell};

use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::obj::Singleton;
use godot::prelude::*;

use crate::edits::is_in_editor;

type Chore = Box<dyn FnMut() -> bool>;

thread_local! {
    static CHORES: RefCell<Vec<Chore>> = const { RefCell::new(Vec::new()) };
    static IS_CONNECTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `chore` in each frame until it gives `false`. Returns whether it will: it does not in the
/// editor, from another thread, or with no scene tree.
pub(crate) fn each_frame(chore: impl FnMut() -> bool + 'static) -> bool {
    if !is_main_thread() || is_in_editor() {
        return false;
    }
    if !IS_CONNECTED.get() {
        let tree = Engine::singleton().get_main_loop();
        let Some(tree) = tree.filter(|tree| tree.has_signal("process_frame")) else {
            return false;
        };
        let callable = Callable::from_sync_fn("GameClock chores", |_| run_all());
        Signal::from_object_signal(&tree, "process_frame").connect(&callable);
        IS_CONNECTED.set(true);
    }
    CHORES.with_borrow_mut(|chores| chores.push(Box::new(chore)));
    true
}

fn run_all() {
    let mut chores = CHORES.take();
    chores.retain_mut(|chore| chore());
    CHORES.with_borrow_mut(|added| {
        chores.append(added);
        *added = chores;
    });
}

/// Drops the chores while the library's code is still loaded.
pub(crate) fn clear() {
    CHORES.take();
}
