//! Where a structure would stand, and why it could not.

use super::village::CENTRE_RADIUS;
use super::{BUILDING, Lot, Surface};
use crate::{Content, Function, Structure};
use farhaul_terrain::shaping::{Crossing, CrossingKind};
use glam::{Quat, Vec3};

/// The steepest ground, in metres a metre, that is firm; and the steepest road or bridge.
const FIRM_SLOPE: f32 = 0.5;
const STEEPEST_WAY: f32 = 0.3;
/// Metres over the water that ground is dry.
const FREEBOARD: f32 = 0.1;
/// Metres that builders will dig or fill.
pub(super) const EARTHWORKS: f32 = 1.3;
/// Metres between the points at which the ground is tried, and of firm ground that the end of a span needs.
const STRIDE: f32 = 0.5;
const FOOTING: f32 = 3.0;
/// Metres from the rover: to the near edge of a plan, and to the furthest brink that a span is aimed at.
const ARMS_LENGTH: f32 = 4.5;
const FURTHEST_BRINK: f32 = 20.0;
/// Metres from its middle to each end: the least for any span, and for one over level ground.
const SHORTEST: f32 = 3.0;
const OVER_NOTHING: f32 = 5.0;
/// Metres that a lift's platform clears the ground by, and the most that it rises.
const HEADROOM: f32 = 1.5;
const TALLEST_LIFT: f32 = 14.0;
/// Metres that a rover jumps from a ramp.
const LONGEST_JUMP: f32 = 12.0;
/// Metres to each side of a road's middle line, and from a pad's middle to its edge.
const ROAD_HALF_WIDTH: f32 = 2.3;
const PAD_RADIUS: f32 = 5.0;
/// Metres between solid things, which a rover can pass through.
const AISLE: f32 = 3.0;
/// Metres: from a mine's edge to its seam, and from a plan to where a rover can get.
const SEAM_RANGE: f32 = 12.0;
const WORKING_RANGE: f32 = 6.0;
/// Metres of steep ground that are worth a span.
const REAL_GAP: f32 = 5.0;
/// The metres to the right and ahead, and the degrees to the left, by which a span may be moved to fit, least first.
const SHIFTS: [(f32, f32); 8] =
    [(0.0, 0.0), (-4.0, 0.0), (4.0, 0.0), (0.0, 7.0), (-4.0, 7.0), (4.0, 7.0), (-8.0, 4.0), (8.0, 4.0)];
const TURNS: [f32; 7] = [0.0, -12.0, 12.0, -24.0, 24.0, -36.0, 36.0];

impl Function {
    /// Whether it is driven along.
    fn is_a_way(&self) -> bool {
        matches!(self, Self::Bridge(_) | Self::Lift(_) | Self::Ramp | Self::Road(_))
    }

    fn is_flat(&self) -> bool {
        matches!(self, Self::Road(_) | Self::Pad)
    }
}

impl Structure {
    /// Metres to each side of its middle line.
    fn half_width(&self, content: &Content) -> f32 {
        match self.function {
            Function::Bridge(_) => CrossingKind::Bridge.width() / 2.0,
            Function::Lift(_) => CrossingKind::Lift.width() / 2.0,
            Function::Ramp => CrossingKind::Ramp.width() / 2.0,
            Function::Road(_) => ROAD_HALF_WIDTH,
            Function::Pad => PAD_RADIUS,
            Function::Settlement(_) => CENTRE_RADIUS,
            _ => self.model.as_ref().and_then(|id| content.get(id)).map_or(0.0, |model| model.radius).max(STRIDE),
        }
    }
}

/// From `from` to `to`, a stride at a time.
fn strides(from: f32, to: f32) -> impl Iterator<Item = f32> + Clone {
    (0..=((to - from) / STRIDE).max(0.0) as u32).map(move |stride| from + stride as f32 * STRIDE)
}

impl Surface {
    pub(super) fn is_dry(&self, point: Vec3) -> bool {
        self.sea_at(point).is_none()
            && (!self.has_depths() || self.terrain.radius_at(point) > self.planet.radius + FREEBOARD)
    }

    fn is_firm(&self, point: Vec3) -> bool {
        self.terrain.slope(self.terrain.vertex_at(point)) <= FIRM_SLOPE && self.is_dry(point)
    }

