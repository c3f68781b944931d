//! Jumps, and events whose time the game chose: rescheduled ones, and parked ones.

use clock_host::*;

use crate::formats::Format;
use crate::support::*;

const FOLLOWS: [Follow; 2] = [Follow::KeepDate, Follow::KeepRemaining];

/// Jumps both ways, to the ends of time, and into a calendar with longer days.
fn jumps_from(from: Timestamp) -> Vec<Jump> {
    let longer_days = harbour()
        .to_builder()
        .units(CalendarUnits::EARTH)
        .build()
        .unwrap();
    let targets = [thaw(-40, 0), from, from + us(1), thaw(2, 0), thaw(400, 3)];
    let mut jumps = targets.map(|to| teleport(from, to)).to_vec();
    for keep in [Keep::Date, Keep::Timestamp] {
        jumps.push(
            clock_at(harbour(), from)
                .set_calendar(longer_days.clone(), keep)
                .unwrap(),
        );
    }
    jumps
}

fn rules() -> [Recurrence; 9] {
    [
        Recurrence::every(secs(7)),
        Recurrence::every(secs(3_600)),
        Recurrence::every(secs(90_000_000)),
        Recurrence::each_minute(),
        Recurrence::daily(hour(5)),
        Recurrence::monthly(3, hour(0)),
        Recurrence::any_time_of_day(),
        Recurrence::festival("Regatta"),
        Recurrence::moon_phase("Pale", 2),
    ]
}

fn rescheduled(rule: Recurrence, to: Timestamp) -> Scheduler<u8> {
    let mut agenda = Scheduler::new(harbour());
    let id = agenda
        .schedule_every(at(0), rule, CatchUp::Each, 0)
        .unwrap();
    agenda.reschedule(id, to).unwrap();
    Format::Json.reload(&agenda)
}

fn times(passed: Result<Unread<Vec<Due<u8>>>, Error>) -> Vec<Timestamp> {
    passed.unwrap().iter().map(Due::at).collect()
}

#[test]
fn a_rescheduled_interval_that_is_jumped_over_is_returned() {
    let mut agenda = rescheduled(Recurrence::every(secs(3_600)), at(500));
    let passed = agenda.follow(&teleport(at(0), at(1_000)), Follow::KeepDate);
    assert_eq!(times(passed), [at(500)]);
    assert_eq!(agenda.next_due(), Some(at(4_100)));
}

#[test]
fn a_rescheduled_occurrence_fares_as_a_one_shot_does_through_two_jumps() {
    let from = at(10);
    for rule in rules() {
        for chosen in [from + us(1), at(500), thaw(9, 6) + secs(1)] {
            for (jump, follow) in jumps_from(from)
                .iter()
                .flat_map(|jump| FOLLOWS.map(|follow| (jump, follow)))
            {
                let case = format!("{rule:?} at {chosen}, {follow:?} to {}", jump.after());
                let mut agenda = rescheduled(rule.clone(), chosen);
                let mut one_shot = Scheduler::new(harbour());
                one_shot.schedule_at(chosen, 0);
                assert_eq!(
                    agenda.follow(jump, follow),
                    one_shot.follow(jump, follow),
                    "{case}"
                );
                let Some(kept) = one_shot.next_due() else {
                    continue;
                };
                assert_eq!(agenda.next_due(), Some(kept), "{case}");

                let over = clock_at(jump.calendar().clone(), jump.after()).set_now(kept);
                assert_eq!(
                    times(agenda.follow(&over, Follow::KeepDate)),
                    [kept],
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_snooze_that_a_jump_moves_onto_its_rule_is_still_returned() {
    let mut agenda = rescheduled(Recurrence::daily(hour(5)), thaw(1, 7));
    _ = agenda
        .follow(&teleport(thaw(1, 6), thaw(2, 4)), Follow::KeepRemaining)
        .unwrap();
    let passed = agenda.follow(&teleport(thaw(2, 4), thaw(3, 0)), Follow::KeepDate);
    assert_eq!(times(passed), [thaw(2, 5)]);
}

#[test]
fn an_interval_is_not_taken_for_rescheduled_after_a_jump_to_just_before_it() {
    for (period, follow, landing) in [
        (secs(100), Follow::KeepDate, at(300) - us(1)),
        (us(1), Follow::KeepDate, at(300)),
        (us(1), Follow::KeepRemaining, at(300)),
    ] {
        let mut agenda = Scheduler::new(harbour());
        agenda
            .schedule_every(at(0), Recurrence::every(period), CatchUp::Each, 0)
            .unwrap();
        assert_eq!(times(agenda.follow(&teleport(at(0), landing), follow)), []);
        assert_eq!(agenda.next_due(), Some(landing + us(1)));
        assert_eq!(
            times(agenda.follow(&teleport(landing, at(950)), Follow::KeepDate)),
            []
        );
    }
}

#[test]
fn a_parked_event_stays_parked() {
    let mut one_shot = Scheduler::new(harbour());
    one_shot.schedule_at(Timestamp::MAX, 0);
    let repeating = rules().map(|rule| rescheduled(rule, Timestamp::MAX));
    let (min, max) = (Timestamp::MIN, Timestamp::MAX);
    let mut jumps = jumps_from(at(10));
    jumps.extend([teleport(at(0), max), teleport(max, min), teleport(min, max)]);

    for parked in repeating.iter().chain([&one_shot]) {
        for (jump, follow) in jumps
            .iter()
            .flat_map(|jump| FOLLOWS.map(|follow| (jump, follow)))
        {
            let mut agenda = parked.clone();
            assert_eq!(times(agenda.follow(jump, follow)), []);
            assert_eq!(
                listed(&agenda),
                [(max, 0)],
                "{follow:?} to {}",
                jump.after()
            );
        }
    }
}

#[test]
fn an_event_at_the_first_timestamp_keeps_it() {
    for jump in jumps_from(at(10)) {
        let mut agenda = Scheduler::new(harbour());
        agenda.schedule_at(Timestamp::MIN, 0);
        assert_eq!(
            times(agenda.clone().follow(&jump, Follow::KeepDate)),
            [Timestamp::MIN]
        );
        assert_eq!(times(agenda.follow(&jump, Follow::KeepRemaining)), []);
        assert_eq!(agenda.next_due(), Some(Timestamp::MIN));
    }
}

#[test]
fn an_event_that_is_only_near_the_end_cannot_be_pushed_past_it() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(Timestamp::MAX - us(1), 0);
    let jump = teleport(at(0), at(1));
    assert_eq!(
        kind(agenda.follow(&jump, Follow::KeepRemaining)),
        ErrorKind::Overflow
    );
    let followed = agenda.follow_or_drop(&jump, Follow::KeepRemaining);
    assert_eq!(followed.dropped()[0].reason().kind(), ErrorKind::Overflow);
}
