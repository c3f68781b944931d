//! Saves of timekeepers. The structs are frozen, like those in `v1`.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::{self, Vec};

use clock_calendar::__private::names::quote;
use clock_calendar::__private::rules::Budget;
use clock_calendar::__private::tables::fingerprint_of;
use clock_calendar::{ClockPacing, GameCalendar, Routine};
use clock_core::__private::save::{Cap, End, Whole, Wide, read_versioned};
use clock_core::{Micros, Rate};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::agenda::{AgendaV1, TableV1};
use super::distinct::{Distinct, referred};
use super::marks::{MarkedEvent, Marks};
use super::owed::{OwedV1, check_sleeps};
use crate::agenda::listeners::Arrears;
use crate::agenda::{Agenda, Entry};
use crate::clock::day_shares::DayShares;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::host::last_seen::LastSeen;
use crate::settings::named::Named;
use crate::stages::Stages;
use crate::timekeeper::Timekeeper;
use crate::timekeeper::played::{ClockKeys, HostKeys, Played};
use crate::timekeeper::standstill::Standstill;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum TimekeeperSave<'a, P, Q> {
    #[serde(skip_serializing)]
    V1(TimekeeperV1<'a, P, Q>),
    #[serde(skip_serializing)]
    V2(TimekeeperV2<'a, P, Q>),
    V3(TimekeeperV3<'a, P, Q>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimekeeperV3<'a, P, Q> {
    /// One for each clock, in their order.
    arrears: Vec<ArrearsV2>,
    /// Likewise.
    marks: Vec<Vec<MarkedEvent>>,
    state: TimekeeperV1<'a, P, Q>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimekeeperV2<'a, P, Q> {
    /// One for each clock, in their order.
    arrears: Vec<ArrearsV2>,
    state: TimekeeperV1<'a, P, Q>,
}

/// How far a clock's listeners are behind it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArrearsV2 {
    lag: Micros,
    minutes: Vec<Micros>,
}

impl ArrearsV2 {
    fn load<P, E: de::Error>(self, agenda: &mut Agenda<P>) -> Result<(), E> {
        if self.lag == Micros::ZERO && self.minutes.is_empty() {
            return Ok(());
        }
        let Self { lag, minutes } = self;
        if minutes.iter().chain([&lag]).any(|span| span.is_negative()) {
            return Err(E::custom("the listeners' arrears must not be negative"));
        }
        (agenda.listeners.load_arrears(Arrears { lag, minutes }))
            .ok_or_else(|| E::custom("the listeners have arrears, but no listeners_told"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimekeeperV1<'a, P, Q> {
    pacing: Rate,
    fast_forward: Rate,
    /// The clock of the event in whose handler the game was saved.
    handler: Option<ClockId>,
    folding: bool,
    /// The events delivered, added and present since time last passed.
    standstill: (Wide<u64>, Wide<u64>, Wide<u64>),
    last_seen: Option<LastSeen>,
    owed: OwedV1,
    host: Cow<'a, TimeHost>,
    /// One for each clock, in their order.
    agendas: Vec<AgendaV1<'a, P, Q>>,
    settings: PlayedV1<'a>,
    end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayedV1<'a> {
    /// One, or none if they are not known.
    host: Vec<HostKeysV1>,
    calendars: Vec<GameCalendar>,
    clocks: Vec<ClockKeysV1<'a>>,
    stages: Vec<TableV1<'a, Stages>>,
    routines: Vec<TableV1<'a, Routine<String>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HostKeysV1 {
    pacing: Rate,
    drive_mode: DriveMode,
    max_delta: Cap,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockKeysV1<'a> {
    name: Cow<'a, str>,
    /// An index into the settings' calendars.
    calendar: Whole<u32>,
    speed: Rate,
    day_shares: Option<DayShares>,
}

impl<E: Serialize> Serialize for Timekeeper<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut agendas, mut arrears, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for ((_, _, clock), agenda) in self.clocks().zip(self.agendas()) {
            let mut marked = Vec::new();
            agendas.push(AgendaV1::save(agenda, clock, &mut marked));
            marks.push(marked);
            let Arrears { lag, minutes } = agenda.listeners.arrears(clock.now);
            arrears.push(ArrearsV2 { lag, minutes });
        }
        let still = self.standstill;
        let state = TimekeeperV1 {
            pacing: self.pacing.delta_multiplier(),
            fast_forward: self.fast_forward,
            handler: self.handler,
            folding: self.is_folding,
            standstill: (
                Wide(still.delivered),
                Wide(still.added),
                Wide(still.present),
            ),
            last_seen: self.last_seen.clone(),
            owed: OwedV1::save(&self.owed),
            host: self.own_host(),
            agendas,
            settings: PlayedV1::save(&self.played),
            end: End::default(),
        };
        TimekeeperSave::V3(TimekeeperV3 {
            arrears,
            marks,
            state,
        })
        .serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Timekeeper<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (save, arrears, marks) = match read_versioned(deserializer)? {
            TimekeeperSave::<E, Entry<E>>::V1(state) => (state, None, None),
            TimekeeperSave::V2(save) => (save.state, Some(save.arrears), None),
            TimekeeperSave::V3(save) => (save.state, Some(save.arrears), Some(save.marks)),
        };
        let host = save.host.into_owned();
        let ids = host.clocks().map(|(id, ..)| id);
        if !ids.eq(save.agendas.iter().map(|agenda| agenda.clock)) {
            return Err(de::Error::custom(
                "the save must have one agenda for each clock, in their order",
            ));
        }
        let arrears = for_each_agenda(arrears, "arrears", save.agendas.len())?;
        let mut marks = for_each_agenda(marks, "marks", save.agendas.len())?;
        let mut agendas: Vec<Agenda<E>> = Vec::with_capacity(save.agendas.len());
        let budget = Budget::default();
        for ((_, name, clock), agenda) in host.clocks().zip(save.agendas) {
            let on_clock =
                |error: D::Error| de::Error::custom(format_args!("clock {}: {error}", quote(name)));
            let marks = marks.next().map_or(Ok(Marks::InStarts), Marks::listed);
            let marks = marks.map_err(on_clock)?;
            agendas.push(agenda.load(clock, marks, &budget).map_err(on_clock)?);
        }
        for (arrears, agenda) in arrears.zip(&mut agendas) {
            arrears.load(agenda)?;
        }

        let mut time = Self::with_agendas(host, agendas);
        (time.pacing, time.fast_forward) = (ClockPacing::new(save.pacing), save.fast_forward);
        if time.host.pacing() != time.frame_pacing() {
            return Err(de::Error::custom(
                "the host's pacing must be the pacing times the fast_forward",
            ));
        }
        let (Wide(delivered), Wide(added), Wide(present)) = save.standstill;
        time.standstill = Standstill {
            delivered,
            added,
            present,
        };
        (time.handler, time.is_folding) = (save.handler, save.folding);
        time.last_seen = save.last_seen;
        time.owed = save.owed.load()?;
        time.played = save.settings.load()?;
        check_sleeps(&time)?;
        Ok(time)
    }
}

/// The entries of a list that has one for each agenda, or none if the save's version lacks it.
fn for_each_agenda<T, E: de::Error>(
    list: Option<Vec<T>>,
    key: &str,
    agendas: usize,
) -> Result<vec::IntoIter<T>, E> {
    if list.as_ref().is_some_and(|list| list.len() != agendas) {
        return Err(E::custom(format_args!(
            "the save must have {key} for each agenda"
        )));
    }
    Ok(list.unwrap_or_default().into_iter())
}

impl<'a> PlayedV1<'a> {
    fn save(played: &'a Played) -> Self {
        let mut calendars = Distinct::new();
        let clocks = played.clocks.iter().map(|(name, keys)| ClockKeysV1 {
            name: name.into(),
            calendar: Whole(calendars.index_of(&keys.calendar, fingerprint_of(&keys.calendar))),
            speed: keys.speed,
            day_shares: keys.day_shares.clone(),
        });
        let host = played.host.iter().map(|keys| HostKeysV1 {
            pacing: keys.pacing.delta_multiplier(),
            drive_mode: keys.drive_mode,
            max_delta: Cap::save(keys.max_delta),
        });
        Self {
            host: host.collect(),
            clocks: clocks.collect(),
            calendars: calendars.list.into_iter().cloned().collect(),
            stages: save_named(&played.names.stages),
            routines: save_named(&played.names.routines),
        }
    }

    fn load<E: de::Error>(self) -> Result<Played, E> {
        let mut played = Played::default();
        for keys in self.host {
            let keys = HostKeys {
                pacing: ClockPacing::new(keys.pacing),
                drive_mode: keys.drive_mode,
                max_delta: keys.max_delta.load()?,
            };
            if played.host.replace(keys).is_some() {
                return Err(E::custom("the settings have more than one host"));
            }
        }
        for saved in self.clocks {
            let name = quote(&saved.name);
            let user = (|| format!("the settings' clock {name}"), "calendars");
            let keys = ClockKeys {
                calendar: referred(&self.calendars, saved.calendar.0, user)?.clone(),
                speed: saved.speed,
                day_shares: saved.day_shares,
            };
            if played.clocks.insert(saved.name.into(), keys).is_some() {
                return Err(E::custom(format_args!(
                    "the settings have two clocks named {name}"
                )));
            }
        }
        played.names.stages = load_named(self.stages, "list of stages")?;
        played.names.routines = load_named(self.routines, "routine")?;
        Ok(played)
    }
}

fn save_named<T: Clone>(named: &Named<T>) -> Vec<TableV1<'_, T>> {
    let tables = named
        .iter()
        .map(|(name, list)| TableV1::new(Some(name), list));
    tables.collect()
}

fn load_named<T: Clone, E: de::Error>(
    saved: Vec<TableV1<'_, T>>,
    noun: &str,
) -> Result<Named<T>, E> {
    let mut named = Named::default();
    for table in saved {
        let added = named.add(&table.name, table.list.into_owned(), noun);
        added.map_err(|error| E::custom(format_args!("the settings: {error}")))?;
    }
    Ok(named)
}
