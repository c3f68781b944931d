//! The members that a script declares.

use super::tokens::{Kind, Token, tokens};

const KEYWORDS: [&str; 6] = ["class", "const", "enum", "func", "signal", "var"];

/// The name of each member of the script's own class. Local variables and the members of inner
/// classes are indented, and so left out.
pub(in crate::godot) fn members(source: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut is_indented, mut follows_keyword, mut scanned) = (false, false, 0);
    tokens(source).filter(move |token| {
        if let Some(line_break) = source[scanned..token.offset].rfind('\n') {
            is_indented = source[scanned + line_break + 1..].starts_with([' ', '\t']);
        }
        scanned = token.offset;
        let is_keyword = !is_indented && KEYWORDS.iter().any(|keyword| token.is(keyword));
        std::mem::replace(&mut follows_keyword, is_keyword) && token.kind == Kind::Word
    })
}
