//! Taking on a game that was saved as a host, schedulers and frames.

use clock_host::*;

use crate::valley::*;

fn host() -> (TimeHost, ClockId) {
    let host = months_of(28).build().unwrap();
    let world = host.clock_id("world").unwrap();
    (host, world)
}

#[test]
fn an_adopted_interval_keeps_the_time_left_and_a_rule_its_date() {
    let (host, world) = host();
    let mut agenda = Scheduler::new(host[world].calendar().clone());
    let noon = Recurrence::daily(HoursTime::new(12, 0, 0));
    for (rule, name) in [(Recurrence::every(hours(9)), "hunger"), (noon, "bell")] {
        (agenda.schedule_every(Timestamp::EPOCH, rule, CatchUp::Each, name.into())).unwrap();
    }
    let mut time = Game::from(host);
    (time.adopt_events(world, &agenda, Follow::KeepRemaining)).unwrap();
    _ = time.jump(world, date(&time, "1-1-1 2:00")).unwrap();
    assert_eq!(
        play_for(&mut time, 12.hours()),
        ["hunger 1 Thaw 1 11:00", "bell 1 Thaw 1 12:00"]
    );
}

#[test]
fn a_frame_that_has_ended_or_can_go_no_further_leaves_no_time_owed() {
    const MORNING: Timestamp = Timestamp::from_micros(6 * 3_600_000_000);
    let endings: [fn(&mut TimeHost, ClockId, &mut Frame); 4] = [
        |host, world, _| host[world].set_speed_multiplier(Rate::ZERO),
        |host, world, _| _ = host[world].set_now(MORNING),
        |host, world, _| _ = host[world].set_now(MORNING + hours(1)),
        |host, world, frame| {
            while host.run_until(frame, []).unwrap() {}
            _ = host[world].set_now(Timestamp::EPOCH);
        },
    ];
    for end in endings {
        let (mut host, world) = host();
        let mut frame = host.begin_until(world, MORNING).unwrap();
        end(&mut host, world, &mut frame);
        let mut time = Game::from(host);
        time.adopt_frame(&frame).unwrap();
        assert!(!time.is_time_owed());
    }
}

#[test]
fn a_patch_with_the_adopted_settings_leaves_the_games_own_pacing() {
    let mut time = Game::from(host().0);
    let own = ClockPacing::new(Rate::from(7));
    time.set_pacing(own);
    time.adopt_settings(&months_of(28)).unwrap();
    _ = time.patch(&months_of(28)).unwrap();
    assert_eq!(time.pacing(), own);
}

#[test]
fn a_growth_of_just_the_given_age_announces_its_stage() {
    let mut time = game();
    let wheat = Stages::new([("seed", 1.days())], "ripe").unwrap();
    let crop = time.grow(time.main_id(), wheat, String::new()).unwrap();
    play_for(&mut time, 30.hours());
    time.announce_stages_from(crop, hours(30)).unwrap();
    assert_eq!(play(&mut time), ["ripe 2 Thaw 1 0:00"]);
}
