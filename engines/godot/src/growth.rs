//! The class `Growth`, and what it shares with `AgeingComponent`.

use std::sync::Arc;

use clock_host::{CurrentStage, EventId, GrowthMut, Stages};
use godot::global::Error;
use godot::prelude::*;

use crate::dispatch;
use crate::fault::{Fault, NO_TIME, Outcome, attempt, error_code, given_span, time_or_none};
use crate::keeper::clock_location::Place;
use crate::keeper::clock_state::Seated;
use crate::keeper::signal_cues::Cue;
use crate::signals::Reach;
use crate::values::containers::List;
use crate::values::stages::read_stages;
use crate::values::{given_rate, text_of, wrong_type};

/// Finds a growth anew at each use, since a load gives it another number.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) place: Place,
    pub(crate) key: Key,
}

#[derive(Clone)]
pub(crate) enum Key {
    Id(Arc<str>),
    Component(InstanceId),
}

impl Handle {
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Seated<'_>, EventId) -> Outcome<T>,
    ) -> Outcome<T> {
        self.place.with(|clock| {
            let growth = match &self.key {
                Key::Component(node) => clock.held_by(*node)?,
                Key::Id(id) => clock.seat.plots.with_id(id).ok_or_else(|| {
                    let message = format_args!("the clock no longer has a growth {id:?}");
                    Fault::new(Error::ERR_DOES_NOT_EXIST, message)
                })?,
            };
            work(clock, growth)
        })
    }

    pub(crate) fn age(&self) -> Outcome<i64> {
        self.with(|clock, growth| Ok(clock.growth(growth)?.age().as_micros()))
    }

    pub(crate) fn rate(&self) -> Outcome<f64> {
        self.with(|clock, growth| Ok(clock.growth(growth)?.rate().as_f64()))
    }

    pub(crate) fn set_rate(&self, rate: f64) -> Outcome {
        let rate = given_rate(rate)?;
        self.with(|clock, growth| {
            clock.growth_mut(growth)?.set_rate(rate);
            Ok(())
        })
    }

    /// Reads its stage, if it has stages.
    pub(crate) fn stage<T>(&self, read: impl FnOnce(CurrentStage<'_>) -> T) -> Outcome<Option<T>> {
        self.with(|clock, growth| Ok(clock.stage(growth).map(read)))
    }

    pub(crate) fn next_change(&self) -> Outcome<i64> {
        self.with(|clock, growth| {
            let age = clock.stage(growth).and_then(|stage| stage.next_change());
            let exact = clock.growth(growth)?.exact_age();
            Ok(time_or_none(age.and_then(|age| exact.when(age))))
        })
    }

    pub(crate) fn set_age(&self, microseconds: i64) -> Outcome {
        let age = given_span(microseconds)?;
        self.change(|growth| Ok(growth.set_age(age)?))
    }

    pub(crate) fn set_stage(&self, stage: &str) -> Outcome {
        (self.stage(|_| ())?).ok_or_else(|| Fault::argument("it has no stages"))?;
        self.change(|growth| Ok(growth.set_stage(stage)?))
    }

    /// Makes a change, and emits the stage that it has brought, if any.
    fn change(&self, change: impl FnOnce(&mut GrowthMut<'_, Cue>) -> Outcome) -> Outcome {
        let is_due = self.with(|clock, growth| {
            change(&mut clock.growth_mut(growth)?)?;
            let due = clock.time.due_at(clock.scheduled(growth));
            Ok(due.is_some_and(|at| at <= clock.now()))
        })?;
        if is_due {
            dispatch::run(self.place.game(), Reach::Present)?;
        }
        Ok(())
    }
}

/// Reads a list of stages, or the name of one of the clock's, which it also returns.
pub(crate) fn given_stages(
    place: &Place,
    stages: &Variant,
) -> Outcome<(Option<Stages>, Option<String>)> {
    if let Some(name) = text_of(stages) {
        let stages = place.with(|clock| clock.named_stages(&name))?;
        return Ok((Some(stages), Some(name)));
    }
    let list = stages.try_to::<List>();
    let list = list.map_err(|_| wrong_type(stages, "a name or an Array"))?;
    Ok((read_stages(&list)?.stages, None))
}

pub(crate) fn count<T: TryInto<i64>>(count: T) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// Something that grows on a `GameClock` and needs no node, such as a crop in a `TileMapLayer`.
///
/// Get one from `GameClock.grow` or `GameClock.get_growth`. The clock holds and saves the growth,
/// and this object only names it by its id, so you need not keep it. The clock's `stage_changed`
/// tells of each later stage.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct Growth {
    /// The id under which its clock holds it.
    #[var(no_set)]
    id: GString,
    /// How fast it ages, as a multiple of its clock's time. 0 stops it, as for a dry crop.
    #[var(get = get_rate, set = set_rate)]
    rate: PhantomVar<f64>,
    handle: Handle,
}

