//! A pattern that is read once and printed many times.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::pattern::{self, Item, Items};
use crate::error::Error;

/// A date pattern that has been checked and taken apart, for text that is printed in every frame.
///
/// [`DateTime::format`](crate::DateTime::format) reads its pattern at each call, and can fail each
/// time. With a `DatePattern` a mistake shows once, when the game starts or the player changes a
/// setting, and [`DateTime::format_with`](crate::DateTime::format_with) is then quicker and cannot
/// fail. It belongs to no calendar, so one pattern serves every clock and language.
///
/// # Examples
/// ```
/// use clock_calendar::{DatePattern, GameCalendar, Micros, Timestamp};
///
/// let clock_face = DatePattern::new("%a %-I:%M %P")?;
/// let calendar = GameCalendar::four_seasons();
///
/// let mut label = String::new();
/// for minutes in [0, 390] {
///     let now = calendar.date_time(Timestamp::EPOCH + Micros::from_secs(minutes * 60));
///     label.clear();
///     now.format_with(&clock_face).write_to(&mut label)?;
/// }
/// assert_eq!(label, "Mon 6:30 am");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DatePattern {
    text: Box<str>,
    /// The literal text before the first code.
    pub(super) opening: String,
    pub(super) steps: Vec<Step>,
}

/// A code, which is neither a literal nor a shorthand, and the literal text after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) code: Item<'static>,
    pub(super) then: String,
}

impl DatePattern {
    /// Reads `pattern`, whose codes are those of [`DateTime::format`](crate::DateTime::format).
    ///
    /// # Errors
    /// Returns an error if the pattern has an unknown code, or a group that is nested or not
    /// closed.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DatePattern, ErrorKind};
    ///
    /// assert_eq!(DatePattern::new("%H:%M")?.as_str(), "%H:%M");
    /// assert_eq!(DatePattern::new("%H:%Q").unwrap_err().kind(), ErrorKind::Parse);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn new(pattern: &str) -> Result<Self, Error> {
        pattern::check(pattern)?;
        let mut compiled = Self {
            text: pattern.into(),
            opening: String::new(),
            steps: Vec::new(),
        };
        compiled.add(pattern);
        Ok(compiled)
    }

    /// Returns the text that the pattern was made from.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    fn add(&mut self, pattern: &str) {
        for item in Items(pattern).flatten() {
            let code = match item {
                Item::Literal(text) => {
                    let last = self.steps.last_mut().map(|step| &mut step.then);
                    last.unwrap_or(&mut self.opening).push_str(text);
                    continue;
                }
                Item::Shorthand(codes) => {
                    self.add(codes);
                    continue;
                }
                // Each is made anew, so that it no longer borrows from `pattern`.
                Item::Number(number, style) => Item::Number(number, style),
                Item::Name(name, style) => Item::Name(name, style),
                Item::Fraction(digits) => Item::Fraction(digits),
                Item::OrdinalDay => Item::OrdinalDay,
                Item::GroupStart => Item::GroupStart,
                Item::GroupEnd => Item::GroupEnd,
            };
            let then = String::new();
            self.steps.push(Step { code, then });
        }
    }
}

impl FromStr for DatePattern {
    type Err = Error;

    #[inline]
    fn from_str(pattern: &str) -> Result<Self, Error> {
        Self::new(pattern)
    }
}

impl fmt::Debug for DatePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DatePattern").field(&self.text).finish()
    }
}
