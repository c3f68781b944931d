//! What a scheduler shows of its events.

use core::num::NonZeroU64;

use clock_calendar::__private::rules::{BoundRule, Next};
use clock_calendar::{GameCalendar, Recurrence};
use clock_core::{Micros, Timestamp};

/// An event's handle in its [`Scheduler`](crate::Scheduler). It survives a save, and is never given
/// to another event. Ids are in the order of scheduling.
///
/// # Examples
/// ```
/// use clock_host::{EventId, GameCalendar, Micros, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// let ambush: EventId = agenda.schedule_at(at(60), "ambush");
/// assert_eq!(agenda.cancel(ambush), Some("ambush"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub(crate) NonZeroU64);

impl EventId {
    /// Returns the id as an integer, for a script or another language. A scheduler counts its ids
    /// up from 1, so they are positive, and 0 is free to mean no event.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{EventId, GameCalendar, Scheduler, Timestamp};
    ///
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// let number = agenda.schedule_at(Timestamp::EPOCH, "bell").as_i64();
    /// assert_eq!(EventId::from_i64(number).and_then(|id| agenda.cancel(id)), Some("bell"));
    /// ```
    pub const fn as_i64(self) -> i64 {
        // Only an edited save can hold an id past 2^63. That turns negative, and so is never
        // taken for another event's.
        self.0.get().cast_signed()
    }

    /// Returns the id that [`as_i64`](Self::as_i64) gave as `number`, or `None` if that is not
    /// positive. A number that a scheduler has not given out matches none of its events.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{EventId, GameCalendar, Micros, Scheduler, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut agenda = Scheduler::new(GameCalendar::gregorian());
    /// let for_the_script = agenda.schedule_at(at(60), "ambush").as_i64();
    /// assert_eq!(
    ///     EventId::from_i64(for_the_script).and_then(|id| agenda.cancel(id)),
    ///     Some("ambush")
    /// );
    /// assert_eq!(EventId::from_i64(0), None);
    /// ```
    pub fn from_i64(number: i64) -> Option<Self> {
        NonZeroU64::new(number.try_into().ok()?).map(Self)
    }
}

/// What a repeating event does when it has come due more than once since it was last delivered.
///
/// # Examples
/// ```
/// use clock_host::{CatchUp, GameCalendar, Micros, Recurrence, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_every(at(0), Recurrence::each_minute(), CatchUp::Latest, "autosave")?;
/// let due = agenda.pop_due(at(630)).ok_or("nothing is due")?;
/// assert_eq!((due.at(), due.missed()), (at(600), 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CatchUp {
    /// Deliver every occurrence: for rent, wages and growth.
    #[default]
    Each,
    /// Deliver only the last, with [`Due::missed`] counting the rest: for a clock face or an
    /// autosave. A backlog of any length is one step, unless the rule has to be counted day by day.
    /// Then one of centuries may come in parts, which add up to the same total.
    Latest,
}

/// What pending events keep when their scheduler [follows](crate::Scheduler::follow) a jump.
///
/// It applies to one-shots, to [`Recurrence::every`], to the start of a rule that has not begun,
/// and to an occurrence that was [rescheduled](crate::Scheduler::reschedule), unless that was to a
/// time which its calendar rule gives anyway. Otherwise rules keep to the calendar: the 6:00 bell
/// rings at 6:00.
///
/// # Examples
/// ```
/// use clock_host::{Follow, GameCalendar, GameClock, Micros, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_at(at(900), "wedding");
/// let jump = GameClock::default().set_now(at(500));
/// let _passed = agenda.follow(&jump, Follow::KeepDate)?;
/// assert_eq!(agenda.next_due(), Some(at(900)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Follow {
    /// Their date and time: the wedding stays on the 13th. A one-shot whose date the new calendar
    /// lacks cannot follow, unless the jump is from
    /// [`HostSettings::apply_on_load`](crate::HostSettings::apply_on_load): it then takes the
    /// nearest.
    KeepDate,
    /// The time left until them: the bread still needs ten minutes.
    KeepRemaining,
}

/// An event that has come due, from [`TimeHost::next_event`](crate::TimeHost::next_event) or
/// [`Scheduler::pop_due`](crate::Scheduler::pop_due).
///
/// # Examples
/// ```
/// use clock_host::{Due, GameCalendar, Micros, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_at(at(90), "dough has risen");
/// let due: Due<&str> = agenda.pop_due(at(100)).ok_or("nothing is due")?;
///
/// // The next step counts from the event's own time, so a late frame costs nothing.
/// agenda.schedule_at(due.at() + Micros::from_secs(600), "bread is done");
/// assert_eq!(agenda.next_due(), Some(at(690)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "timeout")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "this occurrence has left the scheduler, and is lost unless it is handled"]
pub struct Due<E> {
    pub(crate) at: Timestamp,
    pub(crate) id: EventId,
    pub(crate) missed: u64,
    pub(crate) payload: E,
}

