//! The panels round the open thing.

mod bars;
pub(crate) mod chooser;
pub(crate) mod fields;
pub(crate) mod graph;
mod pictures;
mod scroll_bars;
mod shelf;
pub(crate) mod story;
pub(crate) mod widget;

use crate::desk::{Desk, Target};
use crate::editor::Editor;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Keymap, Objective, Progress};
use farhaul_draw::Studio;
use farhaul_save::Career;
use scroll_bars::Scrollers;
use widget::{PLAIN, SMALL, Tint, Widget, pane, plate, text};

/// Pixels, before the HUD's scale: round the panels, from the top to the side panels, and those panels' widths.
const MARGIN: f32 = 6.0;
const TOP: f32 = 52.0;
const LEFT: f32 = 240.0;
const RIGHT: f32 = 310.0;
/// While the game is played, the story keeps clear of the objective and the radar.
const STORY_ROOM: (f32, f32) = (150.0, 200.0);

/// What every panel reads.
#[derive(Clone, Copy)]
struct Context<'a> {
    editor: &'a Editor,
    desk: &'a Desk,
    /// What is printed on the key for `Action::Edit`.
    edit_key: &'a str,
}

impl<'a> Context<'a> {
    fn say(self, key: &'a str) -> &'a str {
        self.editor.words.text(key)
    }

    /// How many of a list's entries are past the last that is shown, if any are.
    fn more(self, all: usize, shown: usize) -> Option<Widget> {
        (all > shown).then(|| text(self.editor.words.say("editor.more", &[("n", &(all - shown))]), SMALL, Tint::Quiet))
    }

    /// A box that shows some words, or what is being typed in their place.
    fn input(self, target: Target, words: &str, tint: Tint) -> Widget {
        let input = match self.desk.typing.as_ref().filter(|typing| typing.target == target) {
            Some(typing) => {
                let shown = plate([text(typing.shown(), PLAIN, Tint::Text)]).edged(Tint::Chosen);
                shown.filled(if typing.is_selected { Tint::Lit } else { Tint::Sunk })
            }
            None => plate([text(words, PLAIN, tint)]).filled(Tint::Sunk).edged(Tint::Raised),
        };
        // Clicking on the box in the middle must not empty it.
        let input = if target == Target::Answer { input } else { input.acts(crate::desk::Act::Type(target)) };
        input.with(|it| (it.min_width, it.min_height) = (px(38), px(22)))
    }
}

pub(crate) fn describe(
    editor: Res<Editor>,
    desk: Res<Desk>,
    keymap: Res<Keymap>,
    progress: Res<Progress>,
    objective: Res<Objective>,
    career: Option<Res<Career>>,
    scrollers: Scrollers,
    mut studio: Studio,
) -> Vec<Widget> {
    let context = Context { editor: &editor, desk: &desk, edit_key: &keymap.label(&[Action::Edit]) };
    let right = |(top, bottom): (f32, f32), children| {
        pane(UiRect::new(Val::Auto, px(MARGIN), px(top), px(bottom)), children).with(|it| it.width = px(RIGHT))
    };
    let story = desk.shows_story.then(|| story::panel(context, &progress, &objective));
    let mut widgets = match desk.is_playing {
        true if career.is_none() => Vec::new(),
        true => [bars::while_playing(context)].into_iter().chain(story.map(|it| right(STORY_ROOM, it))).collect(),
        false => vec![
            graph::cards(context, &progress),
            bars::top(context),
            pane(UiRect::new(px(MARGIN), Val::Auto, px(TOP), px(MARGIN)), shelf::panel(context, &mut studio))
                .with(|it| it.width = px(LEFT)),
            right((TOP, MARGIN), story.unwrap_or_else(|| fields::panel(context))),
            bars::bottom(context),
        ],
    };
    widgets.push(chooser::dialog(context).unwrap_or_default());
    widgets.push(scrollers.bars());
    widgets
}
