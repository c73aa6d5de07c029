//! Answers the conditions that content asks.

use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::landmark::Landmark;
use crate::loadout::Loadout;
use crate::progress::Progress;
use crate::ship::{Health, Hull, Player};
use crate::standing::Standing;
use crate::wallet::Wallet;
use crate::whereabouts::Whereabouts;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Condition, Mission};

/// Answers conditions.
#[derive(SystemParam)]
pub struct Facts<'w, 's> {
    catalog: Res<'w, Catalog>,
    progress: Res<'w, Progress>,
    whereabouts: Res<'w, Whereabouts>,
    wallet: Res<'w, Wallet>,
    standing: Res<'w, Standing>,
    ship: Query<'w, 's, (&'static Health, &'static Hull), With<Player>>,
    holds: Query<'w, 's, &'static CargoHold, With<Player>>,
    loadouts: Query<'w, 's, &'static Loadout, With<Player>>,
    landmarks: Query<'w, 's, &'static Landmark>,
}

impl Facts<'_, '_> {
    /// Whether the condition is true now. Those that belong to a stage are false.
    pub fn hold(&self, condition: &Condition) -> bool {
        self.hold_or(condition, &|_| false)
    }

    /// As [`Self::hold`], asking `stage` about those that belong to one.
    pub fn hold_or(&self, condition: &Condition, stage: &dyn Fn(&Condition) -> bool) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Not(inner) => !self.hold_or(inner, stage),
            Condition::All(inner) => inner.iter().all(|inner| self.hold_or(inner, stage)),
            Condition::Any(inner) => inner.iter().any(|inner| self.hold_or(inner, stage)),
            Condition::Flag(flag) => self.progress.flags.contains(flag),
            Condition::HasGoods => self.holds.iter().any(|hold| !hold.goods(&self.catalog).is_empty()),
            Condition::Damaged => self.ship.iter().any(|(health, hull)| health.hull < hull.hull),
            Condition::Standing(culture, least) => self.standing.with(culture) >= *least as f32,
            Condition::InSpace => self.whereabouts.place().is_none(),
            Condition::At(id) => self.whereabouts.place().is_some_and(|place| place.id == *id),
            Condition::Stage(id, stage) => self.progress.stages.get(id) == Some(stage),
            Condition::Done(id) => self.progress.done.contains(id),
            Condition::Available(id) => {
                let stages = self.catalog.get::<Mission>(id).into_iter().flat_map(|mission| &mission.stages);
                let is_there = |id| self.landmarks.iter().any(|place| &place.id == id);
                let begun = self.progress.stages.contains_key(id) || self.progress.done.contains(id);
                !begun && stages.filter_map(|stage| stage.place.as_ref()).all(is_there)
            }
            _ => self.count(condition).map_or_else(|| stage(condition), |(has, needs)| has >= needs),
        }
    }

    /// How much the player has and how much is needed, if the condition is an amount.
    pub fn count(&self, condition: &Condition) -> Option<(u32, u32)> {
        Some(match condition {
            Condition::Credits(credits) => (self.wallet.credits, *credits),
            Condition::Carrying(commodity, crates) => {
                (self.holds.single().map_or(0, |hold| hold.count(commodity)), *crates)
            }
            Condition::Room(crates) => (self.holds.single().map_or(0, CargoHold::room), *crates),
            Condition::ShipWorth(credits) => {
                (self.loadouts.single().map_or(0, |loadout| loadout.worth(&self.catalog)), *credits)
            }
            Condition::Standing(culture, least) => (self.standing.with(culture) as u32, (*least).max(0) as u32),
            _ => return None,
        })
    }
}
