//! A span is stored as it prints, such as `2d 12h` or `-30m`.

use alloc::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::day::span_parts::SpanParts;
use crate::day::span_text::read_span;
use crate::error::quote;

impl Serialize for SpanParts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.microseconds() >= 1_000_000 {
            // It would be read back as another value, with those among its seconds.
            let reason = "a span's microseconds must be below a million to be saved";
            return Err(ser::Error::custom(reason));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SpanParts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let span = match text.trim_start().strip_prefix('-') {
            Some(size) => read_span(size).map(|span| -span),
            None => read_span(&text),
        };
        span.map_err(|why| {
            de::Error::custom(format_args!("cannot read the span {}: {why}", quote(&text)))
        })
    }
}
