//! Checks the meaning of parsed content, keeping track of where in its file each value stands.

use crate::catalog::{Content, Kind};
use crate::id::{Id, PlaceId};
use crate::limits::REPORTS_PER_FILE;
use crate::{Planet, Station};
use glam::{DVec2, Vec2, Vec3};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

/// One step from a value to a value inside it.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// A field, or a map's key.
    Named(String),
    Item(usize),
}

/// A [`Step`] that costs nothing until there is a fault.
#[derive(Clone, Copy)]
enum Link<'a> {
    Field(&'static str),
    Item(usize),
    Key(&'a dyn Debug),
}

/// Something wrong with the value at `path`.
pub(crate) struct Fault {
    pub path: Vec<Step>,
    pub message: String,
    pub help: String,
    /// Whether the value can be used all the same.
    pub is_warning: bool,
}

/// The ids of files that exist but are faulty, by folder. Naming one is no further fault.
pub(crate) type Broken = BTreeMap<&'static str, BTreeSet<String>>;

/// What every check of one file shares.
pub(crate) struct Checker<'a> {
    content: &'a Content,
    broken: &'a Broken,
    /// The folder and id of the file. Both are empty for a value that is in none.
    file: (&'a str, &'a str),
    /// The first few faults.
    faults: RefCell<Vec<Fault>>,
    /// How many there are in all.
    count: Cell<usize>,
    warnings: RefCell<Vec<Fault>>,
}

impl Checker<'_> {
    /// A file's errors or, if it has none, its warnings.
    pub fn run(content: &Content, broken: &Broken, file: (&str, &str), value: &dyn Check) -> Vec<Fault> {
        let (faults, count, warnings) = Default::default();
        let checker = Checker { content, broken, file, faults, count, warnings };
        value.check(&At { checker: &checker, parent: None });
        if checker.count.get() > 0 { checker.faults.take() } else { checker.warnings.take() }
    }

    /// The first error in a value that is in no file of the content.
    pub fn first_error(content: &Content, value: &dyn Check) -> Option<Fault> {
        Self::run(content, &Broken::default(), ("", ""), value).into_iter().find(|fault| !fault.is_warning)
    }
}

/// A place in the file being checked.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    checker: &'a Checker<'a>,
    parent: Option<(&'a At<'a>, Link<'a>)>,
}

/// A value that can be wrong although it parsed.
pub(crate) trait Check {
    fn check(&self, _at: &At) {}
}

/// A value that a range applies to.
pub(crate) trait Bounded {
    /// Whether the range counts entries rather than bounds a number.
    const COUNTS: bool = false;
    fn numbers(&self) -> Vec<f64>;
}

impl<'a> At<'a> {
    pub fn field(&self, name: &'static str) -> At<'_> {
        At { checker: self.checker, parent: Some((self, Link::Field(name))) }
    }

    pub fn item(&self, index: usize) -> At<'_> {
        At { checker: self.checker, parent: Some((self, Link::Item(index))) }
    }

    /// A map's entry. The key's `Debug` form must be how a file spells it.
    pub fn key<'b>(&'b self, key: &'b dyn Debug) -> At<'b> {
        At { checker: self.checker, parent: Some((self, Link::Key(key))) }
    }

