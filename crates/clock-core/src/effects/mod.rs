//! Hit-stop and bullet time: passing changes of speed that multiply.

pub(crate) mod binary_sum;
pub(crate) mod effect;
mod merged_stops;
pub(crate) mod overlap;
pub(crate) mod running;

use crate::effects::binary_sum::{Factor, area};
use crate::effects::effect::Effect;
use crate::effects::running::{EffectId, Running};
use crate::error::{Error, ErrorKind, Given, check_span};
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::scaler::{Scaler, ScalerSteps};

/// Eases are summed as exact fractions while they last at most this many microseconds together,
/// among at most this many effects. Beyond that a long frame would take too long.
const MOST_EXACT_EASING: u64 = 1_000_000;
const MOST_EXACT_EFFECTS: usize = 3;

/// Scales time by up to `N` passing [`Effect`]s, such as bullet time, and any number of hit-stops.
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
    /// The microseconds for which stops that have no slot still hold time still.
    pub(crate) merged_stop: u64,
    /// Whether time goes by [`area`] or a merged stop, and not by the scaler's rate. It follows from
    /// the fields above, and is all that an ordinary frame reads of either.
    is_summed_in_binary: bool,
    /// Its rate is always the product of the effects' rates.
    pub(crate) scaler: Scaler,
    pub(crate) next_id: u64,
}

impl<const N: usize> SpeedEffects<N> {
    /// Returns a stack with no effects, which passes time through unchanged.
    pub const fn new() -> Self {
        Self {
            slots: [None; N],
            merged_stop: 0,
            is_summed_in_binary: false,
            scaler: Scaler::new(Rate::ONE),
            next_id: 0,
        }
    }

