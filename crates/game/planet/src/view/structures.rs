//! What the player has built, the plans for more, and the preview of the next.

use super::fixtures::paint_halos;
use super::materials::Sculptor;
use super::patch::{TIMBER, livery, sculpt_slab, stance};
use super::rising::Rising;
use super::{GlobeCamera, Sight};
use crate::Landed;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Form, Function, Livery, Lot, PlacedStructure, Surface};
use farhaul_core::{Catalog, Facts, Holdings};
use farhaul_draw::{Palette, Sculpt, frame, linear, shaded};
use farhaul_math::{cos_t, nose, sin_t};
use farhaul_terrain::tangent_toward;

/// Metres that anything here may rise above the ground.
const TALLEST: f32 = 12.0;
/// Metres from a tower's foot to its wheel, as its model is made, and from the cable down to the platform.
const TOWER: f32 = 7.1;
const HANGING: f32 = 5.0;
const CABLE: LinearRgba = LinearRgba::rgb(0.04, 0.04, 0.06);
/// The opacity of a plan, and of the line round its lot; and the metres of that line's width and its lift.
const GHOST: (f32, f32) = (0.22, 0.85);
const OUTLINE: (f32, f32) = (0.22, 0.2);
/// A lamp's pool of light: its colour at night, and its radius as a share of its reach. A street lamp's reach, in metres.
const POOL: (LinearRgba, f32) = (LinearRgba::new(1.0, 0.62, 0.22, 0.3), 0.7);
const STREET_LAMP: f32 = 11.0;
/// Metres from a settlement's middle to its keepsakes.
const KEEPSAKES: f32 = 6.2;

/// A lift's platform, hanging from its cable, with its floor at a point.
pub(super) fn sculpt_platform(sculpt: &mut Sculpt, lot: &Lot, floor: Vec3) {
    let standing = frame(floor, lot.ahead, floor);
    sculpt.closed_box(
        standing
            * Affine3A::from_scale_rotation_translation(Vec3::new(3.6, 4.8, 0.25), Quat::IDENTITY, Vec3::Z * -0.22),
        TIMBER,
    );
    let line =
        lot.points().min_by_key(|point| (point.normalize().distance(floor.normalize()) * 1e4) as u32).unwrap_or(floor);
    let hook = floor.normalize() * (line.length() + lot.clearance + HANGING);
    for corner in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let foot = standing.transform_point3(Vec3::new(corner.0 * 1.7, corner.1 * 2.2, 0.0));
        let shoulder = foot + floor.normalize() * (HANGING - 1.2);
        sculpt.rod(foot, shoulder, 0.09, shaded(TIMBER, 0.6));
        sculpt.rod(shoulder, hook, 0.07, CABLE);
    }
}

/// As much of it as a share. Those that are sites are drawn with the other sites, once they are finished.
fn sculpt_structure(sculpt: &mut Sculpt, placed: &PlacedStructure, share: f32, stretch: Affine3A, content: &Content) {
    let (PlacedStructure { structure, lot, .. }, model) =
        (placed, placed.structure.model.as_ref().and_then(|id| content.get(id)));
    match (&structure.function, model) {
        (Function::Bridge(_) | Function::Ramp, _) => {
            let slabs = lot.crossing(&structure.function).map(|it| it.slabs()).unwrap_or_default();
            slabs.iter().take((slabs.len() as f32 * share) as usize).for_each(|slab| sculpt_slab(sculpt, slab));
        }
        (Function::Lift(_), Some(tower)) => {
            let height = lot.clearance + HANGING;
            for foot in lot.ends() {
                let tall = Affine3A::from_scale(Vec3::new(1.0, 1.0, height / TOWER));
                sculpt.model(tower, &structure.livery, frame(foot, lot.ahead, foot) * tall * stretch);
            }
            let cable = Vec::from_iter(lot.points().map(|point| point + point.normalize() * height));
            cable.array_windows().filter(|_| share == 1.0).for_each(|&[from, to]| sculpt.rod(from, to, 0.12, CABLE));
        }
        (Function::Road(_) | Function::Pad, _) | (_, None) => {}
        (Function::Settlement(_) | Function::Depot(_) | Function::Mine(..), _) if placed.is_finished => {}
        (_, Some(model)) => sculpt.model(model, &structure.livery, frame(lot.middle, lot.ahead, lot.middle) * stretch),
    }
}

