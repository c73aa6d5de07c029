//! What any call at a plan or a settlement works with.

use crate::visit::Visiting;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id, Occasion, PlaceId};
use farhaul_core::{
    ApplyEffects, Banner, CargoHold, Catalog, Cue, Firm, Holdings, Mark, Notice, Player, Tone, Used, Wallet,
    Whereabouts,
};
use std::fmt::Display;

#[derive(SystemParam)]
pub(crate) struct Call<'w, 's> {
    pub catalog: Res<'w, Catalog>,
    pub holdings: ResMut<'w, Holdings>,
    pub hold: Single<'w, 's, &'static mut CargoHold, With<Player>>,
    pub wallet: ResMut<'w, Wallet>,
    pub firm: ResMut<'w, Firm>,
    pub visiting: ResMut<'w, Visiting>,
    whereabouts: Res<'w, Whereabouts>,
    effects: MessageWriter<'w, ApplyEffects>,
    notices: MessageWriter<'w, Notice>,
    banners: MessageWriter<'w, Banner>,
    cues: MessageWriter<'w, Cue>,
}

/// Crates that have left the player.
pub(crate) struct Handed {
    pub cargo: Id<Commodity>,
    pub crates: u32,
    /// The share of their price that their condition is worth.
    pub worth: f32,
}

/// The planet and the id of the site that was used.
pub(crate) fn site_of(used: &Used) -> Option<(&PlaceId, &str)> {
    if let Mark::Named(site) = used.marks.first()? { Some((&used.place, site)) } else { None }
}

impl Call<'_, '_> {
    /// The planet and the site of the settlement that is being visited.
    pub fn visited(&self) -> Option<(PlaceId, String)> {
        Some((self.whereabouts.place()?.id.clone(), self.visiting.0.clone()?))
    }

    /// Takes what a site is waiting for off the rover, and out of the hold too if it has a depot by it.
    pub fn unload(&mut self, planet: &PlaceId, site: &str) -> Vec<Handed> {
        let Some(holding) = self.holdings.on(planet) else { return Vec::new() };
        let (has_depot, fair_wear) = (holding.has_depot_by(site, &self.catalog), self.catalog.tuning.haul.fair_wear);
        let mut handed = Vec::new();
        for (_, cargo, wanted) in holding.wants(&self.catalog).filter(|want| want.0 == site) {
            let crates = wanted.min(if has_depot { self.hold.count(cargo) } else { self.hold.loaded(cargo) });
            let whole: f32 = self
                .hold
                .leaving(cargo)
                .take(crates as usize)
                .map(|wear| (wear.condition() / fair_wear).min(1.0))
                .sum();
            if crates > 0 {
                self.hold.remove(cargo, crates);
                handed.push(Handed { cargo: cargo.clone(), crates, worth: whole / crates as f32 });
            }
        }
        self.cues.write_batch((!handed.is_empty()).then(|| Cue::new(Occasion::Hoist)));
        handed
    }

    /// Tells the player what a site is still waiting for. False if that is nothing.
    pub fn tell_wants(&mut self, planet: &PlaceId, site: &str, name: &str) -> bool {
        let wants =
            self.holdings.on(planet).into_iter().flat_map(|it| it.wants(&self.catalog)).filter(|want| want.0 == site);
        let list = self.catalog.crates_text(wants.map(|(_, cargo, crates)| (cargo, crates)));
        (!list.is_empty())
            .then(|| self.tell(Tone::Info, "notice.still_wants", &[("name", &name), ("list", &list)]))
            .is_some()
    }

    pub fn tell(&mut self, tone: Tone, key: &str, values: &[(&str, &dyn Display)]) {
        self.notices.write(Notice(tone, self.catalog.say(key, values)));
    }

    /// Announces that something has gone up.
    pub fn celebrate(&mut self, heading: String, line: &str) {
        self.banners.write(Banner(heading, line.into()));
        self.cues.write(Cue::new(Occasion::LaneOpens));
    }

    pub fn cause(&mut self, effects: impl Into<Vec<Effect>>) {
        self.effects.write(ApplyEffects(effects.into()));
    }
}
