//! Random games, played three times over: naively, unbroken, and with saves and rollbacks at any
//! point.

use std::sync::LazyLock;
use std::time::Duration;

use clock_host::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::formats::Format;
use crate::naive::{self, Delivery, Layer, same_date};
use crate::naive_jump::Teleport;
use crate::support::*;

/// Harbour; its names with other units; one that lacks its names and many of its dates; and Harbour
/// with dates that turn at another hour.
static CALENDARS: LazyLock<[GameCalendar; 4]> = LazyLock::new(|| {
    [
        harbour(),
        harbour()
            .to_builder()
            .units(CalendarUnits::new(50, 40, 24).unwrap())
            .build()
            .unwrap(),
        months_of(4),
        harbour().to_builder().day_starts(hour(9)).build().unwrap(),
    ]
});

/// Times are mostly whole numbers of these, so that many events tie.
const STEP: Micros = Micros::from_secs(1_000);

/// What a game may do at any point, also while it handles an event. Numbers are steps from now.
#[derive(Clone, Debug)]
enum Act {
    Schedule(Vec<i64>),
    Repeat {
        after: i64,
        rule: (Recurrence, Option<Micros>),
        catch_up: CatchUp,
    },
    Cancel(Vec<Index>),
    Reschedule(Vec<(Index, i64)>),
    /// Of any event that there has ever been.
    CancelOld(Index),
    RescheduleOld(Index),
    Park(Index),
    Teleport(i64, Option<Follow>),
    SetCalendar(usize, Keep, Follow),
    /// A change of calendar that drops the events which cannot follow.
    Patch(usize, Follow),
    Reload(Format),
    ContinueFromClone,
}

#[derive(Clone, Debug)]
enum Turn {
    Act(Act),
    Frame {
        nanos: u64,
    },
    Pacing(Rate),
    Speed(Rate),
    Pause {
        on_host: bool,
        name: &'static str,
        hold: bool,
    },
    Skip(i64),
    /// Delivers all that is due, and acts after each of the first events.
    Deliver(Vec<Act>),
    /// Wakes early if there are as many events as acts.
    Sleep(i64, Vec<Act>),
}

fn any_rule() -> impl Strategy<Value = (Recurrence, Option<Micros>)> {
    prop_oneof![
        (1..30i64).prop_map(|steps| (Recurrence::every(STEP * steps), Some(STEP * steps))),
        (0..22u32).prop_map(|time| (Recurrence::daily(hour(time)), None)),
        select(vec![
            Recurrence::each_hour(),
            Recurrence::any_time_of_day(),
            Recurrence::weekly("Bell", hour(3)),
            Recurrence::monthly(3, hour(0)),
            Recurrence::moon_phase("Pale", 2),
        ])
        .prop_map(|rule| (rule, None)),
    ]
}

fn any_act() -> BoxedStrategy<Act> {
    let follow = || select(&[Follow::KeepDate, Follow::KeepRemaining][..]);
    let count = || prop_oneof![3 => 1..3usize, 1 => 20..70usize];
    let catch_up = select(&[CatchUp::Each, CatchUp::Latest, CatchUp::Latest][..]);
    prop_oneof![
        5 => count().prop_flat_map(|count| vec(-5..150i64, count)).prop_map(Act::Schedule),
        6 => (prop_oneof![Just(0), -20..90i64], any_rule(), catch_up)
            .prop_map(|(after, rule, catch_up)| Act::Repeat { after, rule, catch_up }),
        2 => count().prop_flat_map(|count| vec(any::<Index>(), count)).prop_map(Act::Cancel),
        3 => count().prop_flat_map(|count| vec((any::<Index>(), -5..60i64), count)).prop_map(Act::Reschedule),
        1 => any::<Index>().prop_map(Act::CancelOld),
        1 => any::<Index>().prop_map(Act::RescheduleOld),
        2 => (-90..90i64, proptest::option::weighted(0.8, follow())).prop_map(|(by, keep)| Act::Teleport(by, keep)),
        2 => (0..4usize, select(&[Keep::Date, Keep::Timestamp][..]), follow())
            .prop_map(|(index, keep, follow)| Act::SetCalendar(index, keep, follow)),
        1 => any::<Index>().prop_map(Act::Park),
        1 => (0..4usize, follow()).prop_map(|(index, follow)| Act::Patch(index, follow)),
        1 => select(&Format::ALL[..]).prop_map(Act::Reload),
        1 => Just(Act::ContinueFromClone),
    ]
    .boxed()
}

