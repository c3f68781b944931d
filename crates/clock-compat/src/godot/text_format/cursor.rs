//! The tokens of Godot's text format.

use std::fmt::Display;

use clock_calendar::__private::names::quote;

use crate::error::{Error, ErrorKind};

pub(super) const MOST_DEPTH: usize = 128;

pub(super) fn too_deep() -> Error {
    Error::new(
        ErrorKind::LimitExceeded,
        format_args!("a value is nested past the limit of {MOST_DEPTH} levels"),
    )
}

/// It moves by bytes, and every token ends at an ASCII one, so text is only ever cut between
/// characters.
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub(super) offset: usize,
    pub(super) line: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, line: usize) -> Self {
        Self {
            text,
            offset: 0,
            line,
        }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    pub(super) fn bump(&mut self) {
        if let Some(byte) = self.peek() {
            self.line += usize::from(byte == b'\n');
            self.offset += 1;
        }
    }

    pub(super) fn take_while(&mut self, is_taken: impl Fn(u8) -> bool) -> &'a str {
        let start = self.offset;
        while self.peek().is_some_and(&is_taken) {
            self.bump();
        }
        &self.text[start..self.offset]
    }

    /// Passes over white space and comments.
    pub(super) fn skip_space(&mut self) {
        self.take_while(|byte| byte.is_ascii_whitespace());
        while self.peek() == Some(b';') {
            self.take_while(|byte| byte != b'\n');
            self.take_while(|byte| byte.is_ascii_whitespace());
        }
    }

    /// Takes `byte` if it comes next, after any space.
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        self.skip_space();
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.bump();
        }
        is_next
    }

    pub(super) fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.unexpected(format_args!("`{}`", char::from(byte))))
        }
    }

    pub(super) fn skip_string(&mut self) -> Result<(), Error> {
        let line = self.line;
        self.bump();
        while let Some(byte) = self.peek() {
            self.bump();
            match byte {
                b'"' => return Ok(()),
                b'\\' => self.bump(),
                _ => {}
            }
        }
        Err(self
            .error("the file is cut off within the text that starts here")
            .on_line(line))
    }

    pub(super) fn string(&mut self) -> Result<String, Error> {
        let start = self.offset;
        self.skip_string()?;
        // A checkout with CRLF has them within multi-line text too.
        let raw = self.text[start + 1..self.offset - 1].replace("\r\n", "\n");
        unescape(&raw).ok_or_else(|| self.error("a \\u escape is not a character"))
    }

    pub(super) fn unexpected(&self, expected: impl Display) -> Error {
        match self.rest().lines().next() {
            Some(found) => self.error(format_args!(
                "expected {expected}, but found {}",
                quote(found)
            )),
            None => self.error(format_args!(
                "the file is cut off where {expected} should follow"
            )),
        }
    }

    pub(super) fn error(&self, message: impl Display) -> Error {
        Error::new(ErrorKind::Parse, message).on_line(self.line)
    }
}

fn unescape(raw: &str) -> Option<String> {
    // In UTF-16, since two escapes may be the halves of one character.
    let mut units: Vec<u16> = Vec::new();
    let mut characters = raw.chars();
    while let Some(mut character) = characters.next() {
        if character == '\\' {
            character = match characters.next()? {
                'b' => '\x08',
                't' => '\t',
                'n' => '\n',
                'f' => '\x0c',
                'r' => '\r',
                'u' => {
                    units.push(hexadecimal(&mut characters, 4)? as u16);
                    continue;
                }
                'U' => char::from_u32(hexadecimal(&mut characters, 6)?)?,
                other => other,
            };
        }
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16(&units).ok()
}

fn hexadecimal(characters: &mut impl Iterator<Item = char>, digits: usize) -> Option<u32> {
    (0..digits).try_fold(0, |number, _| {
        Some(number * 16 + characters.next()?.to_digit(16)?)
    })
}
