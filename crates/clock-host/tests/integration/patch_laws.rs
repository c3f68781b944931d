//! What holds under any patch of months, units and the hour at which dates turn.

use clock_host::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::formats::Format;
use crate::naive_nearest::nearest;
use crate::support::*;
use crate::valley::*;

/// Its days have at least ten hours. The month "Leap" has days only in some years.
fn any_calendar() -> impl Strategy<Value = CalendarBuilder> {
    let names = subsequence(vec!["Thaw", "Sun", "Leaf", "Snow", "Leap"], 2..=5).prop_shuffle();
    let units = (
        select(&[40, 60][..]),
        select(&[50, 60][..]),
        select(&[10, 20, 24][..]),
    );
    (names, vec(1..7u32, 5), 2..4u32, units, 0..10u32).prop_map(
        |(names, days, leaps_every, (seconds, minutes, hours), day_starts)| {
            let mut builder = GameCalendar::builder()
                .units(CalendarUnits::new(seconds, minutes, hours).unwrap())
                .day_starts(hour(day_starts));
            for (name, days) in names.into_iter().zip(days) {
                builder = if name == "Leap" {
                    let years = YearPattern::new().every(leaps_every);
                    builder
                        .month(Month::new(name, 0))
                        .leap_rule(LeapRule::new(name, 3, years))
                } else {
                    builder.month(Month::new(name, days))
                };
            }
            builder
        },
    )
}

#[derive(Clone, Debug)]
enum Step {
    Patch(Box<CalendarBuilder>, Follow),
    /// Waits for this many hours, or until the date's last moment if that is sooner.
    Wait(i64),
    Deliver,
    NextDate {
        delivers_first: bool,
    },
    Reload,
}

fn any_step() -> impl Strategy<Value = Step> {
    let follow = select(&[Follow::KeepDate, Follow::KeepRemaining][..]);
    prop_oneof![
        5 => (any_calendar(), follow).prop_map(|(new, keep)| Step::Patch(new.into(), keep)),
        3 => (1..12i64).prop_map(Step::Wait),
        2 => Just(Step::Deliver),
        3 => any::<bool>().prop_map(|delivers_first| Step::NextDate { delivers_first }),
        1 => Just(Step::Reload),
    ]
}

fn end_of_date(game: &Game) -> Timestamp {
    let day = game.agenda.calendar().units().days(1).unwrap().as_micros();
    Timestamp::from_micros((game.now().as_micros().div_euclid(day) + 1) * day - 1)
}

/// How many rents are delivered, with those that are folded in.
fn collect(game: &mut Game) -> u64 {
    let now = game.now();
    std::iter::from_fn(|| game.agenda.pop_due(now))
        .map(|due| 1 + due.missed())
        .sum()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_clock_lands_where_a_naive_search_does(
        old in any_calendar(),
        new in any_calendar(),
        now in prop_oneof![
            (-9_000..9_000i64).prop_map(|steps| at(steps * 1_200)),
            (-10i64.pow(13)..10i64.pow(13)).prop_map(Timestamp::from_micros),
        ],
    ) {
        let old = old.build().unwrap();
        let expected = nearest(now, &old, &new.clone().build().unwrap());
        let jump = Game::at(old, now).patch_clock(new);
        assert_eq!((jump.after(), !jump.has_moved_date()), expected);
    }

    #[test]
    fn each_date_that_is_lived_through_has_one_daily_rent(
        calendar in any_calendar(),
        rent in 0..10u32,
        catch_up in select(&[CatchUp::Each, CatchUp::Latest][..]),
        steps in vec(any_step(), 0..25),
    ) {
        let mut game = Game::at(calendar.build().unwrap(), Timestamp::EPOCH - us(1));
        game.repeat(Recurrence::daily(hour(rent)), catch_up);
        game.clock().advance(us(1)).unwrap();
        let (mut dates, mut rents) = (1, 0);
        for step in steps.into_iter().chain([Step::NextDate { delivers_first: true }]) {
            let end = end_of_date(&game);
            match step {
                Step::Patch(calendar, keep) => {
                    let jump = game.patch_clock(*calendar);
                    let passed = game.agenda.follow(&jump, keep).unwrap();
                    rents += passed.iter().map(|due| 1 + due.missed()).sum::<u64>();
                }
                Step::Wait(hours) => {
                    let target = game.now() + game.agenda.calendar().units().hours(hours).unwrap();
                    game.clock().advance_to(target.min(end)).unwrap();
                }
                Step::Deliver => {
                    rents += collect(&mut game);
                    assert!(rents >= dates - 1);
                }
                Step::NextDate { delivers_first } => {
                    game.clock().advance_to(end).unwrap();
                    if delivers_first {
                        rents += collect(&mut game);
                        assert_eq!(rents, dates);
                    }
                    game.clock().advance(us(1)).unwrap();
                    dates += 1;
                }
                Step::Reload => game.reload(Format::Postcard),
            }
            assert!(rents <= dates);
        }
    }
}
