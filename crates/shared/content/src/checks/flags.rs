//! Flags and counters that nothing writes.

use super::story::is_story_sound;
use crate::Mission;
use crate::story_names::StoryNames;
use farhaul_loader::{At, Id, suggest};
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

pub(super) fn never_remembered(name: &str, at: &At) {
    let names = at.catalog().summary::<StoryNames>();
    unwritten(name, &names.memories, format!("nothing has a place remember `{name}`"), "Remember", at);
}

fn unwritten(name: &str, written: &BTreeSet<String>, message: String, effect: &str, at: &At) {
    if !written.contains(name) && is_story_sound(at) && !at.has_warned(&message) {
        let nearest = suggest(name, written.iter().map(String::as_str)).filter(|it| it.ends_with('?'));
        let names = at.catalog().summary::<StoryNames>();
        let mix_up = match () {
            _ if names.counters.contains(name) => Some(format!("it is a counter: ask `AtLeast({name:?}, 1)`")),
            _ if names.flags.contains(name) => Some(format!("it is a flag: ask `Flag({name:?})`")),
            _ if at.catalog().get(&Id::<Mission>::new(name)).is_some() => {
                Some(format!("it is a mission: ask `Done({name:?})`"))
            }
            _ => None,
        };
        at.warn(message, mix_up.or(nearest).unwrap_or(format!("check its spelling: some effect must `{effect}` it")));
    }
}
