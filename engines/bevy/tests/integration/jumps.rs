//! Teleports, new calendars and patched settings.

use bevy_ecs::prelude::*;
use clock_bevy::clock_host::DayShares;
use clock_bevy::prelude::*;
use clock_bevy::{CalledOff, ClockJumped, HostSettings, Keep};

use crate::game::{DAY, Game, HOUR, Log, at, times_logged, whole_secs};

#[test]
fn a_jump_keeps_ages_and_moves_events_as_told() {
    let cases = [
        (Follow::KeepDate, ["fuse 100", "sprout 89400"]),
        (Follow::KeepRemaining, ["fuse 86440", "sprout 89400"]),
    ];
    for (follow, expected) in cases {
        let mut game = Game::manual();
        let plant = game.plant();
        game.pass(540);
        let clock = game.clocks().main_id();
        game.command(|commands| commands.jump_clock(clock, at(0), follow));
        game.schedule(When::at(at(100)), "fuse");
        game.pass(60);
        game.command(|commands| commands.jump_clock(clock, at(DAY), follow));
        assert_eq!(game.age(plant), 600);
        game.pass(HOUR);
        assert_eq!(game.take_log(), expected, "{follow:?}");
    }
}

#[test]
fn an_event_that_was_jumped_over_can_still_be_cancelled_or_despawned() {
    let mut game = Game::manual();
    let hen = game.world().spawn_empty().id();
    game.clocks()
        .schedule_for(hen, When::at(at(1)), "egg")
        .unwrap();
    let raid = game.schedule(When::at(at(2)), "raid");
    game.schedule(When::at(at(3)), "letter");
    game.command(|commands| commands.jump_clock(raid.clock(), at(9), Follow::KeepDate));
    game.world().despawn(hen);
    assert!(game.clocks().cancel(raid));
    game.pass(0);
    assert_eq!(game.take_log(), ["letter 3"]);
}

#[test]
fn a_new_calendar_calls_off_what_it_lacks() {
    let mut game = Game::manual();
    game.app
        .add_observer(|off: On<CalledOff<&'static str>>, mut log: ResMut<Log>| {
            assert!(off.reason().to_string().contains("May"));
            log.0.push(format!("no {}", off.payload()));
        })
        .add_observer(|jumped: On<ClockJumped>, mut log: ResMut<Log>| {
            log.0
                .push(format!("at {}", whole_secs(jumped.jump.after())));
        });
    let may_day = Recurrence::yearly("May", 1, HoursTime::MIDNIGHT);
    let clock = game.schedule(When::each(may_day), "maypole").clock();
    game.schedule(When::each(Recurrence::each_month()), "rent");
    game.pass(7);
    let calendar = GameCalendar::four_seasons();
    game.command(|commands| {
        commands.set_clock_calendar(clock, calendar, Keep::Timestamp, Follow::KeepDate);
    });
    game.pass(28 * DAY);
    assert_eq!(game.take_log(), ["no maypole", "at 7", "rent 2419200"]);
}

#[test]
fn a_refused_calendar_changes_nothing() {
    let mut game = Game::manual();
    let late = DayShares::new([(HoursTime::new(23, 0, 0), 1)]).unwrap();
    game.clocks().main_mut().set_day_shares(Some(late)).unwrap();
    game.pass(30 * DAY);
    let before = game.save();
    let text = "units = { hours_per_day = 20 }\nmonths = [{ name = 'Only', days = 40 }]";
    let (clock, calendar) = (
        game.clocks().main_id(),
        GameCalendar::from_toml(text).unwrap(),
    );
    game.command(|commands| {
        commands.set_clock_calendar(clock, calendar, Keep::Date, Follow::KeepDate);
    });
    assert_eq!(game.save(), before);
    assert_eq!(times_logged("is 23"), 1);
}

#[test]
fn a_date_that_the_new_calendar_lacks_becomes_the_nearest() {
    let mut game = Game::manual();
    game.pass(30 * DAY);
    let (clock, calendar) = (game.clocks().main_id(), GameCalendar::four_seasons());
    game.command(|commands| {
        commands.set_clock_calendar(clock, calendar, Keep::Date, Follow::KeepDate);
    });
    assert_eq!(game.clocks().main().date_time().day(), 28);
}

#[test]
fn settings_that_state_one_key_leave_the_others() {
    let text = "pacing = 60\nclocks = [{ name = 'farm', calendar = 'four_seasons' }]";
    let plugin = ClockPlugin::default().with_settings(HostSettings::from_toml(text).unwrap());
    let mut game = Game::new(plugin);
    let faster = HostSettings::from_toml("clocks = [{ name = 'farm', speed_multiplier = 2 }]");
    game.command(|commands| commands.apply_clock_settings(faster.unwrap()));
    game.save()
        .restore(game.world(), &Default::default())
        .unwrap();
    game.frames(1, 100);
    assert_eq!(game.now(), 12);
    assert_eq!(game.clocks().main().date_time().month_name(), "Spring");
}

#[test]
fn settings_with_shorter_days_ripen_a_crop() {
    let mut game = Game::manual();
    let plant = game.plant();
    game.pass(HOUR / 2);
    let text = "pacing = 7
        calendars.quick = { units = { minutes_per_hour = 5 }, months = [{ name = 'Only', days = 9 }] }
        clocks = [{ name = 'world', calendar = 'quick' }, { name = 'moon' }]";
    let settings = HostSettings::from_toml(text).unwrap();
    game.command(|commands| commands.apply_clock_settings(settings));
    game.pass(0);
    // The clock keeps its year, 1970, and 0:30 becomes the last moment of an hour of five minutes.
    let now = 1_969 * 9 * 24 * 300 + 299;
    let stages = vec![format!("sprout {now}"), format!("ripe {now}")];
    assert_eq!((game.age(plant), game.take_log()), (HOUR / 2, stages));
    let clocks = game.clocks();
    assert_eq!(clocks.pacing().delta_multiplier(), Rate::from(7));
    assert!(clocks.clock_id("moon").is_some());
}

#[test]
fn an_event_that_was_jumped_over_is_pending_until_it_fires_or_its_entity_is_cleared() {
    let mut game = Game::manual();
    let hens = [(); 2].map(|()| game.world().spawn_empty().id());
    let [egg, _] = hens.map(|hen| {
        game.clocks()
            .schedule_for(hen, When::at(at(1)), "egg")
            .unwrap()
    });
    game.command(|commands| commands.jump_clock(egg.clock(), at(9), Follow::KeepDate));
    assert_eq!(game.clocks().due_at(egg), Some(at(1)));
    assert_eq!(game.clocks().event(egg), Some(&"egg"));
    game.world().entity_mut(hens[1]).clear();
    game.pass(0);
    assert_eq!(game.take_log(), ["egg 1"]);
    assert_eq!(game.clocks().due_at(egg), None);
}
