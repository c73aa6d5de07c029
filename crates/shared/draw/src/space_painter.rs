//! Paints solid things in space: each facet is lit by the nearest sun, and projected onto a flat canvas.
//!
//! Seen from straight above, a thing whose pieces are stacked needs no depth buffer. So it can share a layer with
//! glows and trails, keep soft edges without MSAA, and cost little without a graphics card.

use crate::{Canvas, LIGHT, Layer, Painter, Sculpt, SpaceCamera, ViewSet, linear};
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_content::{Fittings, Form, Id, Livery, Load, Model, Part, Ship};
use farhaul_core::{Catalog, Landmark, PlaceKind, Sight};
use farhaul_math::{Position, TAU, lerp, mix, mix_text, sin_t};

pub(crate) fn plugin(app: &mut App) {
    let forget = |mut sculpts: ResMut<Sculpts>| sculpts.0.clear();
    app.init_resource::<Sculpts>()
        .init_resource::<Sunlight>()
        .add_systems(Update, forget.run_if(resource_changed::<Catalog>).in_set(ViewSet::Begin))
        .add_systems(Update, find_the_sun.after(ViewSet::Camera).before(ViewSet::World));
}

/// The sine of the sun's height over the plane that ships fly in.
const SUN_HEIGHT: f32 = 0.58;
/// What falls on a facet that faces away from it, and how much of its own colour sunlight keeps.
const SHADE: Vec3 = Vec3::new(0.085, 0.075, 0.16);
const SUN_TINT: f32 = 0.28;
const SUN_STRENGTH: f32 = 1.5;
/// The brightness of what is unlit in the dark, and of a light that is out.
const UNLIT: f32 = 0.035;
const DEAD_LIGHT: f32 = 0.12;
const SOOT: f32 = 0.22;
/// Square pixels: a facet smaller than the first is left out, and one larger than the second has soft edges.
const FACET_AREAS: (f32, f32) = (0.25, 14.0);
/// A light's halo, against the square root of its area; and its least and greatest radius in pixels.
const HALO: (f32, f32, f32) = (3.2, 5.0, 46.0);
/// How many of a mesh's halos a new one keeps clear of.
const MOST_HALOS: usize = 64;
/// A creature's sway at its tail, as a share of its length, and its waves from nose to tail.
const SWAY: (f32, f32) = (0.09, 0.8);
const MOST_KEPT: usize = 256;

/// By a hash of what each was made from.
#[derive(Resource, Default)]
struct Sculpts(HashMap<u64, Stacked>);

/// Faces in the order that they are painted in.
struct Stacked {
    sculpt: Sculpt,
    /// Whether any are a glTF mesh's. Those may all be tiny, and the faces of one light do not come together.
    has_mesh: bool,
}

/// The light round the camera.
#[derive(Resource, Default)]
pub(crate) struct Sunlight {
    /// Where it comes from, unless there is no sun.
    sun: Option<Position>,
    color: Vec3,
}

fn find_the_sun(
    landmarks: Query<&Landmark>,
    camera: Res<SpaceCamera>,
    catalog: Res<Catalog>,
    mut light: ResMut<Sunlight>,
) {
    let suns = landmarks.iter().filter_map(|place| match &place.kind {
        PlaceKind::Sun(kind) => Some((place, linear(catalog.get(kind)?.color).to_vec3())),
        _ => None,
    });
    let nearest = suns.min_by_key(|(place, _)| place.gap(camera.centre) as i64);
    let color = Vec3::ONE.lerp(nearest.map_or(Vec3::new(1.0, 0.75, 0.5), |(_, color)| color), SUN_TINT) * SUN_STRENGTH;
    *light = Sunlight { sun: nearest.map(|(place, _)| place.position), color };
}

/// The light on one thing.
pub(crate) struct Lighting {
    toward_sun: Vec3,
    color: Vec3,
    /// What the dark leaves of it.
    brightness: f32,
}

impl Lighting {
    /// The colour of a facet.
    pub fn on(&self, paint: LinearRgba, normal: Vec3) -> LinearRgba {
        let light = SHADE
            + self.color * normal.dot(self.toward_sun).max(0.0).powi(2).lerp(normal.dot(self.toward_sun).max(0.0), 0.6);
        LinearRgba::from_vec3(paint.to_vec3() * light * self.brightness)
    }

