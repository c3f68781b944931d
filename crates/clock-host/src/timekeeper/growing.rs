//! Things that grow by stages.

use alloc::string::String;
use alloc::sync::Arc;

use clock_core::{Age, Micros, Rate, Timestamp};

use super::Timekeeper;
use super::events::not_there;
use crate::agenda::growths::Life;
use crate::agenda::roster::Timed;
use crate::agenda::stage_table::StageTable;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::GrowthId;
use crate::stages::Stages;
use crate::stages::current::CurrentStage;
use crate::when::Span;

/// A list of stages, or the name of one in the settings, for [`Timekeeper::grow`]. A patch reaches
/// only those that are named.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StagesRef(Choice<Stages>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Choice<T> {
    Given(T),
    Named(String),
}

impl From<Stages> for StagesRef {
    fn from(stages: Stages) -> Self {
        Self(Choice::Given(stages))
    }
}

impl From<&Stages> for StagesRef {
    fn from(stages: &Stages) -> Self {
        stages.clone().into()
    }
}

impl From<Arc<Stages>> for StagesRef {
    fn from(stages: Arc<Stages>) -> Self {
        Arc::unwrap_or_clone(stages).into()
    }
}

impl From<&str> for StagesRef {
    fn from(name: &str) -> Self {
        Self(Choice::Named(name.into()))
    }
}

/// Growth.
impl<E> Timekeeper<E> {
    /// Plants something on `clock`, of age zero. `payload` is delivered as each later stage begins,
    /// with the stage's [name](crate::Fired::name).
    ///
    /// A growth is never ticked, so a million cost nothing in a frame. It stays, also in its last
    /// stage, until you [`cancel`](Self::cancel) it.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, if the settings have no stages of this name, or
    /// if the stages last over 2⁶³ microseconds in the clock's units.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Rate, Timekeeper, ToSpan};
    ///
    /// let settings = "stages.wheat = [{ name = 'seed', lasts = '2d' }, { name = 'ripe' }]";
    /// let mut time = Timekeeper::new(&HostSettings::from_toml(settings)?)?;
    /// let crop = time.grow(time.main_id(), "wheat", "plot 4")?;
    /// time.growth_mut(crop)?.set_rate(Rate::from(2));
    ///
    /// time.run_for(1.days())?;
    /// assert_eq!(time.next_event()?.ok_or("it is not ripe")?.name(), Some("ripe"));
    /// assert_eq!(time.growth(crop)?.stage().name(), "ripe");
    /// assert_eq!(time.growths(crop.clock())?.count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grow(
        &mut self,
        clock: ClockId,
        stages: impl Into<StagesRef>,
        payload: E,
    ) -> Result<GrowthId, Error> {
        self.grow_from(clock, stages, Age::new(self.clock(clock)?.now), payload)
    }

    /// Plants something as [`grow`](Self::grow) does, with an `age` that may have a head start or
    /// another rate. The stage that it is in has no event.
    ///
    /// # Errors
    /// As [`grow`](Self::grow).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Age, HostSettings, Micros, Stages, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let born = time.main().now() - Micros::from_secs(3 * 86_400);
    /// let hen = Stages::new([("chick", 2.days())], "hen")?;
    /// let bought = time.grow_from(time.main_id(), hen, Age::new(born), "Henrietta")?;
    /// assert_eq!(time.growth(bought)?.stage().name(), "hen");
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn grow_from(
        &mut self,
        clock: ClockId,
        stages: impl Into<StagesRef>,
        age: Age,
        payload: E,
    ) -> Result<GrowthId, Error> {
        let table = self.stage_table(clock, stages.into())?;
        self.edit(clock, |clock, agenda| {
            let id = agenda.events.new_id();
            (agenda.growths.lives).push(id, Life::new(age, table, payload, clock.now));
            Ok(GrowthId(agenda.id(id)))
        })
    }

    /// Returns a growth, to read its age and its stage.
    ///
    /// # Errors
    /// Returns an error if the growth was ended, or its clock was removed.
    pub fn growth(&self, id: GrowthId) -> Result<GrowthRef<'_, E>, Error> {
        let (clock, agenda) = self.parts(id.clock())?;
        let life = agenda.growths.lives.get(id.event());
        let (life, now) = (
            life.ok_or_else(|| not_there("growth", id.event()))?,
            clock.now,
        );
        Ok(GrowthRef { id, life, now })
    }

    /// Returns a growth, to change its rate, its age or its stages.
    ///
    /// # Errors
    /// Returns an error if the growth was ended, or its clock was removed.
    pub fn growth_mut(&mut self, id: GrowthId) -> Result<GrowthMut<'_, E>, Error> {
        self.growth(id)?;
        Ok(GrowthMut { time: self, id })
    }

    /// Returns all that grows on `clock`, the oldest first.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn growths(&self, clock: ClockId) -> Result<impl Iterator<Item = GrowthRef<'_, E>>, Error> {
        let (clock, agenda) = self.parts(clock)?;
        Ok(agenda.growths.lives.iter().map(|(id, life)| GrowthRef {
            id: GrowthId(agenda.id(id)),
            life,
            now: clock.now,
        }))
    }

    /// Returns the stages that have this name, in any letter case, in the settings that the game is
    /// played under.
    ///
    /// # Errors
    /// Returns an error if the settings have no such stages.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let (mut settings, wheat) = (HostSettings::new(), Stages::new([("seed", 4.days())], "ripe")?);
    /// settings.add_stages("wheat", wheat.clone())?;
    /// let time = Timekeeper::<()>::new(&settings)?;
    /// assert_eq!(time.named_stages("Wheat")?, &wheat);
    /// assert!(time.named_stages("rye").is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn named_stages(&self, name: &str) -> Result<&Stages, Error> {
        Ok(self.played.names.stages.find(name, "list of stages")?.1)
    }

    fn stage_table(&mut self, clock: ClockId, stages: StagesRef) -> Result<Arc<StageTable>, Error> {
        let index = self.index_of(clock)?;
        let (name, stages) = match &stages.0 {
            Choice::Given(stages) => (None, stages),
            Choice::Named(name) => {
                let (name, stages) = self.played.names.stages.find(name, "list of stages")?;
                (Some(name), stages)
            }
        };
        self.lanes[index]
            .agenda_mut(clock)?
            .growths
            .table(name, stages)
    }
}

