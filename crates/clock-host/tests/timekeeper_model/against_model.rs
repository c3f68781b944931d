//! The timekeeper gives the naive model's log, at any frame rate and through any save.

use crate::dice::{Tally, for_each_seed};
use crate::model::Model;
use crate::real::{Real, Restore};
use crate::script::{Action, HZ_30, HZ_240, ONE_STEP, Script, assert_same, play};

#[test]
fn random_handlers_give_the_models_log_at_any_frame_rate_with_saves_anywhere() {
    let (mut reached, mut saves) = (Tally::default(), Tally::default());
    for_each_seed(150, |dice| {
        // With a grain of a microsecond, several things fall within one step of the host.
        let (pacing, grain) = dice.pick(&[
            ((1, 5000), 1),
            ((1, 7000), 1),
            ((1, 1), 5003),
            ((600, 7), 500_000),
        ]);
        let script = Script::random(dice, pacing, grain, Action::random);
        let mut model = Model::new(pacing);
        let expected = play(&mut model, &script, ONE_STEP, None);
        reached.add(&model.tally);
        for (frame, name) in [(ONE_STEP, "one step"), (HZ_30, "30 Hz"), (HZ_240, "240 Hz")] {
            let mut real = Real::new(pacing);
            let restore = dice.pick(&[Restore::Serde, Restore::Load]);
            real.saves = dice.one_in(2).then(|| (restore, dice.fork()));
            let laziness = dice.one_in(2).then(|| dice.fork());
            assert_same(&expected, &play(&mut real, &script, frame, laziness), name);
            saves.add(&real.tally);
        }
    });
    reached.assert_reached(
        "speed zero, fast, slow, fast-forward, pause clock, resume clock, pause host, resume host,
         sleep, skip, turn, interrupt, jump, grow, water, set back, add age, set stage, follow,
         past, at, after, every, daily, reschedule, cancel, refused,
         event, late, stage, loop, step, woke, woke early, skipped, interrupted, held back,
         rest of a step dropped, end inside other time, asked twice in a moment, owed through a jump",
    );
    saves.assert_reached("save in a handler, save with time owed, save at rest");
}
