//! Whatever handlers do to two clocks, the game is the same however time is cut into frames, across
//! a save, and in a model of exact fractions.

use std::time::Duration;

use clock_host::*;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::fractions::{Exact, ExactClock, exact, exact_rate, floor};
use crate::support::*;

const RUN_NANOS: u64 = 2_000_000_000;
/// Six seconds, so that a run crosses many parts of many days.
const DAY: i64 = 6_000_000;
const HANDLERS: usize = 10;

/// The first number of each is the clock that it acts on.
#[derive(Clone, Debug)]
enum Action {
    Speed(usize, Rate),
    Pacing(Rate),
    Shares(usize, Vec<(i64, u32)>),
    Pause(usize),
    Resume(usize),
    Skip(usize, i64),
    /// A handler so far down the list, after so long.
    Schedule(usize, usize, i64),
}

#[derive(Clone, Debug)]
struct Script {
    pacing: Rate,
    /// What each handler does. The first runs before the game starts.
    handlers: Vec<Vec<Action>>,
    /// For each clock, the period of its `Latest` income and of an `Each` event with a handler.
    periods: [(i64, i64); 2],
    /// One-shots: the clock, the time and the handler.
    events: Vec<(usize, i64, usize)>,
}

/// The clock, time and handler of an event; then both readings and both incomes at that point.
type Entry = (usize, i64, usize, [i64; 2], [u64; 2]);
/// The log, and the readings and incomes at the end.
type Outcome = (Vec<Entry>, [i64; 2], [u64; 2]);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    host: TimeHost,
    clocks: [ClockId; 2],
    /// `None` is income.
    agendas: [Scheduler<Option<usize>>; 2],
    incomes: [u64; 2],
    log: Vec<Entry>,
}

impl Game {
    fn new(script: &Script) -> Self {
        let calendar = months_of(9)
            .to_builder()
            .units(CalendarUnits::new(6, 1, 1).unwrap())
            .build()
            .unwrap();
        let mut host = TimeHost::new();
        host.set_pacing(ClockPacing::new(script.pacing));
        let clocks = ["world", "dream"].map(|name| {
            host.add_clock(name, GameClock::new(calendar.clone()))
                .unwrap()
        });
        let mut agendas = [0, 1].map(|_| Scheduler::new(calendar.clone()));
        for (which, (income, beat)) in script.periods.into_iter().enumerate() {
            agendas[which]
                .schedule_every(at(0), Recurrence::every(us(income)), CatchUp::Latest, None)
                .unwrap();
            agendas[which]
                .schedule_every(
                    at(0),
                    Recurrence::every(us(beat)),
                    CatchUp::Each,
                    Some(HANDLERS - 1 - which),
                )
                .unwrap();
        }
        for &(which, time, handler) in &script.events {
            agendas[which].schedule_at(Timestamp::from_micros(time), Some(handler));
        }
        let mut game = Self {
            host,
            clocks,
            agendas,
            incomes: [0; 2],
            log: Vec::new(),
        };
        game.handle(script, 0);
        game
    }

    fn readings(&self) -> [i64; 2] {
        self.clocks.map(|id| self.host[id].now().as_micros())
    }

    fn handle(&mut self, script: &Script, handler: usize) {
        for action in &script.handlers[handler] {
            let (host, ids) = (&mut self.host, self.clocks);
            match *action {
                Action::Speed(which, rate) => host[ids[which]].set_speed_multiplier(rate),
                Action::Pacing(rate) => host.set_pacing(ClockPacing::new(rate)),
                Action::Shares(which, ref parts) => {
                    let clock = &mut host[ids[which]];
                    let time = |start| {
                        clock
                            .calendar()
                            .date_time(Timestamp::from_micros(start))
                            .time()
                    };
                    let shares =
                        DayShares::new(parts.iter().map(|&(start, share)| (time(start), share)));
                    clock.set_day_shares(shares.ok()).unwrap();
                }
                Action::Pause(which) => host[ids[which]].pause("spell"),
                Action::Resume(which) => host[ids[which]].resume("spell"),
                Action::Skip(which, span) => host[ids[which]].advance(us(span)).unwrap(),
                Action::Schedule(which, further, wait) if handler + further < HANDLERS => {
                    self.agendas[which]
                        .schedule_at(host[ids[which]].now() + us(wait), Some(handler + further));
                }
                Action::Schedule(..) => {}
            }
        }
    }

