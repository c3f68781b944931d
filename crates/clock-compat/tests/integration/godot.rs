use std::fs;

use clock_compat::{CalendarUnits, Date, DriveMode, HoursTime, Import, Timestamp, migrate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn festivals_on(import: &Import, date: Date) -> Vec<&str> {
    let calendar = import.calendar();
    calendar
        .date_time(calendar.timestamp(date, HoursTime::MIDNIGHT).unwrap())
        .festivals()
        .map(|day| day.name())
        .collect()
}

#[test]
fn a_1x_project_keeps_its_speed_calendar_and_saved_position() {
    let import = only(migrate(fixture("godot/v1")));
    let host = through_toml(&import).build().unwrap();
    assert_eq!(
        (pacing(&import).as_str(), host.drive_mode()),
        ("90", DriveMode::Process)
    );

    let clock = &host[host.clock_id("time_state_default").unwrap()];
    assert_eq!(clock.now().as_micros(), 26_999_130_250_000);
    let (now, calendar) = (clock.date_time(), clock.calendar());
    assert_eq!(
        (now.date(), now.time()),
        (
            Date::new(3, 3, 26),
            HoursTime::new(19, 75, 30).with_microsecond(250_000)
        )
    );
    assert_eq!(calendar.units(), CalendarUnits::new(60, 90, 20).unwrap());
    assert!(calendar.month_names().eq(["Sowing", "Récolte", "Frost"]));
    for (year, frost) in (1..).zip([25, 25, 26, 25, 25, 26, 25]) {
        assert_eq!(
            [1, 2, 3].map(|month| calendar.days_in_month(year, month).unwrap()),
            [30, 28, frost]
        );
    }
    let first = calendar.date_time(Timestamp::EPOCH);
    assert_eq!(
        (
            first.date(),
            first.weekday(),
            calendar.weekday_names().len()
        ),
        (Date::new(1, 1, 1), Some(3), 6)
    );
    assert!(
        calendar
            .festival_names()
            .eq(["Seed Fair", "First Sheaf", "Harvest Home"])
    );
    assert!(calendar.time_of_day_names().eq(["Dawn", "Day", "Night"]));
    assert!(warns(&import, "save.json: time_state.game_seconds"));
    insta::assert_snapshot!("v1", described(&import));
}

#[test]
fn each_2x_file_has_its_settings_and_report() {
    for name in [
        "host_default.tscn",
        "host_drive_modes.tscn",
        "host_overridden.tscn",
        "time_scale_default.tres",
        "time_scale_fantasy.tres",
        "world_mixed.tscn",
    ] {
        let migration = migrate(fixture("godot/v2").join(name)).unwrap();
        assert_eq!(migration.report().to_string(), "");
        insta::assert_snapshot!(
            name,
            migration
                .imports()
                .iter()
                .map(described)
                .collect::<Vec<_>>()
                .join("\n")
        );
    }
}

#[test]
fn a_folder_lists_a_resource_only_if_no_host_uses_it() {
    let migration = migrate(fixture("godot/v2")).unwrap();
    let resources = migration
        .imports()
        .iter()
        .filter_map(Import::file)
        .filter(|file| file.ends_with(".tres"));
    assert_eq!(
        (migration.imports().len(), resources.collect()),
        (12, vec!["time_scale_default.tres"])
    );
    assert_eq!(migrate(fixture("godot")).unwrap().imports().len(), 13);
}

#[test]
fn a_bom_crlf_comments_and_unknown_values_change_nothing() {
    let extra = "\n; a comment with a \" and a (\n\"odd key\" = Later[a, b]({ &\"k\": [^\"a/b\", -inf], ; c\n2: Object(A,\"b\":1) })\n[resource]";
    let folder = farm(|_, text| {
        format!(
            "\u{feff}{}",
            text.replace("\n[resource]", extra).replace('\n', "\r\n")
        )
    });
    let import = only(migrate(folder));
    assert_eq!(
        import.settings(),
        only(migrate(fixture("godot/v1"))).settings()
    );
    assert!(warns(&import, "GameYear.odd key: has no counterpart"));
    assert_eq!(
        only(migrate(farm(|_, text| text.replace('\n', "\r")))).settings(),
        import.settings()
    );
}

#[test]
fn names_with_quotes_escapes_and_line_breaks_stay_text() {
    let import = only(farm_with(
        "\"Sowing\"",
        "\"播 \\\"a\\\"\r\n[node] \\\\ \\u00e9\\ud83c\\udf19\"",
    ));
    assert_eq!(
        through_toml(&import)
            .calendars()
            .next()
            .unwrap()
            .1
            .month_names()
            .next(),
        Some("播 \"a\"\n[node] \\ é🌙")
    );
    assert!(
        import
            .report()
            .to_string()
            .lines()
            .all(|line| line.starts_with("changed: ") || line.starts_with("warning: "))
    );
}

/// A calendar with 30-second minutes and a speed of 7, under the id `calendar`.
fn short_minutes() -> String {
    [
        sub_resource(
            "scale",
            "time_scale",
            "seconds_per_minute = 30\ndelta_multiplier = 7.0",
        ),
        sub_resource("month", "game_month", ""),
        sub_resource("year", "game_year", "months = [SubResource(\"month\")]"),
        sub_resource(
            "calendar",
            "game_calendar",
            "years = [SubResource(\"year\")]\ntime_scale = SubResource(\"scale\")",
        ),
    ]
    .concat()
}

fn system_scene(resources: &str) -> String {
    let node = "[node name=\"Time\" type=\"Node\"]\nscript = ExtResource(\"game_time_system\")";
    scene(&format!(
        "{resources}{node}\ncalendar = SubResource(\"calendar\")"
    ))
}

#[test]
fn the_same_time_scale_means_different_things_in_each_generation() {
    let first = only(migrate(project(&[(
        "a.tscn",
        &system_scene(&short_minutes()),
    )])));
    assert_eq!(
        (
            pacing(&first).as_str(),
            first.calendar().units().seconds_per_hour()
        ),
        ("7", 1_800)
    );

    let clocks = ["a", "b"].map(|id| {
        sub_resource(
            id,
            "game_clock",
            "resource_name = \"x\"\ncalendar = SubResource(\"calendar\")",
        )
    });
    let scene = host_scene(
        &(short_minutes() + &clocks.concat()),
        "clocks = [SubResource(\"a\"), null, SubResource(\"b\")]",
    );
    let second = only(migrate(project(&[("a.tscn", &scene)])));
    assert_eq!(
        (
            pacing(&second).as_str(),
            second.calendar().units().seconds_per_hour()
        ),
        ("1000", 3_600)
    );
    assert!(
        warns(&second, "7 did nothing on a 2.x calendar")
            && warns(&second, "empty slot")
            && warns(&second, "is taken")
    );
    let settings = through_toml(&second);
    assert!(
        settings
            .clocks()
            .map(|clock| (clock.name(), clock.calendar()))
            .eq([("x", Some("imported")), ("x_2", Some("imported"))])
    );
}

#[test]
fn a_calendar_alone_is_an_import() {
    let import = only(migrate(fixture("godot/v1/time/calendar.tres")));
    assert_eq!(
        (pacing(&import).as_str(), import.calendar().days_in_year(3)),
        ("90", Ok(84))
    );
}

#[test]
fn an_instance_overrides_the_host_of_its_scene() {
    let inner = host_scene(
        &sub_resource("s", "time_scale", "delta_multiplier = 5.0"),
        "time_scale = SubResource(\"s\")",
    );
    let instance = |path: &str| {
        format!(
            "[ext_resource type=\"PackedScene\" path=\"{path}\" id=\"1\"]\n[node name=\"Root\" type=\"Node\"]\n[node name=\"In\" parent=\".\" instance=ExtResource(\"1\")]\n"
        )
    };
    let outer = instance("res://middle.tscn")
        + "[node name=\"In\" parent=\"In\" index=\"0\"]\ndrive_mode = 1";
    let folder = project(&[
        ("time/host.tscn", &inner),
        ("middle.tscn", &scene(&instance("time/host.tscn"))),
        ("outer.tscn", &scene(&outer)),
    ]);
    let migration = migrate(folder).unwrap();
    let found = migration.imports().iter().map(|import| {
        format!(
            "{import} {} {:?}",
            pacing(import),
            import.settings().drive_mode()
        )
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "outer.tscn:In/In 5 Some(PhysicsProcess)",
            "time/host.tscn:Host 5 Some(Process)"
        ]
    );
}

#[test]
fn a_host_is_known_by_what_its_script_extends_and_never_by_its_properties() {
    let node = |name: &str| {
        format!(
            "[ext_resource type=\"Script\" path=\"res://{name}.gd\" id=\"{name}\"]\n[node name=\"{name}\" type=\"Node\" parent=\".\"]\nscript = ExtResource(\"{name}\")\ndrive_mode = 2\n"
        )
    };
    let folder = project(&[
        (
            "main.tscn",
            &scene(
                &["by_name", "by_path", "car", "time_host_panel", "circular"]
                    .map(node)
                    .concat(),
            ),
        ),
        (
            "base.gd",
            "# extends Node\n@tool\nclass_name Base extends TimeHost\n",
        ),
        ("by_name.gd", "extends Base\n"),
        ("by_path.gd", "extends \"base.gd\"\n"),
        (
            "car.gd",
            "extends Node\nclass Inner extends TimeHost:\n\tpass\n",
        ),
        ("time_host_panel.gd", "extends Control\n"),
        ("circular.gd", "class_name Circular extends Circular\n"),
    ]);
    let migration = migrate(folder).unwrap();
    assert_eq!(
        migration
            .imports()
            .iter()
            .map(Import::name)
            .collect::<Vec<_>>(),
        ["by_name", "by_path"]
    );
    assert_eq!(
        migration
            .report()
            .warnings()
            .iter()
            .map(|warning| warning.line())
            .collect::<Vec<_>>(),
        [Some(17)]
    );
}

#[test]
fn the_first_save_is_used_unless_another_is_named() {
    let folder = farm(|_, text| text);
    let save = fixture_text("godot/v1/save.json");
    fs::write(
        folder.path().join("time/slot.json"),
        save.replace("\"year\": 3.0", "\"year\": 6"),
    )
    .unwrap();
    fs::write(
        folder.path().join("time/stray.json"),
        save.replace("time_state_default", "dream"),
    )
    .unwrap();
    let year = |import: &Import| {
        import
            .calendar()
            .date_time(import.settings().clocks().next().unwrap().start())
            .year()
    };

    assert!(
        migrate(&folder)
            .unwrap()
            .report()
            .to_string()
            .contains("time/stray.json: time_state: was left out")
    );
    let import = only(migrate(&folder));
    assert!(year(&import) == 3 && warns(&import, "time/slot.json: time_state: was not used"));
    assert_eq!(
        year(&only(migrate(folder.path().join("time/slot.json")))),
        6
    );
    assert!(!warns(
        &only(farm_with("9123456.75", "26999130.25")),
        "game_seconds"
    ));
}

#[test]
fn odd_times_and_event_days_are_warned_of() {
    for (old, new, warning) in [
        (
            "hours = 17",
            "hours = 20",
            "\"Night\" was left out, since it starts after the day's end",
        ),
        (
            "hours = 6",
            "hours = 4",
            "\"Day\" was left out, since it starts together with another",
        ),
        ("hours = 1\n", "days = 2\n", "just under a day"),
        (
            "13: Sub",
            "31: Sub",
            "\"Seed Fair\" on day 31 of \"Sowing\" is left out",
        ),
        (
            "SubResource(\"Resource_hvig7\")\n",
            "SubResource(\"Resource_hvig7\")",
            "not cut off",
        ),
    ] {
        assert!(warns(&only(farm_with(old, new)), warning), "{warning}");
    }
    let renamed = only(farm_with("transition_duration", "game_time_duration"));
    assert_eq!(
        renamed.settings(),
        only(migrate(fixture("godot/v1"))).settings()
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    /// A month is a name, its days and the day of its event.
    #[test]
    fn repeating_years_keep_every_day_event_and_save(years in vec(vec((0..4, 0..5u32, 1..5u32), 0..4), 1..5), saved in 1..9i64) {
        let years: Vec<Vec<_>> = years.into_iter().map(|months| [months, vec![(1, 2, 9)]].concat()).collect();
        let list = |ids: Vec<String>| ids.iter().map(|id| format!("SubResource(\"{id}\")")).collect::<Vec<_>>().join(", ");
        let mut resources = sub_resource("event", "event_day", "display_name = \"Fair\"");
        for (year, months) in years.iter().enumerate() {
            for (month, (name, days, event)) in months.iter().enumerate() {
                let properties = format!("display_name = \"M{name}\"\ndays = {days}\nevent_days = {{{event}: SubResource(\"event\")}}");
                resources += &sub_resource(&format!("{year}_{month}"), "game_month", &properties);
            }
            let months = list((0..months.len()).map(|month| format!("{year}_{month}")).collect());
            resources += &sub_resource(&year.to_string(), "game_year", &format!("months = [{months}]"));
        }
        let ids = list((0..years.len()).map(|year| year.to_string()).collect());
        resources += &sub_resource("calendar", "game_calendar", &format!("years = [{ids}]"));
        let last_month = years[(saved - 1) as usize % years.len()].len();
        let save = format!(r#"{{"time_state": {{"date_time": {{"date": {{"year": {saved}, "month": {last_month}, "day": 2}}}}}}}}"#);
        let import = only(migrate(project(&[("a.tscn", &system_scene(&resources)), ("save.json", &save)])));
        let start = through_toml(&import).clocks().next().unwrap().start();

        crate::names::assert_names_are_usable(import.calendar());

        let midnight = |day: i64| Timestamp::from_micros(day * 86_400_000_000);
        let mut passed: i64 = 0;
        for (year, months) in (1..=9).zip(years.iter().cycle()) {
            for (name, day, event) in months.iter().flat_map(|&(name, days, event)| (1..=days).map(move |day| (name, day, event))) {
                let now = import.calendar().date_time(midnight(passed));
                // A name that is repeated has a number after it.
                let stem = |name: &str| String::from(name.split(" (").next().unwrap());
                prop_assert_eq!((now.year(), &*stem(now.month_name()), now.day()), (year, &*format!("M{name}"), day));
                prop_assert_eq!(now.weekday(), Some(passed as u32 % 7 + 1));
                let held: Vec<String> = festivals_on(&import, now.date()).iter().map(|name| stem(name)).collect();
                prop_assert_eq!(held, vec!["Fair"; usize::from(day == event)]);
                passed += 1;
            }
            prop_assert_eq!(start == midnight(passed - 1), year == saved);
        }
    }
}
