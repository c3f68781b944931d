//! Moving every scope, once in each frame and each physics step.
//!
//! The tick comes after the handlers of `process_frame` or `physics_frame`, and before any node
//! processes. While a scope is not at normal speed, a late pass follows the last node, for what
//! scripts have added or changed meanwhile.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use clock_host::Rate;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{ClassDb, Engine};
use godot::obj::Singleton;
use godot::prelude::*;

use super::engine_rate::EngineRate;
use super::governed;
use super::nesting::{self, Scope};
use super::paced::{self, Lane, NORMAL, Pass};
use super::times::{SharedTimes, Tick};

/// The hidden signal of the root that starts the tick of a physics step.
const STEP: &str = "_time_scopes_step";

struct Link {
    scope: Scope,
    node: Gd<Node>,
    outer: Option<SharedTimes>,
}

struct Ticking {
    tree: Gd<SceneTree>,
    root: Gd<Node>,
    /// The scopes that are in the tree.
    scopes: BTreeMap<InstanceId, Scope>,
    /// The same, each after the one around it. `None` when one has come or gone.
    order: Option<Rc<[Link]>>,
    /// Those that may have changed the speed of something.
    busy: BTreeSet<InstanceId>,
    /// The number of each lane's last tick.
    done: [Option<u64>; 2],
    /// How many scopes and timers are in the tree, and whether ticks have stopped for lack of any.
    users: usize,
    is_asleep: bool,
    is_watching_nodes: bool,
    /// Whether a scope has entered the tree since the last late pass.
    has_newcomers: bool,
    is_late_pass_due: [bool; 2],
    engine_rate: EngineRate,
    tick_frame: Callable,
    /// The method and the argument that emit [`STEP`].
    emit_step: (StringName, Variant),
}

thread_local! {
    static TICKING: RefCell<Option<Ticking>> = const { RefCell::new(None) };
}

/// `work` must not run a script.
fn with<T>(work: impl FnOnce(&mut Ticking) -> T) -> Option<T> {
    TICKING.with_borrow_mut(|ticking| ticking.as_mut().map(work))
}

fn connect(object: &Gd<Object>, signal: &str, run: impl Fn(&[&Variant]) + 'static) {
    Signal::from_object_signal(object, signal).connect(&Callable::from_fn("TimeScope", run));
}

/// Keeps the ticks going for `node`, which has just entered the tree and is not bound.
pub(super) fn add_user(node: &mut Gd<Node>) {
    if with(|_| ()).is_none() {
        connect_to(node.get_tree());
    }
    let was_asleep = with(|ticking| {
        ticking.users += 1;
        std::mem::take(&mut ticking.is_asleep)
    });
    if was_asleep == Some(true) {
        tick_once_from(node, Lane::Frame);
        tick_once_from(node, Lane::Physics);
    }
}

pub(super) fn remove_user() {
    with(|ticking| ticking.users = ticking.users.saturating_sub(1));
}

fn connect_to(tree: Gd<SceneTree>) {
    let Some(root) = tree.get_root() else { return };
    let mut root: Gd<Node> = root.upcast();
    root.add_user_signal(STEP);
    connect(&root.clone().upcast(), STEP, |_| tick(Lane::Physics));
    let signals = tree.clone().upcast();
    connect(&signals, "process_frame", |_| ask_for_tick(Lane::Frame));
    connect(&signals, "physics_frame", |_| ask_for_tick(Lane::Physics));
    TICKING.set(Some(Ticking {
        tree,
        root,
        scopes: BTreeMap::new(),
        order: None,
        busy: BTreeSet::new(),
        done: [None; 2],
        users: 0,
        is_asleep: true,
        is_watching_nodes: false,
        has_newcomers: false,
        is_late_pass_due: [false; 2],
        engine_rate: EngineRate::NEW,
        tick_frame: Callable::from_fn("TimeScope", |_| tick(Lane::Frame)),
        emit_step: ("emit_signal".into(), StringName::from(STEP).to_variant()),
    }));
}

