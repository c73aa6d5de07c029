//! All that stays still in an interior, sculpted once.

use super::camera::facing;
use super::floor::Paving;
use super::material::StationPaint;
use super::{BODY_RADIUS, InteriorCamera, METRE, furniture, outside, shadows, walls};
use crate::layout::Layout;
use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Livery, Model, Part};
use farhaul_core::{Catalog, Hull, Loadout, Mode, Options, Player};
use farhaul_draw::{HazePaint, Palette, Sculpt, SolidMaterial, Stage, ViewSet, linear};
use farhaul_math::Bounds;
use farhaul_nav::Area;
use std::sync::{Arc, Weak};

/// Past so many vertices, walls are bare and props are blocks, so that the largest station still fits in memory.
const MOST_VERTICES: usize = 1_500_000;
/// Scenery is cut into squares of so many units, so that what is off the screen is skipped; but into only so many across.
const CELL: f32 = 260.0;
const MOST_CELLS: f32 = 24.0;
/// The cosine of the angle from the view's axis beyond which a face is turned away, even at the edge of a wide window.
const FACING_AWAY: f32 = -0.55;
/// Metres. A larger glowing solid has no halo.
const LARGEST_LAMP: f32 = 0.6;
/// A halo's radius in metres, what each metre of its lamp adds, and its opacity.
const HALO: Vec3 = Vec3::new(0.4, 1.2, 0.42);
/// Units. A drawing's glow is no larger than this.
const LARGEST_GLOW: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (rebuild, show).chain().in_set(ViewSet::World));
}

/// Scenery while it is being built.
pub(super) struct Set {
    pub solid: Sculpt,
    halos: Sculpt,
    livery: Livery,
}

impl Set {
    pub fn for_layout(layout: &Layout) -> Self {
        Self { solid: default(), halos: default(), livery: layout.culture.livery.clone() }
    }

    pub fn is_full(&self) -> bool {
        self.solid.len() > MOST_VERTICES
    }

    /// A model in the culture's livery.
    pub fn place_plain(&mut self, model: &Model, frame: Affine3A) {
        if !self.is_full() {
            self.solid.model(model, &self.livery, frame);
        }
    }

    /// The same, with a halo round each lamp.
    pub fn place(&mut self, model: &Model, frame: Affine3A) {
        self.place_plain(model, frame);
        let is_full = self.is_full();
        for lamp in model.lamps().filter(|it| it.size.max_element() <= LARGEST_LAMP && !is_full) {
            // A speck is a star in a window, or a light on a dial.
            if lamp.size.max_element() > LARGEST_LAMP / 5.0 {
                let (at, radius) = (lamp.at + Vec3::Z * lamp.size.z / 2.0, HALO.x + HALO.y * lamp.size.max_element());
                self.halo(frame.transform_point3(at), radius * METRE, linear(lamp.color.of(&self.livery)));
            }
        }
    }

    /// Likewise, a flat drawing.
    pub fn place_drawing(&mut self, parts: &[Part], frame: Affine3A) {
        self.solid.relief(parts, &self.livery, frame);
        for part in parts.iter().filter(|part| part.glow > 0.0) {
            let at = frame.transform_point3(part.shape.polygon().bounds().centre().extend(METRE * 0.7));
            self.halo(at, part.glow.min(LARGEST_GLOW), linear(part.color.of(&self.livery)));
        }
    }

    fn halo(&mut self, at: Vec3, radius: f32, color: LinearRgba) {
        self.halos.glow(at + facing() * Vec3::Z * radius, facing(), radius, color.with_alpha(HALO.z));
    }

    /// The sides of an area, between two heights.
    pub fn skirt(&mut self, area: &Area, (bottom, top): (f32, f32), color: LinearRgba) {
        for (a, b) in area.outlines().flat_map(|outline| Vec::from_iter(outline.edges())) {
            self.solid.face(&[a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)], color);
        }
    }

    /// The same, with its top.
    pub fn extrude(&mut self, area: &Area, heights: (f32, f32), color: LinearRgba) {
        self.skirt(area, heights, color);
        area.triangles().iter().for_each(|corners| self.solid.face(&corners.map(|it| it.extend(heights.1)), color));
    }
}

#[derive(Component)]
struct Scenery;

fn rebuild(
    mut commands: Commands,
    old: Query<Entity, With<Scenery>>,
    ship: Single<(Ref<Hull>, &Loadout), With<Player>>,
    camera: Res<InteriorCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    options: Res<Options>,
    paint: Res<StationPaint>,
    haze_paint: Res<HazePaint>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<(Weak<Layout>, bool)>,
) {
    let wanted = (camera.layout.as_ref().map(Arc::downgrade).unwrap_or_default(), options.is_high());
    if wanted.0.ptr_eq(&built.0) && wanted.1 == built.1 && !ship.0.is_changed() && !palette.is_changed() {
        return;
    }
    *built = wanted;
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let Some(layout) = &camera.layout else { return };

    let walkable = Area::union(layout.map.floor().rooms());
    let deck = walkable.grown(BODY_RADIUS);
    let mut paving = Paving::of(layout, &deck);
    let mut set = Set::for_layout(layout);
    furniture::park(&mut set, layout, (&ship.0, ship.1), &catalog, &palette);
    furniture::build(&mut set, layout, &catalog);
    let furniture = std::mem::take(&mut set.solid);
    walls::build(&mut set, layout, &walkable, &deck, &catalog);
    let mut haze = if options.is_high() { default() } else { shadows::cast([&furniture, &set.solid], &deck) };
    outside::build_hull(&mut set, &mut paving, layout, &deck, &catalog);
    haze.append(&set.halos, Affine3A::IDENTITY);

    // What faces away is never seen, though on the high preset it casts a shadow.
    let is_needed = |normal: Vec3| options.is_high() || normal.dot(facing() * Vec3::Z) > FACING_AWAY;
    let bounds = Bounds::around(deck.outlines().flat_map(|outline| [outline.bounds().min, outline.bounds().max]));
    let side = (bounds.size().max_element() / MOST_CELLS).max(CELL);
    let cell = |at: Vec3, normal| is_needed(normal).then(|| (at.truncate() / side).floor().as_ivec2().to_array());
    let mut solid = |mesh: Mesh, paint: &Handle<_>| {
        (Scenery, Mesh3d(meshes.add(mesh)), MeshMaterial3d::<SolidMaterial>(paint.clone()), Visibility::Hidden)
    };
    for (sculpt, paint) in [(&furniture, &paint.furniture), (&set.solid, &paint.plain)] {
        sculpt.split(cell).into_values().for_each(|mut part| _ = commands.spawn(solid(part.take_mesh(), paint)));
    }
    for mesh in [paving.into_mesh(), outside::stars(layout, &palette).take_mesh()] {
        commands.spawn((solid(mesh, &paint.plain), NotShadowCaster));
    }
    if !haze.is_empty() {
        commands.spawn((Scenery, haze_paint.bundle(meshes.add(haze.take_mesh()))));
    }
}

fn show(mut scenery: Query<&mut Visibility, With<Scenery>>, stage: Res<Stage>) {
    let wanted = if stage.mode() == Mode::Station { Visibility::Visible } else { Visibility::Hidden };
    scenery.iter_mut().for_each(|mut visibility| _ = visibility.set_if_neq(wanted));
}
