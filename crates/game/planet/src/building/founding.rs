//! Gives each settlement its ground.

use crate::Landed;
use bevy::prelude::*;
use farhaul_content::{Function, Work};
use farhaul_core::{
    Catalog, Ground, Holding, Holdings, Landmark, Mode, Notice, Settlement, Setup, Tone, Wallet, Whereabouts,
    credits_text,
};

/// Before a landing: pitches the planet's camp, and pays for whatever a change to the planet has left with no ground.
pub(crate) fn arrive(
    whereabouts: Res<Whereabouts>,
    landed: Option<Res<Landed>>,
    planets: Query<(&Landmark, &Ground)>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    mut holdings: ResMut<Holdings>,
    mut wallet: ResMut<Wallet>,
    mut notices: MessageWriter<Notice>,
) {
    let place = whereabouts
        .place()
        .filter(|it| whereabouts.mode() == Mode::Planet && landed.is_none_or(|on| on.place.id != it.id));
    let Some((place, ground)) = place.and_then(|place| planets.iter().find(|(it, _)| it.id == place.id)) else {
        return;
    };
    let has_camp = holdings.on(&place.id).is_some_and(|it| it.settlement(Work::CAMP).is_some());
    if let Some(first) = setup.scene.camps.as_ref().filter(|_| !has_camp && ground.camp(&catalog).is_some()) {
        holdings.entry(place).settlements.push(Settlement::new(&place.id, Work::CAMP, first, &catalog));
    }
    let (Some(Holding { structures, settlements, .. }), surface) =
        (holdings.on_mut(&place.id), ground.surface(&catalog))
    else {
        return;
    };
    let is_settled = |site: &str| settlements.iter().any(|it| it.site == site);
    for lost in structures.extract_if(.., |it| !surface.bears(&it.lot) && !is_settled(&it.site)) {
        let (name, credits) = (catalog.get(&lost.kind).map_or("", |it| &it.name), credits_text(&catalog, lost.worth()));
        wallet.credits = wallet.credits.saturating_add(lost.worth());
        notices
            .write(Notice(Tone::Info, catalog.say("notice.ground_moved", &[("name", &name), ("credits", &credits)])));
    }
    // A settlement is never lost to that. It moves.
    for settlement in settlements.iter_mut().filter(|it| it.ground.as_ref().is_none_or(|it| !surface.bears(&it.centre)))
    {
        let founder = structures.iter_mut().find(|it| it.site == settlement.site);
        let Some(founder) = founder else {
            settlement.ground = ground.camp(&catalog).cloned();
            continue;
        };
        let moved = surface.village_ground(surface.nearest_firm(founder.lot.middle), &catalog);
        (founder.lot, settlement.ground) = (moved.centre, Some(moved));
    }
}

/// A structure that founds a settlement does so once it is finished.
pub(crate) fn found(landed: Res<Landed>, catalog: Res<Catalog>, mut holdings: ResMut<Holdings>) {
    let (planet, Some(holding)) = (&landed.place.id, holdings.on(&landed.place.id)) else { return };
    let new =
        holding.structures.iter().filter(|it| it.is_finished()).find_map(|it| match &catalog.get(&it.kind)?.function {
            Function::Settlement(first) if holding.settlement(&it.site).is_none() => Some((it, first)),
            _ => None,
        });
    if let Some((founder, first)) = new {
        let mut settlement = Settlement::new(planet, &founder.site, first, &catalog);
        (settlement.ground, settlement.is_known) =
            (Some(landed.surface.village_ground(founder.lot.middle, &catalog)), true);
        holdings.entry(&landed.place).settlements.push(settlement);
    }
}
