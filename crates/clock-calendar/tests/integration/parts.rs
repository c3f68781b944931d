//! Read access to a calendar's parts.

use clock_calendar::{Days, Month, Timestamp};
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{harbour, one_month, seeded};
use crate::world::{TICKS_PER_DAY, name};

#[test]
fn a_month_shows_its_flags() {
    let calendar = harbour();
    let seen = calendar.months().map(|month| {
        let flags = [month.is_intercalary(), month.is_in_week()];
        (month.name(), month.abbreviation(), flags)
    });
    let expected = [
        ("Thaw", "Tha", [false, true]),
        ("Bloom", "Blo", [false, true]),
        ("Lantern", "Lan", [true, false]),
        ("Frost", "Fro", [false, true]),
    ];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
    assert!(
        calendar
            .months()
            .all(|month| month.is_numbered() && !month.continues())
    );
    let in_parts = one_month(9).month(Month::new("Leap", 1).continues().unnumbered());
    let in_parts = in_parts.build().unwrap();
    let flags = in_parts
        .months()
        .map(|part| (part.continues(), part.is_numbered()));
    assert!(flags.eq([(false, true), (true, false)]));
    assert_eq!(Days::new(-7, 2).unwrap().as_f64(), -3.5);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_parts_are_those_that_were_given_and_positions_count_in_them(world in world()) {
        let calendar = world.calendar();
        let now = calendar.date_time(Timestamp::EPOCH);
        assert_eq!(calendar.moons().len(), world.moons.len());
        for ((seen, given), current) in calendar.moons().zip(&world.moons).zip(now.moons()) {
            assert_eq!(Ok(seen.period()), Days::new(given.period, TICKS_PER_DAY as u64));
            assert_eq!((seen.name(), seen.has_centred_phases()), (current.name(), given.is_centred));
            let phase = current.phase_position().and_then(|at| seen.phase_names().nth(at as usize - 1));
            assert_eq!(phase, current.phase_name());
        }
        let festivals = world.festivals.iter().enumerate().map(|(index, given)| (name('F', index), given.days));
        assert!(calendar.festivals().map(|seen| (seen.name().to_string(), seen.days())).eq(festivals));
        assert!(calendar.era_names().eq((0..calendar.era_names().len()).map(|index| name('E', index))));
        assert!(now.era().is_none_or(|era| calendar.era_names().any(|name| name == era.name())));
        for current in now.cycles() {
            let seen = calendar.cycles().nth(current.position() as usize - 1).unwrap();
            let stage = seen.stage_names().nth(current.stage_position() as usize - 1);
            assert_eq!((seen.name(), stage), (current.name(), Some(current.stage_name())));
        }
    }
}
