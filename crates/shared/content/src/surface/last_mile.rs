//! Generates a landscape: a barrier right round the planet, with two pads on one side and a door on the other.
//!
//! A short, risky way crosses it between the near pad and the door. A road winds to a safe crossing, far along.

use super::heading_of;
use crate::{
    BarrierKind, Coordinates, Country, CrossingPlacement, Fence, Landscape, Mire, Pad, Planet, PropPlacement, Ridge,
    River, Road, WayAcross,
};
use farhaul_loader::Id;
use farhaul_math::{Rand, TAU, cos_t, mix_text, sin_t};
use farhaul_terrain::{Spherical, tangent_toward};
use glam::{Mat3, Vec2, Vec3};

/// A length as so many of the planet's radii, but no more than so many metres.
#[derive(Clone, Copy)]
struct Length(f32, f32);

/// Along the barrier from the short way: to the safe crossing, and to the far pad.
const SAFE_CROSSING: Length = Length(2.3, 160.0);
const FAR_PAD_ALONG: Length = Length(1.0, 65.0);
/// From the barrier: to the far pad, the near pad and the door.
const FAR_PAD: Length = Length(1.0, 75.0);
const NEAR_PAD: Length = Length(0.72, 46.0);
const DOOR: Length = Length(0.85, 58.0);
/// Metres that the near pad is aside from the short way, so that the way has to be lined up.
const DOGLEG: f32 = 22.0;
/// How far the barrier and the road wander to each side.
const MEANDER: Length = Length(0.1, 12.0);
const BEND: Length = Length(0.22, 15.0);
/// Metres between the barrier's knots, at least; and between a road's bends.
const KNOT_SPACING: f32 = 38.0;
const BEND_SPACING: f32 = 27.0;
/// Metres to each side of a crossing that the barrier is straight, and that the road is.
const STRAIGHT: f32 = 13.0;
const LEAD_IN: f32 = 25.0;
/// A planet with a greater radius has a second safe crossing, this many metres further off the other way.
const LARGE: f32 = 90.0;
const SECOND_CROSSING: f32 = 70.0;
/// Metres from the door's middle to the end of a road, and to a house.
const DOORSTEP: f32 = 7.0;
const HOUSE: f32 = 13.0;
/// The cosine of the angle from a road within which no house stands, and the directions that are tried.
const CLEAR_OF_ROAD: f32 = 0.55;
const HOUSE_PLOTS: u8 = 7;
/// Metres from the short way to a fence, and to a mire's middle; and a mire's least and greatest radius.
const FENCE_OFFSET: f32 = 6.0;
const MIRE_OFFSET: f32 = 13.0;
const MIRE_RADIUS: (f32, f32) = (6.0, 9.0);

/// Works in a frame where the barrier is the equator, the short way is at longitude 0 and the door is in the north.
struct Surveyor {
    radius: f32,
    /// From that frame to the planet's.
    turn: Mat3,
    rand: Rand,
}

impl Surveyor {
    fn metres(&self, length: Length) -> f32 {
        (length.0 * self.radius).min(length.1)
    }

    /// So many metres along the barrier, and toward the door's side.
    fn point(&self, along: f32, across: f32) -> Vec3 {
        Spherical::from_degrees((across / self.radius).to_degrees(), (along / self.radius).to_degrees()).to_cartesian()
    }

    fn coordinates(&self, point: Vec3) -> Coordinates {
        let at = Spherical::from_cartesian(self.turn * point);
        Coordinates { latitude: at.latitude(), longitude: at.longitude() }
    }

    fn line(&self, points: impl IntoIterator<Item = Vec3>) -> Vec<Coordinates> {
        points.into_iter().map(|point| self.coordinates(point)).collect()
    }

    fn toward(&self, from: Vec3, to: Vec3, metres: f32) -> Vec3 {
        (from + tangent_toward(from, to) * metres / self.radius).normalize()
    }

