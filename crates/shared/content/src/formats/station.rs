//! Station interiors.

use super::art::FURTHEST;
use crate::check::{At, Check};
use crate::record::record;
use crate::{Content, Culture, Dialogue, Id, Part, Rgb, Shape};
use farhaul_math::turned;
use farhaul_nav::{Floor, NavMap, Polygon};
use glam::Vec2;
use serde::{Deserialize, Serialize};
const USUAL_RADIUS: f32 = 250.0;
/// Corners of all the rooms, buildings and props together. Joining them into one floor is the costly part.
const MOST_CORNERS: usize = 20_000;

record! {
    /// A station, from stations/. Interiors are in units, with y up.
    Station {
        /// Shown to players.
        name: String,
        /// Where the player appears, and goes back to the ship from.
        entrance: Vec2 [-FURTHEST, FURTHEST] = Vec2::ZERO,
        /// A seed from which the culture generates the whole interior, instead of the fields below.
        generated: Option<u64> = None,
        /// The floor is their union. A corridor is just another room.
        rooms: Vec<Room> [0, 500] = Vec::new(),
        /// The floor of a station with no rooms: a rectangle from (0, 0).
        size: Option<Vec2> [1, FURTHEST] = None,
        /// Plain blocks that nobody can walk through.
        buildings: Vec<Building> [0, 2000] = Vec::new(),
        /// Furniture.
        props: Vec<Furnishing> [0, 2000] = Vec::new(),
        /// Who is there.
        people: Vec<Person> [0, 10000] = Vec::new(),
        /// Who built it, if not the default culture.
        culture: Option<Id<Culture>> = None,
        /// Where the player's ship stands; at the entrance if left out.
        berth: Option<Vec2> [-FURTHEST, FURTHEST] = None,
        /// Units from its centre to its edge, in space.
        radius: f32 [60, 1500] = USUAL_RADIUS,
        /// What its market makes and needs, if not its culture's.
        trade: Option<crate::Trade> = None,
    } then check_floor
}

/// What a room is for. The culture colours and furnishes it to suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Purpose {
    /// A corridor, or any plain room.
    Passage,
    /// A meeting place.
    Hall,
    /// Where ships stand.
    Dock,
    /// Where cargo is traded.
    Market,
    /// Where the contract board is.
    Contracts,
    /// Where ships are mended.
    Outfitter,
    /// Where rumours are told.
    Cantina,
}

impl Purpose {
    /// The services that every generated station has, each with a keeper.
    pub const SERVICES: [Self; 4] = [Self::Market, Self::Contracts, Self::Outfitter, Self::Cantina];
}

impl Check for Purpose {}

record! {
    /// A part of the floor.
    Room {
        /// Its outline.
        shape: Shape,
        /// Painted on the floor.
        name: String = String::new(),
        /// What it is for.
        purpose: Purpose = Purpose::Passage,
        /// Where its name is painted; near its middle if left out.
        label: Option<Vec2> [-FURTHEST, FURTHEST] = None,
    }
}

record! {
    /// A block on the floor.
    Building {
        /// Its footprint.
        shape: Shape,
        /// Its colour, if not the culture's.
        color: Option<Rgb> = None,
    }
}

record! {
    /// A kind of furniture, from props/.
    Prop {
        /// Where nobody can stand. Make it a body's radius, 12 units, wider than the drawing.
        footprint: Shape,
        /// Its drawing, with its front toward +y.
        art: Vec<Part> [1, 256],
    }
}

record! {
    /// One prop in a station.
    Furnishing {
        /// Which prop.
        prop: Id<Prop>,
        /// Its centre.
        at: Vec2 [-FURTHEST, FURTHEST],
        /// Turns, clockwise from up.
        heading: f32 [-1, 1] = 0.0,
    }
}

record! {
    /// Someone who lives on a station.
    Person {
        /// Shown to players.
        name: String,
        /// Where they start.
        at: Vec2 [-FURTHEST, FURTHEST],
        /// What missions call them.
        id: String = String::new(),
        /// Their job, shown beside the name.
        title: String = String::new(),
        /// What they do all day.
        routine: Routine = Routine::Wander,
        /// The service that they keep. They stay at their post, and have the culture's dialogue for it.
        service: Option<Purpose> = None,
        /// What they say, if not the culture's usual words.
        dialogue: Option<Id<Dialogue>> = None,
        /// The colour of their coat, if not one of the culture's.
        coat: Option<Rgb> = None,
    }
}

/// What a person does all day.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Routine {
    /// Strolls about.
    Wander,
    /// Stays at their post.
    Stand,
    /// Walks to each of these points in turn, for ever.
    Rounds(Vec<Vec2>),
}

impl Check for Routine {
    fn check(&self, at: &At) {
        if let Self::Rounds(stops) = self {
            at.bound(stops, 1.0, 100.0);
            stops.check(&at.item(0));
        }
    }
}

