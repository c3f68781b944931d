//! Each of the timekeeper's features with few things and with many, beside what a game would write
//! for itself.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clock_host::{
    Age, HostSettings, HoursTime, Micros, Recurrence, Timekeeper, Timestamp, ToSpan, When,
};

use crate::mode::sizes;
use crate::runner::{Runner, inputs};
use crate::states::due_times;

pub(crate) const THING_COUNTS: [usize; 2] = [10, 100_000];

const DAY: i64 = 86_400_000_000;
const FRAME: Duration = Duration::from_millis(16);
/// In game seconds, at the default pacing.
const FRAME_SECONDS: f64 = 16.0;
/// A game day, so that every sample holds its share of the changes.
const DAY_OF_FRAMES: [(); 5_400] = [(); 5_400];
const STEPS: [(u32, &str); 3] = [(5, "bakery"), (15, "tavern"), (21, "home")];

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    for count in sizes(THING_COUNTS) {
        growing(runner, count)?;
        planting(runner, count)?;
        cancelling(runner, count)?;
        sleeping(runner, count)?;
        villagers(runner, count)?;
        saving(runner, count)?;
    }
    Ok(())
}

fn new_game() -> Result<Timekeeper<u64>> {
    Ok(Timekeeper::new(&HostSettings::from_toml(
        "stages.berry = [{ name = 'bare', lasts = '1d' }, { name = 'ripe', lasts = '1d', then = 'bare' }]
        routines.baker = [{ steps = [['5:00', 'bakery'], ['15:00', 'tavern'], ['21:00', 'home']] }]",
    )?)?)
}

fn events_pulled(time: &mut Timekeeper<u64>) -> usize {
    std::iter::from_fn(|| time.next_event().ok()?).count()
}

fn events_in_a_frame(time: &mut Timekeeper<u64>) -> usize {
    time.process(FRAME).map_or(0, |()| events_pulled(time))
}

struct Crop {
    seconds: f64,
    stage: usize,
}

fn tick_crops(crops: &mut [Crop]) -> usize {
    let mut changes = 0;
    for crop in crops {
        crop.seconds += FRAME_SECONDS;
        if crop.seconds >= 86_400.0 {
            crop.seconds -= 86_400.0;
            crop.stage = (crop.stage + 1) % 2;
            changes += 1;
        }
    }
    changes
}

/// Crops that were planted at all times of day.
fn field(count: usize) -> Result<(Timekeeper<u64>, Vec<Crop>)> {
    let (mut time, mut crops) = (new_game()?, Vec::new());
    for (payload, micros) in (0..).zip(due_times(0).take(count)) {
        let seconds = micros % DAY / 1_000_000;
        let mut age = Age::new(time.main().now());
        age.set(time.main().now(), Micros::from_secs(seconds))?;
        time.grow_from(time.main_id(), "berry", age, payload)?;
        crops.push(Crop {
            seconds: seconds as f64,
            stage: 0,
        });
    }
    Ok((time, crops))
}

fn growing(runner: &mut Runner, count: usize) -> Result<()> {
    let (mut time, mut crops) = field(count)?;
    ensure!(
        (0..1_000).all(|_| events_in_a_frame(&mut time) == tick_crops(&mut crops)),
        "the crops change at other times"
    );
    // Many crops change in every frame, and ticking them through a day would take too long.
    let frames = &DAY_OF_FRAMES[..if count > 1_000 { 100 } else { 5_400 }];
    runner.time(
        &format!("grow_ours_{count}"),
        &mut time,
        frames,
        |it, ()| events_in_a_frame(it),
    )?;
    runner.time(&format!("grow_{count}"), &mut crops, frames, |it, ()| {
        tick_crops(it)
    })
}

/// A crop is dug up at random, and another is planted.
fn planting(runner: &mut Runner, count: usize) -> Result<()> {
    let (time, crops) = field(count)?;
    let ids: Vec<_> = time.growths(time.main_id())?.map(|it| it.id()).collect();
    let plots = inputs(|random| random.usize(..count));
    let mut ours = (time, ids);
    let name = format!("plant_ours_{count}");
    runner.time(&name, &mut ours, &plots, |(time, ids), plot| {
        time.cancel(ids[plot]);
        ids[plot] = time.grow(time.main_id(), "berry", 0).ok()?;
        Some(())
    })?;
    let kept = ours.0.growths(ours.0.main_id())?.count();
    let mut theirs: HashMap<usize, Crop> = crops.into_iter().enumerate().collect();
    let name = format!("plant_{count}");
    runner.time(&name, &mut theirs, &plots, |crops, plot| {
        crops.remove(&plot);
        let (seconds, stage) = (0.0, 0);
        crops.insert(plot, Crop { seconds, stage })
    })?;
    ensure!(kept == theirs.len(), "crops were lost");
    Ok(())
}

