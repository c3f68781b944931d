//! When each one-shot is due, by its id.
//!
//! Among a million events, finding a line takes longer than all the rest of a delivery. So a
//! delivery strikes out no line. It only raises a mark, and every line at or below the mark is
//! void. Void lines are swept away a few at a time.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use clock_core::Timestamp;

use super::entry::{Entry, Key};
use crate::scheduler::event::EventId;

/// How many lines a page holds. The list is in pages so that growing never moves it.
const PAGE: usize = 128;
/// A sweep begins when there is a void line for this many live ones, and a few more.
const LIVE_PER_VOID: usize = 3;
const FEW: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Ledger {
    /// The first `len` lines, but for those in `hole`, are in the order of their ids.
    pages: Vec<Vec<Entry>>,
    len: usize,
    /// The room that the sweep in progress has cleared. It goes on from the hole's end.
    hole: Range<usize>,
    is_sweeping: bool,
    /// The greatest key that has been delivered. It is never below [`Key::START`], so that a line
    /// is struck out by giving it [`Timestamp::MIN`].
    mark: Key,
    /// The few events that have no line: those put at or below the mark, where a line would be
    /// void.
    strays: BTreeMap<EventId, Timestamp>,
}

impl Ledger {
    pub(super) const fn new() -> Self {
        Self {
            pages: Vec::new(),
            len: 0,
            hole: 0..0,
            is_sweeping: false,
            mark: Key::START,
            strays: BTreeMap::new(),
        }
    }

    /// When the event with this id is due, if it is pending.
    #[inline]
    pub(super) fn get(&self, id: EventId) -> Option<Timestamp> {
        let line = self.find(id).map(|index| self.line(index).at);
        line.or_else(|| self.strays.get(&id).copied())
    }

    /// Enters an event, whose id must be above all others.
    #[inline]
    pub(super) fn push(&mut self, line: Entry) {
        if line.key() <= self.mark {
            self.strays.insert(line.id, line.at);
            return;
        }
        match self.pages.get_mut(self.len / PAGE) {
            Some(page) if page.len() > self.len % PAGE => page[self.len % PAGE] = line,
            Some(page) => page.push(line),
            None => self.add_page(line),
        }
        self.len += 1;
    }

    /// Changes when an event is due, and returns when it was, if it is pending.
    #[inline]
    pub(super) fn replace(&mut self, id: EventId, at: Timestamp) -> Option<Timestamp> {
        let Some(index) = self.find(id) else {
            return Some(core::mem::replace(self.strays.get_mut(&id)?, at));
        };
        if Key::new(at, id) <= self.mark {
            self.strays.insert(id, at);
        }
        Some(core::mem::replace(&mut self.line_mut(index).at, at))
    }

    /// Strikes out an event, and returns when it was due, if it is pending.
    #[inline]
    pub(super) fn remove(&mut self, id: EventId) -> Option<Timestamp> {
        let Some(index) = self.find(id) else {
            return self.strays.remove(&id);
        };
        let at = &mut self.line_mut(index).at;
        Some(core::mem::replace(at, Timestamp::MIN))
    }

    /// Notes the delivery of the event with this key, which was the least of all.
    #[inline]
    pub(super) fn deliver(&mut self, key: Key, id: EventId) {
        self.mark = self.mark.max(key);
        if !self.strays.is_empty() {
            self.strays.remove(&id);
        }
    }

    /// Does a little upkeep after an event has gone, when `live` remain. It allocates nothing.
    #[inline]
    pub(super) fn tidy(&mut self, live: usize) {
        let live = live - self.strays.len();
        if live == 0 {
            // With the mark down again, a game that starts over at an earlier time makes no strays.
            (self.len, self.hole, self.is_sweeping) = (0, 0..0, false);
            self.mark = Key::START;
        } else if self.is_sweeping || self.len > live + live / LIVE_PER_VOID + FEW {
            self.sweep_page();
        }
        // Enough is kept for the lines that will come before the next sweep.
        if self.pages.len() * PAGE > self.len.max(live + live / 2) + 2 * PAGE {
            self.pages.pop();
        }
    }

    /// Shortens the list of pages if most of it is unused. It may allocate.
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.pages.capacity() > 4 * self.pages.len() + 4 {
            self.pages.shrink_to(2 * self.pages.len());
        }
    }

    /// Moves the hole past the rest of one page.
    fn sweep_page(&mut self) {
        let Range { mut start, end } = self.hole;
        let new_end = (end / PAGE * PAGE + PAGE).min(self.len);
        let lines = &self.pages[end / PAGE][end % PAGE..][..new_end - end];
        let (mut kept, mut count) = ([lines[0]; PAGE], 0);
        for &line in lines {
            // Copying every line, live or not, saves a branch that cannot be predicted.
            kept[count % PAGE] = line;
            count += usize::from(line.key() > self.mark);
        }
        let mut kept = &kept[..count];
        while !kept.is_empty() {
            let part;
            (part, kept) = kept.split_at(kept.len().min(PAGE - start % PAGE));
            self.pages[start / PAGE][start % PAGE..][..part.len()].copy_from_slice(part);
            start += part.len();
        }
        self.hole = start..new_end;
        self.is_sweeping = new_end < self.len;
        if !self.is_sweeping {
            (self.len, self.hole) = (start, 0..0);
        }
    }

    /// The index of the live line with this id.
    fn find(&self, id: EventId) -> Option<usize> {
        let is_swept = self.hole.start > 0 && id <= self.line(self.hole.start - 1).id;
        let (mut first, mut count) = match is_swept {
            true => (0, self.hole.start),
            false => (self.hole.end, self.len - self.hole.end),
        };
        while count > 1 {
            let half = count / 2;
            if self.line(first + half).id <= id {
                first += half;
            }
            count -= half;
        }
        let line = (count == 1).then(|| self.line(first))?;
        (line.id == id && line.key() > self.mark).then_some(first)
    }

    #[cold]
    fn add_page(&mut self, first: Entry) {
        // The first page grows by doubling, since many schedulers never need a whole one.
        let mut page = Vec::with_capacity(if self.pages.is_empty() { 4 } else { PAGE });
        page.push(first);
        self.pages.push(page);
    }

    #[inline]
    fn line(&self, index: usize) -> &Entry {
        &self.pages[index / PAGE][index % PAGE]
    }

    #[inline]
    fn line_mut(&mut self, index: usize) -> &mut Entry {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}
