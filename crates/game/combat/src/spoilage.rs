//! What collisions, hits and suns do to the cargo in a hold.

use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::{
    Body, CargoHold, Catalog, Harm, Health, Landmark, Notice, Offer, Parked, Player, Prompt, STEPS_PER_SECOND,
    StateApp, Tone,
};
use farhaul_math::inv_lerp;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Shaken>();
}

/// Radii from a sun's edge within which cargo melts.
const MELTING_REACH: f32 = 2.0;
/// Points of damage that a crate does to its ship by going off.
const BLAST_DAMAGE: f32 = 8.0;
/// The least loss of condition that the player is told of.
const WORTH_TELLING: f32 = 0.02;

/// A ship's hold has been shaken, by so many points of damage.
#[derive(Message)]
pub(crate) struct Shaken(pub Entity, pub f32);

pub(crate) fn shake(
    mut shakes: MessageReader<Shaken>,
    mut ships: Query<(&mut CargoHold, &mut Health, Has<Player>)>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    let tuning = &catalog.tuning.haul;
    for &Shaken(ship, damage) in shakes.read().filter(|shaken| shaken.1 > 0.0) {
        let Ok((mut hold, mut health, is_player)) = ships.get_mut(ship) else { continue };
        let aboard: Vec<_> = hold.iter().filter_map(|(id, _)| Some((id.clone(), catalog.get(id)?))).collect();
        for (id, commodity) in aboard {
            let before = hold.condition(&id);
            hold.harm_stowed(&id, u32::MAX, Harm::Knock, damage * tuning.damage_loss * commodity.fragile);
            hold.harm_stowed(&id, u32::MAX, Harm::Fright, damage * tuning.damage_loss * commodity.live / 2.0);
            let goes_off = damage * commodity.volatile >= tuning.detonation && before > 0.0;
            if goes_off {
                hold.harm_stowed(&id, 1, Harm::Blast, 1.0);
                crate::damage::hurt(&mut health, BLAST_DAMAGE, 1.0);
            }
            let after = hold.condition(&id);
            // A storm knocks again and again, so after the first only each fifth is told.
            let is_news = before > 1.0 - WORTH_TELLING || (before * 5.0).ceil() > (after * 5.0).ceil();
            if is_player && (goes_off || is_news && before - after >= WORTH_TELLING) {
                let key = if goes_off { "notice.went_off" } else { "notice.shaken" };
                let words = catalog.say(key, &[("cargo", &commodity.name), ("n", &(after * 100.0).round())]);
                notices.write(Notice(Tone::Danger, words));
            }
        }
    }
}

pub(crate) fn melt(
    mut ships: Query<(&Body, &mut CargoHold, Has<Player>), Without<Parked>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    mut prompt: ResMut<Prompt>,
) {
    for (body, mut hold, is_player) in &mut ships {
        let melting = hold.iter().filter_map(|(id, _)| Some((id, catalog.get(id).filter(|it| it.melts > 0.0)?)));
        for (id, commodity) in melting.map(|(id, commodity)| (id.clone(), commodity)).collect::<Vec<_>>() {
            let suns = landmarks.iter().filter(|place| place.subject() == Subject::Sun);
            let heat =
                suns.map(|sun| inv_lerp(sun.radius * MELTING_REACH, 0.0, sun.gap(body.position))).fold(0.0, f32::max);
            if heat == 0.0 {
                break;
            }
            let loss = heat * commodity.melts * catalog.tuning.haul.sun_loss / STEPS_PER_SECOND;
            hold.harm_stowed(&id, u32::MAX, Harm::Melting, loss);
            if is_player && prompt.0.is_none() {
                let left = (hold.condition(&id) * 100.0).round();
                let text = catalog.say("prompt.melting", &[("cargo", &commodity.name), ("n", &left)]);
                prompt.0 = Some(Offer { text, ready: false });
            }
        }
    }
}
