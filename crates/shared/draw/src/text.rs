//! The font.

use bevy::prelude::*;
use farhaul_content::Content;
use std::sync::Arc;

/// On the scale of CSS, where 400 is regular.
const PLAIN_WEIGHT: u16 = 430;
const BOLD_WEIGHT: u16 = 700;

/// How heavy text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Body text.
    Plain,
    /// Names and headings.
    Bold,
}

/// Inter, which has Latin, Greek and Cyrillic in every weight, with the mods' fonts and the system's for other letters.
#[derive(Resource)]
pub struct Fonts {
    pub(crate) source: FontSource,
    /// Taking away any font makes Bevy forget them all.
    _inter: Handle<Font>,
    /// In the player's language.
    pub(crate) content: Option<Arc<Content>>,
}

/// The words that a text was made from, so that it can follow a change of language.
#[derive(Component)]
pub(crate) struct Given(pub String);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let inter = world.resource_mut::<Assets<Font>>().add(Font::from_bytes(ttf_inter::REGULAR.to_vec()));
        Self { source: inter.clone().into(), _inter: inter, content: None }
    }
}

impl Fonts {
    /// The font at a size in pixels.
    pub fn sized(&self, size: f32, weight: Weight) -> TextFont {
        let weight = FontWeight(if weight == Weight::Bold { BOLD_WEIGHT } else { PLAIN_WEIGHT });
        TextFont { font: self.source.clone(), font_size: FontSize::Px(size), weight, ..default() }
    }

    /// A piece of UI text, in the player's language if it is the game's own.
    pub fn text(&self, words: &str, size: f32, weight: Weight, color: LinearRgba) -> impl Bundle + use<> {
        let retold = self.content.as_ref().map(|content| content.retold(words));
        (self.verbatim(retold.as_deref().unwrap_or(words), size, weight, color), Given(words.into()))
    }

    /// The same for words that must stay as they are, such as what the player has typed.
    pub fn verbatim(&self, words: &str, size: f32, weight: Weight, color: LinearRgba) -> (Text, TextFont, TextColor) {
        (Text::new(words), self.sized(size, weight), TextColor(color.into()))
    }
}
