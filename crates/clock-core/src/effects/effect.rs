use crate::error::{Error, Given, check_span};
use crate::micros::Micros;
use crate::rate::Rate;

/// A passing change of speed, such as a hit-stop or bullet time, to add to
/// [`SpeedEffects`](crate::SpeedEffects).
///
/// It eases from normal speed to its rate, holds that rate, and eases back. Its spans are measured
/// in the time before it is scaled, and are checked when the effect is added.
///
/// # Examples
/// ```
/// use clock_core::{Effect, Micros, Rate, SpeedEffects};
///
/// const HIT_STOP: Effect = Effect::new(Rate::ZERO).hold(Micros::from_millis(80));
///
/// let mut effects: SpeedEffects = SpeedEffects::new();
/// effects.add(HIT_STOP)?;
/// assert_eq!(effects.scale(Micros::from_secs(1))?, Micros::from_millis(920));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias("hitstop", "slow_motion"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "an effect does nothing until it is added to `SpeedEffects`"]
pub struct Effect {
    pub(crate) rate: Rate,
    pub(crate) ease_in: Micros,
    /// `None` holds until the effect is released.
    pub(crate) hold: Option<Micros>,
    pub(crate) ease_out: Micros,
    pub(crate) ramp: Ramp,
}

/// The curve that an [`Effect`]'s eases follow.
///
/// # Examples
/// ```
/// use clock_core::{Effect, Micros, Ramp, Rate, SpeedEffects};
///
/// let pause = Effect::new(Rate::ZERO).ease_in(Micros::from_secs(1));
/// let (mut linear, mut smooth): (SpeedEffects, SpeedEffects) = Default::default();
/// linear.add(pause.ramp(Ramp::Linear))?;
/// smooth.add(pause.ramp(Ramp::Smooth))?;
///
/// // The smooth ramp has slowed less in the first fifth of its ease.
/// let fifth = Micros::from_millis(200);
/// assert!(smooth.scale(fifth)? > linear.scale(fifth)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ramp {
    /// The rate changes evenly.
    #[default]
    Linear,
    /// The change starts and ends gently. At a share `x` of the ease, `3x² − 2x³` of it is made.
    Smooth,
}

impl Effect {
    /// The longest ease, which is one minute. Each millisecond of an ease is worked out in turn, so
    /// this bounds the cost of a long frame. A hold may be of any length.
    pub const MAX_EASE: Micros = Micros::from_secs(60);

    /// Returns an effect that goes to `rate` at once, stays until it is released, and then ends at
    /// once.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// let aiming = effects.add(Effect::new(Rate::new(1, 4)?))?;
    /// assert_eq!(effects.scale(Micros::from_secs(4))?, Micros::from_secs(1));
    /// effects.release(aiming);
    /// assert_eq!(effects.rate(), Rate::ONE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(rate: Rate) -> Self {
        Self {
            rate,
            ease_in: Micros::ZERO,
            hold: None,
            ease_out: Micros::ZERO,
            ramp: Ramp::Linear,
        }
    }

    /// Sets how long the effect takes to reach its rate, up to [`MAX_EASE`](Self::MAX_EASE).
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// effects.add(Effect::new(Rate::ZERO).ease_in(Micros::from_millis(200)))?;
    /// // While time slows evenly to a stop, half as much of it passes.
    /// assert_eq!(effects.scale(Micros::from_secs(1))?, Micros::from_millis(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn ease_in(mut self, span: Micros) -> Self {
        self.ease_in = span;
        self
    }

    /// Sets how long the effect stays at its rate before it eases out by itself. Without this, it
    /// stays until it is [released](crate::SpeedEffects::release).
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// effects.add(Effect::new(Rate::ZERO).hold(Micros::from_millis(80)))?;
    /// assert_eq!(effects.scale(Micros::from_millis(100))?, Micros::from_millis(20));
    /// assert!(effects.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn hold(mut self, span: Micros) -> Self {
        self.hold = Some(span);
        self
    }

    /// Sets how long the effect takes to return to normal speed, up to
    /// [`MAX_EASE`](Self::MAX_EASE).
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Rate, SpeedEffects};
    ///
    /// let stop = Effect::new(Rate::ZERO).hold(Micros::from_millis(50));
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// effects.add(stop.ease_out(Micros::from_millis(100)))?;
    /// // The hold takes 50 ms from the second, and the ease another 50.
    /// assert_eq!(effects.scale(Micros::from_secs(1))?, Micros::from_millis(900));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn ease_out(mut self, span: Micros) -> Self {
        self.ease_out = span;
        self
    }

    /// Sets the curve of both eases. The default is [`Ramp::Linear`].
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, Micros, Ramp, Rate, SpeedEffects};
    ///
    /// let halt = Effect::new(Rate::ZERO).ease_in(Micros::from_millis(2));
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// effects.add(halt.ramp(Ramp::Smooth))?;
    /// assert_eq!(effects.rate(), Rate::new(27, 32)?); // a linear ramp starts at 3/4
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub const fn ramp(mut self, ramp: Ramp) -> Self {
        self.ramp = ramp;
        self
    }

    /// Refuses negative spans, and eases past the limit.
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_ease("an effect's ease_in", self.ease_in)?;
        if let Some(hold) = self.hold {
            check_span("an effect's hold", hold)?;
        }
        check_ease("an effect's ease_out", self.ease_out)
    }
}

fn check_ease(subject: &'static str, span: Micros) -> Result<(), Error> {
    check_span(subject, span)?;
    if span > Effect::MAX_EASE {
        let rule = "must be at most 60 seconds";
        return Err(Error::out_of_range(subject, Given::Span(span), rule));
    }
    Ok(())
}
