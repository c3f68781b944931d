//! A random game as plain data, and the loop that plays it.
//!
//! Times are microseconds, and those in actions count from the reading of their clock.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

pub(crate) const CLOCKS: usize = 3;
/// A day has four hours of two minutes of one second.
pub(crate) const DAY: i64 = 8_000_000;

pub(crate) type Fraction = (i64, i64);

const RATES: [Fraction; 12] = [
    (0, 1),
    (1, 3),
    (1, 2),
    (3, 4),
    (1, 1),
    (1, 1),
    (10, 7),
    (3, 2),
    (2, 1),
    (7, 3),
    (5, 1),
    (6, 1),
];

/// The number counts the things that the game has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Tag {
    Event(usize),
    Daily(usize),
    Crop(usize),
    Routine(usize),
    Woke(usize),
    Wait(usize),
    Folded(usize),
    Listener(usize),
    Minute(usize),
}

impl Tag {
    pub(crate) fn folds(self) -> bool {
        matches!(self, Self::Folded(_) | Self::Minute(_))
    }

    pub(crate) fn is_listener(self) -> bool {
        matches!(self, Self::Listener(_) | Self::Minute(_))
    }
}

/// The first number of an action is a clock, or picks one of the things made so far.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Speed(usize, Fraction),
    FastForward(Fraction),
    PauseClock(usize),
    ResumeClock(usize),
    PauseHost,
    ResumeHost,
    Sleep(usize, i64),
    Skip(usize, i64),
    Turn(i64),
    Interrupt,
    Jump(usize, i64),
    /// The lengths of the stages, and the one that follows the last if they loop.
    Grow(usize, Vec<i64>, Option<usize>),
    Water(usize, Fraction),
    AddAge(usize, i64),
    SetStage(usize, usize),
    /// The times of day at which the steps begin, in order.
    Follow(usize, Vec<i64>),
    At(usize, i64),
    After(usize, i64),
    Every(usize, i64),
    Daily(usize, i64),
    Reschedule(usize, i64),
    Cancel(usize),
    // The model knows none of the rest.
    Latest(usize, i64),
    Wait(usize, i64),
    Shares(usize, Option<[u32; 2]>),
    Away(u64),
    /// Which listeners nobody hears from now on, a bit for each.
    IgnoreListeners(u64),
    /// Whether nobody hears a clock's events from now on.
    IgnoreEvents(usize, bool),
}

impl Action {
    /// Times are multiples of `grain`, so that ties are common.
    pub(crate) fn random(dice: &mut Dice, grain: i64) -> Self {
        let (clock, thing) = (dice.below(CLOCKS), dice.below(1000));
        let (rate, span) = (dice.pick(&RATES), dice.within(-3..25) * grain);
        match dice.below(36) {
            0..3 => Self::Speed(clock, rate),
            3 => Self::FastForward(rate),
            4 => Self::PauseClock(clock),
            5 | 6 => Self::ResumeClock(clock),
            7 if dice.one_in(2) => Self::PauseHost,
            7 => Self::ResumeHost,
            8..11 => Self::Sleep(clock, span),
            11 => Self::Skip(clock, span),
            12 | 13 => Self::Turn(span),
            14 | 15 => Self::Interrupt,
            16 => Self::Jump(clock, dice.within(-30..30) * grain),
            17 | 18 => {
                let lengths = dice.list(2..4, |dice| dice.within(1..20) * grain);
                let then = dice.one_in(2).then(|| dice.below(lengths.len() - 1));
                Self::Grow(clock, lengths, then)
            }
            19 | 20 => Self::Water(thing, rate),
            21 | 22 => Self::AddAge(thing, span - 4 * grain),
            23 => Self::SetStage(thing, dice.below(4)),
            24 => {
                let mut times = dice.list(1..6, |dice| dice.within(0..120) * grain % DAY);
                times.sort_unstable();
                times.dedup();
                Self::Follow(clock, times)
            }
            25..28 => Self::At(clock, span - 3 * grain),
            28..30 => Self::After(clock, span.abs()),
            30 => Self::Every(clock, dice.within(3..30) * grain),
            31 => Self::Daily(clock, dice.within(0..120) * grain % DAY),
            32 | 33 => Self::Reschedule(thing, span),
            _ => Self::Cancel(thing),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Speed(_, (0, _)) => "speed zero",
            Self::Speed(_, (over, under)) if over > under => "fast",
            Self::Speed(..) => "slow",
            Self::FastForward(_) => "fast-forward",
            Self::PauseClock(_) => "pause clock",
            Self::ResumeClock(_) => "resume clock",
            Self::PauseHost => "pause host",
            Self::ResumeHost => "resume host",
            Self::Sleep(..) => "sleep",
            Self::Skip(..) => "skip",
            Self::Turn(_) => "turn",
            Self::Interrupt => "interrupt",
            Self::Jump(..) => "jump",
            Self::Grow(..) => "grow",
            Self::Water(..) => "water",
            Self::AddAge(_, ..0) => "set back",
            Self::AddAge(..) => "add age",
            Self::SetStage(..) => "set stage",
            Self::Follow(..) => "follow",
            Self::At(_, ..0) => "past",
            Self::At(..) => "at",
            Self::After(..) => "after",
            Self::Every(..) => "every",
            Self::Daily(..) => "daily",
            Self::Reschedule(..) => "reschedule",
            Self::Cancel(_) => "cancel",
            Self::Latest(..) => "latest",
            Self::Wait(..) => "wait",
            Self::Shares(..) => "shares",
            Self::Away(_) => "away",
            Self::IgnoreListeners(_) => "ignore listeners",
            Self::IgnoreEvents(..) => "ignore events",
        }
    }
}

