//! What can be taken hold of in each kind of thing, and what moving, turning or sizing that changes in its file.
//!
//! A board is made afresh from the thing's text after every change. That text has not been checked, so nothing here
//! builds anything whose cost depends on its numbers.

mod graph;
mod handle;
mod palette;
mod planet;
mod shapes;
mod space;
mod station;
mod turntable;

pub(crate) use graph::{CARD_WIDTH, Card, Graph, LINE_HEIGHT};
pub(crate) use handle::{Grid, Handle};
pub(crate) use palette::{Picture, Stamp, stamps};
pub(crate) use turntable::{limbs, mood_of};

use bevy::math::DVec3;
use farhaul_authoring::{Thing, ValuePath};
use farhaul_content::{
    BodyPart, Character, Content, Dialogue, Kind, Mission, Model, Planet, Scene, Ship, Station, parse_ron,
};
use farhaul_terrain::Spherical;
use serde::de::DeserializeOwned;

/// What a thing is laid out on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ground {
    /// It has only fields.
    #[default]
    Nothing,
    /// A map, seen from straight above.
    Space,
    /// A floor, seen at a slant.
    Floor,
    /// A planet of this radius.
    Globe(f32),
    /// A ship's drawing, which can be seen from any side.
    Deck,
    /// Solids in three dimensions.
    Turntable,
    /// A graph.
    Paper,
}

#[derive(Default)]
pub(crate) struct Board {
    pub ground: Ground,
    pub grid: Grid,
    pub handles: Vec<Handle>,
    /// The scene, if it is one.
    pub scene: Option<Scene>,
    pub graph: Graph,
}

/// A thing's value, if it is a `T` that can be read.
pub(crate) fn typed<T: Kind + DeserializeOwned>(thing: &Thing, text: &str) -> Option<T> {
    (thing.folder == T::FOLDER).then(|| parse_ron("", text).ok()).flatten()
}

impl Board {
    pub fn of(thing: &Thing, text: &str, chosen: &ValuePath, content: &Content, snaps: bool) -> Self {
        let board = match thing.folder {
            Scene::FOLDER => typed(thing, text).map(|it| space::board(it, content, snaps)),
            Station::FOLDER => typed(thing, text).map(|it| station::board(&it, content, snaps)),
            Planet::FOLDER => typed(thing, text).map(|it| planet::board(&it, content, snaps)),
            Ship::FOLDER => typed(thing, text).map(|it| turntable::ship(&it, snaps)),
            Model::FOLDER => typed(thing, text).map(|it| turntable::model(&it, snaps)),
            BodyPart::FOLDER => typed(thing, text).map(|it| turntable::body_part(&it, chosen, snaps)),
            Character::FOLDER => typed(thing, text).map(|it| turntable::character(&it, content)),
            Mission::FOLDER => typed(thing, text).map(|it| Self::paper(Graph::of_mission(&it, thing))),
            Dialogue::FOLDER => typed(thing, text).map(|it| Self::paper(Graph::of_dialogue(&it))),
            _ => None,
        };
        let mut board = board.unwrap_or_default();
        board.handles.retain(|handle| handle.at.is_finite() && handle.outline.iter().all(|point| point.is_finite()));
        board
    }

    fn new(ground: Ground, grid: Grid, handles: Vec<Handle>) -> Self {
        Self { ground, grid, handles, ..Self::default() }
    }

    fn paper(graph: Graph) -> Self {
        Self { ground: Ground::Paper, graph, ..Self::default() }
    }

    /// A value's own handle comes before its grips.
    pub fn handle(&self, path: &ValuePath) -> Option<&Handle> {
        self.handles.iter().find(|handle| handle.path == *path)
    }

    /// A point moved by some steps of the grid. On a planet, x is east and y is north.
    pub fn nudged(&self, point: DVec3, steps: DVec3) -> DVec3 {
        let Ground::Globe(radius) = self.ground else { return point + steps * self.grid.step };
        let (at, by) = (Spherical::from_cartesian(point.as_vec3()), (steps * self.grid.step).as_vec3());
        (Spherical::from_degrees(at.latitude() + by.y, at.longitude() + by.x).to_cartesian() * radius).as_dvec3()
    }
}
