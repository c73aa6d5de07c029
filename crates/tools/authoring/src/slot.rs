//! What belongs at one place in a file.

use crate::path::Step;
use crate::reference::{Declaration, Field, Reference, Type, Variant};
use crate::thing::Thing;
use crate::tree::{Bracket, Node};
use std::sync::LazyLock;

/// What belongs at one place in a file. The items of a list have its name and meaning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// Its type, without any `Optional`.
    pub holds: &'static Type,
    /// Whether it may be `None`.
    pub is_optional: bool,
    /// The record or enum that it is in.
    pub owner: &'static str,
    /// Its field, or the choice that holds it.
    pub name: &'static str,
    /// What it is for.
    pub meaning: &'static str,
    /// The bounds of a number, of each part of a pair, or of a list's length.
    pub range: Option<&'static [String; 2]>,
    /// Its field, if it is the whole of one.
    pub field: Option<&'static Field>,
    /// Whether what stands here changes or picks out another value, rather than being one.
    pub is_patch: bool,
}

impl Slot {
    /// The whole of a thing's file.
    pub fn of_file(thing: &Thing, is_patch: bool) -> Option<Self> {
        static TEXT: LazyLock<Type> = LazyLock::new(|| Type::Map(Box::new(Type::Text), Box::new(Type::Text)));
        let (reference, path) = (Reference::get(), thing.new_path(false));
        let kind = reference.kinds.iter().find(|(folder, _)| folder == thing.folder);
        let single = || reference.single_files.iter().find(|(single, _)| path == *single);
        let holds = kind.or_else(single).map(|(_, holds)| holds).or((thing.folder == "text").then_some(&TEXT))?;
        let (owner, name, meaning, range, field) = Default::default();
        let slot = Self { holds, is_optional: false, owner, name, meaning, range, field, is_patch };
        Some(Self { meaning: slot.declaration().map_or("", |it| &it.meaning), ..slot })
    }

    /// The same place with another type, and with nothing that was true only of the whole.
    fn part(&self, holds: &'static Type) -> Self {
        let (holds, is_optional) = if let Type::Optional(inner) = holds { (&**inner, true) } else { (holds, false) };
        Self { holds, is_optional, range: None, field: None, ..*self }
    }

