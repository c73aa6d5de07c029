//! Characters whom a mission has waiting here. One who lives here already is not doubled.

use crate::interior::Interior;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Person, Routine};
use farhaul_core::{Catalog, Objective, PlaceKind, SimIds, StationPlan, Streams};

/// Units from the middle of a room, where its centrepiece or its customers are.
const ASIDE: Vec2 = Vec2::new(46.0, -22.0);
/// Turns: down the screen.
const FACING: f32 = 0.5;

pub(crate) fn receive(
    mut commands: Commands,
    mut residents: Query<&mut Resident>,
    interior: Res<Interior>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    let layout = &interior.layout;
    // A guest whose business is over stays, and makes small talk.
    residents.iter_mut().filter(|resident| resident.meeting.is_some()).for_each(|mut resident| resident.meeting = None);
    let meetings =
        objective.iter().filter(|goal| goal.is_at(&layout.place)).filter_map(|goal| goal.stage().meet.as_ref());
    let mut arrived = Vec::new();
    for (meeting, who) in meetings.filter_map(|meeting| Some((meeting, catalog.get(&meeting.who)?))) {
        if let Some(mut resident) = residents.iter_mut().find(|resident| resident.name == who.name) {
            resident.meeting.get_or_insert_with(|| meeting.clone());
        } else if !arrived.contains(&&who.name) {
            let entrance = layout.station.entrance;
            let room = layout.middle_of(meeting.room).unwrap_or(entrance);
            let is_generated = matches!(layout.place.kind, PlaceKind::Station(_, StationPlan::Generated(_)));
            let wanted =
                meeting.at.map_or(layout.off_the_pad(room + ASIDE), |at| if is_generated { room + at } else { at });
            let is_fine = layout.map.reachable(entrance, wanted);
            let at =
                if is_fine && meeting.at.is_some() { wanted } else { layout.map.nearest_reachable(entrance, wanted) };
            let mut person = Person::new(who.name.clone(), at);
            (person.title, person.coat, person.routine) = (who.title.clone(), Some(who.coat), Routine::Stand);
            let resident = Resident::new(&person, FACING, &layout.culture, streams.get("people"));
            commands.spawn((
                ids.next_id(),
                Walker::at(at, FACING),
                ChildOf(interior.floor),
                Resident { meeting: Some(meeting.clone()), ..resident },
            ));
            arrived.push(&who.name);
        }
    }
}
