use insta::assert_snapshot;

use crate::{almanac, error, run_among, run_on};

#[test]
fn a_faulty_file_fails_with_its_line_and_cause() {
    let (farm, colony) = (
        include_str!("../../calendars/farm.toml"),
        include_str!("../../calendars/colony.toml"),
    );
    let files = [
        farm.replace("period_days", "period"),
        farm.replace(
            "month = \"Haying\", day = 19",
            "month = \"Hayng\", day = 19",
        ),
        farm.replace("day = 19", "day = 31"),
        farm.replace("\"Barley Hollow\"", "Barley Hollow"),
        colony.replace("16:80", "25:00"),
        String::new(),
    ];
    assert_snapshot!(files.map(|file| error(run_on(file, &[]))).concat());
}

#[test]
fn what_is_not_a_calendar_file_gets_a_clear_error() {
    let utf16: Vec<u8> = "\u{feff}months = []"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let outputs = [
        run_on(b"# Latin-1\nname = 'Ann\xe9e'", &[]),
        run_on(utf16, &[]),
        run_on(vec![b'#'; (4 << 20) + 1], &[]),
        almanac(&["gregorain"]).output().unwrap(),
    ];
    assert_snapshot!(outputs.map(error).concat());
}

#[test]
fn a_year_out_of_reach_is_an_error() {
    assert_snapshot!(error(
        almanac(&["gregorian", "9223372036854775807"])
            .output()
            .unwrap()
    ));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = almanac(&["gregorian"]).stdout(writer).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn a_sure_mistake_gets_a_warning_and_still_prints() {
    let file = "months = [{ name = 'Only', days = 9 }, { name = 'Never', days = 0 }]";
    let output = run_on(file, &[]);
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("Only"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        warnings.starts_with("warning: world.toml: months[1].days "),
        "{warnings}"
    );
}

#[test]
fn a_warning_marks_its_value_in_a_calendar_and_in_settings() {
    let calendar = "months = [{ name = '睦月', days = 9 }, { name = 'Never', days = 0 }]";
    let settings = format!(
        "[calendars.plain]\nmonths = [{{ name = 'A', days = 1 }}]\n[calendars.'v1.2']\n{calendar}"
    );
    let warnings = [calendar, &settings].map(|file| run_on(file, &["--list"]).stderr);
    assert_snapshot!(String::from_utf8(warnings.concat()).unwrap());
}

#[test]
fn faulty_settings_get_the_error_of_settings() {
    let north = include_str!("../../calendars/north.toml");
    let files = [
        north.replace("share = 1 }", "share = 0 }"),
        north.replace("nth = 2", "nth = 0"),
        north.replace("\npacing", "\npace"),
        north.replace("name = \"world\"", "name = \"world"),
        // Old settings have this key, but the rest shows that these are not old.
        north.replace("\npacing", "\ndelta_multiplier = 2\npacing"),
        "drive_mode = 'by hand'".into(),
    ];
    assert_snapshot!(files.map(|file| error(run_on(file, &[]))).concat());
}

#[test]
fn a_fault_in_an_imported_file_is_marked_too() {
    let json = "{ \"calendar\": {\n  \"months\": [\n    { \"name\": \"Thaw\", \"numberOfDays\": \"many\" }\n  ]\n} }";
    let scene = "[gd_scene format=3]\n\n[node name=\"World\" type]\n\n";
    let files = [
        ("export.json", json.to_owned()),
        (
            "windows.json",
            format!("\u{feff}{}", json.replace('\n', "\r\n")),
        ),
        ("broken.json", json.replace("\"Thaw\",", "\"Thaw\"")),
        ("old.toml", "[time_scale]\ndelta_multiplier = -3".into()),
        ("scenes/world.tscn", scene.into()),
    ];
    let errors = files.map(|(name, text)| error(run_among(&[(name, text.as_bytes())], &[name])));
    assert_snapshot!(errors.concat());
}

#[test]
fn only_the_part_of_a_long_line_that_is_at_fault_is_shown() {
    let padding = "é".repeat(200_000);
    let json = format!(
        r#"{{"a":"{padding}","calendar":{{"months":[{{"numberOfDays":"many"}}]}},"b":"{padding}"}}"#
    );
    let shown = error(run_among(&[("a.json", json.as_bytes())], &["a.json"]));
    let [.., line, marks] = shown.lines().collect::<Vec<_>>()[..] else {
        panic!("{shown}");
    };
    let marked = line
        .chars()
        .zip(marks.chars())
        .filter(|(_, mark)| *mark == '^');
    assert_eq!(
        String::from_iter(marked.map(|(letter, _)| letter)),
        "\"many\""
    );
    assert!(shown.len() < 1_000, "{shown}");
}

#[test]
fn a_marked_line_cannot_steer_the_terminal() {
    let shown = error(run_on("months = 1 # \u{1b}[2J\u{9b}2J\u{2066}", &[]));
    let expected = r"1 | months = 1 # \u{1b}[2J\u{9b}2J\u{2066}";
    assert!(shown.contains(expected), "{shown}");
}

#[test]
fn an_argument_cannot_steer_the_terminal() {
    for args in [&["a\u{9b}\u{202e}"][..], &["gregorian", "\u{9b}\u{202e}"]] {
        let shown = crate::almanac(args).output().unwrap().stderr;
        let shown = String::from_utf8(shown).unwrap();
        assert!(
            shown.contains(r"\u{9b}\u{202e}") && shown.is_ascii(),
            "{shown}"
        );
    }
}

#[test]
fn a_file_nested_past_the_limit_is_refused() {
    for opening in ["months = ", "clocks = ", "{ \"calendar\": "] {
        let file = format!("{opening}{}", "[".repeat(100_000));
        assert!(error(run_on(file, &[])).contains("limit of"));
    }
}
