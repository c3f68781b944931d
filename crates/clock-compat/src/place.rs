//! Where in the input something is, for errors and reports alike.

use std::fmt::{self, Display, Write};

/// Where in the input something is. It prints as the start of a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
}

impl Place {
    /// For text, whose file only the caller knows.
    pub(crate) const NONE: Self = Self {
        file: None,
        line: None,
    };

    pub(crate) fn file(name: &str) -> Self {
        Self {
            file: Some(name.into()),
            line: None,
        }
    }

    pub(crate) fn line(name: &str, line: usize) -> Self {
        Self {
            file: Some(name.into()),
            line: Some(line),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", OneLine(file)),
            (Some(file), None) => write!(f, "{}: ", OneLine(file)),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }
    }
}

/// Escapes control characters, so that a name cannot break a line or steer a terminal.
#[derive(Debug)]
#[allow(unreachable_pub, clippy::exhaustive_structs)] // Only the tools see it, with `cli`.
pub struct OneLine<'a>(pub &'a str);

/// Whether it is a C0 or C1 control, breaks a line, or changes the direction of the text.
#[allow(unreachable_pub)]
pub fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if steers_terminal(c) {
                c.escape_default().fmt(f)
            } else {
                f.write_char(c)
            }
        })
    }
}
