//! The handles of what is on a timekeeper's clocks.

use crate::host::clock_table::ClockId;
use crate::scheduler::event::EventId;

/// Names something on one clock of a [`Timekeeper`](crate::Timekeeper), to cancel it or to ask
/// when it is due. It stays right across a save, and is never given to anything else.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, ScheduledId, Timekeeper, ToSpan, When};
///
/// let mut time = Timekeeper::new(&HostSettings::new())?;
/// let bread: ScheduledId = time.schedule(When::after(40.minutes()), "bread")?;
/// assert_eq!(bread.clock(), time.main_id());
/// assert_eq!(ScheduledId::new(bread.clock(), bread.event()), bread);
/// assert!(time.cancel(bread));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct ScheduledId {
    clock: ClockId,
    event: EventId,
}

impl ScheduledId {
    /// Puts an id together from its parts, as after its clock has
    /// [moved](crate::Timekeeper::move_clock) to another timekeeper.
    pub const fn new(clock: ClockId, event: EventId) -> Self {
        Self { clock, event }
    }

    /// Returns the clock that it is on.
    pub const fn clock(self) -> ClockId {
        self.clock
    }

    /// Returns its number on that clock, which a script can hold as an
    /// [integer](EventId::as_i64).
    pub const fn event(self) -> EventId {
        self.event
    }
}

macro_rules! narrower_id {
    ($(#[$docs:meta])* $name:ident) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(transparent)
        )]
        pub struct $name(pub(crate) ScheduledId);

        impl $name {
            /// Puts an id together from its parts, as [`ScheduledId::new`] does.
            pub const fn new(clock: ClockId, event: EventId) -> Self {
                Self(ScheduledId::new(clock, event))
            }

            /// Returns the clock that it is on.
            pub const fn clock(self) -> ClockId {
                self.0.clock
            }

            /// Returns its number on that clock.
            pub const fn event(self) -> EventId {
                self.0.event
            }
        }

        impl From<$name> for ScheduledId {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}

narrower_id! {
    /// Names something that grows, from [`Timekeeper::grow`](crate::Timekeeper::grow), which has an
    /// example. It also serves wherever a [`ScheduledId`] does.
    GrowthId
}

narrower_id! {
    /// Names a routine that is followed, from
    /// [`Timekeeper::follow_routine`](crate::Timekeeper::follow_routine), which has an example. It
    /// also serves wherever a [`ScheduledId`] does.
    RoutineId
}
