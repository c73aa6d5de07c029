//! Placeholders in the story's text that would not be filled in.

use super::flags::unwritten_counter;
use super::place::is_place;
use super::story::is_story_sound;
use crate::story_names::StoryNames;
use crate::text::fill_with;
use crate::{Dialogue, Mission, Placeholder, Planet, Station};
use farhaul_loader::{At, Id, suggest};

const EFFECT_LISTS: [&str; 4] = ["begin", "effects", "on_fail", "skip"];
const FORMS: &str = "write {count:name}, {money:name}, {plural:name|one|many} or {time:mission}";

/// False if this is not the story's text. `known` is what its field fills in besides.
pub(crate) fn check_story_text(text: &str, known: &[&str], at: &At) -> bool {
    let own = at.own_id::<Mission>();
    let is_storys = own.is_some() && at.name() != "name" || at.own_id::<Dialogue>().is_some() && at.name() == "text";
    if !(is_storys || EFFECT_LISTS.contains(&at.name()) || at.is_within("news")) {
        return false;
    }
    let known = if at.is_within("news") { &[] } else { known };
    let is_unclosed = |piece: &&str| {
        !piece.contains('}') && ["count:", "money:", "plural:", "time:"].iter().any(|form| piece.starts_with(form))
    };
    if let Some(piece) = text.split('{').skip(1).find(is_unclosed) {
        at.warn(
            format!("`{{{piece}` is not closed"),
            "end it with `}`, and put no braces inside it: a plural's number is `#`",
        );
    }
    fill_with(text, |inside| {
        if !known.contains(&format!("{{{inside}}}").as_str()) {
            check_placeholder(inside, known, own.is_some(), at);
        }
        None
    });
    true
}

fn check_placeholder(inside: &str, known: &[&str], is_in_mission: bool, at: &At) {
    let never = |help: String| at.warn(format!("`{{{inside}}}` is never filled in here"), help);
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
    match Placeholder::parse(inside) {
        Some(Placeholder::Name(id)) if is_word(id) && is_story_sound(at) => {
            let names = at.catalog().summary::<StoryNames>();
            let is_filled = if at.name() == "title" { names.choices.contains_key(id) } else { is_place(id, at) };
            if !is_filled && names.counters.contains(id) {
                never(format!("for a counter, write {{count:{id}}} or {{money:{id}}}"));
            } else if !is_filled {
                let own =
                    names.choices.keys().map(String::as_str).chain(["credits", "ship"]).map(|id| format!("{{{id}}}"));
                let all: Vec<_> = known.iter().map(|it| it.to_string()).chain(own).collect();
                let places = at.catalog().ids::<Station>().chain(at.catalog().ids::<Planet>());
                let places: Vec<_> = places.filter(|_| at.name() != "title").map(|id| format!("{{{id}}}")).collect();
                let nearest = |names: &[String]| suggest(&format!("{{{id}}}"), names.iter().map(String::as_str));
                let place = nearest(&places).filter(|help| help.ends_with('?'));
                never(place.or_else(|| nearest(&all)).unwrap_or_default());
            }
        }
        // Braces round anything else are just braces.
        Some(Placeholder::Name(_)) => {}
        None if inside.split_once(':').is_some_and(|(form, _)| is_word(form.trim())) => never(FORMS.into()),
        None => {}
        Some(_) if at.name() == "title" => never("a title can have only the names of chosen places".into()),
        Some(Placeholder::Count(counter) | Placeholder::Money(counter) | Placeholder::Plural(counter, ..)) => {
            unwritten_counter(counter, at);
        }
        Some(Placeholder::Time(None)) if !is_in_mission => never("name the mission: {time:mission}".into()),
        Some(Placeholder::Time(Some(id)))
            if at.catalog().get(&Id::<Mission>::new(id)).is_none() && is_story_sound(at) =>
        {
            never(suggest(id, at.catalog().ids::<Mission>()).unwrap_or("name a mission".into()));
        }
        Some(Placeholder::Time(id)) => {
            let mission = id.map(Id::<Mission>::new).or(at.own_id()).and_then(|id| at.catalog().get(&id));
            let has_deadline =
                |it: &Mission| it.deadline.is_some() || it.stages.iter().any(|stage| stage.deadline.is_some());
            if mission.is_some_and(|mission| !has_deadline(mission)) {
                at.warn(
                    format!("`{{{inside}}}` is always 0:00"),
                    "give the mission, or one of its stages, a `deadline`",
                );
            }
        }
        Some(_) => {}
    }
}