/// The tree's signal may be under way already, so the first tick comes from a short-lived `Timer`.
fn tick_once_from(node: &mut Gd<Node>, lane: Lane) {
    let Ok(mut timer) = ClassDb::singleton()
        .instantiate("Timer")
        .try_to::<Gd<Node>>()
    else {
        return;
    };
    timer.set("wait_time", &1e-12.to_variant());
    timer.set("autostart", &true.to_variant());
    timer.set("process_callback", &lane.callback_mode().to_variant());
    timer.set_process_mode(ProcessMode::ALWAYS);
    timer.set_process_priority(i32::MIN);
    timer.set_physics_process_priority(i32::MIN);
    let id = timer.instance_id();
    connect(&timer.clone().upcast(), "timeout", move |_| {
        if let Ok(mut timer) = Gd::<Node>::try_from_instance_id(id) {
            timer.queue_free();
            // A script may free its parent in the tick, while Godot is still processing it.
            if let Some(mut parent) = timer.get_parent() {
                parent.remove_child(&timer);
            }
        }
        tick(lane);
    });
    (node.add_child_ex(&timer).internal(InternalMode::BACK)).done();
}

pub(super) fn add_scope(scope: Scope, parent: InstanceId) {
    governed::add_scope(scope.id, parent);
    with(|ticking| {
        // It may take over nodes that another has slowed.
        ticking.busy.insert(scope.id);
        ticking.scopes.insert(scope.id, scope);
        ticking.order = None;
        ticking.has_newcomers = true;
        if !std::mem::replace(&mut ticking.is_watching_nodes, true) {
            let tree = ticking.tree.clone().upcast();
            connect(&tree, "node_added", |arguments| {
                if let Some(Ok(node)) = arguments.first().map(|node| node.try_to()) {
                    governed::on_node_added(&node);
                }
            });
        }
    });
    // Its bodies, sounds and tweens start before its first tick.
    ask_for_late_pass(Lane::current());
}

pub(super) fn remove_scope(id: InstanceId) {
    let scope = with(|ticking| {
        ticking.order = None;
        ticking.busy.remove(&id);
        ticking.scopes.remove(&id)
    });
    if let Some(scope) = scope.flatten() {
        scope.times.lock().tweens.give_back();
        governed::remove_scope(id);
    }
}

fn ask_for_tick(lane: Lane) {
    paced::body::end_steps();
    with(|ticking| {
        match lane {
            _ if ticking.users == 0 => ticking.is_asleep = true,
            Lane::Frame => {
                ticking.engine_rate.note_scale();
                ticking.tick_frame.call_deferred(&[]);
            }
            // In a physics step, only the calls of a thread group are made before its nodes process.
            Lane::Physics => {
                let (emit, step) = &ticking.emit_step;
                (ticking.root).call_deferred_thread_group(emit, std::slice::from_ref(step));
            }
        }
    });
}

impl Ticking {
    /// Returns this frame or step, unless it has been ticked.
    fn begin(&mut self, lane: Lane) -> Option<Tick> {
        let engine = Engine::singleton();
        let number = match lane {
            Lane::Frame => engine.get_process_frames(),
            Lane::Physics => engine.get_physics_frames(),
        };
        if self.done[lane as usize].replace(number) == Some(number) {
            return None;
        }
        let delta = lane.delta_of(&self.root);
        let (real_delta, scale) = match lane {
            Lane::Frame => self.engine_rate.split(delta, &mut self.tree),
            // Only the pace of a step is read, and the engine's scale is no part of that.
            Lane::Physics => (1.0 / f64::from(engine.get_physics_ticks_per_second()), 1.0),
        };
        Some(Tick {
            lane,
            number,
            delta,
            real_delta,
            engine_rate: Rate::from_f64(scale).unwrap_or_default(),
        })
    }

