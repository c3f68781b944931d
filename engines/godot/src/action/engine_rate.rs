//! How long a frame really was. Godot tells scripts only its length times `Engine.time_scale`.

use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

/// Longer than any frame.
const PROBE_SECONDS: f64 = 1e6;

pub(super) struct EngineRate {
    /// `Engine.time_scale` as this frame began, and as the one before did.
    scales: [f64; 2],
    /// The frame in which it was last read.
    frame: Option<u64>,
    real_delta: f64,
    /// A `SceneTreeTimer` that ignores the time scale, for frames whose delta is zero.
    probe: Option<Gd<RefCounted>>,
}

impl EngineRate {
    pub(super) const NEW: Self = Self {
        scales: [1.0; 2],
        frame: None,
        real_delta: 1.0 / 60.0,
        probe: None,
    };

    /// Reads the time scale, unless that was done in this frame. The earlier, the better.
    pub(super) fn note_scale(&mut self) {
        let engine = Engine::singleton();
        let (frame, scale) = (engine.get_process_frames(), engine.get_time_scale());
        match self.frame.replace(frame) {
            Some(last) if last == frame => {}
            Some(last) if last + 1 == frame => self.scales = [scale, self.scales[0]],
            _ => self.scales = [scale; 2],
        }
    }

    /// Returns the real length of the frame whose delta is `delta`, and the scale between the two.
    pub(super) fn split(&mut self, delta: f64, tree: &mut Gd<SceneTree>) -> (f64, f64) {
        self.note_scale();
        if let Some(mut probe) = self.probe.take() {
            let left = probe.get("time_left").try_to().unwrap_or(PROBE_SECONDS);
            probe.set("time_left", &0.0.to_variant());
            if left < PROBE_SECONDS {
                self.real_delta = PROBE_SECONDS - left;
            }
        }
        if delta <= 0.0 {
            let probe = tree.call("create_timer", vslice![PROBE_SECONDS, true, false, true]);
            self.probe = probe.try_to().ok();
            return (self.real_delta, 0.0);
        }
        // A scale that has just changed may not have reached this frame. The right one is that
        // which makes the frame most like the last.
        let likely = delta / self.real_delta;
        let distance = |scale: &f64| (scale / likely).ln().abs();
        let scales = self.scales.into_iter().filter(|&scale| scale > 0.0);
        let scale = scales.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let scale = scale.unwrap_or(likely);
        self.real_delta = delta / scale;
        (self.real_delta, scale)
    }
}
