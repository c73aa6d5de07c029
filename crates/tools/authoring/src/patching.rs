//! Changes a thing that is not the mod's own, by changing the mod's patch of it.
//!
//! There are several ways to say most changes. Each is tried, the narrowest first, and the loader's own merge decides
//! which gives the wanted value. So the rules of patches are not written a second time here.

use crate::change::Change;
use crate::path::{Step, ValuePath};
use crate::slot::Slot;
use crate::tree::{Bracket, Node};
use farhaul_loader::{Patched, apply_patch};

/// The fields that an item is best known by, as a later release is least likely to change them.
const NAMING_FIELDS: [&str; 4] = ["id", "tag", "place", "name"];

/// A thing with its patch applied.
pub(crate) struct Merged {
    patched: Patched,
    pub tree: Node,
}

impl Merged {
    pub fn of(original: &str, name: &str, patch: &str) -> Result<Self, String> {
        let patched = apply_patch(original, name, patch.strip_prefix('\u{feff}').unwrap_or(patch));
        let patched = patched.map_err(|it| format!("{}:{}:{}: {}", it.path, it.line, it.column, it.message))?;
        Ok(Self { tree: Node::parse(&patched.text), patched })
    }

    pub fn text(&self) -> &str {
        &self.patched.text
    }

    /// The byte of the patch that set or changed the value at a path.
    pub fn source_of(&self, path: &[Step]) -> Option<usize> {
        self.patched.sources.get(&self.tree.at(path)?.span.start).copied()
    }

    /// The way to the value that the last part of the patch up to this byte set or changed.
    pub fn path_from(&self, offset: usize) -> ValuePath {
        let earlier = self.patched.sources.iter().filter(|(_, source)| **source <= offset);
        let found = earlier.max_by_key(|&(start, source)| (source, std::cmp::Reverse(start)));
        found.map(|(start, _)| self.tree.path_to(*start)).unwrap_or_default()
    }

    /// The patch with the change said in each of the ways that might do.
    fn candidates(&self, patch: &str, change: &Change) -> Vec<String> {
        let (written, path) = (Node::parse(patch), change.path());
        // Where in the patch a value is, and whether all of it is there, rather than some changes to it.
        let find = |path: &[Step]| {
            let at = written.indices_to(self.source_of(path)?);
            Some((!path.is_empty() && written.at(&at)?.means(self.tree.at(path)?), at))
        };
        let mut edits: Vec<Vec<Change>> = Vec::new();
        if let Change::Insert(..) = change {
            let count = self.tree.at(&path.parent()).map_or(0, |list| list.entries.len());
            let before = path.index().and_then(|index| index.min(count).checked_sub(1));
            let neighbour = before.and_then(|index| find(&path.parent().item(index))).filter(|(is_whole, _)| *is_whole);
            edits.extend(neighbour.and_then(|(_, at)| Some(vec![change.moved_to(at.parent().item(at.index()? + 1))])));
        }
        for depth in (0..=path.len() - usize::from(matches!(change, Change::Insert(..)))).rev() {
            let Some((is_whole, at)) = find(&path[..depth]) else { continue };
            if is_whole {
                edits.push(vec![change.moved_to(at.join(&path[depth..]))]);
            } else if let (Some(own), Some(node)) = (written.at(&at), self.tree.at(&path[..depth])) {
                edits.extend(as_entry_of(own, &at, node, &path[depth..], change));
            }
        }
        let apply = |edits: Vec<Change>| edits.iter().try_fold(patch.to_owned(), |text, edit| edit.apply(&text)).ok();
        edits.into_iter().filter_map(apply).collect()
    }
}

/// Says a change in a new entry of `own`, which is the part of the patch at `at` that changes `node`.
fn as_entry_of(own: &Node, at: &ValuePath, node: &Node, rest: &[Step], change: &Change) -> Vec<Vec<Change>> {
    let Some(Step::Field(name) | Step::Key(name)) = rest.first().filter(|_| own.has_keys()) else { return Vec::new() };
    // The first entry of an `Edit` only says which item is meant.
    let namesakes = own.entries.iter().enumerate().skip(usize::from(own.word == "Edit"));
    let replaced =
        namesakes.filter(|(_, entry)| rest.len() == 1 && entry.key.as_ref().is_some_and(|it| it.word == *name));
    let removals: Vec<_> = replaced.rev().map(|(index, _)| Change::Remove(at.item(index))).collect();
    let add = |value| [removals.clone(), vec![Change::append(at, format!("{name}: {value}"))]].concat();
    wordings(node.at(&rest[..1]), &rest[1..], change).into_iter().map(add).collect()
}