/// Something that grows, as it is now. [`Timekeeper::grow`] has an example.
#[derive(Debug)]
pub struct GrowthRef<'a, E> {
    id: GrowthId,
    life: &'a Life<E>,
    now: Timestamp,
}

impl<'a, E> GrowthRef<'a, E> {
    /// Returns its id.
    pub const fn id(&self) -> GrowthId {
        self.id
    }

    /// Returns its age, rounded down to a microsecond. That stops at [`Micros::MAX`].
    pub fn age(&self) -> Micros {
        self.life.age_at(self.now)
    }

    /// Returns its age with its rate and any fraction of a microsecond, to save it alone or to
    /// plant a copy with [`Timekeeper::grow_from`].
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Age, HostSettings, Stages, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let crop = time.grow(time.main_id(), Stages::new([("seed", 1.days())], "ripe")?, ())?;
    /// assert_eq!(time.growth(crop)?.exact_age(), &Age::new(time.main().now()));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub const fn exact_age(&self) -> &'a Age {
        &self.life.age
    }

    /// Returns how fast it ages, as a multiple of its clock's time.
    pub const fn rate(&self) -> Rate {
        self.life.age.rate()
    }

    /// Returns the stage that it is in, with the progress through that.
    pub fn stage(&self) -> CurrentStage<'a> {
        self.life.stage_at(self.now)
    }

    /// Returns the stages that it passes through.
    pub fn stages(&self) -> &'a Stages {
        &self.life.table.stages
    }

    /// Returns the name that its stages have in the settings, if it was planted by that.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut settings = HostSettings::new();
    /// settings.add_stages("wheat", Stages::new([("seed", 4.days())], "ripe")?)?;
    /// let mut time = Timekeeper::new(&settings)?;
    /// let crop = time.grow(time.main_id(), "Wheat", ())?;
    /// assert_eq!(time.growth(crop)?.stages_name(), Some("wheat"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn stages_name(&self) -> Option<&'a str> {
        self.life.table.name.as_deref()
    }

    /// Returns the value that its events deliver.
    pub const fn payload(&self) -> &'a E {
        &self.life.payload
    }
}

