use clock_core::Micros;

/// The stage that an age is in, from [`Stages::at`](crate::Stages::at).
///
/// # Examples
/// ```
/// use clock_host::{CalendarUnits, CurrentStage, SpanParts, Stages};
///
/// let wheat = Stages::new([("sprout", SpanParts::new(4, 0, 0, 0))], "ripe")?;
/// let units = CalendarUnits::EARTH;
/// let stage: CurrentStage = wheat.at(units.days(1)?, units)?;
/// assert_eq!((stage.name(), stage.progress()), ("sprout", 0.25));
/// assert_eq!(stage.next_change(), Some(units.days(4)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentStage<'a> {
    pub(crate) name: &'a str,
    pub(crate) index: usize,
    pub(crate) loops: u64,
    pub(crate) started: Micros,
    pub(crate) elapsed: Micros,
    pub(crate) length: Option<Micros>,
}

impl<'a> CurrentStage<'a> {
    /// Returns the stage's name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the stage's place in the list, from 0, for choosing a sprite.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// Returns how many times the list has looped back before this age.
    pub const fn loops(&self) -> u64 {
        self.loops
    }

    /// Returns the age at which the stage started, this time round.
    pub const fn started(&self) -> Micros {
        self.started
    }

    /// Returns the age at which the next stage starts, for [`Age::when`](crate::Age::when). It is
    /// `None` if this stage lasts for ever, or beyond the greatest age.
    pub fn next_change(&self) -> Option<Micros> {
        self.started.checked_add(self.length?)
    }

    /// Returns how far through the stage the age is, from 0 to 1, for drawing. A stage that lasts
    /// for ever gives 1.
    pub fn progress(&self) -> f64 {
        match self.length {
            Some(length) => self.elapsed.as_micros() as f64 / length.as_micros() as f64,
            None => 1.0,
        }
    }
}
