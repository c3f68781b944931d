//! The named parts of a life, and which of them an age is in.

pub(crate) mod current;

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use clock_calendar::__private::checks::{Locate, check_name, refusal};
use clock_calendar::__private::names::{find_name, quote, same_name};
use clock_calendar::__private::rules::fingerprint;
use clock_calendar::{
    CalendarUnits, Error as CalendarError, ErrorKind as CalendarErrorKind, SpanParts, limits,
};
use clock_core::Micros;
use current::CurrentStage;

use crate::error::{Error, ErrorKind};

/// The named spans that something grows through, such as seed, sprout and ripe.
///
/// One list serves everything of its kind, each of which has its own [`Age`](crate::Age). The last
/// stage either lasts for ever, or loops back to an earlier one. Lengths are in days, hours,
/// minutes and seconds, so each question takes the units of the age's calendar. An answer allocates
/// nothing, and takes time in proportion to the list, however great the age.
///
/// A list has at most 1,000 stages, each with its own name of at most 256 bytes, which matches
/// whatever its letter case. Together they last at most 2⁶³ − 1 microseconds.
///
/// With the `serde` feature it can stand in your own data files:
///
/// ```toml
/// tomato = [
///     { name = "seedling", lasts = "2d" },
///     { name = "flowering", lasts = "1d 12h" },
///     { name = "ripe", lasts = "1d", then = "flowering" },
/// ]
/// ```
///
/// # Examples
/// ```
/// use clock_host::{CalendarUnits, SpanParts, Stages};
///
/// let (units, days) = (CalendarUnits::EARTH, |count| SpanParts::new(count, 0, 0, 0));
/// let wheat = Stages::new([("seed", days(1)), ("sprout", days(4))], "ripe")?;
/// let stage = wheat.at(units.days(2)?, units)?;
/// assert_eq!((stage.name(), stage.progress()), ("sprout", 0.25));
/// assert_eq!(stage.next_change(), Some(units.days(5)?));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stages {
    /// Only the last may lack a length, and it does unless the list loops.
    pub(crate) list: Arc<[Stage]>,
    /// The index of the stage that follows the last.
    pub(crate) loops_to: Option<usize>,
    /// Of the other fields. Each planting looks its stages up by their hash.
    fingerprint: u64,
}

impl PartialEq for Stages {
    fn eq(&self, other: &Self) -> bool {
        self.loops_to == other.loops_to
            && (Arc::ptr_eq(&self.list, &other.list) || self.list == other.list)
    }
}

impl Eq for Stages {}

impl Hash for Stages {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    pub(crate) name: Arc<str>,
    pub(crate) lasts: Option<SpanParts>,
}

