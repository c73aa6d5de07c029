//! Lit beacons, the lanes between them, and the way along those.

use crate::body::check_position;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, PlaceId, Way};
use farhaul_math::{Position, closest_on_segment};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Lanes>("lanes").saved_resource::<Routing>("routing").sim_message::<HandedOver>();
}

/// A route counts a unit off the lanes as this many on them.
const OFF_LANE_COST: f32 = 3.0;
/// Units. A shorter trip never goes out of its way for a lane.
const SHORT_TRIP: f32 = 7000.0;

/// How the autopilot gets to the [`Course`](crate::Course)'s target.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Routing {
    /// The way that the player has chosen.
    pub way: Way,
    /// The number of the last storm or flare that it handed over for. It does so once for each.
    pub warned_of: Option<u64>,
}

impl Section for Routing {}

/// The autopilot has given the player the controls, for the weather or an encounter. Engaging it again flies on.
#[derive(Message, Clone, Copy, Debug)]
pub struct HandedOver;

/// A beacon that is lit.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LitBeacon {
    /// The place that keeps it.
    pub place: PlaceId,
    /// That place's name.
    pub name: String,
    /// Where it floats.
    pub at: Position,
    /// The index of the earlier beacon that its lane runs to.
    pub joins: Option<usize>,
    /// The share of that lane that its light has run along. Ships use it at 1.
    pub opened: f32,
    /// Whether the player towed it there.
    #[serde(default)]
    pub is_built: bool,
    /// Further units that its light reaches.
    #[serde(default)]
    pub shine: f32,
}

/// Every lit beacon, in the order that they were lit.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut, Serialize, Deserialize)]
pub struct Lanes(Vec<LitBeacon>);

impl Section for Lanes {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.0.truncate(Self::MOST_BEACONS);
        for (index, beacon) in self.0.iter_mut().enumerate() {
            (beacon.joins, beacon.opened) = (beacon.joins.filter(|it| *it < index), beacon.opened.clamp(0.0, 1.0));
        }
        self.0.iter().try_for_each(|beacon| check_position(beacon.at))
    }
}

/// A lane, from the later of its beacons.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lane {
    /// Where it starts.
    pub from: Position,
    /// From there to as far as it is lit.
    pub span: Vec2,
    /// The indices of its beacons.
    ends: [usize; 2],
}

impl Lane {
    /// The point on its middle line that is nearest to another.
    pub fn nearest(&self, to: Position) -> Position {
        self.from + closest_on_segment(to - self.from, Vec2::ZERO, self.span)
    }
}

/// What it costs to reach the goal from a beacon, and how.
#[derive(Clone, Copy)]
enum Onward {
    Beacon(usize),
    /// Along one of its own lanes to here, and then straight.
    Exit(Position),
}

impl Lanes {
    /// No more can be lit than this.
    pub const MOST_BEACONS: usize = 400;

    /// The index of the lit beacon that one at this point would join.
    pub fn partner(&self, at: Position, reach: f32) -> Option<usize> {
        let gaps = self.0.iter().map(|beacon| (beacon.at - at).length()).enumerate();
        gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Lights a place's beacon, unless it is lit. Its lane has yet to open.
    pub fn light(&mut self, place: &PlaceId, name: &str, at: Position, reach: f32) {
        if self.0.len() < Self::MOST_BEACONS && self.0.iter().all(|beacon| beacon.place != *place) {
            let joins = self.partner(at, reach);
            let (place, name) = (place.clone(), name.into());
            self.0.push(LitBeacon { place, name, at, joins, opened: 0.0, is_built: false, shine: 0.0 });
        }
    }

    /// Each lane, as far as it is lit.
    pub fn lanes(&self) -> impl Iterator<Item = Lane> + '_ {
        self.0.iter().enumerate().filter(|(_, beacon)| beacon.opened > 0.0).filter_map(|(index, beacon)| {
            let other = beacon.joins?;
            Some(Lane { from: beacon.at, span: (self.0[other].at - beacon.at) * beacon.opened, ends: [index, other] })
        })
    }

    /// Units from a point to the middle of the nearest lane.
    pub fn gap(&self, at: Position) -> f32 {
        self.lanes().map(|lane| (lane.nearest(at) - at).length()).fold(f32::INFINITY, f32::min)
    }

