//! Puts mods in order, and says which cannot have what their mod.ron asks for.

use super::package::Package;
use crate::diagnostic::Diagnostic;
use crate::fault::Step;
use crate::limits::REPORTS_PER_FILE;
use crate::mod_info::ModState;
use crate::suggest::suggest;
use std::collections::BTreeSet;

/// The indices of the mods that are to load, each after all that must come first and otherwise as they were given.
pub(super) fn sort(packages: &[Package]) -> (Vec<usize>, Vec<Diagnostic>) {
    let active: Vec<&Package> = packages.iter().filter(|package| package.state == ModState::Loaded).collect();
    let mut sorter =
        Sorter { packages, earlier: vec![BTreeSet::new(); packages.len()], order: Vec::new(), errors: Vec::new() };
    for package in &active {
        sorter.errors.extend(unmet_needs(package, packages).take(REPORTS_PER_FILE));
        let Some(manifest) = package.manifest() else { continue };
        let base_id = package.schema.base_id;
        for other in active.iter().filter(|other| other.index != package.index) {
            if manifest.needs.contains_key(&other.id) || manifest.after.contains(&other.id) {
                sorter.earlier[package.index].insert(other.index);
            }
            if manifest.before.contains(&other.id) && other.id == base_id {
                let message = "nothing can load before the base game".into();
                sorter.errors.push(package.error_at("before", None, message, format!("remove \"{base_id}\"")));
            } else if manifest.before.contains(&other.id) {
                sorter.earlier[other.index].insert(package.index);
            }
        }
    }
    active.iter().for_each(|package| sorter.place(package.index, &mut Vec::new()));
    (sorter.order, sorter.errors)
}

fn unmet_needs<'a>(package: &'a Package, packages: &'a [Package]) -> impl Iterator<Item = Diagnostic> + 'a {
    package.manifest().into_iter().flat_map(|manifest| &manifest.needs).filter_map(|(id, versions)| {
        let found = packages.iter().filter(|other| other.id == *id).max_by_key(|other| other.state == ModState::Loaded);
        let (trouble, help) = match found.map(|other| (&other.state, other.manifest())) {
            None => {
                let near = suggest(id, packages.iter().map(|other| other.id.as_str()));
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
    order: Vec<usize>,
    errors: Vec<Diagnostic>,
}

impl Sorter<'_> {
    /// `waiting` is the chain of mods that cannot be placed until this one is.
    fn place(&mut self, index: usize, waiting: &mut Vec<usize>) {
        if let Some(start) = waiting.iter().position(|&other| other == index) {
            self.report_cycle(&waiting[start..]);
        } else if !self.order.contains(&index) {
            waiting.push(index);
            for earlier in std::mem::take(&mut self.earlier[index]) {
                self.place(earlier, waiting);
            }
            waiting.pop();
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