    /// The barrier's knots, straight at these metres along it.
    fn barrier(&mut self, crossings: &[f32]) -> Vec<Vec3> {
        let round = TAU * self.radius;
        let mut stops: Vec<f32> = crossings.iter().map(|along| along.rem_euclid(round)).chain([round]).collect();
        stops.sort_by(f32::total_cmp);
        let mut knots = Vec::new();
        for &[from, to] in stops.array_windows() {
            let (start, length) = (from + STRAIGHT, to - from - 2.0 * STRAIGHT);
            let (pieces, meander) = ((length / KNOT_SPACING).floor().max(1.0), self.metres(MEANDER));
            knots.extend([Vec2::X * from, Vec2::X * start]);
            for piece in 1..pieces as u32 {
                knots.push(Vec2::new(start + length * piece as f32 / pieces, self.rand.between(-meander, meander)));
            }
            knots.push(Vec2::X * (to - STRAIGHT));
        }
        knots.into_iter().chain([Vec2::ZERO]).map(|knot| self.point(knot.x, knot.y)).collect()
    }

    /// The bends of a road between two points on one side, which keep back from the barrier.
    fn bends(&mut self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let (angle, aside) = (farhaul_terrain::arc_between(from, to), from.cross(to).normalize_or_zero());
        let (pieces, mut side) = ((angle * self.radius / BEND_SPACING).round(), 1.0);
        let least = self.point(0.0, LEAD_IN).z;
        let mut bend = |piece: u32| {
            let turns = angle / TAU * piece as f32 / pieces;
            let middle = from * cos_t(turns) + tangent_toward(from, to) * sin_t(turns);
            side = -side;
            let point = middle + aside * side * self.metres(BEND) * self.rand.between(0.5, 1.0) / self.radius;
            point.with_z((point.z * from.z.signum()).max(least).copysign(from.z)).normalize()
        };
        (1..pieces as u32).map(&mut bend).collect()
    }

    fn houses(&mut self, door: Vec3, roads_from: [Vec3; 2], country: &Country) -> Vec<PropPlacement> {
        let around = (0..HOUSE_PLOTS)
            .map(|plot| Spherical::from_cartesian(door).along(f32::from(plot) / f32::from(HOUSE_PLOTS)));
        let is_clear = |way: &Vec3| roads_from.iter().all(|&from| way.dot(tangent_toward(door, from)) < CLEAR_OF_ROAD);
        let house = |(way, model): (Vec3, &Id<_>)| {
            let point = self.toward(door, way, HOUSE);
            // Its front is its -y, and faces the door.
            let heading = heading_of(self.turn * way, self.turn * point);
            let color = *self.rand.choice(&country.roofs).unwrap_or(&country.cliff);
            PropPlacement { model: model.clone(), at: self.coordinates(point), heading, scale: 1.0, color }
        };
        around.filter(is_clear).zip(&country.houses).map(house).collect()
    }
}

