//! Turns a diagnostic's advice into edits, where it says exactly what to write.

use crate::diagnostics::Report;
use crate::positions::range;
use farhaul_authoring::{Change, IndexedFile, Node, Slot, ValuePath, quoted};
use lsp_types::{CodeAction, CodeActionKind, TextEdit, Url, WorkspaceEdit};

/// A list of more names than this is no advice.
const MOST_NAMES: usize = 8;

/// The end of some advice, and what it puts in place of the marked character.
const SIGNS: [(&str, &str); 6] = [
    ("use an ordinary space", " "),
    ("use the minus sign on the keyboard: -", "-"),
    ("put a colon between a field and its value", ":"),
    ("put a comma between entries", ","),
    ("use straight quotes: \"", "\""),
    ("put text between double quotes: \"", "\""),
];

pub(crate) fn actions(file: &IndexedFile, uri: &Url, report: &Report) -> Vec<CodeAction> {
    let fixes = if report.span.end <= file.text.len() { Fixer::new(file, report).fixes() } else { Vec::new() };
    let is_only = fixes.len() == 1;
    let action = |(title, text): (String, String)| CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![report.shown.clone()]),
        edit: Some(WorkspaceEdit::new([(uri.clone(), vec![edit_between(&file.text, &text)])].into())),
        is_preferred: Some(is_only),
        ..Default::default()
    };
    fixes.into_iter().filter(|(_, text)| *text != *file.text).map(action).collect()
}

/// The one edit that makes the second text of the first.
pub(crate) fn edit_between(old: &str, new: &str) -> TextEdit {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start: usize = shared(&mut old.chars().zip(new.chars()));
    // No position is between the halves of a CRLF.
    let start = start - usize::from(old[..start].ends_with('\r'));
    let end: usize = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    let end = end - usize::from(end > 0 && old[old.len() - end..].starts_with('\n'));
    TextEdit::new(range(old, start..old.len() - end), new[start..new.len() - end].into())
}

/// A title, and the whole text once it is fixed.
type Fix = (String, String);

struct Fixer<'a> {
    text: &'a str,
    report: &'a Report,
    help: &'a str,
    tree: Node,
    root: Option<Slot>,
    /// To the marked value.
    path: ValuePath,
}

fn in_backticks(words: &str) -> impl Iterator<Item = &str> {
    words.split('`').skip(1).step_by(2)
}

impl<'a> Fixer<'a> {
    fn new(file: &'a IndexedFile, report: &'a Report) -> Self {
        let (tree, help) = (Node::parse(&file.text), report.fault.help.as_deref().unwrap_or_default());
        let (root, path) = (Slot::of_file(&file.thing, file.is_patch), tree.path_to(report.span.start));
        Self { text: &file.text, report, help, tree, root, path }
    }

    fn fixes(&self) -> Vec<Fix> {
        let single = [self.sign(), self.number(), self.missing_field(), self.form(), self.removal(), self.dry_ground()];
        self.names().into_iter().chain(self.verbs()).chain(single.into_iter().flatten()).collect()
    }

    fn marked(&self) -> &str {
        &self.text[self.report.span.clone()]
    }

    fn replacing(&self, span: std::ops::Range<usize>, words: &str) -> String {
        [&self.text[..span.start], words, &self.text[span.end..]].concat()
    }

    fn writing(&self, words: &str) -> Fix {
        (format!("Write {words}"), self.replacing(self.report.span.clone(), words))
    }

    fn names(&self) -> Vec<Fix> {
        let lists = ["did you mean ", "the nearest are ", "choose from "];
        let advice = lists.iter().find_map(|opening| self.help.strip_prefix(opening)).unwrap_or_default();
        let mut names: Vec<_> = in_backticks(advice.split(['?', '(']).next().unwrap_or_default()).collect();
        // A fault in a map's key is marked at its value.
        let around = self.tree.at(&self.path.parent()).zip(self.path.last());
        // A field cannot be there twice.
        if let Some((parent, _)) = around.filter(|_| self.report.fault.message.contains("no field")) {
            names.retain(|name| parent.get(name).is_none());
        }
        let entry = around.and_then(|(parent, step)| Some(parent.entries[parent.position(step)?].span()));
        let find = |span: std::ops::Range<usize>| {
            let place = |wrong: &str| {
                let text = &self.text[span.clone()];
                let at = text.find(&quoted(wrong)).map(|quote| quote + 1).or_else(|| text.find(wrong))?;
                Some(span.start + at..span.start + at + wrong.len())
            };
            in_backticks(&self.report.fault.message).find_map(place)
        };
        let inside = self.report.span.start + 1..self.report.span.end.saturating_sub(1);
        let text = || (self.marked().len() > 1 && self.marked().starts_with('"')).then_some(inside);
        let is_picking = around.is_some_and(|(parent, _)| parent.word == "Edit")
            && self.report.fault.message.starts_with("no entry");
        let wrong = if is_picking { text() } else { find(self.report.span.clone()).or_else(|| find(entry?)) };
        let Some(wrong) = wrong.filter(|_| names.len() <= MOST_NAMES) else {
            return Vec::new();
        };
        names.into_iter().map(|name| (format!("Change to `{name}`"), self.replacing(wrong.clone(), name))).collect()
    }

