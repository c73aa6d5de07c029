//! Villagers who take a handcart to and from the pad, by whatever way is best. So they use what the player builds.

use super::materials::Sculptor;
use super::structures::sculpt_platform;
use super::{GlobeCamera, Sight};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Function, Id, Livery, Surface};
use farhaul_core::Catalog;
use farhaul_draw::{Appearance, Figure, Stance, frame};
use farhaul_math::smoothstep;
use std::sync::{Arc, Weak};

/// How many ways have carters on them, and the metres between one carter and the next.
const MOST_WAYS: usize = 3;
const SPACING: f32 = 55.0;
/// m/s, and the metres in a pair of steps.
const PACE: f32 = 1.5;
const STRIDE: f32 = 1.6;
/// Metres: that they keep to the right of the way, that the cart is ahead, and that they stop short of each end.
const VERGE: f32 = 1.5;
const CART: f32 = 1.3;
const SHORT_OF: f32 = 7.0;
/// Metres from the rover within which one stands further aside, and how much further.
const GIVING_WAY: (f32, f32) = (7.0, 0.9);
/// Metres from a tower over which one who is riding a lift comes up to its height.
const BOARDING: f32 = 2.5;

#[derive(Default)]
pub(super) struct Carters {
    on: Weak<Surface>,
    /// Each way's points with their metres along it, and who is on it.
    ways: Vec<(Vec<(Vec3, f32)>, Figure)>,
}

impl Carters {
    fn on(surface: &Arc<Surface>, content: &Content) -> Self {
        let is_busy = surface.structures().iter().any(|it| it.is_finished)
            || surface.villages().iter().any(|it| !it.fields.is_empty());
        let lived_in = |site: &&farhaul_content::PlacedSite| {
            site.site.villagers > 0 || surface.villages().iter().any(|it| it.site == site.id)
        };
        let way = |site: &farhaul_content::PlacedSite| {
            let pad = surface.pads().iter().map(|pad| pad.1).min_by_key(|pad| pad.distance(site.position) as u32)?;
            let mut points = surface.way(pad, site.position);
            points.retain(|point| point.distance(pad).min(point.distance(site.position)) > SHORT_OF);
            let (mut metres, mut last) = (0.0, *points.first()?);
            let measured = points.into_iter().map(|point| {
                metres += std::mem::replace(&mut last, point).distance(point);
                (point, metres)
            });
            let looks =
                Appearance::named(&site.name, surface.country().wardrobe.as_ref(), surface.country().roofs[0], content);
            Some((measured.collect(), Figure::new(&looks)))
        };
        let ways = surface.sites.iter().filter(|_| is_busy).filter(lived_in).take(MOST_WAYS).filter_map(way).collect();
        Self { on: Arc::downgrade(surface), ways }
    }
}

fn point_on(way: &[(Vec3, f32)], metres: f32) -> Vec3 {
    let next = way.partition_point(|point| point.1 < metres).min(way.len() - 1);
    let [(from, start), (to, end)] = [next.saturating_sub(1), next].map(|index| way[index]);
    from.lerp(to, ((metres - start) / (end - start).max(f32::EPSILON)).clamp(0.0, 1.0))
}

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    mut sculptor: ResMut<Sculptor>,
    mut carters: Local<Carters>,
) {
    let surface = &sight.ground;
    if !carters.on.ptr_eq(&Arc::downgrade(surface)) {
        *carters = Carters::on(surface, &catalog);
    }
    for (way, figure) in &carters.ways {
        let length = way.last().map_or(0.0, |point| point.1).max(1.0);
        let count = (2.0 * length / SPACING).ceil();
        for carter in 0..count as u32 {
            let walked = (sight.seconds * f64::from(PACE) % f64::from(2.0 * length)) as f32
                + 2.0 * length * carter as f32 / count;
            let (metres, sign) = (
                length - (walked % (2.0 * length) - length).abs(),
                if walked % (2.0 * length) < length { 1.0 } else { -1.0 },
            );
            let [behind, ahead] = [-2.0, 2.0].map(|more| point_on(way, metres + sign * more));
            let middle = behind.midpoint(ahead);
            if !camera.might_see(surface, middle, 2.0, 0.0) {
                continue;
            }
            let aside =
                VERGE + GIVING_WAY.1 * smoothstep(GIVING_WAY.0, GIVING_WAY.0 / 2.0, middle.distance(sight.pose[0]));
            let (mut at, mut stance) =
                (middle + (ahead - behind).cross(middle).normalize_or_zero() * aside, Stance::default());
            at = at.normalize() * surface.footing_under(at);
            stance.stride = Some(walked / STRIDE);
            let lifts = surface
                .structures()
                .iter()
                .filter(|it| it.is_finished && matches!(it.structure.function, Function::Lift(_)));
            for lot in lifts.map(|it| &it.lot).filter(|lot| lot.gap(middle) < 1.0 - lot.half_width) {
                let from_tower = lot.ends().map(|end| end.distance(middle)).into_iter().fold(f32::MAX, f32::min);
                (at, stance.stride) =
                    (middle + middle.normalize() * lot.clearance * smoothstep(0.5, BOARDING, from_tower), None);
                sculpt_platform(&mut sculptor.solid, lot, at);
            }
            let standing = frame(at, ahead - behind, at);
            sculptor.solid.figure(figure, stance, standing);
            if let Some(cart) = catalog.get(&Id::new("handcart")) {
                sculptor.solid.model(cart, &Livery::default(), standing * Affine3A::from_translation(Vec3::Y * CART));
            }
        }
    }
}
