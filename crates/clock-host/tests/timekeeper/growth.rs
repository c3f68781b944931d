//! Growth and routines, without patches.

use clock_host::*;

use crate::valley::*;

fn wheat() -> Stages {
    Stages::new([("seed", 1.days()), ("sprout", 3.days())], "ripe").unwrap()
}

#[test]
fn a_crop_grows_only_while_it_is_watered() {
    let mut time = game();
    let crop = time.grow(time.main_id(), wheat(), "crop".into()).unwrap();
    add(&mut time, When::after(3.days()), "rain");
    time.run_for(9.days()).unwrap();
    let log = play_with(&mut time, |time, fired| {
        let rate = if fired.payload() == "rain" {
            Rate::new(3, 2).unwrap()
        } else {
            Rate::ZERO
        };
        time.growth_mut(crop).unwrap().set_rate(rate);
    });
    assert_eq!(
        log,
        [
            "sprout 2 Thaw 1 0:00",
            "rain 4 Thaw 1 0:00",
            "ripe 6 Thaw 1 0:00"
        ]
    );
    assert_eq!(
        (time.growth(crop).unwrap().age(), time.due_at(crop)),
        (hours(96), None)
    );
}

#[test]
fn setting_an_age_tells_of_its_stage_alone_and_only_if_that_is_another() {
    let mut time = game();
    let crop = time.grow(time.main_id(), wheat(), String::new()).unwrap();
    for (age, expected) in [
        (5, None),
        (100, Some("ripe")),
        (200, None),
        (30, Some("sprout")),
    ] {
        time.growth_mut(crop).unwrap().set_age(hours(age)).unwrap();
        let expected = expected.map(|name| format!("{name} 1 Thaw 1 0:00"));
        assert_eq!(play(&mut time), Vec::from_iter(expected));
    }
    assert_eq!(time.growth(crop).unwrap().stage().progress(), 6.0 / 72.0);
}

#[test]
fn a_jump_ages_nothing_and_puts_a_villager_in_the_right_place() {
    let mut time = game();
    let steps = [(5, "bakery"), (15, "home")];
    let steps = steps.map(|(hour, step)| (HoursTime::new(hour, 0, 0), step.to_owned()));
    let world = time.main_id();
    time.follow_routine(
        world,
        Routine::new().on(DayFilter::new(), steps),
        String::new(),
    )
    .unwrap();
    let crop = time.grow(world, wheat(), String::new()).unwrap();
    play_for(&mut time, 2.hours());
    for (to, expected) in [
        ("9-1-1 22:00", None),
        ("2-1-1 12:00", Some("bakery 1 Thaw 2 12:00")),
    ] {
        let _ = time.jump(world, date(&time, to)).unwrap();
        assert_eq!(play(&mut time), Vec::from_iter(expected));
        assert_eq!(time.growth(crop).unwrap().age(), hours(2));
    }
}

#[test]
fn each_of_many_growths_is_found_after_others_have_ended() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let (world, stages) = (time.main_id(), wheat());
    let crops: Vec<GrowthId> = (0..2_000)
        .map(|plot| time.grow(world, &stages, plot).unwrap())
        .collect();
    let is_kept = |plot: usize| plot % 97 == 3 || (900..1_000).contains(&plot);
    for plot in (0..2_000)
        .map(|index| index * 7 % 2_000)
        .filter(|&plot| !is_kept(plot))
    {
        assert!(time.cancel(crops[plot]));
    }
    for (plot, &crop) in crops.iter().enumerate() {
        assert_eq!(time.payload(crop), is_kept(plot).then_some(&plot));
    }
    time.run_for(1.days()).unwrap();
    let sprouted = std::iter::from_fn(|| time.next_event().unwrap()).map(Fired::into_payload);
    assert!(sprouted.eq((0..2_000).filter(|&plot| is_kept(plot))));
}

#[test]
fn a_growth_keeps_its_age_and_rate_under_other_stages() {
    let mut time = game();
    let crop = time.grow(time.main_id(), wheat(), String::new()).unwrap();
    time.growth_mut(crop).unwrap().set_rate(Rate::from(2));
    play_for(&mut time, 3.hours());
    let quick = Stages::new([("seed", 10.hours())], "ripe").unwrap();
    time.growth_mut(crop).unwrap().set_stages(quick).unwrap();
    assert_eq!(time.growth(crop).unwrap().rate(), Rate::from(2));
    assert_eq!(play_for(&mut time, 3.hours()), ["ripe 1 Thaw 1 5:00"]);
}

#[test]
fn a_routine_looks_past_a_step_that_has_begun_but_not_been_delivered() {
    let mut time = game();
    let steps = [(5, "bakery"), (15, "home")];
    let steps = steps.map(|(hour, step)| (HoursTime::new(hour, 0, 0), step.to_owned()));
    let routine = Routine::new().on(DayFilter::new(), steps);
    let baker = time.follow_routine(time.main_id(), routine, String::new());
    add(&mut time, daily(5), "bell");
    time.run_for(6.hours()).unwrap();
    play_to(&mut time, "bell");
    let baker = time.routine(baker.unwrap()).unwrap();
    assert_eq!(baker.next_change(), Some(date(&time, "1-1-1 15:00")));
    assert_eq!((baker.step(), baker.next_step()), ("bakery", Some("home")));
}
