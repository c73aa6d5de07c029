//! Reports of bad content, in the form that a compiler gives.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// Bytes of a long line that are shown on each side of the mark, and of the mark itself.
const EXCERPT_REACH: usize = 160;
/// Columns. The excerpt is already short, and the renderer's own trimming would only hide more of it.
const RENDERER_WIDTH: usize = 8 * EXCERPT_REACH;
/// Characters of a message, which may quote any amount of the file.
const LONGEST_MESSAGE: usize = 1000;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// It was used, but probably does not do all that its author meant.
    Warning,
}

/// One thing wrong with one file. None of its text holds a control character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The file.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
    /// The character on that line, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    /// What to do about it. It is always given.
    pub help: Option<String>,
    /// The index of the mod that the file belongs to; 0 is the base game.
    pub(crate) owner: usize,
    /// The index of another mod that changes the same thing, and what that is.
    pub(crate) rival: Option<Box<(usize, String)>>,
    /// The line itself and the bytes of it to mark, if the file could be read.
    excerpt: Option<Box<(String, Range<usize>)>>,
}

/// Whether a terminal would obey this character, or reorder text round it, instead of showing it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe to print, with a character for each of the original's.
pub(crate) fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' | '\n' => ' ',
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

impl Diagnostic {
    /// An error about a whole file or folder.
    pub(crate) fn about(path: impl fmt::Display, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        let brief = |text: &str| printable(&text.chars().take(LONGEST_MESSAGE).collect::<String>());
        Self {
            severity: Severity::Error,
            path: printable(&path.to_string()),
            line: 1,
            column: 1,
            message: brief(message.as_ref()),
            help: Some(brief(help.as_ref())),
            owner: 0,
            rival: None,
            excerpt: None,
        }
    }

    /// The same, pointing at the bytes `span` of the file's `text`.
    pub(crate) fn marking(self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end.min(start + EXCERPT_REACH)));
        let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(EXCERPT_REACH)));
        let to = text.floor_char_boundary(line_end.min(end + EXCERPT_REACH));
        let [before, marked, after] = [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let mark = before.len()..before.len() + marked.len();
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: Some(Box::new((before + &marked + &after, mark))),
            ..self
        }
    }

    pub(crate) fn owned_by(self, owner: usize) -> Self {
        Self { owner, ..self }
    }

    /// A warning that this file overrules what another mod did to `what`.
    pub(crate) fn overruling(self, other: usize, what: &str) -> Self {
        Self { rival: Some(Box::new((other, printable(what)))), ..self.into_warning() }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// How many characters from [`Self::column`] it marks. They are all on its line.
    pub fn marked_length(&self) -> usize {
        self.excerpt.as_deref().map_or(0, |(line, mark)| line[mark.clone()].chars().count())
    }

    /// Whether it is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { path, line, column, message, .. } = self;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut report =
            annotate_snippets::Group::with_title(level.primary_title(format!("{path}:{line}:{column}: {message}")));
        if let Some((text, span)) = self.excerpt.as_deref().filter(|(text, _)| !text.trim().is_empty()) {
            let mark = AnnotationKind::Primary.span(span.clone());
            report = report.element(Snippet::source(text).line_start(*line).annotation(mark));
        }
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(help));
        }
        formatter.write_str(&Renderer::plain().term_width(RENDERER_WIDTH).render(&[report]))
    }
}

impl std::error::Error for Diagnostic {}

/// Everything that is wrong, from every file: the errors, and then any warnings.
#[derive(Clone, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// One error, about a whole file or folder.
    pub(crate) fn about(path: &Path, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self(vec![Diagnostic::about(path.display(), message, help)])
    }
}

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
