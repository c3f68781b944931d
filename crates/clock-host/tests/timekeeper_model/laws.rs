//! What must hold of games that are richer than the model's.
//!
//! `Real` checks the rest in every game: that a handler reads its event's moment, that no clock runs
//! backwards, and that a failed call changes nothing. `play` checks that the loop ends.

use std::collections::BTreeMap;

use clock_host::{Boundary, Micros, Recurrence};

use crate::dice::{Dice, Tally, for_each_seed};
use crate::real::{Real, Restore, time_of_day};
use crate::script::{
    Action, CLOCKS, DAY, Fraction, Line, ONE_STEP, Script, Tag, assert_same, play,
};

const MINUTE: i64 = DAY / 8;

const BOUNDARIES: [Boundary; 8] = [
    Boundary::Year,
    Boundary::Month,
    Boundary::Season,
    Boundary::Day,
    Boundary::Festival,
    Boundary::TimeOfDay,
    Boundary::Hour,
    Boundary::Minute,
];

#[derive(Clone, Debug)]
enum Listener {
    To(Boundary),
    Rule(Recurrence),
}

struct Rich {
    pacing: Fraction,
    script: Script,
    listeners: Vec<(usize, Listener)>,
}

impl Rich {
    /// It has no action that `is_left_out`.
    fn random(dice: &mut Dice, is_left_out: fn(&Action) -> bool) -> Self {
        let (pacing, grain) = dice.pick(&[
            ((600, 7), 500_000),
            ((600, 7), 1),
            ((6000, 1), 250_000),
            ((6000, 1), 3),
            ((1, 1), 333_333),
        ]);
        let action = |dice: &mut Dice, grain| loop {
            let action = rich_action(dice, pacing, grain);
            if !is_left_out(&action) {
                break action;
            }
        };
        let script = Script::random(dice, pacing, grain, action);
        let listeners = dice.list(0..12, |dice| {
            let listener = match dice.below(8) {
                0 => Listener::Rule(Recurrence::daily(time_of_day(
                    dice.within(0..40) * grain % DAY,
                ))),
                1 => Listener::Rule(Recurrence::every(Micros::from_micros(
                    dice.within(4..20) * grain,
                ))),
                2 => Listener::To(Boundary::Minute),
                _ => Listener::To(dice.pick(&BOUNDARIES)),
            };
            (dice.below(CLOCKS), listener)
        });
        Self {
            pacing,
            script,
            listeners,
        }
    }

    fn start(&self) -> Real {
        let mut real = Real::new(self.pacing);
        for (number, (clock, listener)) in self.listeners.iter().cloned().enumerate() {
            let (clock, tag) = (real.id(clock), Tag::Listener(number));
            let added = match listener {
                Listener::To(Boundary::Minute) => {
                    (real.time).listen(clock, Boundary::Minute, Tag::Minute(number))
                }
                Listener::To(boundary) => real.time.listen(clock, boundary, tag),
                Listener::Rule(rule) => real.time.listen_to_rule(clock, rule, tag),
            };
            added.unwrap();
        }
        real
    }

    fn play(&self, real: &mut Real, frame: u64) -> Vec<Line> {
        play(real, &self.script, frame, None)
    }

    /// A frame that cuts the first scene into up to 40.
    fn frame(&self, dice: &mut Dice) -> u64 {
        (self.script.scenes[0].nanos / dice.within(1..40) as u64).max(1)
    }
}

fn rich_action(dice: &mut Dice, pacing: Fraction, grain: i64) -> Action {
    let (clock, span) = (dice.below(CLOCKS), dice.within(1..12) * grain);
    match dice.below(24) {
        0 | 1 => Action::Latest(clock, span),
        2 => Action::Wait(clock, span),
        3 => Action::Shares(clock, dice.pick(&[None, Some([1, 4]), Some([7, 3])])),
        4 => Action::Away((span * 1000 * pacing.1 / pacing.0) as u64 + 1),
        5 if dice.one_in(2) => Action::IgnoreListeners(dice.below(1 << 12) as u64),
        5 => Action::IgnoreEvents(clock, dice.one_in(2)),
        _ => Action::random(dice, grain),
    }
}

/// Whether it can make a clock faster than its host.
fn speeds_up(action: &Action) -> bool {
    match *action {
        Action::Speed(_, (over, under)) => over > under,
        Action::Shares(_, shares) => shares.is_some(),
        _ => false,
    }
}

#[derive(Debug, PartialEq)]
enum Summary {
    Line(Line),
    /// How many occurrences each folded event has had since the last other line.
    Totals(BTreeMap<Tag, u64>),
}

