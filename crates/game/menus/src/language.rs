//! The setting for the language.

use crate::settings::turned;
use farhaul_content::{Content, Language};
use farhaul_core::Options;
use farhaul_draw::{Ink, Line, Response, Row};

/// Following the system, and then each language that there is.
fn choices(content: &Content) -> Vec<Option<Language>> {
    [None].into_iter().chain(content.languages().into_iter().map(Some)).collect()
}

pub(crate) fn row(options: &Options, content: &Content) -> Row {
    let (title, chosen) = (content.say("setting.language", &[]), options.chosen_language());
    let name = chosen.as_ref().map_or_else(|| content.say("choice.Auto", &[]), |it| content.name_of_language(it));
    let about = [("setting.language_about", Ink::Text), ("language.credit", Ink::Quiet)];
    Row::new(&title)
        .value(name)
        .details([Line::Heading(title)])
        .details(about.map(|(key, ink)| Line::Text(content.say(key, &[]), ink)))
        .details(without_font(content).map(|language| {
            Line::Text(content.say("setting.language_no_font", &[("language", &language)]), Ink::Danger)
        }))
}

/// The languages that would show as boxes.
fn without_font(content: &Content) -> impl Iterator<Item = Language> {
    content.languages().into_iter().filter(|language| !content.can_draw(&content.name_of_language(language)))
}

/// Goes to the next language that can be drawn, as nobody could find the way back from one that cannot.
pub(crate) fn turn(options: &mut Options, by: &Response, content: &Content) {
    let (mut choices, boxes) = (choices(content), Vec::from_iter(without_font(content)));
    choices.retain(|choice| choice.as_ref().is_none_or(|language| !boxes.contains(language)));
    let now = choices.iter().position(|choice| *choice == options.chosen_language()).unwrap_or(0);
    options.language = choices[turned(now, choices.len(), by)].as_ref().map(Language::to_string);
}