/// The whole of it in one faint colour, and a line round its lot.
fn sculpt_ghost(haze: &mut Sculpt, placed: &PlacedStructure, color: LinearRgba, surface: &Surface, content: &Content) {
    let (mut whole, lot) = (Sculpt::default(), &placed.lot);
    sculpt_structure(&mut whole, placed, 1.0, Affine3A::IDENTITY, content);
    whole.triangles().for_each(|(corners, ..)| haze.face(&corners, color.with_alpha(GHOST.0)));
    let side = |sign: f32| {
        let cap = (0..=8).map(move |eighth| (sign * lot.half_length, nose((eighth as f32 / 8.0 - 0.5) / 2.0) * sign));
        cap.chain((1..12).map(move |piece| (sign * lot.half_length * (1.0 - piece as f32 / 6.0), Vec2::X * sign)))
    };
    let rim: Vec<_> = side(1.0).chain(side(-1.0)).chain(side(1.0).take(1)).collect();
    haze.sheet(2, rim.len() as u32, |edge, corner| {
        let ((along, out), width) = (rim[corner as usize], lot.half_width - edge as f32 * OUTLINE.0);
        let point = lot.along(along + out.y * width) + lot.right() * out.x * width;
        (
            point.normalize() * (surface.terrain.radius_at(point).max(point.length() - 0.3) + OUTLINE.1),
            color.with_alpha(GHOST.1),
        )
    });
}

fn sculpt_pool(haze: &mut Sculpt, at: Vec3, reach: f32, sight: &Sight) {
    let (night, east) = (1.0 - sight.daylight(at.normalize()), at.any_orthogonal_vector().normalize());
    if night > 0.0 {
        haze.sheet(4, 13, |ring, side| {
            let (out, turns) = (ring as f32 / 3.0, side as f32 / 12.0);
            let point = at + (east * cos_t(turns) + at.normalize().cross(east) * sin_t(turns)) * out * reach * POOL.1;
            (
                point.normalize() * (sight.surface.terrain.radius_at(point) + 0.3),
                POOL.0.with_alpha(POOL.0.alpha * night * (1.0 - out).powi(2)),
            )
        });
    }
}

