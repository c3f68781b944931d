//! Events for one clock, and their delivery.

pub(crate) mod binder;
pub(crate) mod event;
pub(crate) mod follow;
mod followed;
pub(crate) mod plan;
pub(crate) mod queue;
pub(crate) mod resumption;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

use clock_calendar::__private::rules::{BoundRule, Budget};
use clock_calendar::{GameCalendar, Recurrence};
use clock_core::Timestamp;
pub use event::{CatchUp, Due, EventId, Follow, Pending};
use event::{Repeat, Rule};
pub use followed::{Dropped, Followed};
use queue::Queue;

use crate::error::{Error, ErrorKind};

/// Events for one clock: each is delivered once, in time order, with its own timestamp, however far
/// time jumps.
///
/// Events are data of your own type `E`, usually an enum, and the game pulls them. So they can be
/// saved and cloned, and a handler is ordinary code that may schedule and cancel. Events due at the
/// same moment come in the order of scheduling. A frame with nothing due costs the same however
/// many are pending, and scheduling or cancelling one never goes through all of them.
///
/// # Examples
/// ```
/// use clock_host::{CatchUp, GameCalendar, Micros, Recurrence, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_at(at(90), "bread is done");
/// agenda.schedule_every(at(0), Recurrence::each_minute(), CatchUp::Each, "tick")?;
///
/// let mut log = Vec::new();
/// while let Some(due) = agenda.pop_due(at(150)) {
///     log.push((due.at(), due.into_payload()));
/// }
/// assert_eq!(log, [(at(60), "tick"), (at(90), "bread is done"), (at(120), "tick")]);
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone)]
pub struct Scheduler<E> {
    pub(crate) calendar: GameCalendar,
    pub(crate) next_id: NonZeroU64,
    pub(crate) queue: Queue<E>,
}

impl<E> Scheduler<E> {
    /// Creates an empty scheduler whose rules are read in `calendar`, which should be its clock's.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock, Scheduler};
    ///
    /// let clock = GameClock::new(GameCalendar::four_seasons());
    /// let agenda: Scheduler<&str> = Scheduler::new(clock.calendar().clone());
    /// assert_eq!(agenda.next_due(), None);
    /// ```
    pub fn new(calendar: GameCalendar) -> Self {
        Self {
            calendar,
            next_id: NonZeroU64::MIN,
            queue: Queue::new(),
        }
    }

    /// Returns the calendar in which the scheduler's rules are read.
    pub const fn calendar(&self) -> &GameCalendar {
        &self.calendar
    }

    /// Schedules `payload` once, for `at`, and returns the event's id. If that moment has passed,
    /// the event is due at once.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Micros, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// agenda.schedule_at(at(90), "bread is done");
    /// assert!(agenda.pop_due(at(89)).is_none());
    /// assert!(agenda.pop_due(at(90)).is_some());
    /// ```
    #[doc(alias("Invoke", "create_timer", "WaitForSeconds"))]
    #[inline]
    pub fn schedule_at(&mut self, at: Timestamp, payload: E) -> EventId {
        self.add(at, None, payload)
    }

    /// Schedules `payload` for each occurrence of `rule` after `after`, which is usually the
    /// clock's reading. `catch_up` says whether a backlog is delivered one by one. The event keeps
    /// its id until it is cancelled.
    ///
    /// # Errors
    /// Returns an error if the rule names something that the calendar lacks, if it never occurs
    /// after `after`, or if the search for its first occurrence passes
    /// [its limit](clock_calendar::limits::SEARCH_DAYS).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CatchUp, GameCalendar, Micros, Recurrence, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// agenda.schedule_every(at(0), Recurrence::each_day(), CatchUp::Each, "wages")?;
    /// let paydays = core::iter::from_fn(|| agenda.pop_due(at(3 * 86_400)));
    /// assert_eq!(paydays.count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "InvokeRepeating")]
    pub fn schedule_every(
        &mut self,
        after: Timestamp,
        rule: Recurrence,
        catch_up: CatchUp,
        payload: E,
    ) -> Result<EventId, Error> {
        let budget = Budget::default();
        let bound = BoundRule::new(&self.calendar, &rule, &budget)?;
        let at = bound.first(&self.calendar, after, &budget)?.known()?;
        let at = at.ok_or_else(|| Error::overflow("the rule's first occurrence"))?;
        let rule = Rule {
            recurrence: rule,
            bound,
            catch_up,
        };
        let repeat = Repeat {
            rule: &rule,
            starts_after: after,
            mark: None,
        };
        Ok(self.add(at, Some(repeat), payload))
    }