    /// Delivers one event or runs to one stop, and says whether the frame goes on.
    fn step(&mut self, script: &Script, frame: &mut Frame) -> bool {
        for which in 0..2 {
            let Some(due) = self.agendas[which].pop_due(self.host[self.clocks[which]].now()) else {
                continue;
            };
            match *due.payload() {
                None => self.incomes[which] += 1 + due.missed(),
                Some(handler) => {
                    self.log.push((
                        which,
                        due.at().as_micros(),
                        handler,
                        self.readings(),
                        self.incomes,
                    ));
                    self.handle(script, handler);
                }
            }
            return true;
        }
        let stops = [0, 1].map(|which| (self.clocks[which], self.agendas[which].next_stop()));
        self.host.run_until(frame, stops).unwrap()
    }

    /// Plays in `frames` frames, and goes through a save after every `save_every` steps.
    fn play(script: &Script, frames: u64, save_every: usize) -> Self {
        let (mut game, mut steps) = (Self::new(script), 0);
        for index in 0..frames {
            let nanos = RUN_NANOS * (index + 1) / frames - RUN_NANOS * index / frames;
            let mut frame = game
                .host
                .begin_process(Duration::from_nanos(nanos))
                .unwrap();
            while game.step(script, &mut frame) {
                steps += 1;
                if steps % save_every == 0 {
                    let save = (&game, &frame);
                    (game, frame) = match steps / save_every % 4 {
                        0 => serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap(),
                        _ => postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
                    };
                }
            }
        }
        // The last frame's delta is the one thing that is meant to differ.
        game.host.process(Duration::ZERO).unwrap();
        game
    }
}

/// An event of the model. Its place in its list is the order of scheduling.
struct Waiting {
    at: i64,
    period: Option<i64>,
    handler: Option<usize>,
}

struct Model<'a> {
    script: &'a Script,
    pacing: Exact,
    host_micros: Exact,
    clocks: [ExactClock; 2],
    agendas: [Vec<Waiting>; 2],
    incomes: [u64; 2],
    log: Vec<Entry>,
}

impl<'a> Model<'a> {
    fn play(script: &'a Script) -> Outcome {
        let mut agendas = [0, 1].map(|which| {
            let (income, beat) = script.periods[which];
            let every = |period, handler| Waiting {
                at: period,
                period: Some(period),
                handler,
            };
            vec![every(income, None), every(beat, Some(HANDLERS - 1 - which))]
        });
        for &(which, at, handler) in &script.events {
            agendas[which].push(Waiting {
                at,
                period: None,
                handler: Some(handler),
            });
        }
        let clocks = [ExactClock::new(DAY), ExactClock::new(DAY)];
        let mut model = Self {
            script,
            pacing: exact_rate(script.pacing),
            host_micros: exact(0),
            clocks,
            agendas,
            incomes: [0; 2],
            log: Vec::new(),
        };
        model.handle(0);
        model.pass(0);
        let mut left = RUN_NANOS;
        while left > 0 {
            let nanos = model.longest_without_a_stop(left).max(1);
            model.pass(nanos);
            left -= nanos;
        }
        let readings = model.readings();
        (model.log, readings, model.incomes)
    }

    fn readings(&self) -> [i64; 2] {
        [self.clocks[0].now(), self.clocks[1].now()]
    }

    fn host_after(&self, nanos: u64) -> (Exact, i64) {
        let total = &self.host_micros + exact(nanos) * &self.pacing / exact(1_000);
        let whole_micros = floor(&total) - floor(&self.host_micros);
        (total, whole_micros)
    }