impl Landscape {
    /// Adds what is generated, and returns the far pad.
    pub(super) fn generate(&mut self, planet: &Planet, country: &Country, near_pad_name: &str) -> Coordinates {
        let mut rand = Rand::chacha(mix_text(planet.seed, "last mile"));
        let (side, short_way) = (if rand.chance(0.5) { 1.0 } else { -1.0 }, country.short_way(planet));
        let mut it = Surveyor { radius: planet.radius, turn: Mat3::IDENTITY, rand };
        let safe = side * it.metres(SAFE_CROSSING);
        let far_pad = it.point(side * it.metres(FAR_PAD_ALONG), -it.metres(FAR_PAD));
        let (near_pad, door) = (it.point(-side * DOGLEG, -it.metres(NEAR_PAD)), it.point(0.0, it.metres(DOOR)));

        let pad = planet.pad.as_ref().map_or(Vec3::X, Coordinates::direction);
        let frame = |up: Vec3, ahead: Vec3| Mat3::from_cols(up, ahead, up.cross(ahead));
        let onward = tangent_toward(far_pad, door + it.point(safe, 0.0) + it.point(0.0, 0.0));
        it.turn =
            frame(pad, Spherical::from_cartesian(pad).along(country.bearing)) * frame(far_pad, onward).transpose();

        let safe_way = if country.barrier == BarrierKind::Ridge { WayAcross::Pass } else { WayAcross::Bridge };
        let second = (planet.radius > LARGE).then_some((-safe - side * SECOND_CROSSING, safe_way));
        let crossings: Vec<_> = [(0.0, short_way), (safe, safe_way)].into_iter().chain(second).collect();
        let knots = it.barrier(&Vec::from_iter(crossings.iter().map(|crossing| crossing.0)));
        let (through, height) = (it.line(knots), country.barrier_height);
        match country.barrier {
            BarrierKind::Ridge => self.ridges.push(Ridge { through, width: 5.0, height }),
            kind => self.rivers.push(River { through, width: 6.0, banks: height, dry: kind == BarrierKind::Gorge }),
        }
        let placed = |&(along, kind)| CrossingPlacement { kind, at: it.coordinates(it.point(along, -1.0)) };
        self.crossings.extend(crossings.iter().map(placed));

        let over = [-LEAD_IN, -STRAIGHT, STRAIGHT, LEAD_IN].map(|across| it.point(safe, across));
        let (before, after) = (it.bends(far_pad, over[0]), it.bends(over[3], door));
        let last_bend = after.last().copied().unwrap_or(over[3]);
        let winding = [far_pad].into_iter().chain(before).chain(over).chain(after);
        let winding = it.line(winding.chain([it.toward(door, last_bend, DOORSTEP)]));
        let corner = [(DOGLEG / 3.0, it.metres(NEAR_PAD) - 1.0), (0.0, it.metres(NEAR_PAD) - DOGLEG / 2.0), (0.0, 0.0)];
        let corner = corner.map(|(along, across)| it.point(-side * along, -across));
        let straight = it.line([near_pad].into_iter().chain(corner).chain([it.toward(door, corner[2], DOORSTEP)]));
        self.roads.extend([Road { through: winding, width: 4.6 }, Road { through: straight, width: 3.4 }]);

        let (first, last) = (LEAD_IN, it.metres(DOOR) - HOUSE - DOORSTEP);
        if last > first + FENCE_OFFSET {
            let through = it.line([first, last].map(|across| it.point(-side * FENCE_OFFSET, across)));
            self.fences.push(Fence { through, model: Id::new("fence") });
        }
        let beside = [(side, -LEAD_IN), (1.2 * side, -it.metres(NEAR_PAD)), (side, LEAD_IN), (-side, -LEAD_IN)];
        for (along, across) in beside {
            let radius = it.rand.between(MIRE_RADIUS.0, MIRE_RADIUS.1);
            self.mires.push(Mire {
                kind: country.mire,
                at: it.coordinates(it.point(along * MIRE_OFFSET, across)),
                radius,
            });
        }
        self.props.extend(it.houses(door, [last_bend, corner[2]], country));
        self.pads.push(Pad { name: near_pad_name.into(), at: it.coordinates(near_pad) });
        self.spots.entry(country.door.clone()).or_insert(it.coordinates(door));
        it.coordinates(far_pad)
    }
}

impl Country {
    fn short_way(&self, planet: &Planet) -> WayAcross {
        self.short_ways[(mix_text(planet.seed, "short way") % self.short_ways.len() as u64) as usize]
    }
}

impl Planet {
    /// The kinds of risky way across that it has, as far as can be told without building it.
    pub fn short_ways(&self, country: &Country) -> Vec<WayAcross> {
        let Some(landscape) = &self.landscape else { return Vec::new() };
        let listed = landscape.crossings.iter().map(|crossing| crossing.kind);
        let mut kinds = Vec::new();
        for kind in listed.chain(landscape.generated.then(|| country.short_way(self))) {
            kinds.extend((!kind.is_safe() && !kinds.contains(&kind)).then_some(kind));
        }
        kinds
    }
}
