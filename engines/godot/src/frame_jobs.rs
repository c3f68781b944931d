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
    static BEFORE_FREEING: RefCell<Vec<Box<dyn FnOnce()>>> = const { RefCell::new(Vec::new()) };
    static IS_AWAITING_REMOVAL: Cell<bool> = const { Cell::new(false) };
    static IS_CONNECTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `chore` in each frame until it gives `false`. Returns whether it will: it does not in the
/// editor, from another thread, or with no scene tree.
pub(crate) fn each_frame(chore: impl FnMut() -> bool + 'static) -> bool {
    let Some(tree) = game_tree() else {
        return false;
    };
    if !IS_CONNECTED.get() {
        let callable = Callable::from_fn("GameClock chores", |_| run_all());
        Signal::from_object_signal(&tree, "process_frame").connect(&callable);
        IS_CONNECTED.set(true);
    }
    CHORES.with_borrow_mut(|chores| chores.push(Box::new(chore)));
    true
}

/// Runs `job` once, as soon as a node leaves the tree, or else in the next frame. Returns whether it
/// will, as [`each_frame`] does.
pub(crate) fn before_any_freeing(job: impl FnOnce() + 'static) -> bool {
    let Some(tree) = game_tree() else {
        return false;
    };
    if !IS_AWAITING_REMOVAL.replace(true) {
        let run = || BEFORE_FREEING.take().into_iter().for_each(|job| job());
        let removed = Signal::from_object_signal(&tree, "node_removed");
        let on_removal = Callable::from_fn("GameClock waiters", move |_| run());
        removed.connect(&on_removal);
        // Only a frame that has a job pays for each node that it removes.
        each_frame(move || {
            removed.disconnect(&on_removal);
            IS_AWAITING_REMOVAL.set(false);
            run();
            false
        });
    }
    BEFORE_FREEING.with_borrow_mut(|jobs| jobs.push(Box::new(job)));
    true
}

fn game_tree() -> Option<Gd<SceneTree>> {
    let is_game = is_main_thread() && !is_in_editor();
    is_game.then(|| Engine::singleton().get_main_loop()?.try_cast().ok())?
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
    BEFORE_FREEING.take();
}