    pub fn content(&self) -> &'a Content {
        self.checker.content
    }

    pub fn faults(&self) -> usize {
        self.checker.count.get()
    }

    pub fn fault(&self, message: impl Into<String>, help: impl Into<Option<String>>) {
        if self.checker.count.replace(self.faults() + 1) >= REPORTS_PER_FILE {
            return;
        }
        let help =
            help.into().unwrap_or_else(|| "change or remove it; the content reference has what is allowed".into());
        let fault = Fault { path: self.path(), message: message.into(), help, is_warning: false };
        self.checker.faults.borrow_mut().push(fault);
    }

    /// Reports a value that loads, but cannot do what its author meant. One message is given once for each file.
    pub fn warn(&self, message: impl Into<String>, help: impl Into<String>) {
        let (mut warnings, message) = (self.checker.warnings.borrow_mut(), message.into());
        if warnings.len() < REPORTS_PER_FILE && warnings.iter().all(|earlier| earlier.message != message) {
            warnings.push(Fault { path: self.path(), message, help: help.into(), is_warning: true });
        }
    }

    /// Whether a warning that starts with these words has been given, or no more would be shown.
    pub fn has_warned(&self, opening: &str) -> bool {
        let warnings = self.checker.warnings.borrow();
        warnings.len() == REPORTS_PER_FILE || warnings.iter().any(|warning| warning.message.starts_with(opening))
    }

    fn path(&self) -> Vec<Step> {
        let step = |(_, link)| match link {
            Link::Field(name) => Step::Named(name.to_owned()),
            Link::Item(index) => Step::Item(index),
            Link::Key(key) => Step::Named(format!("{key:?}").trim_matches('"').to_owned()),
        };
        let mut path: Vec<Step> = std::iter::successors(self.parent, |(parent, _)| parent.parent).map(step).collect();
        path.reverse();
        path
    }

    /// The folder of the file being checked.
    pub fn folder(&self) -> &'a str {
        self.checker.file.0
    }

    /// Its id, if it is a `T`.
    pub fn own_id<T: Kind>(&self) -> Option<Id<T>> {
        (self.folder() == T::FOLDER).then(|| Id::new(self.checker.file.1))
    }

    /// As [`Self::fault`], with a fixed piece of advice.
    pub fn advise(&self, message: impl Into<String>, help: &str) {
        self.fault(message, help.to_owned());
    }

    pub fn bound<T: Bounded>(&self, value: &T, lo: f64, hi: f64) {
        // An f32 that was written as a limit must pass it.
        let inside = |number: f64| (lo as f32..=hi as f32).contains(&(number as f32));
        let Some(number) = value.numbers().into_iter().find(|&number| number.is_finite() && !inside(number)) else {
            return;
        };
        if T::COUNTS {
            self.fault(format!("`{}` has {number} entries", self.name()), format!("give it from {lo} to {hi}"));
        } else {
            let message = format!("`{}` is {}, which is out of range", self.name(), number as f32);
            self.fault(message, format!("use a value from {lo} to {hi}"));
        }
    }

    /// Checks and bounds one field of an enum's variant.
    pub fn number<T: Bounded + Check>(&self, name: &'static str, value: &T, lo: f64, hi: f64) {
        self.field(name).bound(value, lo, hi);
        value.check(&self.field(name));
    }

    /// Reports `name` unless it is one of the `known` names of a `what`.
    pub fn expect_known<'k>(&self, what: &str, name: &str, known: impl Iterator<Item = &'k str> + Clone) {
        if !known.clone().any(|known| known == name) {
            self.unknown(what, name, known);
        }
    }

    fn unknown<'k>(&self, what: &str, name: &str, known: impl Iterator<Item = &'k str> + Clone) {
        // A suggestion is a search, so it is not made for a fault that nobody will see.
        let advice = (self.faults() < REPORTS_PER_FILE).then(|| suggest(name, known)).flatten();
        self.fault(format!("there is no {what} `{name}`"), advice.unwrap_or_else(|| format!("add the {what}")));
    }

    /// Reports each name in this list that an earlier entry has too. Empty names may repeat.
    pub fn expect_distinct<'k>(&self, names: impl Iterator<Item = &'k str>) {
        let mut seen = BTreeSet::new();
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty() && !seen.insert(*name)) {
            self.item(index).advise(format!("`{name}` is used twice in `{}`", self.name()), "rename or remove one");
        }
    }

    /// The innermost field that this is in.
    pub fn name(&self) -> &'static str {
        match self.parent {
            Some((_, Link::Field(name))) => name,
            Some((parent, _)) => parent.name(),
            None => "value",
        }
    }

    /// Whether every `T` has passed its own checks. Until then nothing may be built from any of them,
    /// as generators draw on things that the file being checked does not name.
    pub fn all_sound<T: Kind>(&self) -> bool {
        self.checker.broken.get(T::FOLDER).is_none_or(BTreeSet::is_empty)
    }

    fn is_broken<T: Kind>(&self, id: &str) -> bool {
        self.checker.broken.get(T::FOLDER).is_some_and(|ids| ids.contains(id))
    }
}