fn any_turn() -> impl Strategy<Value = Turn> {
    prop_oneof![
        8 => any_act().prop_map(Turn::Act),
        4 => prop_oneof![0..5_000u64, 0..1_000_000_000_000u64].prop_map(|nanos| Turn::Frame { nanos }),
        1 => simple_rate().prop_map(Turn::Pacing),
        1 => (0..9u64, 3..=12u64).prop_map(|(numerator, denominator)| Turn::Speed(rate(numerator, denominator))),
        2 => (any::<bool>(), select(&["menu", "dialogue"][..]), prop::bool::weighted(0.3))
            .prop_map(|(on_host, name, hold)| Turn::Pause { on_host, name, hold }),
        2 => (0..60i64).prop_map(Turn::Skip),
        4 => vec(any_act(), 0..4).prop_map(Turn::Deliver),
        3 => (0..60i64, vec(any_act(), 1..5)).prop_map(|(steps, acts)| Turn::Sleep(steps, acts)),
    ]
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
struct Game {
    world: ClockId,
    host: TimeHost,
    agenda: Scheduler<u32>,
}

impl Game {
    fn clock(&mut self) -> &mut GameClock {
        &mut self.host[self.world]
    }
}

fn delivery(due: Due<u32>) -> Delivery {
    (due.at(), due.id(), due.missed(), due.into_payload())
}

struct Run {
    unbroken: Game,
    reloaded: Game,
    host: Layer,
    clock: Layer,
    now: Timestamp,
    agenda: naive::Agenda,
    ids: Vec<EventId>,
}

impl Run {
    fn new() -> Self {
        let (host, world) = host_at(rate(10, 3));
        let game = Game {
            world,
            host,
            agenda: Scheduler::new(harbour()),
        };
        Self {
            unbroken: game.clone(),
            reloaded: game,
            host: Layer::new(rate(10, 3), 1_000),
            clock: Layer::new(Rate::ONE, 1),
            now: Timestamp::EPOCH,
            agenda: naive::Agenda {
                calendar: harbour(),
                events: Vec::new(),
            },
            ids: Vec::new(),
        }
    }

    fn both<T: PartialEq + std::fmt::Debug>(&mut self, call: impl Fn(&mut Game) -> T) -> T {
        let result = call(&mut self.unbroken);
        assert_eq!(call(&mut self.reloaded), result);
        result
    }

    fn steps_ahead(&self, steps: i64) -> Timestamp {
        Timestamp::EPOCH + STEP * (self.now.as_micros().div_euclid(STEP.as_micros()) + steps)
    }

    fn play(&mut self, turn: &Turn) {
        match *turn {
            Turn::Act(ref act) => self.act(act),
            Turn::Frame { nanos } => {
                let host_micros = self.host.pass(nanos);
                let delta = us(self.clock.pass(host_micros) as i64);
                self.now += delta;
                let frame = Duration::from_nanos(nanos);
                let seen = self.both(|game| {
                    (
                        game.host.process(frame).unwrap().delta(),
                        game.clock().delta(),
                    )
                });
                assert_eq!(seen, (us(host_micros as i64), delta));
            }
            Turn::Pacing(rate) => {
                self.host.rate = rate;
                self.both(|game| game.host.set_pacing(ClockPacing::new(rate)));
            }
            Turn::Speed(rate) => {
                self.clock.rate = rate;
                self.both(|game| game.clock().set_speed_multiplier(rate));
            }
            Turn::Pause {
                on_host,
                name,
                hold,
            } => {
                let pauses = if on_host {
                    &mut self.host.pauses
                } else {
                    &mut self.clock.pauses
                };
                _ = if hold {
                    pauses.insert(name)
                } else {
                    pauses.remove(name)
                };
                self.both(|game| match (on_host, hold) {
                    (true, true) => game.host.pause(name),
                    (true, false) => game.host.resume(name),
                    (false, true) => game.clock().pause(name),
                    (false, false) => game.clock().resume(name),
                });
            }
            Turn::Skip(steps) => {
                self.now += STEP * steps;
                self.both(|game| game.clock().advance(STEP * steps).unwrap());
            }
            Turn::Deliver(ref acts) => {
                let mut acts = acts.iter();
                while self.pop_due(self.now).is_some() {
                    acts.next().into_iter().for_each(|act| self.act(act));
                }
            }
            Turn::Sleep(steps, ref acts) => {
                let morning = self.steps_ahead(steps);
                for act in acts {
                    let Some(at) = self.pop_due(morning) else {
                        return self.advance_to(morning);
                    };
                    self.advance_to(at);
                    self.act(act);
                }
            }
        }
    }

    fn advance_to(&mut self, target: Timestamp) {
        self.now = self.now.max(target);
        self.both(|game| game.clock().advance_to(target).unwrap());
    }

    fn pop_due(&mut self, until: Timestamp) -> Option<Timestamp> {
        let expected = self.agenda.pop_due(until);
        assert_eq!(
            self.both(|game| game.agenda.pop_due(until).map(delivery)),
            expected
        );
        self.check_next_due();
        expected.map(|(at, ..)| at)
    }

    fn act(&mut self, act: &Act) {
        let payload = self.ids.len() as u32;
        let pick = |run: &Self, index: &Index| {
            (!run.agenda.events.is_empty()).then(|| index.get(&run.agenda.events).id)
        };
        match *act {
            Act::Schedule(ref times) => {
                for (payload, &steps) in (payload..).zip(times) {
                    let at = self.steps_ahead(steps);
                    let id = self.both(|game| game.agenda.schedule_at(at, payload));
                    self.add(naive::Event {
                        id,
                        at,
                        repeat: None,
                        payload,
                    });
                }
            }
            Act::Repeat {
                after,
                rule: (ref rule, period),
                catch_up,
            } => {
                let after = self.steps_ahead(after);
                let first = self
                    .agenda
                    .calendar
                    .next_occurrence(rule, after)
                    .ok()
                    .flatten();
                let id = self.both(|game| {
                    game.agenda
                        .schedule_every(after, rule.clone(), catch_up, payload)
                        .ok()
                });
                assert_eq!(id.is_some(), first.is_some());
                if let Some((id, at)) = id.zip(first) {
                    let repeat = Some(naive::Repeat {
                        rule: rule.clone(),
                        period,
                        catch_up,
                        start: after + us(1),
                        rescheduled: false,
                        pays_until: None,
                    });
                    self.add(naive::Event {
                        id,
                        at,
                        repeat,
                        payload,
                    });
                }
            }
            Act::Cancel(ref indices) => indices
                .iter()
                .for_each(|index| self.cancel(pick(self, index))),
            Act::Reschedule(ref moves) => moves
                .iter()
                .for_each(|(index, by)| self.reschedule(pick(self, index), self.steps_ahead(*by))),
            Act::CancelOld(index) => self.cancel(self.old_id(index)),
            Act::RescheduleOld(index) => self.reschedule(self.old_id(index), self.steps_ahead(7)),
            Act::Park(index) => self.reschedule(pick(self, &index), Timestamp::MAX),
            Act::Patch(index, follow) => self.patch(&CALENDARS[index], follow),
            Act::Teleport(steps, follow) => {
                let (to, calendar) = (self.steps_ahead(steps), self.agenda.calendar.clone());
                self.jump(Some(to), (&calendar, Keep::Timestamp), follow, |clock| {
                    Ok(clock.set_now(to))
                });
            }
            Act::SetCalendar(index, keep, follow) => {
                let new = &CALENDARS[index];
                let to = if keep == Keep::Date {
                    same_date(self.now, &self.agenda.calendar, new)
                } else {
                    Some(self.now)
                };
                self.jump(to, (new, keep), Some(follow), |clock| {
                    clock.set_calendar(new.clone(), keep)
                });
            }
            Act::Reload(format) => self.reloaded = format.reload(&self.reloaded),
            Act::ContinueFromClone => self.reloaded = self.reloaded.clone(),
        }
        self.check();
    }

    fn old_id(&self, index: Index) -> Option<EventId> {
        (!self.ids.is_empty()).then(|| *index.get(&self.ids))
    }

    fn add(&mut self, event: naive::Event) {
        assert!(self.ids.last() < Some(&event.id));
        self.ids.push(event.id);
        self.agenda.events.push(event);
    }

    fn cancel(&mut self, id: Option<EventId>) {
        let Some(id) = id else { return };
        assert_eq!(
            self.both(|game| game.agenda.cancel(id)),
            self.agenda.cancel(id)
        );
        assert_eq!(self.unbroken.agenda.get(id), None);
        self.check_next_due();
    }

    fn reschedule(&mut self, id: Option<EventId>, at: Timestamp) {
        let Some(id) = id else { return };
        assert_eq!(
            self.both(|game| game.agenda.reschedule(id, at).is_ok()),
            self.agenda.reschedule(id, at)
        );
        self.check_next_due();
    }

    /// The clock moves only if the scheduler can follow.
    fn jump(
        &mut self,
        to: Option<Timestamp>,
        calendar: (&GameCalendar, Keep),
        follow: Option<Follow>,
        make: impl Fn(&mut GameClock) -> Result<Jump, Error>,
    ) {
        let expected = to.and_then(|to| {
            let passed = follow.map_or(Some(vec![]), |follow| {
                let outcome = self
                    .teleport(to, calendar, follow)
                    .outcome(&self.agenda.events);
                outcome.dropped.is_empty().then(|| {
                    self.agenda = outcome.agenda;
                    outcome.passed
                })
            })?;
            self.now = to;
            Some(passed)
        });
        let passed = self.both(|game| {
            let mut clock = game.clock().clone();
            let jump = make(&mut clock).ok()?;
            let passed = follow
                .map_or(Ok(Unread::default()), |follow| {
                    game.agenda.follow(&jump, follow)
                })
                .ok()?;
            *game.clock() = clock;
            Some(passed.into_iter().map(delivery).collect())
        });
        assert_eq!(passed, expected);
    }

    fn patch(&mut self, calendar: &GameCalendar, follow: Follow) {
        let mut expected = (Vec::new(), Vec::new());
        if *calendar != self.agenda.calendar {
            let outcome = self
                .teleport(self.now, (calendar, Keep::Timestamp), follow)
                .outcome(&self.agenda.events);
            self.agenda = outcome.agenda;
            expected = (outcome.passed, outcome.dropped);
        }
        let seen = self.both(|game| {
            let jump = game
                .clock()
                .set_calendar(calendar.clone(), Keep::Timestamp)
                .unwrap();
            let followed = game.agenda.follow_or_drop(&jump, follow);
            let passed: Vec<_> = followed.passed().iter().copied().map(delivery).collect();
            let dropped: Vec<_> = followed.dropped().iter().map(Dropped::id).collect();
            (passed, dropped)
        });
        assert_eq!(seen, expected);
    }

    fn teleport(
        &self,
        to: Timestamp,
        (calendar, clock_keeps): (&GameCalendar, Keep),
        keep: Follow,
    ) -> Teleport {
        Teleport {
            from: self.now,
            to,
            old: self.agenda.calendar.clone(),
            new: calendar.clone(),
            clock_keeps,
            keep,
        }
    }

    fn check_next_due(&mut self) {
        let stops = self.agenda.events.iter().filter(|event| {
            event
                .repeat
                .as_ref()
                .is_none_or(|repeat| repeat.catch_up == CatchUp::Each)
        });
        let next_stop = stops.map(|event| event.at).min();
        assert_eq!(self.both(|game| game.agenda.next_stop()), next_stop);

        let expected = (
            self.agenda.events.iter().map(|event| event.at).min(),
            self.agenda.events.len(),
        );
        assert_eq!(
            self.both(|game| (game.agenda.next_due(), game.agenda.len())),
            expected
        );
    }

    fn check(&mut self) {
        self.check_next_due();
        assert_eq!(self.unbroken.clock().now(), self.now);
        assert_eq!(self.reloaded, self.unbroken);

        let mut expected: Vec<&naive::Event> = self.agenda.events.iter().collect();
        expected.sort_by_key(|event| (event.at, event.id));
        assert_eq!(self.unbroken.agenda.pending().len(), expected.len());
        for (seen, event) in self.unbroken.agenda.pending().zip(expected) {
            assert_eq!(
                (seen.id(), seen.at(), *seen.payload()),
                (event.id, event.at, event.payload)
            );
            let repeat = event
                .repeat
                .as_ref()
                .map(|repeat| (&repeat.rule, repeat.catch_up));
            assert_eq!((seen.recurrence(), seen.catch_up()), repeat.unzip());
            assert_eq!(self.reloaded.agenda.get(event.id), Some(seen));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..seeded(250) })]

    #[test]
    fn any_game_agrees_with_a_naive_model_wherever_it_is_saved(turns in vec(any_turn(), 0..80)) {
        let mut run = Run::new();
        for turn in turns.iter().chain([&Turn::Skip(50), &Turn::Deliver(vec![])]) {
            run.play(turn);
            run.check();
        }
        run.both(|game| (hash_of(game), Format::Postcard.save(game), Format::Json.save(game)));
    }
}
