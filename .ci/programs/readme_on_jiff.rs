//! What the README's program does, on jiff, for benches/build_cost.sh to measure it against.

use jiff::{SignedDuration, ToSpan, civil};
use std::{cmp::Reverse, collections::BinaryHeap};

fn main() -> Result<(), jiff::Error> {
    let mut now = civil::date(1970, 1, 1).at(0, 0, 0, 0);
    let mut events = BinaryHeap::from([Reverse((now.with().hour(6).build()?, "rooster"))]);
    for _frame in 0..60 * 30 {
        now = now.checked_add(SignedDuration::from_secs_f64(1000.0 / 60.0))?;
        while let Some(&Reverse((due, payload))) = events.peek().filter(|next| next.0.0 <= now) {
            events.pop();
            events.push(Reverse((due.checked_add(1.day())?, payload)));
            println!("{}: {payload}", due.strftime("%A %R"));
        }
    }
    Ok(())
}
