//! The program, run as a user runs it.
#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::process::{Command, Stdio};

/// Standard output if it succeeds, or else standard error.
fn replay(arguments: &[&str], input: &[u8]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_replay"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

fn host_readings(report: &str) -> Vec<&str> {
    report
        .lines()
        .filter_map(|line| {
            line.get(3..)?
                .strip_prefix(" Hz  ")?
                .split_whitespace()
                .next()
        })
        .collect()
}

#[test]
fn with_no_input_it_plays_a_generated_trace() {
    insta::assert_snapshot!(replay(&[], b"").unwrap());
}

#[test]
fn each_clock_shows_the_time_at_its_own_speed() {
    // 3.6 s at 1000× is one hour.
    let report = replay(&[], "0.012\n".repeat(300).as_bytes()).unwrap();
    assert!(
        report.contains("1x  Thursday 1 January 1970, 01:00:00.000000"),
        "{report}"
    );
    assert!(
        report.contains("30x  Tuesday 2 Spring 1, 06:00:00.000000"),
        "{report}"
    );
    assert!(
        report.contains("paused  Thursday 1 January 1970, 00:00:00.000000"),
        "{report}"
    );
    assert!(report.contains("216 run"), "{report}");
    assert_eq!(host_readings(&report), ["3600.000000"; 3]);
}

#[test]
fn a_messy_capture_reads_like_a_clean_one() {
    let clean = replay(&[], b"0.016\n0.017\n").unwrap();
    assert_eq!(
        replay(
            &["-"],
            "\u{feff}# seconds\r\n 0.016 \r\n\r\n1.7E-2".as_bytes()
        )
        .unwrap(),
        clean
    );
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    for bad in ["fast", "-0.016", "NaN", "inf", "0,016", "1e9"] {
        let error = replay(&[], format!("0.016\r\n\r\n{bad}\r\n").as_bytes()).unwrap_err();
        assert!(
            error.starts_with("replay: standard input: line 3: "),
            "{error}"
        );
    }
}

#[test]
fn a_missing_file_is_named() {
    assert!(
        replay(&["no-such-capture.txt"], b"")
            .unwrap_err()
            .starts_with("replay: no-such-capture.txt: ")
    );
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn a_real_capture_gives_its_published_total() {
    let data = std::env::var("CLOCK_TEST_DATA").expect("CLOCK_TEST_DATA names the data folder");
    let report = replay(&[&format!("{data}/frames/far_cry_hitches.txt")], b"").unwrap();
    assert!(report.contains("1171 in 15.255999s"), "{report}");
    // 15,255.999 s are 4 h 14 min 15.999 s.
    assert!(
        report.contains("1x  Thursday 1 January 1970, 04:14:15.999000"),
        "{report}"
    );
    assert_eq!(host_readings(&report), ["15255.999000"; 3]);
}
