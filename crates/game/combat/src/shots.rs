//! Shots in flight. A shot is a segment swept each step, so it passes through nothing.

use crate::blast::Blast;
use crate::damage::hurt;
use crate::party::{Crew, Party};
use crate::spoilage::Shaken;
use bevy::prelude::*;
use farhaul_content::{Effect, Occasion, Weapon};
use farhaul_core::{
    ApplyEffects, Armed, Body, Catalog, Contour, Cue, DigestApp, Health, Hull, Landmark, Parked, Rock, Setup, SimId,
    Trader,
};
use farhaul_math::{Position, heading_toward, ray_to_circle, turn_between, turned};
use farhaul_nav::Polygon;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Shot>();
}

/// Units; the size of the sparks where a shot lands.
const HIT_RADIUS: f32 = 14.0;

#[derive(Component, Debug)]
pub(crate) struct Shot {
    pub at: Position,
    /// Units a step.
    pub velocity: Vec2,
    pub heading: f32,
    /// Steps left.
    pub life: u32,
    pub weapon: Arc<Weapon>,
    pub damage: f32,
    pub owner: SimId,
    pub party: Party,
    /// Whether it passes through ships that its owner is not fighting.
    pub spares_friends: bool,
    /// The ship that it steers after, if its weapon homes.
    pub quarry: Option<SimId>,
}

pub(crate) fn home(mut shots: Query<&mut Shot>, ships: Query<(&SimId, &Body), (With<Hull>, Without<Parked>)>) {
    for mut shot in shots.iter_mut().filter(|shot| shot.weapon.homing > 0.0) {
        let Some((_, quarry)) = ships.iter().find(|(id, _)| Some(**id) == shot.quarry) else { continue };
        let wanted = turn_between(heading_toward(shot.velocity), heading_toward(quarry.position - shot.at));
        shot.velocity = turned(shot.velocity, wanted.clamp(-shot.weapon.homing, shot.weapon.homing));
        shot.heading = heading_toward(shot.velocity);
    }
}

pub(crate) fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &SimId, &mut Shot)>,
    bodies: Query<(Entity, &SimId, &Body, &Contour), Without<Parked>>,
    landmarks: Query<&Landmark>,
    mut rocks: Query<&mut Rock>,
    mut ships: Query<(&mut Health, Crew, Option<&mut Armed>, Option<&Trader>)>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
    mut effects: MessageWriter<ApplyEffects>,
    mut shakes: MessageWriter<Shaken>,
) {
    for (entity, _, mut shot) in shots.iter_mut().sort::<&SimId>() {
        let is_spared =
            |ship| ships.get(ship).is_ok_and(|(_, crew, armed, _)| !shot.party.fights(Party::of(&crew, armed)));
        let others = bodies.iter().filter(|(_, id, ..)| **id != shot.owner);
        let hits = others.filter_map(|(entity, id, body, contour)| Some((shot.meets(body, contour)?, *id, entity)));
        let hits = hits.filter(|&(.., entity)| !(shot.spares_friends && is_spared(entity)));
        let hit = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let blocked = landmarks.iter().any(|place| place.is_solid() && place.gap(shot.at + shot.velocity) < 0.0);
        let travel = shot.velocity * hit.map_or(1.0, |(share, ..)| share);
        shot.at += travel;
        shot.life -= 1;

        let (victim, mut sound) = (hit.map(|(.., victim)| victim), Occasion::HullHit);
        if let Some(mut rock) = victim.and_then(|victim| rocks.get_mut(victim).ok()) {
            rock.damage += shot.damage * shot.weapon.mining;
        } else if let Some((mut health, crew, armed, trader)) = victim.and_then(|victim| ships.get_mut(victim).ok()) {
            let difficulty =
                catalog.get(&setup.difficulty).filter(|_| crew.is_player).map_or(1.0, |level| level.damage);
            let hull = health.hull;
            hurt(&mut health, shot.damage * difficulty, shot.weapon.pierce);
            shakes.write_batch(victim.map(|ship| Shaken(ship, hull - health.hull)));
            sound = if health.shield > 0.0 { Occasion::ShieldHit } else { sound };
            if shot.party == Party::Player {
                let wronged =
                    trader.map(|trader| &trader.culture).or(armed.as_ref().and_then(|armed| armed.culture.as_ref()));
                let offence = catalog.tuning.career.assault_standing as i32;
                effects
                    .write_batch(wronged.map(|culture| ApplyEffects(vec![Effect::Standing(culture.clone(), offence)])));
                armed.into_iter().for_each(|mut armed| armed.provoked = true);
            }
        }
        if hit.is_some() || blocked {
            blasts.write(Blast { at: shot.at, radius: HIT_RADIUS, color: shot.weapon.color });
            cues.write(Cue::new(sound).at(shot.at));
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
