//! Damage from collisions and suns, and shields that recover.

use crate::spoilage::Shaken;
use bevy::prelude::*;
use farhaul_content::{Subject, Sun};
use farhaul_core::{Body, Catalog, Frontier, Health, Hull, Impact, Landmark, Offer, Parked, Player, Prompt};
use farhaul_math::inv_lerp;

/// `pierce` is the share that passes through a shield.
pub(crate) fn hurt(health: &mut Health, damage: f32, pierce: f32) {
    if damage > 0.0 {
        let absorbed = (damage * (1.0 - pierce)).min(health.shield);
        *health =
            Health { shield: health.shield - absorbed, hull: (health.hull - damage + absorbed).max(0.0), calm: 0 };
    }
}

pub(crate) fn suffer(
    mut ships: Query<(&Hull, &Body, &mut Health, Has<Parked>, Has<Player>)>,
    mut impacts: MessageReader<Impact>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    frontier: Res<Frontier>,
    mut prompt: ResMut<Prompt>,
    mut shakes: MessageWriter<Shaken>,
) {
    let tuning = &catalog.tuning.space;
    for impact in impacts.read() {
        if let Ok((hull, _, mut health, ..)) = ships.get_mut(impact.ship) {
            let damage = (impact.jolt.length() - tuning.harmless_impact) * tuning.impact_damage;
            // A swing bends the path into rocks that nobody could have seen.
            let most = if frontier.is_on() { catalog.tuning.frontier.worst_crash } else { f32::MAX };
            hurt(&mut health, damage.min(most * (hull.hull + hull.shield)), 0.0);
            shakes.write(Shaken(impact.ship, damage));
        }
    }
    for (hull, body, mut health, parked, is_player) in &mut ships {
        let suns = landmarks.iter().filter(|place| place.subject() == Subject::Sun && !parked);
        let heat = suns
            .map(|sun| inv_lerp(sun.radius * (Sun::HEAT_REACH - 1.0), 0.0, sun.gap(body.position)))
            .fold(0.0, f32::max);
        hurt(&mut health, heat * tuning.sun_damage, 0.0);
        if is_player && heat > 0.0 {
            prompt.0 = Some(Offer { text: catalog.say("prompt.too_hot", &[]), ready: false });
        }
        health.calm = health.calm.saturating_add(1);
        if health.calm > tuning.shield_delay {
            health.shield = (health.shield + hull.shield * tuning.shield_recovery).min(hull.shield);
        }
    }
}
