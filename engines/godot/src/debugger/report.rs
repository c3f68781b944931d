//! What the tab shows. Its shape is checked on the other side, by the add-on's `report.gd`.
//!
//! It may be made at a breakpoint, so it changes nothing and applies no setting.

use std::fmt::Display;

use clock_host::{DriveMode, Rate, Scheduled, Timestamp};
use godot::prelude::*;

use super::{in_use, overrides};
use crate::clock::GameClock;
use crate::host::TimeHost;
use crate::keeper::signal_cues::Cue;
use crate::values::data;

/// These keep a report well within what Godot sends in one message.
const MOST_ROWS: usize = 200;
const MOST_EVENTS: usize = 30;
const MOST_LETTERS: usize = 200;
const MOST_PAYLOAD_BYTES: usize = 4_096;

/// Lists each host followed by its clocks, and then the clocks of no host. The events are those of
/// the clock `wanted`, or else of the first.
pub(super) fn of_game(wanted: i64) -> VarDictionary {
    let (hosts, clocks) = (in_use::hosts(), in_use::clocks());
    let (mut rows, mut shown) = (VarArray::new(), Vec::new());
    let mut add_clock = |rows: &mut VarArray, clock: Gd<GameClock>| {
        if rows.len() < MOST_ROWS {
            rows.push(&clock_row(&clock).to_variant());
            shown.push(clock);
        }
    };
    for host in living::<TimeHost>(&hosts) {
        if rows.len() < MOST_ROWS {
            rows.push(&host_row(&host).to_variant());
        }
        let game = host.bind().game.clone();
        let seated: Vec<InstanceId> = game.lock().seats.iter().map(|it| it.object).collect();
        living(&seated).for_each(|clock| add_clock(&mut rows, clock));
    }
    for clock in living::<GameClock>(&clocks) {
        if rows.len() < MOST_ROWS && clock.bind().bare_place().host().is_none() {
            add_clock(&mut rows, clock);
        }
    }
    let chosen = shown.iter().find(|it| it.instance_id().to_i64() == wanted);
    let chosen = chosen.or(shown.first());
    vdict! {
        "rows" => &rows,
        "left_out" => (hosts.len() + clocks.len()).saturating_sub(rows.len()) as i64,
        "clock" => chosen.map_or(0, |clock| clock.instance_id().to_i64()),
        "events" => &chosen.map(events_of).unwrap_or_default(),
    }
}

fn living<T: GodotClass>(objects: &[InstanceId]) -> impl Iterator<Item = Gd<T>> {
    (objects.iter()).filter_map(|&object| Gd::try_from_instance_id(object).ok())
}

fn host_row(host: &Gd<TimeHost>) -> VarDictionary {
    let (id, is_in_tree) = (host.instance_id().to_i64(), host.is_inside_tree());
    let (name, place) = match is_in_tree {
        true => (host.get_name().to_string(), host.get_path().to_string()),
        false => ("TimeHost".into(), "Outside the scene tree".into()),
    };
    let is_tree_paused = is_in_tree && !host.can_process();
    let game = host.bind().game.clone();
    let time = &game.lock().time;
    let hindrances = [
        (is_tree_paused, "(scene tree)"),
        (!is_in_tree, "(not in the tree)"),
        (time.drive_mode() == DriveMode::Manual, "(manual)"),
    ];
    let hindrances = hindrances.into_iter().filter(|&(applies, _)| applies);
    let speed = (time.pacing().delta_multiplier()).saturating_mul(time.fast_forward());
    vdict! {
        "id" => id,
        "host" => id,
        "name" => cut(name),
        "details" => cut(place),
        "time" => "",
        "speed" => times(speed),
        "pauses" => listed(time.pauses().chain(hindrances.map(|(_, name)| name))),
        "is_held" => time.pauses().any(|name| name == overrides::PAUSE),
        "fast_forward" => time.fast_forward().as_f64(),
    }
}

fn clock_row(resource: &Gd<GameClock>) -> VarDictionary {
    let (place, name) = {
        let clock = resource.bind();
        (clock.bare_place().clone(), clock.id())
    };
    let (host, path) = (place.host(), resource.get_path());
    place.with(|seated| {
        let clock = seated.clock();
        let fault = (seated.seat.lacks_calendar).then_some("(faulty calendar)");
        let pending = seated.time.count(seated.id()).unwrap_or(0);
        let details = format!("Events, growths, routines and waits: {pending}\n{path}");
        vdict! {
            "id" => place.object().to_i64(),
            "host" => host.map_or(0, InstanceId::to_i64),
            "name" => cut(if name.is_empty() { "GameClock" } else { &name }),
            "details" => cut(details.trim_end()),
            "time" => date(clock, clock.now()),
            "speed" => times(clock.speed_multiplier()),
            "pauses" => listed(clock.pauses().chain(fault)),
            "is_held" => false,
            "fast_forward" => 1.0,
        }
    })
}

fn events_of(clock: &Gd<GameClock>) -> VarArray {
    let place = clock.bind().bare_place().clone();
    place.with(|seated| {
        let events = seated.time.upcoming(seated.id(), MOST_EVENTS);
        let events = events.into_iter().flatten();
        (events.filter_map(|event| event_row(seated.clock(), &event)))
            .map(|row| row.to_variant())
            .collect()
    })
}

fn event_row(clock: &clock_host::GameClock, due: &Scheduled<'_, Cue>) -> Option<VarDictionary> {
    let Cue::Event(event) = due.payload() else {
        return None;
    };
    let payload = match event.payload.byte_count() {
        bytes if bytes > MOST_PAYLOAD_BYTES => format!("({bytes} bytes)"),
        _ => match event.payload.value() {
            value if value.is_nil() => String::new(),
            value => cut(value),
        },
    };
    let wait = due.at().saturating_since(clock.now());
    Some(vdict! {
        "id" => due.id().event().as_i64(),
        "name" => cut(&event.name),
        "due" => date(clock, due.at()),
        "wait" => clock.calendar().units().relative(wait).to_string(),
        "rule" => due.recurrence().map(data::write).map(cut).unwrap_or_default(),
        "payload" => payload,
    })
}

fn date(clock: &clock_host::GameClock, at: Timestamp) -> String {
    let moment = clock.calendar().date_time(at);
    (moment.format("%-d %B %-Y, %H:%M:%S")).map_or_else(|_| cut(moment), cut)
}

fn times(rate: Rate) -> String {
    format!("{}×", (rate.as_f64() * 1e4).round() / 1e4)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    cut(names.take(MOST_LETTERS).collect::<Vec<_>>().join(", "))
}

fn cut(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some((end, _)) = text.char_indices().nth(MOST_LETTERS) {
        text.replace_range(end.., "…");
    }
    text
}
