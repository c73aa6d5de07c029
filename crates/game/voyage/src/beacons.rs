//! Lights beacons, and runs each one's light out along its lane.

use bevy::prelude::*;
use farhaul_content::{Effect, Occasion};
use farhaul_core::{
    Banner, Catalog, Cue, EffectApp, Facts, Landmark, Lanes, Notice, Player, Presence, Setup, Tone, Whereabouts,
};
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| (*effect == Effect::Light).then_some(()), light_here);
}

/// Units from a place's edge to its beacon, unless the scene says where that is.
const OFFING: f32 = 900.0;
/// The light gathers speed, so that it is seen to set out: this many units a step, and this share of how far it has come.
const FIRST_SPEED: f32 = 4.0;
const GATHERING: f32 = 0.018;

fn light_here(
    _: In<()>,
    whereabouts: Res<Whereabouts>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    mut lanes: ResMut<Lanes>,
) {
    let Some(place) = whereabouts.place().filter(|_| setup.is_frontier()) else { return };
    let reach = catalog.tuning.frontier.lane_reach;
    let partner = lanes.partner(place.position, reach).map(|index| lanes[index].at - place.position);
    let beside = place.position + partner.unwrap_or_default().normalize_or(Vec2::Y) * (place.radius + OFFING);
    let own = setup.scene.beacons.iter().find(|beacon| beacon.place == place.id);
    if own.is_none_or(|beacon| beacon.when.is_none()) {
        lanes.light(&place.id, &place.name, own.map_or(beside, |beacon| Position::from_units(beacon.at)), reach);
    }
}

pub(crate) fn light_by_condition(
    facts: Facts,
    landmarks: Query<&Landmark>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    mut lanes: ResMut<Lanes>,
) {
    for beacon in setup.scene.beacons.iter().filter(|_| setup.is_frontier()) {
        if lanes.iter().all(|lit| lit.place != beacon.place)
            && beacon.when.as_ref().is_some_and(|when| facts.hold_for(beacon.place.as_str(), when))
            && let Some(place) = landmarks.iter().find(|place| place.id == beacon.place)
        {
            lanes.light(&place.id, &place.name, Position::from_units(beacon.at), catalog.tuning.frontier.lane_reach);
        }
    }
}

/// What is lit as a game begins has always been so. An edit to the scene may have moved a beacon.
pub(crate) fn begin(world: &mut World) -> Result {
    let saved = world.resource::<Lanes>().len();
    world.run_system_cached(light_by_condition)?;
    let scene = world.resource::<Setup>().scene.clone();
    for (index, lit) in world.resource_mut::<Lanes>().iter_mut().enumerate() {
        let placed = scene.beacons.iter().find(|beacon| beacon.place == lit.place);
        lit.at = placed.map_or(lit.at, |beacon| Position::from_units(beacon.at));
        lit.opened = if index < saved { lit.opened } else { 1.0 };
    }
    Ok(())
}

pub(crate) fn open(
    ship: Single<&Presence, With<Player>>,
    catalog: Res<Catalog>,
    mut lanes: ResMut<Lanes>,
    mut banners: MessageWriter<Banner>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(index) = lanes.iter().position(|beacon| beacon.opened < 1.0).filter(|_| ship.out == 1.0) else { return };
    let Some(other) = lanes[index].joins.map(|other| lanes[other].clone()) else {
        lanes[index].opened = 1.0;
        notices.write(Notice(Tone::Info, catalog.say("notice.lone_beacon", &[("place", &lanes[index].name)])));
        return;
    };
    let beacon = &mut lanes[index];
    if beacon.opened == 0.0 {
        let line = catalog.say("notice.lane_between", &[("from", &beacon.name), ("to", &other.name)]);
        banners.write(Banner(catalog.say("notice.lane_opens", &[]), line));
        cues.write(Cue::new(Occasion::LaneOpens));
    }
    beacon.opened =
        (beacon.opened * (1.0 + GATHERING) + FIRST_SPEED / (other.at - beacon.at).length().max(1.0)).min(1.0);
}
