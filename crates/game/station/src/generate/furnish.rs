//! Puts props and people in a generated station.
//!
//! Props keep a gap from each other, from the walls and from the corridors' lines, so they can never
//! close a way.

use super::PAD_RADIUS;
use super::layouts::{Chamber, Plan};
use bevy::prelude::*;
use farhaul_content::{Content, Culture, Furnishing, Id, Person, Posture, Prop, Purpose, Routine, Station};
use farhaul_math::{Rand, closest_on_segment, heading_toward, nose, turned};

/// Units.
const GAP: f32 = 12.0;
const LANE_HALF_WIDTH: f32 = 16.0;
const BODY_ROOM: f32 = 16.0;
const RADIUS_PER_PROP: f32 = 14.0;
/// From the entrance to the runner: toward the door, and aside.
const RUNNER: Vec2 = Vec2::new(30.0, 46.0);
/// A post that is this share of its room's radius from every corridor is as good as any further off.
const OUT_OF_THE_WAY: f32 = 0.7;
/// Turns.
const TOWARD_THE_VIEWER: f32 = 0.5;
/// The chance that a seat is taken.
const SEATED: f32 = 0.65;

struct Fitter<'a> {
    station: &'a mut Station,
    plan: &'a Plan,
    culture: &'a Culture,
    content: &'a Content,
    /// Circles of floor that are spoken for.
    taken: Vec<(Vec2, f32)>,
}

pub(super) fn furnish(station: &mut Station, plan: &Plan, culture: &Culture, content: &Content, rand: &mut Rand) {
    let mut fitter = Fitter { station, plan, culture, content, taken: Vec::new() };
    let mut stops = Vec::new();
    for chamber in &plan.chambers {
        match chamber.purpose {
            Purpose::Dock => fitter.berth(chamber, rand),
            Purpose::Hall => fitter.centrepiece(chamber),
            service => fitter.counter(chamber, service, rand),
        }
        for index in 0..if chamber.is_cavern { 4 } else { 2 } {
            match fitter.claim(chamber, BODY_ROOM, 0.3, rand) {
                // The way to anywhere else in the dock could lead through the ship.
                _ if index == 0 && chamber.purpose == Purpose::Dock => stops.push(fitter.station.entrance),
                Some(spot) if index == 0 => stops.push(spot),
                spot => fitter.station.people.extend(spot.map(|at| Person::new(culture.people_names.roll(rand), at))),
            }
        }
        fitter.scatter(chamber, rand);
    }
    rand.shuffle(&mut stops);
    for round in stops.chunks_exact(2) {
        let mut worker = Person::new(culture.people_names.roll(rand), round[1]);
        (worker.routine, worker.posture) = (Routine::Rounds(round.to_vec()), Posture::Carrying);
        fitter.station.people.push(worker);
    }
    fitter.seat(rand);
}

