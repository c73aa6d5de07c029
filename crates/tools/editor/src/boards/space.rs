//! A scene: its places, belts, lanes and start.

use super::handle::{Grid, Handle};
use super::palette::{Addition, Picture, Stamp};
use super::{Board, Ground};
use crate::creating::placement;
use bevy::math::{DVec2, DVec3};
use farhaul_authoring::{Change, Draft, Thing, ValuePath, quoted};
use farhaul_content::{Belt, Content, Derelict, Kind, Mission, Placement, Planet, Scene, Start, Station, Sun};
use farhaul_math::nose;

/// Units.
const GRID: (f64, f64) = (100.0, 1.0);
const SIDES: u8 = 48;

fn circle(centre: DVec2, radius: f32) -> impl Iterator<Item = DVec3> {
    (0..=SIDES).map(move |side| (centre + (nose(f32::from(side) / f32::from(SIDES)) * radius).as_dvec2()).extend(0.0))
}

/// What a place is called, and the units to its edge.
fn describe(place: &Placement, content: &Content) -> Option<(String, f32)> {
    Some(match place.bare() {
        Placement::Station { id, .. } => content.get(id).map(|it| (it.name.clone(), it.radius))?,
        Placement::Planet { id, .. } => content.get(id).map(|it| (it.name.clone(), it.radius_in_space()))?,
        Placement::Sun { id, name, .. } => {
            content.get(id).map(|it| (name.clone(), it.radius.0.midpoint(it.radius.1)))?
        }
        Placement::Derelict { id, name, .. } => (name.clone().unwrap_or(id.to_string()), content.get(id)?.radius),
        Placement::Belt { id, radius, width, .. } => (content.get(id)?.name.clone(), radius + width / 2.0),
        _ => return None,
    })
}

pub(super) fn board(scene: Scene, content: &Content, snaps: bool) -> Board {
    let (grid, mut handles) = (Grid::new(GRID.0, GRID.1, snaps), Vec::new());
    let point = |path: ValuePath, label: String, at| {
        Handle::pair(path.clone(), label, path.field("at"), [DVec2::ZERO, at], grid)
    };
    for (index, place) in scene.places.iter().enumerate() {
        let path = ValuePath::from("places").item(index);
        let (name, radius) = describe(place, content).unwrap_or((place.place_id().unwrap_or_default().into(), 0.0));
        let handle = point(path.clone(), name, place.at()).with_outline(circle(place.at(), radius), true);
        let &Placement::Belt { at, radius, width, .. } = place.bare() else {
            handles.push(handle);
            continue;
        };
        let [ring, across] = ["radius", "width"].map(|name| path.field(name));
        let grip = |from: DVec2| Handle::new(path.clone(), "", (at + from).extend(0.0)).part_of(&path);
        let reach = move |to: DVec3| to.truncate().distance(at);
        // A ring's middle is its sun's, so it is held by its rim.
        let rim = DVec2::Y * f64::from(radius);
        let held = Handle::pair(path.clone(), handle.label.clone(), path.field("at"), [rim, at], grid);
        let sizes = [(ring.clone(), radius), (across.clone(), width)];
        let sizer = move |factor| {
            Vec::from_iter(
                sizes
                    .iter()
                    .filter(|it| it.1 > 0.0)
                    .map(|(it, size)| Change::Set(it.clone(), grid.scaled(*size, factor))),
            )
        };
        handles.extend([
            held.with_outline(handle.outline, radius == 0.0).sized_by(sizer),
            grip(DVec2::NEG_X * f64::from(radius + width / 2.0)).moved_by(move |to| {
                vec![Change::Set(across.clone(), grid.number(2.0 * (reach(to) - f64::from(radius)).abs()))]
            }),
        ]);
        let widen = move |to| vec![Change::Set(ring.clone(), grid.number(reach(to)))];
        handles.extend((radius > 0.0).then(|| grip(DVec2::X * f64::from(radius)).moved_by(widen)));
    }
    let beacons = scene.beacons.iter().enumerate();
    handles
        .extend(beacons.map(|(index, it)| {
            point(ValuePath::from("beacons").item(index), content.say("editor.beacon", &[]), it.at)
        }));
    let label = content.say("editor.start", &[]);
    handles.push(match scene.start {
        Start::Space { at, heading, .. } => point("start".into(), label, at).with_heading("heading", heading, grid),
        // Dragging a start that is in port takes it out into space.
        _ => {
            let port = scene.places.iter().find(|place| match (&scene.start, place.port_id()) {
                (Start::Station { id }, Some(port)) => id.as_str() == port,
                (Start::Planet { id, .. }, Some(port)) => id.as_str() == port,
                _ => false,
            });
            let below =
                |port: &Placement| port.at() - DVec2::Y * f64::from(describe(port, content).map_or(0.0, |it| it.1));
            Handle::new("start".into(), label, port.map(below).unwrap_or_default().extend(0.0)).moved_by(move |to| {
                vec![Change::Set("start".into(), format!("Space(at: {})", grid.pair(to.truncate())))]
            })
        }
    });
    Board { scene: Some(scene), ..Board::new(Ground::Space, grid, handles) }
}