    fn longest_without_a_stop(&self, most: u64) -> u64 {
        let stops = |nanos: u64| {
            let micros = self.host_after(nanos).1;
            (0..2).any(|which| {
                let now = self.clocks[which].now_after(micros);
                self.agendas[which]
                    .iter()
                    .any(|event| event.handler.is_some() && event.at <= now)
            })
        };
        if stops(1) {
            return 0;
        }
        let (mut low, mut high) = (0, most + 1);
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if stops(middle) { &mut high } else { &mut low }) = middle;
        }
        low
    }

    fn pass(&mut self, nanos: u64) {
        let (total, micros) = self.host_after(nanos);
        self.host_micros = total;
        self.clocks.iter_mut().for_each(|clock| clock.drive(micros));
        while self.deliver(0) || self.deliver(1) {}
    }

    fn deliver(&mut self, which: usize) -> bool {
        let now = self.clocks[which].now();
        // Income takes its place in the order at its last occurrence.
        let place = |event: &Waiting| match (event.handler, event.period) {
            (None, Some(period)) => now - (now - event.at) % period,
            _ => event.at,
        };
        let due = self.agendas[which]
            .iter_mut()
            .filter(|event| event.at <= now);
        let Some(event) = due.min_by_key(|event| place(event)) else {
            return false;
        };
        let (first, last, handler) = (event.at, place(event), event.handler);
        event.at = event.period.map_or(i64::MAX, |period| last + period);
        match handler {
            None => {
                self.incomes[which] += 1 + ((last - first) / self.script.periods[which].0) as u64
            }
            Some(handler) => {
                self.log
                    .push((which, first, handler, self.readings(), self.incomes));
                self.handle(handler);
            }
        }
        true
    }

    fn handle(&mut self, handler: usize) {
        for action in &self.script.handlers[handler] {
            let clocks = &mut self.clocks;
            match *action {
                Action::Speed(which, rate) => clocks[which].speed = exact_rate(rate),
                Action::Pacing(rate) => self.pacing = exact_rate(rate),
                Action::Shares(which, ref parts) => clocks[which].set_shares(parts),
                Action::Pause(which) => clocks[which].is_paused = true,
                Action::Resume(which) => clocks[which].is_paused = false,
                Action::Skip(which, span) => clocks[which].jump_to(clocks[which].now() + span),
                Action::Schedule(which, further, wait) if handler + further < HANDLERS => {
                    let at = clocks[which].now() + wait;
                    self.agendas[which].push(Waiting {
                        at,
                        period: None,
                        handler: Some(handler + further),
                    });
                }
                Action::Schedule(..) => {}
            }
        }
    }
}

fn any_script() -> impl Strategy<Value = Script> {
    let clock = || 0..2usize;
    let rate =
        || (1..12u64, 1..8u64).prop_map(|(numerator, denominator)| rate(numerator, denominator));
    // Whole seconds make events coincide.
    let span = |most: i64| {
        prop_oneof![
            0..most * 1_000_000,
            (0..most).prop_map(|seconds| seconds * 1_000_000)
        ]
    };
    let action = prop_oneof![
        3 => (clock(), rate()).prop_map(|(which, rate)| Action::Speed(which, rate)),
        1 => rate().prop_map(Action::Pacing),
        3 => (clock(), btree_map(span(6), 1..10u32, 0..4)).prop_map(|(which, parts)| Action::Shares(which, parts.into_iter().collect())),
        1 => clock().prop_map(Action::Pause),
        2 => clock().prop_map(Action::Resume),
        1 => (clock(), 0..400_000i64).prop_map(|(which, span)| Action::Skip(which, span)),
        2 => (clock(), 1..4usize, span(3)).prop_map(|(which, further, wait)| Action::Schedule(which, further, wait)),
    ];
    let periods = || {
        (
            prop_oneof![Just(1), Just(250_000), 1..900_000i64],
            4_000_000..9_000_000i64,
        )
    };
    (
        rate(),
        vec(vec(action, 0..4), HANDLERS),
        [periods(), periods()],
        vec((clock(), span(5), 1..HANDLERS), 5),
    )
        .prop_map(|(pacing, handlers, periods, events)| Script {
            pacing,
            handlers,
            periods,
            events,
        })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_game_is_the_same_at_any_frame_rate_and_in_exact_fractions(script in any_script(), save_every in 1..9usize) {
        let in_one_step = Game::play(&script, 1, usize::MAX);
        prop_assert_eq!(&Game::play(&script, 1, save_every), &in_one_step);
        prop_assert_eq!(&Game::play(&script, 2 * 30, 5 * save_every), &in_one_step);
        prop_assert_eq!(&Game::play(&script, 2 * 240, 50 * save_every), &in_one_step);

        let readings = in_one_step.readings();
        prop_assert_eq!((in_one_step.log, readings, in_one_step.incomes), Model::play(&script));
    }
}