    /// Starts `effect` at the beginning of the next span that is [scaled](Self::scale).
    ///
    /// So an effect added by an event's handler does not reach back to the event's own moment.
    /// Where that must be exact, have the handler set the clock's speed instead.
    ///
    /// A *hit-stop* is an effect with the rate zero and a [`hold`](Effect::hold). When `N` effects
    /// are running already, the hit-stop that ends first gives up its place and its id, and still
    /// stops time to the end of its hold. One with eases does so only if none is without, and if
    /// another outlasts it, whose eases then serve for both.
    ///
    /// # Errors
    /// Returns an error if `N` effects are running and no hit-stop can make room, if one of the
    /// effect's spans is negative, if an ease is longer than [`Effect::MAX_EASE`], or if the
    /// effects' rates above 1 would multiply to 2⁶⁴ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, ErrorKind, Micros, Rate, SpeedEffects};
    ///
    /// let half = Effect::new(Rate::new(1, 2)?);
    /// let mut effects = SpeedEffects::<2>::new();
    /// effects.add(half)?;
    /// effects.add(half)?;
    /// assert_eq!(effects.rate(), Rate::new(1, 4)?);
    /// assert_eq!(effects.add(half).unwrap_err().kind(), ErrorKind::StackFull);
    ///
    /// effects.add(Effect::new(Rate::ZERO).hold(Micros::from_millis(80)))?;
    /// assert_eq!(effects.scale(Micros::from_millis(100))?, Micros::from_millis(5));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn add(&mut self, effect: Effect) -> Result<EffectId, Error> {
        let id = EffectId(self.next_id);
        let Some(next_id) = self.next_id.checked_add(1) else {
            return Err(Error::count_overflow("the number of effects ever added"));
        };
        let new = Running::start(id, effect)?;
        match self.push(new) {
            Err(error) if error.kind() == ErrorKind::StackFull && self.merge_a_stop(new) => {}
            pushed => pushed?,
        }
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
        if !found.is_some_and(Running::release) {
            return false;
        }
        self.refresh();
        true
    }

    /// Ends every effect at once, with no ease-out, as at a change of scene.
    pub fn clear(&mut self) {
        (self.slots, self.merged_stop) = ([None; N], 0);
        self.refresh();
    }

    /// Lets `delta` pass for the effects, and returns it as they scale it.
    ///
    /// The result is rounded down to a microsecond, and the rest is carried into later calls. The
    /// cost grows by some nanoseconds for each millisecond of a long ease in `delta`, and not
    /// otherwise with its length.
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
        let scaled = if !self.is_summed_in_binary && self.next_change_within(micros).is_none() {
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

    /// Returns the number of effects that are running, which is at most `N`. Hit-stops that have
    /// given up their place count only when nothing else runs, and then as one.
    pub fn len(&self) -> usize {
        self.running().count().max((self.merged_stop > 0).into())
    }

    /// Returns whether no effect is running.
    pub fn is_empty(&self) -> bool {
        self.running().next().is_none() && self.merged_stop == 0
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = &Running> {
        self.slots.iter().map_while(Option::as_ref)
    }

    fn running_mut(&mut self) -> impl Iterator<Item = &mut Running> {
        self.slots.iter_mut().map_while(Option::as_mut)
    }

    /// Gives an effect a slot. The caller brings the scaler up to date.
    pub(crate) fn push(&mut self, new: Running) -> Result<(), Error> {
        // Each effect stays between 1 and its own rate, so this bounds every later product.
        let peak = self
            .running()
            .chain([&new])
            .try_fold(Rate::ONE, |peak, each| peak.checked_mul(each.peak()));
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
        if self.merged_stop > 0 {
            return Rate::ZERO;
        }
        let rates = self.running().map(Running::rate);
        rates.reduce(Rate::saturating_mul).unwrap_or(Rate::ONE)
    }

    /// Drops the effects that are over, and takes on the rate of the rest.
    pub(crate) fn refresh(&mut self) {
        let mut kept = 0;
        for index in 0..self.running().count() {
            if let Some(running) = self.slots[index].take().filter(|each| !each.is_over()) {
                self.slots[kept] = Some(running);
                kept += 1;
            }
        }
        self.scaler.set_rate(self.product());
        let eases = self.running().filter_map(Running::ease);
        let easing: u64 = eases.map(|ease| ease.length).sum();
        self.is_summed_in_binary = self.merged_stop > 0
            || easing > MOST_EXACT_EASING
            || (easing > 0 && kept > MOST_EXACT_EFFECTS);
    }

    /// The microseconds until an effect next changes its rate, if that is at most `micros`.
    #[inline(always)]
    fn next_change_within(&self, micros: u64) -> Option<u64> {
        let soonest = self.running().filter_map(Running::steady_for).min();
        soonest.filter(|&soonest| soonest <= micros)
    }

    /// The microseconds until an ease or a hold next ends, if that is at most `micros`.
    fn next_end_within(&self, micros: u64) -> Option<u64> {
        let merged = Some(self.merged_stop).filter(|&left| left > 0);
        let soonest = self
            .running()
            .filter_map(Running::phase_left)
            .chain(merged)
            .min();
        soonest.filter(|&soonest| soonest <= micros)
    }

    #[inline(always)]
    fn advance(&mut self, micros: u64) {
        for running in self.running_mut() {
            running.advance(micros);
        }
    }

    /// Scales a span with no change of rate inside it. On overflow it changes nothing.
    #[inline(always)]
    fn scale_steadily(&mut self, micros: u64) -> Option<Micros> {
        let planned = self.scaler.plan(micros)?;
        self.advance(micros);
        Some(self.scaler.commit(planned))
    }

    /// Scales a span in which no ease or hold ends.
    fn scale_in_binary(&mut self, micros: u64) -> Option<Micros> {
        let scaled = match self.merged_stop {
            0 => {
                let (mut tree, mut curves) = ([[Factor::ONE; 2]; N], [None; N]);
                let effects = self.slots.iter().map_while(|slot| *slot);
                area(effects, micros, tree.as_flattened_mut(), &mut curves)?
            }
            _ => 0,
        };
        self.advance(micros);
        self.merged_stop = self.merged_stop.saturating_sub(micros);
        self.scaler.add_scaled(scaled)
    }

    /// Works on a copy, so that an overflow part-way changes nothing.
    ///
    /// A change of rate is made as soon as its moment is reached, even at the very end of the span.
    /// So the scaler meets the same changes with the same carry, wherever the frames end.
    #[inline(never)]
    fn scale_across_changes(&mut self, mut left: u64) -> Option<Micros> {
        let mut copy = self.clone();
        let mut total = Micros::ZERO;
        loop {
            let change = copy.next_change_within(left);
            let (end, scaled) = if copy.is_summed_in_binary {
                let end = copy.next_end_within(left);
                (end, copy.scale_in_binary(end.unwrap_or(left))?)
            } else {
                (change, copy.scale_steadily(change.unwrap_or(left))?)
            };
            total = total.checked_add(scaled)?;
            if change.or(end).is_some() {
                copy.refresh();
            }
            let Some(end) = end else { break };
            left -= end;
        }
        *self = copy;
        Some(total)
    }
}

impl<const N: usize> Default for SpeedEffects<N> {
    fn default() -> Self {
        Self::new()
    }
}
