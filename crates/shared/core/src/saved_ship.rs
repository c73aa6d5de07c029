//! Saves the player's ship, and puts it back in a game whose content may have changed.

use crate::body::{Body, Contour};
use crate::catalog::Catalog;
use crate::changes::Changes;
use crate::chart::{Chart, Course};
use crate::drive::Drive;
use crate::landmark::Landmark;
use crate::loadout::{Loadout, refit};
use crate::mover::Mover;
use crate::place::safe_spot;
use crate::scene::{put_player, starting_fittings};
use crate::setup::Setup;
use crate::ship::{Health, Hull, Player, player_ship};
use crate::state::{Section, StateApp};
use crate::wallet::refund;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, Id, Kind, PlaceId, Sale, Slot, Upgrade};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.save_section("ship", SavedShip::take, SavedShip::put);
}

/// Where a parked ship is put if its place has moved, in the place's radii from its centre.
const BERTH_RADII: f32 = 1.6;
/// Units by which a ship may be inside a place and be left there.
const HARMLESS_OVERLAP: f32 = 1.0;

/// Exists while a save is put back into a scene other than its own, where its place means nothing.
#[derive(Resource)]
pub(crate) struct Displaced;

/// The places are those of the chart, which is put back first.
#[derive(Serialize, Deserialize)]
struct SavedShip {
    fittings: Fittings,
    #[serde(default)]
    prices: Prices,
    body: Body,
    drive: Drive,
    health: Health,
    inside: Option<PlaceId>,
    last_port: Option<PlaceId>,
    target: Option<PlaceId>,
    /// What the target is and where, if it moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mover: Option<(Mover, farhaul_math::Position)>,
    autopilot: bool,
}

/// The list prices of the fittings, to pay back if a mod takes one away.
#[derive(Default, Serialize, Deserialize)]
struct Prices {
    ship: u32,
    rover: u32,
    upgrades: BTreeMap<Slot, u32>,
}

impl Prices {
    fn of(fittings: &Fittings, content: &Content) -> Self {
        let price = |sale: Option<&Option<Sale>>| sale.and_then(Option::as_ref).map_or(0, |sale| sale.price);
        let upgrade = |(slot, id): (&Slot, &Id<Upgrade>)| (*slot, price(content.get(id).map(|it| &it.sale)));
        Self {
            ship: price(content.get(&fittings.ship).map(|it| &it.sale)),
            rover: price(content.get(&fittings.rover).map(|it| &it.sale)),
            upgrades: fittings.upgrades.iter().map(upgrade).collect(),
        }
    }
}

impl Section for SavedShip {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.drive.spool = self.drive.spool.clamp(0.0, 1.0);
        self.mover.iter().try_for_each(|(_, at)| crate::body::check_position(*at))?;
        self.body.check()
    }
}

impl SavedShip {
    fn take(world: &mut World) -> Self {
        let mut ships = world.query_filtered::<(&Body, &Drive, &Health, &Loadout), With<Player>>();
        let (&body, &drive, &health, loadout) = ships.single(world).expect("every game has one player");
        let (whereabouts, course) = (world.resource::<Whereabouts>(), world.resource::<Course>());
        let [inside, last_port, target] = [&whereabouts.inside, &whereabouts.last_port, &course.target]
            .map(|place| place.as_ref().map(|place| place.id.clone()));
        let fittings = loadout.0.clone();
        let prices = Prices::of(&fittings, world.resource::<Catalog>());
        let mover = course.target.as_ref().and_then(|it| Some((it.mover()?.clone(), it.position)));
        Self { fittings, prices, body, drive, health, inside, last_port, target, mover, autopilot: course.autopilot }
    }

    fn put(world: &mut World, mut saved: Self) {
        saved.make_good(world);
        refit(saved.fittings.clone()).apply(player_ship(world));
        if !world.contains_resource::<Displaced>() {
            saved.put_in_place(world);
        }
        let mut ships = world.query_filtered::<(&Hull, &mut Drive, &mut Health), With<Player>>();
        for (hull, mut drive, mut health) in ships.iter_mut(world) {
            (*drive, *health) = (saved.drive, saved.health.within(hull));
        }
    }

    /// A hull or a rover that has gone gives way to the one that the scene starts with.
    fn make_good(&mut self, world: &mut World) {
        let content = world.resource::<Catalog>().clone();
        let first = starting_fittings(&world.resource::<Setup>().scene, &content);
        let Fittings { ship, rover, upgrades, .. } = &mut self.fittings;
        if content.get(ship).is_none() {
            replace(world, "change.ship", ship, content.get(&first.ship).map(|it| &it.name), self.prices.ship);
            (*ship, self.health.hull, self.health.shield) = (first.ship, f32::MAX, f32::MAX);
        }
        if content.get(rover).is_none() {
            replace(world, "change.rover", rover, content.get(&first.rover).map(|it| &it.name), self.prices.rover);
            *rover = first.rover;
        }
        for (slot, id) in upgrades.extract_if(.., |slot, id| content.get(id).is_none_or(|it| it.slot != *slot)) {
            replace(world, "change.upgrade", &id, None, self.prices.upgrades.get(&slot).copied().unwrap_or(0));
        }
    }

    fn put_in_place(&self, world: &mut World) {
        let mut places: Vec<_> = world.query::<&Landmark>().iter(world).map(|place| place.0.clone()).collect();
        let radius = world.query_filtered::<&Contour, With<Player>>().single(world).map_or(0.0, Contour::radius);
        let (chart, mut body) = (world.resource::<Chart>(), self.body);
        places.extend(chart.places().filter(|place| place.generated).cloned());
        let [inside, last_port, target] =
            [&self.inside, &self.last_port, &self.target].map(|id| chart.find(id.as_ref()?).cloned());
        let target = target.or_else(|| self.mover.clone().and_then(|(it, at)| it.at(at, world.resource::<Catalog>())));
        let [inside, last_port] = [inside, last_port].map(|place| place.filter(|place| place.port().is_some()));
        // An edit to the scene may have moved a place away from round the ship, or onto it.
        if let Some(place) = inside.as_ref().filter(|place| place.gap(body.position) > place.radius) {
            body.position = place.position + Vec2::NEG_Y * place.radius * BERTH_RADII;
        }
        if inside.is_none()
            && places.iter().any(|place| place.is_solid() && place.gap(body.position) < -HARMLESS_OVERLAP)
        {
            body.position = safe_spot(body.position, radius, places.iter().map(|place| &**place));
        }
        world.insert_resource(Course { autopilot: self.autopilot && target.is_some(), target });
        if self.inside.is_some() && inside.is_none() {
            Changes::note(world, "change.in_space", &[]);
        }
        put_player(world, body, inside, last_port);
    }
}

/// Tells the player what has gone and what they have instead, and pays them for it.
fn replace<T: Kind>(world: &mut World, key: &str, old: &Id<T>, new: Option<&String>, price: u32) {
    let old = Changes::former_name(world, old);
    Changes::note_loss(world, key, &[("old", &old), ("new", &new.map_or("", String::as_str))]);
    refund(world, &old, price);
}
