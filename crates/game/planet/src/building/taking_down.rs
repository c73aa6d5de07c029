//! Taking a structure down, for most of what went into it.

use super::placing::REACH;
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_content::{Content, Effect, Occasion, Work};
use farhaul_core::{
    ApplyEffects, Avatar, BuildOrder, CargoHold, Catalog, Cue, Holding, Holdings, Notice, Order, Player, Tone,
};

impl Landed {
    /// Why a structure cannot be taken down, in words.
    fn needs(&self, site: &str, holding: &Holding, rover: Vec3, content: &Content) -> Option<String> {
        if holding.settlement(site).is_some_and(|it| it.store.used() > 0) {
            return Some(content.say("misfit.store", &[]));
        }
        let is_other = |work: &&Work| !matches!(work, Work::Structure(id, ..) | Work::Village(id, ..) if id == site);
        let after = self.natural.with_works(&Vec::from_iter(self.works.iter().filter(is_other).cloned()), content);
        let cut_off =
            self.ground.cut_off_in(&after, content).map(|name| content.say("misfit.only_way", &[("name", &name)]));
        let is_on_it = holding.structure(site).is_some_and(|it| it.lot.gap(rover) < 0.0);
        let traps = self.ground.has_way_from(rover) && !after.has_way_from(rover) && !is_on_it;
        cut_off.or_else(|| traps.then(|| content.say("misfit.only_way_back", &[])))
    }
}

/// Crates that the hold has no room for are paid for instead, as is whatever a settlement there had cost.
pub(crate) fn obey(
    mut orders: MessageReader<Order>,
    rover: Single<&Rover, With<Avatar>>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    landed: Res<Landed>,
    catalog: Res<Catalog>,
    mut holdings: ResMut<Holdings>,
    mut effects: MessageWriter<ApplyEffects>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let site = orders
        .read()
        .filter_map(|order| if let Order::Build(BuildOrder::TakeDown(site)) = order { Some(site) } else { None })
        .last();
    let Some(site) = site.filter(|_| landed.ride.is_none()) else { return };
    let Some(holding) = holdings.on_mut(&landed.place.id) else { return };
    let Some(index) = holding.structures.iter().position(|it| it.site == *site && it.lot.gap(rover.position) <= REACH)
    else {
        return;
    };
    if let Some(why) = landed.needs(site, holding, rover.position, &catalog) {
        notices.write(Notice(Tone::Danger, why));
        return;
    }
    let built = holding.structures.remove(index);
    let share = if built.is_finished() { catalog.tuning.holdings.salvage } else { 1.0 };
    let settled = holding.settlements.extract_if(.., |it| it.site == *site).map(|it| it.worth() as f32);
    let (mut credits, mut returned) = ((built.price as f32 + settled.sum::<f32>()) * share, Vec::new());
    for (id, commodity, crates) in built.brought.iter().filter_map(|(id, crates)| Some((id, catalog.get(id)?, *crates)))
    {
        let crates = (crates as f32 * share).round() as u32;
        let taken = crates.min(hold.room());
        hold.add(id, taken, 0);
        returned.extend((taken > 0).then_some((id, taken)));
        // Never for more than they could have been bought for.
        let cheapest = catalog.tuning.holdings.village_price.min(catalog.tuning.market.made);
        credits += (crates - taken) as f32 * commodity.price as f32 * cheapest;
    }
    let (name, list) = (catalog.get(&built.kind).map_or("", |it| &it.name), catalog.crates_text(returned));
    let key = if list.is_empty() { "notice.taken_down" } else { "notice.taken_down_for" };
    notices.write(Notice(Tone::Info, catalog.say(key, &[("name", &name), ("list", &list)])));
    effects.write(ApplyEffects(vec![Effect::Pay(credits as u32)]));
    cues.write(Cue::new(Occasion::Thud));
}
