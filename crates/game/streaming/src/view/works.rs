//! What the player has built and grown, on a planet's disc.

use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Livery, Surface};
use farhaul_draw::{Canvas, Sculpt, frame, shaded};
use farhaul_terrain::Spherical;

/// Multiplies the size of a building, so that it can be told from a tree.
const MAGNIFIED: f32 = 1.35;
/// Metres along a field's side, the strips in it, and their colours.
const FIELD: f32 = 7.0;
const STRIPS: u8 = 4;
const CROPS: [LinearRgba; 2] = [LinearRgba::rgb(0.75, 0.55, 0.1), LinearRgba::rgb(0.25, 0.13, 0.05)];
/// The light of a building's windows, and its radius in the planet's.
const LAMPLIGHT: (LinearRgba, f32) = (LinearRgba::new(1.0, 0.65, 0.25, 0.3), 0.11);
const DECK: LinearRgba = LinearRgba::rgb(0.42, 0.2, 0.07);

/// `seen` gives where a point is on the disc, if it is in view, and `light` the brightness of a face with some normal.
pub(super) fn paint_works(
    canvas: &mut Canvas,
    surface: &Surface,
    content: &Content,
    seen: impl Fn(Vec3) -> Option<Vec2>,
    light: impl Fn(Vec3) -> f32,
) {
    let (mut sculpt, mut lit) = (Sculpt::default(), Vec::new());
    for middle in surface.villages().iter().flat_map(|village| &village.fields) {
        let standing =
            frame(*middle + middle.normalize() * 0.5, Vec3::Z, *middle) * Affine3A::from_scale(Vec3::splat(FIELD));
        for strip in 0..STRIPS {
            let [near, far] = [strip, strip + 1].map(|edge| f32::from(edge) / f32::from(STRIPS) - 0.5);
            let corners = [(-0.5, near), (0.5, near), (0.5, far), (-0.5, far)];
            sculpt.face(
                &corners.map(|(x, y)| standing.transform_point3(Vec3::new(x, y, 0.0))),
                CROPS[usize::from(strip % 2)],
            );
        }
    }
    let mut stand = |model, livery: &Livery, at: Vec3, forward: Vec3| {
        sculpt.model(model, livery, frame(at, forward, at) * Affine3A::from_scale(Vec3::splat(MAGNIFIED)));
        lit.extend(seen(at));
    };
    for building in surface.village_buildings() {
        let mut livery = Livery::default();
        livery.main = building.color;
        stand(
            &building.model,
            &livery,
            building.position,
            Spherical::from_cartesian(building.position).along(building.heading),
        );
    }
    for site in surface.sites.iter().filter(|site| surface.villages().iter().any(|village| village.site == site.id)) {
        stand(&site.model, &site.site.livery, site.position, Vec3::Z);
    }
    let standing = surface
        .structures()
        .iter()
        .filter(|it| it.is_finished && surface.villages().iter().all(|village| village.site != it.site));
    for placed in standing.clone().filter(|it| it.lot.half_length == 0.0) {
        let model = placed.structure.model.as_ref().and_then(|id| content.get(id));
        model.into_iter().for_each(|model| stand(model, &placed.structure.livery, placed.lot.middle, placed.lot.ahead));
    }
    for lot in standing.filter(|it| it.lot.crossing(&it.structure.function).is_some()).map(|it| it.lot) {
        let ([near, far], side) = (lot.ends(), lot.right() * lot.half_width);
        sculpt.face(&[near - side, near + side, far + side, far - side], DECK);
    }
    lit.into_iter().for_each(|at| canvas.glow(at, LAMPLIGHT.1, LAMPLIGHT.0));
    let mut faces: Vec<_> = sculpt
        .triangles()
        .filter_map(|([a, b, c], normal, color)| {
            Some(((a + b + c).length(), [seen(a)?, seen(b)?, seen(c)?], normal, color))
        })
        .collect();
    faces.retain(|(_, [a, b, c], ..)| (*b - *a).perp_dot(*c - *a) > 0.0);
    faces.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, corners, normal, color) in faces {
        // What shines has no alpha.
        let color = shaded(color.with_alpha(1.0), if color.alpha == 0.0 { 1.0 } else { light(normal).max(0.55) });
        canvas.triangle(corners.map(|at| (at, color)));
    }
}
