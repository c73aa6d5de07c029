//! Whether a station has a floor on which everyone can be reached, and can sell what it lists.

use crate::{Condition, Prop, Routine, Sale, Shape, Station, StockLine};
use farhaul_loader::{At, Id, Kind};
use farhaul_nav::NavMap;
use glam::Vec2;

/// Corners of all the rooms, buildings and props together. Joining them into one floor is the costly part.
const MOST_CORNERS: usize = 20_000;

impl Station {
    pub(crate) fn check_whole(&self, at: &At) {
        at.field("people").expect_distinct(self.people.iter().map(|person| person.id.as_str()));
        self.check_wares(at);
        if self.generated.is_some() { self.check_generated(at) } else { self.check_floor(at) }
    }

    fn check_wares(&self, at: &At) {
        fn unpriced<T: Kind>(listed: &Option<Vec<Id<T>>>, sale: fn(&T) -> &Option<Sale>, at: &At) {
            for (index, id) in listed.iter().flatten().enumerate() {
                if at.catalog().get(id).is_some_and(|ware| sale(ware).is_none()) {
                    at.item(index).warn(format!("`{id}` has no price, so it is not sold"), "give it a `sale`");
                }
            }
        }
        unpriced(&self.ships, |ship| &ship.sale, &at.field("ships"));
        unpriced(&self.rovers, |rover| &rover.sale, &at.field("rovers"));
        unpriced(&self.upgrades, |upgrade| &upgrade.sale, &at.field("upgrades"));
        let stock = at.field("stock");
        stock.expect_distinct(self.stock.iter().flatten().map(|line| line.commodity.as_str()));
        for (index, StockLine { commodity: id, .. }) in self.stock.iter().flatten().enumerate() {
            if at.catalog().get(id).is_some_and(|commodity| commodity.sealed || commodity.price == 0) {
                stock.item(index).warn(format!("no market deals in `{id}`"), "give it a `price`, and do not seal it");
            }
        }
    }

    fn check_generated(&self, at: &At) {
        let help = "remove these; or set `generated` to `None`, and lay out the whole station";
        if !self.rooms.is_empty() {
            at.field("rooms").advise("a generated station has its own rooms", help);
        }
        if !self.buildings.is_empty() {
            at.field("buildings").warn("these are ignored, as a generated station has its own walls", help);
        }
        if self.props.len() > Self::MOST_ADDED_PROPS {
            let message = format!("a generated station takes only the first {} of these", Self::MOST_ADDED_PROPS);
            at.field("props").warn(message, help);
        }
    }

    fn check_floor(&self, at: &At) {
        if self.specialty.is_some() {
            at.field("specialty")
                .warn("this is ignored, as the station is not generated", "list its people and props here");
        }
        let rooms = [
            ("people", self.people.iter().position(|it| it.room.is_some())),
            ("props", self.props.iter().position(|it| it.room.is_some())),
        ];
        for (list, index) in rooms.into_iter().filter_map(|(list, index)| Some((list, index?))) {
            at.field(list)
                .item(index)
                .field("room")
                .advise("`room` is for generated stations", "give the spot in `at`");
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
        // A prop that comes and goes may be a door.
        let map = NavMap::new(self.floor_in(at.catalog(), |prop| prop.when == Condition::Always));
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