    /// The first of these metres along a line at which firm ground begins, going the way that `sign` says.
    fn footing(&self, line: &Lot, sign: f32, mut metres: impl Iterator<Item = f32>) -> Option<f32> {
        metres.find(|at| [0.0, 0.5, 1.0].iter().all(|share| self.is_firm(line.along(sign * (at + share * FOOTING)))))
    }

    /// The middle and the heading of a structure that is placed from a rover. A span is aimed at the first gap ahead.
    pub fn aim(&self, structure: &Structure, rover: Vec3, forward: Vec3, content: &Content) -> (Vec3, Vec3) {
        let line = Lot::round(self.terrain.ground_at(rover), forward, 0.0);
        let gap = |longest: f32| {
            let brink = strides(FOOTING, FURTHEST_BRINK).find(|at| !self.is_firm(line.along(*at)))?;
            Some(brink.midpoint(self.footing(&line, 1.0, strides(brink, brink + longest)).unwrap_or(brink + longest)))
        };
        let metres = match structure.function {
            Function::Bridge(longest) => gap(longest).unwrap_or(ARMS_LENGTH + OVER_NOTHING),
            Function::Lift(longest) => gap(longest).unwrap_or(ARMS_LENGTH + longest / 2.0 - FOOTING),
            Function::Road(length) => length / 2.0,
            Function::Ramp => ARMS_LENGTH + Crossing::RAMP_LENGTH / 2.0,
            _ => ARMS_LENGTH + structure.half_width(content),
        };
        let middle = line.along(metres);
        (middle, -farhaul_terrain::tangent_toward(middle, line.middle))
    }

    /// The same, but a span is turned and shifted a little if it then fits over water, or failing that over a real gap.
    /// It may take some milliseconds.
    pub fn aim_kindly(&self, structure: &Structure, rover: Vec3, forward: Vec3, content: &Content) -> (Vec3, Vec3) {
        let (straight, up) = (self.aim(structure, rover, forward, content), rover.normalize());
        if !matches!(structure.function, Function::Bridge(_) | Function::Lift(_)) {
            return straight;
        }
        let stands = SHIFTS.map(|(right, ahead)| rover + forward.cross(up) * right + forward * ahead);
        let ways = TURNS.map(|degrees| Quat::from_axis_angle(up, degrees.to_radians()) * forward);
        let aims = stands.into_iter().flat_map(|stand| ways.map(|way| self.aim(structure, stand, way, content)));
        let mut over_a_gap = None;
        for (middle, ahead) in aims.filter(|(middle, _)| !self.is_firm(*middle)) {
            let (lot, None) = self.fit(structure, middle, ahead, content) else { continue };
            if lot.points().any(|point| !self.is_dry(point)) {
                return (middle, ahead);
            }
            let unfirm =
                lot.points().filter(|point| !self.is_firm(*point)).count() as f32 / lot.points().count() as f32;
            if unfirm * 2.0 * lot.half_length >= REAL_GAP {
                over_a_gap.get_or_insert((middle, ahead));
            }
        }
        over_a_gap.unwrap_or(straight)
    }

    /// The lot that a structure would take with its middle there, and why it could not stand on it.
    pub fn fit(&self, structure: &Structure, middle: Vec3, ahead: Vec3, content: &Content) -> (Lot, Option<String>) {
        let line = Lot::round(self.terrain.ground_at(middle), ahead, structure.half_width(content));
        let (lot, fault) = match structure.function {
            Function::Bridge(longest) => self.span(&line, longest, false),
            Function::Lift(longest) => self.span(&line, longest, true),
            Function::Road(length) => self.strip(self.on_the_ground(&line, [-length / 2.0, length / 2.0])),
            Function::Ramp => self.ramp_at(&line),
            _ => (line, self.plot_fault(&line)),
        };
        let length = match structure.function {
            Function::Bridge(longest) | Function::Lift(longest) => longest,
            _ => 0.0,
        };
        let misfit = fault.map(|key| content.say(key, &[("n", &length)]));
        (lot, misfit.or_else(|| self.clash(&structure.function, &lot, content)))
    }

    fn on_the_ground(&self, line: &Lot, ends: [f32; 2]) -> Lot {
        Lot::between(ends.map(|metres| self.terrain.ground_at(line.along(metres))), line.half_width)
    }

