//! Pilots who break down, and getting them going again.

use bevy::prelude::*;
use farhaul_content::{Condition, Content, Effect, Location};
use farhaul_core::{Age, ApplyEffects, Body, Catalog, EffectApp, Firm, Flying, Player};

pub(super) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| (*effect == Effect::Mishap).then_some(()), break_one_down)
        .add_effect_handler(|effect| (*effect == Effect::Rescue).then_some(()), rescue);
}

/// Units from the player within which a pilot is rescued.
const RESCUE_RANGE: f32 = 4000.0;

/// It carries on from where it stopped.
fn restart(leg: &mut Flying, now: u64) {
    let lost = leg.mishap.take().map_or(0, |(when, _)| now.saturating_sub(when));
    leg.times = (leg.times.0 + lost, leg.times.1 + lost);
}

pub(super) fn watch(
    age: Res<Age>,
    catalog: Res<Catalog>,
    mut firm: ResMut<Firm>,
    mut effects: MessageWriter<ApplyEffects>,
) {
    for hand in &mut firm.hands {
        match hand.leg.as_ref().and_then(|leg| leg.mishap) {
            Some((when, None)) if when == **age => {
                _ = effects.write_batch(mayday(hand, when, &catalog).map(ApplyEffects))
            }
            Some((_, Some(tug))) if tug <= **age => hand.leg.iter_mut().for_each(|leg| restart(leg, **age)),
            _ => {}
        }
    }
}

fn mayday(hand: &farhaul_core::Hand, now: u64, content: &Content) -> Option<Vec<Effect>> {
    let (hauler, at) = (content.get(&hand.who)?, hand.leg.as_ref()?.position(now));
    let buoy = Effect::Wreck {
        id: content.tuning.holdings.buoy.clone(),
        tag: hand.buoy().to_string(),
        at: Location::Point(at.to_units()),
        name: Some(content.say("hud.mayday", &[("name", &hand.name)])),
        when: Some(Condition::Stranded(hand.who.clone())),
    };
    Some(vec![buoy, Effect::Radio(hauler.character.clone(), hauler.mayday.clone())])
}

/// Half way along its flight, or at once if it is past that.
fn break_one_down(_: In<()>, age: Res<Age>, mut firm: ResMut<Firm>) {
    if let Some(leg) = firm.hands.iter_mut().filter_map(|hand| hand.leg.as_mut()).find(|leg| !leg.is_adrift(**age)) {
        let (when, flight) = (**age + 1, leg.times.1.saturating_sub(leg.times.0));
        let early = (leg.times.0 + flight / 2).saturating_sub(when);
        leg.times = (leg.times.0.saturating_sub(early), leg.times.1.saturating_sub(early));
        leg.mishap = Some((when, None));
    }
}

fn rescue(
    _: In<()>,
    ship: Single<&Body, With<Player>>,
    age: Res<Age>,
    catalog: Res<Catalog>,
    mut firm: ResMut<Firm>,
    mut effects: MessageWriter<ApplyEffects>,
) {
    for hand in &mut firm.hands {
        let is_near =
            |leg: &&mut Flying| leg.is_adrift(**age) && (leg.position(**age) - ship.position).length() < RESCUE_RANGE;
        if let (Some(leg), Some(hauler)) = (hand.leg.as_mut().filter(is_near), catalog.get(&hand.who)) {
            restart(leg, **age);
            effects.write(ApplyEffects(vec![Effect::Radio(hauler.character.clone(), hauler.thanks.clone())]));
        }
    }
}