/// Advice for a name that is not among the known ones: the nearest, or else a list.
pub(crate) fn suggest<'k>(name: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<String> {
    /// These bound the search, so that thousands of mistakes among thousands of names are still quick.
    const MOST_COMPARED: usize = 2000;
    const LONGEST_COMPARED: usize = 64;
    let folded = |name: &str| name[..name.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
    let wanted = folded(name);
    let scored = known.clone().take(MOST_COMPARED).map(|known| (strsim::jaro_winkler(&wanted, &folded(known)), known));
    let (likeness, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(if likeness > 0.8 {
        format!("did you mean `{nearest}`?")
    } else {
        format!("choose from {}", known.take(24).map(|known| format!("`{known}`")).collect::<Vec<_>>().join(", "))
    })
}

impl<T: Kind> Check for Id<T> {
    fn check(&self, at: &At) {
        if at.content().get(self).is_none() && !at.is_broken::<T>(self.as_str()) {
            at.unknown(T::NOUN, self.as_str(), at.content().ids::<T>());
        }
    }
}

impl Check for PlaceId {
    fn check(&self, at: &At) {
        let (content, name) = (at.content(), self.as_str());
        let is_port = content.get(&self.cast::<Station>()).is_some() || content.get(&self.cast::<Planet>()).is_some();
        if is_port || at.is_broken::<Station>(name) || at.is_broken::<Planet>(name) || !at.all_sound::<crate::Scene>() {
            return;
        }
        if !content.tags().contains(name) {
            let ports = content.ids::<Station>().chain(content.ids::<Planet>());
            at.unknown("place", name, ports.chain(content.tags().iter().map(String::as_str)));
        }
    }
}

macro_rules! numbers {
    ($($type:ty: |$value:ident| $numbers:expr;)*) => {$(
        impl Bounded for $type {
            fn numbers(&self) -> Vec<f64> {
                let $value = *self;
                $numbers.map(f64::from).to_vec()
            }
        }

        impl Check for $type {
            fn check(&self, at: &At) {
                if let Some(number) = self.numbers().into_iter().find(|number| !number.is_finite()) {
                    let cause = if number.is_nan() { "is not a number" } else { "is infinite or far too large" };
                    at.advise(format!("`{}` {cause}", at.name()), "write an ordinary number");
                }
            }
        }
    )*};
}

numbers! {
    u32: |value| [value];
    f32: |value| [value];
    Vec2: |value| value.to_array();
    Vec3: |value| value.to_array();
    DVec2: |value| value.to_array();
}

impl Check for bool {}
impl Check for u64 {}

impl<T: Check> Check for Option<T> {
    fn check(&self, at: &At) {
        self.iter().for_each(|value| value.check(at));
    }
}

impl<T: Bounded> Bounded for Option<T> {
    fn numbers(&self) -> Vec<f64> {
        self.as_ref().map(T::numbers).unwrap_or_default()
    }
}

impl<T: Check> Check for Vec<T> {
    fn check(&self, at: &At) {
        self.iter().enumerate().for_each(|(index, value)| value.check(&at.item(index)));
    }
}

impl<T> Bounded for Vec<T> {
    const COUNTS: bool = true;

    fn numbers(&self) -> Vec<f64> {
        vec![self.len() as f64]
    }
}

impl<K: Check + Debug, V: Check> Check for BTreeMap<K, V> {
    fn check(&self, at: &At) {
        for (key, value) in self {
            key.check(&at.key(key));
            value.check(&at.key(key));
        }
    }
}