impl Room {
    /// An unnamed room.
    pub fn new(shape: Shape, purpose: Purpose) -> Self {
        Self { shape, purpose, name: String::new(), label: None }
    }
}

impl Person {
    /// A wanderer.
    pub fn new(name: String, at: Vec2) -> Self {
        let (id, title) = Default::default();
        Self { name, at, id, title, routine: Routine::Wander, service: None, dialogue: None, coat: None }
    }
}

impl Furnishing {
    /// A prop, placed.
    pub fn new(prop: Id<Prop>, at: Vec2, heading: f32) -> Self {
        Self { prop, at, heading }
    }

    /// Where nobody can stand.
    pub fn footprint(&self, content: &Content) -> Option<Polygon> {
        let outline = content.get(&self.prop)?.footprint.polygon();
        Some(Polygon::new(outline.points().iter().map(|&corner| self.at + turned(corner, self.heading)).collect()))
    }
}

impl Station {
    /// A station with no rooms yet, for a generator to fill.
    pub fn new(name: String, culture: Id<Culture>) -> Self {
        let (entrance, rooms, size, buildings, props, people, berth) = Default::default();
        Self {
            name,
            culture: Some(culture),
            radius: USUAL_RADIUS,
            generated: None,
            trade: None,
            entrance,
            rooms,
            size,
            buildings,
            props,
            people,
            berth,
        }
    }

    /// Whether someone here keeps a service.
    pub fn has_keeper(&self, service: Purpose) -> bool {
        self.generated.is_some() && Purpose::SERVICES.contains(&service)
            || self.people.iter().any(|person| person.service == Some(service))
    }

    /// The oracle for where people may stand.
    pub fn floor(&self, content: &Content) -> Floor {
        let whole = self.size.filter(|_| self.rooms.is_empty()).map(|size| Polygon::rect(0.0, 0.0, size.x, size.y));
        let buildings = self.buildings.iter().map(|building| building.shape.polygon());
        Floor::new(
            self.rooms.iter().map(|room| room.shape.polygon()).chain(whole).collect(),
            buildings.chain(self.props.iter().filter_map(|prop| prop.footprint(content))).collect(),
        )
    }

    fn check_generated(&self, at: &At) {
        let help = "remove these; or set `generated` to `None`, and lay out the whole station";
        let given = |lists: [(&'static str, usize); 2]| lists.into_iter().find(|(_, count)| *count > 0);
        if let Some((field, _)) = given([("rooms", self.rooms.len()), ("people", self.people.len())]) {
            at.field(field).advise("a generated station has its own rooms and people", help);
        }
        if let Some((field, _)) = given([("props", self.props.len()), ("buildings", self.buildings.len())]) {
            at.field(field).warn("these are ignored, as a generated station has its own furniture", help);
        }
    }

    fn check_floor(&self, at: &At) {
        at.field("people").expect_distinct(self.people.iter().map(|person| person.id.as_str()));
        if self.generated.is_some() {
            return self.check_generated(at);
        }
        if self.rooms.is_empty() && self.size.is_none() {
            return at.advise("this station has no floor", "give it `rooms`, or a `size` such as (600, 400)");
        }
        if !at.all_sound::<Prop>() {
            return;
        }
        let shapes = self.rooms.iter().map(|room| &room.shape).chain(self.buildings.iter().map(|block| &block.shape));
        let footprints = self.props.iter().filter_map(|prop| prop.footprint(at.content()));
        let corners: usize = shapes.map(Shape::polygon).chain(footprints).map(|shape| shape.points().len()).sum();
        if corners > MOST_CORNERS {
            let message = format!("this station's rooms, buildings and props have {corners} corners");
            return at.fault(message, format!("use at most {MOST_CORNERS}"));
        }
        let map = NavMap::new(self.floor(at.content()));
        if !map.floor().contains(self.entrance) {
            let help = "move it inside a room, clear of buildings and props";
            return at.field("entrance").advise("the entrance is not on the floor", help);
        }
        let reach = |at: At, who: &str, point: Vec2| {
            if !map.floor().contains(point) {
                at.advise(format!("{who} is not on the floor"), "move it inside a room, clear of buildings and props");
            } else if !map.reachable(self.entrance, point) {
                at.advise(
                    format!("{who} cannot be reached on foot"),
                    "join this room to the entrance, or clear the way",
                );
            }
        };
        let people = at.field("people");
        for (index, person) in self.people.iter().enumerate() {
            let at = people.item(index);
            let service = person.service.map(|service| format!(", who keeps the {service:?} service,"));
            reach(at.field("at"), &format!("{}{}", person.name, service.unwrap_or_default()), person.at);
            if let Routine::Rounds(stops) = &person.routine {
                for (index, &stop) in stops.iter().enumerate() {
                    reach(at.field("routine").item(0).item(index), &format!("this stop of {}", person.name), stop);
                }
            }
        }
    }
}
