use super::{built_in, hours, village};
use crate::town::{Walk, millers_walk};

/// Blossom 12 is a Friday, the fair is on the 14th and 15th, and the 17th is a Wednesday.
#[test]
fn the_shop_shuts_for_lunch_festivals_and_wednesdays() {
    let mut village = village();
    village.pass(hours(24 * 7)).unwrap();
    let log = village.log.iter();
    let openings = log.filter(|(_, news)| news == "The shop opens.");
    let expected =
        [12, 13, 16, 18].map(|day| ["09:00", "13:00"].map(|at| format!("Blossom {day} {at}")));
    assert_eq!(
        openings.map(|(when, _)| when.clone()).collect::<Vec<_>>(),
        expected.concat()
    );
}

#[test]
fn the_miller_shops_on_fridays_and_stays_out_late_at_the_fair() {
    let (_, mut village) = built_in();
    for (when, from, to, progress) in [
        ("1-1-12 6:59", "mill", "cottage", 1.0),
        ("1-1-12 7:09", "cottage", "mill", 0.2),
        ("1-1-12 14:00", "mill", "shop", 1.0),
        ("1-1-13 14:00", "cottage", "mill", 1.0),
        ("1-1-15 0:59", "cottage", "green", 1.0),
        ("1-1-15 1:36", "green", "cottage", 0.8),
    ] {
        let at = village.clock().calendar().parse("%F %R", when).unwrap();
        let _ = village.time.jump(village.time.main_id(), at).unwrap();
        let (from, to) = (from.into(), to.into());
        assert_eq!(
            millers_walk(&village.time).unwrap(),
            Walk { from, to, progress },
            "{when}"
        );
    }
}
