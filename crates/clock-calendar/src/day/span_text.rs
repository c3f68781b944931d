//! A span as designers write it, and as [`SpanParts`] prints it: `2d 12h`, or `2 days 12 hours`.

use super::span_parts::SpanParts;

/// The words for each unit, from the largest.
const UNITS: [&[&str]; 4] = [
    &["d", "day", "days"],
    &["h", "hour", "hours"],
    &["m", "min", "minute", "minutes"],
    &["s", "sec", "second", "seconds"],
];
const SECONDS: usize = 3;
const FORM: &str = "it must be days, hours, minutes and seconds in that order, such as \"2d 12h\"";
const TOO_LARGE: &str = "a number in it is too large";

/// Reads a span forwards, or says why `text` is not one.
#[inline]
pub(crate) fn read_span(text: &str) -> Result<SpanParts, &'static str> {
    let (mut counts, mut microseconds) = ([0_u64; 4], 0);
    let (mut rest, mut next_unit) = (text, 0);
    while next_unit == 0 || !rest.trim().is_empty() {
        let number = take(&mut rest, |letter| letter.is_ascii_digit() || letter == '.');
        let word = take(&mut rest, char::is_alphabetic);
        let is_word = |name: &&str| name.eq_ignore_ascii_case(word);
        let unit = (next_unit..UNITS.len()).find(|&unit| UNITS[unit].iter().any(is_word));
        let unit = unit.ok_or(FORM)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if whole.is_empty() {
            return Err(FORM);
        }
        counts[unit] = whole.parse().map_err(|_| TOO_LARGE)?;
        let fraction = fraction.trim_end_matches('0');
        if !fraction.is_empty() {
            // Half a day is no fixed number of hours until the calendar is known.
            if unit != SECONDS || fraction.len() > 6 {
                return Err("only seconds may have a fraction, of up to six digits");
            }
            let digits: u32 = fraction.parse().map_err(|_| FORM)?;
            microseconds = digits * 10_u32.pow(6 - fraction.len() as u32);
        }
        next_unit = unit + 1;
    }
    let [days, hours, minutes, seconds] = counts;
    let narrow = |count: u64| u32::try_from(count).map_err(|_| TOO_LARGE);
    let parts = SpanParts::new(days, narrow(hours)?, narrow(minutes)?, narrow(seconds)?);
    Ok(parts.with_microseconds(microseconds))
}

/// Skips spaces, and takes the characters that `belong` off the front of `rest`.
fn take<'a>(rest: &mut &'a str, belong: impl Fn(char) -> bool) -> &'a str {
    let text = rest.trim_start();
    *rest = text.trim_start_matches(belong);
    &text[..text.len() - rest.len()]
}
