//! Where a load puts a clock and its one-shots when the calendar has been patched.

use clock_host::*;

use crate::support::*;
use crate::valley::*;

/// Where the clock lands, and whether that is reported. A one-shot of its date must land there too.
#[track_caller]
fn landing(old: CalendarBuilder, now: &str, new: CalendarBuilder) -> (String, bool) {
    let mut game = Game::new(old.clone(), now);
    let jump = game.patch_clock(new.clone());
    let shown = game.show(game.now());

    let mut early = Game::at(old.build().unwrap(), Timestamp::EPOCH - secs(1));
    early.agenda.schedule_at(early.moment(now), 0);
    assert_eq!(early.patch(new), NOTHING);
    assert_eq!(early.agenda.next_due(), Some(game.now()));
    (shown, jump.has_moved_date())
}

fn moved(to: &str) -> (String, bool) {
    (to.into(), true)
}

fn kept(on: &str) -> (String, bool) {
    (on.into(), false)
}

#[test]
fn a_lacking_day_becomes_the_last_of_its_month() {
    let from = |now, days| landing(valley(28), now, valley(days));
    assert_eq!(from("3-4-28 12:00", 27), moved("27 Snow 3, 12:00"));
    assert_eq!(from("3-4-28 12:00", 21), moved("21 Snow 3, 12:00"));
    assert_eq!(from("3-4-27 12:00", 27), kept("27 Snow 3, 12:00"));
    assert_eq!(from("3-4-28 12:00", 30), kept("28 Snow 3, 12:00"));
}

#[test]
fn setting_the_calendar_still_refuses_a_lacking_day() {
    let mut game = Game::new(valley(28), "3-4-1 12:00");
    game.agenda.schedule_at(game.moment("3-4-28 12:00"), 0);
    let shorter = valley(27).build().unwrap();
    let mut clock = game.clock().clone();
    let jump = clock.set_calendar(shorter.clone(), Keep::Date).unwrap();
    assert!(!jump.has_moved_date());
    assert_eq!(
        kind(game.agenda.follow(&jump, Follow::KeepDate)),
        ErrorKind::OutOfRange
    );

    game.wait_until("3-4-28 12:00");
    assert_eq!(
        kind(game.clock().set_calendar(shorter, Keep::Date)),
        ErrorKind::OutOfRange
    );
}

#[test]
fn a_wedding_keeps_its_date_when_an_earlier_month_grows() {
    let longer_thaw = [("Thaw", 30), ("Sun", 28), ("Leaf", 28), ("Snow", 28)];
    for (keep, wedding) in [
        (Follow::KeepDate, "3 Sun 1, 14:00"),
        (Follow::KeepRemaining, "1 Sun 1, 14:00"),
    ] {
        let mut game = Game::new(valley(28), "1-1-20 9:00");
        game.agenda.schedule_at(game.moment("1-2-3 14:00"), 0);
        assert_eq!(game.patch_keeping(with_months(&longer_thaw), keep), NOTHING);
        assert_eq!(game.play_until("2-1-1 0:00"), [wedding]);
    }
}

#[test]
fn a_one_shot_that_lands_before_the_present_is_handed_back() {
    let mut game = Game::new(valley(28), "3-4-25 12:00");
    for at in ["3-4-24 20:00", "3-4-26 9:00", "3-4-26 15:00"] {
        game.agenda.schedule_at(game.moment(at), 0);
    }
    // The one of the 24th was due, so it is not put off until the evening.
    assert_eq!(
        game.patch(valley(21)),
        ["21 Snow 3, 9:00", "21 Snow 3, 12:00"]
    );
    assert_eq!(game.play_until("4-1-1 0:00"), ["21 Snow 3, 15:00"]);
}

