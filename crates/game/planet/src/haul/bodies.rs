//! Gives a body to each crate that the hold says is on the rover or on this planet, and takes it away again.

use super::tray::{self, CRATE};
use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_core::{Avatar, CargoHold, Catalog, Crate, CrateId, Player, SimIds};
use farhaul_globe::{Lashed, LooseBody, Motion, Shape};
use serde::{Deserialize, Serialize};

/// Kilograms. A rover file may say that crates weigh nothing.
const LIGHTEST: f32 = 2.0;
/// Metres from the pad at which a dropped crate is put if its place is not known, and the turns from one to the next.
const PAD_SIDE: f32 = 9.0;
const SPACING: f32 = 0.04;

/// One of the player's crates.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CrateBody {
    pub id: CrateId,
    /// Its place in the rover's frame, while it is strapped down or being lifted there.
    pub strapped: Option<(Vec3, Quat)>,
    /// Its velocity a step ago, and how much that has changed lately. Both are m/s.
    pub velocity: Vec3,
    pub knock: Vec3,
    /// Steps since it was dropped, or since it began to fizz.
    pub lying: u32,
    pub fizzing: u32,
    /// Its pose a step ago, for drawing.
    #[serde(skip)]
    pub previous: Transform,
}

pub(crate) fn spawn(
    commands: &mut Commands,
    (it, body): (&Crate, CrateBody),
    (pose, motion): (Transform, Motion),
    landed: &Landed,
    catalog: &Catalog,
    ids: &mut SimIds,
) {
    let weight = catalog.get(&it.commodity).map_or(1.0, |commodity| commodity.weight);
    let loose = LooseBody::new(Shape::Cuboid(Vec3::splat(CRATE)), landed.spec.crate_mass.max(LIGHTEST) * weight);
    let body = CrateBody { id: it.id, previous: pose, ..body };
    commands.spawn((ids.next_id(), body, loose.with(|body| body.bounce = 0.2), pose, motion, ChildOf(landed.entity)));
}

pub(crate) fn keep(
    mut commands: Commands,
    bodies: Query<(Entity, &CrateBody)>,
    rover: Single<&Rover, With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    landed: Res<Landed>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
) {
    let spec = &landed.spec;
    let too_many: Vec<_> = hold.on_rover().skip(spec.tray.most() as usize).map(|it| it.id).collect();
    too_many.into_iter().for_each(|id| hold.stow(id));
    let here = || hold.on_rover().chain(hold.dropped_on(&landed.place.id));
    for (entity, _) in bodies.iter().filter(|(_, body)| here().all(|it| it.id != body.id)) {
        commands.entity(entity).despawn();
    }
    for (slot, it) in here().enumerate().filter(|(_, it)| bodies.iter().all(|(_, body)| body.id != it.id)) {
        let (mut body, mut motion) = (CrateBody::default(), Motion::default());
        let pose = if it.dropped_on.is_none() {
            let at = tray::slot_at(spec, slot);
            (body.strapped, body.velocity, motion.linear) =
                (Some((at, Quat::IDENTITY)), rover.velocity, rover.velocity);
            rover.frame(spec) * Transform::from_translation(at)
        } else {
            let aside = farhaul_terrain::Spherical::from_cartesian(landed.pad()).along(slot as f32 * SPACING);
            landed.globe.above(landed.pad() + aside * PAD_SIDE, CRATE / 2.0)
        };
        spawn(&mut commands, (it, body), (pose, motion), &landed, &catalog, &mut ids);
    }
}

/// Tells the globe which crates are strapped down, and where.
pub(crate) fn lash(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut CrateBody, &Transform, Option<&mut Lashed>)>,
    rover: Single<Entity, (With<Rover>, With<Avatar>)>,
) {
    for (entity, mut body, pose, lashed) in &mut bodies {
        body.previous = *pose;
        let wanted =
            body.strapped.map(|(at, turn)| Lashed::new(*rover, Transform::from_translation(at).with_rotation(turn)));
        match (wanted, lashed) {
            (Some(wanted), Some(mut lashed)) => _ = lashed.set_if_neq(wanted),
            (Some(wanted), None) => _ = commands.entity(entity).insert(wanted),
            (None, Some(_)) => _ = commands.entity(entity).remove::<Lashed>(),
            (None, None) => {}
        }
    }
}

/// A rover that a program has moved by hand takes what is strapped to it along.
pub(crate) fn follow_rover(
    mut bodies: Query<(&mut CrateBody, &mut Transform, &mut Motion)>,
    rover: Single<&Rover, With<Avatar>>,
    landed: Res<Landed>,
) {
    /// Metres from its straps beyond which no jolt could have taken a crate.
    const ADRIFT: f32 = 1.5;
    for (mut body, mut pose, mut motion) in &mut bodies {
        let Some((at, turn)) = body.strapped else { continue };
        let wanted = rover.frame(&landed.spec) * Transform::from_translation(at).with_rotation(turn);
        if wanted.translation.distance(pose.translation) > ADRIFT {
            (*pose, *motion, body.velocity) = (wanted, Motion::new(rover.velocity, Vec3::ZERO), rover.velocity);
        }
    }
}