impl Stages {
    /// Makes a list that passes through `stages` once, and then stays in the stage named `last`.
    ///
    /// # Errors
    /// Returns an error if a name is blank or repeated, a length is not above zero, or the list is
    /// past its limits.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{SpanParts, Stages};
    ///
    /// let hours = |count| SpanParts::new(0, count, 0, 0);
    /// let milk = Stages::new([("fresh", hours(12)), ("sour", hours(36))], "rotten")?;
    /// assert!(milk.names().eq(["fresh", "sour", "rotten"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new<N: Into<String>>(
        stages: impl IntoIterator<Item = (N, SpanParts)>,
        last: impl Into<String>,
    ) -> Result<Self, Error> {
        let last = Stage {
            name: last.into().into(),
            lasts: None,
        };
        Ok(Self::checked(timed(stages).chain([last]), None)?)
    }

    /// Makes a list that passes through `stages`, and after the last always goes back to the one
    /// named `then`, as a plant that fruits again does.
    ///
    /// # Errors
    /// Returns an error as [`new`](Self::new) does, or if no stage is named `then`.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CalendarUnits, SpanParts, Stages};
    ///
    /// let (units, day) = (CalendarUnits::EARTH, SpanParts::new(1, 0, 0, 0));
    /// let bush = Stages::looping([("young", day), ("bare", day), ("berries", day)], "bare")?;
    /// let stage = bush.at(units.days(6)?, units)?;
    /// assert_eq!((stage.name(), stage.loops()), ("berries", 2));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn looping<N: Into<String>>(
        stages: impl IntoIterator<Item = (N, SpanParts)>,
        then: &str,
    ) -> Result<Self, Error> {
        Ok(Self::checked(timed(stages), Some(then))?)
    }

    /// Returns the names of the stages, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.list.iter().map(|stage| &*stage.name)
    }

    /// Returns the stage of something that is `age` old. A stage includes its start, but not its
    /// end.
    ///
    /// # Errors
    /// Returns an error if `age` is negative, or the stages do not fit a span in these units.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CalendarUnits, SpanParts, Stages};
    ///
    /// let milk = Stages::new([("fresh", SpanParts::new(0, 12, 0, 0))], "sour")?;
    /// let units = CalendarUnits::EARTH;
    /// assert_eq!(milk.at(units.hours(11)?, units)?.name(), "fresh");
    /// assert_eq!(milk.at(units.hours(12)?, units)?.name(), "sour");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn at(&self, age: Micros, units: CalendarUnits) -> Result<CurrentStage<'_>, Error> {
        if age.is_negative() {
            let message = format!("the age is {age}, but must not be negative");
            return Err(Error::new(ErrorKind::Negative, message));
        }
        let total = self.start(self.list.len(), units)?;
        // Whole loops are skipped, which leaves a place in the first pass through the list.
        let (mut index, mut started, mut loops) = (0, Micros::ZERO, 0);
        if let Some(first_repeated) = self.loops_to.filter(|_| age >= total) {
            let lead_in = self.start(first_repeated, units)?;
            let period = total - lead_in;
            loops = (age - lead_in).as_micros() / period.as_micros();
            (index, started) = (first_repeated, lead_in + period * loops);
        }
        // The rest of this pass reaches beyond `age`, so the search ends within the list.
        loop {
            let Stage { name, lasts } = &self.list[index];
            let length = lasts.map(|parts| units.join(parts)).transpose()?;
            if let Some(length) = length.filter(|&length| age - started >= length) {
                (index, started) = (index + 1, started + length);
                continue;
            }
            return Ok(CurrentStage {
                name,
                index,
                loops: loops.unsigned_abs(),
                started,
                elapsed: age - started,
                length,
            });
        }
    }

    /// Returns the age at which the stage called `name` first starts. Give it to
    /// [`Age::set`](crate::Age::set) to put something in that stage, or to
    /// [`Age::when`](crate::Age::when) to learn when it will get there.
    ///
    /// # Errors
    /// Returns an error if no stage has this name, or the age does not fit a span in these units.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Age, CalendarUnits, SpanParts, Stages, Timestamp};
    ///
    /// let wheat = Stages::new([("sprout", SpanParts::new(4, 0, 0, 0))], "ripe")?;
    /// let units = CalendarUnits::EARTH;
    /// let field = Age::new(Timestamp::EPOCH);
    /// assert_eq!(
    ///     field.when(wheat.start_of("ripe", units)?),
    ///     Some(Timestamp::EPOCH + units.days(4)?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn start_of(&self, name: &str, units: CalendarUnits) -> Result<Micros, Error> {
        self.start(find_name(name, self.names()).at("stage")?, units)
    }

    /// The length of the stages before `index`.
    #[inline]
    pub(crate) fn start(&self, index: usize, units: CalendarUnits) -> Result<Micros, Error> {
        self.checked_start(index, units)
            .ok_or_else(|| Error::overflow("the length of the stages"))
    }

    #[inline]
    fn checked_start(&self, index: usize, units: CalendarUnits) -> Option<Micros> {
        let mut lengths = self.list[..index].iter().filter_map(|stage| stage.lasts);
        lengths.try_fold(Micros::ZERO, |sum, parts| {
            sum.checked_add(units.join(parts).ok()?)
        })
    }

    /// Checks a list from code or from a file. `then` names the stage that follows the last.
    pub(crate) fn checked(
        stages: impl Iterator<Item = Stage>,
        then: Option<&str>,
    ) -> Result<Self, CalendarError> {
        let list: Vec<Stage> = stages.take(limits::LIST_ENTRIES + 1).collect();
        if !(1..=limits::LIST_ENTRIES).contains(&list.len()) {
            let kind = match list.len() {
                0 => CalendarErrorKind::OutOfRange,
                _ => CalendarErrorKind::LimitExceeded,
            };
            let predicate = format!("must have from 1 to {} entries", limits::LIST_ENTRIES);
            return Err(refusal(kind, predicate).at("stages"));
        }
        let last = list.len() - 1;
        for (index, stage) in list.iter().enumerate() {
            let ends = index < last || then.is_some();
            let checked = check_own_name(&stage.name, &list[..index]).at("name");
            checked
                .and_then(|()| check_length(stage.lasts, ends).at("lasts"))
                .at_entry("stages", index)?;
        }
        let names = list.iter().map(|stage| &*stage.name);
        let found = then.map(|name| find_name(name, names)).transpose();
        let loops_to = found.at("then").at_entry("stages", last)?;

        let stages = Self {
            fingerprint: fingerprint(&(&list, loops_to)),
            list: list.into(),
            loops_to,
        };
        if stages
            .checked_start(last + 1, CalendarUnits::EARTH)
            .is_none()
        {
            let predicate = "last longer than the limit of 2^63 - 1 microseconds";
            return Err(refusal(CalendarErrorKind::Overflow, predicate).at("stages"));
        }
        Ok(stages)
    }
}

fn timed<N: Into<String>>(
    stages: impl IntoIterator<Item = (N, SpanParts)>,
) -> impl Iterator<Item = Stage> {
    stages.into_iter().map(|(name, lasts)| Stage {
        name: name.into().into(),
        lasts: Some(lasts),
    })
}

fn check_own_name(name: &str, earlier: &[Stage]) -> Result<(), CalendarError> {
    check_name(name)?;
    if earlier.iter().any(|other| same_name(name, &other.name)) {
        let name = quote(name);
        let predicate = format!("is {name}, like an earlier stage's, but each needs its own");
        return Err(refusal(CalendarErrorKind::Inconsistent, predicate));
    }
    Ok(())
}

/// `ends` says whether another stage follows this one.
#[inline]
fn check_length(lasts: Option<SpanParts>, ends: bool) -> Result<(), CalendarError> {
    let Some(parts) = lasts else {
        if !ends {
            return Ok(());
        }
        let predicate = "is missing, but only a last stage with no `then` goes on for ever";
        return Err(refusal(CalendarErrorKind::Inconsistent, predicate));
    };
    let (kind, rule) = if !ends {
        let rule = "nothing follows the last stage: leave this out, or name a stage in `then`";
        (CalendarErrorKind::Inconsistent, rule)
    } else if parts.is_negative() || parts == SpanParts::default() {
        (CalendarErrorKind::OutOfRange, "must be above 0")
    } else if parts.microseconds() >= 1_000_000 {
        // Its text would read back as other parts.
        let rule = "its microseconds must make less than a second";
        (CalendarErrorKind::OutOfRange, rule)
    } else {
        return Ok(());
    };
    Err(refusal(kind, format_args!("is {parts}, but {rule}")))
}