/// What the game does outside any handler, and the real time that then passes.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) actions: Vec<Action>,
    pub(crate) nanos: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub(crate) scenes: Vec<Scene>,
    /// What the handler of each event does, in the order of delivery. Later ones do nothing.
    pub(crate) handlers: Vec<Vec<Action>>,
}

impl Script {
    /// A scene lasts some tens of grains.
    pub(crate) fn random(
        dice: &mut Dice,
        pacing: Fraction,
        grain: i64,
        action: impl Fn(&mut Dice, i64) -> Action,
    ) -> Self {
        let nanos_a_grain = (grain * 1000 * pacing.1 / pacing.0).max(1);
        let scenes = dice.list(2..5, |dice| {
            let mut actions = dice.list(2..10, |dice| action(dice, grain));
            actions.insert(0, Action::ResumeHost);
            let nanos = dice.within(5 * nanos_a_grain..40 * nanos_a_grain) as u64;
            Scene { actions, nanos }
        });
        let handlers = dice.list(5..60, |dice| dice.list(0..4, |dice| action(dice, grain)));
        Self { scenes, handlers }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heard {
    pub(crate) tag: Tag,
    pub(crate) clock: usize,
    pub(crate) at: i64,
    pub(crate) name: Option<String>,
    pub(crate) loops: u64,
    pub(crate) missed: u64,
    pub(crate) is_early: bool,
    pub(crate) readings: [i64; CLOCKS],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Heard(Heard),
    /// An action, and whether it was accepted.
    Did(String, bool),
    SceneEnded([i64; CLOCKS]),
}

pub(crate) trait Game {
    fn frame(&mut self, nanos: u64);
    fn next(&mut self) -> Option<Heard>;
    fn act(&mut self, action: &Action) -> bool;
    fn readings(&self) -> [i64; CLOCKS];
}

pub(crate) const ONE_STEP: u64 = u64::MAX;
pub(crate) const HZ_30: u64 = 33_333_333;
pub(crate) const HZ_240: u64 = 4_166_667;

/// Plays in frames of `frame` nanoseconds. With `laziness` it often stops pulling for some frames.
pub(crate) fn play(
    game: &mut impl Game,
    script: &Script,
    frame: u64,
    mut laziness: Option<Dice>,
) -> Vec<Line> {
    let mut log = Vec::new();
    let mut handlers = script.handlers.iter();
    for scene in &script.scenes {
        let mut left = scene.nanos;
        act(game, &scene.actions, &mut log);
        // A pause discards whole frames, so the rate would decide what is left after a handler's
        // resume. A scene therefore gives no more frames once one has been discarded.
        let frame = if pauses(&scene.actions) {
            ONE_STEP
        } else {
            frame
        };
        loop {
            let nanos = left.min(frame);
            left -= nanos;
            game.frame(nanos);
            while left == 0 || !laziness.as_mut().is_some_and(|dice| dice.one_in(3)) {
                let Some(heard) = game.next() else { break };
                let has_handler = !heard.tag.folds() && !heard.tag.is_listener();
                log.push(Line::Heard(heard));
                assert!(log.len() < 200_000, "the loop does not end");
                if let Some(actions) = has_handler.then(|| handlers.next()).flatten() {
                    act(game, actions, &mut log);
                    if pauses(actions) {
                        left = 0;
                    }
                }
            }
            if left == 0 {
                break;
            }
        }
        log.push(Line::SceneEnded(game.readings()));
    }
    log
}

fn pauses(actions: &[Action]) -> bool {
    actions.iter().any(|it| matches!(it, Action::PauseHost))
}

fn act(game: &mut impl Game, actions: &[Action], log: &mut Vec<Line>) {
    for action in actions {
        log.push(Line::Did(format!("{action:?}"), game.act(action)));
    }
}

#[track_caller]
pub(crate) fn assert_same<T: Debug + PartialEq>(expected: &[T], got: &[T], what: &str) {
    if expected != got {
        let same = expected.iter().zip(got).take_while(|(a, b)| a == b).count();
        let before: String = got[..same].iter().map(|it| format!("{it:?}\n")).collect();
        let (expected, got) = (expected.get(same), got.get(same));
        panic!("{what}, line {same}:\n{before}expected {expected:?}\n     got {got:?}");
    }
}