    fn order(&mut self) -> Rc<[Link]> {
        let link = |scope: &Scope| {
            let node = Gd::<Node>::try_from_instance_id(scope.id).ok()?;
            let mut outer = (nesting::around(&node).skip_while(|it| it.id != scope.id)).skip(1);
            let nearest = outer.next().map(|it| it.times);
            let depth = outer.count() + usize::from(nearest.is_some());
            let (scope, outer) = (scope.clone(), nearest);
            Some((depth, Link { scope, node, outer }))
        };
        let order = self.order.get_or_insert_with(|| {
            let mut links: Vec<(usize, Link)> = self.scopes.values().filter_map(link).collect();
            links.sort_by_key(|&(depth, _)| depth);
            links.into_iter().map(|(_, link)| link).collect()
        });
        order.clone()
    }
}

fn tick(lane: Lane) {
    let Some(tick) = with(|ticking| ticking.begin(lane)).flatten() else {
        return;
    };
    governed::settle();
    let Some(order) = with(Ticking::order) else {
        return;
    };
    let (mut faults, mut ringing) = (Vec::new(), Vec::new());
    let mut update = |shared: &SharedTimes, outer: Option<&SharedTimes>, is_paused: bool| {
        let (outer, mut times) = (outer.map(SharedTimes::lock), shared.lock());
        faults.extend(times.update(tick, outer.as_deref(), is_paused).err());
        if lane == Lane::Frame && !times.alarms.is_empty() {
            ringing.push(shared.clone());
        }
        times.paces() != NORMAL
    };
    if lane == Lane::Frame {
        update(SharedTimes::of_engine(), None, false);
    }
    for link in &*order {
        let is_paused = !link.node.can_process();
        if update(&link.scope.times, link.outer.as_ref(), is_paused) {
            with(|ticking| ticking.busy.insert(link.scope.id));
        }
    }

    // From here on scripts run, and may free any node.
    for fault in faults {
        fault.report("TimeScope");
    }
    if pace_all(lane, Pass::Early) {
        ask_for_late_pass(lane);
    }
    ringing.iter().for_each(SharedTimes::ring_alarms);
}

/// A `SceneTreeTimer` ends after the nodes and their deferred calls, and just before tweens step.
fn ask_for_late_pass(lane: Lane) {
    if with(|it| std::mem::replace(&mut it.is_late_pass_due[lane as usize], true)) != Some(false) {
        return;
    }
    let is_physics = lane == Lane::Physics;
    let timer = with(|it| it.tree.call("create_timer", vslice![0.0, true, is_physics]));
    if let Some(Ok(timer)) = timer.map(|timer| timer.try_to()) {
        connect(&timer, "timeout", move |_| late_pass(lane));
    }
}

fn late_pass(lane: Lane) {
    with(|ticking| {
        ticking.is_late_pass_due[lane as usize] = false;
        if std::mem::take(&mut ticking.has_newcomers) {
            for link in &*ticking.order() {
                let outer = link.outer.as_ref().map(SharedTimes::lock);
                link.scope.times.lock().join(ticking.done, outer.as_deref());
            }
        }
    });
    governed::settle();
    pace_all(lane, Pass::Late);
}

/// Returns whether any scope is still busy.
fn pace_all(lane: Lane, pass: Pass) -> bool {
    let busy = with(|ticking| {
        let scopes = ticking.busy.iter().filter_map(|id| ticking.scopes.get(id));
        scopes.cloned().collect::<Vec<Scope>>()
    });
    let mut is_any_busy = false;
    for scope in busy.unwrap_or_default() {
        if pass == Pass::Late {
            scope.times.pace_tweens(lane);
        }
        let (paces, holds_tweens) = {
            let times = scope.times.lock();
            (times.paces(), times.tweens.are_held())
        };
        for node in &*governed::nodes_of(scope.id, lane, pass) {
            node.pace(paces, lane, pass);
        }
        let is_busy = holds_tweens || paces != NORMAL || governed::holds_any(scope.id);
        if !is_busy {
            with(|ticking| ticking.busy.remove(&scope.id));
        }
        is_any_busy |= is_busy;
    }
    is_any_busy
}

pub(super) fn clear() {
    TICKING.take();
}
