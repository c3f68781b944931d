//! Thousands of events that come, move and go, against a sorted set. The random games of `model`
//! have too few for the queue to split, merge or sweep much.

use std::collections::{BTreeMap, BTreeSet};

use clock_host::*;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::support::*;

/// What repeating events wait, in microseconds.
const PERIOD: i64 = 700;

/// How the times of a spell of play are spread.
#[derive(Clone, Copy, Debug)]
enum Spread {
    Ahead(i64),
    /// On both sides of the last delivery.
    Around(i64),
    Rising,
    Falling,
    Extremes,
}

/// A spell of play: how often it schedules once, schedules a repeat, cancels, moves and delivers.
type Spell = (Spread, [u32; 5], usize);

fn any_spell() -> impl Strategy<Value = Spell> {
    let width = || prop::sample::select(&[1, 5, 1_000, 1_000_000][..]);
    let spread = prop_oneof![
        3 => width().prop_map(Spread::Ahead),
        2 => width().prop_map(Spread::Around),
        1 => Just(Spread::Rising),
        1 => Just(Spread::Falling),
        1 => Just(Spread::Extremes),
    ];
    let weight = || prop::sample::select(&[0, 0, 1, 8][..]);
    (spread, [(); 5].map(|()| weight()), 1..2_500usize)
}

struct Crowd {
    agenda: Scheduler<usize>,
    /// Every id that there has been. An event's payload is its index here.
    ids: Vec<EventId>,
    /// Each pending event's time, and whether it repeats.
    pending: BTreeMap<usize, (i64, bool)>,
    order: BTreeSet<(i64, usize)>,
    now: i64,
    turn: i64,
    random: TestRng,
}

impl Crowd {
    fn time(&mut self, spread: Spread) -> i64 {
        self.turn += 1;
        match spread {
            Spread::Ahead(width) => self.now + self.random.random_range(0..width),
            Spread::Around(width) => self.now + self.random.random_range(-width..width),
            Spread::Rising => self.now + self.turn,
            Spread::Falling => self.now - self.turn,
            Spread::Extremes => [i64::MIN, i64::MAX, 0][self.random.random_range(0..3)],
        }
    }

    fn enter(&mut self, index: usize, time: i64, repeats: bool) {
        self.pending.insert(index, (time, repeats));
        self.order.insert((time, index));
    }

    fn forget(&mut self, index: usize) -> Option<bool> {
        let (time, repeats) = self.pending.remove(&index)?;
        self.order.remove(&(time, index));
        Some(repeats)
    }

    fn schedule(&mut self, time: i64, repeats: bool) {
        let (index, at) = (self.ids.len(), Timestamp::from_micros(time));
        let id = if repeats {
            // Polled one occurrence at a time, the two policies deliver the same.
            let catch_up = [CatchUp::Each, CatchUp::Latest][index % 2];
            let rule = Recurrence::every(us(PERIOD));
            let id = self
                .agenda
                .schedule_every(Timestamp::EPOCH, rule, catch_up, index)
                .unwrap();
            self.agenda.reschedule(id, at).unwrap();
            id
        } else {
            self.agenda.schedule_at(at, index)
        };
        self.ids.push(id);
        self.enter(index, time, repeats);
    }

    /// Mostly a pending event, and sometimes any that there has been.
    fn pick(&mut self) -> usize {
        let any = self.random.random_range(0..self.ids.len());
        let next_pending = self.pending.range(any..).next().map(|(&index, _)| index);
        next_pending.filter(|_| any % 8 != 0).unwrap_or(any)
    }

    fn deliver(&mut self) {
        let Some(&(time, index)) = self.order.first() else {
            return assert_eq!(self.agenda.pop_due(Timestamp::MAX), None);
        };
        let due = self.agenda.pop_due(Timestamp::from_micros(time)).unwrap();
        assert_eq!(
            (due.at().as_micros(), due.id(), due.into_payload()),
            (time, self.ids[index], index)
        );
        if self.forget(index) == Some(true)
            && let Some(next) = time.checked_add(PERIOD)
        {
            self.enter(index, next, true);
        }
        self.now = time.clamp(-1 << 40, 1 << 40);
    }

    fn play(&mut self, (spread, weights, turns): Spell) {
        let acts: Vec<usize> = (0..5)
            .flat_map(|act| vec![act; weights[act] as usize])
            .collect();
        for _ in 0..turns.min(turns * acts.len()) {
            let (time, index) = (self.time(spread), self.pick());
            let id = self.ids[index];
            let seen = self
                .agenda
                .get(id)
                .map(|event| (event.at().as_micros(), *event.payload()));
            assert_eq!(
                seen,
                self.pending.get(&index).map(|&(time, _)| (time, index))
            );
            match acts[self.random.random_range(0..acts.len())] {
                0 => self.schedule(time, false),
                1 => self.schedule(time, true),
                2 => assert_eq!(self.agenda.cancel(id), self.forget(index).map(|_| index)),
                3 => {
                    let moved = self.agenda.reschedule(id, Timestamp::from_micros(time));
                    let repeats = self.forget(index);
                    assert_eq!(moved.is_ok(), repeats.is_some());
                    repeats
                        .into_iter()
                        .for_each(|repeats| self.enter(index, time, repeats));
                }
                _ => self.deliver(),
            }
            assert_eq!(
                (
                    self.agenda.len(),
                    self.agenda.next_due().map(Timestamp::as_micros)
                ),
                (self.order.len(), self.order.first().map(|&(time, _)| time))
            );
        }
        let listed = self
            .agenda
            .pending()
            .map(|event| (event.at().as_micros(), *event.payload()));
        assert!(listed.eq(self.order.iter().copied()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_crowd_agrees_with_a_sorted_set(
        spells in prop::collection::vec((any_spell(), any::<bool>()), 10),
        random in Just(()).prop_perturb(|(), random| random),
    ) {
        let mut crowd = Crowd {
            agenda: Scheduler::new(harbour()),
            ids: Vec::new(),
            pending: BTreeMap::new(),
            order: BTreeSet::new(),
            now: 0,
            turn: 0,
            random,
        };
        crowd.schedule(0, false);
        for (spell, rolls_back) in spells {
            crowd.play(spell);
            if rolls_back {
                crowd.agenda = crowd.agenda.clone();
            }
        }
    }
}
