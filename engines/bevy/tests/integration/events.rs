//! Observers, messages, and events that belong to entities.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use clock_bevy::ClockError;
use clock_bevy::prelude::*;

use crate::game::{DAY, Game, HOUR, Log, at, secs, times_logged, whole_secs};

type Named<'w, 't> = On<'w, 't, Fired<&'static str>>;

#[derive(Clone)]
struct Boost(u32);

#[test]
fn an_observer_changes_the_speed_for_the_rest_of_the_frame() {
    let mut game = Game::manual();
    game.app
        .add_observer(|boost: On<Fired<Boost>>, mut clocks: ResMut<Clocks>| {
            assert_eq!(clocks.main().now(), boost.at());
            clocks.main_mut().set_speed_multiplier(Rate::from(boost.0));
        });
    game.clocks().schedule(When::at(at(10)), Boost(4)).unwrap();
    game.clocks().schedule(When::at(at(50)), Boost(1)).unwrap();
    game.pass(100);
    // The 40 boosted seconds take 10.
    assert_eq!(game.now(), 130);
}

#[test]
fn an_observer_cancels_schedules_and_pauses_within_one_frame() {
    let mut game = Game::new(ClockPlugin::default());
    game.schedule(When::at(at(10)), "truce");
    let raid = game.schedule(When::at(at(10)), "raid");
    game.schedule(When::at(at(90)), "late");
    game.app.add_observer(
        move |event: Named, mut clocks: ResMut<Clocks>| match **event {
            "truce" => {
                assert!(clocks.cancel(raid));
                clocks.schedule(When::after(secs(5)), "feast").unwrap();
            }
            "feast" => clocks.pause("feast"),
            _ => {}
        },
    );
    game.frames(2, 100);
    assert_eq!(game.take_log(), ["truce 10", "feast 15"]);
    assert_eq!(game.now(), 15);
}

#[test]
fn clocks_and_types_keep_one_order() {
    let mut game = Game::manual();
    let mut dream = GameClock::default();
    dream.set_speed_multiplier(Rate::from(10));
    let dream = game.clocks().add_clock("dream", dream).unwrap();
    game.app
        .add_observer(|boost: On<Fired<Boost>>, mut log: ResMut<Log>| {
            log.0.push(format!("boost {}", boost.0));
        });
    game.schedule(When::at(at(2)), "knock");
    game.clocks().schedule(When::at(at(2)), Boost(1)).unwrap();
    game.schedule(When::at(at(2)), "again");
    game.schedule(When::at(at(30)).on(dream), "landing");
    game.schedule(When::at(at(10)).on(dream), "falling");
    game.pass(60);
    let expected = ["falling 10", "knock 2", "boost 1", "again 2", "landing 30"];
    assert_eq!(game.take_log(), expected);
}

#[test]
fn a_reader_gets_every_event_as_a_message() {
    let mut game = Game::manual();
    let read = |mut boosts: MessageReader<Fired<Boost>>, mut log: ResMut<Log>| {
        let line = |boost: &Fired<Boost>| format!("{} {}", whole_secs(boost.at()), boost.missed());
        log.0.extend(boosts.read().map(line));
    };
    game.app.add_message::<Fired<Boost>>();
    game.app.add_systems(Update, read);
    let hourly = When::each(Recurrence::each_hour());
    let id = game.clocks().schedule(hourly, Boost(0)).unwrap();
    game.pass(2 * HOUR);
    assert_eq!(game.take_log(), ["3600 0", "7200 0"]);

    game.clocks().cancel(id);
    let folded = When::latest(Recurrence::each_hour());
    game.clocks().schedule(folded, Boost(0)).unwrap();
    game.pass(3 * HOUR);
    assert_eq!(game.take_log(), ["18000 2"]);
}

