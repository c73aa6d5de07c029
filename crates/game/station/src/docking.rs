//! Sets out an interior and its people when the player docks, and clears it away when they launch.

use crate::chatter::Chatter;
use crate::interior::Interior;
use crate::layout::Layout;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_core::{Age, Avatar, Catalog, Mode, Setup, SimIds, Trader, Whereabouts};
use farhaul_math::{Rand, heading_toward, mix, mix_text};
use std::sync::Arc;

pub(crate) fn clear_away(world: &mut World) {
    world.remove_resource::<Chatter>();
    if let Some(interior) = world.remove_resource::<Interior>() {
        world.despawn(interior.floor);
    }
}

pub(crate) fn follow_the_player(
    mut commands: Commands,
    whereabouts: Res<Whereabouts>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    age: Res<Age>,
    interior: Option<Res<Interior>>,
    mut traders: Query<&mut Trader>,
    mut ids: ResMut<SimIds>,
) {
    let wanted = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Station);
    if wanted.map(|place| &place.id) == interior.as_ref().map(|interior| &interior.layout.place.id) {
        return;
    }
    commands.queue(clear_away);
    traders.iter_mut().for_each(|mut trader| trader.visit.ashore = false);
    let Some(layout) = wanted.and_then(|place| Layout::of(place, &catalog, mix([setup.seed, **age]))) else { return };

    let (floor, entrance) = (commands.spawn((layout.plan.clone(), layout.map.clone())).id(), layout.station.entrance);
    let player = Walker::at(entrance, heading_toward(entrance - layout.berth));
    commands.spawn((ids.next_id(), Avatar(Mode::Station), player, ChildOf(floor)));
    // People look the same on every visit.
    let mut looks = Rand::chacha(mix_text(0, layout.place.id.as_str()));
    for person in &layout.station.people {
        let facing = heading_toward(layout.room_at(person.at).map_or(entrance, |(middle, _)| middle) - person.at);
        let resident = Resident::new(person, facing, &layout.culture, &mut looks);
        commands.spawn((ids.next_id(), Walker::at(person.at, facing), resident, ChildOf(floor)));
    }
    commands.insert_resource(Chatter::new(&layout.culture));
    commands.insert_resource(Interior { layout: Arc::new(layout), floor, company: None });
}
