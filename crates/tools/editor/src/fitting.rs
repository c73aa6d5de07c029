//! Keeps a value to what its place allows: its type, its range, and an id of its own.

use crate::editor::Editor;
use farhaul_authoring::{Change, Draft, Names, Node, Slot, Symbol, Thing, Type, ValuePath, quoted};

/// The id that a person has when they are put down.
const UNNAMED: &str = "somebody";

impl Editor {
    /// Gives a new person an id like the name that a change gives them, unless something already goes by their id.
    pub(crate) fn id_to_match(&self, change: &Change) -> Option<Change> {
        let Change::Set(path, name) = change else { return None };
        let (field, among) = (path.parent().field("id"), Names::Spots(self.subject.id.clone()));
        let old = self.tree.at(&field).map(Node::unquoted);
        let old = old.filter(|id| id.starts_with(UNNAMED) && *path == path.parent().field("name"))?;
        let name = Node::parse(name).unquoted().to_lowercase();
        let new = Vec::from_iter(name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()))
            .join("_");
        let index = self.draft.index();
        let uses = |name: &str| index.mentions_of(&Symbol { among: among.clone(), name: name.into() }).len();
        (Thing::check_id(&new).is_ok() && uses(&old) == 1 && uses(&new) == 0).then(|| Change::Set(field, quoted(&new)))
    }

    /// Refuses what is not one value, and a number that its field does not allow.
    pub(crate) fn admit(&self, change: &Change) -> Result<(), String> {
        let (Change::Set(path, text) | Change::Insert(path, text)) = change else { return Ok(()) };
        let value = Node::parse(text);
        if value.span != (0..text.len()) || text.is_empty() {
            return Err(format!("`{text}` is not one value"));
        }
        let Some(slot) = self.slot_at(path).filter(|slot| slot.holds.is_number() && !value.is_nothing()) else {
            return Ok(());
        };
        let number = match slot.holds {
            Type::Count => text.parse::<u64>().ok().map(|it| it as f64),
            Type::Integer => text.parse::<i64>().ok().map(|it| it as f64),
            _ => text.parse::<f64>().ok().filter(|number| number.is_finite()),
        };
        let is_allowed = |number| slot.bounds().is_none_or(|[lowest, highest]| (lowest..=highest).contains(&number));
        let refusal =
            || self.words.say("editor.bad_number", &[("text", text), ("wanted", &slot.summary().replace('`', ""))]);
        if number.is_some_and(is_allowed) { Ok(()) } else { Err(refusal()) }
    }
}

/// A drag stops at the end of a field's range, and adds no field that would only repeat its default.
pub(crate) fn change_within_range(draft: &mut Draft, subject: &Thing, changes: Vec<Change>) -> Result<(), String> {
    let (tree, root) = (Node::parse(&draft.text_of(subject)?), Slot::of_file(subject, false));
    for mut change in changes {
        if let Change::Set(path, text) = &mut change
            && let Some(slot) = root.and_then(|root| root.at(&tree, path))
        {
            let mut value = Node::parse(text);
            if let Some([lowest, highest]) = slot.bounds().filter(|_| !matches!(slot.holds, Type::List(_))) {
                let words =
                    [&mut value.word].into_iter().chain(value.entries.iter_mut().map(|entry| &mut entry.value.word));
                words.for_each(|word| {
                    *word = word.parse::<f64>().map_or(word.clone(), |it| it.clamp(lowest, highest).to_string())
                });
                *text = value.to_string();
            }
            if tree.at(path).is_none()
                && slot.default_value().is_some_and(|default| Node::parse(&default).means(&value))
            {
                continue;
            }
        }
        draft.change(subject, &change)?;
    }
    Ok(())
}

/// An item whose id or tag none of its neighbours has. The error is for one that stands for a thing, and cannot be there twice.
pub(crate) fn with_own_id(
    mut item: String,
    slot: Option<Slot>,
    neighbours: &[farhaul_authoring::Entry],
) -> Result<String, String> {
    let node = Node::parse(&item);
    for field in slot.iter().flat_map(|slot| slot.fields(&node)).filter(|field| ["id", "tag"].contains(&field.name)) {
        let Some(name) = node.get(field.name).filter(|it| it.is_text()).map(Node::unquoted).filter(|it| !it.is_empty())
        else {
            continue;
        };
        let is_taken = |name: &str| {
            neighbours.iter().any(|other| other.value.get(field.name).is_some_and(|it| it.unquoted() == name))
        };
        if *field.holds == Type::Text && is_taken(&name) {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_');
            let free =
                (2..).map(|number: u32| format!("{stem}_{number}")).find(|name| !is_taken(name)).unwrap_or_default();
            item = Change::Set(ValuePath::default().field(field.name), quoted(&free)).apply(&item)?;
        } else if is_taken(&name) && ["Station", "Planet"].contains(&node.word.as_str()) {
            return Err(format!("`{name}` is in this scene already"));
        }
    }
    Ok(item)
}
