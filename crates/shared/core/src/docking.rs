//! Docking and launching, which lead from one mode to another.

use crate::body::{Body, Contour, PreviousPose};
use crate::catalog::Catalog;
use crate::chart::Chart;
use crate::cue::Cue;
use crate::digest::DigestApp;
use crate::drive::Drive;
use crate::landmark::Landmark;
use crate::place::Place;
use crate::schedule::SimSet;
use crate::ship::{Player, Presence};
use crate::state::StateApp;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_math::{approach, heading_toward, nose};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Dock>()
        .sim_message::<Launch>()
        .digest_component::<Parked>()
        .configure_sets(FixedUpdate, Berthing.in_set(SimSet::Modes))
        .add_systems(FixedUpdate, (dock, launch, slide).chain().in_set(Berthing));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Berthing;

/// Steps that a ship takes to slide into or out of a place.
const BERTHING_STEPS: f32 = 36.0;
/// Units between a launched ship's hull and the place, which puts it just out of docking range.
const LAUNCH_GAP: f32 = 110.0;
/// Units between its hull and anything else.
const LAUNCH_CLEARANCE: f32 = 40.0;
/// The search for a clear spot tries this many round the place, then moves this many units further out.
const SPOTS_PER_RING: u32 = 16;
const RING_GAP: f32 = 80.0;
/// Spots from one try to the next. It shares no factor with their number, so each is tried.
const SPOT_STRIDE: f32 = 7.0;

/// Parks a ship at a station or planet.
#[derive(Message)]
pub struct Dock {
    /// The ship.
    pub ship: Entity,
    /// Where.
    pub place: Arc<Place>,
}

/// Puts a parked ship back in space, at a clear spot beside its place.
#[derive(Message)]
pub struct Launch(pub Entity);

/// A ship that is inside a place, where nothing can touch it.
#[derive(Component, Debug)]
pub struct Parked(pub Arc<Place>);

fn dock(
    mut commands: Commands,
    mut requests: MessageReader<Dock>,
    mut ships: Query<(&mut Body, &mut Drive, &mut Presence, Has<Player>)>,
    mut whereabouts: ResMut<Whereabouts>,
    mut chart: ResMut<Chart>,
    catalog: Res<Catalog>,
    mut cues: MessageWriter<Cue>,
) {
    for Dock { ship, place } in requests.read() {
        let Ok((mut body, mut drive, mut presence, is_player)) = ships.get_mut(*ship) else { continue };
        (body.velocity, *drive, presence.berth) = (Vec2::ZERO, Drive::default(), place.position - body.position);
        commands.entity(*ship).insert(Parked(place.clone()));
        if is_player {
            // No tug takes a ship back to a wreck.
            let last_port = Some(place.clone()).filter(|it| it.has_traffic(&catalog)).or(whereabouts.last_port.take());
            *whereabouts = Whereabouts { inside: Some(place.clone()), last_port };
            cues.write(Cue::new(Occasion::Dock));
            chart.mark(place);
        }
    }
}

fn launch(
    mut commands: Commands,
    mut requests: MessageReader<Launch>,
    mut ships: Query<(&Parked, &Contour, &mut Body, &mut PreviousPose, &mut Presence, Has<Player>)>,
    others: Query<(&Body, &Contour), Without<Parked>>,
    landmarks: Query<&Landmark>,
    mut cues: MessageWriter<Cue>,
    mut whereabouts: ResMut<Whereabouts>,
) {
    let mut launched = Vec::new();
    for &Launch(ship) in requests.read() {
        let Ok((Parked(place), contour, mut body, mut previous, mut presence, is_player)) = ships.get_mut(ship) else {
            continue;
        };
        let bodies = others.iter().map(|(body, contour)| (body.position, contour.radius()));
        let solids =
            landmarks.iter().filter(|other| other.is_solid()).map(|other| (other.position, other.unsafe_radius()));
        let taken: Vec<_> = bodies.chain(solids).chain(launched.iter().copied()).collect();
        let is_clear = |spot: &Vec2| {
            taken.iter().all(|&(at, radius)| {
                (place.position + *spot - at).length() > radius + contour.radius() + LAUNCH_CLEARANCE
            })
        };
        // The search spirals outward from where the ship came in, so it always ends.
        let bearing = heading_toward(body.position - place.position);
        let spot = |tried: u32| {
            let reach = place.radius + contour.radius() + LAUNCH_GAP + (tried / SPOTS_PER_RING) as f32 * RING_GAP;
            nose(bearing + tried as f32 * SPOT_STRIDE / SPOTS_PER_RING as f32) * reach
        };
        let spot = (0..).map(spot).find(is_clear).unwrap_or_default();
        *body = Body { position: place.position + spot, heading: heading_toward(spot), ..default() };
        (*previous, presence.berth) = (PreviousPose::of(&body), -spot);
        launched.push((body.position, contour.radius()));
        commands.entity(ship).remove::<Parked>();
        if is_player {
            whereabouts.inside = None;
            cues.write(Cue::new(Occasion::Launch));
        }
    }
}

fn slide(mut ships: Query<(&mut Presence, Has<Parked>)>) {
    for (mut presence, parked) in &mut ships {
        presence.out = approach(presence.out, f32::from(!parked), 1.0 / BERTHING_STEPS);
    }
}
