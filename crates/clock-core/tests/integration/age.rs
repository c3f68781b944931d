//! Ages, against worked figures and a model in exact fractions.

use clock_core::{Age, ErrorKind, Micros, Rate, Timestamp};
use num_rational::BigRational;
use proptest::prelude::*;

use crate::support::*;

fn at(micros: i64) -> Timestamp {
    Timestamp::from_micros(micros)
}

const DAY: i64 = 86_400_000_000;

#[test]
fn an_age_takes_at_most_64_bytes() {
    assert!(size_of::<Age>() <= 64);
}

#[test]
fn a_four_day_crop_that_is_dry_for_two_and_then_fed_is_ripe_after_five() {
    let mut crop = Age::new(at(7));
    crop.set_rate(at(7 + DAY), Rate::ZERO).unwrap();
    assert_eq!(crop.when(us(4 * DAY)), None);
    assert_eq!(crop.when(us(DAY / 2)), Some(at(7 + DAY)));
    crop.set_rate(at(7 + 3 * DAY), rate(3, 2)).unwrap();
    assert_eq!(crop.when(us(4 * DAY)), Some(at(7 + 5 * DAY)));
}

#[test]
fn setting_a_third_again_keeps_the_carry() {
    let mut age = Age::new(at(0));
    age.set_rate(at(0), rate(1, 3)).unwrap();
    age.set_rate(at(2), rate(1, 3)).unwrap();
    assert_eq!((age.at(at(2)), age.at(at(3))), (Ok(us(0)), Ok(us(1))));
    assert_eq!(age.when(us(1)), Some(at(3)));
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut age = Age::new(at(0));
    age.set_rate(at(10), rate(7, 3)).unwrap();
    let before = age.clone();
    let too_early = "the moment is 0.000009s, but must not be before the age's last change; \
        if its clock went back, shift it first";
    for result in [
        age.at(at(9)).map(drop),
        age.set_rate(at(9), Rate::ONE),
        age.add(at(9), us(1)),
        age.set(at(9), us(1)),
        age.shift(at(9), at(50)),
    ] {
        assert_eq!(kind(result), ErrorKind::OutOfRange);
        assert_eq!(result.unwrap_err().to_string(), too_early);
    }
    assert_eq!(kind(age.add(at(11), us(-13))), ErrorKind::Negative);
    assert_eq!(kind(age.set(at(11), us(-1))), ErrorKind::Negative);
    for result in [
        age.at(Timestamp::MAX).map(drop),
        age.set_rate(Timestamp::MAX, Rate::ONE),
        age.add(at(11), Micros::MAX),
        age.shift(at(11), Timestamp::MIN),
    ] {
        assert_eq!(kind(result), ErrorKind::Overflow);
    }
    assert_eq!(age, before);
}

#[derive(Clone, Debug)]
enum Change {
    Rate(Rate),
    Add(i64),
    Set(i64),
    Jump(i64),
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        6 => simple_rate().prop_map(Change::Rate),
        2 => (-60..60i64).prop_map(Change::Add),
        1 => (0..60i64).prop_map(Change::Set),
        1 => (-1_000..1_000i64).prop_map(Change::Jump),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_history_equals_exact_fractions(
        history in prop::collection::vec((0..20i64, change(), 0..30i64), 1..30),
    ) {
        let (mut age, mut now) = (Age::new(at(-40)), -40);
        let (mut grown, mut speed) = (whole(0), whole(1));
        for (wait, change, ahead) in history {
            now += wait;
            grown += &speed * whole(wait);
            match change {
                Change::Rate(rate) => {
                    age.set_rate(at(now), rate).unwrap();
                    speed = exact(rate);
                }
                Change::Add(span) => {
                    let sum: BigRational = &grown + whole(span);
                    prop_assert_eq!(age.add(at(now), us(span)).is_ok(), sum >= whole(0));
                    grown = if sum >= whole(0) { sum } else { grown };
                }
                Change::Set(span) => {
                    age.set(at(now), us(span)).unwrap();
                    grown = whole(span);
                }
                Change::Jump(to) => {
                    age.shift(at(now), at(to)).unwrap();
                    now = to;
                }
            }
            let later = &grown + &speed * whole(ahead);
            prop_assert_eq!(age.at(at(now + ahead)).ok(), floor_span(&later));

            let target = floor_span(&grown).unwrap() + us(1 + ahead);
            let expected = (speed != whole(0)).then(|| {
                let wait = (whole(target.as_micros()) - &grown) / &speed;
                at(now) + floor_span(&wait.ceil()).unwrap()
            });
            prop_assert_eq!(age.when(target), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn any_magnitude_is_exact_or_refused(
        (start, now, head_start, target) in (any_i64(), any_i64(), any_forward(), any_i64()),
        rate in any_rate(),
    ) {
        let mut age = Age::new(at(start));
        age.set_rate(at(start), rate).unwrap();
        age.add(at(start), us(head_start)).unwrap();

        let grown = whole(head_start) + (whole(now) - whole(start)) * exact(rate);
        prop_assert_eq!(age.at(at(now)).ok(), floor_span(&grown).filter(|_| now >= start));

        let expected = if target <= head_start {
            Some(at(start))
        } else if rate == Rate::ZERO {
            None
        } else {
            let moment = whole(start) + whole(target - head_start) / exact(rate);
            floor_span(&moment.ceil()).map(|moment| at(moment.as_micros()))
        };
        prop_assert_eq!(age.when(us(target)), expected);
    }

    #[test]
    fn when_is_the_first_moment_that_at_agrees_with(
        history in prop::collection::vec((0..1_000i64, any_rate()), 1..4),
        target in any_forward(),
    ) {
        let mut age = Age::new(at(0));
        for (wait, rate) in history {
            // An overflow leaves the age as it was, which serves as well.
            age.set_rate(age.last_change() + us(wait), rate).ok();
        }
        let has_reached = |moment| age.at(moment).ok().is_none_or(|age| age >= us(target));
        match age.when(us(target)) {
            Some(moment) => {
                prop_assert!(moment >= age.last_change() && has_reached(moment));
                prop_assert!(moment == age.last_change() || !has_reached(moment - us(1)));
            }
            None => prop_assert!(!has_reached(Timestamp::MAX)),
        }
    }
}
