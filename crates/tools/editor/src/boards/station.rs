//! A station: its rooms, props, people and their rounds.

use super::handle::{Grid, Handle};
use super::palette::{Addition, Picture, Stamp};
use super::{Board, Ground, shapes};
use bevy::math::DVec2;
use farhaul_authoring::{Change, Thing, ValuePath, quoted};
use farhaul_content::{Content, Prop, Purpose, Routine, Station};
use farhaul_station::StationLikeness;

/// Units.
const GRID: (f64, f64) = (10.0, 1.0);

pub(super) fn board(station: &Station, content: &Content, snaps: bool) -> Board {
    let (grid, mut handles) = (Grid::new(GRID.0, GRID.1, snaps), Vec::new());
    // A generated station's rooms depend on nothing but these, none of which can be out of range.
    let mut bare =
        Station::new(String::new(), station.culture.clone().unwrap_or(content.tuning.defaults.culture.clone()));
    bare.generated = station.generated;
    let generated = StationLikeness::lay_out(&bare, content).map_or(Vec::new(), |it| it.rooms);
    let origin = |room: Option<Purpose>| {
        let room = generated.iter().find(|it| Some(it.purpose) == room);
        room.map_or(DVec2::ZERO, |room| room.shape.polygon().bounds().centre().as_dvec2())
    };
    for room in &generated {
        let outline = room.shape.polygon();
        let handle = Handle::new("generated".into(), &room.name, outline.bounds().centre().as_dvec2().extend(0.0));
        handles.push(handle.with_outline(outline.points().iter().map(|it| it.as_dvec2().extend(0.0)), true));
    }
    for (index, room) in station.rooms.iter().enumerate() {
        handles.extend(shapes::handles(ValuePath::from("rooms").item(index), &room.name, &room.shape, grid));
    }
    for (index, block) in station.buildings.iter().enumerate() {
        handles.extend(shapes::handles(ValuePath::from("buildings").item(index), "", &block.shape, grid));
    }
    for (index, prop) in station.props.iter().enumerate() {
        let (path, origin) = (ValuePath::from("props").item(index), origin(prop.room));
        let outline = prop.footprint(content).map_or(Vec::new(), |it| it.points().to_vec());
        let handle = Handle::pair(path.clone(), "", path.field("at"), [origin, prop.at.as_dvec2()], grid);
        let handle = handle.with_outline(outline.iter().map(|it| (origin + it.as_dvec2()).extend(0.0)), true);
        handles.push(handle.with_heading("heading", prop.heading, grid));
    }
    for (index, person) in station.people.iter().enumerate() {
        let (path, origin) = (ValuePath::from("people").item(index), origin(person.room));
        let handle = Handle::pair(path.clone(), &person.name, path.field("at"), [origin, person.at.as_dvec2()], grid);
        handles.push(handle.with_heading("facing", person.facing.unwrap_or_default(), grid));
        let Routine::Rounds(stops) = &person.routine else { continue };
        for (index, stop) in stops.iter().enumerate().take(shapes::MOST_CORNERS) {
            let own = path.field("routine").item(0).item(index);
            handles.push(
                Handle::pair(own.clone(), (index + 1).to_string(), own, [origin, stop.as_dvec2()], grid).part_of(&path),
            );
        }
    }
    let size = station.size.filter(|_| station.rooms.is_empty());
    let points = [
        ("entrance", "editor.entrance", Some(station.entrance)),
        ("berth", "editor.berth", station.berth),
        ("size", "editor.corner", size),
    ];
    for (field, key, at) in points.into_iter().filter(|_| station.generated.is_none()) {
        handles.extend(
            at.map(|at| {
                Handle::pair(field.into(), content.text(key), field.into(), [DVec2::ZERO, at.as_dvec2()], grid)
            }),
        );
    }
    Board::new(Ground::Floor, grid, handles)
}

pub(super) fn stamps(station: &Station, chosen: &ValuePath, content: &Content) -> Vec<Stamp> {
    let prop = |id: &str| {
        let (thing, value) = (Thing::of::<Prop>(id), format!("(prop: {}, at: (0, 0))", quoted(id)));
        Stamp::listed("props", thing.to_string(), id, Picture::Of(thing), "props".into(), value)
    };
    let path = chosen.prefix(2);
    let person =
        path.index().filter(|_| path.parent() == "people".into()).and_then(|index| station.people.get(index)).cloned();
    let stop = Stamp::new("people", "stop", content, Picture::Trail, move |_| {
        let (person, routine) = (person.as_ref().ok_or("editor.needs_person")?, path.field("routine"));
        let begin = Change::Set(routine.clone(), format!("Rounds([({}, {})])", person.at.x, person.at.y));
        let before = Vec::from_iter((!matches!(person.routine, Routine::Rounds(_))).then_some(begin));
        Ok(Addition { before, change: Change::append(&routine.item(0), "(0, 0)") })
    });
    [stop.again()].into_iter().chain(content.all::<Prop>().map(|(id, _)| prop(id.as_str()))).collect()
}
