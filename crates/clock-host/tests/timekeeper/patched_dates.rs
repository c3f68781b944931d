//! What a patch of the calendar keeps.

use clock_host::*;

use crate::valley::*;

const LATE_DAYS: &str = "day_starts = '6:00'";

#[test]
fn a_day_that_is_gone_becomes_the_last_of_its_month_and_is_reported() {
    let mut time = game_at(&months_of(28), "3-4-28 12:00");
    let feast = When::at(date(&time, "4-1-28 18:00"));
    let feast = add(&mut time, feast, "feast");
    let (time, report) = loaded(&time, &months_of(27));
    assert_eq!(now(&time), "27 Snow 3 12:00");
    assert_eq!(shown(&time, time.due_at(feast).unwrap()), "27 Thaw 4 18:00");
    let moved = report
        .moved_dates()
        .iter()
        .map(|date| (date.id(), date.to_string()));
    let expected = [
        (
            None,
            "0003-04-28 12:00:00 has become 0003-04-27 12:00:00".into(),
        ),
        (
            Some(feast),
            "0004-01-28 18:00:00 has become 0004-01-27 18:00:00".into(),
        ),
    ];
    assert_eq!(moved.collect::<Vec<_>>(), expected);
}

#[test]
fn an_autosave_in_a_sleep_wakes_the_next_morning_whatever_the_months() {
    let mut time = game_at(&months_of(28), "3-2-28 22:00");
    add(&mut time, daily(0), "autosave");
    sleep(&mut time, "3-3-1 6:00");
    let before_midnight = time.clone();
    play_to(&mut time, "autosave");
    for days in [21, 30] {
        assert_eq!(
            play(&mut loaded(&time, &months_of(days)).0),
            ["woke 1 Leaf 3 6:00"]
        );
    }
    let mut longer = loaded(&before_midnight, &months_of(30)).0;
    assert_eq!(
        play(&mut longer),
        ["autosave 29 Sun 3 0:00", "woke 29 Sun 3 6:00"]
    );
}

#[test]
fn a_wedding_keeps_its_date_and_bread_its_time_left() {
    let mut time = game_at(&months_of(28), "1-1-27 12:00");
    let wedding = When::at(date(&time, "1-2-3 12:00"));
    add(&mut time, wedding, "wedding");
    add(&mut time, When::next(Recurrence::each_month()), "new month");
    add(&mut time, When::after(4.days()), "bread");
    add(&mut time, When::every(5.days()), "patrol");
    let (mut time, report) = loaded(&time, &settings_with([30, 28, 28, 28], "", "", ""));
    assert!(report.moved_dates().is_empty());
    let expected = [
        "new month 1 Sun 1 0:00",
        "bread 1 Sun 1 12:00",
        "patrol 2 Sun 1 12:00",
        "wedding 3 Sun 1 12:00",
    ];
    assert_eq!(play_for(&mut time, 7.days()), expected);
}

#[test]
fn fourteen_wages_that_are_owed_come_one_by_one() {
    let renamed = months_of(28).to_toml().unwrap().replace("Leaf", "Fall");
    let renamed = HostSettings::from_toml(&renamed).unwrap();
    let expected: Vec<String> = (1..=14)
        .map(|day| format!("wage {day} Thaw 1 17:00"))
        .collect();
    let mut time = game();
    let wage = add(&mut time, daily(17), "wage");
    time.run_for(14.days()).unwrap();
    // They are owed as time that has not been spent, and then as events that nobody has heard.
    assert_eq!(play(&mut loaded(&time, &renamed).0), expected);
    assert_eq!(time.next_heard_event(|_, _| false), Ok(None));
    let (mut time, _) = loaded(&time, &renamed);
    assert_eq!(shown(&time, time.due_at(wage).unwrap()), "1 Thaw 1 17:00");
    assert_eq!(time.events(time.main_id()).unwrap().len(), 1);
    assert_eq!(play(&mut saved(&time)), expected);
    assert!(time.cancel(wage) && play(&mut time).is_empty());
}

#[test]
fn a_rent_comes_once_each_date_when_the_start_of_the_day_moves() {
    let mut time = game_at(&months_of(28), "1-1-3 3:00");
    add(&mut time, daily(8), "rent");
    let (mut time, report) = loaded(&time, &with_calendar(LATE_DAYS));
    assert_eq!(
        (now(&time).as_str(), report.moved_dates().len()),
        ("3 Thaw 1 6:00", 1)
    );
    assert_eq!(
        play_for(&mut time, 27.hours()),
        ["rent 3 Thaw 1 8:00", "rent 4 Thaw 1 8:00"]
    );

    let mut time = game_at(&with_calendar(LATE_DAYS), "1-1-3 3:00");
    add(&mut time, daily(8), "rent");
    let (mut time, _) = loaded(&time, &months_of(28));
    assert_eq!(
        time.main().now() + Micros::from_micros(1),
        date(&time, "1-1-4 0:00")
    );
    assert_eq!(
        play_for(&mut time, 33.hours()),
        ["rent 4 Thaw 1 8:00", "rent 5 Thaw 1 8:00"]
    );
}

