//! Shots in flight. A shot is a segment swept each step, so it passes through nothing.

use crate::blast::Blast;
use crate::hits::Hit;
use crate::party::{Crew, Party};
use bevy::prelude::*;
use farhaul_content::{Occasion, Weapon};
use farhaul_core::{
    Armed, Body, Catalog, Contour, Cue, Decoy, DigestApp, Hull, Impact, Landmark, Parked, Player, Rock, SimId, Towed,
};
use farhaul_math::{Position, heading_toward, nose, ray_to_circle, turn_between, turned};
use farhaul_nav::Polygon;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Shot>();
}

/// Units; the size of the sparks where a shot lands.
const HIT_RADIUS: f32 = 14.0;
/// Units from a hull within which a shot is felt to pass.
const NEAR_MISS: f32 = 70.0;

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

pub(crate) fn home(
    mut shots: Query<&mut Shot>,
    ships: Query<(&SimId, &Body), (With<Hull>, Without<Parked>)>,
    decoys: Query<(&SimId, &Decoy)>,
) {
    for mut shot in shots.iter_mut().filter(|shot| shot.weapon.homing > 0.0) {
        let decoy = decoys.iter().sort::<&SimId>().last().filter(|_| shot.party.fights(Party::Player));
        let ship = || ships.iter().find(|(id, _)| Some(**id) == shot.quarry).map(|(_, body)| body);
        let Some(quarry) = decoy.map(|(_, decoy)| &decoy.body).or_else(ship) else { continue };
        let wanted = turn_between(heading_toward(shot.velocity), heading_toward(quarry.position - shot.at));
        shot.velocity = turned(shot.velocity, wanted.clamp(-shot.weapon.homing, shot.weapon.homing));
        shot.heading = heading_toward(shot.velocity);
    }
}

pub(crate) fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &SimId, &mut Shot)>,
    bodies: Query<(Entity, &SimId, &Body, &Contour, Option<&Towed>), Without<Parked>>,
    landmarks: Query<&Landmark>,
    mut rocks: Query<&mut Rock>,
    ships: Query<(Crew, Option<&Armed>), With<Hull>>,
    player: Single<(&Body, &Contour), With<Player>>,
    catalog: Res<Catalog>,
    mut blasts: MessageWriter<Blast>,
    mut cues: MessageWriter<Cue>,
    mut hits: MessageWriter<Hit>,
    mut impacts: MessageWriter<Impact>,
) {
    for (entity, _, mut shot) in shots.iter_mut().sort::<&SimId>() {
        let is_spared = |ship| ships.get(ship).is_ok_and(|(crew, armed)| !shot.party.fights(Party::of(&crew, armed)));
        let others =
            bodies.iter().filter(|(_, id, .., towed)| **id != shot.owner && *towed != Some(&Towed(shot.owner)));
        let met = others.filter_map(|(entity, id, body, contour, _)| Some((shot.meets(body, contour)?, *id, entity)));
        let met = met.filter(|&(.., entity)| !(shot.spares_friends && is_spared(entity)));
        let hit = met.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let blocked = landmarks.iter().any(|place| place.is_solid() && place.gap(shot.at + shot.velocity) < 0.0);
        let travel = shot.velocity * hit.map_or(1.0, |(share, ..)| share);
        if hit.is_none() && shot.party.fights(Party::Player) && shot.just_misses(player.0, player.1) {
            cues.write(Cue::new(Occasion::NearMiss).at(shot.at));
        }
        shot.at += travel;
        shot.life -= 1;

        let (&Shot { at, damage, party, .. }, tuning) = (&*shot, &catalog.tuning.space);
        match hit.map(|(.., victim)| victim) {
            Some(victim) if ships.contains(victim) => {
                _ = hits.write(Hit { victim, at, damage, pierce: shot.weapon.pierce, by: party })
            }
            Some(victim) => {
                cues.write(Cue::new(Occasion::HullHit).at(at));
                match rocks.get_mut(victim) {
                    Ok(mut rock) => rock.damage += damage * shot.weapon.mining,
                    // To a pod, it is a bump that would have done as much.
                    Err(_) => {
                        let jolt =
                            nose(shot.heading) * (tuning.harmless_impact + damage / tuning.impact_damage.max(1.0));
                        impacts.write(Impact { ship: victim, at, jolt });
                    }
                }
            }
            None => _ = cues.write_batch(blocked.then(|| Cue::new(Occasion::HullHit).at(at))),
        }
        if hit.is_some() || blocked {
            blasts.write(Blast { at, radius: HIT_RADIUS, color: shot.weapon.color });
        }
        if hit.is_some() || blocked || shot.life == 0 {
            commands.entity(entity).despawn();
        }
    }
}

impl Shot {
    /// Whether this is the step in which it passes close by a ship.
    fn just_misses(&self, body: &Body, contour: &Contour) -> bool {
        let (toward, (along, speed)) =
            (body.position - self.at, (self.velocity - body.velocity).normalize_and_length());
        (0.0..speed).contains(&toward.dot(along)) && along.perp_dot(toward).abs() < contour.radius() + NEAR_MISS
    }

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
