//! Keeps the generated places of the sectors round the player in the world, and charts what comes near.

use crate::galaxy::{Galaxy, Sector};
use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::{
    Age, Body, Catalog, Chart, Hull, Landmark, Notice, Place, Player, SimId, SimIds, Surroundings, Tone,
};
use farhaul_math::Position;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Sectors each way beyond which places are dropped.
const KEPT_SECTORS: u64 = 2;
/// Units that a generated place keeps from one that is already charted.
const ELBOW_ROOM: f32 = 500.0;

/// The landmarks of each loaded sector.
#[derive(Resource, Default)]
pub(crate) struct LoadedSectors {
    landmarks: BTreeMap<Sector, Vec<Entity>>,
    /// The one that the player is in.
    centre: Option<Sector>,
}

pub(crate) fn load(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    galaxy: Res<Galaxy>,
    chart: Res<Chart>,
    mut sectors: ResMut<LoadedSectors>,
    mut ids: ResMut<SimIds>,
    mut surroundings: ResMut<Surroundings>,
) {
    let centre = Sector::of(player.position);
    if sectors.centre.replace(centre) != Some(centre) {
        surroundings.region = galaxy.region_id(centre).cloned();
    }
    for (_, landmarks) in sectors.landmarks.extract_if(.., |sector, _| !centre.within(*sector, KEPT_SECTORS)) {
        landmarks.into_iter().for_each(|landmark| commands.entity(landmark).despawn());
    }
    for sector in centre.and_neighbours() {
        sectors.landmarks.entry(sector).or_insert_with(|| {
            let spawn = |place| Landmark::spawn(&mut commands, ids.next_id(), place).id();
            places_in(sector, &galaxy, &chart).into_iter().map(spawn).collect()
        });
    }
}

/// The generated places within some units of a point, as they would be if the player went there.
pub(crate) fn atlas(world: &World, from: Position, reach: f32) -> Vec<Arc<Place>> {
    // A place lies within its sector, so no further from the middle than this.
    let may_be_in_reach = |sector: &Sector| (sector.middle() - from).length() < reach + Sector::SIZE;
    let sectors = Sector::of(from).and_those_within((reach / Sector::SIZE).ceil() as i64).filter(may_be_in_reach);
    let places = sectors.flat_map(|sector| places_in(sector, world.resource(), world.resource()));
    places.filter(|place| place.gap(from) <= reach).collect()
}

/// What the chart has of a sector stands, even if it was saved by another generator than this one, and
/// whatever is generated makes way for it.
fn places_in(sector: Sector, galaxy: &Galaxy, chart: &Chart) -> Vec<Arc<Place>> {
    let is_here = |place: &&Arc<Place>| place.generated && Sector::of(place.position) == sector;
    let mut places: Vec<_> = chart.places().filter(is_here).cloned().collect();
    let clashes = |new: &Place, known: &Place| {
        known.id == new.id || known.is_solid() && new.is_solid() && known.gap(new.position) < new.radius + ELBOW_ROOM
    };
    let fresh: Vec<_> =
        galaxy.system(sector).into_iter().filter(|new| !places.iter().any(|known| clashes(new, known))).collect();
    places.extend(fresh.into_iter().map(Arc::new));
    places.sort_by(|a, b| a.id.cmp(&b.id));
    places
}

pub(crate) fn discover(
    player: Single<(&Body, &Hull), With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut chart: ResMut<Chart>,
    mut notices: MessageWriter<Notice>,
) {
    /// A sun is seen from the next system, so that there is always somewhere to go.
    const SUN_RANGE: f32 = 1.25 * Sector::SIZE;
    /// What has no marker must be flown up to.
    const SECRET_RANGE: f32 = 700.0;
    /// Steps between looks; nothing crosses the sensors' range in less.
    const SWEEP: u64 = 10;
    let (player, hull) = *player;
    if !age.is_multiple_of(SWEEP) {
        return;
    }
    for (_, place) in landmarks.iter().sort::<&SimId>() {
        let is_sun = place.subject() == Subject::Sun;
        let range = match () {
            _ if is_sun => SUN_RANGE,
            _ if place.is_secret(&catalog) => SECRET_RANGE,
            _ => catalog.tuning.space.sensor_range * hull.sensors,
        };
        if place.gap(player.position) < range && chart.mark(place) && !is_sun && **age > 0 {
            notices.write(Notice(Tone::Info, catalog.say("notice.discovered", &[("place", &place.name)])));
        }
    }
}
