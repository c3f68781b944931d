//! Runs criterion, and keeps the times that it finds.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use criterion::{BatchSize, Bencher, Criterion};

pub(crate) struct Runner {
    folder: PathBuf,
    /// Nanoseconds for one input, from each round.
    times: BTreeMap<String, Vec<f64>>,
}

impl Runner {
    pub(crate) fn new() -> Result<Self> {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("criterion");
        fs::create_dir_all(&folder)?;
        Ok(Self {
            folder,
            times: BTreeMap::new(),
        })
    }

    /// A new one for each benchmark, since criterion files a name that it has seen before in
    /// another folder.
    fn criterion(&self) -> Criterion {
        Criterion::default()
            .output_directory(&self.folder)
            .warm_up_time(Duration::from_millis(30))
            .measurement_time(Duration::from_millis(100))
            .sample_size(10)
            .nresamples(1_001)
            .configure_from_args()
    }

    /// Times `work` on each of `inputs`. The optimiser sees neither the state, the inputs nor the
    /// results.
    pub(crate) fn time<S, I: Copy, O>(
        &mut self,
        name: &str,
        state: &mut S,
        inputs: &[I],
        mut work: impl FnMut(&mut S, I) -> O,
    ) -> Result<()> {
        self.record(name, inputs.len(), |bencher| {
            bencher.iter(|| {
                for &input in black_box(inputs) {
                    black_box(work(black_box(&mut *state), input));
                }
            });
        })
    }

    /// Times `work`, which uses up its state in `steps`. Making and dropping each copy is not
    /// timed.
    pub(crate) fn time_on_copies<S: Clone, O>(
        &mut self,
        name: &str,
        state: &S,
        steps: usize,
        mut work: impl FnMut(&mut S) -> O,
    ) -> Result<()> {
        self.record(name, steps, |bencher| {
            bencher.iter_batched_ref(|| state.clone(), &mut work, BatchSize::PerIteration);
        })
    }

    /// Keeps the time of one of the `steps` that `bench` takes.
    fn record(
        &mut self,
        name: &str,
        steps: usize,
        bench: impl FnMut(&mut Bencher<'_>),
    ) -> Result<()> {
        // A result left by an earlier run must not stand in for one that a filter leaves out.
        let results = self.folder.join(name);
        if let Err(error) = fs::remove_dir_all(&results)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error.into());
        }
        self.criterion().bench_function(name, bench);
        if let Ok(text) = fs::read_to_string(results.join("new/estimates.json")) {
            let estimates: serde_json::Value = serde_json::from_str(&text)?;
            let median = estimates["median"]["point_estimate"]
                .as_f64()
                .context("criterion gave no median")?;
            self.times
                .entry(name.into())
                .or_default()
                .push(median / steps as f64);
        }
        Ok(())
    }

    /// The best round, since a busy machine only ever adds time. In nanoseconds for one input, if
    /// `name` was timed.
    pub(crate) fn nanos(&self, name: &str) -> Option<f64> {
        self.times.get(name)?.iter().copied().min_by(f64::total_cmp)
    }
}

/// Inputs for one benchmark: too many for a branch predictor to learn, and the same in every run.
pub(crate) fn inputs<T>(mut make: impl FnMut(&mut fastrand::Rng) -> T) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..8_192).map(|_| make(&mut random)).collect()
}