pub(super) fn paint(
    sight: Res<Sight>,
    landed: Option<Res<Landed>>,
    holdings: Res<Holdings>,
    rising: Res<Rising>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (surface, Sculptor { solid, haze }) = (&sight.surface, &mut *sculptor);
    let is_seen = |it: &&PlacedStructure| {
        camera.might_see(surface, it.lot.middle, TALLEST, it.lot.reach() / surface.planet.radius)
    };
    for placed in surface.structures().iter().filter(is_seen) {
        let (lot, structure) = (&placed.lot, &placed.structure);
        if !placed.is_finished {
            let built = holdings.on(&sight.place.id).and_then(|it| it.structure(&placed.site));
            let left: u32 = built.into_iter().flat_map(|it| it.wants(&catalog)).map(|want| want.1).sum();
            let share = 0.8 * (1.0 - left as f32 / structure.materials.values().sum::<u32>().max(1) as f32);
            // Nothing of a plan is solid, so only what is driven on is shown half made.
            if matches!(structure.function, Function::Bridge(_) | Function::Ramp) {
                sculpt_structure(solid, placed, share.min(0.5), Affine3A::IDENTITY, &catalog);
            }
            sculpt_ghost(haze, placed, palette.info, surface, &catalog);
            continue;
        }
        let share = rising.share(lot.middle, sight.seconds);
        sculpt_structure(solid, placed, share, rising.stretch(lot.middle, sight.seconds), &catalog);
        match (&structure.function, structure.model.as_ref().and_then(|id| catalog.get(id))) {
            (Function::Lamp(reach), Some(model)) if share == 1.0 => {
                paint_halos(haze, model, &structure.livery, frame(lot.middle, lot.ahead, lot.middle), &camera, 1.0);
                sculpt_pool(haze, lot.middle, *reach, &sight);
            }
            // The platform waits at whichever tower the rover is nearer.
            (Function::Lift(_), _) if share == 1.0 => {
                let is_riding =
                    landed.as_ref().and_then(|it| it.ride.as_ref()).is_some_and(|ride| ride.site == placed.site);
                let waiting = lot.ends().into_iter().min_by_key(|end| end.distance(sight.pose[0]) as u32);
                sculpt_platform(solid, lot, waiting.filter(|_| !is_riding).unwrap_or(sight.pose[0]));
            }
            _ => {}
        }
    }
    let preview = landed.as_ref().and_then(|it| it.preview.as_ref());
    if let Some((structure, (lot, misfit))) = preview.and_then(|it| catalog.get(&it.kind).zip(it.fit.as_ref())) {
        let color = if misfit.is_some() { palette.danger } else { palette.gain };
        sculpt_ghost(haze, &PlacedStructure::proposed(structure.clone(), *lot), color, surface, &catalog);
    }
}

pub(super) fn paint_settlements(
    sight: Res<Sight>,
    rising: Res<Rising>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    facts: Facts,
    mut sculptor: ResMut<Sculptor>,
) {
    let (surface, Sculptor { solid, haze }) = (&sight.surface, &mut *sculptor);
    for building in surface.village_buildings().filter(|it| camera.might_see(surface, it.position, TALLEST, 0.0)) {
        let standing = stance(building) * rising.stretch(building.position, sight.seconds);
        // A footing of dark earth sets it on the ground, as a prop's shadow does.
        let footing = Affine3A::from_scale_rotation_translation(
            Vec3::new(2.5, 2.5, 0.0) * building.radius() + Vec3::Z * 1.3,
            Quat::IDENTITY,
            Vec3::Z * -1.2,
        );
        solid.form(Form::Column(7), 0.85, standing * footing, shaded(linear(surface.country().track), 0.6));
        solid.model(&building.model, &livery(building), standing);
        let night = 1.0 - sight.daylight(building.position.normalize());
        if night > 0.0 {
            paint_halos(haze, &building.model, &livery(building), standing, &camera, night);
            sculpt_pool(
                haze,
                building.position,
                if building.radius() < 1.0 { STREET_LAMP } else { 3.5 * building.radius() },
                &sight,
            );
        }
    }
    for village in surface.villages().iter().filter(|it| camera.might_see(surface, it.ground.centre.middle, 2.0, 0.1)) {
        let (centre, settlement) =
            (&village.ground.centre, facts.holding(&sight.place.id).and_then(|it| it.settlement(&village.site)));
        let keepsakes = settlement.into_iter().flat_map(|it| it.stages(&catalog)).flat_map(|stage| &stage.keepsakes);
        let count = keepsakes.clone().count() as f32;
        for (index, keepsake) in keepsakes.enumerate().filter(|(_, it)| facts.hold(&it.when)) {
            // They leave the way in clear.
            let turns = 0.15 + 0.7 * (index as f32 + 0.5) / count;
            let at = surface
                .terrain
                .ground_at(centre.middle + (centre.ahead * cos_t(turns) + centre.right() * sin_t(turns)) * KEEPSAKES);
            let standing = frame(at, -tangent_toward(at, centre.along(2.0 * KEEPSAKES)), at);
            catalog.get(&keepsake.model).into_iter().for_each(|model| solid.model(model, &Livery::default(), standing));
        }
    }
}
