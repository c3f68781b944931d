//! The tweens that a scope has made.

use godot::prelude::*;

use super::{name, number};

/// The share of a tween's elapsed time by which it is stepped to find its speed.
const PROBE: f64 = 1.0 / (1 << 30) as f64;
/// A probe is good to about a part in four million, and is rounded to a millionth.
const TOLERANCE: f64 = 1e-6;

struct Tween {
    id: InstanceId,
    /// Its own speed and the one that it was left with, while those differ.
    held: Option<(f64, f64)>,
}

#[derive(Default)]
pub(in crate::action) struct Tweens {
    list: Vec<Tween>,
    are_held: bool,
}

impl Tweens {
    pub(in crate::action) fn add(&mut self, id: InstanceId) {
        // An idle scope never looks at its tweens, so those that have ended go when the list is full.
        if self.list.len() == self.list.capacity() {
            self.list.retain(|tween| tween.id.lookup_validity());
            self.list.reserve(self.list.len());
        }
        self.list.push(Tween { id, held: None });
    }

    pub(in crate::action) fn put_back(&mut self, older: Self) {
        let newer = std::mem::replace(self, older);
        self.list.extend(newer.list);
    }

    pub(in crate::action) const fn are_held(&self) -> bool {
        self.are_held
    }

    /// Sets their speeds just before the tree steps them. A tween does not tell in which lane it
    /// runs, so this is done in both.
    pub(in crate::action) fn pace(&mut self, pace: f64, is_paused: bool) {
        self.list.retain_mut(|tween| {
            let Ok(mut object) = Gd::<RefCounted>::try_from_instance_id(tween.id) else {
                return false;
            };
            if tween.held.is_some() || (pace != 1.0 && !is_paused) {
                tween.pace(&mut object, pace);
            }
            true
        });
        self.are_held = self.list.iter().any(|tween| tween.held.is_some());
    }

    /// This may be in the middle of a tween's step, where it cannot be probed.
    pub(in crate::action) fn give_back(&mut self) {
        for tween in &mut self.list {
            if let Some((own, _)) = tween.held.take()
                && let Ok(mut object) = Gd::try_from_instance_id(tween.id)
            {
                set_speed(&mut object, own);
            }
        }
        self.are_held = false;
    }
}

impl Tween {
    fn pace(&mut self, object: &mut Gd<RefCounted>, pace: f64) {
        let own = match (find_speed(object), self.held) {
            (Some(found), Some((own, written)))
                if (found - written).abs() <= TOLERANCE * (1.0 + written.abs()) =>
            {
                own
            }
            // One whose node is outside the tree ignores steps, and so seems to have no speed.
            (Some(0.0), Some((own, _))) if !takes_steps(object) => own,
            (Some(0.0), None) => return,
            (Some(found), _) => found,
            (None, Some((own, _))) => own,
            (None, None) => return,
        };
        let mut speed = own * pace;
        // A little off, so that the game's setting just that speed is seen as a change. A stopped
        // one must have exactly 0, or it would run its callbacks.
        if pace != 1.0 && speed != 0.0 {
            speed += 2.0 * TOLERANCE * (1.0 + speed.abs());
        }
        set_speed(object, speed);
        self.held = (pace != 1.0).then_some((own, speed));
    }
}

fn set_speed(tween: &mut Gd<RefCounted>, speed: f64) {
    tween.call(&name("set_speed_scale"), vslice![speed]);
}

/// A tween has no getter for its speed. But a tiny step backwards runs none of its tweeners, and
/// takes that step times the speed from its elapsed time.
fn find_speed(tween: &mut Gd<RefCounted>) -> Option<f64> {
    let mut ask = |method| tween.call(&name(method), &[]);
    let elapsed = number(&ask("get_total_elapsed_time"));
    // A step would start one that the game is keeping for later.
    if !ask("is_valid").booleanize() || (elapsed == 0.0 && !ask("is_running").booleanize()) {
        return None;
    }
    let step = PROBE * elapsed.max(1.0);
    tween.call(&name("custom_step"), vslice![-step]);
    let after = number(&tween.call(&name("get_total_elapsed_time"), &[]));
    Some(((elapsed - after) / step * 1e6).round() / 1e6)
}

/// This changes its speed.
fn takes_steps(tween: &mut Gd<RefCounted>) -> bool {
    set_speed(tween, 1.0);
    find_speed(tween) != Some(0.0)
}
