//! Changing data through properties, so that setting one back gives the very data back.
//!
//! Godot undoes a change by setting the property to its old value, which says nothing of comments,
//! spelling or a removed item's rarer keys. So a run of changes to one property is always applied
//! to the data from before the run. That also keeps a half-typed name from leaving any trace.

use std::collections::VecDeque;
use std::sync::OnceLock;

use godot::prelude::*;

use super::action::Action;
use super::data::Data;
use super::form::{Form, Target};
use super::path::{Path, Step, joined};
use crate::edits::is_in_editor;
use crate::fault::{Fault, Outcome, given_whole};
use crate::values::wrong_type;

/// How much earlier data is kept. The editor's share is 400 changes to the largest calendar.
const MOST_BYTES_IN_EDITOR: usize = 64 << 20;
const MOST_BYTES_IN_GAME: usize = 1 << 20;

enum Change {
    Whole,
    Field(String),
    Count(String, Action),
    /// Godot moves an item by swapping it with each one on its way, so swaps are only noted here.
    Order(Vec<Step<'static>>, Vec<usize>),
}

struct Run<D> {
    change: Change,
    before: D,
    /// It is 0 until `before` has been shrunk.
    bytes: usize,
}

pub(crate) struct Editing<D> {
    /// It is empty only while the last run is an order that has not been applied.
    now: OnceLock<D>,
    runs: VecDeque<Run<D>>,
}

impl<D: Data + Default> Default for Editing<D> {
    fn default() -> Self {
        Self {
            now: D::default().into(),
            runs: VecDeque::new(),
        }
    }
}

impl<D: Data + Default> Editing<D> {
    pub(crate) fn now(&self) -> &D {
        self.now.get_or_init(|| match self.runs.back() {
            Some(Run {
                change: Change::Order(list, order),
                before,
                ..
            }) => before
                .reordered(list, order)
                .unwrap_or_else(|_| before.clone()),
            _ => D::default(),
        })
    }

    /// Returns whether the data has been read since the last swap.
    pub(crate) fn is_settled(&self) -> bool {
        self.now.get().is_some()
    }

    /// Takes data that was changed in some other way than through the lists.
    pub(crate) fn replace(&mut self, data: D) {
        if *self.now() == data {
            return;
        }
        match self.runs.back() {
            Some(Run {
                change: Change::Whole,
                before,
                ..
            }) if *before == data => self.end_run(),
            Some(Run {
                change: Change::Whole,
                ..
            })
            | None => self.now = data.into(),
            Some(_) => self.begin_run(Change::Whole, data),
        }
    }

    /// Returns whether anything changed.
    pub(crate) fn set(
        &mut self,
        property: &str,
        target: &Target,
        value: &Variant,
        owner: &Gd<Resource>,
    ) -> Outcome<bool> {
        let (change, value) = match target {
            Target::Field(..) => (Change::Field(property.into()), value.clone()),
            Target::Count(_, list) => (
                Change::Count(property.into(), Action::on(owner)),
                given_count(value, list.most.max(self.largest(target)))?,
            ),
        };
        let now = self.now();
        if read(now, target).as_ref() == Some(&value) {
            return Ok(false);
        }
        let run = self.runs.back().filter(|run| change.continues(&run.change));
        let (base, is_in_run) = run.map_or((now, false), |run| (&run.before, true));
        let old = read(base, target).ok_or_else(|| Fault::argument("the list has no such item"))?;
        if old == value {
            self.end_run();
            return Ok(true);
        }
        let (data, path) = match target {
            Target::Field(item, field) => (base.written(item, field, &value)?, item),
            Target::Count(path, list) => {
                (base.resized(path, list, value.to::<i64>() as usize)?, path)
            }
        };
        // Godot undoes a change to an inner list in several steps, the last of which leads back.
        let is_inner = path.len() > 2;
        let earlier = is_inner.then(|| {
            self.runs
                .iter()
                .rposition(|run| run.before.looks_like(&data))
        });
        if let Some(index) = earlier.flatten() {
            self.runs.truncate(index + 1);
            self.end_run();
        } else if is_in_run {
            self.now = data.into();
        } else {
            self.begin_run(change, data);
        }
        Ok(true)
    }