    #[inline]
    fn add(&mut self, at: Timestamp, repeat: Option<Repeat>, payload: E) -> EventId {
        let id = self.new_id();
        self.queue.push(id, at, repeat, payload);
        id
    }

    /// An id that no event has had, or will have.
    #[inline]
    pub(crate) const fn new_id(&mut self) -> EventId {
        let id = EventId(self.next_id);
        // A loaded counter is below 2^63, and no run schedules 2^63 events more.
        self.next_id = self.next_id.saturating_add(1);
        id
    }

    /// Removes an event and returns its payload, or `None` if it has already been delivered or
    /// cancelled.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Micros, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// let raid = agenda.schedule_at(at(60), "raid");
    /// assert_eq!(agenda.cancel(raid), Some("raid"));
    /// assert_eq!(agenda.cancel(raid), None);
    /// ```
    #[doc(alias = "CancelInvoke")]
    pub fn cancel(&mut self, id: EventId) -> Option<E> {
        self.queue.remove(id)
    }

    /// Cancels every event for which `keep` gives `false`. It asks about each pending event once,
    /// in the order of scheduling. Those that stay keep their ids and their order.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Scheduler, Timestamp};
    ///
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// for event in [("goat", "eats"), ("hen", "lays"), ("goat", "sleeps")] {
    ///     agenda.schedule_at(Timestamp::EPOCH, event);
    /// }
    /// agenda.retain(|event| event.payload().0 != "goat");
    /// assert_eq!(agenda.len(), 1);
    /// ```
    pub fn retain(&mut self, keep: impl FnMut(Pending<'_, E>) -> bool) {
        self.queue.retain(keep);
    }

    /// Returns a copy of this scheduler in which `convert` has replaced each payload. Ids, times,
    /// rules and order are kept, so use it to save payloads in another form than they are run in.
    ///
    /// # Errors
    /// Returns the first error of `convert`, which is called in the order of scheduling.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Scheduler, Timestamp};
    ///
    /// let mut texts = Scheduler::new(GameCalendar::gregorian());
    /// let id = texts.schedule_at(Timestamp::EPOCH, "42");
    /// let numbers = texts.try_map(|event| event.payload().parse::<u8>())?;
    /// assert_eq!(numbers.get(id).map(|event| *event.payload()), Some(42));
    /// # Ok::<(), std::num::ParseIntError>(())
    /// ```
    pub fn try_map<T, Failure>(
        &self,
        mut convert: impl FnMut(Pending<'_, E>) -> Result<T, Failure>,
    ) -> Result<Scheduler<T>, Failure> {
        let mut queue: Queue<T> = Queue::new();
        for event in self.queue.iter() {
            queue.push(event.id(), event.at(), event.repeat, convert(event)?);
        }
        Ok(Scheduler {
            calendar: self.calendar.clone(),
            next_id: self.next_id,
            queue,
        })
    }

    /// Makes an event next due at `at`. It keeps its id, and its place among events of the same
    /// moment. A repeating one then goes on by its rule from `at`.
    ///
    /// To park an event, reschedule it to [`Timestamp::MAX`]. No jump moves it from there.
    ///
    /// # Errors
    /// Returns an error if the event has already been delivered or cancelled.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Micros, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// let torch = agenda.schedule_at(at(60), "torch burns out");
    /// agenda.reschedule(torch, at(180))?; // The player adds oil.
    /// assert_eq!(agenda.next_due(), Some(at(180)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reschedule(&mut self, id: EventId, at: Timestamp) -> Result<(), Error> {
        if self.queue.reschedule(id, at) {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::UnknownEvent,
            format_args!(
                "event {} is not pending: it was delivered or cancelled",
                id.0
            ),
        ))
    }

    /// Returns when the earliest pending event is due, or `None` if there is none. That is how long
    /// a server may sleep, or how far a game may skip. It takes constant time.
    #[inline]
    pub fn next_due(&self) -> Option<Timestamp> {
        self.queue.earliest()
    }