/// An event is cancelled at random, and another is scheduled.
fn cancelling(runner: &mut Runner, count: usize) -> Result<()> {
    let changes = inputs(|random| (random.usize(..count), random.i64(0..DAY)));
    let when = |at: i64| When::at(Timestamp::from_micros(at));
    let (mut time, mut ids) = (new_game()?, Vec::new());
    let (mut map, mut keys) = (BTreeMap::new(), Vec::new());
    for (number, at) in (0u64..).zip(due_times(0).take(count)) {
        ids.push(time.schedule(when(at % DAY), 0)?);
        keys.push((at % DAY, number));
        map.insert((at % DAY, number), 0u64);
    }
    let name = format!("cancel_ours_{count}");
    runner.time(&name, &mut time, &changes, |time, (index, at)| {
        time.cancel(ids[index]);
        ids[index] = time.schedule(when(at), 0).ok()?;
        Some(())
    })?;
    let mut number = count as u64;
    let name = format!("cancel_{count}");
    runner.time(&name, &mut map, &changes, |map, (index, at)| {
        map.remove(&keys[index]);
        number += 1;
        keys[index] = (at, number);
        map.insert(keys[index], 0)
    })?;
    ensure!(time.count(time.main_id())? == map.len(), "events were lost");
    Ok(())
}

/// A whole day passes at once, and each daily event comes in its order.
fn sleeping(runner: &mut Runner, count: usize) -> Result<()> {
    let (mut time, mut heap) = (new_game()?, BinaryHeap::new());
    for (payload, micros) in (0u64..).zip(due_times(0).take(count)) {
        let minute = (micros % 1_439 + 1) as u32;
        let rule = Recurrence::daily(HoursTime::new(minute / 60, minute % 60, 0));
        time.schedule(When::each(rule), payload)?;
        heap.push(Reverse((i64::from(minute) * 60_000_000, payload)));
    }
    let ours = |time: &mut Timekeeper<u64>| {
        time.run_for(1.days()).ok()?;
        Some(events_pulled(time))
    };
    let mut now = 0i64;
    let mut theirs = |heap: &mut BinaryHeap<Reverse<(i64, u64)>>| {
        now += DAY;
        let mut count = 0;
        while let Some(mut first) = heap.peek_mut().filter(|first| first.0.0 <= now) {
            first.0.0 += DAY;
            count += 1;
        }
        count
    };
    ensure!(
        ours(&mut time) == Some(count) && theirs(&mut heap) == count,
        "an event was missed"
    );
    let name = format!("sleep_ours_{count}");
    runner.time(&name, &mut time, &[()], |time, ()| ours(time))?;
    let name = format!("sleep_{count}");
    runner.time(&name, &mut heap, &[()], |heap, ()| theirs(heap))
}

/// The peer looks at its villagers only when the hour has changed.
fn villagers(runner: &mut Runner, count: usize) -> Result<()> {
    let mut time = new_game()?;
    for payload in 0..count as u64 {
        time.follow_routine(time.main_id(), "baker", payload)?;
    }
    let mut town = (0.0, 0, vec![(STEPS.as_slice(), "home"); count]);
    type Villager = (&'static [(u32, &'static str)], &'static str);
    let look = |(seconds, last_hour, people): &mut (f64, u32, Vec<Villager>)| {
        *seconds += FRAME_SECONDS;
        let hour = ((*seconds / 3_600.0) as u64 % 24) as u32;
        if std::mem::replace(last_hour, hour) == hour {
            return 0;
        }
        let moves = people.iter_mut().filter_map(|(steps, place)| {
            let (_, next) = steps.iter().find(|(starts, _)| *starts == hour)?;
            Some(std::mem::replace(place, next))
        });
        moves.count()
    };
    ensure!(
        (0..2_000).all(|_| events_in_a_frame(&mut time) == look(&mut town)),
        "the villagers move at other times"
    );
    let name = format!("villagers_ours_{count}");
    runner.time(&name, &mut time, &DAY_OF_FRAMES, |time, ()| {
        events_in_a_frame(time)
    })?;
    let name = format!("villagers_{count}");
    runner.time(&name, &mut town, &DAY_OF_FRAMES, |town, ()| look(town))
}

/// Both sides go through JSON, and end with events that can be delivered in order.
fn saving(runner: &mut Runner, count: usize) -> Result<()> {
    let (mut time, mut map) = (new_game()?, BTreeMap::new());
    for (payload, at) in (0u64..).zip(due_times(1).take(count)) {
        time.schedule(When::at(Timestamp::from_micros(at)), payload)?;
        map.insert((at, payload), payload);
    }
    let ours = |time: &mut Timekeeper<u64>| -> Option<Timekeeper<u64>> {
        serde_json::from_slice(&serde_json::to_vec(time).ok()?).ok()
    };
    let theirs = |map: &mut BTreeMap<(i64, u64), u64>| -> Option<BTreeMap<(i64, u64), u64>> {
        let text = serde_json::to_vec(&Vec::from_iter(map.iter())).ok()?;
        let events: Vec<_> = serde_json::from_slice(&text).ok()?;
        Some(events.into_iter().collect())
    };
    ensure!(
        ours(&mut time).context("ours failed")? == time && theirs(&mut map).as_ref() == Some(&map),
        "a save has changed its game"
    );
    let name = format!("json_ours_{count}");
    runner.time(&name, &mut time, &[()], |time, ()| ours(time))?;
    let name = format!("json_{count}");
    runner.time(&name, &mut map, &[()], |map, ()| theirs(map))
}