#[test]
fn a_chain_counts_from_each_event_even_after_a_skip() {
    let mut game = Game::manual();
    game.app
        .add_observer(|_: Named, mut clocks: ResMut<Clocks>| {
            clocks.schedule(When::after(secs(7)), "link").unwrap();
        });
    game.schedule(When::after(secs(7)), "link");
    game.skip(22);
    game.pass(0);
    assert_eq!(game.take_log(), ["link 7", "link 14", "link 21"]);
}

#[test]
fn wolves_end_a_sleep_that_an_observer_began() {
    let mut game = Game::new(ClockPlugin::default());
    game.app
        .add_observer(|event: Named, mut clocks: ResMut<Clocks>| match **event {
            "bed" => clocks.run_for(secs(8 * HOUR)).unwrap(),
            _ => clocks.cancel_frames(),
        });
    game.schedule(When::at(at(10)), "bed");
    game.schedule(When::at(at(HOUR)), "wolves");
    game.frames(1, 30);
    // The drawn frame had 20 s left when the sleep began.
    assert_eq!(game.now(), HOUR + 20);
}

#[test]
fn run_clocks_runs_a_turn_before_the_next_command() {
    let mut game = Game::manual();
    game.schedule(When::at(at(5)), "trap");
    game.clocks().run_for(secs(6)).unwrap();
    game.command(|commands| commands.run_clocks());
    assert_eq!((game.now(), game.take_log()), (6, vec!["trap 5".into()]));
}

#[test]
fn an_entitys_observers_hear_only_its_events() {
    let mut game = Game::manual();
    let hear = |_: On<Fired<Boost>>, mut log: ResMut<Log>| log.0.push("heard".into());
    let hen = game.world().spawn_empty().observe(hear).id();
    let fox = game.world().spawn_empty().id();
    let mut clocks = game.clocks();
    for entity in [hen, fox] {
        clocks
            .schedule_for(entity, When::at(at(1)), Boost(0))
            .unwrap();
    }
    clocks.schedule(When::at(at(1)), Boost(0)).unwrap();
    game.pass(1);
    assert_eq!(game.take_log(), ["heard"]);
    assert_eq!(game.clocks().events_of(hen).count(), 0);
}

#[test]
fn despawning_cancels_at_once_or_before_the_first_frame() {
    for frames_before in [0, 1] {
        let mut game = Game::manual();
        let hen = game.world().spawn_empty().id();
        let daily = When::each(Recurrence::each_day());
        let egg = game.clocks().schedule_for(hen, daily, "egg").unwrap();
        game.frames(frames_before, 0);
        game.world().despawn(hen);
        // This may take the hen's index.
        game.world().spawn_empty();
        game.pass(2 * DAY);
        assert_eq!(game.clocks().due_at(egg), None);
        assert_eq!(game.take_log(), [""; 0]);
    }
}

#[test]
fn an_entity_despawned_by_an_observer_misses_its_event_of_that_moment() {
    let mut game = Game::manual();
    let hen = game.world().spawn_empty().id();
    game.app
        .add_observer(move |_: Named, mut commands: Commands| {
            commands.entity(hen).despawn();
        });
    game.schedule(When::at(at(5)), "fox");
    game.clocks()
        .schedule_for(hen, When::at(at(5)), "egg")
        .unwrap();
    game.pass(10);
    assert_eq!(game.take_log(), ["fox 5"]);
}

#[test]
fn an_observer_spawns_an_entity_whose_event_comes_in_the_same_frame() {
    let mut game = Game::manual();
    game.app.add_observer(
        |event: Named, mut commands: Commands, mut clocks: ResMut<Clocks>| match event.entity() {
            Some(chick) => commands.entity(chick).despawn(),
            None => {
                let chick = commands.spawn_empty().id();
                let often = When::each(Recurrence::every(secs(2)));
                clocks.schedule_for(chick, often, "cheep").unwrap();
            }
        },
    );
    game.schedule(When::at(at(5)), "hatch");
    game.pass(60);
    assert_eq!(game.take_log(), ["hatch 5", "cheep 7"]);
}

