//! Puts mods in order, and says which cannot have what their mod.ron asks for.

use super::folder::Role;
use super::package::Package;
use crate::diagnostic::Diagnostic;
use crate::fault::Step;
use crate::limits::REPORTS_PER_FILE;
use crate::mod_info::ModState;
use crate::suggest::suggest;
use std::collections::{BTreeMap, BTreeSet};

/// The mods that have each id, as they were given.
pub(super) type ById<'a> = BTreeMap<&'a str, Vec<&'a Package>>;

pub(super) fn by_id(packages: &[Package]) -> ById<'_> {
    let mut by_id = ById::new();
    packages.iter().for_each(|package| by_id.entry(&package.id).or_default().push(package));
    by_id
}

/// The indices of the mods that are to load, each after all that must come first and otherwise as they were given.
/// The installed mods with the `wished` ids come first among the installed ones.
pub(super) fn sort(packages: &[Package], wished: &[String]) -> (Vec<usize>, Vec<Diagnostic>) {
    let mut active: Vec<&Package> = packages.iter().filter(|package| package.state == ModState::Loaded).collect();
    active.sort_by_cached_key(|package| {
        let place = wished.iter().position(|id| *id == package.id).filter(|_| package.role == Role::Installed);
        (package.role, place.unwrap_or(usize::MAX))
    });
    let mut sorter = Sorter {
        packages,
        earlier: vec![BTreeSet::new(); packages.len()],
        is_placed: vec![false; packages.len()],
        order: Vec::new(),
        errors: Vec::new(),
    };
    let by_id = by_id(packages);
    let loaded = |id: &String| by_id.get(id.as_str()).into_iter().flatten().filter(|it| it.state == ModState::Loaded);
    for package in &active {
        sorter.errors.extend(unmet_needs(package, &by_id).take(REPORTS_PER_FILE));
        let Some(manifest) = package.manifest() else { continue };
        let (base_id, is_other) = (package.schema.base_id, |other: &&&Package| other.index != package.index);
        let first = manifest.needs.keys().chain(&manifest.after).flat_map(loaded).filter(is_other);
        sorter.earlier[package.index].extend(first.map(|other| other.index));
        for other in BTreeSet::from_iter(&manifest.before).into_iter().flat_map(loaded).filter(is_other) {
            if other.id == base_id {
                let message = "nothing can load before the base game".into();
                sorter.errors.push(package.error_at("before", None, message, format!("remove \"{base_id}\"")));
            } else {
                sorter.earlier[other.index].insert(package.index);
            }
        }
    }
    active.iter().for_each(|package| sorter.place(package.index, &mut Vec::new()));
    (sorter.order, sorter.errors)
}

fn unmet_needs<'a>(package: &'a Package, by_id: &'a ById) -> impl Iterator<Item = Diagnostic> + 'a {
    package.manifest().into_iter().flat_map(|manifest| &manifest.needs).filter_map(|(id, versions)| {
        let found = by_id.get(id.as_str()).into_iter().flatten().max_by_key(|other| other.state == ModState::Loaded);
        let (trouble, help) = match found.map(|other| (&other.state, other.manifest())) {
            None => {
                let near = suggest(id, by_id.keys().copied());
                let near = near.filter(|advice| advice.starts_with("did you"));
                ("which is not there".into(), near.unwrap_or("install it, or name its folder too".into()))
            }
            Some((ModState::SwitchedOff, _)) => ("which is switched off".into(), "switch it on".into()),
            Some((ModState::Skipped(_), _)) => ("which is broken".into(), "mend or update that mod".into()),
            Some((_, Some(other))) if !versions.allow(&other.version) => (
                format!("in a version {versions}, and it is {}", other.version),
                "get a version in that range, or widen the range".into(),
            ),
            Some(_) => return None,
        };
        let message = format!("`{}` needs `{id}`, {trouble}", package.id);
        Some(package.error_at("needs", Some(Step::Named(id.clone())), message, help))
    })
}

struct Sorter<'a> {
    packages: &'a [Package],
    /// For each mod, those that must load before it.
    earlier: Vec<BTreeSet<usize>>,
    is_placed: Vec<bool>,
    order: Vec<usize>,
    errors: Vec<Diagnostic>,
}

impl Sorter<'_> {
    /// `waiting` is the chain of mods that cannot be placed until this one is.
    fn place(&mut self, index: usize, waiting: &mut Vec<usize>) {
        if let Some(start) = waiting.iter().position(|&other| other == index) {
            self.report_cycle(&waiting[start..]);
        } else if !self.is_placed[index] {
            waiting.push(index);
            for earlier in std::mem::take(&mut self.earlier[index]) {
                self.place(earlier, waiting);
            }
            waiting.pop();
            self.is_placed[index] = true;
            self.order.push(index);
        }
    }

    fn report_cycle(&mut self, cycle: &[usize]) {
        let names: Vec<_> =
            cycle.iter().chain(&cycle[..1]).map(|&index| format!("`{}`", self.packages[index].id)).collect();
        let message = format!("the load order is a cycle: {}", names.join(" loads after "));
        for (position, &index) in cycle.iter().enumerate() {
            let (package, next) = (&self.packages[index], &self.packages[cycle[(position + 1) % cycle.len()]].id);
            let field = match package.manifest() {
                Some(manifest) if manifest.needs.contains_key(next) => "needs",
                Some(manifest) if manifest.after.contains(next) => "after",
                _ => "before",
            };
            if !self.errors.iter().any(|error| error.owner == index) {
                let help = "remove one of these mods from another's `needs`, `after` or `before`";
                self.errors.push(package.error_at(field, None, message.clone(), help));
            }
        }
    }
}