/// What a patch might say of `node` to make a change that is some steps inside it.
fn wordings(node: Option<&Node>, rest: &[Step], change: &Change) -> Vec<String> {
    let (node, step) = match (node, rest.first(), change) {
        (_, None, Change::Set(_, value)) => return vec![value.clone(), format!("Replace({value})")],
        (Some(node), Some(step), _) => (node, step),
        _ => return Vec::new(),
    };
    let (is_last, is_list) = (rest.len() == 1, node.bracket == Some(Bracket::Square));
    let inner = || wordings(node.at(&rest[..1]), &rest[1..], change).into_iter();
    match (step, change) {
        (&Step::Item(index), Change::Insert(_, item)) if is_last => match index.checked_sub(1) {
            _ if index >= node.entries.len() => vec![format!("Add([{item}])")],
            Some(before) => Vec::from_iter(selector(node, before).map(|it| format!("After({it}, [{item}])"))),
            None => vec![format!("Prepend([{item}])")],
        },
        (&Step::Item(index), Change::Remove(_)) if is_last && is_list => {
            let by_field = selector(node, index).map(|it| format!("Remove({it})"));
            by_field.into_iter().chain(node.at(rest).map(|item| format!("Remove([{item}])"))).collect()
        }
        (Step::Key(key), Change::Remove(_)) if is_last => vec![format!("Remove({key})")],
        (&Step::Item(index), _) if is_list => {
            let (Some(found), Some(Step::Field(name))) = (selector(node, index), rest.get(1)) else {
                return Vec::new();
            };
            let values = wordings(node.at(&rest[..2]), &rest[2..], change).into_iter();
            values.map(|value| format!("Edit({found}, {name}: {value})")).collect()
        }
        (Step::Field(name), _) if node.has_keys() => inner().map(|it| format!("{}({name}: {it})", node.word)).collect(),
        (Step::Key(key), _) if node.has_keys() => inner().map(|value| format!("{{{key}: {value}}}")).collect(),
        _ => Vec::new(),
    }
}

/// A field with its value, such as `id: "pim"`, that no other item of a list has.
fn selector(list: &Node, index: usize) -> Option<String> {
    let item = &list.entries.get(index)?.value;
    let names = item.entries.iter().filter_map(|entry| Some(entry.key.as_ref()?.word.as_str()));
    NAMING_FIELDS.into_iter().chain(names).find_map(|name| {
        let value = item.get(name).filter(|value| !value.is_nothing() && value.word != "\"\"")?;
        let alike = list.entries.iter().filter(|other| other.value.get(name).is_some_and(|it| it.means(value)));
        (alike.count() == 1).then(|| format!("{name}: {value}"))
    })
}

/// The patch that makes of `original` what `patch` does, with one more change. `root` is the thing's type.
pub(crate) fn changed_patch(
    original: &str,
    name: &str,
    patch: &str,
    change: &Change,
    root: Slot,
) -> Result<String, String> {
    if let Some(rest) = patch.strip_prefix('\u{feff}') {
        return Ok(format!("\u{feff}{}", changed_patch(original, name, rest, change, root)?));
    }
    let before = Merged::of(original, name, patch)?;
    let wanted = root.without_defaults(&Node::parse(&change.apply(before.text())?));
    let is_right =
        |patch: &str| Merged::of(original, name, patch).is_ok_and(|it| root.without_defaults(&it.tree).means(&wanted));
    if is_right(patch) {
        return Ok(patch.into());
    }
    let path = change.path();
    let wider = (1..=path.len()).rev().filter_map(|depth| {
        let value = wanted.at(&path[..depth]).map(Node::to_string);
        let value = value.or_else(|| root.at(&wanted, &path[..depth])?.default_value())?;
        Some(Change::Set(path.prefix(depth), value))
    });
    let mut all = [change.clone()].into_iter().chain(wider).flat_map(|change| before.candidates(patch, &change));
    let changed = all.find(|it| is_right(it)).ok_or_else(|| format!("no patch can make this change to `{path}`"))?;
    Ok(trimmed(changed, patch, path, is_right))
}

/// Takes out whatever the change has left with nothing to do, as when a value is put back to the original's.
fn trimmed(mut patch: String, before: &str, changed: &[Step], is_right: impl Fn(&str) -> bool) -> String {
    let start = patch.bytes().zip(before.bytes()).take_while(|(a, b)| a == b).count();
    let tree = Node::parse(&patch);
    let touched = tree.indices_to(start);
    let mut suspects: Vec<_> = (1..=touched.len()).map(|depth| touched.prefix(depth)).collect();
    // What was said of an item before it was removed.
    for (index, entry) in tree.entries.iter().enumerate().filter(|(_, entry)| entry.value.word == "Edit") {
        let path = ValuePath::default().item(index);
        if changed.first() == Some(&entry.step(index, tree.bracket)) && !suspects.contains(&path) {
            suspects.push(path);
        }
    }
    // From the last backward, so that each removal leaves the other paths as they are.
    suspects.sort_by_key(|path| std::cmp::Reverse(tree.at(path).map(|node| node.span.start)));
    for path in suspects {
        let Ok(shorter) = Change::Remove(path).apply(&patch) else { continue };
        let comments = |text: &str| text.matches("//").count() + text.matches("/*").count();
        if comments(&shorter) == comments(&patch) && is_right(&shorter) {
            patch = shorter;
        }
    }
    patch
}
