//! Files within the limit of size whose parts are very many.

use clock_compat::old_settings::{from_json, from_toml};
use clock_compat::{ErrorKind, simple_calendar};

use crate::support::{pacing, warns};

#[test]
fn toml_that_would_take_too_much_memory_is_refused_before_it_is_parsed() {
    for text in [
        format!("a = [{}]", "1,".repeat(1_750_000)),
        format!("a = [{}]", "{a.b=1},".repeat(120_000)),
        "[[a]]\n".repeat(120_000),
    ] {
        let error = from_toml(&text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(error.to_string().contains("3500000"), "{error}");
    }
}

#[test]
fn a_report_does_not_grow_with_a_files_other_keys() {
    let keys: String = (0..1_500).map(|key| format!("\"{key}\": {{}},")).collect();
    let import = from_json(&format!("{{{keys} \"delta_multiplier\": 2}}")).unwrap();
    assert_eq!(import.warnings().len(), 1_001);
    assert!(warns(&import, "500 more keys"));
}

#[test]
fn the_entries_of_a_simple_calendar_file_have_a_limit() {
    let names = "0,".repeat(250_000);
    let text = format!(r#"{{ "calendar": {{ "year": {{ "yearNames": [{names} 0] }} }} }}"#);
    let error = simple_calendar::import(&text).unwrap_err();
    assert!(error.to_string().contains("limit of 250000"), "{error}");
}

#[test]
fn the_last_of_a_repeated_key_counts() {
    let import = from_json(r#"{ "delta_multiplier": 2, "a": 0, "delta_multiplier": 3 }"#).unwrap();
    assert_eq!(pacing(&import), "3");
}
