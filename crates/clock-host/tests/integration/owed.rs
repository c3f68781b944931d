//! What becomes of the occurrences that were due, but not delivered, when a patch comes.

use clock_host::*;

use crate::support::*;
use crate::valley::*;

fn renamed() -> CalendarBuilder {
    with_months(&[("Thaw", 28), ("Sol", 28), ("Leaf", 28), ("Snow", 28)])
}

fn owing_fourteen_wages(catch_up: CatchUp) -> Game {
    let mut game = Game::new(valley(28), "1-1-1 0:00");
    game.repeat(Recurrence::daily(hour(8)), catch_up);
    game.wait_until("1-1-14 12:00");
    game
}

#[test]
fn fourteen_wages_of_ten_gold_are_paid_one_by_one() {
    for keep in [Follow::KeepDate, Follow::KeepRemaining] {
        let mut game = owing_fourteen_wages(CatchUp::Each);
        let wages = game.patch_keeping(renamed(), keep);
        assert_eq!(10 * wages.len(), 140);
        assert_eq!(
            wages,
            Vec::from_iter((1..=14).map(|day| format!("{day} Thaw 1, 8:00")))
        );
        assert_eq!(game.play_until("1-1-15 12:00"), ["15 Thaw 1, 8:00"]);
    }
}

#[test]
fn a_latest_backlog_is_folded() {
    let mut game = owing_fourteen_wages(CatchUp::Latest);
    assert_eq!(game.patch(renamed()), ["14 Thaw 1, 8:00 and 13 missed"]);
    assert_eq!(game.play_until("1-1-15 12:00"), ["15 Thaw 1, 8:00"]);
}

#[test]
fn a_rule_that_is_dropped_still_pays_each_wage() {
    let mut game = owing_fourteen_wages(CatchUp::Each);
    let jump = game.patch_clock(valley(28).units(CalendarUnits::new(60, 60, 5).unwrap()));
    let followed = game.agenda.follow_or_drop(&jump, Follow::KeepDate);
    assert_eq!((followed.dropped().len(), followed.passed().len()), (1, 14));
}

#[test]
fn an_interval_that_keeps_the_time_left_keeps_its_backlog_and_its_beat() {
    let owing = |catch_up| {
        let mut game = Game::new(valley(28), "1-1-1 0:00");
        game.repeat(Recurrence::every(secs(3_600)), catch_up);
        game.wait_until("1-1-1 3:30");
        assert_eq!(
            game.patch_keeping(renamed(), Follow::KeepRemaining),
            NOTHING
        );
        game
    };
    let hours = [1, 2, 3, 4].map(|hour| format!("1 Thaw 1, {hour}:00"));
    assert_eq!(owing(CatchUp::Each).play_until("1-1-1 4:45"), hours);
    assert_eq!(owing(CatchUp::Each).patch(valley(28)), hours[..3]);
    assert_eq!(
        owing(CatchUp::Latest).play_until("1-1-1 4:45"),
        ["1 Thaw 1, 4:00 and 3 missed"]
    );
}

#[test]
fn a_backlog_that_would_take_the_list_past_a_million_is_folded() {
    let mut agenda = Scheduler::new(harbour());
    // The first and the last make exactly a million, and the second would make one more.
    for (owed, name) in [(999_998, 'a'), (3, 'b'), (2, 'c')] {
        let rule = Recurrence::every(secs(1));
        agenda
            .schedule_every(at(-owed), rule, CatchUp::Each, name)
            .unwrap();
    }
    let jump = clock_at(harbour(), at(0)).set_now(at(50));
    let passed = agenda.follow(&jump, Follow::KeepDate).unwrap();
    let of = |name| {
        let own = passed.iter().filter(move |due| *due.payload() == name);
        own.map(|due| (due.at(), due.missed()))
    };
    assert!(of('a').eq((-999_997..=0).map(|second| (at(second), 0))));
    assert_eq!(Vec::from_iter(of('b')), [(at(0), 2)]);
    assert_eq!(Vec::from_iter(of('c')), [(at(-1), 0), (at(0), 0)]);
}
