//! Emptying derelicts.

use crate::loose::Loose;
use bevy::prelude::*;
use farhaul_content::{Action, Condition, PlaceId};
use farhaul_core::{
    Body, Catalog, Contour, Conversation, Goal, Intent, Landmark, Mark, Objective, Offer, Parked, PlaceKind,
    PlaceRenewed, Player, Prompt, Section, SimIds, StateApp, Streams, Talk, Used,
};
use farhaul_math::{heading_toward, nose};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Salvaged>("salvaged").add_observer(
        |renewed: On<PlaceRenewed>, mut salvaged: ResMut<Salvaged>| {
            salvaged.0.remove(&renewed.0);
        },
    );
}

/// Turns either side of the ship in which a derelict's cargo spills.
const SPILL_CONE: f32 = 0.16;
/// Where it starts, as a share of the derelict's radius.
const SPILL_FROM: f32 = 0.7;
/// Units a step.
const SLOWEST_SPILL: f32 = 2.0;
const FASTEST_SPILL: f32 = 5.0;

/// The derelicts that have been emptied.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Salvaged(BTreeSet<PlaceId>);

impl Section for Salvaged {}

pub(crate) fn salvage(
    mut commands: Commands,
    ship: Single<(&Body, &Contour, &mut Intent), (With<Player>, Without<Parked>)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    conversation: Res<Conversation>,
    mut talks: MessageWriter<Talk>,
    mut uses: MessageWriter<Used>,
    mut salvaged: ResMut<Salvaged>,
    mut prompt: ResMut<Prompt>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    let (body, contour, mut intent) = ship.into_inner();
    for place in
        landmarks.iter().filter(|place| place.gap(body.position) - contour.radius() <= catalog.tuning.space.dock_range)
    {
        let PlaceKind::Derelict(derelict) = &place.kind else { continue };
        if let Some(dialogue) = catalog.get(derelict).and_then(|it| it.dialogue.clone()) {
            if conversation.0.is_none() {
                prompt.0 = Some(Offer { text: catalog.say("prompt.look", &[("name", &place.name)]), ready: true });
                let talk = || Talk { name: place.name.clone(), title: String::new(), dialogue, marks: Vec::new() };
                if intent.take(Action::Interact) {
                    talks.write(talk());
                    uses.write(Used { place: place.id.clone(), marks: vec![Mark::Whole] });
                }
            }
            continue;
        }
        // What a mission is looking for is there, whoever has been through the hold.
        let is_sought = |goal: &Goal| goal.is_at(place) && goal.stage().until.parts().contains(&&Condition::Used);
        let ready = !salvaged.0.contains(&place.id) || objective.iter().any(is_sought);
        let text = catalog.say(if ready { "prompt.salvage" } else { "prompt.salvaged" }, &[("place", &place.name)]);
        prompt.0 = Some(Offer { text, ready });
        if ready && intent.take(Action::Interact) {
            uses.write(Used { place: place.id.clone(), marks: vec![Mark::Whole] });
            let untouched = catalog.get(derelict).filter(|_| salvaged.0.insert(place.id.clone()));
            let (rand, bearing) = (streams.get("salvage"), heading_toward(body.position - place.position));
            for commodity in untouched.iter().flat_map(|derelict| &derelict.cargo) {
                let outward = nose(bearing + rand.between(-SPILL_CONE, SPILL_CONE));
                let at = place.position + outward * place.radius * SPILL_FROM;
                let velocity = outward * rand.between(SLOWEST_SPILL, FASTEST_SPILL);
                commands.spawn((ids.next_id(), Loose::new(commodity.clone(), at, velocity)));
            }
        }
    }
}