    /// Where a trip joins the lanes, each beacon that it passes, and where it leaves them. It is empty if no lane is
    /// worth the detour. From any point of a route, the rest of it is the route, so a pilot need remember nothing.
    pub fn route(&self, from: Position, to: Position) -> Vec<Position> {
        let apart = |a: Position, b: Position| (a - b).length();
        let open: Vec<_> = self.lanes().filter(|lane| self.0[lane.ends[0]].opened >= 1.0).collect();
        if apart(from, to) < SHORT_TRIP || open.is_empty() {
            return Vec::new();
        }
        let by_exit = |lane: &Lane, start: Position| {
            let exit = lane.nearest(to);
            (apart(start, exit) + OFF_LANE_COST * apart(exit, to), Onward::Exit(exit))
        };
        let mut onward = vec![(f32::INFINITY, Onward::Exit(to)); self.0.len()];
        let offer =
            |best: &mut (f32, Onward), other: (f32, Onward)| *best = if other.0 < best.0 { other } else { *best };
        for (lane, end) in open.iter().flat_map(|lane| lane.ends.map(|end| (lane, end))) {
            offer(&mut onward[end], by_exit(lane, self.0[end].at));
        }
        // Each beacon joins an earlier one, so one pass inward and one outward settle every cost.
        let inward = open.iter().rev().map(|lane| (lane, lane.ends[1], lane.ends[0]));
        for (lane, here, next) in inward.chain(open.iter().map(|lane| (lane, lane.ends[0], lane.ends[1]))) {
            let through = (onward[next].0 + lane.span.length(), Onward::Beacon(next));
            offer(&mut onward[here], through);
        }
        let ways = open.iter().flat_map(|lane| {
            let entry = lane.nearest(from);
            let [first, second] =
                lane.ends.map(|end| (apart(entry, self.0[end].at) + onward[end].0, Onward::Beacon(end)));
            [by_exit(lane, entry), first, second]
                .map(|(cost, step)| (cost + OFF_LANE_COST * apart(from, entry), entry, step))
        });
        let best = ways.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|way| way.0 < OFF_LANE_COST * apart(from, to));
        let Some((_, entry, first)) = best else { return Vec::new() };
        let next = |step: &Onward| if let Onward::Beacon(index) = *step { Some(onward[index].1) } else { None };
        let points = std::iter::successors(Some(first), next).take(self.0.len() + 1).map(|step| match step {
            Onward::Beacon(index) => self.0[index].at,
            Onward::Exit(exit) => exit,
        });
        [entry].into_iter().chain(points).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32, y: f32) -> Position {
        Position::default() + Vec2::new(x, y) * 1000.0
    }

    fn lit(points: &[(f32, f32)]) -> Lanes {
        let mut lanes = Lanes::default();
        for (index, &(x, y)) in points.iter().enumerate() {
            lanes.light(&PlaceId::new(index.to_string()), "", at(x, y), 50_000.0);
            lanes[index].opened = 1.0;
        }
        lanes
    }

    #[test]
    fn a_route_takes_the_branches_that_lead_there_in_either_direction() {
        let lanes = lit(&[(0.0, 0.0), (36.0, 0.0), (72.0, 0.0), (36.0, 36.0), (36.0, 72.0), (500.0, 0.0)]);
        let mut way = vec![at(60.0, 0.0), at(36.0, 0.0), at(36.0, 36.0), at(36.0, 60.0)];
        assert_eq!(lanes.route(at(60.0, -3.0), at(33.0, 60.0)), way);
        way.reverse();
        assert_eq!(lanes.route(at(33.0, 60.0), at(60.0, -3.0)), way);
        assert_eq!(lanes[5].joins, None);
    }

    #[test]
    fn no_lane_is_taken_that_is_out_of_the_way_or_not_yet_open() {
        let mut lanes = lit(&[(0.0, 0.0), (36.0, 0.0)]);
        assert_eq!(lanes.route(at(0.0, 40.0), at(36.0, 40.0)), []);
        assert_eq!(lanes.route(at(0.0, 0.0), at(6.0, 0.0)), []);
        lanes[1].opened = 0.9;
        assert_eq!(lanes.route(at(0.0, 0.0), at(36.0, 0.0)), []);
    }
}
