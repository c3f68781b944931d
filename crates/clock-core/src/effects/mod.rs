//! Hit-stop and bullet time: passing changes of speed that multiply.

pub(crate) mod effect;
pub(crate) mod running;

use crate::effects::effect::Effect;
use crate::effects::running::{EffectId, Running};
use crate::error::{Error, ErrorKind, Given, check_span};
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::scaler::{Scaler, ScalerSteps};

/// Scales time by up to `N` passing [`Effect`]s, such as hit-stop and bullet time.
///
/// A time scale that is set once a frame makes an 80 ms hit-stop last 100 ms at 30 Hz and 83 ms at
/// 60 Hz. Here an effect starts, eases and ends within a frame, so the scaled time is the same
/// however it is cut into frames.
///
/// Effects multiply, in the order in which they were added, and round as [`Rate::checked_mul`]
/// does. Each ease is cut into milliseconds from its own start, of which the last may be shorter,
/// and each runs at the ramp's value in its middle.
///
/// # Examples
/// ```
/// use clock_core::{Effect, Micros, Rate, SpeedEffects};
///
/// let bullet_time = Effect::new(Rate::new(1, 5)?)
///     .ease_in(Micros::from_millis(250))
///     .hold(Micros::from_secs(1))
///     .ease_out(Micros::from_millis(500));
///
/// let mut effects: SpeedEffects = SpeedEffects::new();
/// effects.add(bullet_time)?;
/// assert_eq!(effects.scale(Micros::from_secs(2))?, Micros::from_millis(900));
/// assert!(effects.is_empty());
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpeedEffects<const N: usize = 8> {
    /// The effects that are not over come first, oldest first, with no gaps.
    slots: [Option<Running>; N],
    /// Its rate is always the product of the effects' rates.
    pub(crate) scaler: Scaler,
    pub(crate) next_id: u64,
}

impl<const N: usize> SpeedEffects<N> {
    /// Returns a stack with no effects, which passes time through unchanged.
    pub const fn new() -> Self {
        Self {
            slots: [None; N],
            scaler: Scaler::new(Rate::ONE),
            next_id: 0,
        }
    }

    /// Starts `effect` at the beginning of the next span that is [scaled](Self::scale).
    ///
    /// So an effect added by an event's handler does not reach back to the event's own moment.
    /// Where that must be exact, have the handler set the clock's speed instead.
    ///
    /// # Errors
    /// Returns an error if `N` effects are running already, if one of the effect's spans is
    /// negative, if an ease is longer than [`Effect::MAX_EASE`], or if the effects' rates above 1
    /// would multiply to 2⁶⁴ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, ErrorKind, Rate, SpeedEffects};
    ///
    /// let half = Effect::new(Rate::new(1, 2)?);
    /// let mut effects = SpeedEffects::<2>::new();
    /// effects.add(half)?;
    /// effects.add(half)?;
    /// assert_eq!(effects.rate(), Rate::new(1, 4)?);
    /// assert_eq!(effects.add(half).unwrap_err().kind(), ErrorKind::StackFull);
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn add(&mut self, effect: Effect) -> Result<EffectId, Error> {
        let id = EffectId(self.next_id);
        let Some(next_id) = self.next_id.checked_add(1) else {
            return Err(Error::count_overflow("the number of effects ever added"));
        };
        self.push(Running {
            id,
            effect,
            elapsed: 0,
            is_released: false,
        })?;
        self.next_id = next_id;
        self.refresh();
        Ok(id)
    }