/// Something that grows, to be changed as of its clock's reading.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, Stages, Timekeeper, ToSpan};
///
/// let mut time = Timekeeper::new(&HostSettings::new())?;
/// let bramble = Stages::new([("young", 4.days()), ("bare", 2.days())], "ripe")?;
/// let bush = time.grow(time.main_id(), bramble, ())?;
///
/// time.growth_mut(bush)?.add_age(7.days())?; // A spell.
/// let mut log = Vec::new();
/// while let Some(fired) = time.next_event()? {
///     log.push(fired.name().unwrap_or_default().to_owned());
///     if fired.name() == Some("ripe") {
///         time.growth_mut(bush)?.set_stage("bare")?; // The harvest.
///     }
/// }
/// assert_eq!(log, ["bare", "ripe", "bare"]);
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Debug)]
pub struct GrowthMut<'a, E> {
    time: &'a mut Timekeeper<E>,
    id: GrowthId,
}

impl<E> GrowthMut<'_, E> {
    /// Makes it age at `rate` from now on. [`Rate::ZERO`] stops it, as for dry soil.
    pub fn set_rate(&mut self, rate: Rate) {
        _ = self.change(|life, now| {
            life.restate(now, now);
            Ok(life.age.set_rate(now, rate)?)
        });
    }

    /// Adds `span` to its age, as fertiliser does. Each stage that it passes has its event at once.
    /// A negative span sets it back, as [`set_age`](Self::set_age) does.
    ///
    /// # Errors
    /// Returns an error if the age would be below zero, or not fit a span.
    pub fn add_age(&mut self, span: impl Into<Span>) -> Result<(), Error> {
        let span = span
            .into()
            .in_units(self.time[self.id.clock()].calendar.units())?;
        self.change_stage(|life, now| {
            life.age.add(now.max(life.age.last_change()), span)?;
            life.restate(now, now);
            if span.is_negative() {
                life.leap(now);
            }
            Ok(())
        })
    }

    /// Makes it exactly `age` old. If that is in another stage, that stage alone has an event.
    ///
    /// # Errors
    /// Returns an error if `age` is negative, or does not fit a span.
    pub fn set_age(&mut self, age: impl Into<Span>) -> Result<(), Error> {
        let age = age
            .into()
            .in_units(self.time[self.id.clock()].calendar.units())?;
        self.change_stage(|life, now| {
            life.age.set(now.max(life.age.last_change()), age)?;
            life.restate(now, now);
            life.leap(now);
            Ok(())
        })
    }

    /// Puts it at the start of the stage called `name`, as [`set_age`](Self::set_age) does.
    ///
    /// # Errors
    /// Returns an error if it has no such stage.
    pub fn set_stage(&mut self, name: &str) -> Result<(), Error> {
        let units = self.time[self.id.clock()].calendar.units();
        self.set_age(self.time.growth(self.id)?.stages().start_of(name, units)?)
    }

    /// Gives it other stages, as a patch does. It keeps its age, and does not go back a stage.
    /// Stages that its age has now passed come at once. If its stage's name is gone, its age decides.
    ///
    /// # Errors
    /// As [`Timekeeper::grow`].
    pub fn set_stages(&mut self, stages: impl Into<StagesRef>) -> Result<(), Error> {
        let table = self.time.stage_table(self.id.clock(), stages.into())?;
        let old = self.change_stage(|life, now| {
            life.restate(now, now);
            Ok(life.change_table(table))
        })?;
        self.time.edit(self.id.clock(), |_, agenda| {
            agenda.growths.release(&old);
            Ok(())
        })
    }

    /// Makes a change that may bring a stage due at once.
    fn change_stage<T>(
        &mut self,
        change: impl FnOnce(&mut Life<E>, Timestamp) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (result, is_due) = self
            .change(|life, now| Ok((change(life, now)?, life.due().is_some_and(|at| at <= now))))?;
        if is_due {
            self.time.note_due_at_once();
        }
        Ok(result)
    }

    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Life<E>, Timestamp) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let id = self.id.event();
        self.time.edit(self.id.clock(), |clock, agenda| {
            let changed = agenda
                .growths
                .lives
                .edit(id, |life| change(life, clock.now));
            changed.ok_or_else(|| not_there("growth", id))?
        })
    }
}
