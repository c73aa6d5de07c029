//! One file's text.

use super::guard;
use super::problem::Problem;
use crate::diagnostic::Diagnostic;
use crate::encoding::with_plain_line_ends;
use std::sync::Arc;

/// One file's text.
#[derive(Debug)]
pub(crate) struct Source {
    /// Empty for text that the loader wrote itself.
    pub path: String,
    pub text: String,
    /// The index of its mod.
    pub owner: usize,
}

impl Source {
    /// A content file, if it keeps within the limits.
    pub fn content(path: String, text: String, owner: usize) -> Result<Arc<Self>, Diagnostic> {
        let source = Self { path, text, owner };
        guard::content(&source.text).map_err(|problem| source.report(problem))?;
        Ok(Arc::new(source))
    }

    /// Text that may not have been through [`crate::decode_text`].
    pub fn from_caller(name: &str, text: &str) -> Arc<Self> {
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}').to_owned());
        Arc::new(Self { path: name.to_owned(), text, owner: 0 })
    }

    /// Text that is in no file.
    pub fn unwritten(text: String) -> Arc<Self> {
        Arc::new(Self { path: String::new(), text, owner: 0 })
    }

    pub(super) fn report(&self, problem: Problem) -> Diagnostic {
        Diagnostic::about(&self.path, problem.message, problem.help)
            .marking(&self.text, problem.span)
            .owned_by(self.owner)
    }
}