    /// Returns when the earliest pending event that is not [`CatchUp::Latest`] is due. That is as
    /// far as a clock can run before a handler must see it, since `Latest` events are folded up to
    /// wherever it stops. It takes constant time.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{CatchUp, GameCalendar, Micros, Recurrence, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// agenda.schedule_every(at(0), Recurrence::each_minute(), CatchUp::Latest, "income")?;
    /// assert_eq!(agenda.next_stop(), None);
    /// agenda.schedule_at(at(90), "upgrade");
    /// assert_eq!((agenda.next_due(), agenda.next_stop()), (Some(at(60)), Some(at(90))));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn next_stop(&self) -> Option<Timestamp> {
        self.queue.earliest_stop()
    }

    /// Returns the event with this id, or `None` if it has been delivered or cancelled.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, Micros, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// let smelting = agenda.schedule_at(at(60), "iron bar");
    /// let left = agenda.get(smelting).map(|event| event.at() - at(45));
    /// assert_eq!(left, Some(Micros::from_secs(15)));
    /// ```
    pub fn get(&self, id: EventId) -> Option<Pending<'_, E>> {
        self.queue.get(id)
    }

    /// Returns every pending event, the earliest first. It sorts them, so it is for a journal
    /// screen, not for each frame.
    pub fn pending(
        &self,
    ) -> impl ExactSizeIterator<Item = Pending<'_, E>> + DoubleEndedIterator + Clone {
        let mut events: Vec<Pending<'_, E>> = self.queue.iter().collect();
        events.sort_by_key(Pending::at);
        events.into_iter()
    }

    /// Returns how many events are pending. A repeating one counts once.
    pub const fn len(&self) -> usize {
        self.queue.len()
    }

    /// Returns whether no event is pending.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<E: Clone> Scheduler<E> {
    /// Delivers the earliest event due at or before `until`. Call it in a loop until it gives
    /// `None`.
    ///
    /// To spread a rush of events over several frames, pass the same `until` until this gives
    /// `None`. With a later one each frame, [`CatchUp::Latest`] events that have come due again
    /// move to the back, and those that were scheduled last may never have their turn.
    ///
    /// Keep that `until` in your save, if a loaded game must deliver the very same occurrences.
    ///
    /// One call may fold the backlogs of all the `Latest` events that have come due more than once,
    /// which takes time in proportion to their number.
    ///
    /// `until` may lie ahead of the clock, and the loop may stop early. That makes a sleep which
    /// can be interrupted:
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock, HoursTime, Scheduler};
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// let mut agenda = Scheduler::new(clock.calendar().clone());
    /// agenda.schedule_at(clock.date_time().next_time(HoursTime::new(3, 0, 0))?, "thunder");
    ///
    /// let mut wake_at = clock.date_time().next_time(HoursTime::new(6, 0, 0))?;
    /// while let Some(due) = agenda.pop_due(wake_at) {
    ///     clock.advance_to(due.at())?;
    ///     if *due.payload() == "thunder" {
    ///         wake_at = due.at();
    ///     }
    /// }
    /// clock.advance_to(wake_at)?;
    /// assert_eq!(clock.date_time().hour(), 3);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    #[must_use = "this occurrence has left the scheduler, and is lost unless it is handled"]
    pub fn pop_due(&mut self, until: Timestamp) -> Option<Due<E>> {
        self.queue.pop_due(&self.calendar, until)
    }
}

// By hand, since the same events can lie in the queue in many ways.
impl<E: PartialEq> PartialEq for Scheduler<E> {
    fn eq(&self, other: &Self) -> bool {
        self.next_id == other.next_id
            && self.calendar == other.calendar
            && self.queue.iter().eq(other.queue.iter())
    }
}

impl<E: Eq> Eq for Scheduler<E> {}

impl<E: Hash> Hash for Scheduler<E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.next_id, &self.calendar, self.len()).hash(state);
        self.queue.iter().for_each(|event| event.hash(state));
    }
}

impl<E: fmt::Debug> fmt::Debug for Scheduler<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pending: Vec<Pending<'_, E>> = self.pending().collect();
        f.debug_struct("Scheduler")
            .field("calendar", &self.calendar)
            .field("next_id", &self.next_id)
            .field("pending", &pending)
            .finish()
    }
}
