//! A way through rocks that lie too close together for any straight line: A* on a grid round the ship.

use crate::lookout::Hazard;
use bevy::prelude::*;
use farhaul_math::closest_on_segment;
use farhaul_nav::{Cell, Grid, Search};

/// Units across a cell, and cells from the ship to the grid's edge.
const CELL: f32 = 32.0;
const CELLS_OUT: i32 = 44;
const SIDE: i32 = 2 * CELLS_OUT + 1;
/// Units that the grid reaches.
pub(crate) const REACH: f32 = CELL * CELLS_OUT as f32;
/// Units of room to leave beside each rock, tried in turn.
const ROOMS: [f32; 2] = [36.0, 20.0];
/// The share of that room which a short cut across the path's corners must leave, and the most cells that it skips.
const CUTTING: f32 = 0.7;
const LONGEST_CUT: usize = 30;

/// From the ship to a point to steer for, on the shortest way to a goal, or to the grid's edge on that side.
pub(crate) fn way_through(hazards: &[Hazard], goal: Vec2) -> Option<Vec2> {
    // The grid's x is toward the goal.
    let (ahead, ship) = (goal.try_normalize()?, Cell::splat(CELLS_OUT));
    let end = ship + Cell::X * ((goal.length() / CELL) as i32).min(CELLS_OUT);
    ROOMS.into_iter().find_map(|room| {
        let mut search = Search::default();
        search.find(&grid_of(hazards, ahead, room), ship, end)?;
        let cells = search.path().array_windows().flat_map(|&[from, to]| {
            (1..=(to - from).abs().max_element()).map(move |cells| from + (to - from).signum() * cells)
        });
        let points = Vec::from_iter(cells.take(LONGEST_CUT).map(|cell| ahead.rotate((cell - ship).as_vec2() * CELL)));
        let is_clear = |to: &&Vec2| {
            hazards
                .iter()
                .all(|it| closest_on_segment(it.at, Vec2::ZERO, **to).distance(it.at) >= berth(it, room * CUTTING))
        };
        points.iter().rfind(is_clear).or(points.first()).copied()
    })
}

/// Units to keep from a hazard's centre. A ship that is already nearer may still leave.
fn berth(hazard: &Hazard, room: f32) -> f32 {
    (hazard.radius + room).min(hazard.at.length() - 1.0)
}

/// The far column is left free, so that a path may end anywhere along it.
fn grid_of(hazards: &[Hazard], ahead: Vec2, room: f32) -> Grid {
    let mut is_free = vec![true; (SIDE * SIDE) as usize];
    for hazard in hazards {
        let centre = Vec2::new(ahead.dot(hazard.at), ahead.perp_dot(hazard.at)) / CELL + CELLS_OUT as f32;
        let radius = berth(hazard, room) / CELL;
        let min = (centre - radius).ceil().as_ivec2().max(Cell::ZERO);
        let max = (centre + radius).floor().as_ivec2().min(Cell::new(SIDE - 2, SIDE - 1));
        for cell in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y))) {
            is_free[(cell.y * SIDE + cell.x) as usize] &= cell.as_vec2().distance_squared(centre) >= radius * radius;
        }
    }
    Grid::new(SIDE as u16, SIDE as u16, |cell| is_free[(cell.y * SIDE + cell.x) as usize])
}

#[cfg(test)]
mod tests {
    use crate::{Autopilot, Berth, Craft, Flight, FlightState, Hazard};
    use bevy::prelude::*;
    use farhaul_math::Rand;

    /// Seconds to cross a wall of rocks as thick as Farhaul's thickest belts, in a ship as wide as its courier.
    fn crossing(seed: u64) -> f32 {
        let mut rand = Rand::chacha(seed);
        let mut rock = |_| {
            let at =
                Vec2::new(rand.between(-4000.0, 4000.0), rand.between(-350.0, 350.0) + rand.between(-350.0, 350.0));
            (at, 94.0 + 54.0 * rand.random() * rand.random())
        };
        let (rocks, goal) = (Vec::from_iter((0..100).map(&mut rock)), Vec2::Y * 20_000.0);
        let (flight, mut state, mut autopilot) = (Flight::default(), FlightState::default(), Autopilot::default());
        let (mut at, mut velocity) = (Vec2::Y * -2000.0, Vec2::ZERO);
        let steps = (0..3600).take_while(|_| {
            let hazards =
                Vec::from_iter(rocks.iter().map(|&(rock, radius)| Hazard::body(rock - at, Vec2::ZERO, radius)));
            assert!(hazards.iter().all(|it| it.at.length() > it.radius), "seed {seed} hits a rock at {at}");
            let (craft, berth) = (Craft::new(flight, state, velocity), Berth::new(goal - at, 300.0, 100.0));
            velocity = flight.apply(&mut state, velocity, autopilot.steer(&craft, &berth, &hazards), 1.0);
            at += velocity;
            at.y < 1000.0
        });
        steps.count() as f32 / 60.0
    }

    #[test]
    fn a_thick_belt_is_crossed_without_a_knock_or_a_long_search() {
        let seconds = Vec::from_iter((0..12).map(crossing));
        assert!(seconds.iter().all(|it| *it < 25.0), "{seconds:?}");
    }
}
