//! People whom a parcel is for. They do their rounds, and whoever the player passes says where they are.

use crate::chatter::Chatter;
use crate::interior::Interior;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Id, Person, Purpose, Routine};
use farhaul_core::{Avatar, Catalog, Objective, SimId, SimIds};
use farhaul_math::{Rand, mix_text};

/// The rooms on a round, and the units from the middle of each at which it stops.
const STOPS: usize = 3;
const ASIDE: Vec2 = Vec2::new(-52.0, -40.0);
/// Units from the player within which someone is asked the way, and within which the addressee is known by sight.
const ASKING_RANGE: f32 = 90.0;
const SIGHT: f32 = 160.0;

/// On an addressee whom nobody has pointed out yet. They have no marker.
#[derive(Component, Debug)]
pub(crate) struct Stranger;

pub(crate) fn arrive(
    mut commands: Commands,
    residents: Query<&Resident>,
    interior: Res<Interior>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut ids: ResMut<SimIds>,
) {
    let (layout, entrance) = (&interior.layout, interior.station().entrance);
    let mut names =
        objective.iter().filter(|goal| goal.is_at(&layout.place)).filter_map(|goal| goal.stage().addressee.as_ref());
    // One a step, so that two parcels for one person bring only one.
    let Some(name) = names.find(|name| residents.iter().all(|resident| resident.id != **name)) else { return };
    let rand = &mut Rand::chacha(mix_text(0, name));
    let rooms = layout.station.rooms.iter().filter(|room| ![Purpose::Passage, Purpose::Dock].contains(&room.purpose));
    let mut stops: Vec<Vec2> = rooms.map(|room| room.shape.polygon().bounds().centre() + ASIDE).collect();
    rand.shuffle(&mut stops);
    stops.resize(STOPS, layout.map.floor().rooms().first().map_or(entrance, |room| room.bounds().centre()) + ASIDE);
    stops.iter_mut().for_each(|stop| *stop = layout.map.nearest_reachable(entrance, *stop));
    // They begin as far from the ship as their round goes.
    stops.sort_by(|a, b| a.distance(entrance).total_cmp(&b.distance(entrance)));
    let mut person = Person::new(name.clone(), stops[STOPS - 1]);
    (person.id, person.title, person.routine) =
        (name.clone(), catalog.say("talk.addressee", &[]), Routine::Rounds(stops));
    person.dialogue = Some(Id::new("addressee")).filter(|id| catalog.get(id).is_some());
    let resident = Resident::new(&person, 0.0, &layout.culture, rand);
    commands.spawn((ids.next_id(), Walker::at(person.at, 0.0), resident, Stranger, ChildOf(interior.floor)));
}

pub(crate) fn point_out(
    mut commands: Commands,
    player: Single<&Walker, With<Avatar>>,
    strangers: Query<(Entity, &SimId, &Walker, &Resident), With<Stranger>>,
    others: Query<(&SimId, &Walker), (With<Resident>, Without<Stranger>)>,
    interior: Res<Interior>,
    catalog: Res<Catalog>,
    mut chatter: ResMut<Chatter>,
) {
    let layout = &interior.layout;
    let is_within = |range, other: &Walker| {
        other.position.distance(player.position) < range && layout.map.floor().sees(player.position, other.position)
    };
    for (entity, _, stranger, resident) in strangers.iter().sort::<&SimId>() {
        let guide = others.iter().filter(|(_, other)| is_within(ASKING_RANGE, other)).map(|(id, _)| *id).min();
        if let Some(guide) = guide {
            let room = layout.room_at(stranger.position).map(|(_, room)| &room.name);
            let key = if room.is_some() { "talk.pointing" } else { "talk.pointing_nowhere" };
            chatter.say(guide, catalog.say(key, &[("name", &resident.name), ("room", room.unwrap_or(&String::new()))]));
        }
        if guide.is_some() || is_within(SIGHT, stranger) {
            commands.entity(entity).remove::<Stranger>();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_core::CorePlugin;

    #[test]
    fn whoever_is_near_says_which_room_a_stranger_is_in() {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, CorePlugin::base_game("harbor_ring").unwrap(), crate::StationPlugin)).update();
        let world = app.world_mut();
        let mut residents = world.query::<(Entity, &Resident)>();
        let (odile, _) = residents.iter(world).find(|(_, it)| it.id == "quartermaster").unwrap();
        world.entity_mut(odile).insert(Stranger);
        world.run_system_cached(point_out).unwrap();
        assert_eq!(world.resource::<Chatter>().saying.as_ref().unwrap().1, "Odile Ferrant? Market, last I saw.");
        assert!(!world.entity(odile).contains::<Stranger>());
    }
}