    /// The most metres that the ground is above a lot's line.
    fn rise_over(&self, lot: &Lot) -> f32 {
        lot.points().map(|point| self.terrain.radius_at(point) - point.length()).fold(0.0, f32::max)
    }

    fn span(&self, line: &Lot, longest: f32, is_lift: bool) -> (Lot, Option<&'static str>) {
        let least = match (self.is_firm(line.middle), is_lift) {
            (false, _) => SHORTEST,
            (true, false) => OVER_NOTHING.min(longest / 2.0),
            (true, true) => (longest / 2.0 - FOOTING).max(SHORTEST),
        };
        let [near, far] = [-1.0, 1.0].map(|sign| self.footing(line, sign, strides(least, longest)));
        let Some((near, far)) = near.zip(far).filter(|(near, far)| near + far <= longest) else {
            return (Lot { half_length: longest / 2.0, ..*line }, Some("misfit.too_wide"));
        };
        let lot = self.on_the_ground(line, [-near, far]);
        let rise = self.rise_over(&lot);
        let lot = Lot { clearance: if is_lift { rise + HEADROOM } else { 0.0 }, ..lot };
        let fault = match is_lift {
            true => (lot.clearance > TALLEST_LIFT).then_some("misfit.too_high"),
            false if rise > EARTHWORKS => Some("misfit.hill"),
            false => (lot.grade.abs() > STEEPEST_WAY).then_some("misfit.uneven_banks"),
        };
        (lot, fault)
    }

    fn strip(&self, lot: Lot) -> (Lot, Option<&'static str>) {
        let is_uneven = |point: Vec3| (self.terrain.radius_at(point) - point.length()).abs() > EARTHWORKS;
        let fault = match () {
            _ if !lot.points().all(|point| self.is_dry(point)) => Some("misfit.wet"),
            _ => (lot.grade.abs() > STEEPEST_WAY || lot.points().any(is_uneven)).then_some("misfit.steep"),
        };
        (lot, fault)
    }

    /// It is level. It is a way across if there is a gap beyond its lip that a rover can jump.
    fn ramp_at(&self, line: &Lot) -> (Lot, Option<&'static str>) {
        let half_length = Crossing::RAMP_LENGTH / 2.0;
        let middle = line.middle.normalize() * self.terrain.radius_at(line.along(-half_length));
        let beyond = strides(half_length, half_length + LONGEST_JUMP);
        let brink = beyond.clone().find(|at| !self.is_firm(line.along(*at)));
        let landing = brink.and_then(|brink| beyond.filter(|at| *at > brink).find(|at| self.is_firm(line.along(*at))));
        let lot = Lot { middle, half_length, clearance: landing.map_or(0.0, |at| at - half_length), ..*line };
        match self.strip(lot) {
            (lot, None) if self.rise_over(&Lot { middle: lot.along(2.0 * half_length), ..lot }) > 2.0 * EARTHWORKS => {
                (lot, Some("misfit.hill"))
            }
            found => found,
        }
    }

