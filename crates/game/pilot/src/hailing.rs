//! The offer to hail a pilot.

use crate::duties::OnDuty;
use bevy::prelude::*;
use farhaul_content::{Action, Duty, Subject};
use farhaul_core::{
    Armed, Body, Catalog, Contour, Conversation, Fleet, Hailed, Hull, Intent, Landmark, Mark, Objective, Offer, Parked,
    Player, Prompt, SimId, Summoned, Talk,
};

/// Units. A ship with a greater radius is hailed from further off by the difference.
const LARGE: f32 = 150.0;

pub(crate) fn hail(
    player: Single<(&Body, &Contour, &mut Intent), (With<Player>, Without<Parked>)>,
    ships: Query<(&SimId, &Summoned, &OnDuty, &Hull, &Body, Option<&Armed>), Without<Parked>>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    fleet: Res<Fleet>,
    objective: Res<Objective>,
    conversation: Res<Conversation>,
    mut prompt: ResMut<Prompt>,
    mut talks: MessageWriter<Talk>,
    mut hails: MessageWriter<Hailed>,
) {
    let ((player, contour, mut intent), tuning) = (player.into_inner(), &catalog.tuning.space);
    let in_range = ships.iter().filter_map(|(&number, Summoned(id), on_duty, hull, body, armed)| {
        let (pilot, distance) = (catalog.get(id)?, (body.position - player.position).length());
        let is_waiting = on_duty.duty == Duty::Wait && fleet.get(id).is_some_and(|report| !report.is_hailed);
        let will_talk = pilot.dialogue.is_some() && on_duty.duty != Duty::Leave && armed.is_none_or(|it| !it.hostile);
        let rank = (!objective.marks_pilot(id), !is_waiting, distance as i64, number);
        (distance < tuning.hail_range + (hull.radius() - LARGE).max(0.0) && (is_waiting || will_talk))
            .then_some((rank, id, pilot, hull))
    });
    let Some((_, id, pilot, hull)) = in_range.min_by_key(|(rank, ..)| *rank) else { return };
    // The same key docks and salvages, and those come first.
    let is_at_hand = |place: &Landmark| {
        (place.port().is_some() || place.subject() == Subject::Derelict)
            && place.gap(player.position) - contour.radius() <= tuning.dock_range
    };
    if conversation.0.is_some() || landmarks.iter().any(is_at_hand) {
        return;
    }
    prompt.0 = Some(Offer { text: catalog.say("prompt.hail", &[("name", &pilot.name)]), ready: true });
    if intent.take(Action::Interact) {
        let (name, title, marks) = (pilot.name.clone(), hull.name.clone(), vec![Mark::Pilot(id.clone())]);
        match pilot.dialogue.clone() {
            Some(dialogue) => _ = talks.write(Talk { name, title, dialogue, marks }),
            None => _ = hails.write(Hailed(id.clone())),
        }
    }
}