    /// Starts the effect's whole ease-out now, from the rate that it has now.
    ///
    /// This holds at any point, even if the effect is still easing in or has begun to ease out by
    /// itself. Returns `false`, and does nothing, if it was released before or has ended.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// let frozen = effects.add(Effect::new(Rate::ZERO).ease_out(Micros::from_millis(200)))?;
    /// assert_eq!(effects.scale(Micros::from_secs(5))?, Micros::ZERO);
    ///
    /// assert!(effects.release(frozen));
    /// assert_eq!(effects.scale(Micros::from_millis(200))?, Micros::from_millis(100));
    /// assert!(!effects.contains(frozen));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn release(&mut self, id: EffectId) -> bool {
        let found = self.running_mut().find(|running| running.id == id);
        match found {
            Some(running) if !running.is_released => running.release(),
            _ => return false,
        }
        self.refresh();
        true
    }

    /// Ends every effect at once, with no ease-out, as at a change of scene.
    pub fn clear(&mut self) {
        self.slots = [None; N];
        self.refresh();
    }

    /// Lets `delta` pass for the effects, and returns it as they scale it.
    ///
    /// The result is rounded down to a microsecond, and the rest is carried into later calls. The
    /// cost grows with the milliseconds of easing in `delta`, and not otherwise with its length.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, or if the result does not fit in [`Micros`].
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// effects.add(Effect::new(Rate::ZERO).hold(Micros::from_millis(20)))?;
    /// let frame = Micros::from_millis(16);
    /// assert_eq!(effects.scale(frame)?, Micros::ZERO);
    /// assert_eq!(effects.scale(frame)?, Micros::from_millis(12));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    #[inline]
    pub fn scale(&mut self, delta: Micros) -> Result<Micros, Error> {
        let micros = check_span("delta", delta)?;
        let scaled = if self.next_change_within(micros).is_none() {
            self.scale_steadily(micros)
        } else {
            self.scale_across_changes(micros)
        };
        scaled.ok_or_else(|| Error::overflow("the scaled delta"))
    }

    /// Returns the product of the effects' rates at this moment, for the pitch of audio. It is 1
    /// when there are none.
    #[inline]
    pub const fn rate(&self) -> Rate {
        self.scaler.rate()
    }

    /// Returns whether the effect is still running, which includes its ease-out.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// let hit = effects.add(Effect::new(Rate::ZERO).hold(Micros::from_millis(80)))?;
    /// assert!(effects.contains(hit));
    /// effects.scale(Micros::from_millis(100))?;
    /// assert!(!effects.contains(hit));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contains(&self, id: EffectId) -> bool {
        self.running().any(|running| running.id == id)
    }

    /// Returns the number of effects that are running, which is at most `N`.
    pub fn len(&self) -> usize {
        self.running().count()
    }

    /// Returns whether no effect is running.
    pub fn is_empty(&self) -> bool {
        self.running().next().is_none()
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = &Running> {
        self.slots.iter().map_while(Option::as_ref)
    }

    fn running_mut(&mut self) -> impl Iterator<Item = &mut Running> {
        self.slots.iter_mut().map_while(Option::as_mut)
    }

    /// Checks an effect and gives it a slot. The caller brings the scaler up to date.
    pub(crate) fn push(&mut self, new: Running) -> Result<(), Error> {
        new.effect.check()?;
        // Each effect stays between 1 and its own rate, so this bounds every later product.
        let peak = self
            .running()
            .chain([&new])
            .try_fold(Rate::ONE, |peak, each| {
                peak.checked_mul(each.effect.rate.max(Rate::ONE))
            });
        if peak.is_none() {
            let subject = "the product of the effects' rates";
            return Err(Error::count_overflow(subject));
        }
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.is_none()) else {
            return Err(Error::new(
                ErrorKind::StackFull,
                "the number of running effects",
                Given::Count(N as u64),
                "must be below the N of SpeedEffects<N> to add another",
            ));
        };
        *slot = Some(new);
        Ok(())
    }

    pub(crate) fn product(&self) -> Rate {
        let rates = self.running().map(Running::rate);
        rates.reduce(Rate::saturating_mul).unwrap_or(Rate::ONE)
    }

    /// Drops the effects that are over, and takes on the rate of the rest.
    fn refresh(&mut self) {
        let mut kept = 0;
        for index in 0..self.len() {
            if let Some(running) = self.slots[index].take().filter(|each| !each.is_over()) {
                self.slots[kept] = Some(running);
                kept += 1;
            }
        }
        self.scaler.set_rate(self.product());
    }

    /// The microseconds until an effect next changes its rate, if that is at most `micros`.
    #[inline]
    fn next_change_within(&self, micros: u64) -> Option<u64> {
        let soonest = self.running().filter_map(Running::steady_for).min();
        soonest.filter(|&soonest| soonest <= micros)
    }

    /// Scales a span with no change of rate inside it. On overflow it changes nothing.
    #[inline]
    fn scale_steadily(&mut self, micros: u64) -> Option<Micros> {
        let planned = self.scaler.plan(micros)?;
        for running in self.running_mut() {
            running.advance(micros);
        }
        Some(self.scaler.commit(planned))
    }

    /// Works on a copy, so that an overflow part-way changes nothing.
    ///
    /// A change of rate is made as soon as its moment is reached, even at the very end of the span.
    /// So the scaler meets the same changes with the same carry, wherever the frames end.
    #[inline(never)]
    fn scale_across_changes(&mut self, mut left: u64) -> Option<Micros> {
        let mut copy = self.clone();
        let mut total = Micros::ZERO;
        while let Some(steady) = copy.next_change_within(left) {
            total = total.checked_add(copy.scale_steadily(steady)?)?;
            copy.refresh();
            left -= steady;
        }
        total = total.checked_add(copy.scale_steadily(left)?)?;
        *self = copy;
        Some(total)
    }
}

impl<const N: usize> Default for SpeedEffects<N> {
    fn default() -> Self {
        Self::new()
    }
}
