//! What a patch keeps and what it changes, in a running game and in a save.

use std::time::Duration;

use bevy_ecs::prelude::*;
use clock_bevy::ClockJumped;
use clock_bevy::clock_host::DayShares;
use clock_bevy::prelude::*;

use crate::game::{DAY, Game, Log};
use crate::valley::{VALLEY, valley, with_calendar_keys};

/// Plays `before` under `old`, and returns it twice under `new`: patched as it runs, and loaded.
fn patched(old: &str, before: impl Fn(&mut Game), new: &str) -> [Game; 2] {
    let mut game = valley(old);
    before(&mut game);
    game.take_log();
    let loaded = game.reloaded_under(new);
    game.patch(new);
    [game, loaded]
}

fn daily(hour: u32) -> When {
    When::each(Recurrence::daily(HoursTime::new(hour, 0, 0)))
}

#[test]
fn a_date_that_is_gone_becomes_the_months_last_and_is_reported() {
    let mut game = valley(VALLEY);
    game.jump_to("3 28 Snow 12:00");
    let mut loaded = valley(&VALLEY.replace("28", "27"));
    loaded
        .app
        .add_observer(|jumped: On<ClockJumped>, mut log: ResMut<Log>| {
            log.0
                .extend(jumped.moved_dates.iter().map(ToString::to_string));
        });
    loaded.load(&game.save()).unwrap();
    assert_eq!(
        loaded.clocks().main().date_time().to_string(),
        "0003-04-27 12:00:00"
    );
    assert_eq!(
        loaded.take_log(),
        ["0003-04-28 12:00:00 has become 0003-04-27 12:00:00"]
    );
}

#[test]
fn a_patch_and_a_load_each_give_one_report() {
    let renamed = VALLEY
        .replace("'Leaf', days = 28", "'Leaf', days = 20")
        .replace("Sun", "Heat");
    let mut game = valley(VALLEY);
    game.jump_to("1 25 Leaf 12:00");
    let fair = Recurrence::yearly("Sun", 3, HoursTime::new(9, 0, 0));
    let fair = game.note(When::each(fair), "fair");
    let (save, mut loaded) = (game.save(), valley(&renamed));
    for game in [&mut game, &mut loaded] {
        game.app
            .add_observer(move |patch: On<ClocksPatched>, mut log: ResMut<Log>| {
                let [lost] = patch.called_off() else {
                    panic!("{:?}", patch.called_off())
                };
                assert_eq!(
                    (lost.id(), *lost.payload()),
                    (fair, "integration::valley::Note")
                );
                assert!(lost.reason().to_string().contains("Sun"));
                assert_eq!(patch.jumps().len(), 1);
                log.0
                    .push(format!("{} {}", patch.is_load(), patch.moved_dates()[0]));
            });
    }
    game.patch(&renamed);
    loaded.load(&save).unwrap();
    loaded.jump_to("1 1 Snow 12:00");
    let moved = "0001-03-25 12:00:00 has become 0001-03-20 12:00:00";
    assert_eq!(game.take_log(), [format!("false {moved}")]);
    assert_eq!(loaded.take_log(), [format!("true {moved}")]);
}

#[test]
fn a_wedding_keeps_its_date() {
    let plan = |game: &mut Game| {
        let date = game.date("1 3 Sun 12:00");
        game.note(When::at(date), "wedding");
    };
    for mut game in patched(VALLEY, plan, &VALLEY.replacen("28", "30", 1)) {
        game.pass(40 * DAY);
        assert_eq!(game.take_log(), ["wedding 3 Sun 12:00"]);
    }
}

#[test]
fn wages_that_are_owed_are_all_paid() {
    let owe = |game: &mut Game| {
        let wage = game.note(daily(0), "wage");
        game.jump_to("1 15 Thaw 12:00");
        let first = game.date("1 2 Thaw 00:00");
        game.clocks().reschedule(wage, first).unwrap();
    };
    for mut game in patched(VALLEY, owe, &VALLEY.replace("Leaf", "Fall")) {
        game.pass(0);
        assert_eq!(game.take_log(), ["wage 15 Thaw 12:00"; 14]);
    }
}

#[test]
fn rent_comes_once_on_each_date_when_the_start_of_the_day_moves() {
    let late = with_calendar_keys("day_starts = '6:00'").replace("'0:00'", "'6:00'");
    // From 6:00, the small hours belong to the date before, whose rent is paid.
    let cases = [
        (VALLEY, late.as_str(), 51, 3),
        (late.as_str(), VALLEY, 69, 4),
    ];
    for (old, new, hours, first) in cases {
        let play = |game: &mut Game| {
            game.note(daily(8), "rent");
            game.pass(hours * 3_600);
            assert_eq!(game.reading(), "3 Thaw 03:00");
        };
        for mut game in patched(old, play, new) {
            game.run_to("1 5 Thaw 12:00");
            let expected = (first..=5).map(|day| format!("rent {day} Thaw 08:00"));
            assert_eq!(game.take_log(), expected.collect::<Vec<_>>());
        }
    }
}

fn sow(game: &mut Game) {
    let wheat = Growth::named("wheat", &game.clocks()).unwrap();
    game.world().spawn(wheat);
}

