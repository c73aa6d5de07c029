//! The rules by which one tree changes another. What a patch does not mention stays as it is.

use crate::diagnostic::Diagnostic;
use crate::limits::PATCH_CHANGES;
use crate::suggest::suggest;
use crate::syntax::{Bracket, Entry, Node};

/// A value that a patch set, which another mod might set too.
pub(crate) struct Change {
    /// The fields that lead to it, each followed by a dot, as `flight.drag.`.
    pub path: String,
    /// Whether it only added to a list or took from it, which any number of mods can do.
    pub is_shared: bool,
    /// Where the patch says so.
    pub at: Node,
}

/// Where a tree may have fields that are left to their defaults, which a patch cannot reach until they are spelled out.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unsaid {
    #[default]
    Nowhere,
    InListItems,
    Anywhere,
}

impl Unsaid {
    /// Whether this patch could need one of those fields.
    pub fn matters_to(self, patch: &Node) -> bool {
        fn looks_into_items(node: &Node) -> bool {
            matches!(verb(node), Some("Edit" | "Remove")) || node.entries.iter().any(|it| looks_into_items(&it.value))
        }
        self == Self::Anywhere || self == Self::InListItems && looks_into_items(patch)
    }
}

/// One patch being applied.
#[derive(Default)]
pub(crate) struct Merge {
    /// Whether a plain list replaces the old one. A mod must say which it means, as a wrong guess would
    /// silently empty a scene.
    pub lists_replace: bool,
    pub changes: Vec<Change>,
    pub unsaid: Unsaid,
    pub warnings: Vec<Diagnostic>,
}

impl Merge {
    pub fn apply(&mut self, target: &mut Node, patch: &Node) -> Result<(), Diagnostic> {
        if !patch.is_record() {
            return Err(
                patch.error("this should be the fields to change", "put them in round brackets: (name: \"New\")")
            );
        }
        self.fields(target, patch, &patch.entries, "")
    }

    fn value(&mut self, target: &mut Node, patch: &Node, path: &str) -> Result<(), Diagnostic> {
        let is_list = target.bracket == Some(Bracket::Square);
        let can_grow = is_list || target.word == "None";
        let is_map = target.bracket == Some(Bracket::Curly);
        let is_same_choice = target.word.is_empty() || patch.word.is_empty() || target.word == patch.word;
        match (verb(patch), patch.entries.as_slice()) {
            (Some("Replace"), [Entry { key: None, value }]) => self.set(target, value, path),
            (Some("Replace"), _) => Err(patch.error("`Replace` takes one value", "write a list as Replace([…])")),
            (Some("Add"), _) if can_grow => self.insert(target, target.entries.len(), patch, &patch.entries, path),
            (Some("Prepend"), _) if can_grow => self.insert(target, 0, patch, &patch.entries, path),
            (Some("Before" | "After"), _) if can_grow => self.insert_beside(target, patch, path),
            (Some("Add"), [Entry { key: None, value }]) if is_map => self.value(target, value, path),
            (Some("Remove"), _) if is_list || is_map => self.remove(target, patch, path),
            (Some("Edit"), _) if is_list => self.edit(target, patch, path),
            _ if is_list && !target.entries.is_empty() && !self.lists_replace => Err(patch.error(
                "a patch must say what to do with a list",
                "write Add([…]) to keep what is there, or Replace([…]) to drop it",
            )),
            _ if is_map && patch.bracket == target.bracket
                || target.is_record() && patch.is_record() && is_same_choice =>
            {
                self.fields(target, patch, &patch.entries, path)
            }
            _ => self.set(target, patch, path),
        }
    }

    fn fields(&mut self, target: &mut Node, patch: &Node, entries: &[Entry], path: &str) -> Result<(), Diagnostic> {
        if entries.len() > PATCH_CHANGES {
            return Err(too_many_changes(patch));
        }
        for (index, entry) in entries.iter().enumerate() {
            let (Some(key), Some(name)) = (&entry.key, entry.name()) else {
                return Err(entry.value.error("this value has no name", "write it as name: value"));
            };
            // One list may be named again, to both remove from it and add to it.
            if verb(&entry.value).is_none() && entries[..index].iter().any(|earlier| earlier.name() == entry.name()) {
                return Err(key.error(format!("`{name}` is given twice"), "remove one"));
            }
            let path = format!("{path}{name}.");
            match target.position(&name) {
                Some(index) => self.value(&mut target.entries[index].value, &entry.value, &path)?,
                None => {
                    let mut value = Node { word: "None".into(), ..key.clone() };
                    self.value(&mut value, &entry.value, &path)?;
                    target.entries.push(Entry { key: Some(key.clone()), value });
                }
            }
        }
        claim(target, patch);
        Ok(())
    }

    fn set(&mut self, target: &mut Node, value: &Node, path: &str) -> Result<(), Diagnostic> {
        *target = value.clone();
        if value.bracket.is_some() {
            self.unsaid = Unsaid::Anywhere;
        }
        self.note(path, false, value)
    }

    /// Puts in the items that these entries of the patch hold.
    fn insert(
        &mut self,
        list: &mut Node,
        at: usize,
        patch: &Node,
        items: &[Entry],
        path: &str,
    ) -> Result<(), Diagnostic> {
        (list.word, list.bracket) = (String::new(), Some(Bracket::Square));
        list.entries.splice(at..at, operands(patch, items).into_iter().map(|value| Entry { key: None, value }));
        self.unsaid = self.unsaid.max(Unsaid::InListItems);
        claim(list, patch);
        self.note(path, true, patch)
    }

