//! What a script declares: its name, its base and its variables.

use super::tokens::{Kind, Token, tokens};

#[derive(Default)]
pub(in crate::godot) struct Header<'a> {
    pub(in crate::godot) class_name: Option<&'a str>,
    pub(in crate::godot) extends: Option<Base<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::godot) enum Base<'a> {
    /// A global class or an autoload.
    Name(&'a str),
    /// A script's path or uid.
    Path(&'a str),
    /// A class within another script, which need not extend what that script does.
    Inner,
}

pub(in crate::godot) fn header(source: &str) -> Header<'_> {
    let starts_body = |token: &Token<'_>| {
        let keywords = ["func", "var", "const", "class", "signal", "enum"];
        keywords.iter().any(|keyword| token.is(keyword))
    };
    let mut header = Header::default();
    let mut tokens = tokens(source)
        .take_while(|token| !starts_body(token))
        .peekable();
    while let Some(token) = tokens.next() {
        if token.is("class_name") {
            header.class_name = tokens.next().map(|name| name.text);
        } else if token.is("extends") {
            header.extends = tokens.next().map(|base| match base.kind {
                _ if tokens.peek().is_some_and(|next| next.is(".")) => Base::Inner,
                Kind::Text => Base::Path(base.text),
                _ => Base::Name(base.text),
            });
        }
    }
    header
}

/// The name after each `var`.
pub(in crate::godot) fn variables(source: &str) -> impl Iterator<Item = &str> {
    let mut follows_var = false;
    tokens(source)
        .filter(move |token| std::mem::replace(&mut follows_var, token.is("var")))
        .map(|token| token.text)
}
