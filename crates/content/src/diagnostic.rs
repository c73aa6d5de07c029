//! Reports of bad content, in the form that a compiler gives.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;

/// One thing wrong with one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
    /// The character on that line, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The line itself and the bytes of it to mark, if the file could be read.
    excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    /// About a whole file or folder.
    pub(crate) fn about(path: impl fmt::Display, message: impl Into<String>, help: &str) -> Self {
        let (path, message) = (path.to_string(), message.into());
        Self { path, line: 1, column: 1, message, help: Some(help.to_owned()), excerpt: None }
    }

    /// About the bytes `span` of `text`.
    pub(crate) fn at(path: &str, text: &str, span: Range<usize>, message: String, help: Option<String>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        Self {
            path: path.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            message,
            help,
            excerpt: Some((text[line_start..line_end].to_owned(), start - line_start..end - line_start)),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { path, line, column, message, .. } = self;
        let mut report = annotate_snippets::Group::with_title(
            Level::ERROR.primary_title(format!("{path}:{line}:{column}: {message}")),
        );
        if let Some((text, span)) = self.excerpt.as_ref().filter(|(text, _)| !text.is_empty()) {
            let mark = AnnotationKind::Primary.span(span.clone());
            report = report.element(Snippet::source(text).line_start(*line).annotation(mark));
        }
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(help));
        }
        formatter.write_str(&Renderer::plain().render(&[report]))
    }
}

/// Everything that is wrong, from every file.
#[derive(Clone, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|diagnostic| writeln!(formatter, "{diagnostic}\n"))
    }
}

/// The same as `Display`, so that returning it from `main` prints the reports.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