    pub(super) fn plot_fault(&self, lot: &Lot) -> Option<&'static str> {
        let rim = [lot.ahead, lot.right(), -lot.ahead, -lot.right()].map(|way| lot.middle + way * lot.half_width);
        let is_uneven = |point: &Vec3| (self.terrain.radius_at(*point) - lot.middle.length()).abs() > EARTHWORKS;
        match () {
            _ if !rim.iter().chain([&lot.middle]).all(|point| self.is_dry(*point)) => Some("misfit.wet"),
            _ => (!self.is_firm(lot.middle) || rim.iter().any(is_uneven)).then_some("misfit.steep"),
        }
    }

    /// What else is there, in words.
    fn clash(&self, function: &Function, lot: &Lot, content: &Content) -> Option<String> {
        let (wide, room) = (lot.with_approaches(function), if function.is_a_way() { 0.0 } else { AISLE });
        let blocked_by = |name: &str| Some(content.say("misfit.in_the_way", &[("name", &name)]));
        let is_road = matches!(function, Function::Road(_));
        let solid_sites = self.sites.iter().filter(|site| site.model.radius > 0.0 || !site.gates.is_empty());
        if let Some(site) = solid_sites.clone().find(|site| wide.is_within(site.position, site.model.radius + room)) {
            return blocked_by(&site.name);
        }
        for other in &self.structures {
            let theirs = &other.structure.function;
            let may_meet = |a: &Function, b: &Function| matches!(a, Function::Road(_)) && (b.is_a_way() || b.is_flat());
            let clashes = match (function.is_a_way(), theirs.is_a_way()) {
                _ if may_meet(function, theirs) || may_meet(theirs, function) => false,
                (true, true) => lot.comes_within(&other.lot, 0.0),
                (false, false) => lot.comes_within(&other.lot, AISLE),
                _ => wide.comes_within(&other.lot.with_approaches(theirs), 0.0),
            };
            if clashes {
                let village = self.villages.iter().find(|it| it.site == other.site);
                return blocked_by(village.map_or(&other.structure.name, |it| &it.name));
            }
        }
        let is_kept = |(at, radius): (Vec3, f32)| lot.is_within(at, radius);
        if let Some(village) = self.villages.iter().find(|it| !is_road && it.ground.circles().any(is_kept)) {
            return Some(content.say("misfit.village", &[("name", &village.name)]));
        }
        let buildings = self.props.iter().filter(|prop| prop.radius() >= BUILDING).chain(self.village_buildings());
        let gates = solid_sites.flat_map(|site| &site.gates);
        let is_spanned = |crossing: &Crossing| {
            lot.points().any(|point| {
                crossing.is_beside(point, lot.half_width) && crossing.locate(point).y.abs() < crossing.half_span
            })
        };
        let key = match function {
            _ if buildings.into_iter().any(|prop| wide.is_within(prop.position, prop.radius())) => "misfit.building",
            _ if self.geysers.iter().any(|mouth| wide.is_within(*mouth, AISLE)) => "misfit.geyser",
            // A rover is set down just beyond the edge.
            _ if !is_road && self.pads.iter().any(|pad| lot.is_within(pad.1, PAD_RADIUS + AISLE)) => "misfit.pad",
            _ if !is_road && gates.into_iter().any(|gate| lot.is_within(*gate, AISLE)) => "misfit.gate",
            _ if self.crossings().iter().any(is_spanned) => "misfit.crossing",
            _ if !function.is_a_way() && !function.is_flat() && self.is_on_a_way(lot) => "misfit.road",
            _ if !self.roads.come_near(&self.terrain, lot.ends()[0], lot.half_width + WORKING_RANGE) => {
                "misfit.unreachable"
            }
            Function::Mine(kind, ..)
                if !self.sites.iter().any(|it| it.kind == *kind && lot.is_within(it.position, SEAM_RANGE)) =>
            {
                let name = content.get(kind).map_or(kind.as_str(), |site| &site.name);
                return Some(content.say("misfit.no_seam", &[("name", &name), ("n", &SEAM_RANGE)]));
            }
            _ => return None,
        };
        Some(content.say(key, &[]))
    }

    fn is_on_a_way(&self, lot: &Lot) -> bool {
        self.roads.shaped().is_in_the_way(&self.terrain, lot.middle, lot.half_width)
    }

    /// Whether the ground is still much as it was when a lot was fitted to it.
    pub fn bears(&self, lot: &Lot) -> bool {
        let is_level_with = |point: Vec3| (self.terrain.radius_at(point) - point.length()).abs() < 3.0 * EARTHWORKS;
        lot.ends().into_iter().all(|end| is_level_with(end) && self.is_dry(end))
    }

    /// The name of a site or a pad that a rover can get to here, and could not on `after`.
    pub fn cut_off_in(&self, after: &Self, content: &Content) -> Option<String> {
        let sites = self.sites.iter().filter(|site| after.sites.iter().any(|it| it.id == site.id)).flat_map(|site| {
            site.gates.iter().chain([&site.position]).map(|at| (*at, site.model.radius, site.name.as_str()))
        });
        let pads = after.pads.iter().map(|(name, at)| (*at, 0.0, name.as_deref().unwrap_or(content.text("pad.far"))));
        let is_near =
            |surface: &Self, at, radius| surface.roads.come_near(&surface.terrain, at, radius + WORKING_RANGE);
        let mut lost =
            sites.chain(pads).filter(|&(at, radius, _)| is_near(self, at, radius) && !is_near(after, at, radius));
        lost.next().map(|(.., name)| name.to_owned())
    }

    /// Whether a rover at a point could drive back to the ship.
    pub fn has_way_from(&self, point: Vec3) -> bool {
        self.roads.come_near(&self.terrain, point, AISLE)
    }
}
