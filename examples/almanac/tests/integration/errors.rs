use std::process::Output;

use insta::assert_snapshot;

use crate::{almanac, run_on};

fn error(output: Output) -> String {
    assert!(
        output.status.code() == Some(1) && output.stdout.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stderr).unwrap()
}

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
