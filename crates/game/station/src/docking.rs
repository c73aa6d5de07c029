//! Sets out an interior and its people when the player docks, and clears it away when they launch.

use crate::changes::{Listed, is_person_due, listed_people, props_due};
use crate::chatter::Chatter;
use crate::dockers::Docket;
use crate::interior::Interior;
use crate::layout::Layout;
use crate::player::LAUNCH_DELAY;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_core::{Age, Avatar, Catalog, Facts, Mode, Owners, Setup, SimIds, Trader, Whereabouts};
use farhaul_math::{heading_toward, mix};
use std::sync::Arc;

pub(crate) fn clear_away(world: &mut World) {
    world.remove_resource::<Chatter>();
    world.remove_resource::<Docket>();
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
    owners: Res<Owners>,
    facts: Facts,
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
    let layout = wanted.and_then(|place| {
        let whole = Layout::whole_of(place, owners.builder_of(place)?, &catalog)?;
        let shown = props_due(place, &whole, &facts);
        Layout::new(place, whole, shown, &catalog, mix([setup.seed, **age]))
    });
    let Some(layout) = layout else { return };

    let (floor, entrance) = (commands.spawn((layout.plan.clone(), layout.map.clone())).id(), layout.station.entrance);
    let player = Walker::at(entrance, heading_toward(entrance - layout.berth));
    commands.spawn((ids.next_id(), Avatar(Mode::Station), player, ChildOf(floor)));
    for (index, (resident, facing)) in listed_people(&layout).enumerate() {
        if is_person_due(&layout, index, &facts) {
            let walker = Walker::at(layout.station.people[index].at, facing);
            commands.spawn((ids.next_id(), walker, resident, Listed(index), ChildOf(floor)));
        }
    }
    commands.insert_resource(Chatter::new(&layout.culture));
    commands.insert_resource(Docket::default());
    let layout = Arc::new(layout);
    commands.insert_resource(Interior {
        layout,
        floor,
        company: None,
        next_refurnishing: 0,
        launch_delay: LAUNCH_DELAY,
    });
}
