//! Portraits of people and pictures of things, for pages and panels.

use super::photograph::photograph;
use super::pictures::squared;
use super::{Appearance, Sculpt};
use crate::{Screen, ViewSet, linear};
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_content::{Character, Commodity, Content, Form, Id, Livery, Mood, Picture, Rgb};
use farhaul_core::Catalog;
use farhaul_math::{Bounds, mix_text};

/// When there are more pictures than this, all are taken afresh.
const MOST_KEPT: usize = 256;
/// Pixels along a side.
const SIZES: (f32, f32) = (16.0, 640.0);
/// Degrees that a portrait and a still life are turned by, and are seen from above.
const PORTRAIT_ANGLES: Vec2 = Vec2::new(12.0, 4.0);
const STILL_ANGLES: Vec2 = Vec2::new(35.0, 28.0);
/// Metres from the floor to the bottom and the top of a portrait.
const BUST: (f32, f32) = (0.92, 2.0);
/// The share of a still life's width that its subject takes.
const FILL: f32 = 0.94;
/// Degrees of hue from a sitter's coat to their backdrop.
const BACKDROP_HUE: f32 = 170.0;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut album: ResMut<Album>| album.clear();
    let part = |mut company: ResMut<Company>| company.0 = None;
    app.init_resource::<Album>()
        .init_resource::<Company>()
        .add_systems(Update, (forget.run_if(resource_changed::<Catalog>), part).in_set(ViewSet::Begin));
}

/// By subject and size.
#[derive(Resource, Default, Deref, DerefMut)]
struct Album(HashMap<(u64, u32), Handle<Image>>);

/// The name and the looks of whoever the player is with, so that their portrait matches them. A view sets it
/// afresh each frame.
#[derive(Resource, Default)]
pub struct Company(pub Option<(String, Appearance)>);

/// Takes square pictures, and keeps them. Sizes are in pixels before the HUD's scale.
#[derive(SystemParam)]
pub struct Studio<'w> {
    album: ResMut<'w, Album>,
    images: ResMut<'w, Assets<Image>>,
    company: Res<'w, Company>,
    catalog: Res<'w, Catalog>,
    screen: Res<'w, Screen>,
}

impl Studio<'_> {
    /// Whoever has this name.
    pub fn portrait_of(&mut self, name: &str, mood: Mood, size: f32) -> Handle<Image> {
        let met = self.company.0.as_ref().filter(|(met, _)| met == name).map(|(_, appearance)| appearance.clone());
        let appearance = met.unwrap_or_else(|| {
            let character = self.catalog.all::<Character>().find(|(_, character)| character.name == name);
            let by_chance = Srgba::from(Hsva::hsv((mix_text(0, name) % 360) as f32, 0.45, 0.75));
            let coat = character.map_or(Rgb(by_chance.to_u8_array_no_alpha()), |(_, character)| character.coat);
            Appearance::named(name, None, coat, &self.catalog)
        });
        self.portrait(&appearance, mood, size)
    }

    /// Whoever the player is with.
    pub fn portrait_of_company(&mut self, size: f32) -> Option<Handle<Image>> {
        let (_, appearance) = self.company.0.clone()?;
        Some(self.portrait(&appearance, Mood::Calm, size))
    }

    /// Someone's head and shoulders.
    pub fn portrait(&mut self, appearance: &Appearance, mood: Mood, size: f32) -> Handle<Image> {
        if let Some(picture) = self.picture(appearance.portrait.as_ref(), size) {
            return picture;
        }
        self.keep(appearance.key.wrapping_add(mood as u64), size, |pixels, _| {
            let view = Affine3A::from_scale(Vec3::splat(2.0 / (BUST.1 - BUST.0)))
                * from_the_front(PORTRAIT_ANGLES)
                * Affine3A::from_translation(Vec3::NEG_Z * BUST.0.midpoint(BUST.1));
            let hue = (Hsva::from(linear(appearance.coat)).hue + BACKDROP_HUE) % 360.0;
            let [light, dark] = [Hsva::hsv(hue, 0.3, 0.62), Hsva::hsv(hue, 0.5, 0.36)].map(LinearRgba::from);
            let backdrop = |at: Vec2| light.mix(&dark, (at.distance(Vec2::new(-0.5, 0.6)) / 1.3).min(1.0));
            photograph(&appearance.bust(mood), view, pixels, backdrop)
        })
    }

    /// A thing that faces +y, at any scale. It is sculpted only if there is no picture with this name yet.
    pub fn still(&mut self, name: &str, size: f32, sculpt: impl FnOnce(&mut Sculpt, &Content)) -> Handle<Image> {
        self.keep(mix_text(1, name), size, |pixels, content| {
            let (mut subject, turn) = (Sculpt::default(), from_the_front(STILL_ANGLES));
            sculpt(&mut subject, content);
            let corners = subject.triangles().flat_map(|(corners, ..)| corners).chain([Vec3::ZERO]);
            let bounds = Bounds::around(corners.map(|corner| turn.transform_point3(corner).truncate()));
            let view = Affine3A::from_scale(Vec3::splat(2.0 * FILL / bounds.size().max_element().max(f32::EPSILON)))
                * Affine3A::from_translation(-bounds.centre().extend(0.0))
                * turn;
            photograph(&subject, view, pixels, |_| LinearRgba::NONE)
        })
    }

    /// A commodity.
    pub fn goods(&mut self, commodity: &Commodity, size: f32) -> Handle<Image> {
        if let Some(icon) = self.picture(commodity.icon.as_ref(), size) {
            return icon;
        }
        let name = format!("goods {:?} {:?}", commodity.model, commodity.color);
        self.still(&name, size, |sculpt, content| sculpt.goods(commodity, content, Affine3A::IDENTITY))
    }

    /// A mod's own picture, if one is named. It keeps its shape, with clear margins.
    pub fn picture(&mut self, id: Option<&Id<Picture>>, size: f32) -> Option<Handle<Image>> {
        let image = self.catalog.get(id?)?.image.clone()?;
        Some(self.keep(mix_text(2, id?.as_str()), size, |pixels, _| squared(&image, pixels)))
    }

    fn keep(&mut self, subject: u64, size: f32, take: impl FnOnce(u32, &Content) -> Image) -> Handle<Image> {
        let pixels = (size * self.screen.ui_scale() * self.screen.scale_factor()).clamp(SIZES.0, SIZES.1) as u32;
        if self.album.len() > MOST_KEPT {
            self.album.clear();
        }
        self.album.entry((subject, pixels)).or_insert_with(|| self.images.add(take(pixels, &self.catalog))).clone()
    }
}

/// From a frame with y forward and z up, to the view of someone in front of it.
fn from_the_front(degrees: Vec2) -> Affine3A {
    let tilt = Quat::from_rotation_x((degrees.y - 90.0).to_radians());
    Affine3A::from_quat(tilt * Quat::from_rotation_z((180.0 - degrees.x).to_radians()))
}

impl Sculpt {
    /// A commodity's model, or a crate of its colour, about a metre across.
    pub fn goods(&mut self, commodity: &Commodity, content: &Content, frame: Affine3A) {
        let mut livery = Livery::default();
        livery.main = commodity.color;
        match commodity.model.as_ref().and_then(|model| content.get(model)) {
            Some(model) => self.model(model, &livery, frame),
            None => self.form(Form::Box, 1.0, frame * Affine3A::from_scale(Vec3::splat(0.8)), linear(livery.main)),
        }
    }
}
