//! A patch neither skips a rent nor has it paid twice.

use clock_host::*;

use crate::formats::Format;
use crate::support::*;
use crate::valley::*;

/// A game that has paid all that `rule` asked for until `now`.
fn renting(calendar: CalendarBuilder, rule: Recurrence, now: &str) -> Game {
    let mut game = Game::new(calendar, "1-1-1 12:00");
    game.repeat(rule, CatchUp::Each);
    game.play_until(now);
    game
}

fn daily(at: u32) -> Recurrence {
    Recurrence::daily(hour(at))
}

/// What `game` pays from a patch until `end`, with or without a save just after the patch.
#[track_caller]
fn paid(game: impl Fn() -> Game, patch: CalendarBuilder, end: &str) -> Vec<String> {
    let play = |keep, format: Option<Format>| {
        let mut game = game();
        assert_eq!(game.patch_keeping(patch.clone(), keep), NOTHING);
        format.into_iter().for_each(|format| game.reload(format));
        game.play_until(end)
    };
    let unbroken = play(Follow::KeepDate, None);
    for format in Format::ALL {
        assert_eq!(play(Follow::KeepRemaining, Some(format)), unbroken);
    }
    unbroken
}

#[test]
fn each_date_has_one_rent_when_the_day_starts_at_another_hour() {
    let last_moment = "3 Thaw 1, 23:59:59.999999";
    for (old, now, new, rent, expected) in [
        (
            0,
            "1-1-3 3:00",
            6,
            8,
            &["3 Thaw 1, 8:00", "4 Thaw 1, 8:00"][..],
        ),
        (
            0,
            "1-1-3 3:00",
            6,
            4,
            &["3 Thaw 1, 6:00", "4 Thaw 1, 28:00"],
        ),
        (0, "1-1-3 12:00", 6, 4, &["4 Thaw 1, 28:00"]),
        (6, "1-1-3 27:00", 0, 8, &["4 Thaw 1, 8:00"]),
        (6, "1-1-3 27:00", 0, 4, &[last_moment, "4 Thaw 1, 4:00"]),
        (6, "1-1-3 12:00", 0, 4, &[last_moment, "4 Thaw 1, 4:00"]),
    ] {
        let game = || renting(turning_at(old), daily(rent), now);
        let end = format!("1-1-5 {new}:00");
        assert_eq!(
            paid(game, turning_at(new), &end),
            expected,
            "{now}, rent at {rent}"
        );
    }
}

#[test]
fn setting_the_calendar_keeps_the_clock_face_and_one_rent_a_date() {
    for (old, new, rent, expected) in [
        (0, 6, 8, &["3 Thaw 1, 8:00", "4 Thaw 1, 8:00"][..]),
        (0, 6, 4, &["3 Thaw 1, 28:00", "4 Thaw 1, 28:00"]),
        (6, 0, 8, &["4 Thaw 1, 8:00"]),
        (6, 0, 4, &["3 Thaw 1, 4:00", "4 Thaw 1, 4:00"]),
    ] {
        // A game may well set the same calendar at every load.
        for loads in [1, 2] {
            let mut game = renting(turning_at(old), daily(rent), "1-1-3 3:00");
            let mut rents = Vec::new();
            for _ in 0..loads {
                let calendar = turning_at(new).build().unwrap();
                let jump = game.clock().set_calendar(calendar, Keep::Date).unwrap();
                let passed = game.agenda.follow(&jump, Follow::KeepDate).unwrap();
                rents.extend(passed.iter().map(|due| game.show(due.at())));
            }
            rents.extend(game.play_until(&format!("1-1-5 {new}:00")));
            assert_eq!(
                rents, expected,
                "{old} to {new}, rent at {rent}, {loads} loads"
            );
        }
    }
}

#[test]
fn a_patch_that_is_undone_pays_once_whether_or_not_events_were_delivered() {
    for delivers in [false, true] {
        let mut game = renting(turning_at(0), daily(4), "1-1-3 3:00");
        let mut rents = game.patch(turning_at(6));
        if delivers {
            rents.extend(game.deliver());
        }
        rents.extend(game.patch(turning_at(0)));
        rents.extend(game.play_until("1-1-5 0:00"));
        assert_eq!(rents, ["3 Thaw 1, 6:00", "4 Thaw 1, 4:00"]);
    }
}

#[test]
fn a_rent_that_waits_for_the_dates_last_moment_goes_back_to_its_hour() {
    let game = || {
        let mut game = renting(turning_at(6), daily(4), "1-1-3 12:00");
        assert_eq!(game.patch(turning_at(0)), NOTHING);
        game
    };
    assert_eq!(
        paid(game, turning_at(6), "1-1-5 6:00"),
        ["3 Thaw 1, 28:00", "4 Thaw 1, 28:00"]
    );
}