pub(super) fn stamps(scene: &Scene, draft: &Draft, content: &Content) -> Vec<Stamp> {
    let stamp = |group, thing: Thing, label: &str, value: String| {
        Stamp::listed(group, thing.to_string(), label, Picture::Of(thing), "places".into(), value)
    };
    let stations = content.all::<Station>().map(|(id, it)| (Thing::of::<Station>(id.as_str()), &it.name));
    let ports = stations.chain(content.all::<Planet>().map(|(id, it)| (Thing::of::<Planet>(id.as_str()), &it.name)));
    let mut ports: Vec<_> =
        ports.filter(|(port, _)| scene.places.iter().all(|it| it.port_id() != Some(&port.id))).collect();
    ports.sort_by_key(|(port, _)| !draft.owns(port));
    let mut stamps: Vec<_> = ports
        .into_iter()
        .map(|(port, name)| stamp("places", port.clone(), name, placement(&port, DVec2::ZERO)))
        .collect();

    fn each<T: Kind>(content: &Content) -> impl Iterator<Item = (Thing, String, &T)> {
        content.all::<T>().map(|(id, it)| (Thing::of::<T>(id.as_str()), quoted(id.as_str()), &**it))
    }
    for (thing, id, sun) in each::<Sun>(content) {
        stamps.push(stamp("sky", thing, &sun.name, format!("Sun(id: {id}, at: (0, 0), name: {})", quoted(&sun.name))));
    }
    for (thing, id, belt) in each::<Belt>(content) {
        stamps.push(stamp("sky", thing.clone(), &belt.name, format!("Belt(id: {id}, at: (0, 0), width: 1600)")));
        let ring = stamp(
            "sky",
            thing,
            &content.say("editor.ring", &[("name", &belt.name)]),
            format!("Belt(id: {id}, at: (0, 0), radius: 3000, width: 800)"),
        );
        stamps.push(Stamp { id: format!("{}#ring", ring.id), ..ring });
    }
    for (thing, id, _) in each::<Derelict>(content) {
        stamps.push(stamp("wrecks", thing.clone(), &thing.id, format!("Derelict(id: {id}, at: (0, 0))")));
    }
    stamps.push(beacon(scene, content));
    for (thing, id, mission) in each::<Mission>(content) {
        if draft.owns(&thing) && scene.missions.iter().all(|begun| begun.as_str() != thing.id) {
            let stamp =
                Stamp::listed("missions", thing.to_string(), &mission.title, Picture::Trail, "missions".into(), id);
            stamps.push(Stamp { is_placed: false, ..stamp });
        }
    }
    stamps
}

/// A beacon belongs to the nearest station or planet that has none. Its lane runs to the nearest other.
fn beacon(scene: &Scene, content: &Content) -> Stamp {
    let is_free = |port: &&str| scene.beacons.iter().all(|beacon| beacon.place.as_str() != *port);
    let ports: Vec<_> =
        scene.places.iter().filter_map(|it| Some((it.port_id().filter(is_free)?.to_owned(), it.at()))).collect();
    let lacking =
        [("frontier", scene.frontier), ("procedural", scene.procedural)].into_iter().filter(|(_, is_on)| !is_on);
    let before: Vec<_> = lacking.map(|(field, _)| Change::Set(field.into(), "true".into())).collect();
    Stamp::new("sky", "beacon", content, Picture::Lane, move |at| {
        let (port, _) =
            ports.iter().min_by_key(|(_, place)| place.distance(at.truncate()) as u64).ok_or("editor.needs_port")?;
        let change = Change::append(&"beacons".into(), format!("(place: {}, at: (0, 0), when: Always)", quoted(port)));
        Ok(Addition { before: before.clone(), change })
    })
}
