//! The calls of the manual's recipe for loading a game.

use clock_host::*;

use crate::support::*;

/// Settings that put each of these clocks on a calendar of three ten-day months.
fn patch(clocks: &str) -> HostSettings {
    HostSettings::from_toml_with(
        &format!("clocks = [{clocks}]"),
        [("gregorian", months_of(10))],
    )
    .unwrap()
}

#[test]
fn every_rule_that_a_patch_breaks_is_handed_over() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = Scheduler::new(harbour());
    let regatta = Recurrence::festival("Regatta");
    let mut broken = Vec::new();
    for boat in 0..2_000 {
        let id = agenda.schedule_every(at(0), regatta.clone(), CatchUp::Latest, boat);
        broken.push((id.unwrap(), boat));
        agenda.schedule_at(at(5), -1);
    }

    let jumps = patch("{ name = 'world' }")
        .apply_on_load(&mut host)
        .unwrap();
    let refusal = agenda
        .follow(&jumps[&world], Follow::KeepRemaining)
        .unwrap_err();
    let followed = agenda.follow_or_drop(&jumps[&world], Follow::KeepRemaining);

    assert_eq!(
        (followed.dropped().len(), followed.passed().len()),
        (2_000, 0)
    );
    assert_eq!(followed.dropped()[0].reason(), &refusal);
    for (dropped, (id, boat)) in followed.dropped().iter().zip(broken) {
        assert_eq!(
            (dropped.id(), *dropped.payload(), dropped.at()),
            (id, boat, thaw(43, 0))
        );
        assert_eq!(dropped.recurrence(), Some(&regatta));
        assert_eq!(dropped.catch_up(), Some(CatchUp::Latest));
        assert_eq!(dropped.reason().kind(), ErrorKind::UnknownName);
        assert_eq!(dropped.reason().event(), Some(id));
    }
    assert_eq!(
        listed(&agenda),
        vec![(host[world].now() + secs(5), -1); 2_000]
    );
}

#[test]
fn only_the_clock_whose_date_is_gone_moves_to_the_nearest() {
    let mut host = TimeHost::new();
    let early = host
        .add_clock("early", clock_at(harbour(), thaw(5, 0)))
        .unwrap();
    let late = host
        .add_clock("late", clock_at(harbour(), thaw(25, 0)))
        .unwrap();
    let jumps = patch("{ name = 'early' }, { name = 'late' }")
        .apply_on_load(&mut host)
        .unwrap();
    assert_eq!(host[early].date_time().day(), 5);
    assert_eq!(
        (jumps[&early].before(), jumps[&early].after()),
        (thaw(5, 0), at(4 * 86_400))
    );
    assert_eq!(
        (host[late].now(), host[late].calendar()),
        (at(9 * 86_400), &months_of(10))
    );
    assert!(jumps[&late].has_moved_date() && !jumps[&early].has_moved_date());
}

#[test]
fn a_load_without_a_patch_leaves_a_backlog_pending() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = Scheduler::new(harbour());
    agenda
        .schedule_every(at(0), Recurrence::each_hour(), CatchUp::Each, ())
        .unwrap();
    host[world].advance_to(thaw(3, 0)).unwrap();
    let saved = agenda.clone();

    let jumps = patch("").apply_on_load(&mut host).unwrap();
    let followed = agenda.follow_or_drop(&jumps[&world], Follow::KeepDate);
    assert!(followed.passed().is_empty());
    assert_eq!(agenda, saved);
}

#[test]
fn a_scheduler_that_was_saved_in_another_calendar_takes_its_clocks() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = Scheduler::new(months_of(10));
    agenda
        .schedule_every(at(0), Recurrence::daily(hour(5)), CatchUp::Each, ())
        .unwrap();

    let jumps = patch("").apply_on_load(&mut host).unwrap();
    assert!(
        agenda
            .follow_or_drop(&jumps[&world], Follow::KeepRemaining)
            .dropped()
            .is_empty()
    );
    assert_eq!(
        (agenda.calendar(), agenda.next_due()),
        (&harbour(), Some(thaw(1, 5)))
    );
}