    pub fn brightness(&self) -> f32 {
        self.brightness
    }
}

/// Where a solid thing is, and what state it is in.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// Its origin.
    pub(crate) position: Position,
    /// Turns, clockwise.
    pub(crate) heading: f32,
    /// Multiplies its size.
    pub scale: f32,
    /// Turns that it has rolled to its right.
    pub(crate) bank: f32,
    /// The share of it that is scorched.
    pub(crate) damage: f32,
    /// Whether its lights are out.
    pub is_dead: bool,
    /// Whether left and right are swapped.
    pub(crate) is_mirrored: bool,
    /// The least that the dark leaves of it, 0 to 1.
    pub clarity: f32,
    /// For a creature: how far through its stroke it is, in turns, and its length in units.
    pub(crate) stroke: Option<(f32, f32)>,
}

impl Placing {
    /// Level, whole, and at its own size.
    pub fn new(position: Position, heading: f32) -> Self {
        Self {
            position,
            heading,
            scale: 1.0,
            bank: 0.0,
            damage: 0.0,
            is_dead: false,
            is_mirrored: false,
            clarity: 0.0,
            stroke: None,
        }
    }

    /// The same with something changed.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

/// Paints solid things in space.
#[derive(SystemParam)]
pub struct SpacePainter<'w, 's> {
    /// For whatever goes with them.
    pub painter: ResMut<'w, Painter>,
    /// Where they are seen from.
    pub camera: Res<'w, SpaceCamera>,
    catalog: Res<'w, Catalog>,
    sight: Sight<'w, 's>,
    sunlight: Res<'w, Sunlight>,
    sculpts: ResMut<'w, Sculpts>,
}

fn key(name: &str, livery: &Livery) -> u64 {
    let colors = [livery.main, livery.trim, livery.accent].into_iter().flat_map(|color| color.0);
    mix([mix_text(0, name)].into_iter().chain(colors.map(u64::from)))
}

impl SpacePainter<'_, '_> {
    /// A ship, with any upgrades.
    pub fn ship(&mut self, layer: Layer, ship: &Ship, livery: &Livery, fittings: Option<&Fittings>, placing: Placing) {
        let upgrades = fittings.iter().flat_map(|it| it.upgrades.values()).map(|id| mix_text(0, id.as_str()));
        let shape =
            ship.outline.iter().map(|corner| u64::from(corner.x.to_bits()) << 32 | u64::from(corner.y.to_bits()));
        let (key, catalog) =
            (mix([key(&ship.name, livery)].into_iter().chain(upgrades).chain(shape)), self.catalog.clone());
        self.paint(layer, key, placing, |sculpt| {
            let mut painted = ship.clone();
            painted.livery = livery.clone();
            sculpt.ship(&painted, fittings, &catalog, Affine3A::from_scale(Vec3::splat(ship.radius())));
        });
    }

    /// A drawing with a model on it. `name` tells it from any other.
    pub fn thing(
        &mut self,
        layer: Layer,
        name: &str,
        art: &[Part],
        model: Option<&Id<Model>>,
        livery: &Livery,
        placing: Placing,
    ) {
        let model = model.and_then(|id| self.catalog.get(id)).cloned();
        self.paint(layer, key(name, livery), placing, |sculpt| {
            sculpt.plating(art, model.as_deref(), livery, Affine3A::IDENTITY)
        });
    }

    /// Something to tow.
    pub fn load(&mut self, id: &Id<Load>, load: &Load, placing: Placing) {
        let model = load.model.as_ref().and_then(|id| self.catalog.get(id)).cloned();
        self.paint(Layer::Bodies, !key(id.as_str(), &load.livery), placing, |sculpt| match model {
            Some(model) => sculpt.plating(&[], Some(&model), &load.livery, Affine3A::IDENTITY),
            None => sculpt.form(
                Form::Box,
                0.8,
                Affine3A::from_scale(load.size.extend(load.size.x / 3.0)),
                linear(load.livery.main),
            ),
        });
    }

