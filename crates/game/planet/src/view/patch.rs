//! Sculpts one patch of a planet: its ground, its water, and what stands still on it.

use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Form, Livery, PlacedProp, Surface};
use farhaul_draw::{Sculpt, frame, linear, shaded, shining, standing};
use farhaul_math::nose;
use farhaul_terrain::Spherical;
use farhaul_terrain::shaping::Slab;

const PATCHES: usize = 72;
/// Turns.
const GOLDEN_ANGLE: f32 = 0.381_966;
/// Metres: the size of a geyser's cone and of its glowing mouth, and how deep both stand in the ground.
const CONE: Vec3 = Vec3::new(4.4, 4.4, 0.75);
const VENT: Vec3 = Vec3::new(1.6, 1.6, 0.78);
const CONE_FOOTING: f32 = 0.4;
/// The share of its width that the cone has at the top, and of the dust's brightness.
const CONE_TAPER: f32 = 0.5;
const CONE_SHADE: f32 = 0.75;
/// Metres over the sea's level up to which ground has water drawn, for a tide to rise into.
const TIDE_ROOM: f32 = 0.8;
/// A prop's shadow: its radius in metres for each metre of the prop's and besides, its lift, and its brightness.
const SHADOW_RADIUS: (f32, f32) = (0.9, 0.8);
const SHADOW_LIFT: f32 = 0.06;
const SHADOW: f32 = 0.76;
pub(super) const TIMBER: LinearRgba = LinearRgba::rgb(0.42, 0.2, 0.07);
/// Metres along one of a deck's boards, and down to the foot of its piles.
const BOARD: f32 = 0.7;
const PILE_DEPTH: f32 = 6.0;

/// What is in one patch.
#[derive(Clone, Default)]
pub(super) struct PatchPlan {
    /// Its highest point, moved over its middle.
    pub peak: Vec3,
    pub props: Vec<usize>,
    facets: Vec<[u32; 3]>,
    geysers: Vec<Vec3>,
    slabs: Vec<Slab>,
}

/// The frame that a prop's model stands in.
pub(super) fn stance(prop: &PlacedProp) -> Affine3A {
    let forward = Spherical::from_cartesian(prop.position).along(prop.heading);
    frame(prop.position, forward, prop.position) * Affine3A::from_scale(Vec3::splat(prop.scale))
}

pub(super) fn livery(prop: &PlacedProp) -> Livery {
    let mut livery = Livery::default();
    livery.main = prop.color;
    livery
}

