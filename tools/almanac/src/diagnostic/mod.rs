//! Errors, warnings and notes, with the line of the file that they are about.

mod locate;

use std::fmt::{self, Display};
use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clock_compat::__private::OneLine;

pub(crate) use self::locate::Source;

#[derive(Debug)]
pub(crate) struct Diagnostic {
    level: Level<'static>,
    message: String,
    excerpt: Option<Excerpt>,
}

/// A line of a file, or the part of a long one that matters.
#[derive(Debug)]
pub(crate) struct Excerpt {
    line: usize,
    text: String,
    /// The bytes of `text` to underline.
    marked: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Display) -> Self {
        Self::new(Level::ERROR, message)
    }

    pub(crate) fn warning(message: impl Display) -> Self {
        Self::new(Level::WARNING, message)
    }

    pub(crate) fn note(message: impl Display) -> Self {
        Self::new(Level::NOTE, message)
    }

    fn new(level: Level<'static>, message: impl Display) -> Self {
        Self {
            level,
            message: harmless(&message.to_string()),
            excerpt: None,
        }
    }

    pub(crate) fn showing(self, excerpt: Option<Excerpt>) -> Self {
        Self { excerpt, ..self }
    }

    /// Writes to standard error, in colour if that is a terminal.
    pub(crate) fn print(&self) {
        let title = self.level.clone().primary_title(&self.message);
        let snippet = self.excerpt.as_ref().map(|excerpt| {
            Snippet::source(&excerpt.text)
                .line_start(excerpt.line)
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()))
        });
        let text = Renderer::styled().render(&[Group::with_title(title).elements(snippet)]);
        // Unlike `eprintln!`, this does not panic on a closed pipe.
        let _ = writeln!(anstream::stderr(), "{text}");
    }
}

/// Keeps a user's text from steering the terminal.
fn harmless(text: &str) -> String {
    let between_tabs = text.split('\t').map(|part| OneLine(part).to_string());
    Vec::from_iter(between_tabs).join("\t")
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