#[test]
fn rules_and_crops_are_on_time_in_shorter_days() {
    let play = |game: &mut Game| {
        sow(game);
        game.note(daily(6), "bell");
    };
    for mut game in patched(
        VALLEY,
        play,
        &with_calendar_keys("units = { hours_per_day = 20 }"),
    ) {
        game.run_to("1 3 Thaw 00:00");
        let sprout = format!("sprout {}", game.now());
        assert_eq!(
            game.take_log(),
            ["bell 1 Thaw 06:00", "bell 2 Thaw 06:00", &sprout]
        );
    }
}

#[test]
fn a_patch_of_the_pacing_cap_shares_and_stages_wins() {
    let play = |game: &mut Game| {
        game.clocks().set_pacing(ClockPacing::new(Rate::from(7)));
        sow(game);
        game.pass(DAY);
    };
    let shares = "day_shares = [{ from = '6:00', share = 1 }]";
    let new = VALLEY
        .replace("3600", "60\nmax_delta_ms = 9")
        .replace("'2d'", "'12h'")
        + shares;
    for mut game in patched(VALLEY, play, &new) {
        game.pass(0);
        let now = game.now();
        assert_eq!(
            game.take_log(),
            [format!("sprout {now}"), format!("ripe {now}")]
        );
        let clocks = game.clocks();
        assert_eq!(clocks.pacing().delta_multiplier(), Rate::from(60));
        assert_eq!(clocks.max_delta(), Some(Duration::from_millis(9)));
        assert!(clocks.main().day_shares().is_some());
    }
}

#[test]
fn a_crop_shows_its_new_stages_and_never_goes_back() {
    let play = |game: &mut Game| {
        sow(game);
        game.pass(3 * DAY);
    };
    for mut game in patched(VALLEY, play, &VALLEY.replace("'2d'", "'5d'")) {
        let mut crops = game.world().query::<&Growth>();
        let world = game.app.world();
        let (crop, clocks) = (crops.single(world).unwrap(), world.resource::<Clocks>());
        assert_eq!(crop.stage(clocks).unwrap().name(), "sprout");
        let ripens = crop
            .stages()
            .start_of("ripe", clocks.main().calendar().units());
        assert_eq!(ripens, Ok(Micros::from_secs(10 * DAY)));
    }
}

#[test]
fn a_pacing_that_only_the_game_changed_stays() {
    let play = |game: &mut Game| game.clocks().set_pacing(ClockPacing::new(Rate::from(7)));
    for mut game in patched(VALLEY, play, VALLEY) {
        assert_eq!(game.clocks().pacing().delta_multiplier(), Rate::from(7));
    }
}

#[test]
fn the_plugins_own_options_patch_a_save() {
    let new_game = |pacing: u32, calendar: GameCalendar| {
        let plugin = ClockPlugin::default().with_clock("farm", GameClock::new(calendar));
        Game::new(plugin.with_pacing(ClockPacing::new(Rate::from(pacing))))
    };
    let mut loaded = new_game(90, GameCalendar::four_seasons());
    loaded
        .load(&new_game(60, GameCalendar::gregorian()).save())
        .unwrap();
    let clocks = loaded.clocks();
    assert_eq!(clocks.pacing().delta_multiplier(), Rate::from(90));
    assert_eq!(clocks.main().date_time().month_name(), "Spring");
    assert_eq!((clocks.clocks().len(), clocks.max_delta()), (1, None));
}

#[test]
fn a_load_keeps_the_live_pauses_and_drops_the_saved_ones() {
    let (mut game, mut loaded) = (valley(VALLEY), valley(VALLEY));
    game.clocks().pause("menu");
    game.clocks().main_mut().pause("spell");
    loaded.clocks().pause("loading");
    loaded.load(&game.save()).unwrap();
    assert!(loaded.clocks().pauses().eq(["loading"]));
    assert!(loaded.clocks().main().pauses().eq(["spell"]));
}

#[test]
fn a_load_under_settings_that_cannot_apply_fails_and_changes_nothing() {
    let mut game = valley(VALLEY);
    let late = DayShares::new([(HoursTime::new(22, 0, 0), 1)]).unwrap();
    game.clocks().main_mut().set_day_shares(Some(late)).unwrap();

    let mut other = valley(&with_calendar_keys("units = { hours_per_day = 20 }"));
    sow(&mut other);
    other.pass(DAY);
    let before = other.save();
    let refusal = other.load(&game.save()).unwrap_err().to_string();
    assert!(refusal.contains("22"), "{refusal}");
    assert_eq!(other.save(), before);
}

#[test]
fn a_patch_reaches_each_of_a_hundred_calendars() {
    let new_app = |more_days: u32| {
        let mut plugin = ClockPlugin::default();
        for planet in 1..=100 {
            let text = format!(
                "months = [{{ name = 'M{planet}', days = {} }}]",
                30 + more_days
            );
            let calendar = GameCalendar::from_toml(&text).unwrap();
            plugin = plugin.with_clock(planet.to_string(), GameClock::new(calendar));
        }
        let mut app = bevy_app::App::new();
        app.add_plugins(plugin);
        app
    };
    let save = ClockSave::capture(new_app(0).world()).unwrap();
    let (mut app, patched) = (new_app(1), new_app(1));
    save.restore(app.world_mut(), &Default::default()).unwrap();
    let (world, no_change) = (app.world_mut(), clock_bevy::HostSettings::new());
    world.commands().apply_clock_settings(no_change);
    world.flush();
    let calendars = |app: &bevy_app::App| -> Vec<GameCalendar> {
        let clocks = app.world().resource::<Clocks>().clocks();
        clocks.map(|(.., clock)| clock.calendar().clone()).collect()
    };
    assert_eq!(calendars(&app), calendars(&patched));
}
