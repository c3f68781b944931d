//! The first version of each save. The structs are frozen.

use std::collections::BTreeMap;
use std::convert::Infallible;

use clock_host::{
    Age, Boundary, EventId, Follow, Frame, GameClock, ScheduledId, Scheduler, TimeHost, Timekeeper,
    Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, Outcome};
use crate::keeper::game::{LONE_NAME, names_for};
use crate::keeper::growth_owners::{KnownStage, NO_STAGES};
use crate::keeper::loading::{SavedPlot, Snapshot};
use crate::keeper::signal_cues::{Cue, Event};
use crate::values::count_as_text;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HostV1 {
    /// Its clocks are those of `clocks`, in the same order.
    host: TimeHost,
    /// The rest of the frame in which a handler saved, and any others that wait behind it.
    owed: Vec<Frame>,
    clocks: Vec<HostedClockV1>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HostedClockV1 {
    id: String,
    timeline: TimelineV1,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockV1 {
    clock: GameClock,
    timeline: TimelineV1,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimelineV1 {
    /// The time that scripts saw. The host may have driven the clock past it.
    now: Timestamp,
    agenda: Scheduler<Event>,
    /// The signals of `now` that were still to be emitted.
    ready: Vec<OccasionV1>,
    skip_end: Option<Timestamp>,
    ages: BTreeMap<String, LifeV1>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum OccasionV1 {
    Event {
        event: Event,
        at: Timestamp,
        id: EventId,
        #[serde(with = "count_as_text")]
        missed: u64,
    },
    Boundary {
        #[serde(with = "BoundaryV1")]
        kind: Boundary,
        /// The calendar has the name too.
        #[serde(rename = "name")]
        _name: String,
    },
}

#[derive(Deserialize)]
#[serde(remote = "Boundary", rename_all = "snake_case")]
enum BoundaryV1 {
    Year,
    Month,
    Season,
    Day,
    Festival,
    TimeOfDay,
    Hour,
    Minute,
}

/// One component's own save, which is still written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AgeV1 {
    pub(crate) saved_at: Timestamp,
    pub(crate) life: LifeV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LifeV1 {
    pub(crate) age: Age,
    /// The stage that scripts have been told of.
    pub(crate) known: Option<KnownStage>,
}

impl HostV1 {
    pub(super) fn upgrade(self) -> Outcome<Snapshot> {
        let names = names_for(self.clocks.iter().map(|clock| clock.id.clone()));
        let timelines = self.clocks.into_iter().map(|clock| clock.timeline);
        upgrade(self.host, names.into_iter().zip(timelines), &self.owed)
    }
}

impl ClockV1 {
    pub(super) fn upgrade(self) -> Outcome<Snapshot> {
        let mut host = TimeHost::new();
        host.add_clock(LONE_NAME, self.clock)?;
        upgrade(host, [(LONE_NAME.into(), self.timeline)].into_iter(), &[])
    }
}

fn upgrade(
    mut host: TimeHost,
    timelines: impl ExactSizeIterator<Item = (String, TimelineV1)>,
    owed: &[Frame],
) -> Outcome<Snapshot> {
    if host.clocks().len() != timelines.len() {
        return Err(Fault::data(
            "the save's two lists of clocks differ in length",
        ));
    }
    // The host knew its clocks by their positions.
    let ids: Vec<_> = host.clocks().map(|(id, ..)| id).collect();
    let clocks: Vec<_> = (ids.into_iter().filter_map(|id| host.remove_clock(id))).collect();
    let mut snapshot = Snapshot::of(host.into());
    for ((name, timeline), clock) in timelines.zip(clocks) {
        let plots = timeline.add_to(&mut snapshot.time, &name, clock);
        let plots = plots.map_err(|it| Fault::data(it).within(format_args!("clock {name:?}")))?;
        snapshot.growths.insert(name, plots);
    }
    for frame in owed {
        snapshot.time.adopt_frame(frame).map_err(Fault::data)?;
    }
    Ok(snapshot)
}

impl TimelineV1 {
    fn add_to(
        self,
        time: &mut Timekeeper<Cue>,
        name: &str,
        mut clock: GameClock,
    ) -> Outcome<BTreeMap<String, SavedPlot>> {
        let belong_together = self.now <= clock.now()
            && self.agenda.calendar() == clock.calendar()
            && (self.ages.values()).all(|life| life.age.last_change() <= self.now);
        if !belong_together {
            return Err(Fault::data(
                "the save's clock, events and ages do not agree",
            ));
        }
        let end = clock.now().max(self.skip_end.unwrap_or(self.now));
        if self.now < clock.now() {
            _ = clock.set_now(self.now);
        }
        let id = time.add_clock(name, clock)?;
        let Ok(events) =
            (self.agenda).try_map(|event| Ok::<_, Infallible>(Cue::Event(event.payload().clone())));
        time.adopt_events(id, &events, Follow::KeepRemaining)?;

        let (mut boundaries, mut occurrences) = (Vec::new(), Vec::new());
        for occasion in self.ready {
            match occasion {
                OccasionV1::Boundary { kind, .. } => boundaries.push(kind),
                OccasionV1::Event {
                    event,
                    at,
                    id: number,
                    missed,
                } => {
                    occurrences.push((ScheduledId::new(id, number), at, missed, Cue::Event(event)))
                }
            }
        }
        time.adopt_occurrences(id, occurrences)?;
        if let Some(&first) = boundaries.first() {
            let festivals = boundaries.iter().filter(|&&it| it == Boundary::Festival);
            time.adopt_boundaries(id, first, festivals.count().try_into().unwrap_or(u32::MAX))?;
        }

        // Such a save holds no stages. A component brings them when it takes up the id.
        let mut plots = BTreeMap::new();
        for (save_id, LifeV1 { age, known: told }) in self.ages {
            let growth = time.grow_from(id, &*NO_STAGES, age, Cue::Stage)?.event();
            plots.insert(
                save_id,
                SavedPlot {
                    growth,
                    told,
                    stages_name: None,
                },
            );
        }
        if end > self.now {
            time.skip_to(id, end)?;
        }
        Ok(plots)
    }
}
