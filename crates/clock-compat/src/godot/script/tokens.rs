//! Splits GDScript into words, strings and marks. Comments and spaces are dropped.

/// The keywords that an operand follows, so that a `%` after one is no remainder.
const BEFORE_OPERAND: [&str; 12] = [
    "and", "await", "elif", "else", "if", "in", "match", "not", "or", "return", "when", "while",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::godot) enum Kind {
    Word,
    /// The inside of a string.
    Text,
    /// One character of an operator or of punctuation.
    Mark,
    /// A name in `$Path/Name` or `%Name`, quoted or not.
    NodeName,
}

#[derive(Clone, Copy)]
pub(in crate::godot) struct Token<'a> {
    pub(in crate::godot) kind: Kind,
    pub(in crate::godot) text: &'a str,
    pub(in crate::godot) offset: usize,
}

impl Token<'_> {
    /// Whether it is this word or mark, and not a string or a node that is spelled the same.
    pub(in crate::godot) fn is(&self, code: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark) && self.text == code
    }

    pub(in crate::godot) fn ends_operand(&self) -> bool {
        match self.kind {
            Kind::Word => !BEFORE_OPERAND.contains(&self.text),
            Kind::Mark => matches!(self.text, ")" | "]" | "}"),
            Kind::Text | Kind::NodeName => true,
        }
    }
}

pub(in crate::godot) fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut previous: Option<Token<'_>> = None;
    let mut awaits_node_name = false;
    plain_tokens(source).map(move |mut token| {
        if token.kind == Kind::Mark {
            awaits_node_name = match token.text {
                "$" => true,
                "/" => awaits_node_name || previous.is_some_and(|it| it.kind == Kind::NodeName),
                "%" => previous.is_none_or(|it| !it.ends_operand()) || opens_line(source, token),
                _ => false,
            };
        } else if std::mem::take(&mut awaits_node_name) {
            token.kind = Kind::NodeName;
        }
        previous = Some(token);
        token
    })
}

/// Whether this `%` starts a statement. A remainder that is carried over to a new line is told from
/// one by the space after it.
fn opens_line(source: &str, percent: Token<'_>) -> bool {
    let before = source[..percent.offset].trim_end_matches([' ', '\t']);
    before.ends_with('\n') && !source[percent.offset + 1..].starts_with(char::is_whitespace)
}

fn plain_tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut next: usize = 0;
    std::iter::from_fn(move || {
        let mut rest = source[next..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        let offset = source.len() - rest.len();
        let first = rest.chars().next()?;
        let quote = ["\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|quote| rest.starts_with(quote));
        let (kind, text, length) = if let Some(quote) = quote {
            let text = string_inside(&rest[quote.len()..], quote);
            // A string that is never closed runs to the end.
            let length = rest.len().min(text.len() + 2 * quote.len());
            (Kind::Text, text, length)
        } else if is_in_word(first) {
            let length = rest.find(|it| !is_in_word(it)).unwrap_or(rest.len());
            (Kind::Word, &rest[..length], length)
        } else {
            (Kind::Mark, &rest[..first.len_utf8()], first.len_utf8())
        };
        next = offset + length;
        Some(Token { kind, text, offset })
    })
}

fn string_inside<'a>(rest: &'a str, quote: &str) -> &'a str {
    let mut characters = rest.char_indices();
    while let Some((index, character)) = characters.next() {
        if rest[index..].starts_with(quote) {
            return &rest[..index];
        } else if character == '\\' {
            characters.next();
        }
    }
    rest
}
