//! RON as nested brackets, where every value remembers the file and the place that it came from.
//!
//! Patches are merged as trees, so a fault in the result still points at the line that caused it.

use super::guard::too_deep;
use super::problem::Problem;
use super::slips::{decimal_comma, stray_character, unclosed_text};
use super::source::Source;
use super::tokens::{Class, Token, Tokens, tokens, unquoted};
use crate::diagnostic::Diagnostic;
use crate::fault::Step;
use crate::limits::NESTING;
use std::borrow::Cow;
use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bracket {
    /// A record, a pair, or what a choice holds.
    Round,
    /// A list.
    Square,
    /// A map.
    Curly,
}

impl Bracket {
    pub(super) fn pair(self) -> [&'static str; 2] {
        match self {
            Self::Round => ["(", ")"],
            Self::Square => ["[", "]"],
            Self::Curly => ["{", "}"],
        }
    }
}

/// One value.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub source: Arc<Source>,
    pub span: Range<usize>,
    /// The whole of a plain value, or the name before the bracket if there is one.
    pub word: String,
    pub bracket: Option<Bracket>,
    pub entries: Vec<Entry>,
}

/// A field, a map's entry or, with no key, a list's item.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Option<Node>,
    pub value: Node,
}

impl Entry {
    /// The key, without quotes.
    pub fn name(&self) -> Option<Cow<'_, str>> {
        self.key.as_ref().map(Node::unquoted)
    }
}

impl Source {
    /// The file's brackets and entries, whatever they mean.
    pub fn tree(self: &Arc<Self>) -> Result<Node, Diagnostic> {
        Node::read(self).map_err(|problem| self.report(stray_character(&self.text).unwrap_or(problem)))
    }
}

impl Node {
    pub(super) fn read(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut reader = Reader { source, tokens: tokens(&source.text).peekable() };
        let Some(first) = reader.tokens.next() else {
            return Err(Problem::new(0..0, "the file is empty", "write its fields between ( and ), or delete it"));
        };
        let root = reader.value(first, 0)?;
        match reader.tokens.next() {
            None => Ok(root),
            Some(Token { class: Class::Colon, .. }) => {
                Err(Problem::new(root.span, "these fields are not in brackets", "put ( before them and ) after"))
            }
            Some(extra) => {
                let help = "a file holds one thing: remove this, or a closing bracket before it";
                Err(Problem::new(extra.span, "this comes after the file's last bracket", help))
            }
        }
    }

    pub fn unquoted(&self) -> Cow<'_, str> {
        unquoted(&self.word)
    }

    /// Whether it is fields in round brackets. `()` counts.
    pub fn is_record(&self) -> bool {
        self.bracket == Some(Bracket::Round) && self.entries.iter().all(|entry| entry.key.is_some())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.name().as_deref() == Some(name))
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.position(name).map(|index| &self.entries[index].value)
    }

    /// The value at `path`, or the nearest one round it that some file spells out.
    pub fn locate(&self, path: &[Step]) -> &Node {
        let inward = path.iter().scan(self, |node, step| {
            *node = match step {
                Step::Item(index) => &node.entries.get(*index)?.value,
                Step::Named(name) => node.get(name)?,
            };
            Some(*node)
        });
        inward.filter(|node| !node.source.path.is_empty()).last().unwrap_or(self)
    }

    /// The innermost record that the byte before `end` is in.
    pub(super) fn record_before(&self, end: usize) -> Option<&Node> {
        let mut inside = self.entries.iter().map(|entry| &entry.value);
        let inner = inside.find(|node| node.span.start < end && end <= node.span.end);
        inner.and_then(|node| node.record_before(end)).or(Some(self).filter(|node| node.is_record()))
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        self.source.report(Problem::new(self.span.clone(), message, help))
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    tokens: Peekable<Tokens<'a>>,
}