fn summary(log: Vec<Line>) -> Vec<Summary> {
    let (mut summary, mut totals) = (Vec::new(), BTreeMap::new());
    for line in log {
        match line {
            // Minutes are folded right up to the next event, and have a law of their own.
            Line::Heard(heard) if matches!(heard.tag, Tag::Minute(_)) => {}
            Line::Heard(heard) if heard.tag.folds() => {
                *totals.entry(heard.tag).or_default() += 1 + heard.missed;
            }
            line => {
                let totals = std::mem::take(&mut totals);
                summary.extend((!totals.is_empty()).then_some(Summary::Totals(totals)));
                summary.push(Summary::Line(line));
            }
        }
    }
    summary
}

#[test]
fn the_frame_rate_changes_only_how_events_are_folded() {
    let mut reached = Tally::default();
    for_each_seed(80, |dice| {
        let game = Rich::random(dice, |_| false);
        let mut real = game.start();
        let log = game.play(&mut real, ONE_STEP);
        reached.add(&real.tally);
        for line in &log {
            let Line::Heard(heard) = line else { continue };
            reached.count(match heard.tag {
                Tag::Folded(_) if heard.missed > 0 => "folded events",
                Tag::Minute(_) if heard.missed > 0 => "folded minutes",
                Tag::Listener(_) if heard.name.is_some() => "named boundary",
                Tag::Wait(_) => "waited",
                _ => "other",
            });
        }
        let expected = summary(log);
        for laziness in [None, Some(dice.fork())] {
            let log = play(&mut game.start(), &game.script, game.frame(dice), laziness);
            assert_same(&expected, &summary(log), "in frames");
        }
    });
    reached.assert_reached(
        "latest, wait, shares, away, ignore listeners, ignore events, refused, folded events,
         folded minutes, named boundary, waited",
    );
}

#[test]
fn folded_events_total_what_each_occurrence_would() {
    for_each_seed(60, |dice| {
        // A backlog that nobody heard comes late and whole, with no event in the middle of it.
        let game = Rich::random(dice, |action| matches!(action, Action::IgnoreEvents(..)));
        let mut unfolded = game.start();
        unfolded.unfolds = true;
        let expected = summary(game.play(&mut unfolded, ONE_STEP));
        let log = game.play(&mut game.start(), game.frame(dice));
        assert_same(&expected, &summary(log), "folded");
    });
}

#[test]
fn a_listener_has_had_every_minute_when_the_loop_ends() {
    for_each_seed(60, |dice| {
        let mut game = Rich::random(dice, |action| {
            matches!(action, Action::Jump(..) | Action::IgnoreListeners(_))
        });
        let clocks = (0..CLOCKS).map(|clock| (clock, Listener::To(Boundary::Minute)));
        game.listeners.splice(0..0, clocks);
        let mut minutes = [0; CLOCKS];
        for line in game.play(&mut game.start(), game.frame(dice)) {
            match line {
                Line::Heard(heard) if heard.tag == Tag::Minute(heard.clock) => {
                    minutes[heard.clock] += 1 + heard.missed as i64;
                    assert_eq!(heard.at, minutes[heard.clock] * MINUTE);
                }
                Line::SceneEnded(readings) => assert_eq!(minutes, readings.map(|now| now / MINUTE)),
                _ => {}
            }
        }
    });
}

#[test]
fn a_save_and_a_load_with_the_same_listeners_change_nothing() {
    let mut reached = Tally::default();
    for_each_seed(60, |dice| {
        // A load drops waits.
        let game = Rich::random(dice, |action| matches!(action, Action::Wait(..)));
        let frame = game.frame(dice);
        let expected = game.play(&mut game.start(), frame);
        let mut real = game.start();
        real.saves = Some((Restore::Load, dice.fork()));
        assert_same(&expected, &game.play(&mut real, frame), "saved");
        reached.add(&real.tally);
    });
    reached.assert_reached("save while folding, save among listeners, save in a handler");
}

#[test]
fn listeners_change_no_other_event_and_no_reading() {
    for_each_seed(80, |dice| {
        let mut game = Rich::random(dice, |_| false);
        let mut log = game.play(&mut game.start(), game.frame(dice));
        log.retain(|line| !matches!(line, Line::Heard(heard) if heard.tag.is_listener()));
        game.listeners.clear();
        let expected = summary(game.play(&mut game.start(), ONE_STEP));
        assert_same(&expected, &summary(log), "with listeners");
    });
}

#[test]
fn taking_what_is_due_already_first_changes_nothing() {
    let mut reached = Tally::default();
    for_each_seed(60, |dice| {
        // `next_due_event` hears everything, and leaves a fast clock where it is held back.
        let game = Rich::random(dice, |action| {
            matches!(
                action,
                Action::IgnoreListeners(_) | Action::IgnoreEvents(..)
            ) || speeds_up(action)
        });
        let expected = summary(game.play(&mut game.start(), ONE_STEP));
        let mut real = game.start();
        real.is_due_first = true;
        let log = game.play(&mut real, game.frame(dice));
        assert_same(&expected, &summary(log), "due first");
        reached.add(&real.tally);
    });
    reached.assert_reached("due already");
}
