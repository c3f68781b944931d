//! Prints a date, one item of a pattern after another.

use alloc::string::String;
use core::fmt;

use super::buffer::{Buffer, buffered};
use super::code::{Name, Number};
use super::date_pattern::{DatePattern, Step};
use super::language::Language;
use super::letters::Letters;
use super::pattern::{Item, Items, letter_at, usual_number};
use super::style::{Padding, Style};
use super::widths::Widths;
use crate::date::date_time::DateTime;
use crate::day::hours_time::HoursTime;

/// `pattern` must have been checked.
pub(super) fn print_text(
    now: &DateTime<'_>,
    language: Language<'_>,
    pattern: &str,
    out: &mut dyn fmt::Write,
) -> fmt::Result {
    buffered(out, |buffer| {
        Printer::new(now, language).text(pattern, buffer)
    })
}

pub(super) fn print_compiled(
    now: &DateTime<'_>,
    language: Language<'_>,
    pattern: &DatePattern,
    out: &mut dyn fmt::Write,
) -> fmt::Result {
    buffered(out, |buffer| {
        Printer::new(now, language).compiled(pattern, buffer, |_, _| Ok(false))
    })
}

/// Prints words that are looked up as their codes are reached. `None` keeps the calendar's own.
pub(crate) fn print_looking_up(
    now: &DateTime<'_>,
    pattern: &DatePattern,
    name: impl Fn(Name) -> Option<String>,
    ordinal: impl Fn(u32) -> Option<String>,
    out: &mut dyn fmt::Write,
) -> fmt::Result {
    buffered(out, |buffer| {
        Printer::new(now, Language::OWN).compiled(pattern, buffer, |code, buffer| {
            let (word, style) = match code {
                Item::Name(code, style) => (name(code), style),
                Item::OrdinalDay => (ordinal(now.displayed_day()), Style::PLAIN),
                _ => return Ok(false),
            };
            word.map_or(Ok(false), |word| {
                buffer
                    .styled_text(&word, style, Letters::UNICODE)
                    .map(|()| true)
            })
        })
    })
}

struct Printer<'a> {
    now: &'a DateTime<'a>,
    /// That of `now`, split once for all codes.
    time: HoursTime,
    widths: &'a Widths,
    language: Language<'a>,
}

impl<'a> Printer<'a> {
    #[inline]
    fn new(now: &'a DateTime<'a>, language: Language<'a>) -> Self {
        Self {
            now,
            time: now.time(),
            widths: &now.model().widths,
            language,
        }
    }

    #[inline(always)]
    fn text(&self, pattern: &str, buffer: &mut Buffer<'_, '_>) -> fmt::Result {
        let mut rest = pattern.as_bytes();
        // It passes over the usual items without making them, as `pattern::check` does.
        while let [byte, after @ ..] = rest {
            rest = if *byte != b'%' {
                buffer.byte(*byte)?;
                after
            } else if let Some((number, style, after)) = usual_number(after) {
                self.number(number, style, buffer)?;
                after
            } else if let Some(&Item::Name(name, style)) = letter_at(after) {
                self.name(name, style, buffer)?;
                &after[1..]
            } else {
                let items = Items(&pattern[pattern.len() - rest.len()..]);
                buffer
                    .lend(|buffer| self.first_item(items, buffer))?
                    .0
                    .as_bytes()
            };
        }
        Ok(())
    }

    /// `stand_in` sees each code first, and returns whether it has printed it.
    #[inline(always)]
    fn compiled(
        &self,
        pattern: &DatePattern,
        buffer: &mut Buffer<'_, '_>,
        stand_in: impl Fn(Item<'_>, &mut Buffer<'_, '_>) -> Result<bool, fmt::Error>,
    ) -> fmt::Result {
        buffer.text(&pattern.opening)?;
        let mut steps = pattern.steps.iter();
        while let Some(mut step) = steps.next() {
            match step.code {
                code if stand_in(code, buffer)? => {}
                Item::Number(number, style) => self.number(number, style, buffer)?,
                Item::Name(name, style) => self.name(name, style, buffer)?,
                Item::GroupStart => {
                    let is_end = |step: &&Step| step.code == Item::GroupEnd;
                    let group = steps.clone().take_while(|step| !is_end(step));
                    if self.lacks_any(group.map(|step| step.code)) {
                        step = steps.find(is_end).ok_or(fmt::Error)?;
                    }
                }
                other => buffer.lend(|buffer| self.item(other, buffer))?,
            }
            buffer.text(&step.then)?;
        }
        Ok(())
    }

    /// Prints the first of `items`, and returns those that are still to be printed.
    #[inline(never)]
    fn first_item<'p>(
        &self,
        mut items: Items<'p>,
        buffer: &mut Buffer<'_, '_>,
    ) -> Result<Items<'p>, fmt::Error> {
        match items.next() {
            Some(Ok(Item::GroupStart)) if self.lacks_any(items.clone().rest_of_group()) => {
                items.rest_of_group().for_each(drop);
            }
            Some(Ok(item)) => self.item(item, buffer)?,
            Some(Err(_)) | None => return Err(fmt::Error),
        }
        Ok(items)
    }

    #[inline(never)]
    fn item(&self, item: Item<'_>, buffer: &mut Buffer<'_, '_>) -> fmt::Result {
        match item {
            Item::Literal(text) => buffer.text(text),
            Item::Number(number, style) => self.number(number, style, buffer),
            Item::Name(name, style) => self.name(name, style, buffer),
            Item::Fraction(digits) => {
                let kept = self.time.microsecond() * 1_000 / 10u32.pow(9 - u32::from(digits));
                buffer.number(kept.into(), digits.into(), Padding::Zeros)
            }
            Item::OrdinalDay => {
                let day = self.now.displayed_day();
                buffer.number(day.into(), 1, Padding::None)?;
                buffer.text(self.language.ordinal_ending(day))
            }
            Item::Shorthand(codes) => self.text(codes, buffer),
            Item::GroupStart | Item::GroupEnd => Ok(()),
        }
    }

    #[inline(always)]
    fn number(&self, number: Number, style: Style, buffer: &mut Buffer<'_, '_>) -> fmt::Result {
        match number.value(self.now, self.time) {
            Some(value) => {
                buffer.number(value, style.width_or(self.widths.of(number)), style.padding)
            }
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn name(&self, name: Name, style: Style, buffer: &mut Buffer<'_, '_>) -> fmt::Result {
        match self.language.name(name, self.now) {
            Some(text) if style == Style::PLAIN => buffer.text(text),
            Some(text) => buffer
                .lend(|buffer| buffer.styled_text(text, style, self.language.letters(self.now))),
            None => Ok(()),
        }
    }

    /// Whether any code of `group` gives nothing, so that the group is left out.
    #[cold]
    fn lacks_any<'p>(&self, mut group: impl Iterator<Item = Item<'p>>) -> bool {
        group.any(|item| match item {
            Item::Number(number, _) => number.value(self.now, self.time).is_none(),
            Item::Name(name, _) => name.value(self.now).is_none(),
            _ => false,
        })
    }
}
