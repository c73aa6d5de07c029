//! Whether a station has a floor, on which everyone can be reached.

use crate::{Prop, Routine, Shape, Station};
use farhaul_loader::At;
use farhaul_nav::NavMap;
use glam::Vec2;

/// Corners of all the rooms, buildings and props together. Joining them into one floor is the costly part.
const MOST_CORNERS: usize = 20_000;

impl Station {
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

    pub(crate) fn check_floor(&self, at: &At) {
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
        let footprints = self.props.iter().filter_map(|prop| prop.footprint_in(at.catalog()));
        let corners: usize = shapes.map(Shape::polygon).chain(footprints).map(|shape| shape.points().len()).sum();
        if corners > MOST_CORNERS {
            let message = format!("this station's rooms, buildings and props have {corners} corners");
            return at.fault(message, format!("use at most {MOST_CORNERS}"));
        }
        let map = NavMap::new(self.floor_in(at.catalog()));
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
