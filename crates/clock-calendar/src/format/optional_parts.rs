//! The parts that some of a calendar's dates have and others lack.
//!
//! A code for a part that a date lacks prints nothing. When reading, such a code could take the
//! text of the next one, so the parser tries each way in which the date may lack parts.

use alloc::vec;
use alloc::vec::Vec;

use super::code::{Name, Number};
use super::pattern::Item;
use crate::calendar::definition::Definition;
use crate::named_cycle::kinds::CycleCount;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OptionalPart {
    /// A day outside the week has none.
    Weekday,
    /// An intercalary month or unnumbered part has none.
    MonthNumber,
    /// A year before the first era has none.
    Era,
    /// Such a month or part of one day has none.
    DayInMonth,
    /// Intercalary and unnumbered days have none in a cycle that counts the days of the month.
    Stage,
    /// A date in a cycle's gap has no stage. Each kind doubles the ways to try, so cycles that are
    /// four apart share one.
    Gap(u8),
    /// A day between one season's end and the next one's start has none.
    Season,
}

impl OptionalPart {
    const ALL: [Self; 10] = [
        Self::Weekday,
        Self::MonthNumber,
        Self::Era,
        Self::DayInMonth,
        Self::Season,
        Self::Stage,
        Self::Gap(0),
        Self::Gap(1),
        Self::Gap(2),
        Self::Gap(3),
    ];

    /// The optional part that `item` prints, if it prints one.
    #[inline]
    pub(super) fn printed_by(item: Item<'_>, definition: &Definition) -> Option<Self> {
        match item {
            Item::Name(Name::Weekday | Name::WeekdayShort, _)
            | Item::Number(Number::Weekday | Number::WeekdayFromZero, _) => Some(Self::Weekday),
            Item::Number(Number::ShownMonth, _) => Some(Self::MonthNumber),
            Item::Number(Number::DayInMonth, _) => Some(Self::DayInMonth),
            Item::Name(Name::Era | Name::EraShort, _) => Some(Self::Era),
            Item::Name(Name::Cycle(index), _) => {
                let cycle = definition.cycles.get(usize::from(index))?;
                if cycle.names.iter().any(|name| name.is_empty()) {
                    return Some(Self::Gap(index % 4));
                }
                (cycle.counts == CycleCount::DayOfMonth).then_some(Self::Stage)
            }
            Item::Name(Name::Season, _) | Item::Number(Number::SeasonDay, _) => {
                let mut seasons = definition.seasons.iter();
                seasons
                    .any(|season| season.ends.is_some())
                    .then_some(Self::Season)
            }
            _ => None,
        }
    }
}

/// Every combination of the optional parts that `items` print, starting with none.
#[inline]
pub(super) fn absent_part_sets(
    items: &[Item<'_>],
    definition: &Definition,
) -> Vec<Vec<OptionalPart>> {
    let mut ways: Vec<Vec<OptionalPart>> = vec![Vec::new()];
    let printed = (items.iter()).filter_map(|&item| OptionalPart::printed_by(item, definition));
    let printed: Vec<OptionalPart> = printed.collect();
    for part in OptionalPart::ALL {
        if printed.contains(&part) {
            let with_it: Vec<_> = ways
                .iter()
                .map(|way| [&way[..], &[part]].concat())
                .collect();
            ways.extend(with_it);
        }
    }
    ways
}
