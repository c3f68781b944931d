//! Time for one part of a scene.

use alloc::vec;
use alloc::vec::Vec;

use clock_core::__private::effects::{Factor, Overlap, Running};
use clock_core::{Delta, Effect, EffectId, Micros, Rate, TimeData};

use crate::error::{Error, ErrorKind};

/// Up to this many effects and scales are multiplied with no allocation.
const FEW: usize = 8;

/// Time for one part of a scene, such as an enemy, with a scale and [`Effect`]s of its own.
///
/// Scopes nest, and their rates multiply at every moment, not frame by frame. So a hit-stop of
/// 80 ms in a scope and another at the same time in its parent cost 80 ms together, at any frame
/// rate. The spans of effects are real time: no scope's rate makes another's effects last longer.
///
/// # Examples
/// ```
/// use clock_host::{Effect, Micros, Rate, TimeScope};
///
/// let (mut world, mut enemy) = (TimeScope::new(), TimeScope::new());
/// enemy.set_time_scale(Rate::new(1, 2)?)?;
/// let hit_stop = Effect::new(Rate::ZERO).hold(Micros::from_millis(80));
/// world.add_effect(hit_stop)?;
/// enemy.add_effect(hit_stop)?;
///
/// for _frame in 0..30 {
///     world.update(1.0 / 30.0, Rate::ONE)?;
///     enemy.update_within(&world)?;
/// }
/// assert_eq!(world.time(), Micros::from_millis(920));
/// assert_eq!(enemy.time(), Micros::from_millis(460));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[doc(alias("local_time", "time_dilation"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeScope {
    pub(crate) time_scale: Rate,
    /// Those that are not over, by id.
    pub(crate) effects: Vec<Running>,
    pub(crate) last_id: i64,
    pub(crate) is_paused: bool,
    pub(crate) real: TimeData,
    /// The scales and effects of this scope and those around it, as they were when this frame began.
    pub(crate) in_force: Vec<Running>,
    pub(crate) engine_rate: Rate,
    pub(crate) pace: Rate,
    pub(crate) delta: Micros,
    pub(crate) time: Micros,
    /// In 2⁻⁶⁴ µs.
    pub(crate) carry: u64,
}

impl TimeScope {
    /// The most effects that may run in one scope at once.
    pub const MAX_EFFECTS: usize = 10_000;
    /// The most that a scope's own scale and effects may speed time up by, which is a million.
    pub const MAX_RATE: Rate = Rate::constant(1_000_000, 1);

    /// Creates a scope at time zero, with scale 1 and no effects.
    pub const fn new() -> Self {
        Self {
            time_scale: Rate::ONE,
            effects: Vec::new(),
            last_id: 0,
            is_paused: false,
            real: TimeData::new(),
            in_force: Vec::new(),
            engine_rate: Rate::ONE,
            pace: Rate::ONE,
            delta: Micros::ZERO,
            time: Micros::ZERO,
            carry: 0,
        }
    }