#[godot_api]
impl Growth {
    /// Returns its age in microseconds.
    #[func]
    fn get_age(&self) -> i64 {
        attempt("Growth.get_age", || self.handle().age()).unwrap_or(0)
    }

    /// Returns the name of its stage, or an empty string if it has no stages.
    #[func]
    fn get_stage(&self) -> GString {
        attempt("Growth.get_stage", || {
            self.handle().with(|clock, growth| {
                // A save of the first version holds only the last stage that was told of.
                let told = || Some(&*clock.seat.plots.get(growth)?.told.as_ref()?.name);
                let stage = clock.stage(growth).map(|it| it.name()).or_else(told);
                Ok(stage.unwrap_or_default().into())
            })
        })
        .unwrap_or_default()
    }

    /// Returns the position of its stage in its list, from 0, or -1 if it has none.
    #[func]
    fn get_stage_index(&self) -> i64 {
        (self.read("Growth.get_stage_index", |stage| count(stage.index()))).unwrap_or(-1)
    }

    /// Returns how much of its stage has passed, from 0 to 1.
    #[func]
    fn get_stage_progress(&self) -> f64 {
        (self.read("Growth.get_stage_progress", |stage| stage.progress())).unwrap_or(0.0)
    }

    /// Returns how many times its stages have gone round, as for a bush that fruits again.
    #[func]
    fn get_loops(&self) -> i64 {
        (self.read("Growth.get_loops", |stage| count(stage.loops()))).unwrap_or(0)
    }

    /// Returns the timestamp at which its next stage will begin at the present rate, or
    /// `GameClock.NO_TIME` if it is stopped or in a last stage that has no end.
    #[func]
    fn get_next_change(&self) -> i64 {
        attempt("Growth.get_next_change", || self.handle().next_change()).unwrap_or(NO_TIME)
    }

    /// Makes it exactly `microseconds` old. If that is in another stage, the clock emits
    /// `stage_changed`. A negative age is an error.
    #[func(gd_self)]
    fn set_age(this: Gd<Self>, microseconds: i64) -> Error {
        let handle = this.bind().handle().clone();
        error_code("Growth.set_age", || handle.set_age(microseconds))
    }

    /// Puts it at the start of the stage called `stage`, as when a harvest cuts a plant back. It is
    /// an error if it has no such stage.
    #[func(gd_self)]
    fn set_stage(this: Gd<Self>, stage: String) -> Error {
        let handle = this.bind().handle().clone();
        error_code("Growth.set_stage", || handle.set_stage(&stage))
    }

    /// Gives it other stages, by name or as a list, as for `GameClock.grow`. It keeps its age and
    /// never goes back a stage. Those that its age has now passed come with the next frame or advance.
    #[func]
    fn set_stages(&self, stages: Variant) -> Error {
        error_code("Growth.set_stages", || {
            let handle = self.handle();
            let (stages, name) = given_stages(&handle.place, &stages)?;
            handle.with(|clock, it| clock.set_stages(it, stages.as_ref(), name).map(drop))
        })
    }

    #[func]
    fn get_rate(&self) -> f64 {
        attempt("Growth.rate", || self.handle().rate()).unwrap_or(0.0)
    }

    #[func]
    fn set_rate(&self, rate: f64) {
        attempt("Growth.rate", || self.handle().set_rate(rate));
    }
}

impl Growth {
    pub(crate) fn new(place: Place, id: GString, key: Arc<str>) -> Gd<Self> {
        Gd::from_object(Self {
            id,
            rate: PhantomVar::default(),
            handle: Handle {
                place,
                key: Key::Id(key),
            },
        })
    }

    fn handle(&self) -> &Handle {
        self.handle.place.refresh();
        &self.handle
    }

    fn read<T>(&self, call: &str, read: impl FnOnce(CurrentStage<'_>) -> T) -> Option<T> {
        attempt(call, || self.handle().stage(read)).flatten()
    }
}
