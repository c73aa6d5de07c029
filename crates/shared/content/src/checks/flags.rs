//! Flags that nothing sets.

use super::story::is_story_sound;
use crate::Effect;
use crate::effects::every_effect;
use farhaul_loader::{At, Catalog, Summary, suggest};
use std::collections::BTreeSet;

/// Every flag that some effect sets.
struct Flags(BTreeSet<String>);

impl Summary for Flags {
    fn of(catalog: &Catalog) -> Self {
        let flag = |effect: &Effect| if let Effect::Set(flag) = effect { Some(flag.clone()) } else { None };
        Self(every_effect(catalog).filter_map(flag).collect())
    }
}

/// Whether any content sets this flag. A broken file might, so then it is given the benefit of the doubt.
pub(super) fn might_set(flag: &str, at: &At) -> bool {
    at.catalog().summary::<Flags>().0.contains(flag) || !is_story_sound(at)
}

pub(super) fn unset_flag(flag: &str, at: &At) {
    let message = format!("nothing sets the flag `{flag}`");
    if !might_set(flag, at) && !at.has_warned(&message) {
        let flags = at.catalog().summary::<Flags>();
        let nearest = suggest(flag, flags.0.iter().map(String::as_str)).filter(|it| it.ends_with('?'));
        at.warn(message, nearest.unwrap_or("check its spelling: some effect must `Set` it".into()));
    }
}
