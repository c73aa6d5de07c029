//! Scenes whose places are in each other's way, or are not there when a mission needs them.

use super::story::{is_story_sound, reachable, started_by};
use crate::story_names::StoryNames;
use crate::{Mission, PlaceId, Placement, Scene, Start, Sun, Tuning};
use farhaul_loader::{At, Catalog, Id};

impl Scene {
    pub(crate) fn check_places(&self, at: &At) {
        self.camps.iter().for_each(|id| crate::Growth::expect_first(id, &at.field("camps")));
        at.field("places").expect_distinct(self.places.iter().map(|place| place.place_id().unwrap_or_default()));
        let is_the_start = |place: &Placement| match (&self.start, place.bare()) {
            (Start::Station { id }, Placement::Station { id: placed, .. }) => id == placed,
            (Start::Planet { id, .. }, Placement::Planet { id: placed, .. }) => id == placed,
            _ => false,
        };
        if !matches!(self.start, Start::Space { .. }) && !self.places.iter().any(is_the_start) {
            at.field("start")
                .field("id")
                .advise("the scene starts at a place that it does not have", "add it to `places`");
        }
        for (index, id) in self.missions.iter().enumerate() {
            let stages = at.catalog().get(id).into_iter().flat_map(|mission| &mission.stages);
            let mut wanted = stages.filter_map(|stage| stage.place.as_ref());
            if let Some(absent) = wanted.find(|id| self.lacks(id, at)) {
                let message = format!("the mission `{id}` goes to `{absent}`, which this scene does not have");
                at.field("missions").item(index).advise(message, "add it to `places`");
            }
        }
        crowded_places(self, at);
        sequels_without_places(self, at);
        self.check_cargo(at);
        self.check_load(at);
        self.check_beacons(at);
    }

    fn lacks(&self, id: &PlaceId, at: &At) -> bool {
        !at.catalog().summary::<StoryNames>().makes_place(id.as_str())
            && self.places.iter().all(|place| place.place_id() != Some(id.as_str()))
            && is_story_sound(at)
    }

    fn check_beacons(&self, at: &At) {
        at.field("beacons").expect_distinct(self.beacons.iter().map(|beacon| beacon.place.as_str()));
        if self.frontier && !self.procedural {
            at.field("frontier")
                .warn("this does nothing in a scene that is not procedural", "remove `procedural: false`");
        } else if !self.frontier && !self.beacons.is_empty() {
            at.field("beacons").warn("these have no lanes, as the scene is no frontier", "add `frontier: true`");
        }
    }

    fn check_load(&self, at: &At) {
        let usual = at.catalog().config::<Tuning>().map(|tuning| &tuning.defaults.rover);
        let rover = self.rover.as_ref().or(usual).and_then(|id| at.catalog().get(id));
        let crates: u64 = self.loaded.values().copied().map(u64::from).sum();
        if let Some(rover) = rover.filter(|rover| crates > rover.tray.most().into()) {
            let message =
                format!("these {crates} crates do not fit on the {}, which takes {}", rover.name, rover.tray.most());
            at.field("loaded").advise(message, "put the rest in `cargo`");
        }
    }

    fn check_cargo(&self, at: &At) {
        let cargo = at.field("cargo");
        self.cargo.iter().for_each(|(id, crates)| cargo.key(id).bound(crates, 0.0, 10_000.0));
        self.towed.iter().for_each(|(id, crates)| at.field("towed").key(id).bound(crates, 0.0, 10_000.0));
        let crates: u64 = self.cargo.values().copied().map(u64::from).sum();
        if let Some(ship) = at.catalog().get(&self.ship).filter(|ship| crates > ship.cargo.into()) {
            let message = format!("these {crates} crates overfill a hold of {}", ship.cargo);
            cargo.warn(message, "start with fewer, or with a larger ship");
        }
    }
}

/// What a place is called, and the units from its centre within which a ship would hit it or burn.
fn reach<'a>(place: &'a Placement, catalog: &Catalog) -> Option<(&'a str, f64)> {
    let (name, units) = match place {
        Placement::Station { id, .. } => (id.as_str(), catalog.get(id)?.radius),
        Placement::Planet { id, .. } => (id.as_str(), catalog.get(id)?.radius_in_space()),
        Placement::Derelict { id, .. } => (id.as_str(), catalog.get(id)?.radius),
        Placement::Sun { id, name, .. } => {
            let radius = catalog.get(id)?.radius;
            (name.as_str(), radius.0.midpoint(radius.1) * Sun::HEAT_REACH)
        }
        // Places that come and go may take turns at one spot.
        Placement::Belt { .. } | Placement::Conditional(..) => return None,
    };
    Some((name, units.into()))
}

fn crowded_places(scene: &Scene, at: &At) {
    let solid = |(index, place): (usize, &'_ Placement)| {
        reach(place, at.catalog()).map(|(name, reach)| (index, name.to_owned(), place.at(), reach))
    };
    let solids: Vec<_> = scene.places.iter().enumerate().filter_map(solid).collect();
    for (count, (index, name, centre, reach)) in solids.iter().enumerate() {
        if let Some((_, other, _, room)) = solids[..count].iter().find(|it| it.2.distance(*centre) < it.3 + reach) {
            let help = format!("keep their centres at least {:.0} units apart", (reach + room).ceil());
            at.field("places").item(*index).field("at").warn(format!("`{name}` is on top of `{other}`"), help);
        }
        if matches!(scene.start, Start::Space { at, .. } if at.distance(*centre) < *reach) {
            let help = format!("start at least {:.0} units from its centre", reach.ceil());
            at.field("start")
                .field("at")
                .warn(format!("the ship starts inside `{name}`, or too near to be safe"), help);
        }
    }
}

/// The scene's own missions get an error for this. Those that follow from them get a warning.
fn sequels_without_places(scene: &Scene, at: &At) {
    let catalog = at.catalog();
    let sequels = |id: &Id<Mission>| catalog.get(id).map_or(Vec::new(), |mission| started_by(mission.effects()));
    let first_lacking = |id: Id<Mission>| {
        let mut wanted = catalog.get(&id)?.stages.iter().filter_map(|stage| stage.place.as_ref());
        let absent = wanted.find(|id| scene.lacks(id, at))?;
        Some(format!("these lead to the mission `{id}`, which goes to `{absent}`, and this scene has no such place"))
    };
    if let Some(message) = reachable(scene.missions.iter().cloned(), sequels).into_iter().find_map(first_lacking) {
        at.field("missions").warn(message, "add it to `places`");
    }
}