    /// A list that a file made too long can still be shortened item by item, and that be undone.
    fn largest(&self, target: &Target) -> usize {
        let Target::Count(path, _) = target else {
            return 0;
        };
        self.runs
            .back()
            .map_or(0, |run| run.before.count(path))
            .max(self.now().count(path))
    }

    /// Returns whether anything changed. To undo a removal, Godot also swaps with an item past the end.
    pub(crate) fn swap(&mut self, list: &'static str, first: i64, second: i64) -> Outcome<bool> {
        let list = joined(&[], list);
        let is_in_run = matches!(self.runs.back(), Some(Run { change: Change::Order(path, _), .. }) if *path == list);
        let count = match self.runs.back() {
            Some(run) if is_in_run => run.before.count(&list),
            _ => self.now().count(&list),
        };
        let index = |it: i64| usize::try_from(it).ok().filter(|&it| it < count);
        let Some((first, second)) = index(first).zip(index(second)).filter(|(a, b)| a != b) else {
            return Ok(false);
        };
        if !is_in_run {
            let order: Vec<usize> = (0..count).collect();
            let unmoved = self.now().reordered(&list, &order)?;
            self.begin_run(Change::Order(list, order), unmoved);
        }
        if let Some(Run {
            change: Change::Order(_, order),
            ..
        }) = self.runs.back_mut()
        {
            order.swap(first, second);
            self.now.take();
            if order[first] == first && order.is_sorted() {
                self.end_run();
            }
        }
        Ok(true)
    }

    fn begin_run(&mut self, change: Change, data: D) {
        let before = self.now().clone();
        self.now = data.into();
        if let Some(last) = self.runs.back_mut() {
            last.bytes = last.before.shrink() + size_of::<Run<D>>();
        }
        let most = if is_in_editor() {
            MOST_BYTES_IN_EDITOR
        } else {
            MOST_BYTES_IN_GAME
        };
        let mut bytes: usize = self.runs.iter().map(|run| run.bytes).sum();
        while bytes > most
            && let Some(oldest) = self.runs.pop_front()
        {
            bytes -= oldest.bytes;
        }
        self.runs.push_back(Run {
            change,
            before,
            bytes: 0,
        });
    }

    fn end_run(&mut self) {
        if let Some(run) = self.runs.pop_back() {
            self.now = run.before.into();
        }
    }
}

impl Change {
    fn continues(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::Field(property), Self::Field(last)) => property == last,
            (Self::Count(property, action), Self::Count(last, earlier)) => {
                property == last && !action.comes_after(*earlier)
            }
            _ => false,
        }
    }
}

/// Returns the value of a property, unless there is no such field or item.
pub(crate) fn get<D: Data>(
    form: &'static Form,
    property: &StringName,
    data: impl FnOnce() -> Option<D>,
) -> Option<Variant> {
    let property = GString::from(property);
    if !super::form::may_have(form, property.chars()) {
        return None;
    }
    let target = super::form::target(form, &property.to_string())?;
    read(&data()?, &target)
}

fn read(data: &impl Data, target: &Target) -> Option<Variant> {
    match target {
        Target::Field(item, field) => has_items(data, item).then(|| data.read(item, field)),
        Target::Count(list, _) => {
            has_items(data, list).then(|| (data.count(list) as i64).to_variant())
        }
    }
}

fn has_items(data: &impl Data, path: &Path) -> bool {
    path.iter().enumerate().all(|(depth, step)| match step {
        Step::Index(index) => *index < data.count(&path[..depth]),
        Step::Key(_) => true,
    })
}

fn given_count(value: &Variant, most: usize) -> Outcome<Variant> {
    let count = value
        .try_to_relaxed::<f64>()
        .map_err(|_| wrong_type(value, "a whole number"))?;
    match given_whole("the count", count)? {
        count if (0..=most as i64).contains(&count) => Ok(count.to_variant()),
        count => Err(Fault::argument(format_args!(
            "the count is {count}, but must be from 0 to {most}"
        ))),
    }
}