    /// The name of its type, if that is a record, an enum or the like.
    pub fn type_name(&self) -> &'static str {
        if let Type::Declared(name) = self.holds { name } else { "" }
    }

    /// What is declared under that name.
    pub fn declaration(&self) -> Option<&'static Declaration> {
        Reference::get().declarations.get(self.type_name())
    }

    /// What it may be, if it is an enum.
    pub fn choices(&self) -> &'static [Variant] {
        self.declaration().map_or(&[], |declaration| &declaration.variants)
    }

    /// Which of those a value is.
    pub fn choice(&self, node: &Node) -> Option<&'static Variant> {
        self.choices().iter().find(|variant| variant.name == node.word)
    }

    /// How many numbers it has, if it is a pair or the like.
    pub fn numbers(&self) -> Option<usize> {
        if let Type::Vector(count) = self.holds { Some(*count) } else { (self.type_name() == "Span").then_some(2) }
    }

    /// Its value if it is left out, as RON.
    pub fn default_value(&self) -> Option<String> {
        self.field?.default.clone()
    }

    /// The words with which a patch can change it.
    pub fn verbs(&self) -> &'static [&'static str] {
        match self.holds {
            _ if !self.is_patch || self.name.is_empty() => &[],
            Type::List(_) => &["Add", "Prepend", "Before", "After", "Edit", "Remove", "Replace"],
            Type::Map(..) => &["Add", "Remove", "Replace"],
            _ => &["Replace"],
        }
    }

    fn verb<'a>(&self, node: &'a Node) -> Option<&'a str> {
        Some(node.word.as_str()).filter(|word| node.bracket.is_some() && self.verbs().contains(word))
    }

    /// Its items, if it is a list, or its values if it is a map.
    pub fn items(&self) -> Option<Self> {
        match self.holds {
            Type::List(item) => Some(Self { is_patch: false, ..self.part(item) }),
            Type::Map(_, value) => Some(self.part(value)),
            _ => None,
        }
    }

    /// Its keys, if it is a map.
    pub fn keys(&self) -> Option<Self> {
        if let Type::Map(key, _) = self.holds { Some(self.part(key)) } else { None }
    }

    /// The fields that a value here may have. For a patch that does not say which choice it changes, they are those of all.
    pub fn fields(&self, node: &Node) -> Vec<Self> {
        if let Some((verb, items)) = self.verb(node).zip(self.items()).filter(|_| self.keys().is_none()) {
            let items = Self { is_patch: !matches!(verb, "Add" | "Prepend"), ..items };
            return if verb == "Replace" { Vec::new() } else { items.fields(&Node::default()) };
        }
        let own = self.declaration().filter(|_| self.verb(node).is_none()).into_iter().flat_map(|it| &it.fields);
        let variants = self.choices().iter().filter(|it| it.name == node.word || node.word.is_empty() && self.is_patch);
        let mut fields: Vec<Self> = Vec::new();
        for field in own.chain(variants.flat_map(|variant| &variant.fields)) {
            let (name, meaning, range) = (&*field.name, &*field.meaning, field.range.as_ref());
            let slot =
                Self { owner: self.type_name(), name, meaning, range, field: Some(field), ..self.part(&field.holds) };
            match fields.iter_mut().find(|earlier| earlier.name == name) {
                // The choices that have an id of different kinds are a scene's places.
                Some(earlier) if earlier.holds != slot.holds && name == "id" => earlier.holds = &Type::Place,
                Some(_) => {}
                None => fields.push(slot),
            }
        }
        fields
    }

    /// What a choice holds, in order.
    pub fn values(&self, variant: &'static Variant) -> Vec<Self> {
        let is_bounded = |holds: &&Type| holds.is_number() || matches!(holds, Type::Vector(_) | Type::List(_));
        // With several numbers and fewer ranges, there is no telling which is whose.
        let mut ranges =
            variant.ranges.iter().filter(|_| variant.holds.iter().filter(is_bounded).count() == variant.ranges.len());
        let value = |holds: &'static Type| {
            let (owner, name, meaning) = (self.type_name(), &*variant.name, &*variant.meaning);
            let range = Some(holds).filter(is_bounded).and_then(|_| ranges.next());
            Self { owner, name, meaning, range, is_patch: false, ..self.part(holds) }
        };
        variant.holds.iter().map(value).collect()
    }

    /// What belongs in an entry of a value here. The entry need not be there yet.
    pub fn entry(&self, node: &Node, index: usize) -> Option<Self> {
        let entry = node.entries.get(index);
        match entry.and_then(|entry| entry.key.as_ref()) {
            Some(_) if node.bracket == Some(Bracket::Curly) => self.items(),
            Some(key) => self.fields(node).into_iter().find(|field| field.name == key.word),
            None => match self.verb(node) {
                Some(verb) => self.operand(verb, index, entry.and_then(|entry| entry.value.bracket)),
                None if self.numbers().is_some() => Some(Self { range: self.range, ..self.part(&Type::Number) }),
                None if self.keys().is_some() => None,
                None => self.items().or_else(|| self.values(self.choice(node)?).get(index).copied()),
            },
        }
    }

    fn operand(&self, verb: &str, index: usize, bracket: Option<Bracket>) -> Option<Self> {
        let (whole, is_list) = (Self { is_patch: false, field: None, ..*self }, bracket == Some(Bracket::Square));
        match (verb, self.keys()) {
            ("Replace", _) | ("Add", Some(_)) => Some(whole),
            ("Remove", Some(keys)) => Some(keys).filter(|_| !is_list),
            ("Edit", _) => None,
            // An item is picked out by its id, unless it is only a word itself.
            ("Before" | "After", _) if index == 0 => {
                let items = Self { is_patch: true, ..self.items()? };
                items.fields(&Node::default()).into_iter().find(|field| field.name == "id").or(Some(items))
            }
            _ if is_list => Some(whole),
            _ => Some(Self { is_patch: verb == "Remove", ..self.items()? }),
        }
    }

    /// What belongs at the end of a path from a value here, whether or not anything is there.
    pub fn at(&self, node: &Node, path: &[Step]) -> Option<Self> {
        let Some((step, rest)) = path.split_first() else { return Some(*self) };
        let inner = match step {
            Step::Field(name) => self.fields(node).into_iter().find(|field| field.name == name),
            Step::Key(_) => self.items(),
            Step::Item(index) => self.entry(node, *index),
        }?;
        match node.at(&path[..1]) {
            Some(value) => inner.at(value, rest),
            None => inner.at(&Node::parse(&inner.default_value().unwrap_or_default()), rest),
        }
    }

    /// A value here without the fields that only repeat their defaults.
    pub fn without_defaults(&self, node: &Node) -> Node {
        let mut entries = Vec::new();
        for (index, entry) in node.entries.iter().enumerate() {
            let (slot, mut entry) = (self.entry(node, index), entry.clone());
            entry.value = slot.map(|slot| slot.without_defaults(&entry.value)).unwrap_or(entry.value);
            let default = slot.and_then(|slot| slot.default_value());
            entries.extend(default.is_none_or(|default| !Node::parse(&default).means(&entry.value)).then_some(entry));
        }
        Node { word: node.word.clone(), bracket: node.bracket, entries, ..Node::default() }
    }

    /// Its range as numbers.
    pub fn bounds(&self) -> Option<[f64; 2]> {
        let [lowest, highest] = self.range?;
        Some([lowest.parse().ok()?, highest.parse().ok()?])
    }

    /// Its type, range and default, in words.
    pub fn summary(&self) -> String {
        let unit = if matches!(self.holds, Type::List(_)) { " entries" } else { "" };
        let range = self.range.map(|[lowest, highest]| format!("{lowest} to {highest}{unit}"));
        let default = self.field.map(|field| match field.default.as_deref() {
            None => "required".into(),
            Some("()") => "has defaults of its own".into(),
            Some(default) => format!("default `{default}`"),
        });
        let parts = [Some(self.holds.describe(&mut str::to_owned)), range, default];
        Vec::from_iter(parts.into_iter().flatten()).join(" · ")
    }
}
