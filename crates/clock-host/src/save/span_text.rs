//! A span in a save or a data file, which is text such as `2d 12h`.

use core::fmt;

use clock_calendar::__private::files::read_span;
use clock_calendar::__private::names::quote;
use clock_calendar::SpanParts;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy)]
pub(crate) struct SpanText(pub(crate) SpanParts);

impl Serialize for SpanText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for SpanText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(SpanVisitor)
    }
}

pub(crate) struct SpanVisitor;

impl Visitor<'_> for SpanVisitor {
    type Value = SpanText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a span with its units, such as \"2d 12h\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<SpanText, E> {
        read_span(text)
            .map(SpanText)
            .map_err(|why| E::custom(format_args!("cannot read the span {}: {why}", quote(text))))
    }
}
