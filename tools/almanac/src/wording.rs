//! Numbers as words, for both the terminal and the web page.

pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Rounds to at most `places` decimal places, and leaves out trailing zeros.
pub(crate) fn decimal(number: f64, places: i32) -> String {
    let scale = 10f64.powi(places);
    ((number * scale).round() / scale).to_string()
}

/// A span of real time in its largest unit and the next, such as `16 min 48 s`.
pub(crate) fn real_time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [(86_400.0, "d"), (3_600.0, "h"), (60.0, "min"), (1.0, "s")];
    if seconds < 0.001 {
        return "under 1 ms".into();
    }
    if seconds < 0.1 {
        return format!("{} ms", decimal(seconds * 1_000.0, 1));
    }
    // Each span is rounded before its unit is chosen, so that 59.999 seconds is a minute.
    for pair in UNITS.windows(2) {
        let ((large, large_name), (small, small_name)) = (pair[0], pair[1]);
        let (smalls, per_large) = ((seconds / small).round(), large / small);
        if seconds + small / 120.0 >= large {
            let (larges, rest) = ((smalls / per_large).floor(), smalls % per_large);
            return if rest == 0.0 {
                format!("{larges} {large_name}")
            } else {
                format!("{larges} {large_name} {rest} {small_name}")
            };
        }
    }
    format!("{} s", decimal(seconds, 2))
}

#[cfg(test)]
mod tests {
    use super::real_time;

    #[test]
    fn real_time_is_rounded_to_two_units() {
        for (seconds, expected) in [
            (0.000_2, "under 1 ms"),
            (0.036, "36 ms"),
            (3.6, "3.6 s"),
            (59.5, "59.5 s"),
            (59.999, "1 min"),
            (1_008.0, "16 min 48 s"),
            (3_599.0, "59 min 59 s"),
            (3_599.7, "1 h"),
            (28_224.0, "7 h 50 min"),
            (86_340.0, "23 h 59 min"),
            (86_390.0, "1 d"),
            (31_539_600.0, "365 d 1 h"),
        ] {
            assert_eq!(real_time(seconds), expected);
        }
    }
}