    fn verbs(&self) -> Vec<Fix> {
        let list = self.tree.at(&self.path).filter(|_| self.help.starts_with("write Add([…]) to keep"));
        let wrap = |list: &Node, verb: &str| {
            self.replacing(list.span.clone(), &format!("{verb}({})", &self.text[list.span.clone()]))
        };
        let titles = [("Add these to the list", "Add"), ("Replace the list with these", "Replace")];
        list.into_iter().flat_map(|list| titles.map(|(title, verb)| (title.into(), wrap(list, verb)))).collect()
    }

    fn sign(&self) -> Option<Fix> {
        let (_, sign) = SIGNS.iter().find(|(advice, _)| self.help == *advice)?;
        let span = self.report.span.clone();
        // Quotes come in pairs.
        let rest = self.text[span.end..].lines().next().unwrap_or_default();
        let twin = rest.char_indices().find(|(_, letter)| "“”‘’«»'".contains(*letter)).filter(|_| *sign == "\"");
        let (end, inside) = twin.map_or((span.end, String::new()), |(at, twin)| {
            (span.end + at + twin.len_utf8(), format!("{}\"", &rest[..at]))
        });
        Some((format!("Write `{sign}`"), self.replacing(span.start..end, &format!("{sign}{inside}"))))
    }

    fn number(&self) -> Option<Fix> {
        let first = |words: &'a str| words.split([',', ' ']).next().filter(|word| word.parse::<f64>().is_ok());
        let written = self.marked().parse::<f64>().ok();
        let nearest = match self.help.strip_prefix("use a value from ").and_then(|range| range.split_once(" to ")) {
            Some((lowest, highest)) => first(if written? < lowest.parse().ok()? { lowest } else { highest }),
            None if let Some(decimal) = self.help.strip_prefix("write decimals with a point, as ") => first(decimal),
            None => {
                written.and(first(self.help.strip_prefix("use at least ").or(self.help.strip_prefix("use at most "))?))
            }
        };
        nearest.map(|number| self.writing(number))
    }

    fn missing_field(&self) -> Option<Fix> {
        let name = in_backticks(self.help.strip_suffix(" and its value")?).next()?.trim_end_matches(':');
        let path = self.path.field(name);
        let blank = self.root?.at(&self.tree, &path)?.blank(&|_| None);
        Some((format!("Add `{name}`"), Change::Set(path, blank).apply(self.text).ok()?))
    }

    fn form(&self) -> Option<Fix> {
        let (marked, start) = (self.marked(), self.report.span.start);
        let bare = marked.trim_matches('"');
        match self.help {
            "put it between double quotes" => Some(self.writing(&quoted(marked))),
            "remove the quotes" => Some(self.writing(bare)),
            "leave out the decimals" => Some(self.writing(&marked.parse::<f64>().ok()?.round().to_string())),
            "write it with no quotes or unit, such as 0.5" | "write it with no unit, such as 0.5" => {
                let number = bare.trim_end_matches(|letter: char| !letter.is_ascii_digit());
                number.parse::<f64>().ok().map(|_| self.writing(number))
            }
            "put a comma after the value before it" => {
                let parent = self.tree.at(&self.path.parent())?;
                let end = parent.entries.iter().map(|entry| entry.span().end).rfind(|&end| end <= start)?;
                Some(("Add a comma".into(), self.replacing(end..end, ",")))
            }
            "put it between [ and ], even if it has one entry" => {
                let span = self.tree.at(&self.path)?.span.clone();
                Some(("Make it a list".into(), self.replacing(span.clone(), &format!("[{}]", &self.text[span]))))
            }
            _ => None,
        }
    }

    fn removal(&self) -> Option<Fix> {
        let parent = self.tree.at(&self.path.parent()).filter(|_| ["remove one", "remove it"].contains(&self.help))?;
        let index = parent.entries.iter().position(|entry| entry.span().start == self.report.span.start)?;
        Some(("Remove this".into(), Change::Remove(self.path.parent().item(index)).apply(self.text).ok()?))
    }

    fn dry_ground(&self) -> Option<Fix> {
        let (latitude, longitude) =
            self.help.strip_prefix("there is dry ground at latitude ")?.split_once(", longitude ")?;
        let value = format!("(latitude: {latitude}, longitude: {})", longitude.split(' ').next()?);
        Some(("Move it to dry ground".into(), Change::Set(self.path.clone(), value).apply(self.text).ok()?))
    }
}
