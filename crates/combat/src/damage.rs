//! Damage from collisions and suns, shields that recover, and what becomes of a wreck.

use crate::Blast;
use bevy::prelude::*;
use farhaul_content::{Start, Subject};
use farhaul_core::*;
use farhaul_math::{Position, inv_lerp};

pub(crate) fn hurt(health: &mut Health, damage: f32) {
    if damage > 0.0 {
        let absorbed = damage.min(health.shield);
        *health =
            Health { shield: health.shield - absorbed, hull: (health.hull - damage + absorbed).max(0.0), calm: 0 };
    }
}

pub(crate) fn suffer(
    mut ships: Query<(&Hull, &Body, &mut Health, Has<Parked>, Has<Player>)>,
    mut impacts: MessageReader<Impact>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    mut prompt: ResMut<Prompt>,
) {
    let tuning = &catalog.tuning.space;
    for impact in impacts.read() {
        if let Ok((_, _, mut health, ..)) = ships.get_mut(impact.ship) {
            hurt(&mut health, (impact.jolt.length() - tuning.harmless_impact) * tuning.impact_damage);
        }
    }
    for (hull, body, mut health, parked, is_player) in &mut ships {
        let suns = landmarks.iter().filter(|place| place.subject() == Subject::Sun && !parked);
        let heat = suns.map(|sun| inv_lerp(sun.radius / 2.0, 0.0, sun.gap(body.position))).fold(0.0, f32::max);
        hurt(&mut health, heat * tuning.sun_damage);
        if is_player && heat > 0.0 {
            prompt.0 = Some(Offer { text: catalog.say("prompt.too_hot", &[]), ready: false });
        }
        health.calm = health.calm.saturating_add(1);
        if health.calm > tuning.shield_delay {
            health.shield = (health.shield + hull.shield * tuning.shield_recovery).min(hull.shield);
        }
    }
}

/// A trader is lost. The player is towed to the last port, or the scene's start, for a fee and their goods.
pub(crate) fn wreck(
    mut commands: Commands,
    mut ships: Query<(
        Entity,
        &Hull,
        &mut Health,
        &mut Body,
        &mut PreviousPose,
        &mut Drive,
        &mut Presence,
        Has<Player>,
    )>,
    (catalog, setup, whereabouts): (Res<Catalog>, Res<Setup>, Res<Whereabouts>),
    (mut wallet, mut hold, mut course): (ResMut<Wallet>, ResMut<Hold>, ResMut<Course>),
    (mut blasts, mut notices, mut docks): (MessageWriter<Blast>, MessageWriter<Notice>, MessageWriter<Dock>),
) {
    for (ship, hull, mut health, mut body, mut previous, mut drive, mut presence, is_player) in &mut ships {
        if health.hull > 0.0 {
            continue;
        }
        blasts.write(Blast { at: body.position, radius: hull.radius() * 2.5, color: hull.livery.accent });
        if !is_player {
            commands.entity(ship).despawn();
            continue;
        }
        let position = match (whereabouts.last_port(), &setup.scene.start) {
            (Some(place), _) => {
                docks.write(Dock { ship, place: place.clone() });
                place.position + Vec2::NEG_Y * place.radius
            }
            (None, Start::Space { at, .. }) => Position::from_units(*at),
            _ => Position::default(),
        };
        *body = Body { position, ..default() };
        (*previous, *drive, *presence, *health) =
            (PreviousPose::of(&body), Drive::default(), Presence::HIDDEN, Health::full(hull));
        let fee = (wallet.credits as f32 * catalog.tuning.space.tow_fee) as u32;
        wallet.credits = wallet.credits.saturating_sub(fee);
        hold.clear_goods(&catalog);
        course.autopilot = false;
        notices.write(Notice(Tone::Danger, catalog.say("notice.towed", &[("n", &fee)])));
    }
}
