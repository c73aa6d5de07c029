//! Characters whom a mission has waiting here. One who lives here already is not doubled.

use crate::interior::Interior;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{Character, Meeting, Person, Routine};
use farhaul_core::{Catalog, Objective, PlaceKind, SimIds, StationPlan, Streams};

/// Units from the middle of a room, where its centrepiece or its customers are.
const ASIDE: Vec2 = Vec2::new(46.0, -22.0);
/// Turns: down the screen.
const FACING: f32 = 0.5;
/// Units from a guest to a companion, and from that to the next.
const BESIDE: Vec2 = Vec2::new(38.0, 0.0);

pub(crate) fn receive(
    mut commands: Commands,
    mut residents: Query<(&mut Resident, &Walker)>,
    interior: Res<Interior>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    let layout = &interior.layout;
    // A guest whose business is over stays, and makes small talk.
    residents.iter_mut().filter(|it| it.0.meeting.is_some()).for_each(|(mut resident, _)| resident.meeting = None);
    let meetings =
        objective.iter().filter(|goal| goal.is_at(&layout.place)).filter_map(|goal| goal.stage().meet.as_ref());
    let mut arrived = Vec::new();
    let entrance = layout.station.entrance;
    let mut arrive = |who: &Character, at: Vec2, meeting: Option<Meeting>| {
        if arrived.contains(&who.name) {
            return;
        }
        let mut person = Person::new(who.name.clone(), at);
        (person.title, person.coat, person.routine) = (who.title.clone(), Some(who.coat), Routine::Stand);
        let resident = Resident { meeting, ..Resident::new(&person, FACING, &layout.culture, streams.get("people")) };
        commands.spawn((ids.next_id(), Walker::at(at, FACING), ChildOf(interior.floor), resident));
        arrived.push(who.name.clone());
    };
    for (meeting, who) in meetings.filter_map(|meeting| Some((meeting, catalog.get(&meeting.who)?))) {
        let at = if let Some((mut resident, walker)) = residents.iter_mut().find(|it| it.0.name == who.name) {
            resident.meeting.get_or_insert_with(|| meeting.clone());
            walker.position
        } else {
            let room = layout.middle_of(meeting.room).unwrap_or(entrance);
            let is_generated = matches!(layout.place.kind, PlaceKind::Station(_, StationPlan::Generated(_)));
            let wanted =
                meeting.at.map_or(layout.off_the_pad(room + ASIDE), |at| if is_generated { room + at } else { at });
            let is_fine = meeting.at.is_some() && layout.map.reachable(entrance, wanted);
            let at = if is_fine { wanted } else { layout.map.nearest_reachable(entrance, wanted) };
            arrive(who, at, Some(meeting.clone()));
            at
        };
        for (companion, place) in meeting.with.iter().filter_map(|id| catalog.get(id)).zip(1u8..) {
            if residents.iter().all(|(resident, _)| resident.name != companion.name) {
                arrive(companion, layout.map.nearest_reachable(entrance, at + BESIDE * f32::from(place)), None);
            }
        }
    }
}