#[test]
fn a_month_that_is_cut_short_has_one_rent() {
    let both = ["21 Snow 3, 8:00", "21 Thaw 4, 8:00"];
    for (now, expected) in [
        ("3-4-21 7:00", &both[..]),
        ("3-4-21 12:00", &both),
        ("3-4-25 7:00", &both),
        ("3-4-25 12:00", &both),
        ("3-4-28 7:00", &both),
        ("3-4-28 12:00", &both[1..]),
    ] {
        let game = || renting(valley(28), Recurrence::monthly(28, hour(8)), now);
        assert_eq!(paid(game, valley(21), "4-2-1 0:00"), expected, "{now}");
    }
}

#[test]
fn a_month_that_grows_does_not_ask_for_its_rent_again() {
    let game = || renting(valley(21), Recurrence::monthly(28, hour(8)), "3-4-21 12:00");
    assert_eq!(paid(game, valley(28), "4-2-1 0:00"), ["28 Thaw 4, 8:00"]);
}

#[test]
fn a_paid_rent_stays_paid_through_a_patch_that_empties_its_month() {
    let fifth_a = || Recurrence::nth_weekday(5, "A", hour(8));
    let long = |first: &str| {
        let months = with_months(&[("Thaw", 35), ("Sun", 35)]);
        months
            .weekdays(["A", "B", "C", "D", "E", "F", "G"])
            .epoch_weekday(first)
    };
    // Thaw's fifth "A" is its 29th, then none of its 30 days, and then its 35th.
    let short = with_months(&[("Thaw", 30), ("Sun", 35)])
        .weekdays(["A", "B", "C", "D", "E", "F", "G"])
        .epoch_weekday("B");
    for (now, expected) in [
        ("1-1-29 12:00", &["35 Sun 1, 8:00"][..]),
        ("1-1-29 7:00", &["35 Thaw 1, 8:00", "35 Sun 1, 8:00"]),
    ] {
        let game = || {
            let mut game = renting(long("A"), fifth_a(), now);
            for name in ["Once", "Again"] {
                assert_eq!(game.patch(short.clone().name(name)), NOTHING);
            }
            game
        };
        assert_eq!(paid(game, long("B"), "2-1-1 0:00"), expected, "{now}");
    }
}

#[test]
fn a_rent_that_an_emptied_month_was_owed_is_paid_only_once() {
    let rent = || Recurrence::monthly(25, hour(8)).on_missing_day(MissingDay::Skip);
    let game = || {
        let mut game = renting(valley(28), rent(), "1-1-24 12:00");
        assert_eq!(
            game.patch(with_months(&[("Thaw", 21), ("Sun", 28)])),
            NOTHING
        );
        assert_eq!(game.deliver(), ["21 Thaw 1, 8:00"]);
        game
    };
    assert_eq!(paid(game, valley(28), "1-3-1 0:00"), ["25 Sun 1, 8:00"]);
}

#[test]
fn a_month_in_parts_has_one_rent() {
    let split = |after| {
        with_months(&[("Ice", 8)])
            .month(Month::new("Eve", 2).continues().unnumbered())
            .month(Month::new("Ice", after).continues())
    };
    let game = || {
        let mut game = Game::new(with_months(&[("Ice", 7)]), "1-1-1 0:00");
        game.repeat(Recurrence::monthly(15, hour(8)), CatchUp::Each);
        assert_eq!(game.play_until("1-1-7 12:00"), ["7 Ice 1, 8:00"]);
        game
    };
    assert_eq!(paid(game, split(12), "3-1-1 0:00"), ["15 Ice 2, 8:00"]);
}

#[test]
fn a_year_has_one_fair_when_its_months_change_places() {
    let swapped = || with_months(&[("Thaw", 28), ("Leaf", 28), ("Sun", 28), ("Snow", 28)]);
    let game = |month, now| move || renting(valley(28), Recurrence::yearly(month, 5, hour(8)), now);
    assert_eq!(
        paid(game("Sun", "3-3-1 0:00"), swapped(), "5-1-1 0:00"),
        ["5 Sun 4, 8:00"]
    );
    assert_eq!(
        paid(game("Leaf", "3-2-1 0:00"), swapped(), "5-1-1 0:00"),
        ["5 Leaf 3, 8:00", "5 Leaf 4, 8:00"]
    );
}

#[test]
fn a_daily_rent_goes_on_from_the_date_that_the_clock_lands_on() {
    for (now, days, expected) in [
        (
            "3-4-28 7:00",
            27,
            &["27 Snow 3, 8:00", "1 Thaw 4, 8:00"][..],
        ),
        ("3-4-28 12:00", 27, &["1 Thaw 4, 8:00"]),
        ("3-4-25 12:00", 21, &["1 Thaw 4, 8:00"]),
        ("3-4-28 12:00", 29, &["29 Snow 3, 8:00", "1 Thaw 4, 8:00"]),
    ] {
        let game = || renting(valley(28), daily(8), now);
        assert_eq!(
            paid(game, valley(days), "4-1-2 0:00"),
            expected,
            "{now} to {days}"
        );
    }
}

