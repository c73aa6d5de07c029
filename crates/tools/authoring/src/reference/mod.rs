//! What the formats declare: every field with its type, range, default and meaning.
//!
//! It is read from the formats' own source, which is the only place that has their comments. The content reference,
//! the editor's panel and the language server are all made from it, so a new field needs no code in any of them.

mod reading;
mod spelling;

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Every format.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reference {
    /// Each record, each enum, and each type that is written as one plain value, by name.
    pub declarations: BTreeMap<String, Declaration>,
    /// Each kind's folder and type, in the order of the folders.
    pub kinds: Vec<(String, Type)>,
    /// The same for the files that are not things, by path.
    pub single_files: Vec<(String, Type)>,
}

/// A record, an enum, or a type that is written as one plain value.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Declaration {
    /// What it is.
    pub meaning: String,
    /// A record's.
    pub fields: Vec<Field>,
    /// An enum's.
    pub variants: Vec<Variant>,
}

/// One field.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field {
    /// As a file spells it.
    pub name: String,
    /// What it is for, with its unit.
    pub meaning: String,
    /// What it holds.
    pub holds: Type,
    /// The bounds of a number, of each part of a pair, or of a list's length.
    pub range: Option<[String; 2]>,
    /// Its value if it is left out, as RON. `()` stands for a record's own defaults.
    pub default: Option<String>,
}

/// One choice.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variant {
    /// As a file spells it.
    pub name: String,
    /// What it does.
    pub meaning: String,
    /// The types in `Name(A, B)`.
    pub holds: Vec<Type>,
    /// Those in `Name(a: A)`.
    pub fields: Vec<Field>,
    /// The bounds of the numbers that it holds.
    pub ranges: Vec<[String; 2]>,
}

/// What a value is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Type {
    /// Any number.
    Number,
    /// One from 0 up, with no fraction.
    Count,
    /// One with no fraction.
    Integer,
    /// In quotes.
    Text,
    /// `true` or `false`.
    Bool,
    /// So many numbers in round brackets.
    Vector(usize),
    /// The id of a thing of the kind with this name.
    Id(String),
    /// The id of a station or a planet, or a tag.
    Place,
    /// It, or `None`.
    Optional(Box<Type>),
    /// In square brackets.
    List(Box<Type>),
    /// Keys and their values, in braces.
    Map(Box<Type>, Box<Type>),
    /// What has a [`Declaration`] under this name.
    Declared(String),
}

impl Reference {
    /// That of this build.
    pub fn get() -> &'static Self {
        static REFERENCE: LazyLock<Reference> = LazyLock::new(reading::read);
        &REFERENCE
    }

    /// The folder of the kind with this name.
    pub fn folder_of(&self, kind: &str) -> Option<&str> {
        let is_it = |declared: &Type| matches!(declared, Type::Declared(name) if name == kind);
        self.kinds.iter().find(|(_, declared)| is_it(declared)).map(|(folder, _)| folder.as_str())
    }
}

impl Type {
    /// In words, with the name of each declared type passed through `name`.
    pub fn describe(&self, name: &mut dyn FnMut(&str) -> String) -> String {
        match self {
            Self::Number => "number".into(),
            Self::Count => "whole number".into(),
            Self::Integer => "whole number, or negative".into(),
            Self::Text => "text".into(),
            Self::Bool => "`true` or `false`".into(),
            Self::Vector(2) => "(x, y)".into(),
            Self::Vector(_) => "(x, y, z)".into(),
            Self::Id(kind) => format!("{} id", name(kind)),
            Self::Place => "id of a station or planet, or a scene's tag".into(),
            Self::Optional(inner) => inner.describe(name),
            Self::List(item) => format!("list of {}", item.describe(name)),
            Self::Map(key, value) => format!("map from {} to {}", key.describe(name), value.describe(name)),
            Self::Declared(declared) => name(declared),
        }
    }

    /// Whether it is any sort of number.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number | Self::Count | Self::Integer)
    }
}
