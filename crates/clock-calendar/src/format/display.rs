//! How a date prints when it is given no pattern.

use core::fmt;

use clock_core::__private::text::pad;

use super::digits::{Aligned, digit_pair};
use super::language::Language;
use super::print::print_text;
use crate::date::date_time::DateTime;

const PATTERN: &str = "%Y-%m-%d %H:%M:%S";
/// What that gives wherever each part has its usual number of digits.
const TEMPLATE: [&[u8; 8]; 4] = [b"0000-00-", b"00 00:00", b":00     ", b"        "];
const LENGTH: usize = 19;
/// Where each pair of digits is in it.
const PAIRS: [usize; 7] = [0, 2, 5, 8, 11, 14, 17];

impl fmt::Display for DateTime<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let year = self.displayed_year();
        let fits = self.model().widths.are_usual && (0..10_000).contains(&year);
        if !fits || f.width().is_some() {
            return print_by_pattern(self, f);
        }
        let (year, time) = (year as u32, self.time());
        let values = [
            year / 100,
            year % 100,
            self.month(),
            self.displayed_day(),
            time.hour(),
            time.minute(),
            time.second(),
        ];
        // The text is put together in whole words, which is how it is then read.
        let mut words = TEMPLATE.map(|word| u64::from_le_bytes(*word));
        for (place, value) in PAIRS.into_iter().zip(values) {
            let pair = u16::from_le_bytes(digit_pair(value));
            words[place / 8] |= u64::from(pair) << (place % 8 * 8);
        }
        let mut text = Aligned([0; 32]);
        text.0
            .copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        f.write_str(text.start(LENGTH)?)
    }
}

#[inline(never)]
fn print_by_pattern(now: &DateTime<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    pad(f, |out| print_text(now, Language::OWN, PATTERN, out))
}
