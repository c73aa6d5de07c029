//! Flags and counters that nothing writes.

use super::story::is_story_sound;
use crate::story_names::StoryNames;
use farhaul_loader::{At, suggest};
use std::collections::BTreeSet;

/// Whether any content sets this flag. A broken file might, so then it is given the benefit of the doubt.
pub(super) fn might_set(flag: &str, at: &At) -> bool {
    at.catalog().summary::<StoryNames>().flags.contains(flag) || !is_story_sound(at)
}

pub(super) fn unset_flag(flag: &str, at: &At) {
    let names = at.catalog().summary::<StoryNames>();
    unwritten(flag, &names.flags, format!("nothing sets the flag `{flag}`"), "Set", at);
}

pub(super) fn unwritten_counter(counter: &str, at: &At) {
    let names = at.catalog().summary::<StoryNames>();
    unwritten(counter, &names.counters, format!("nothing adds to the counter `{counter}`"), "Count", at);
}

fn unwritten(name: &str, written: &BTreeSet<String>, message: String, effect: &str, at: &At) {
    if !written.contains(name) && is_story_sound(at) && !at.has_warned(&message) {
        let nearest = suggest(name, written.iter().map(String::as_str)).filter(|it| it.ends_with('?'));
        at.warn(message, nearest.unwrap_or(format!("check its spelling: some effect must `{effect}` it")));
    }
}
