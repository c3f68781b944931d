//! A span is stored as it prints, such as `2d 12h` or `-30m`.

use core::fmt;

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
        deserializer.deserialize_str(SpanVisitor::EitherWay)
    }
}

/// Reads a span from its text.
#[derive(Debug)]
#[non_exhaustive]
pub enum SpanVisitor {
    /// It may not have a sign.
    Forwards,
    /// It may start with `-`.
    EitherWay,
}

impl de::Visitor<'_> for SpanVisitor {
    type Value = SpanParts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a span with its units, such as \"2d 12h\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<SpanParts, E> {
        let span = match (self, text.trim_start().strip_prefix('-')) {
            (Self::EitherWay, Some(size)) => read_span(size).map(|span| -span),
            _ => read_span(text),
        };
        span.map_err(|why| E::custom(format_args!("cannot read the span {}: {why}", quote(text))))
    }
}
