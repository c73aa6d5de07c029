//! Props that are knocked flat: saplings, fences, and any tree that would otherwise pin the rover.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Avatar, Cue};
use farhaul_globe::VehicleControls;
use farhaul_terrain::tangent_toward;
use serde::{Deserialize, Serialize};

/// The share of its track within which a rover touches a prop's edge. It is a little more than its bumper.
const TOUCH: f32 = 0.62;
/// The share of its speed that knocking one flat leaves it.
const GIVING: f32 = 0.9;
/// The m/s below which a rover that is pushing against two props is pinned, and the steps until one falls.
const PINNED_SPEED: f32 = 1.5;
const PINNED_STEPS: u32 = 40;
/// The radius in metres from which a prop is a building, and never falls.
const BUILDING: f32 = 2.0;

/// The index of the prop that this `Post` stands for.
#[derive(Component)]
pub(crate) struct Standing(pub usize);

/// A prop that has been knocked flat. It stands again by the next landing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Felled {
    pub prop: usize,
    /// The level way that it fell, and the step at which it did.
    pub toward: Vec3,
    pub step: u64,
}

pub(crate) fn fell(
    rover: Single<(&mut Rover, &VehicleControls), With<Avatar>>,
    mut landed: ResMut<Landed>,
    mut cues: MessageWriter<Cue>,
) {
    let ((mut rover, controls), ground) = (rover.into_inner(), landed.ground.clone());
    let (at, reach) = (rover.position, landed.spec.track * TOUCH);
    let props = ground.props.iter().enumerate().filter(|(_, prop)| prop.radius() > 0.0);
    let touched = props.filter(|(_, prop)| prop.position.distance_squared(at) < (prop.radius() + reach).powi(2));
    let touched: Vec<_> = touched.filter(|(index, _)| landed.felled.iter().all(|it| it.prop != *index)).collect();
    let is_pinned = touched.len() > 1 && controls.throttle != 0.0 && rover.velocity.length() < PINNED_SPEED;
    landed.pinned_for = if is_pinned { landed.pinned_for + 1 } else { landed.pinned_for.saturating_sub(1) };
    let trees = touched.iter().filter(|(_, prop)| prop.radius() < BUILDING && landed.pinned_for >= PINNED_STEPS);
    let weakest = trees.min_by(|a, b| a.1.radius().total_cmp(&b.1.radius()));
    for &(index, prop) in touched.iter().filter(|(_, prop)| prop.model.gives_way).chain(weakest) {
        let (toward, step) = (-tangent_toward(prop.position, at), landed.steps);
        landed.felled.push(Felled { prop: index, toward, step });
        (landed.pinned_for, rover.velocity) = (0, rover.velocity * GIVING);
        cues.write(Cue::new(Occasion::Thud).with_strength(0.6));
    }
}

pub(crate) fn clear_posts(
    mut commands: Commands,
    posts: Query<(Entity, &Standing)>,
    landed: Res<Landed>,
    mut cleared: Local<(Option<Entity>, usize)>,
) {
    let now = (Some(landed.entity), landed.felled.len());
    if std::mem::replace(&mut *cleared, now) != now {
        let fallen = posts.iter().filter(|(_, post)| landed.felled.iter().any(|it| it.prop == post.0));
        fallen.for_each(|(entity, _)| commands.entity(entity).despawn());
    }
}