#[test]
fn with_shorter_days_a_step_and_a_crop_come_on_time() {
    let mut time = game();
    let steps = [(6, "field"), (18, "home")];
    let steps = steps.map(|(hour, step)| (HoursTime::new(hour, 0, 0), step.to_owned()));
    let world = time.main_id();
    time.follow_routine(
        world,
        Routine::new().on(DayFilter::new(), steps),
        String::new(),
    )
    .unwrap();
    time.grow(
        world,
        Stages::new([("seed", 2.days())], "ripe").unwrap(),
        String::new(),
    )
    .unwrap();
    play_for(&mut time, 19.hours());
    let (mut time, _) = loaded(&time, &with_calendar("units = { hours_per_day = 20 }"));
    let expected = [
        "field 2 Thaw 1 6:00",
        "home 2 Thaw 1 18:00",
        "ripe 3 Thaw 1 0:00",
    ];
    assert_eq!(play_for(&mut time, 22.hours()), expected);
}

#[test]
fn what_names_something_that_is_gone_is_called_off_after_what_it_was_owed() {
    let festive = with_calendar("festivals = [{ name = 'Fair', starts = { month = 1, day = 2 } }]");
    let mut time = Game::new(&festive).unwrap();
    add(&mut time, daily(0), "autosave");
    let fair = add(&mut time, When::each(Recurrence::festival("Fair")), "fair");
    let dance = [(HoursTime::MIDNIGHT, "dance".to_owned())];
    let routine = Routine::new().on(DayFilter::new().festivals(["Fair"]), dance);
    let dancer = time
        .follow_routine(time.main_id(), routine, "dancer".into())
        .unwrap();
    time.run_for(1.days()).unwrap();
    play_to(&mut time, "autosave");

    let (mut time, report) = loaded(&time, &months_of(28));
    let ended = report
        .called_off()
        .iter()
        .map(|it| (it.id(), it.payload().as_str()));
    assert_eq!(
        ended.collect::<Vec<_>>(),
        [(fair, "fair"), (dancer.into(), "dancer")]
    );
    assert!(report.called_off()[0].reason().to_string().contains("Fair"));
    assert_eq!(
        play(&mut time),
        ["fair 2 Thaw 1 0:00", "dance 2 Thaw 1 0:00"]
    );
    assert!(time.due_at(fair).is_none() && time.routine(dancer).is_err());
}

#[test]
fn a_jump_in_a_sleep_ends_it() {
    let mut time = game_at(&months_of(28), "2-1-1 22:00");
    add(&mut time, When::after(2.hours()), "portal");
    sleep(&mut time, "2-1-2 6:00");
    let log = play_with(&mut time, |time, fired| match fired.payload().as_str() {
        "portal" => {
            _ = time
                .jump(time.main_id(), fired.at() - hours(2_400))
                .unwrap()
        }
        _ => assert!(fired.is_early()),
    });
    assert_eq!(log, ["portal 2 Thaw 2 0:00", "woke 14 Thaw 1 0:00"]);
    assert_eq!(now(&time), "14 Thaw 1 0:00");
}

#[test]
fn parking_a_rule_also_parks_what_it_was_owed_at_a_jump() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    time.schedule(When::after(1.hours()), "portal").unwrap();
    let rent = time
        .schedule(When::each(Recurrence::each_hour()), "rent")
        .unwrap();
    time.run_for(1.hours()).unwrap();
    assert_eq!(*time.next_event().unwrap().unwrap().payload(), "portal");
    _ = time
        .jump(time.main_id(), Timestamp::EPOCH + hours(9))
        .unwrap();
    time.reschedule(rent, Timestamp::MAX).unwrap();
    assert_eq!(time.due_at(rent), Some(Timestamp::MAX));
    assert_eq!(time.next_event().unwrap(), None);
}

#[test]
fn leaving_out_a_repeated_step_keeps_the_later_ones_of_its_date() {
    let settings = |day_starts: &str, steps: &str| {
        let calendar = format!("day_starts = '{day_starts}'");
        let routines = format!("routines.baker = [{{ steps = {steps} }}]");
        settings_with([28; 4], &calendar, "", &routines)
    };
    let mut time = Timekeeper::new(&settings("0:00", "[['0:00', 'inn']]")).unwrap();
    time.follow_routine(time.main_id(), "baker", ()).unwrap();
    let steps = "[['3:00', 'inn'], ['5:00', 'inn'], ['6:00', 'shop']]";
    _ = time.patch(&settings("3:00", steps)).unwrap();
    time.run_for(4.hours()).unwrap();
    let last = std::iter::from_fn(|| time.next_event().unwrap()).last();
    assert_eq!(last.as_ref().and_then(Fired::name), Some("shop"));
}