#[test]
fn an_observer_may_remove_a_clock_or_replace_them_all() {
    let mut game = Game::manual();
    let dream = game
        .clocks()
        .add_clock("dream", GameClock::default())
        .unwrap();
    game.app.add_observer(
        move |event: Named, mut clocks: ResMut<Clocks>| match **event {
            "wake" => drop(clocks.remove_clock(dream)),
            _ => *clocks = Clocks::default(),
        },
    );
    game.schedule(When::at(at(1)).on(dream), "wake");
    game.schedule(When::at(at(2)).on(dream), "lost");
    game.schedule(When::at(at(3)), "new game");
    game.schedule(When::at(at(4)), "lost");
    game.pass(10);
    assert_eq!(game.take_log(), ["wake 1", "new game 3"]);
    assert_eq!(game.now(), 0);
}

#[test]
fn bad_requests_name_their_cause() {
    let mut clocks = Clocks::default();
    let gone = clocks.add_clock("gone", GameClock::default()).unwrap();
    clocks.remove_clock(gone);
    let refusal = clocks.schedule(When::at(at(1)).on(gone), ());
    assert_eq!(refusal, Err(ClockError::UnknownClock(gone)));

    let mut late = GameClock::default();
    late.advance(secs(1)).unwrap();
    let late = clocks.add_clock("late", late).unwrap();
    let refusal = clocks.schedule(When::after(Micros::MAX).on(late), ());
    assert_eq!(refusal, Err(ClockError::OutOfRange));

    let refusal = clocks.schedule(When::next(Recurrence::festival("Yule")), ());
    assert!(refusal.unwrap_err().to_string().contains("Yule"));

    let id = clocks.schedule(When::at(at(9)), ()).unwrap();
    clocks.cancel(id);
    assert_eq!(
        clocks.reschedule(id, at(1)),
        Err(ClockError::NotPending(id))
    );
}

#[test]
fn an_observer_that_always_schedules_for_its_own_moment_is_an_error() {
    let mut game = Game::manual();
    game.app
        .add_observer(|_: On<Fired<Boost>>, mut clocks: ResMut<Clocks>| {
            clocks
                .schedule(When::after(Micros::ZERO), Boost(0))
                .unwrap();
        });
    game.clocks().schedule(When::at(at(5)), Boost(0)).unwrap();
    game.pass(10);
    assert_eq!((game.now(), times_logged("for its own moment")), (5, 1));
}

#[test]
fn an_event_that_nothing_hears_is_named_once() {
    #[derive(Event, Clone)]
    struct Misheard;
    #[derive(Clone)]
    struct WellHeard;

    let mut game = Game::manual();
    game.app.add_observer(|_: On<Misheard>| {});
    game.app.add_observer(|_: On<Fired<WellHeard>>| {});
    game.clocks()
        .schedule(When::every(1.hours()), Misheard)
        .unwrap();
    game.clocks()
        .schedule(When::every(1.hours()), WellHeard)
        .unwrap();
    game.pass(DAY);
    assert_eq!(
        (times_logged("Misheard"), times_logged("WellHeard")),
        (1, 0)
    );
}

#[test]
fn an_entity_keeps_the_rest_of_its_events_in_order_as_some_go() {
    let mut game = Game::manual();
    let dream = game.clocks().add_clock("dream", GameClock::default());
    let (dream, hen) = (dream.unwrap(), game.world().spawn_empty().id());
    let mut clocks = game.clocks();
    let when = || When::after(1.hours());
    let only = clocks.schedule_for(hen, when(), "cancelled").unwrap();
    clocks.cancel(only);
    let [dreams, lays, clucks] = [when().on(dream), when(), when()]
        .map(|when| clocks.schedule_for(hen, when, "hen").unwrap());
    game.pass(1);
    let mut clocks = game.clocks();
    assert!(clocks.events_of(hen).eq([lays, clucks, dreams]));
    clocks.cancel(lays);
    clocks.remove_clock(dream);
    assert!(clocks.events_of(hen).eq([clucks]));
    game.world().despawn(hen);
    assert_eq!(game.clocks().due_at(clucks), None);
}
