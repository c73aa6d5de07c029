//! Crates in pods.

use crate::loads::spawn;
use crate::train::{self, player, take_stock, train_of};
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id, Load};
use farhaul_core::{
    BeganFrom, Body, CargoHold, Catalog, DigestApp, EffectApp, Harm, Impact, Notice, Player, Setup, Tone,
};
use farhaul_math::nose;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Contents>()
        .add_effect_handler(
            |effect| if let Effect::Pod(id, n) = effect { Some(BTreeMap::from([(id.clone(), *n)])) } else { None },
            |In(crates), world: &mut World| pack(world, crates),
        )
        .add_effect_handler(|effect| if let Effect::Hitch(id) = effect { Some(id.clone()) } else { None }, hitch);
}

/// Units astern at which a new pod is put, before its line draws it in.
const ASTERN: f32 = 240.0;
/// The least loss of condition that the player is told of.
const WORTH_TELLING: f32 = 0.02;

/// What is in a load.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contents {
    /// While the player tows it: how many of the crates in their hold's ledger are here.
    pub in_tow: BTreeMap<Id<Commodity>, u32>,
    /// Otherwise, the crates themselves.
    pub adrift: CargoHold,
}

impl Contents {
    pub fn crates(&self) -> u32 {
        self.in_tow.values().fold(self.adrift.used(), |all, crates| all.saturating_add(*crates))
    }
}

fn with_hold(world: &mut World, ship: Entity, load: Entity, change: impl FnOnce(&mut CargoHold, &mut Contents)) {
    let Ok([mut ship, mut load]) = world.get_entity_mut([ship, load]) else { return };
    if let Some((mut hold, mut contents)) = ship.get_mut::<CargoHold>().zip(load.get_mut::<Contents>()) {
        change(&mut hold, &mut contents);
    }
}

/// A load's crates go into the ledger of the ship that has hooked it, if that has one.
pub(crate) fn take_over(world: &mut World, ship: Entity, load: Entity) {
    with_hold(world, ship, load, |hold, contents| {
        contents.in_tow = contents.adrift.iter().map(|(id, crates)| (id.clone(), crates)).collect();
        contents.in_tow.iter().for_each(|(id, crates)| contents.adrift.transfer(hold, id, *crates));
    });
}

/// They come out again.
pub(crate) fn give_back(world: &mut World, ship: Entity, load: Entity) {
    with_hold(world, ship, load, |hold, contents| {
        for (id, crates) in std::mem::take(&mut contents.in_tow) {
            hold.transfer(&mut contents.adrift, &id, crates);
        }
    });
}

/// Puts crates that the player already has in a new pod, at the end of their train.
fn pack(world: &mut World, crates: BTreeMap<Id<Commodity>, u32>) {
    let kind = world.resource::<Catalog>().tuning.defaults.pod.clone();
    put_astern(world, &kind, Contents { in_tow: crates, ..default() });
}

/// What a load comes with is the player's from the start.
fn hitch(In(kind): In<Id<Load>>, world: &mut World) {
    let Some(cargo) = world.resource::<Catalog>().get(&kind).map(|load| load.cargo.clone()) else { return };
    give_to_player(world, &cargo);
    put_astern(world, &kind, Contents { in_tow: cargo, ..default() });
}

fn give_to_player(world: &mut World, crates: &BTreeMap<Id<Commodity>, u32>) {
    let ship = player(world);
    if let Some(mut hold) = world.get_mut::<CargoHold>(ship) {
        crates.iter().for_each(|(id, n)| hold.add(id, *n, 0));
    }
}

fn put_astern(world: &mut World, kind: &Id<Load>, contents: Contents) {
    let ship = player(world);
    let last = train_of(world, ship).pop().unwrap_or(ship);
    let ahead = world.get::<Body>(last).copied().unwrap_or_default();
    let body = Body { position: ahead.position + nose(ahead.heading) * -ASTERN, spin: 0.0, ..ahead };
    if let Some(load) = spawn(world, kind, body, contents) {
        train::link(world, ship, load);
        world.run_system_cached(take_stock).ok();
    }
}

/// The scene's `towed`.
pub(crate) fn set_out(world: &mut World) {
    let crates = world.resource::<Setup>().scene.towed.clone();
    if world.resource::<BeganFrom>().section("ship").is_none() && crates.values().any(|crates| *crates > 0) {
        give_to_player(world, &crates);
        pack(world, crates);
    }
}

/// A pod has no shield, so every bump and shot reaches what is in it.
pub(crate) fn knock(
    mut impacts: MessageReader<Impact>,
    mut loads: Query<&mut Contents>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    for impact in impacts.read() {
        let Ok(mut contents) = loads.get_mut(impact.ship) else { continue };
        let damage = (impact.jolt.length() - catalog.tuning.space.harmless_impact) * catalog.tuning.space.impact_damage;
        let loss = |id: &Id<Commodity>| {
            catalog.get(id).map_or(0.0, |it| damage * catalog.tuning.haul.damage_loss * it.fragile)
        };
        for id in Vec::from_iter(contents.adrift.iter().map(|(id, _)| id.clone())) {
            contents.adrift.harm_stowed(&id, u32::MAX, Harm::Knock, loss(&id));
        }
        for (id, crates) in &contents.in_tow {
            hold.harm_stowed(id, *crates, Harm::Knock, loss(id));
            if let Some(commodity) = catalog.get(id).filter(|_| loss(id) >= WORTH_TELLING) {
                let left = (hold.condition(id) * 100.0).round();
                notices.write(Notice(
                    Tone::Danger,
                    catalog.say("notice.shaken", &[("cargo", &commodity.name), ("n", &left)]),
                ));
            }
        }
    }
}
