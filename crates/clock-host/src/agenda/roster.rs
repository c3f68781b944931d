//! Things by id and by the time at which each is next due, in little memory.

use alloc::vec::Vec;

use clock_core::Timestamp;

use crate::scheduler::event::EventId;
use crate::scheduler::queue::Keys;

/// The most things in a page. They lie in pages so that no call moves them all.
const PAGE: usize = 64;

pub(crate) trait Timed {
    /// When it is next due, if ever. That may depend on nothing but the thing itself.
    fn due(&self) -> Option<Timestamp>;
}

#[derive(Clone, Debug)]
struct Page<T> {
    /// No id here is below this, and every id of an earlier page is.
    floor: EventId,
    things: Vec<(EventId, T)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Roster<T> {
    pages: Vec<Page<T>>,
    order: Keys,
    len: usize,
}

impl<T: Timed> Roster<T> {
    pub(crate) const fn new() -> Self {
        Self {
            pages: Vec::new(),
            order: Keys::new(),
            len: 0,
        }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// The earliest that is due, and of those the oldest.
    #[inline]
    pub(crate) fn first(&self) -> Option<(Timestamp, EventId)> {
        self.order.first()
    }

    #[inline]
    pub(crate) fn next_due(&self) -> Option<Timestamp> {
        self.first().map(|(at, _)| at)
    }

    /// Everything, in the order of the ids.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (EventId, &T)> + Clone {
        let things = self.pages.iter().flat_map(|page| &page.things);
        things.map(|(id, thing)| (*id, thing))
    }

    pub(crate) fn get(&self, id: EventId) -> Option<&T> {
        let (page, index) = self.find(id)?;
        Some(&self.pages[page].things[index].1)
    }

    /// Adds a thing, whose id must be above all others.
    pub(crate) fn push(&mut self, id: EventId, thing: T) {
        self.order.requeue(id, None, thing.due());
        self.len += 1;
        match self.pages.last_mut() {
            Some(page) if page.things.len() < PAGE => {
                let len = page.things.len();
                if len == page.things.capacity() {
                    page.things.reserve_exact(len.clamp(1, PAGE - len));
                }
                page.things.push((id, thing));
            }
            _ => self.pages.push(Page {
                floor: id,
                things: [(id, thing)].into(),
            }),
        }
    }

    /// Changes a thing, and its place in time with it.
    pub(crate) fn edit<R>(&mut self, id: EventId, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (page, index) = self.find(id)?;
        let thing = &mut self.pages[page].things[index].1;
        let before = thing.due();
        let result = change(thing);
        self.order.requeue(id, before, thing.due());
        Some(result)
    }

    pub(crate) fn remove(&mut self, id: EventId) -> Option<T> {
        let (page, index) = self.find(id)?;
        let (_, thing) = self.pages[page].things.remove(index);
        self.order.requeue(id, thing.due(), None);
        self.order.trim();
        self.len -= 1;
        self.tidy(page);
        Some(thing)
    }

    /// Gives back the room of a page that has lost a thing.
    fn tidy(&mut self, index: usize) {
        let len_of = |index: usize| self.pages.get(index).map(|page| page.things.len());
        let is_thin = |first: usize| {
            let lens = len_of(first).zip(len_of(first + 1));
            lens.is_some_and(|(one, next)| one.min(next) == 0 || one + next <= PAGE / 2)
        };
        let pair = [index.saturating_sub(1), index];
        let index = match pair.into_iter().find(|&first| is_thin(first)) {
            Some(first) => {
                let mut next = self.pages.remove(first + 1).things;
                self.pages[first].things.append(&mut next);
                first
            }
            None => index,
        };
        // The last page is the one that fills.
        let is_last = index + 1 == self.pages.len();
        let things = &mut self.pages[index].things;
        if !is_last && things.capacity() > things.len() + things.len() / 16 {
            things.shrink_to_fit();
        }
        if self.pages.capacity() > 4 * self.pages.len() {
            self.pages.shrink_to(2 * self.pages.len());
        }
    }

    fn find(&self, id: EventId) -> Option<(usize, usize)> {
        let page = last_up_to(id, &self.pages, |page| page.floor)?;
        let things = &self.pages[page].things;
        let index = last_up_to(id, things, |(id, _)| *id)?;
        (things[index].0 == id).then_some((page, index))
    }
}

/// The place of the last of `sorted` whose id is at most `id`. Ids are mostly spread evenly, so a
/// first guess by proportion saves a search its many misses of the cache.
#[inline]
fn last_up_to<T>(id: EventId, sorted: &[T], id_of: impl Fn(&T) -> EventId) -> Option<usize> {
    let (id, number) = (id.0.get(), |item: &T| id_of(item).0.get());
    let (least, most, last) = (
        number(sorted.first()?),
        number(sorted.last()?),
        sorted.len() - 1,
    );
    if id >= most {
        return Some(last);
    }
    // This is below `last`, since `id` is below `most`.
    let guess = (id.checked_sub(least)?.saturating_mul(last as u64) / (most - least)) as usize;
    let rest = match number(&sorted[guess]) {
        found if found > id => 0..guess,
        found if found == id || number(&sorted[guess + 1]) > id => return Some(guess),
        _ => guess + 1..last,
    };
    Some(rest.start + sorted[rest].partition_point(|item| number(item) <= id) - 1)
}
