//! The font.

use bevy::prelude::*;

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

/// Inter, which has Latin, Greek and Cyrillic in every weight.
#[derive(Resource)]
pub struct Fonts(Handle<Font>);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource_mut::<Assets<Font>>().add(Font::from_bytes(ttf_inter::REGULAR.to_vec())))
    }
}

impl Fonts {
    /// The font at a size in pixels.
    pub fn sized(&self, size: f32, weight: Weight) -> TextFont {
        let weight = FontWeight(if weight == Weight::Bold { BOLD_WEIGHT } else { PLAIN_WEIGHT });
        TextFont { font: self.0.clone().into(), font_size: FontSize::Px(size), weight, ..default() }
    }

    /// A piece of UI text.
    pub fn text(&self, words: &str, size: f32, weight: Weight, color: LinearRgba) -> impl Bundle + use<> {
        (Text::new(words), self.sized(size, weight), TextColor(color.into()))
    }
}