    pub(crate) fn lighting(&self, position: Position, least_clarity: f32) -> Lighting {
        let toward = self.sunlight.sun.map_or(LIGHT, |sun| (sun - position).normalize_or(LIGHT));
        let toward_sun = (toward * (1.0 - SUN_HEIGHT * SUN_HEIGHT).sqrt()).extend(SUN_HEIGHT);
        let brightness = lerp(UNLIT, 1.0, self.sight.clarity(position).max(least_clarity).powi(2));
        Lighting { toward_sun, color: self.sunlight.color, brightness }
    }

    fn paint(&mut self, layer: Layer, key: u64, placing: Placing, make: impl FnOnce(&mut Sculpt)) {
        if self.sculpts.0.len() > MOST_KEPT {
            self.sculpts.0.clear();
        }
        let (lighting, at) =
            (self.lighting(placing.position, placing.clarity), self.camera.to_screen(placing.position));
        let sculpt = self.sculpts.0.entry(key).or_insert_with(|| {
            let mut sculpt = Sculpt::default();
            make(&mut sculpt);
            let stacked = sculpt.with_meshes_stacked();
            Stacked { has_mesh: stacked.is_some(), sculpt: stacked.unwrap_or(sculpt) }
        });
        project(self.painter.on(layer), sculpt, at, self.camera.lens.scale * placing.scale, &placing, &lighting);
    }
}

fn project(canvas: &mut Canvas, stacked: &Stacked, at: Vec2, scale: f32, placing: &Placing, lighting: &Lighting) {
    let &Stacked { ref sculpt, has_mesh } = stacked;
    let mirror = Mat3::from_diagonal(Vec3::new(if placing.is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
    let turn = Mat3::from_rotation_z(-placing.heading * TAU) * Mat3::from_rotation_y(placing.bank * TAU) * mirror;
    let swim = |corner: Vec3| match placing.stroke {
        Some((phase, length)) => {
            let aft = 0.5 - corner.y / length;
            corner + Vec3::X * length * SWAY.0 * aft * aft * sin_t(phase - SWAY.1 * aft)
        }
        None => corner,
    };
    let (mut corners, mut halos) = (Vec::new(), Vec::new());
    for (face, normal, paint) in
        sculpt.faces().map(|(face, normal, paint)| (face, turn * normal, paint)).filter(|(_, normal, _)| normal.z > 0.0)
    {
        corners.clear();
        corners.extend(face.iter().map(|&corner| at + (turn * swim(corner.into())).truncate() * scale));
        let area =
            corners.windows(2).map(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0])).sum::<f32>().abs()
                / 2.0;
        // Neighbouring facets burn together, and the same ones each frame.
        let patch = (Vec3::from(face[0]).truncate() / 22.0).floor().as_i64vec2();
        let is_scorched =
            placing.damage > 0.0 && ((mix([patch.x as u64, patch.y as u64]) % 100) as f32) < placing.damage * 80.0;
        let color = match paint.alpha == 0.0 {
            true if !placing.is_dead => {
                halos.push((corners.iter().sum::<Vec2>() / corners.len() as f32, area, paint));
                paint.with_alpha(1.0)
            }
            true => lighting.on(paint * DEAD_LIGHT, normal),
            false => lighting.on(if is_scorched { paint * SOOT } else { paint }, normal),
        };
        match area / (canvas.pixel * canvas.pixel) {
            pixels if pixels > FACET_AREAS.1 => canvas.convex(&corners, color),
            pixels if pixels > FACET_AREAS.0 || has_mesh => canvas.fan(&corners, color),
            _ => {}
        }
    }
    // One light has many facets, and one halo.
    let mut lit = Vec::<(Vec2, f32)>::new();
    for (centre, area, color) in halos {
        let radius = (area.sqrt() * HALO.0).clamp(HALO.1, HALO.2);
        let mut rivals = lit.iter().rev().take(if has_mesh { MOST_HALOS } else { 1 });
        if rivals.all(|(before, reach)| before.distance(centre) > reach.max(radius)) {
            canvas.glow(centre, radius * 1.5, color.with_alpha(0.3));
            lit.push((centre, radius));
        }
    }
}