#[test]
fn a_removed_month_goes_by_position_or_becomes_the_last() {
    let from = |now| {
        let no_sun_or_snow = with_months(&[("Thaw", 28), ("Leaf", 20)]);
        landing(valley(28), now, no_sun_or_snow)
    };
    assert_eq!(from("3-3-10 12:00"), kept("10 Leaf 3, 12:00"));
    assert_eq!(from("3-2-10 12:00"), kept("10 Leaf 3, 12:00"));
    assert_eq!(from("3-4-10 12:00"), moved("10 Leaf 3, 12:00"));
    assert_eq!(from("3-4-25 12:00"), moved("20 Leaf 3, 12:00"));
}

#[test]
fn a_leap_month_that_the_year_lacks_gives_way_to_its_neighbour() {
    let from = |months: [(&str, u32); 3], every, now| {
        let leap = |every| {
            with_months(&months).leap_rule(LeapRule::new(
                "Leap",
                10,
                YearPattern::new().every(every),
            ))
        };
        landing(leap(3), now, leap(every))
    };
    let middle = [("Thaw", 28), ("Leap", 0), ("Snow", 28)];
    assert_eq!(from(middle, 2, "3-2-5 12:00"), moved("28 Thaw 3, 12:00"));
    assert_eq!(from(middle, 2, "6-2-5 12:00"), kept("5 Leap 6, 12:00"));
    // The day before would be in another year.
    let first = [("Leap", 0), ("Thaw", 28), ("Snow", 28)];
    assert_eq!(from(first, 2, "3-1-5 12:00"), moved("1 Thaw 3, 12:00"));
}

#[test]
fn a_month_in_parts_counts_as_one() {
    let split = |before, feast, after| {
        with_months(&[("Thaw", 28), ("Ice", before)])
            .month(Month::new("Eve", feast).continues().unnumbered())
            .month(Month::new("Ice", after).continues())
    };
    let whole = |days| with_months(&[("Thaw", 28), ("Ice", days)]);
    let from = |(month, day), old: CalendarBuilder, new| {
        let old = old.build().unwrap();
        let now = old.timestamp(Date::new(1, month, day), hour(12)).unwrap();
        let mut game = Game::at(old, now);
        let jump = game.patch_clock(new);
        let date = game.clock().date_time().date();
        (date.month(), date.day(), jump.has_moved_date())
    };
    assert_eq!(from((2, 15), whole(20), split(8, 3, 12)), (4, 7, false));
    assert_eq!(from((2, 15), whole(20), split(8, 3, 4)), (4, 4, true));
    assert_eq!(from((4, 7), split(8, 3, 12), whole(10)), (2, 10, true));
    // An unnumbered day stays in its part, or else counts as the day before that.
    assert_eq!(from((3, 3), split(8, 3, 12), split(5, 2, 12)), (3, 2, true));
    assert_eq!(from((3, 3), split(8, 3, 12), whole(20)), (2, 8, true));
}

#[test]
fn a_time_outside_the_date_becomes_its_first_or_last_moment() {
    let from = |old, now, new| landing(turning_at(old), now, turning_at(new));
    assert_eq!(from(0, "1-1-3 3:00", 6), moved("3 Thaw 1, 6:00"));
    assert_eq!(from(0, "1-1-3 6:00", 6), kept("3 Thaw 1, 6:00"));
    assert_eq!(
        from(6, "1-1-3 27:00", 0),
        moved("3 Thaw 1, 23:59:59.999999")
    );
    assert_eq!(from(6, "1-1-3 27:00", 4), kept("3 Thaw 1, 27:00"));
}

#[test]
fn a_lacking_minute_or_hour_becomes_the_last_moment_before_it() {
    let from = |now| {
        let units = CalendarUnits::new(40, 50, 20).unwrap();
        landing(valley(28), now, valley(28).units(units))
    };
    assert_eq!(from("1-1-3 10:49"), kept("3 Thaw 1, 10:49"));
    assert_eq!(from("1-1-3 10:50"), moved("3 Thaw 1, 10:49:39.999999"));
    assert_eq!(from("1-1-3 20:00"), moved("3 Thaw 1, 19:49:39.999999"));
}
