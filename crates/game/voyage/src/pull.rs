//! What wells and currents do to a ship that is flown by hand.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{
    Body, Catalog, Course, Drive, Frontier, Hull, Landmark, Parked, Passage, Place, PlaceKind, Player,
    STEPS_PER_SECOND, SimId,
};
use farhaul_math::{TAU, smoothstep, turned, wrap};

/// A well bends a cruising ship's path by this share of a circle's round it, whatever its speed. So none is trapped.
const WELL_GRIP: f32 = 0.36;
/// The share of its reach within which it is at full strength.
const WELL_CORE: f32 = 0.6;
/// Turns of swing that give a whole sling.
const FULL_SWING: f32 = 0.075;
/// The share of a current's half width that runs at full speed.
const CURRENT_CORE: f32 = 0.55;
/// Units a step that a current adds to a cruising ship's velocity each step. One that has stopped stays where it is.
const CURRENT_PUSH: f32 = 0.06;
/// The share of the angle to a current by which it turns a cruising ship each step.
const CURRENT_GUIDE: f32 = 0.022;
/// It guides toward its middle, so many units ahead.
const GUIDE_AHEAD: f32 = 4500.0;

/// What one step does.
#[derive(Default)]
pub(crate) struct Pull {
    /// Turns that wells have swung the ship through.
    pub swing: f32,
    /// How well it is riding a current.
    pub current: f32,
}

#[derive(SystemParam)]
pub(crate) struct Field<'w, 's> {
    pub frontier: Res<'w, Frontier>,
    pub catalog: Res<'w, Catalog>,
    pub landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
}

impl Field<'_, '_> {
    /// Units from a place's centre that its well reaches.
    pub fn well_of(&self, place: &Place) -> f32 {
        let radii = match &place.kind {
            _ if !self.frontier.is_on() => 0.0,
            PlaceKind::Sun(sun) => self.catalog.get(sun).map_or(0.0, |sun| sun.well),
            PlaceKind::Planet(_) => self.catalog.tuning.frontier.planet_well,
            _ => 0.0,
        };
        radii * place.radius
    }

    /// The places whose wells come within some units of a body, each with its reach.
    pub fn wells_near(&self, body: &Body, units: f32) -> Vec<(&Place, f32)> {
        let wells = self.landmarks.iter().sort::<&SimId>().map(|(_, place)| (&*place.0, self.well_of(place)));
        wells
            .filter(|(place, reach)| *reach > 0.0 && (place.position - body.position).length() < reach + units)
            .collect()
    }

    /// Pulls on a body for one step. Both turn its nose with its path, so that the pilot need not fight them.
    pub fn pull(&self, body: &mut Body, spool: f32, wells: &[(&Place, f32)]) -> Pull {
        let bend = |&(place, reach): &(&Place, f32)| {
            let (inward, distance) = (place.position - body.position).normalize_and_length();
            inward.perp_dot(body.velocity) / distance.max(place.radius) * smoothstep(reach, reach * WELL_CORE, distance)
        };
        let swing = wells.iter().map(bend).sum::<f32>() * WELL_GRIP * spool / TAU;
        let (half, course) = (self.catalog.tuning.frontier.current_width / 2.0, body.velocity.normalize_or_zero());
        let near = self.frontier.currents().filter_map(|current| current.nearest(body.position, half));
        let (mut current, mut turn) = (0.0, swing);
        if let Some((inward, along)) = near.max_by(|a, b| a.1.dot(course).total_cmp(&b.1.dot(course))) {
            let strength =
                smoothstep(half, half * CURRENT_CORE, inward.length()) * self.frontier.wildness(body.position);
            current = strength * along.dot(course).max(0.0).powi(2);
            turn +=
                (along * GUIDE_AHEAD + inward).angle_to(body.velocity + along) / TAU * CURRENT_GUIDE * current * spool;
            body.velocity += along * CURRENT_PUSH * strength * spool;
        }
        if turn != 0.0 {
            (body.velocity, body.heading) = (turned(body.velocity, turn), wrap(body.heading + turn, 0.0, 1.0));
        }
        Pull { swing, current }
    }
}

pub(crate) fn carry_the_player(
    ship: Single<(&Hull, &Drive, &mut Body, &mut Passage, Has<Parked>), With<Player>>,
    field: Field,
    course: Res<Course>,
) {
    let (hull, drive, mut body, mut passage, is_parked) = ship.into_inner();
    let pull = match field.frontier.is_on() && !course.autopilot && !is_parked {
        true => {
            let wells = field.wells_near(&body, 0.0);
            field.pull(&mut body, drive.spool, &wells)
        }
        false => Pull::default(),
    };
    let fading = 1.0 / (field.catalog.tuning.frontier.sling_seconds * hull.keel * STEPS_PER_SECOND);
    passage.sling = (passage.sling + pull.swing.abs() / FULL_SWING - fading).clamp(0.0, f32::from(!is_parked));
    passage.current = pull.current;
}
