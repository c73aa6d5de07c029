//! Flying, walking and driving, and the docking and launching that lead between them.

use crate::*;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_math::{approach, heading_toward, nose};
use std::sync::Arc;

/// Steps that a ship takes to slide into or out of a place.
const BERTHING_STEPS: f32 = 36.0;
/// Units between a launched ship's hull and the place, which puts it just out of docking range.
const LAUNCH_GAP: f32 = 110.0;

pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<Whereabouts>()
        .sim_message::<Dock>()
        .sim_message::<Launch>()
        .digest_component::<Parked>()
        .add_systems(FixedUpdate, (dock, launch, slide).chain().in_set(SimSet::Modes));
}

/// What the player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Flying.
    #[default]
    Space,
    /// Walking.
    Station,
    /// Driving.
    Planet,
}

/// Where the player is. It changes inside the fixed step, so it is not a Bevy state.
#[derive(Resource, Debug, Default)]
pub struct Whereabouts {
    pub(crate) inside: Option<Arc<Place>>,
    pub(crate) last_port: Option<Arc<Place>>,
}

impl Whereabouts {
    /// What the player is doing.
    pub fn mode(&self) -> Mode {
        self.inside.as_ref().and_then(|place| place.port()).unwrap_or_default()
    }

    /// The station or planet that the player is at, unless flying.
    pub fn place(&self) -> Option<&Arc<Place>> {
        self.inside.as_ref()
    }

    /// Where the player last docked or landed.
    pub fn last_port(&self) -> Option<&Arc<Place>> {
        self.last_port.as_ref()
    }
}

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

/// How far a ship has slid out of its berth, so that it never pops in or out of view.
#[derive(Component, Clone, Copy, Debug)]
pub struct Presence {
    /// 0 is inside, and 1 is out in space.
    pub out: f32,
    /// From the ship to the middle of the place.
    pub berth: Vec2,
}

impl Presence {
    /// Fully inside.
    pub const HIDDEN: Self = Self { out: 0.0, berth: Vec2::ZERO };
    /// Fully in space.
    pub const OUT: Self = Self { out: 1.0, berth: Vec2::ZERO };
}

fn dock(
    mut commands: Commands,
    mut requests: MessageReader<Dock>,
    mut ships: Query<(&mut Body, &mut Drive, &mut Presence, Has<Player>)>,
    mut whereabouts: ResMut<Whereabouts>,
    mut chart: ResMut<Chart>,
    mut cues: MessageWriter<Cue>,
) {
    for Dock { ship, place } in requests.read() {
        let Ok((mut body, mut drive, mut presence, is_player)) = ships.get_mut(*ship) else { continue };
        (body.velocity, *drive, presence.berth) = (Vec2::ZERO, Drive::default(), place.position - body.position);
        commands.entity(*ship).insert(Parked(place.clone()));
        if is_player {
            *whereabouts = Whereabouts { inside: Some(place.clone()), last_port: Some(place.clone()) };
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
            taken.iter().all(|&(at, radius)| (place.position + *spot - at).length() > radius + contour.radius() + 40.0)
        };
        // The search spirals outward from where the ship came in, so it always ends.
        let bearing = heading_toward(body.position - place.position);
        let spot = |tried: u32| {
            let reach = place.radius + contour.radius() + LAUNCH_GAP + (tried / 16) as f32 * 80.0;
            nose(bearing + tried as f32 * 7.0 / 16.0) * reach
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