impl PatchPlan {
    /// Only the `natural` ground's crossings are among them: the player's are drawn as they rise.
    pub fn all(surface: &Surface, natural: &Surface) -> Vec<Self> {
        // A Fibonacci spiral spreads the patches' middles evenly.
        let middles: [Vec3; PATCHES] = std::array::from_fn(|index| {
            let z = 1.0 - 2.0 * (index as f32 + 0.5) / PATCHES as f32;
            (nose(index as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt()).extend(z)
        });
        let patch_at = |point: Vec3| {
            (0..PATCHES).max_by(|&a, &b| middles[a].dot(point).total_cmp(&middles[b].dot(point))).unwrap_or(0)
        };
        let mut plans = vec![Self::default(); PATCHES];
        for &facet in surface.terrain.facets() {
            let [a, b, c] = surface.terrain.corners(facet);
            let index = patch_at(a + b + c);
            plans[index].facets.push(facet);
            plans[index].peak = middles[index] * plans[index].peak.length().max(a.length());
        }
        surface.props.iter().enumerate().for_each(|(index, prop)| plans[patch_at(prop.position)].props.push(index));
        surface.geysers.iter().for_each(|&mouth| plans[patch_at(mouth)].geysers.push(mouth));
        let slabs = natural.crossings().iter().flat_map(|crossing| crossing.slabs());
        slabs.for_each(|slab| plans[patch_at(slab.centre)].slabs.push(slab));
        plans.retain(|plan| !plan.facets.is_empty());
        plans.iter_mut().for_each(|plan| plan.props.retain(|prop| surface.props[*prop].scale > 0.0));
        plans
    }

    /// Without the props that have been felled.
    pub fn sculpt(&self, surface: &Surface, felled: &[usize]) -> Mesh {
        let mut sculpt = Sculpt::default();
        self.add_to(&mut sculpt, surface, felled);
        sculpt.take_mesh()
    }

    pub fn add_to(&self, sculpt: &mut Sculpt, surface: &Surface, felled: &[usize]) {
        self.facets.iter().for_each(|&facet| sculpt_facet(sculpt, surface, facet));
        for prop in self.props.iter().filter(|index| !felled.contains(index)).map(|&index| &surface.props[index]) {
            sculpt.model(&prop.model, &livery(prop), stance(prop));
            if surface.is_shaped() && prop.radius() > 0.0 && !prop.model.gives_way {
                sculpt_shadow(sculpt, surface, prop);
            }
        }
        for &mouth in &self.geysers {
            let cone = frame(mouth - mouth.normalize() * CONE_FOOTING, Vec3::Z, mouth);
            let dust = linear(surface.kind.dust);
            sculpt.form(Form::Column(7), CONE_TAPER, cone * Affine3A::from_scale(CONE), shaded(dust, CONE_SHADE));
            sculpt.form(
                Form::Column(7),
                1.0,
                cone * Affine3A::from_scale(VENT),
                shining(linear(surface.kind.sky.horizon)),
            );
        }
        self.slabs.iter().for_each(|slab| sculpt_slab(sculpt, slab));
    }
}

fn sculpt_facet(sculpt: &mut Sculpt, surface: &Surface, facet: [u32; 3]) {
    let (corners, level) = (surface.terrain.corners(facet), surface.planet.radius);
    let has_tide = surface.country().weather.as_ref().is_some_and(|it| it.kind == farhaul_content::WeatherKind::Tide);
    if surface.has_depths() && corners.iter().any(|corner| corner.length() < level + TIDE_ROOM * f32::from(has_tide)) {
        let (color, brightness) = surface.water_color_of(facet);
        // planet.wgsl knows water by a normal that is twice as long, and moves it with the tide.
        let color = shaded(linear(color), brightness);
        sculpt.triangle(corners.map(|corner| (corner.normalize() * level, corner.normalize() * 2.0, color)));
        if surface.sea_on(facet).is_some() {
            return;
        }
    }
    if let Some((colors, insets)) = surface.edge_on(facet).filter(|_| surface.sea_on(facet).is_none()) {
        for ((color, speckle), side) in colors.into_iter().zip([1.0, -1.0]) {
            sculpt.face(&part_inside(corners, insets.map(|inset| inset * side)), shaded(linear(color), speckle));
        }
        return;
    }
    let (color, speckle) = surface.color_of(facet);
    let color = shaded(linear(color), speckle);
    sculpt.face(&corners, if surface.is_molten(facet) { shining(shaded(color, speckle * speckle)) } else { color });
}

/// The part of a triangle where a value, given at its corners, is positive.
fn part_inside(corners: [Vec3; 3], values: [f32; 3]) -> Vec<Vec3> {
    let side = |(from, to): (usize, usize)| {
        let (here, there) = (values[from], values[to]);
        let cut = ((here > 0.0) != (there > 0.0)).then(|| corners[from].lerp(corners[to], here / (here - there)));
        (here > 0.0).then_some(corners[from]).into_iter().chain(cut)
    };
    [(0, 1), (1, 2), (2, 0)].into_iter().flat_map(side).collect()
}

fn sculpt_shadow(sculpt: &mut Sculpt, surface: &Surface, prop: &PlacedProp) {
    let (at, radius) =
        (Spherical::from_cartesian(prop.position), prop.radius() * SHADOW_RADIUS.0 + prop.scale * SHADOW_RADIUS.1);
    let corner = |side: u8| {
        let ground = surface.terrain.ground_at(prop.position + at.along(-f32::from(side) / 6.0) * radius);
        ground + ground.normalize() * SHADOW_LIFT
    };
    let (color, _) = surface.ground_color_of(surface.terrain.facet_at(prop.position));
    sculpt.face(&[0, 1, 2, 3, 4, 5].map(corner), shaded(linear(color), SHADOW));
}

pub(super) fn sculpt_slab(sculpt: &mut Sculpt, slab: &Slab) {
    let (frame, [width, height, length]) =
        (standing(Transform::from_translation(slab.centre).with_rotation(slab.rotation)), slab.size.to_array());
    let mut timber = |size: Vec3, base: Vec3, brightness: f32| {
        sculpt.closed_box(
            frame * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, base),
            shaded(TIMBER, brightness),
        );
    };
    if slab.is_rail {
        [0.0, 0.4].into_iter().for_each(|level| timber(Vec3::new(width * 0.6, length, 0.14), Vec3::Z * level, 0.8));
        [-0.46, 0.46]
            .into_iter()
            .for_each(|end| timber(Vec3::new(0.3, 0.3, 1.5), Vec3::new(0.0, end * length, -0.75), 0.65));
        return;
    }
    let boards = (length / BOARD).round();
    for board in 0..boards as u32 {
        let along = ((board as f32 + 0.5) / boards - 0.5) * length;
        timber(
            Vec3::new(width, length / boards * 0.92, height),
            Vec3::new(0.0, along, -height / 2.0),
            1.0 + 0.1 * (board % 2) as f32,
        );
    }
    for side in [-0.4, 0.4] {
        timber(Vec3::new(0.35, 0.35, PILE_DEPTH), Vec3::new(side * width, 0.0, -PILE_DEPTH - height / 2.0), 0.6);
    }
}
