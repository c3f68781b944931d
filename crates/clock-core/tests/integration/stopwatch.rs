//! Only what a monotonic clock guarantees, so that a busy machine cannot fail these.

use std::thread::sleep;
use std::time::{Duration, Instant};

use clock_core::Stopwatch;

#[test]
fn laps_cover_the_time_that_passed_exactly_once() {
    let before_start = Instant::now();
    let mut stopwatch = Stopwatch::start();
    let after_start = Instant::now();
    let mut total = Duration::ZERO;
    for _ in 0..3 {
        sleep(Duration::from_millis(1));
        let (at_least, so_far) = (after_start.elapsed(), stopwatch.elapsed());
        let lap = stopwatch.lap();
        assert!(total + so_far >= at_least);
        assert!(lap >= so_far);
        total += lap;
        assert!(total <= before_start.elapsed());
    }
}
