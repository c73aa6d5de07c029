//! Gathers every mod's `renamed`, and checks it against the content that the mods add up to.

use super::layers::Things;
use super::package::Package;
use crate::check::Broken;
use crate::diagnostic::Diagnostic;
use crate::fault::Step;
use crate::limits::REPORTS_PER_FILE;
use crate::schema::{Examples, Schema};
use crate::suggest::suggest;
use std::collections::BTreeMap;

/// The most renames in a row that are followed, which also ends a circle of them.
const LONGEST_CHAIN: usize = 64;

/// One entry. `within` is the thing whose part was renamed, if it was a part.
struct Rename<'a> {
    package: &'a Package,
    key: &'a str,
    folder: &'a str,
    within: Option<&'a str>,
    old: &'a str,
    new: &'a str,
}

impl<'a> Rename<'a> {
    fn read(package: &'a Package, key: &'a str, value: &'a str) -> Result<Self, Diagnostic> {
        let refuse = |message, help| package.error_at_key("renamed", key, message, help);
        let schema = package.schema;
        let Examples { folder: example, old_id, parts, .. } = schema.examples;
        let Some((kind, path)) = key.split_once('/').and_then(|(folder, path)| Some((schema.kind_in(folder)?, path)))
        else {
            let nearest = key.split_once('/').and_then(|(folder, _)| suggest(folder, schema.folders()));
            let help = nearest.unwrap_or_else(|| format!("write its folder and its old id, as \"{example}/{old_id}\""));
            return Err(refuse(format!("`{key}` is in no folder of things"), help));
        };
        let folder = kind.folder;
        // People write the new name as they wrote the old one, and a file's name as they see it.
        let bare = |id: &'a str| id.strip_suffix(".ron").unwrap_or(id);
        let new = value.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')).unwrap_or(value);
        match path.split_once('#') {
            None => Ok(Self { package, key, folder, within: None, old: bare(path), new: bare(new) }),
            Some((thing, old)) if kind.has_parts => {
                let new = new.split_once('#').map_or(new, |(_, part)| part);
                Ok(Self { package, key, folder, within: Some(bare(thing)), old, new })
            }
            Some(_) => {
                Err(refuse(format!("nothing in {folder}/ has parts that saves name"), format!("`#` is for {parts}")))
            }
        }
    }

    fn doubt_key(&self, message: String, help: String) -> Diagnostic {
        self.package.error_at_key("renamed", self.key, message, help).into_warning()
    }

    fn doubt(&self, message: String, help: String) -> Diagnostic {
        self.package.error_at("renamed", Some(Step::Named(self.key.into())), message, help).into_warning()
    }
}

/// The ids that a folder has now, or those of one thing's parts.
fn present<'t>(schema: &Schema, things: &'t [Things], folder: &str, within: Option<&str>) -> Vec<&'t str> {
    let Some((kind, things)) = schema.kinds.iter().zip(things).find(|(kind, _)| kind.folder == folder) else {
        return Vec::new();
    };
    match within {
        None => things.keys().map(String::as_str).collect(),
        Some(id) => things.get(id).map_or(Vec::new(), |(thing, _)| (kind.parts)(&**thing)),
    }
}

/// What each old `folder/id` and `folder/id#part` is called now. In the latter, `id` is the thing's present one.
pub(super) fn gather(
    schema: &Schema,
    packages: &[&Package],
    things: &[Things],
    broken: &Broken,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, String> {
    let (mut renames, mut found) = (Vec::new(), Vec::new());
    for package in packages {
        for (key, value) in package.manifest().iter().flat_map(|manifest| &manifest.renamed) {
            match Rename::read(package, key, value) {
                Ok(rename) => renames.push(rename),
                Err(error) if found.len() < REPORTS_PER_FILE => found.push(error),
                Err(_) => break,
            }
        }
    }
    let mut renamed = BTreeMap::<String, String>::new();
    // Things first, as a part's entry may call its thing by either name.
    let (wholes, parts): (Vec<_>, Vec<_>) = renames.iter().partition(|rename| rename.within.is_none());
    for renames in [wholes, parts] {
        let owner = |rename: &Rename| {
            let within = rename.within?;
            Some(renamed.get(&format!("{}/{within}", rename.folder)).map_or(within, String::as_str).to_owned())
        };
        let mut groups = BTreeMap::<_, BTreeMap<&str, &Rename>>::new();
        for rename in renames {
            groups.entry((rename.folder, owner(rename))).or_default().insert(rename.old, rename);
        }
        for ((folder, within), group) in groups {
            let mut known = present(schema, things, folder, within.as_deref());
            known.sort_unstable();
            let is_known = |id: &str| known.binary_search(&id).is_ok();
            let may_doubt = broken.get(folder).is_none_or(|ids| ids.is_empty());
            for (&old, rename) in &group {
                let chain = std::iter::successors(Some(rename.new), |id| group.get(id).map(|next| next.new));
                let path = within.as_ref().map_or(old.into(), |thing| format!("{thing}#{old}"));
                match chain.take(LONGEST_CHAIN).find(|id| is_known(id)) {
                    Some(new) if !is_known(old) => _ = renamed.insert(format!("{folder}/{path}"), new.into()),
                    _ if !may_doubt || found.len() >= REPORTS_PER_FILE => {}
                    Some(_) => {
                        let message = format!("`{}` is still there, so saves keep to it", rename.key);
                        found.push(rename.doubt_key(message, "remove the old one, or this entry".into()));
                    }
                    None if let Some(thing) =
                        within.as_deref().filter(|it| !present(schema, things, folder, None).contains(it)) =>
                    {
                        let help =
                            suggest(thing, present(schema, things, folder, None).into_iter()).unwrap_or_default();
                        found.push(rename.doubt_key(format!("there is no `{folder}/{thing}`"), help));
                    }
                    None => {
                        let help = suggest(rename.new, known.iter().copied()).unwrap_or("remove this entry".into());
                        found.push(rename.doubt(format!("there is no `{}` for saves to follow to", rename.new), help));
                    }
                }
            }
        }
    }
    diagnostics.extend(found);
    renamed
}
