//! The arithmetic of one delivery: what has come, and what that is worth.

use farhaul_content::{Delivery, HaulTuning};
use farhaul_core::{CargoHold, Harm, Wear};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What has been handed over for one stage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub handed: u32,
    /// For each harm: how many crates were paid less for, and the crates' worth that they lost together.
    harmed: BTreeMap<Harm, (u32, f32)>,
    /// It is all there, or has been settled.
    pub is_closed: bool,
}

impl Tally {
    pub fn accept(&mut self, wear: Wear, tuning: &HaulTuning) {
        self.handed = self.handed.saturating_add(1);
        if let Some(harm) = wear.harm().filter(|_| wear.condition() < tuning.fair_wear) {
            let (crates, lost) = self.harmed.entry(harm).or_default();
            (*crates, *lost) = (crates.saturating_add(1), *lost + 1.0 - wear.condition() / tuning.fair_wear);
        }
    }

    /// How many are owed in all.
    pub fn owed(&self, delivery: &Delivery, hold: &CargoHold) -> u32 {
        let all =
            || self.handed.saturating_add(hold.count(&delivery.cargo)).saturating_add(hold.dropped(&delivery.cargo));
        delivery.crates.unwrap_or_else(all).max(self.handed)
    }

    /// For each harm, or `None` for those that are missing: how many crates, and the credits of `worth` that they cost.
    pub fn losses(&self, owed: u32, worth: u32) -> Vec<(Option<Harm>, u32, u32)> {
        let harmed = self.harmed.iter().map(|(&harm, &(crates, lost))| (Some(harm), crates, lost));
        let missing = owed.saturating_sub(self.handed);
        let mut left = worth;
        let price = |(harm, crates, lost): (_, u32, f32)| {
            let cost = ((f64::from(worth) * f64::from(lost) / f64::from(owed.max(1))).round() as u32).min(left);
            left -= cost;
            (harm, crates, cost)
        };
        harmed.chain((missing > 0).then_some((None, missing, missing as f32))).map(price).collect()
    }

    pub fn cost(&self, owed: u32, worth: u32) -> u32 {
        self.losses(owed, worth).iter().map(|loss| loss.2).sum()
    }
}