    /// `Before("x", […])` finds an item that is `"x"` or has that `id` or `tag`. `Before(name: "x", […])` goes by a field.
    fn insert_beside(&mut self, list: &mut Node, patch: &Node, path: &str) -> Result<(), Diagnostic> {
        let Some((Entry { key, value: wanted }, items)) = patch.entries.split_first().filter(|it| !it.1.is_empty())
        else {
            let message = format!("`{}` takes the id of an entry, and then what to put there", patch.word);
            return Err(patch.error(message, format!("write {}(\"id\", […])", patch.word)));
        };
        let has = |item: &Node, field: &str| item.get(field).is_some_and(|value| matches(value, wanted));
        let is_wanted = |Entry { value: item, .. }: &Entry| match key {
            Some(key) => has(item, &key.word),
            None => matches(item, wanted) || has(item, "id") || has(item, "tag"),
        };
        let Some(index) = list.entries.iter().position(is_wanted) else {
            let ids = list.entries.iter().filter_map(|item| item.value.get("id")).filter(|_| key.is_none());
            return Err(no_such_entry(wanted, "this list has no such entry".into(), ids));
        };
        self.insert(list, index + usize::from(patch.word == "After"), patch, items, path)
    }

    fn remove(&mut self, target: &mut Node, patch: &Node, path: &str) -> Result<(), Diagnostic> {
        for pattern in operands(patch, &patch.entries) {
            let before = target.entries.len();
            target.entries.retain(|entry| !matches(entry.key.as_ref().unwrap_or(&entry.value), &pattern));
            if target.entries.len() == before {
                let help = "check it against the original; another mod may have removed it already";
                self.warnings.push(pattern.error("there is nothing like this to remove", help).into_warning());
            }
            self.note(path, true, &pattern)?;
        }
        claim(target, patch);
        Ok(())
    }

    /// `Edit(id: "x", …)` finds an item by its first field, and patches it with the others.
    fn edit(&mut self, list: &mut Node, patch: &Node, path: &str) -> Result<(), Diagnostic> {
        let Some((Entry { key: Some(key), value: wanted }, changes)) = patch.entries.split_first() else {
            return Err(patch.error("`Edit` must say which entry it means", "begin with a field: Edit(id: \"x\", …)"));
        };
        let is_wanted = |item: &&mut Entry| item.value.get(&key.word).is_some_and(|value| matches(value, wanted));
        let Some(item) = list.entries.iter_mut().find(is_wanted) else {
            let message = format!("no entry of this list has this `{}`", key.word);
            let values = list.entries.iter().filter_map(|item| item.value.get(&key.word));
            return Err(no_such_entry(wanted, message, values.filter(|value| value.word.starts_with('"'))));
        };
        self.note(path, true, key)?;
        self.fields(&mut item.value, patch, changes, &format!("{path}{}.", wanted.unquoted()))
    }

    fn note(&mut self, path: &str, is_shared: bool, at: &Node) -> Result<(), Diagnostic> {
        if self.changes.len() == PATCH_CHANGES {
            return Err(too_many_changes(at));
        }
        self.changes.push(Change { path: path.to_owned(), is_shared, at: at.clone() });
        Ok(())
    }
}

/// An error at a value that is not among the `known`, which suggests one of those.
fn no_such_entry<'a>(wanted: &Node, message: String, known: impl Iterator<Item = &'a Node>) -> Diagnostic {
    let names = Vec::from_iter(known.map(Node::unquoted));
    let nearest = suggest(&wanted.unquoted(), names.iter().map(|name| &**name));
    wanted.error(message, nearest.unwrap_or("copy the value from the original".into()))
}

fn too_many_changes(at: &Node) -> Diagnostic {
    at.error(format!("this patch makes more than {PATCH_CHANGES} changes"), "replace the whole file instead")
}

fn verb(patch: &Node) -> Option<&str> {
    Some(patch.word.as_str()).filter(|word| {
        patch.bracket.is_some() && ["Add", "Prepend", "Before", "After", "Remove", "Edit", "Replace"].contains(word)
    })
}

/// The items of `Add([a, b])`, of `Add(a, b)`, or the one of `Add(field: value)`.
fn operands(patch: &Node, entries: &[Entry]) -> Vec<Node> {
    let entries = match entries {
        [Entry { key: Some(_), .. }, ..] => {
            return vec![Node { word: String::new(), entries: entries.to_vec(), ..patch.clone() }];
        }
        [Entry { value, .. }] if value.bracket == Some(Bracket::Square) => &value.entries,
        entries => entries,
    };
    entries.iter().map(|entry| entry.value.clone()).collect()
}

/// Makes a fault in the whole of `target`, such as too many entries, point at the patch that last changed it.
fn claim(target: &mut Node, patch: &Node) {
    (target.source, target.span) = (patch.source.clone(), patch.span.clone());
}

/// Whether a value has all that the pattern mentions.
fn matches(value: &Node, pattern: &Node) -> bool {
    if pattern.bracket.is_none() {
        let number = |node: &Node| node.word.parse::<f64>().ok();
        return value.unquoted() == pattern.unquoted() || number(value).is_some() && number(value) == number(pattern);
    }
    let has = |(index, wanted): (usize, &Entry)| {
        let found = match wanted.name() {
            Some(name) => value.get(&name),
            None => value.entries.get(index).filter(|_| value.entries.len() == pattern.entries.len()).map(|e| &e.value),
        };
        found.is_some_and(|found| matches(found, &wanted.value))
    };
    value.bracket == pattern.bracket
        && (pattern.word.is_empty() || value.word.is_empty() || value.word == pattern.word)
        && pattern.entries.iter().enumerate().all(has)
}
