//! The peoples who build stations.

use crate::{
    Architecture, Dialogue, Livery, Model, Names, News, Part, Picture, Prop, Purpose, Rgb, Sound, Subject, Trade,
    Wardrobe,
};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// A culture, from cultures/. It sets a station's colours, shapes and names, inside and out.
    Culture {
        /// Shown to players.
        name: String,
        /// How often it is generated, against other cultures.
        weight: f32 [0, 1000] = 1.0,
        /// The colours of its stations, props and ships.
        livery: Livery,
        /// Its stations from outside, drawn to a radius of 100.
        exterior: Vec<Part> [1, 256],
        /// Solid pieces that stand on that drawing, at 10 of its units to the metre.
        model: Option<Id<crate::Model>> = None,
        /// The colour of its walls.
        wall: Rgb,
        /// The colour of its corridors.
        floor: Rgb,
        /// Its walls, floors and light.
        architecture: Architecture = Architecture::default(),
        /// The outline of its generated rooms.
        room_shape: RoomShape,
        /// The plans that it builds to. List one twice to make it twice as common.
        layouts: Vec<Layout> [1, 100],
        /// How it fits out each kind of room.
        rooms: BTreeMap<Purpose, RoomStyle>,
        /// The colours that its people wear.
        coats: Vec<Rgb> [1, 100],
        /// What its people look like; `common` if left out.
        wardrobe: Option<Id<Wardrobe>> = None,
        /// What is heard now and then in its stations. Each must be a sound that ends.
        sounds: Vec<Id<Sound>> [0, 16] = Vec::new(),
        /// How its stations are named.
        station_names: Names,
        /// How its people are named.
        people_names: Names,
        /// What people say when they have no dialogue of their own.
        small_talk: Id<Dialogue>,
        /// What its stations make and need. A generated one has some of each.
        trade: Trade = Trade::default(),
        /// Remarks to overhear.
        chatter: Vec<String> = Vec::new(),
        /// Remarks to overhear at some times only.
        news: Vec<News> [0, 1000] = Vec::new(),
        /// Remarks that name a real place, and mark it on the map.
        rumours: Vec<Rumour> = Vec::new(),
    } then check_rooms
}

impl Kind for Culture {
    const FOLDER: &'static str = "cultures";
    const NOUN: &'static str = "culture";

    fn placeholders(field: &str) -> &'static [&'static str] {
        match field {
            "text" => &["{place}", "{distance}"],
            _ => &[],
        }
    }
}

impl Culture {
    fn check_rooms(&self, at: &At) {
        for purpose in Purpose::SERVICES {
            if self.rooms.get(&purpose).is_none_or(|style| style.dialogue.is_none()) {
                at.field("rooms").advise(format!("the {purpose:?} room needs a `dialogue`"), "every station has one");
            }
        }
    }
}

/// The outline of a generated room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum RoomShape {
    /// Four walls.
    Square,
    /// A circle.
    Round,
    /// Six walls.
    Hexagon,
    /// Hewn from rock.
    Jagged,
}

impl Check for RoomShape {}

/// A family of floor plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Layout {
    /// Rooms round a circular corridor.
    Ring,
    /// Rooms on both sides of one long corridor.
    Spine,
    /// Rooms that bud from a hall and from each other.
    Cluster,
    /// Alcoves round one great cavern.
    HollowRock,
}

impl Check for Layout {}

record! {
    /// How a culture fits out one kind of room.
    RoomStyle {
        /// Painted on the floor of a generated one.
        name: String,
        /// Painted on the floor instead of the name, in each such room that has no `sign` of its own.
        sign: Option<Id<Picture>> = None,
        /// The floor's colour.
        floor: Rgb,
        /// The colour of the pool of light.
        light: Rgb,
        /// The prop that the keeper stands behind, or that a hall is built round.
        feature: Option<Id<Prop>> = None,
        /// Props to stand about.
        props: Vec<Id<Prop>> = Vec::new(),
        /// What every other bay of its tall walls has, if not the architecture's.
        bay: Option<Id<Model>> = None,
        /// The keeper's job.
        keeper: String = String::new(),
        /// What the keeper says. A generated dock that has this has a runner, who waits by the entrance.
        dialogue: Option<Id<Dialogue>> = None,
    }
}

record! {
    /// A remark about a real place.
    Rumour {
        /// The kind of place.
        about: Subject,
        /// The words. `{place}` becomes its name, and `{distance}` how far away it is.
        text: String,
    } then check_text
}

impl Rumour {
    fn check_text(&self, at: &At) {
        if !self.text.contains("{place}") {
            at.field("text").advise("this rumour names no place", "put {place} in it");
        }
    }
}
