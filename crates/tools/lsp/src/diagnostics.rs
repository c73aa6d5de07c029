//! What `farhaul check` would say, kept up to date in the editor.

use crate::positions::{offset_of_character, range};
use crate::project::{Documents, Project, text_of};
use farhaul_content::Diagnostic;
use lsp_types::{DiagnosticSeverity, PublishDiagnosticsParams, Url};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One diagnostic.
#[derive(Clone, PartialEq)]
pub(crate) struct Report {
    pub fault: Diagnostic,
    /// The bytes that it marks.
    pub span: Range<usize>,
    pub shown: lsp_types::Diagnostic,
}

/// A file's reports, and the text that they are about.
type Page = (Arc<str>, Vec<Report>);

/// What the editor has been told.
#[derive(Default)]
pub(crate) struct Reports {
    /// For each project: its files' fingerprint if that has been taken, and its faults.
    checked: BTreeMap<PathBuf, (Option<u64>, Vec<Diagnostic>)>,
    pages: BTreeMap<PathBuf, Page>,
}

impl Reports {
    /// Those of a file, unless its text has changed since.
    pub fn of(&self, path: &Path, text: Option<&Arc<str>>) -> &[Report] {
        self.pages.get(path).filter(|page| text.is_none_or(|text| *text == page.0)).map_or(&[], |page| &page.1)
    }

    /// Checks whatever may have changed, and returns what to tell the editor.
    pub fn update(
        &mut self,
        projects: &BTreeMap<PathBuf, Project>,
        documents: &Documents,
        is_edited: bool,
    ) -> Vec<PublishDiagnosticsParams> {
        self.checked.retain(|root, _| projects.contains_key(root));
        let mut pages = BTreeMap::<PathBuf, Page>::new();
        for (root, project) in projects {
            // After an edit there is no need to ask whether anything has changed, and no time to.
            let fingerprint = (!is_edited).then(|| project.sources.fingerprint());
            if is_edited || self.checked.get(root).is_none_or(|(before, _)| *before != fingerprint) {
                let faults =
                    project.sources.load().map_or_else(|faults| faults.0, |content| content.warnings().to_vec());
                self.checked.insert(root.clone(), (fingerprint, faults));
            }
            for fault in &self.checked[root].1 {
                let (path, text, report) = report(fault, root, documents);
                let (_, reports) = pages.entry(path).or_insert((text, Vec::new()));
                // Two mods that are open may need the same one.
                if !reports.iter().any(|earlier| earlier.shown == report.shown) {
                    reports.push(report);
                }
            }
        }
        let before = std::mem::replace(&mut self.pages, pages);
        let changed = self
            .pages
            .iter()
            .filter(|(path, page)| before.get(*path) != Some(page))
            .map(|(path, page)| (path, &*page.1));
        let mended = before.keys().filter(|path| !self.pages.contains_key(*path)).map(|path| (path, &[][..]));
        let publish = |(path, reports): (&PathBuf, &[Report])| {
            let shown = reports.iter().map(|report| report.shown.clone()).collect();
            Some(PublishDiagnosticsParams::new(Url::from_file_path(path).ok()?, shown, None))
        };
        changed.chain(mended).filter_map(publish).collect()
    }
}

/// A fault in a folder, or in a file that the editor cannot open, is shown at the top of mod.ron.
fn report(fault: &Diagnostic, root: &Path, documents: &Documents) -> (PathBuf, Arc<str>, Report) {
    let own = PathBuf::from(&fault.path);
    let words = format!("{}\nhelp: {}", fault.message, fault.help.as_deref().unwrap_or_default());
    let (path, text, span, message) = match text_of(&own, documents).filter(|_| own.is_absolute()) {
        Some(text) => {
            let [start, end] =
                [0, fault.marked_length()].map(|on| offset_of_character(&text, fault.line, fault.column + on));
            (own, text, start..end, words)
        }
        None => (root.join("mod.ron"), Arc::default(), 0..0, format!("{}: {words}", fault.path)),
    };
    let severity = Some(if fault.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING });
    let (range, source) = (range(&text, span.clone()), Some("farhaul".into()));
    let shown = lsp_types::Diagnostic { range, severity, source, message, ..Default::default() };
    (path, text, Report { fault: fault.clone(), span, shown })
}
