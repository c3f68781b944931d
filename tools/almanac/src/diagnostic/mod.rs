//! Errors, warnings and notes, with the line of the file that they are about.

mod excerpt;
mod locate;

use std::fmt::{self, Display};
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub(crate) use self::excerpt::Excerpt;
use self::excerpt::harmless;
pub(crate) use self::locate::Source;

#[derive(Debug)]
pub(crate) struct Diagnostic {
    level: Level<'static>,
    message: String,
    excerpt: Option<Excerpt>,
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

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
