//! What sets one generated station apart from the next.

use crate::{Culture, Furnishing, Person, RoomStyle, Ship, Upgrade};
use farhaul_loader::{At, Id, Kind, record};

record! {
    /// What a generated station is for, from specialties/. One that has no file of its own gets one by chance.
    Specialty {
        /// Shown on the map, such as "Shipyard".
        name: String,
        /// Whose stations may get it by chance.
        cultures: Vec<Id<Culture>> = Vec::new(),
        /// How the hall is fitted out, unless the station's own `styles` say.
        hall: Option<RoomStyle> = None,
        /// Who is there besides. Each takes the nearest free floor to their `room` and `at`.
        people: Vec<Person> [0, 20] = Vec::new(),
        /// Likewise, furniture.
        props: Vec<Furnishing> [0, 20] = Vec::new(),
        /// Hulls that its outfitter sells too, whatever their `culture`.
        ships: Vec<Id<Ship>> = Vec::new(),
        /// Likewise, upgrades.
        upgrades: Vec<Id<Upgrade>> = Vec::new(),
    } then check_spots
}

impl Specialty {
    fn check_spots(&self, at: &At) {
        /// Units. No generated room reaches so far from its middle.
        const REACH: f32 = 600.0;
        let people = self.people.iter().enumerate().map(|(index, it)| ("people", index, it.room, it.at));
        let props = self.props.iter().enumerate().map(|(index, it)| ("props", index, it.room, it.at));
        for (list, index, room, spot) in people.chain(props) {
            if room.is_some() && spot.length() > REACH {
                at.field(list).item(index).field("at").warn("this is outside the room", "count from the room's middle");
            }
        }
    }
}

impl Kind for Specialty {
    const FOLDER: &'static str = "specialties";
    const NOUN: &'static str = "specialty";
}