impl Fitter<'_> {
    fn lane_distance(&self, point: Vec2) -> f32 {
        self.plan
            .corridors
            .iter()
            .map(|&(a, b)| closest_on_segment(point, a, b).distance(point))
            .fold(f32::MAX, f32::min)
    }

    fn reach_of(&self, prop: &Id<Prop>) -> Option<f32> {
        self.content.get(prop)?.footprint.polygon().points().iter().map(|corner| corner.length()).reduce(f32::max)
    }

    /// The room's feature, if it is small enough to walk round.
    fn feature(&self, chamber: &Chamber) -> Option<(Id<Prop>, f32)> {
        let prop = self.culture.rooms.get(&chamber.purpose)?.feature.as_ref()?;
        Some((prop.clone(), self.reach_of(prop).filter(|&reach| reach < chamber.radius * 0.55)?))
    }

    fn berth(&mut self, dock: &Chamber, rand: &mut Rand) {
        let door = self.plan.corridors.iter().find(|(_, to)| *to == dock.centre).map_or(Vec2::ZERO, |(from, _)| *from);
        self.station.berth = Some(dock.centre);
        self.station.entrance = dock.centre.move_towards(door, PAD_RADIUS + GAP);
        self.taken.extend([(dock.centre, PAD_RADIUS - GAP), (self.station.entrance, BODY_ROOM)]);
        if let Some(style) = self.culture.rooms.get(&Purpose::Dock).filter(|style| style.dialogue.is_some()) {
            let at = self.station.entrance + (door - dock.centre).normalize_or_zero().rotate(RUNNER);
            let mut runner = Person::new(self.culture.people_names.roll(rand), at);
            (runner.title, runner.dialogue, runner.routine) =
                (style.keeper.clone(), style.dialogue.clone(), Routine::Stand);
            self.taken.push((at, BODY_ROOM));
            self.station.people.push(runner);
        }
    }

    fn seat(&mut self, rand: &mut Rand) {
        let floor = self.station.floor(self.content);
        for table in &self.station.props {
            for &seat in self.content.get(&table.prop).into_iter().flat_map(|prop| &prop.seats) {
                let at = table.at + turned(seat, table.heading);
                // Floor beyond the seat shows that it is not in a pocket between two props.
                let has_room =
                    (0..8).all(|way| floor.contains(at.move_towards(table.at, -GAP) + nose(way as f32 / 8.0) * GAP));
                if has_room && floor.contains(at) && self.lane_distance(at) > LANE_HALF_WIDTH && rand.chance(SEATED) {
                    let mut sitter = Person::new(self.culture.people_names.roll(rand), at);
                    (sitter.routine, sitter.posture) = (Routine::Stand, Posture::Sitting);
                    sitter.facing = Some(heading_toward(table.at - at));
                    self.station.people.push(sitter);
                }
            }
        }
    }

    fn centrepiece(&mut self, hall: &Chamber) {
        if let Some((prop, reach)) = self.feature(hall) {
            self.station.props.push(Furnishing::new(prop, hall.centre, TOWARD_THE_VIEWER));
            self.taken.push((hall.centre, reach));
        }
    }

    /// The keeper stands by a wall that is far from the doors, behind the room's feature.
    fn counter(&mut self, room: &Chamber, service: Purpose, rand: &mut Rand) {
        let post = |heading: f32| room.centre + nose(heading) * (room.radius - 1.5 * BODY_ROOM);
        // Of equals the last is taken, and at the top of a room they face the viewer.
        let heading = [0.5, 0.25, 0.75, 0.0]
            .into_iter()
            .max_by_key(|&heading| self.lane_distance(post(heading)).min(room.radius * OUT_OF_THE_WAY) as u32)
            .unwrap_or(0.0);
        let mut keeper = Person::new(self.culture.people_names.roll(rand), post(heading));
        keeper.service = Some(service);
        self.taken.extend([(keeper.at, BODY_ROOM), (room.centre, BODY_ROOM)]);
        if let Some((prop, reach)) = self.feature(room) {
            let behind = self.content.get(&prop).map_or(reach, |prop| -prop.footprint.polygon().bounds().min.y);
            let at = keeper.at - nose(heading) * (behind + GAP / 2.0);
            self.station.props.push(Furnishing::new(prop, at, heading - 0.5));
            self.taken.push((at, reach));
        }
        self.station.people.push(keeper);
    }

    fn scatter(&mut self, chamber: &Chamber, rand: &mut Rand) {
        let Some(style) = self.culture.rooms.get(&chamber.purpose) else { return };
        for _ in 0..(chamber.radius / RADIUS_PER_PROP) as u32 {
            let Some((prop, reach)) =
                rand.choice(&style.props).ok().and_then(|prop| Some((prop, self.reach_of(prop)?)))
            else {
                continue;
            };
            if let Some(at) = self.claim(chamber, reach, 0.6, rand) {
                self.station.props.push(Furnishing::new(prop.clone(), at, TOWARD_THE_VIEWER));
            }
        }
    }

    /// Finds and takes a free circle, at least `outward` of the way to the wall.
    fn claim(&mut self, chamber: &Chamber, reach: f32, outward: f32, rand: &mut Rand) -> Option<Vec2> {
        let room = chamber.radius - reach;
        let mut spots =
            (0..24).map(|_| chamber.centre + nose(rand.random()) * room * rand.between(outward, 1.0).sqrt());
        let is_free = |&spot: &Vec2| {
            self.lane_distance(spot) > reach + LANE_HALF_WIDTH
                && self.taken.iter().all(|&(at, size)| at.distance(spot) > size + reach + GAP / 3.0)
        };
        let spot = spots.find(is_free).filter(|_| room > 0.0)?;
        self.taken.push((spot, reach));
        Some(spot)
    }
}