impl<'a> Reader<'a> {
    fn text(&self, span: &Range<usize>) -> &'a str {
        &self.source.text[span.clone()]
    }

    fn take(&mut self, class: Class) -> Option<Token> {
        self.tokens.next_if(|token| token.class == class)
    }

    fn node(&self, span: Range<usize>) -> Node {
        let word = self.text(&span).to_owned();
        Node { source: self.source.clone(), span, word, bracket: None, entries: Vec::new() }
    }

    fn value(&mut self, first: Token, depth: usize) -> Result<Node, Problem> {
        let text = &self.source.text;
        match first.class {
            Class::Text => Ok(self.node(first.span)),
            Class::Open => self.group(self.node(first.span.start..first.span.start), first, depth),
            Class::Word => {
                let named = self.node(first.span);
                let can_open = named.word.starts_with(char::is_alphabetic);
                match self.tokens.next_if(|next| can_open && &text[next.span.clone()] == "(") {
                    Some(open) => self.group(named, open, depth),
                    None => Ok(named),
                }
            }
            Class::Unclosed if self.text(&first.span).starts_with('/') => {
                Err(Problem::new(first.span, "this comment is never closed", "end it with */"))
            }
            Class::Unclosed => Err(unclosed_text(text, first.span)),
            Class::Close | Class::Comma | Class::Colon => {
                let message = format!("a value is missing before this `{}`", self.text(&first.span));
                Err(Problem::new(first.span, message, "write the value, or remove what is left over"))
            }
        }
    }

    fn group(&mut self, mut node: Node, open: Token, depth: usize) -> Result<Node, Problem> {
        if depth == NESTING {
            return Err(too_deep(&open));
        }
        let bracket = match self.text(&open.span) {
            "(" => Bracket::Round,
            "[" => Bracket::Square,
            _ => Bracket::Curly,
        };
        let [opening, closing] = bracket.pair();
        let never_closed = || {
            Problem::new(open.span.clone(), format!("this `{opening}` is never closed"), format!("add a `{closing}`"))
        };
        let mut separated = true;
        let close = loop {
            let token = self.tokens.next().ok_or_else(never_closed)?;
            match (token.class, node.entries.last_mut()) {
                (Class::Close, _) => break token,
                (_, Some(last)) if !separated => return Err(self.missing_comma(&last.value, token)),
                // `0,98` is kept as one value, so that only its own field is refused.
                (Class::Word, Some(last))
                    if last.key.is_some()
                        && last.value.span.end + 1 == token.span.start
                        && self.is_fraction(&token) =>
                {
                    last.value = self.node(last.value.span.start..token.span.end);
                }
                _ => {
                    let mut entry = Entry { key: None, value: self.value(token, depth + 1)? };
                    if self.take(Class::Colon).is_some() {
                        let token = self.tokens.next().ok_or_else(never_closed)?;
                        entry = Entry { key: Some(entry.value), value: self.value(token, depth + 1)? };
                    }
                    node.entries.push(entry);
                }
            }
            separated = self.take(Class::Comma).is_some();
        };
        if self.text(&close.span) != closing {
            let line = self.source.text[..open.span.start].matches('\n').count() + 1;
            let message = format!("this `{}` does not match the `{opening}` on line {line}", self.text(&close.span));
            return Err(Problem::new(close.span, message, format!("close that one first, with `{closing}`")));
        }
        (node.bracket, node.span.end) = (Some(bracket), close.span.end);
        // A tree is merged with other files' trees, so it must mean the same whatever `#![enable(…)]` its file has.
        Ok(match node.entries.as_slice() {
            _ if node.word != "Some" => node,
            [Entry { key: None, .. }] => node.entries.remove(0).value,
            // `unwrap_variant_newtypes` makes one pair of brackets serve for `Some` and for what it holds.
            _ => Node { word: String::new(), ..node },
        })
    }

    fn is_fraction(&mut self, token: &Token) -> bool {
        self.tokens.peek().is_none_or(|next| next.class != Class::Colon)
            && self.text(&token.span).bytes().all(|byte| byte.is_ascii_digit())
            && decimal_comma(&self.source.text, token.span.start).is_some()
    }

    fn missing_comma(&self, last: &Node, next: Token) -> Problem {
        let is_bare = last.bracket.is_none() && last.word.starts_with(char::is_alphabetic);
        if last.word.contains('\n') && last.span.end == next.span.start {
            unclosed_text(&self.source.text, last.span.clone())
        } else if is_bare && self.text(&next.span) == "{" {
            Problem::new(next.span, "fields go in round brackets, not braces", "use ( and )")
        } else if is_bare {
            let help = "put a colon after a field's name, a comma between entries, and quotes round text";
            Problem::new(next.span, format!("a colon or a comma is missing after `{}`", last.word), help)
        } else {
            Problem::new(next.span, "a comma is missing before this", "put a comma after the value before it")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locating_is_not_misled_by_strings_comments_or_wrappers() {
        let text = r##"#![enable(implicit_some)] Ship(
            name: "a: (\"b, ", // a: 1,
            note: r#"" a: ["#, /* a: /* 2 */ , */
            a: Some([(b: 1), Rect(c: (b: 2), b: -3.5e2,)]),
        )"##;
        let tree = Source::from_caller("file", text).tree().unwrap();
        let found = |index, name: &str| {
            let path = [Step::Named("a".into()), Step::Item(index), Step::Named(name.into())];
            &text[tree.locate(&path).span.clone()]
        };
        assert_eq!(found(1, "b"), "-3.5e2");
        assert_eq!(found(0, "absent"), "(b: 1)");
    }
}