impl<E> Due<E> {
    /// Returns when the event was due. Act as of this moment, not the clock's, and the frame rate
    /// cannot change the outcome.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the event's id, which a repeating event keeps.
    pub const fn id(&self) -> EventId {
        self.id
    }

    /// Returns how many earlier occurrences [`CatchUp::Latest`] folded into this one.
    pub const fn missed(&self) -> u64 {
        self.missed
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &E {
        &self.payload
    }

    /// Takes out the value that was scheduled.
    pub fn into_payload(self) -> E {
        self.payload
    }
}

/// An event that is still to be delivered, from [`Scheduler::pending`](crate::Scheduler::pending).
///
/// # Examples
/// ```
/// use clock_host::{GameCalendar, Micros, Pending, Scheduler, Timestamp};
///
/// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// agenda.schedule_at(at(900), "wedding");
/// agenda.schedule_at(at(300), "market");
/// let journal: Vec<_> = agenda.pending().map(|event: Pending<_>| *event.payload()).collect();
/// assert_eq!(journal, ["market", "wedding"]);
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Pending<'a, E> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    pub(crate) repeat: Option<Repeat<'a>>,
    pub(super) payload: &'a E,
}

impl<'a, E> Pending<'a, E> {
    /// Returns the event's id, with which it can be cancelled or moved.
    pub const fn id(&self) -> EventId {
        self.id
    }

    /// Returns when the event is next due.
    ///
    /// If a rule is so rare that the search for its next occurrence reached
    /// [its limit](clock_calendar::limits::SEARCH_DAYS), this is how far the search came. Nothing
    /// is delivered then, and the search goes on from there.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the event's rule, or `None` for a one-shot.
    pub fn recurrence(&self) -> Option<&'a Recurrence> {
        self.repeat.map(|repeat| &repeat.rule.recurrence)
    }

    /// Returns how the event catches up, or `None` for a one-shot.
    pub fn catch_up(&self) -> Option<CatchUp> {
        self.repeat.map(|repeat| repeat.rule.catch_up)
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &'a E {
        self.payload
    }
}

// Derived ones would ask the same of `E`.
impl<E> Clone for Pending<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Pending<'_, E> {}

/// What events that repeat in the same way have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    pub(crate) recurrence: Recurrence,
    pub(crate) bound: BoundRule,
    pub(crate) catch_up: CatchUp,
}

/// How an event repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repeat<'a> {
    pub(crate) rule: &'a Rule,
    /// Kept so that a jump does not start a rule that was set to start later.
    pub(crate) starts_after: Timestamp,
    /// `None` if the due time is simply the rule's next occurrence.
    pub(crate) mark: Option<Mark>,
}

/// What a repeating event's due time does not show. An interval can only be `Rescheduled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    /// The game chose it. If a calendar rule gives that time anyway, the rule is only postponed.
    Rescheduled,
    /// The game chose it, and a jump has since moved it to a time that the rule gives.
    MovedOntoRule,
    /// A patch kept it, and it stands for every occurrence up to the rule's start.
    Kept,
    /// The date, month or year in which the rule starts has had its occurrence, although a patch
    /// may have left it none.
    Paid,
    /// It is no occurrence, but only as far as the search for the next one has come. That goes on
    /// when the clock gets there.
    Searching,
}

/// When an event is due, what it starts after and its mark, once a search has come to `next`.
#[inline]
pub(super) const fn times_for(
    next: Next,
    start: Timestamp,
    mark: Option<Mark>,
) -> Option<(Timestamp, Timestamp, Option<Mark>)> {
    match next {
        Next::At(at) => Some((at, start, mark)),
        Next::NotBy(reached) => Some((reached, reached, Some(Mark::Searching))),
        Next::Never => None,
    }
}

impl Repeat<'_> {
    /// Whether the rule gives an occurrence at `at`.
    #[inline]
    pub(super) fn gives(self, calendar: &GameCalendar, at: Timestamp) -> bool {
        (self.rule.bound).first_until(calendar, just_before(at), at) == Some(at)
    }

    /// The moment after which the rule gives the occurrence that follows the one at `at`.
    pub(super) fn goes_on_after(self, at: Timestamp) -> Timestamp {
        at.max(self.starts_after)
    }
}

/// The shortest span.
pub(crate) const TICK: Micros = Micros::from_micros(1);

/// What a rule starts after, for `moment` itself to count.
pub(crate) const fn just_before(moment: Timestamp) -> Timestamp {
    moment.saturating_sub(TICK)
}
