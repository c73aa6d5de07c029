//! Guns and their shots. A shot is a segment swept each step, so it passes through nothing.

use crate::Blast;
use crate::damage::hurt;
use bevy::prelude::*;
use farhaul_content::{Action, Rgb};
use farhaul_core::*;
use farhaul_math::{Position, nose, ray_to_circle, turned};
use farhaul_nav::Polygon;

/// Steps until a ship's gun is ready.
#[derive(Component, Debug, Default)]
pub(crate) struct Reload(u32);

#[derive(Component, Debug)]
pub(crate) struct Shot {
    pub at: Position,
    /// Units a step.
    pub velocity: Vec2,
    pub heading: f32,
    pub color: Rgb,
    /// Steps left.
    pub life: u32,
    damage: f32,
    owner: SimId,
}

pub(crate) fn fire(
    mut commands: Commands,
    mut ships: Query<(&SimId, &Hull, &Body, &Intent, &mut Reload), Without<Parked>>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
) {
    for (&owner, hull, body, intent, mut reload) in ships.iter_mut().sort::<&SimId>() {
        reload.0 = reload.0.saturating_sub(1);
        let weapon = catalog.get(hull.weapon.as_ref().unwrap_or(&catalog.tuning.defaults.weapon));
        if let Some(weapon) = weapon.filter(|_| reload.0 == 0 && intent.holds(Action::Fire)) {
            reload.0 = weapon.reload;
            let (heading, velocity) = (body.heading, body.velocity + nose(body.heading) * weapon.speed);
            // The ship has moved this step and the shot has yet to.
            let at = body.position + (nose(heading) * hull.length() / 3.0 - body.velocity);
            let shot =
                Shot { at, velocity, heading, color: weapon.color, life: weapon.life, damage: weapon.damage, owner };
            commands.spawn((ids.next_id(), shot));
        }
    }
}

pub(crate) fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &SimId, &mut Shot)>,
    bodies: Query<(Entity, &SimId, &Body, &Contour), Without<Parked>>,
    landmarks: Query<&Landmark>,
    mut victims: Query<AnyOf<(&mut Rock, &mut Health)>>,
    mut blasts: MessageWriter<Blast>,
) {
    for (entity, _, mut shot) in shots.iter_mut().sort::<&SimId>() {
        let others = bodies.iter().filter(|(_, id, ..)| **id != shot.owner);
        let hits = others.filter_map(|(entity, id, body, contour)| Some((shot.meets(body, contour)?, *id, entity)));
        let hit = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let blocked = landmarks.iter().any(|place| place.is_solid() && place.gap(shot.at + shot.velocity) < 0.0);
        let travel = shot.velocity * hit.map_or(1.0, |(share, ..)| share);
        shot.at += travel;
        shot.life -= 1;
        if let Some((rock, health)) = hit.and_then(|(.., victim)| victims.get_mut(victim).ok()) {
            rock.into_iter().for_each(|mut rock| rock.damage += shot.damage);
            health.into_iter().for_each(|mut health| hurt(&mut health, shot.damage));
        }
        if hit.is_some() || blocked {
            blasts.write(Blast { at: shot.at, radius: 14.0, color: shot.color });
        }
        if hit.is_some() || blocked || shot.life == 0 {
            commands.entity(entity).despawn();
        }
    }
}

impl Shot {
    /// The share of this step's travel after which it meets a body.
    fn meets(&self, body: &Body, contour: &Contour) -> Option<f32> {
        let (centre, speed) = (body.position - self.at, self.velocity.length());
        let near =
            ray_to_circle(self.velocity / speed, centre, contour.radius()).is_some_and(|distance| distance <= speed);
        if !near && centre.length() > contour.radius() {
            return None;
        }
        let shape =
            Polygon::new(contour.corners().iter().map(|&corner| centre + turned(corner, body.heading)).collect());
        let entry = shape.crossings(Vec2::ZERO, self.velocity).min_by(f64::total_cmp);
        if shape.contains(Vec2::ZERO) { Some(0.0) } else { entry.map(|share| share as f32) }
    }
}
