//! Timing two apps by turns, and printing a row of Markdown.

use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_ecs::error::Result;
use bevy_ecs::resource::Resource;

use crate::figures::{rounded, time_text};
use crate::mode::is_measuring;

const LEAST_ROUNDS: usize = 5;
const TIME_FOR_A_ROW: Duration = Duration::from_millis(400);

type Step = Box<dyn FnMut(&mut App) -> Result>;

/// A sum over the work of a round, which must be the same on both sides.
#[derive(Resource, Default)]
pub(crate) struct Tally(pub(crate) u64);

/// An app, and the work that it does in each round.
pub(crate) struct Side {
    app: App,
    prepare: Step,
    work: Step,
    check: Step,
}

impl Side {
    pub(crate) fn new(app: App, work: impl FnMut(&mut App) -> Result + 'static) -> Self {
        Self {
            app,
            prepare: Box::new(|_| Ok(())),
            work: Box::new(work),
            check: Box::new(|_| Ok(())),
        }
    }

    /// Does `prepare` before each round, untimed.
    pub(crate) fn after(self, prepare: impl FnMut(&mut App) -> Result + 'static) -> Self {
        let prepare = Box::new(prepare);
        Self { prepare, ..self }
    }

    /// Does `check` after each round, untimed, to tally what the work has left in the world.
    pub(crate) fn tallied_by(self, check: impl FnMut(&mut App) -> Result + 'static) -> Self {
        let check = Box::new(check);
        Self { check, ..self }
    }

    fn round(&mut self) -> Result<(Duration, u64)> {
        (self.prepare)(&mut self.app)?;
        self.app.insert_resource(Tally(0));
        let start = Instant::now();
        (self.work)(&mut self.app)?;
        let time = start.elapsed();
        (self.check)(&mut self.app)?;
        Ok((time, self.app.world().resource::<Tally>().0))
    }
}

pub(crate) struct Table {
    filters: Vec<String>,
}

impl Table {
    pub(crate) fn new() -> Self {
        if is_measuring() {
            println!("| Work | Ours | Peer | Theirs | Ratio |\n| --- | --: | --- | --: | --: |");
        }
        let arguments = std::env::args().skip(1);
        let filters = arguments.filter(|it| !it.starts_with('-')).collect();
        Self { filters }
    }

    /// Prints each side's best round, divided by `units`, since a busy machine only ever adds time.
    /// It fails unless both sides come to the same tally in every round.
    pub(crate) fn row(
        &self,
        (work, peer): (&str, &str),
        units: usize,
        sides: impl FnOnce() -> Result<[Side; 2]>,
    ) -> Result {
        if !(self.filters.is_empty() || self.filters.iter().any(|it| work.contains(it))) {
            return Ok(());
        }
        let [mut ours, mut theirs] = sides()?;
        let (start, mut best) = (Instant::now(), [Duration::MAX; 2]);
        for round in 1.. {
            let [(our_time, our_tally), (their_time, their_tally)] =
                [ours.round()?, theirs.round()?];
            if our_tally != their_tally || our_tally == 0 {
                return Err(format!("{work}: we tally {our_tally}, and they {their_tally}").into());
            }
            if !is_measuring() {
                return Ok(());
            }
            best = [best[0].min(our_time), best[1].min(their_time)];
            if round >= LEAST_ROUNDS && start.elapsed() >= TIME_FOR_A_ROW {
                break;
            }
        }
        let [ours, theirs] = best.map(|time| time.as_secs_f64() * 1e9 / units as f64);
        let ratio = rounded(ours / theirs);
        let (ours, theirs) = (time_text(ours), time_text(theirs));
        println!("| {work} | {ours} | {peer} | {theirs} | {ratio} |");
        Ok(())
    }
}

/// `count` with commas, for the name of a row.
pub(crate) fn counted(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", counted(count / 1_000), count % 1_000),
    }
}