#[test]
fn a_removed_month_still_has_the_rent_that_it_was_owed() {
    let no_snow = || with_months(&[("Thaw", 28), ("Sun", 28), ("Leaf", 28)]);
    let game = |now| move || renting(valley(28), Recurrence::monthly(15, hour(8)), now);
    let both = ["15 Leaf 3, 8:00", "15 Thaw 4, 8:00"];
    assert_eq!(paid(game("3-4-10 12:00"), no_snow(), "4-2-1 0:00"), both);
    assert_eq!(
        paid(game("3-4-20 12:00"), no_snow(), "4-2-1 0:00"),
        both[1..]
    );
}

#[test]
fn an_absent_leap_month_has_the_rent_that_it_was_owed_at_once() {
    let leap = |every| {
        with_months(&[("Thaw", 28), ("Leap", 0), ("Snow", 28)]).leap_rule(LeapRule::new(
            "Leap",
            10,
            YearPattern::new().every(every),
        ))
    };
    let game = |now| move || renting(leap(3), Recurrence::monthly(5, hour(8)), now);
    let both = ["28 Thaw 3, 8:00", "5 Snow 3, 8:00"];
    assert_eq!(paid(game("3-2-2 12:00"), leap(2), "4-1-1 0:00"), both);
    assert_eq!(paid(game("3-2-7 12:00"), leap(2), "4-1-1 0:00"), both[1..]);
}

/// The valley with a week, so that every month of 21 or 28 days starts on day "A".
fn with_week(days: u32) -> CalendarBuilder {
    valley(days).weekdays(["A", "B", "C", "D", "E", "F", "G"])
}

#[test]
fn a_weekly_rent_is_moved_with_the_clock_and_not_repeated_on_the_landing_date() {
    let game =
        |weekday, now| move || renting(with_week(28), Recurrence::weekly(weekday, hour(8)), now);
    // The rent of 26 Snow lands before the present.
    assert_eq!(
        paid(game("E", "3-4-25 12:00"), with_week(21), "4-1-8 0:00"),
        ["21 Snow 3, 8:00", "5 Thaw 4, 8:00"]
    );
    // With months of 22 days the clock lands on a "B", but the rent of 23 Snow has been paid.
    let patch = with_week(22).epoch_weekday("F");
    assert_eq!(
        paid(game("B", "1-4-25 7:00"), patch, "2-1-8 0:00"),
        ["7 Thaw 2, 8:00"]
    );
}

#[test]
fn a_weekly_rent_keeps_to_its_weekday_when_today_becomes_another() {
    let shifted = || with_week(28).epoch_weekday("B");
    let game = || {
        renting(
            with_week(28),
            Recurrence::weekly("C", hour(8)),
            "1-1-3 7:00",
        )
    };
    let expected = ["9 Thaw 1, 8:00"];
    assert_eq!(paid(game, shifted(), "1-1-10 0:00"), expected);

    let patched = || {
        let mut game = game();
        assert_eq!(game.patch(shifted()), NOTHING);
        game
    };
    assert_eq!(
        paid(patched, shifted().name("Vale"), "1-1-10 0:00"),
        expected
    );
}

#[test]
fn a_shorter_day_keeps_the_hour_of_a_rent() {
    let short = || valley(28).units(CalendarUnits::new(60, 50, 20).unwrap());
    let game = |now| move || renting(valley(28), daily(6), now);
    let both = ["3 Thaw 1, 6:00", "4 Thaw 1, 6:00"];
    assert_eq!(paid(game("1-1-3 5:55"), short(), "1-1-5 0:00"), both);
    assert_eq!(paid(game("1-1-3 22:00"), short(), "1-1-5 0:00"), both[1..]);
}

#[test]
fn an_hourly_rule_has_its_pending_hour_at_once_and_goes_on() {
    let game = || renting(turning_at(0), Recurrence::each_hour(), "1-1-3 3:30");
    assert_eq!(
        paid(game, turning_at(6), "1-1-3 7:30"),
        ["3 Thaw 1, 6:00", "3 Thaw 1, 7:00"]
    );
}

#[test]
fn a_latest_rule_counts_a_moved_rent_once() {
    let game = || {
        let mut game = Game::new(turning_at(0), "1-1-3 3:00");
        game.repeat(daily(4), CatchUp::Latest);
        game
    };
    assert_eq!(paid(game, turning_at(6), "1-1-4 12:00"), ["3 Thaw 1, 6:00"]);
    assert_eq!(
        paid(game, turning_at(6), "1-1-6 12:00"),
        ["5 Thaw 1, 28:00 and 2 missed"]
    );

    let mut game = game();
    assert_eq!(game.patch(turning_at(6)), NOTHING);
    game.wait_until("1-1-6 12:00");
    assert_eq!(game.patch(turning_at(5)), ["5 Thaw 1, 28:00 and 2 missed"]);
}
