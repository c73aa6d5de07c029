//! A place in a value that is being checked, and the ways to report on it.

use crate::catalog::Catalog;
use crate::diagnostic::printable;
use crate::fault::{Fault, Step};
use crate::id::Id;
use crate::kind::Kind;
use crate::limits::REPORTS_PER_FILE;
use crate::suggest::suggest;
use crate::wording::Wording;
use crate::words::Words;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

/// A [`Step`] that costs nothing until there is a fault.
#[derive(Clone, Copy)]
enum Link<'a> {
    Field(&'static str),
    Item(usize),
    Key(&'a dyn Debug),
}

/// The ids of files that exist but are faulty, by folder. Naming one is no further fault.
pub(crate) type Broken = BTreeMap<&'static str, BTreeSet<String>>;

/// The file that a value is from.
#[derive(Clone, Copy)]
pub(crate) struct CheckedFile<'a> {
    pub folder: &'a str,
    pub id: &'a str,
    /// Its kind's, if it has one.
    pub placeholders: Option<fn(&str) -> &'static [&'static str]>,
    pub wording: &'a Wording,
}

/// What every check of one value shares.
struct Checker<'a> {
    catalog: &'a Catalog,
    broken: &'a Broken,
    file: Option<CheckedFile<'a>>,
    /// The first few faults.
    faults: RefCell<Vec<Fault>>,
    /// How many there are in all.
    count: Cell<usize>,
    warnings: RefCell<Vec<Fault>>,
}

/// A file's errors or, if it has none, its warnings.
pub(crate) fn check_file(catalog: &Catalog, broken: &Broken, file: CheckedFile, value: &dyn Check) -> Vec<Fault> {
    run(catalog, broken, Some(file), value)
}

/// The first error in a value that is in no file of the catalog.
pub(crate) fn first_error(catalog: &Catalog, value: &dyn Check) -> Option<Fault> {
    run(catalog, &Broken::default(), None, value).into_iter().find(|fault| !fault.is_warning)
}

/// Checks a value from elsewhere, such as a save. The error is the first fault, with its fix.
pub fn verify(catalog: &Catalog, value: &dyn Check) -> Result<(), String> {
    first_error(catalog, value).map_or(Ok(()), |fault| Err(printable(&format!("{}; {}", fault.message, fault.help))))
}

fn run(catalog: &Catalog, broken: &Broken, file: Option<CheckedFile>, value: &dyn Check) -> Vec<Fault> {
    let (faults, count, warnings) = Default::default();
    let checker = Checker { catalog, broken, file, faults, count, warnings };
    value.check(&At { checker: &checker, parent: None });
    if checker.count.get() > 0 { checker.faults.take() } else { checker.warnings.take() }
}

pub(crate) fn no_such(what: &str, name: &str) -> String {
    format!("there is no {what} `{name}`")
}

/// A place in the file being checked.
#[derive(Clone, Copy)]
pub struct At<'a> {
    checker: &'a Checker<'a>,
    parent: Option<(&'a At<'a>, Link<'a>)>,
}

/// A value that can be wrong although it parsed.
pub trait Check {
    /// Reports whatever is wrong with it.
    fn check(&self, _at: &At) {}

    /// Hands over each of its parts that has words for players, so that they can be translated.
    fn gather_words(&self, _words: &mut Words) {}

    /// What stands for it in a translation's key, in place of its number in a list.
    fn name_in_list(&self) -> Option<&str> {
        None
    }
}

/// A value that a range applies to.
pub trait Bounded {
    /// Whether the range counts entries rather than bounds a number.
    const COUNTS: bool = false;
    /// The numbers that must be in the range.
    fn numbers(&self) -> Vec<f64>;
}

impl<'a> At<'a> {
    /// A field of the value here.
    pub fn field(&self, name: &'static str) -> At<'_> {
        At { checker: self.checker, parent: Some((self, Link::Field(name))) }
    }

    /// An item of the list here, or of what a choice holds.
    pub fn item(&self, index: usize) -> At<'_> {
        At { checker: self.checker, parent: Some((self, Link::Item(index))) }
    }

    /// A map's entry. The key's `Debug` form must be how a file spells it.
    pub fn key<'b>(&'b self, key: &'b dyn Debug) -> At<'b> {
        At { checker: self.checker, parent: Some((self, Link::Key(key))) }
    }

    /// Everything that parsed. A thing in it may be faulty, or not checked yet.
    pub fn catalog(&self) -> &'a Catalog {
        self.checker.catalog
    }

    /// How many errors the file has so far.
    pub fn faults(&self) -> usize {
        self.checker.count.get()
    }

    /// Reports an error here.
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

    pub(super) fn file(&self) -> Option<&CheckedFile<'a>> {
        self.checker.file.as_ref()
    }

    /// The id of the file being checked, if it is a `T`.
    pub fn own_id<T: Kind>(&self) -> Option<Id<T>> {
        self.file().filter(|file| file.folder == T::FOLDER).map(|file| Id::new(file.id))
    }

    /// As [`Self::fault`], with a fixed piece of advice.
    pub fn advise(&self, message: impl Into<String>, help: &str) {
        self.fault(message, help.to_owned());
    }

    /// Reports a value that is not from `lo` to `hi`.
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

    /// Reports that there is no `what` with this `name`, and suggests one of the `known`.
    pub fn unknown<'k>(&self, what: &str, name: &str, known: impl Iterator<Item = &'k str> + Clone) {
        // A suggestion is a search, so it is not made for a fault that nobody will see.
        let advice = (self.faults() < REPORTS_PER_FILE).then(|| suggest(name, known)).flatten();
        self.fault(no_such(what, name), advice.unwrap_or_else(|| format!("add the {what}")));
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

    /// Whether this is in a field with this name, however deep.
    pub fn is_within(&self, field: &str) -> bool {
        self.parent
            .is_some_and(|(parent, link)| matches!(link, Link::Field(name) if name == field) || parent.is_within(field))
    }

    /// Whether every `T` has passed its own checks. Until then nothing may be built from any of them,
    /// as generators draw on things that the file being checked does not name.
    pub fn all_sound<T: Kind>(&self) -> bool {
        self.checker.broken.get(T::FOLDER).is_none_or(BTreeSet::is_empty)
    }

    /// Whether a `T` with this id has a file, which is faulty. Naming it is no further fault.
    pub fn is_broken<T: Kind>(&self, id: &str) -> bool {
        self.checker.broken.get(T::FOLDER).is_some_and(|ids| ids.contains(id))
    }
}
