//! Text for a terminal, which a name must not be able to steer, and a reader that may leave.

use std::io::{self, Write};
use std::path::Path;

use clock_compat::__private::{OneLine, steers_terminal};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Drops what is written once the reader has gone, as with `| head`. The work goes on, so files
/// and the exit code do not depend on who is listening.
pub(crate) struct UntilClosed<W>(pub(crate) W);

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(outcome: io::Result<T>, if_closed: T) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(if_closed),
        outcome => outcome,
    }
}

pub(crate) fn shown(path: &Path) -> String {
    OneLine(&path.to_string_lossy()).to_string()
}

/// The same TOML, with `\u` escapes for the control characters that TOML allows in a string.
pub(crate) fn printable_toml(text: &str) -> String {
    let is_escaped = |c: char| c != '\n' && steers_terminal(c);
    let mut printable = String::with_capacity(text.len());
    for token in Source::new(text).lex() {
        let raw = &text[token.span().start()..token.span().end()];
        if !raw.contains(is_escaped) {
            printable += raw;
            continue;
        }
        // A literal string has no escapes, so it becomes a basic one.
        let basic = |quotes: &str| {
            let inside = &raw[quotes.len()..raw.len() - quotes.len()];
            let inside = inside.replace('\\', r"\\").replace('"', "\\\"");
            format!("{quotes}{inside}{quotes}")
        };
        let string = match token.kind() {
            TokenKind::LiteralString => basic("\""),
            TokenKind::MlLiteralString => basic("\"\"\""),
            _ => raw.into(),
        };
        for c in string.chars() {
            if is_escaped(c) {
                printable += &format!("\\u{:04X}", u32::from(c));
            } else {
                printable.push(c);
            }
        }
    }
    printable
}
