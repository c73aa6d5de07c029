//! Station interiors.

use super::art::FURTHEST;
use crate::{
    Condition, Contract, Culture, Derelict, Dialogue, Look, Model, News, Picture, Posture, Prop, Purpose, Rgb,
    RoomStyle, Rover, Shape, Ship, Specialty, StockLine, Trade, Upgrade,
};
use farhaul_loader::{At, Check, Id, Kind, record};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Units from a station's centre to its edge, unless its file says otherwise.
const USUAL_RADIUS: f32 = 250.0;

record! {
    /// A station, from stations/. Interiors are in units, with y up.
    Station {
        /// Shown to players.
        name: String,
        /// Where the player appears, and goes back to the ship from.
        entrance: Vec2 [-FURTHEST, FURTHEST] = Vec2::ZERO,
        /// A seed from which the culture generates the rooms, with their people and furniture. `people` and `props` are added to those.
        generated: Option<u64> = None,
        /// What it is for, if it is generated.
        specialty: Option<Id<Specialty>> = None,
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
        /// Whether dockers come to carry the player's crates. They do in any generated station.
        dockers: bool = false,
        /// With any it is a wreck, and looks like this one from space. It is dark inside, and no other ship calls there.
        wreck: Option<Id<Derelict>> = None,
        /// Who built it, if not the default culture.
        culture: Option<Id<Culture>> = None,
        /// How it fits out some kinds of room, instead of as its culture does.
        styles: BTreeMap<Purpose, RoomStyle> = BTreeMap::new(),
        /// Where the player's ship stands; at the entrance if left out.
        berth: Option<Vec2> [-FURTHEST, FURTHEST] = None,
        /// Units from its centre to its edge, in space.
        radius: f32 [60, 1500] = USUAL_RADIUS,
        /// What its market makes and needs, if not its culture's.
        trade: Option<Trade> = None,
        /// All that its market sells, if not everything. It buys as any other does.
        stock: Option<Vec<StockLine>> = None,
        /// All the hulls that its outfitter sells, whatever their `culture`; the usual ones if left out.
        ships: Option<Vec<Id<Ship>>> = None,
        /// Likewise, the rovers.
        rovers: Option<Vec<Id<Rover>>> = None,
        /// Likewise, the upgrades.
        upgrades: Option<Vec<Id<Upgrade>>> = None,
        /// The bag that its board's offers are drawn from, if not the usual one. List one twice to make it twice as common.
        contracts: Option<Vec<Id<Contract>>> = None,
        /// Remarks to overhear here, besides its culture's.
        news: Vec<News> [0, 1000] = Vec::new(),
    } then check_whole
}

impl Kind for Station {
    const FOLDER: &'static str = "stations";
    const NOUN: &'static str = "station";
}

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
        /// Painted on the floor where its name would be, and instead of it.
        sign: Option<Id<Picture>> = None,
    }
}

record! {
    /// A block on the floor.
    Building {
        /// Its footprint.
        shape: Shape,
        /// Its colour, if not the culture's.
        color: Option<Rgb> = None,
        /// Painted on its roof.
        sign: Option<Id<Picture>> = None,
    }
}

record! {
    /// One prop in a station.
    Furnishing {
        /// Which prop.
        prop: Id<Prop>,
        /// Its centre. In a generated station, it takes the nearest free floor to this.
        at: Vec2 [-FURTHEST, FURTHEST] = Vec2::ZERO,
        /// In a generated station, the room from whose middle `at` is measured.
        room: Option<Purpose> = None,
        /// When it is there.
        when: Condition = Condition::Always,
        /// Turns, clockwise from up.
        heading: f32 [-1, 1] = 0.0,
    }
}

record! {
    /// Someone who lives on a station.
    Person {
        /// Shown to players. In a generated station, `""` takes one of the culture's names.
        name: String,
        /// Where they start. In a generated station, they take the nearest free floor to this.
        at: Vec2 [-FURTHEST, FURTHEST] = Vec2::ZERO,
        /// In a generated station, the room from whose middle `at` and their stops are measured.
        room: Option<Purpose> = None,
        /// When they are there.
        when: Condition = Condition::Always,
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
        /// What they look like, if not as the culture's wardrobe has it.
        look: Option<Look> = None,
        /// Shown instead of their face, in conversations and shops.
        portrait: Option<Id<Picture>> = None,
        /// With any they are not a person but a thing to look at, with this model.
        thing: Option<Id<Model>> = None,
        /// How they hold themselves.
        posture: Posture = Posture::Idle,
        /// The way that they face at their post, in turns clockwise from up; toward the room's middle if left out.
        facing: Option<f32> [-1, 1] = None,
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
        Self { shape, purpose, name: String::new(), label: None, sign: None }
    }
}

impl Person {
    /// A wanderer.
    pub fn new(name: String, at: Vec2) -> Self {
        let (id, title, room, service, dialogue, coat, look, thing, posture, facing) = Default::default();
        let (when, routine, portrait) = (Condition::Always, Routine::Wander, None);
        Self {
            name,
            at,
            room,
            when,
            id,
            title,
            routine,
            service,
            dialogue,
            coat,
            look,
            portrait,
            thing,
            posture,
            facing,
        }
    }
}

impl Furnishing {
    /// A prop, placed.
    pub fn new(prop: Id<Prop>, at: Vec2, heading: f32) -> Self {
        Self { prop, at, room: None, when: Condition::Always, heading }
    }
}

impl Station {
    /// The most of its `props` that a generated station finds room for.
    pub const MOST_ADDED_PROPS: usize = 100;

    /// A station with no rooms yet, for a generator to fill.
    pub fn new(name: String, culture: Id<Culture>) -> Self {
        let (entrance, rooms, size, buildings, props, people, berth) = Default::default();
        let (stock, ships, rovers, upgrades, contracts, news) = Default::default();
        Self {
            name,
            culture: Some(culture),
            radius: USUAL_RADIUS,
            generated: None,
            trade: None,
            styles: BTreeMap::new(),
            dockers: false,
            specialty: None,
            wreck: None,
            entrance,
            rooms,
            size,
            buildings,
            props,
            people,
            berth,
            stock,
            ships,
            rovers,
            upgrades,
            contracts,
            news,
        }
    }

    /// Whether someone here keeps a service, at least at times.
    pub fn has_keeper(&self, service: Purpose) -> bool {
        self.generated.is_some() && Purpose::SERVICES.contains(&service)
            || self.people.iter().any(|person| person.service == Some(service))
    }
}
