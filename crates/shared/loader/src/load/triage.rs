//! Decides which installed mods to skip, so that the game starts whatever is in the folder of mods.

use super::assembly::Assembly;
use super::folder::Role;
use super::memo::Memo;
use super::order;
use super::package::Package;
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::mod_info::ModState;
use crate::schema::Schema;

pub(super) fn load(
    schema: &Schema,
    mut packages: Vec<Package>,
    wished: &[String],
    memo: &mut Memo,
) -> Result<Catalog, Diagnostics> {
    memo.parsed.begin_load();
    skip_second_copies(&mut packages);
    // Each round skips at least one more mod, or is the last.
    loop {
        let (order, mut found) = order::sort(&packages, wished);
        // A mod that lacks what it needs would only add noise, so it goes before anything is checked.
        if skip_owners(&mut packages, &found, &[]) {
            continue;
        }
        found.extend(order.iter().flat_map(|&index| packages[index].diagnostics.iter().cloned()));
        let (catalog, diagnostics) = assemble(schema, &packages, &order, memo);
        found.extend(diagnostics);
        let (errors, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(Diagnostic::is_error);
        if let Some(mut catalog) = catalog.filter(|_| errors.is_empty()) {
            let left_out = packages.iter().filter(|package| package.state != ModState::Loaded);
            let loaded = order.iter().map(|&index| &packages[index]).filter(|package| package.role != Role::Base);
            catalog.mods = loaded.chain(left_out).map(|it| it.info(&packages, &warnings)).collect();
            catalog.warnings = skip_notices(&packages).chain(warnings).collect();
            return Ok(catalog);
        }
        if skip_owners(&mut packages, &errors, &warnings) {
            continue;
        }
        match errors.first().and_then(|error| culprit(schema, &packages, &order, error, memo)) {
            Some(index) => packages[index].state = ModState::Skipped(errors),
            None => {
                return Err(Diagnostics(errors.into_iter().chain(skip_notices(&packages)).chain(warnings).collect()));
            }
        }
    }
}

fn assemble(
    schema: &Schema,
    packages: &[Package],
    order: &[usize],
    memo: &mut Memo,
) -> (Option<Catalog>, Vec<Diagnostic>) {
    Assembly::run(schema, order.iter().map(|&index| &packages[index]).collect(), memo)
}

/// An installed mod gives way to a named one with its id, which is how an author works on their own mod.
fn skip_second_copies(packages: &mut [Package]) {
    let mut skipped = Vec::new();
    for copies in order::by_id(packages).into_values() {
        let sound = || copies.iter().filter(|it| it.manifest().is_some());
        for package in sound().filter(|it| it.role == Role::Installed && it.state == ModState::Loaded) {
            let wins =
                |it: &&&Package| it.role == Role::Named || it.role == Role::Installed && it.index < package.index;
            if let Some(other) = sound().find(wins) {
                let message = format!("{} has the id `{}` too, and is used instead", other.root.display(), other.id);
                let error = package.error_at("id", None, message, "remove one, or give it an `id` of its own");
                skipped.push((package.index, error));
            }
        }
    }
    skipped.into_iter().for_each(|(index, error)| packages[index].state = ModState::Skipped(vec![error]));
}

/// Skips each installed mod that has an error in a file of its own. Returns whether there was one.
fn skip_owners(packages: &mut [Package], errors: &[Diagnostic], warnings: &[Diagnostic]) -> bool {
    let mut skipped = false;
    for package in packages.iter_mut().filter(|package| package.role == Role::Installed) {
        if errors.iter().any(|error| error.owner == package.index) {
            let own = errors.iter().chain(warnings).filter(|diagnostic| diagnostic.owner == package.index);
            package.state = ModState::Skipped(own.cloned().collect());
            skipped = true;
        }
    }
    skipped
}

/// The installed mod that brings about an error in someone else's file, as by removing what that file names.
fn culprit(
    schema: &Schema,
    packages: &[Package],
    order: &[usize],
    error: &Diagnostic,
    memo: &mut Memo,
) -> Option<usize> {
    let installed: Vec<usize> =
        order.iter().copied().filter(|&index| packages[index].role == Role::Installed).collect();
    let mut happens_with_first = |count: usize| {
        let fewer: Vec<usize> = order.iter().copied().filter(|index| !installed[count..].contains(index)).collect();
        let place = |found: &Diagnostic| (found.path.clone(), found.line, found.column, found.message.clone());
        assemble(schema, packages, &fewer, memo).1.iter().any(|found| place(found) == place(error))
    };
    if installed.is_empty() || happens_with_first(0) {
        return None;
    }
    (1..=installed.len()).find(|&count| happens_with_first(count)).map(|count| installed[count - 1])
}

/// A warning for each skipped mod, with its first error.
fn skip_notices(packages: &[Package]) -> impl Iterator<Item = Diagnostic> {
    packages.iter().filter_map(|package| {
        let ModState::Skipped(reasons) = &package.state else { return None };
        let mut notice = reasons.first()?.clone().into_warning();
        notice.message = format!("the mod `{}` is skipped: {}", package.id, notice.message);
        Some(notice)
    })
}
