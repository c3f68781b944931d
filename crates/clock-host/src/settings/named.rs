//! Values under names that are unique in any letter case.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use clock_calendar::__private::checks::{Locate, check_count, check_name, refusal};
use clock_calendar::__private::maps::SortedMap;
use clock_calendar::__private::names::{folded, quote};
use clock_calendar::{Error as CalendarError, ErrorKind as CalendarErrorKind};

use crate::error::{Error, ErrorKind};

pub(super) const MOST_NAMED: usize = 10_000;

/// The key is the folded name, so that finding a clash takes no pass over the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Named<T>(SortedMap<String, Arc<(String, T)>>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(SortedMap::new())
    }
}

impl<T> Named<T> {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> + Clone {
        self.0.iter().map(|(_, named)| (named.0.as_str(), &named.1))
    }

    /// The value with this name in any letter case, and its name as it was given.
    pub(crate) fn get(&self, name: &str) -> Option<(&str, &T)> {
        // A name that is folded already needs no copy.
        let (name, value) = &**self.0.get(name).or_else(|| self.0.get(&folded(name)))?;
        Some((name, value))
    }

    /// The same, with an error that calls the value a `noun`.
    pub(crate) fn find(&self, name: &str, noun: &str) -> Result<(&str, &T), Error> {
        self.get(name).ok_or_else(|| {
            let message = format!("the settings have no {noun} named {}", quote(name));
            Error::new(ErrorKind::UnknownName, message)
        })
    }

    /// `noun` is what an error calls a value.
    pub(crate) fn add(&mut self, name: &str, value: T, noun: &str) -> Result<(), CalendarError> {
        check_count(self.0.len() + 1, MOST_NAMED)?;
        check_name(name).at(name)?;
        if let Some((other, _)) = self.get(name) {
            let other = quote(other);
            let predicate = format!("has the name of the {noun} {other}, but each needs its own");
            return Err(refusal(CalendarErrorKind::Inconsistent, predicate).at(name));
        }
        self.0.insert(folded(name), Arc::new((name.into(), value)));
        Ok(())
    }
}
