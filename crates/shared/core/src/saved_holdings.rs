//! Saves what the player has built, grown and hired, and pays them back for whatever the content no longer has.

use crate::firm::{Firm, Spare};
use crate::holdings::{Built, Holding, Holdings};
use crate::wallet::refund;
use crate::{Catalog, Changes, Chart, Landmark, Section, Settlement, StateApp};
use bevy::prelude::*;
use farhaul_content::{Content, Growth, Kind, PlaceId};
use std::collections::BTreeMap;

/// It must be added after the chart and the wallet.
pub(crate) fn plugin(app: &mut App) {
    crate::state::large_resource(app, "holdings", put_holdings);
    app.sim_resource::<Firm>().save_section("company", |world| world.resource::<Firm>().clone(), put_firm);
}

impl Section for Holdings {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        for holding in self.planets.values_mut() {
            if holding.structures.len() > Self::MOST_ON_A_PLANET
                || holding.settlements.len() > Self::MOST_ON_A_PLANET + 1
            {
                return Err(format!("{} has more on it than can be built", holding.name));
            }
            let grounds = holding.settlements.iter().filter_map(|it| it.ground.as_ref());
            if !holding.structures.iter().all(|it| it.lot.is_sound()) || !grounds.into_iter().all(|it| it.is_sound()) {
                return Err(format!("something on {} is not on any ground", holding.name));
            }
            for settlement in &mut holding.settlements {
                settlement.stages.truncate(Growth::MOST_STAGES);
                settlement.costs.resize(settlement.stages.len(), 0);
                settlement.settlers.truncate(Settlement::MOST_SETTLERS);
                settlement.store.fit(content)?;
            }
        }
        Ok(())
    }
}

/// What has gone, by name: how many, and the credits that they cost.
#[derive(Default)]
struct Losses(BTreeMap<String, (u32, u32)>);

impl Losses {
    fn add(&mut self, name: String, credits: u32) {
        let (count, all) = self.0.entry(name).or_default();
        (*count, *all) = (*count + 1, all.saturating_add(credits));
    }

    fn pay(self, world: &mut World) {
        for (name, (count, credits)) in self.0 {
            let name = if count > 1 { format!("{name} × {count}") } else { name };
            Changes::note_loss(world, "change.holding", &[("name", &name)]);
            refund(world, &name, credits);
        }
    }
}

/// A full chart may only have forgotten it.
fn has_gone(world: &mut World, id: &PlaceId) -> bool {
    let is_in_the_world = world.query::<&Landmark>().iter(world).any(|place| place.id == *id);
    let chart = world.resource::<Chart>();
    !is_in_the_world && chart.find(id).is_none() && !chart.is_full()
}

fn put_holdings(world: &mut World, mut holdings: Holdings) {
    let (content, mut losses) = (world.resource::<Catalog>().clone(), Losses::default());
    holdings.planets.retain(|id, holding| {
        let has_gone = has_gone(world, id);
        make_good(holding, has_gone, &mut losses, world, &content);
        !has_gone
    });
    world.insert_resource(holdings);
    losses.pay(world);
}

fn make_good(holding: &mut Holding, has_gone: bool, losses: &mut Losses, world: &World, content: &Content) {
    let Holding { structures, settlements, .. } = holding;
    let is_unfounded = |it: &Built| {
        settlements
            .iter()
            .any(|own| own.site == it.site && own.stages.first().is_none_or(|id| content.get(id).is_none()))
    };
    let gone: Vec<_> =
        structures.extract_if(.., |it| has_gone || content.get(&it.kind).is_none() || is_unfounded(it)).collect();
    gone.iter().for_each(|it| losses.add(Changes::former_name(world, &it.kind), it.worth()));
    settlements.retain_mut(|it| {
        let is_razed = has_gone || gone.iter().any(|built| built.site == it.site);
        let kept = if is_razed { 0 } else { it.stages.iter().take_while(|id| content.get(id).is_some()).count() };
        if kept == 0 {
            let stored = it.store.iter().map(|(id, crates)| {
                crates.saturating_mul(content.get(id).map_or(it.store.paid(id), |goods| goods.price))
            });
            let worth = stored.fold(it.worth(), u32::saturating_add);
            // A camp that the player never helped was never theirs.
            if worth > 0 || it.stages.len() > 1 {
                losses.add(it.name.clone(), worth);
            }
            return false;
        }
        for (id, cost) in it.stages.drain(kept..).zip(it.costs.drain(kept..)) {
            let stage = Changes::former_name(world, &id);
            losses.add(content.say("change.stage", &[("stage", &stage), ("name", &it.name)]), cost);
        }
        // What was brought for a stage that has gone is no use to any other.
        if it.next(content).all(|(_, stage)| it.brought.keys().all(|id| !stage.wants.contains_key(id))) && it.sunk > 0 {
            it.brought.clear();
            losses.add(content.say("change.supplies", &[("name", &it.name)]), std::mem::take(&mut it.sunk));
        }
        true
    });
}

fn put_firm(world: &mut World, mut firm: Firm) {
    let (content, mut losses) = (world.resource::<Catalog>().clone(), Losses::default());
    fn has_lost<T: Kind>(spare: &Spare<T>, losses: &mut Losses, world: &World, content: &Content) -> bool {
        content
            .get(&spare.kind)
            .is_none()
            .then(|| losses.add(Changes::former_name(world, &spare.kind), spare.price))
            .is_some()
    }
    firm.routes.retain(|route| {
        !has_gone(world, &route.from) && !has_gone(world, &route.to) && content.get(&route.cargo).is_some()
    });
    for hand in &mut firm.hands {
        hand.ship.take_if(|ship| has_lost(ship, &mut losses, world, &content));
        hand.route.take_if(|route| !firm.routes.contains(route));
        if let Some(leg) = hand
            .leg
            .take_if(|leg| hand.ship.is_none() || !firm.routes.contains(&leg.route) || content.get(&hand.who).is_none())
            && leg.advance > 0
        {
            losses.add(content.say("change.supplies", &[("name", &hand.name)]), leg.advance);
        }
    }
    for hand in firm.hands.extract_if(.., |hand| content.get(&hand.who).is_none()) {
        firm.ships.extend(hand.ship);
        losses.add(hand.name, hand.fee);
    }
    firm.ships.retain(|ship| !has_lost(ship, &mut losses, world, &content));
    firm.rovers.retain(|rover| !has_lost(rover, &mut losses, world, &content));
    world.insert_resource(firm);
    losses.pay(world);
}
