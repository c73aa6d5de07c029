//! Words in the world, asked for afresh each frame and shown by a pool of text entities.

use crate::{Fonts, Layer, Screen, ViewSet, Weight};
use bevy::prelude::*;
use farhaul_content::Content;
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// An average letter's width and a line's height, as shares of the text's size.
const LETTER_WIDTH: f32 = 0.56;
const LINE_HEIGHT: f32 = 1.2;
/// Pixels.
const NAME_SIZE: f32 = 14.0;
const DETAIL_SIZE: f32 = 12.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tags>().add_systems(Update, show.in_set(ViewSet::Show));
}

/// One line of text, centred on a point of the screen.
#[derive(Clone, Debug)]
pub struct Tag {
    /// The words.
    pub text: String,
    /// Its middle, in pixels.
    pub at: Vec2,
    /// Its size in pixels, before the HUD's scale.
    pub size: f32,
    /// How heavy it is.
    pub weight: Weight,
    /// Its colour.
    pub color: LinearRgba,
    /// The layer that it lies just over.
    pub layer: Layer,
}

impl Tag {
    /// A name, on the overlay.
    pub fn name(text: impl Into<String>, at: Vec2, color: LinearRgba) -> Self {
        Self { text: text.into(), at, size: NAME_SIZE, weight: Weight::Bold, color, layer: Layer::Overlay }
    }

    /// A detail, on the overlay.
    pub fn detail(text: impl Into<String>, at: Vec2, color: LinearRgba) -> Self {
        Self { size: DETAIL_SIZE, weight: Weight::Plain, ..Self::name(text, at, color) }
    }

    /// About how wide it is in pixels, before the HUD's scale.
    pub fn width(&self) -> f32 {
        self.text.width() as f32 * self.size * LETTER_WIDTH
    }

    /// About the pixels that it covers.
    pub(crate) fn area(&self, ui_scale: f32) -> Rect {
        Rect::from_center_size(self.at, Vec2::new(self.width(), self.size * LINE_HEIGHT) * ui_scale)
    }
}

/// This frame's tags, and the room that is no longer free for a [`WorldLabel`](crate::WorldLabel). A tag that is
/// pushed here stays where it is put, and later labels avoid it.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Tags {
    #[deref]
    tags: Vec<Tag>,
    /// The HUD's panels.
    pub(crate) panels: Vec<Rect>,
    /// Labels, markers and the player.
    pub(crate) taken: Vec<Rect>,
    /// In the player's language.
    pub(crate) content: Option<Arc<Content>>,
}

impl Tags {
    /// Whether one of the HUD's panels covers a pixel.
    pub fn is_covered(&self, pixel: Vec2) -> bool {
        self.panels.iter().any(|panel| panel.contains(pixel))
    }
}

#[derive(Component)]
struct Pooled;

fn show(
    mut commands: Commands,
    mut tags: ResMut<Tags>,
    mut pool: Query<(&mut Text2d, &mut TextFont, &mut TextColor, &mut Transform, &mut Visibility), With<Pooled>>,
    fonts: Res<Fonts>,
    screen: Res<Screen>,
) {
    let font = |tag: &Tag| fonts.sized((tag.size * screen.ui_scale()).round(), tag.weight);
    let place = |tag: &Tag| Transform::from_translation(tag.at.extend(tag.layer.z() + 1.0));
    tags.taken.clear();
    let mut tags = tags.drain(..);
    for (mut text, mut text_font, mut color, mut transform, mut visibility) in &mut pool {
        let tag = tags.next();
        visibility.set_if_neq(if tag.is_some() { Visibility::Visible } else { Visibility::Hidden });
        let words = tag.as_ref().map_or("", |tag| &tag.text);
        if text.0 != words {
            text.0 = words.to_owned();
            // Bevy misses a change of words while no text is visible, but remembers a change of font.
            text_font.set_changed();
        }
        let Some(tag) = tag else { continue };
        // Text is laid out again whenever it is touched, so touch only what differs.
        text_font.set_if_neq(font(&tag));
        color.set_if_neq(TextColor(tag.color.into()));
        *transform = place(&tag);
    }
    for tag in tags {
        commands.spawn((Pooled, font(&tag), TextColor(tag.color.into()), place(&tag), Text2d(tag.text)));
    }
}
