//! Keeps the generated places of the sectors round the player in the world, and charts what comes near.

use crate::galaxy::{Galaxy, Sector};
use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The landmarks of each loaded sector.
#[derive(Resource, Default)]
pub(crate) struct LoadedSectors(BTreeMap<Sector, Vec<Entity>>);

pub(crate) fn load(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    galaxy: Res<Galaxy>,
    mut sectors: ResMut<LoadedSectors>,
    mut ids: ResMut<SimIds>,
) {
    let centre = Sector::of(player.position);
    for (_, landmarks) in sectors.0.extract_if(.., |sector, _| !centre.within(*sector, 2)) {
        landmarks.into_iter().for_each(|landmark| commands.entity(landmark).despawn());
    }
    for sector in centre.and_neighbours() {
        let spawn = |place| Landmark::spawn(&mut commands, ids.next_id(), Arc::new(place)).id();
        sectors.0.entry(sector).or_insert_with(|| galaxy.system(sector).into_iter().map(spawn).collect());
    }
}

pub(crate) fn discover(
    player: Single<&Body, With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    (catalog, clock): (Res<Catalog>, Res<Clock>),
    mut chart: ResMut<Chart>,
    mut notices: MessageWriter<Notice>,
) {
    /// A sun is seen from the next system, so that there is always somewhere to go.
    const SUN_RANGE: f32 = 1.25 * Sector::SIZE;
    /// Steps between looks; nothing crosses the sensors' range in less.
    const SWEEP: u64 = 10;
    if !clock.steps().is_multiple_of(SWEEP) {
        return;
    }
    for (_, place) in landmarks.iter().sort::<&SimId>() {
        let is_sun = place.subject() == Subject::Sun;
        let range = if is_sun { SUN_RANGE } else { catalog.tuning.space.sensor_range };
        if place.gap(player.position) < range && chart.mark(place) && !is_sun && clock.steps() > 0 {
            notices.write(Notice(Tone::Info, catalog.say("notice.discovered", &[("place", &place.name)])));
        }
    }
}