    /// Starts a frame of a scope that is within no other. The frame took `real_delta`, and
    /// `engine_rate` is the speed that the engine gives the whole game, or else [`Rate::ONE`].
    ///
    /// # Errors
    /// Returns an error if `real_delta` is negative, NaN or infinite, or a total would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Micros, Rate, TimeScope};
    ///
    /// let mut scope = TimeScope::new();
    /// scope.set_time_scale(Rate::new(1, 4)?)?;
    /// scope.update(0.02, Rate::from(2))?;
    /// assert_eq!(scope.delta(), Micros::from_millis(10));
    /// assert_eq!(scope.pace(), Rate::new(1, 4)?);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn update(&mut self, real_delta: impl Delta, engine_rate: Rate) -> Result<(), Error> {
        self.advance(real_delta, engine_rate, &[])
    }

    /// Starts the frame that `parent` has just started. Update scopes from the outermost inwards.
    ///
    /// # Errors
    /// Returns an error if a total would overflow.
    pub fn update_within(&mut self, parent: &Self) -> Result<(), Error> {
        let real_delta = parent.unscaled_delta();
        self.advance(real_delta, parent.engine_rate, &parent.in_force)
    }

    fn advance(
        &mut self,
        real_delta: impl Delta,
        engine_rate: Rate,
        around: &[Running],
    ) -> Result<(), Error> {
        let mut real = self.real.clone();
        if real.frame_count() == 0 {
            // The average starts from the first frame, not from zero.
            real.set_smooth_factor(1.0)?;
            real.update(real_delta)?;
            real.set_smooth_factor(self.real.smooth_factor())?;
        } else {
            real.update(real_delta)?;
        }
        let span = real.unscaled_delta().as_micros().unsigned_abs();

        // The new list goes behind the old one, which a failure must leave as it was.
        let old = self.in_force.len();
        self.in_force.extend_from_slice(around);
        if self.time_scale != Rate::ONE {
            self.in_force.push(Running::constant(self.time_scale));
        }
        if !self.is_paused {
            self.in_force.extend_from_slice(&self.effects);
        }
        let planned = overlap(&self.in_force[old..], span).and_then(|overlap| {
            let (delta, carry) = match self.is_paused {
                true => (Micros::ZERO, self.carry),
                false => overlap.whole_micros(engine_rate, self.carry)?,
            };
            let time = self.time.checked_add(delta)?;
            Some((overlap.mean_rate(), delta, time, carry))
        });
        let Some(planned) = planned else {
            self.in_force.truncate(old);
            return Err(Error::overflow("the scope's time"));
        };

        self.in_force.drain(..old);
        (self.pace, self.delta, self.time, self.carry) = planned;
        (self.real, self.engine_rate) = (real, engine_rate);
        if !self.is_paused {
            let goes_on = |it: &mut Running| it.after(span).map(|later| *it = later).is_some();
            self.effects.retain_mut(goes_on);
        }
        Ok(())
    }

    /// Returns this scope's own scale, without its effects or the scopes around it.
    pub const fn time_scale(&self) -> Rate {
        self.time_scale
    }

    /// Sets this scope's own scale, from the next update on.
    ///
    /// # Errors
    /// Returns an error if the scope could then run faster than [`MAX_RATE`](Self::MAX_RATE).
    pub fn set_time_scale(&mut self, scale: Rate) -> Result<(), Error> {
        self.check_peak(scale)?;
        self.time_scale = scale;
        Ok(())
    }

    /// Starts `effect` at the beginning of the next update. The ids count from 1.
    ///
    /// # Errors
    /// Returns an error if one of the effect's spans is negative, if an ease is longer than
    /// [`Effect::MAX_EASE`], or past [`MAX_EFFECTS`](Self::MAX_EFFECTS) or
    /// [`MAX_RATE`](Self::MAX_RATE).
    pub fn add_effect(&mut self, effect: Effect) -> Result<EffectId, Error> {
        let has_room = self.effects.len() < Self::MAX_EFFECTS;
        let Some(number) = self.last_id.checked_add(1).filter(|_| has_room) else {
            let most = Self::MAX_EFFECTS;
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                format_args!("a scope may have at most {most} effects at once"),
            ));
        };
        let new = Running::start(EffectId::from_i64(number), effect)?;
        if new.peak() != Rate::ONE {
            self.check_peak(new.peak().saturating_mul(self.time_scale.max(Rate::ONE)))?;
        }
        self.effects.extend(new.after(0));
        self.last_id = number;
        Ok(new.id())
    }

    pub(crate) fn check_peak(&self, scale: Rate) -> Result<(), Error> {
        let peaks = self.effects.iter().map(Running::peak);
        let fast = peaks.filter(|&peak| peak != Rate::ONE);
        if fast.fold(scale, Rate::saturating_mul) <= Self::MAX_RATE {
            return Ok(());
        }
        let rule = "a scope's scale and effects may make time at most a million times as fast";
        Err(Error::new(ErrorKind::OutOfRange, rule))
    }

    /// Starts the effect's whole ease-out now, from the rate that it has now. Returns `false`, and
    /// does nothing, if it was released before or has ended.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Effect, Micros, Rate, TimeScope};
    ///
    /// let mut scope = TimeScope::new();
    /// let frozen = scope.add_effect(Effect::new(Rate::ZERO).ease_out(Micros::from_secs(1)))?;
    /// assert!(scope.release(frozen));
    /// scope.update(1.0, Rate::ONE)?;
    /// assert_eq!(scope.time(), Micros::from_millis(500));
    /// assert!(!scope.contains(frozen));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn release(&mut self, id: EffectId) -> bool {
        let Ok(index) = self.effects.binary_search_by_key(&id, Running::id) else {
            return false;
        };
        let is_released = self.effects[index].release();
        if self.effects[index].after(0).is_none() {
            self.effects.remove(index);
        }
        is_released
    }

    /// Returns whether the effect is still running, which includes its ease-out.
    pub fn contains(&self, id: EffectId) -> bool {
        self.effects.binary_search_by_key(&id, Running::id).is_ok()
    }

    /// Ends every effect of this scope at once, with no ease-out.
    pub fn clear_effects(&mut self) {
        self.effects.clear();
    }

    /// Stops this scope's time or lets it run again, from the next update on.
    ///
    /// Its effects wait, and slow nothing meanwhile. Scopes within it that are not paused themselves
    /// go on at its scale, so a menu that opens during a hit-stop is not frozen.
    pub const fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Returns whether this scope is paused.
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Returns how much of this scope's time the frame took. What it leaves of a microsecond is
    /// carried into the next.
    pub const fn delta(&self) -> Micros {
        self.delta
    }

    /// Returns the sum of every [`delta`](Self::delta).
    pub const fn time(&self) -> Micros {
        self.time
    }

    /// Returns the frame's real length.
    pub const fn unscaled_delta(&self) -> Micros {
        self.real.unscaled_delta()
    }

    /// Returns what [`delta`](Self::delta) would be in a frame of the recent average length. Use it
    /// for looks, not for rules.
    pub fn smooth_delta(&self) -> Micros {
        let rate = match self.is_paused {
            true => Rate::ZERO,
            false => self.pace.saturating_mul(self.engine_rate),
        };
        let smooth = rate.scale_floor(self.real.smooth_unscaled_delta());
        smooth.unwrap_or(Micros::MAX)
    }

    /// Returns how many updates there have been, paused ones included.
    pub const fn frame_count(&self) -> u64 {
        self.real.frame_count()
    }

    /// Returns the mean rate of this scope and those around it over the frame, without the engine's
    /// rate and whether or not it is paused.
    ///
    /// Multiply the speed of an animation or a sound by it for this frame, and that loses what the
    /// scope loses. It is exactly 1 while nothing slows the scope.
    pub const fn pace(&self) -> Rate {
        self.pace
    }
}

impl Default for TimeScope {
    fn default() -> Self {
        Self::new()
    }
}

fn overlap(effects: &[Running], span: u64) -> Option<Overlap> {
    Overlap::steady(effects, span).or_else(|| match effects.len() {
        ..=FEW => Overlap::changing(effects, span, &mut [Factor::ONE; 2 * FEW], &mut [None; FEW]),
        count => {
            let (mut tree, mut curves) = (vec![Factor::ONE; 2 * count], vec![None; count]);
            Overlap::changing(effects, span, &mut tree, &mut curves)
        }
    })
}
