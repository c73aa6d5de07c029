//! Places that come and go: a scene's that have a `when`, and the wrecks that effects put in space.

use crate::body::{Body, Contour};
use crate::catalog::Catalog;
use crate::chart::{Chart, Course};
use crate::conditions::Facts;
use crate::effects::EffectApp;
use crate::landmark::Landmark;
use crate::locating::{find_place, locate};
use crate::place::{Place, PlaceKind};
use crate::rock::Rock;
use crate::ship::{Player, Presence};
use crate::sim_id::SimIds;
use crate::state::{Section, StateApp};
use crate::streams::Streams;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Effect, PlaceId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// It must be added before the sections that name places.
pub(crate) fn plugin(app: &mut App) {
    app.sim_resource::<ChangingPlaces>()
        .save_section("changing_places", SavedPlaces::take, SavedPlaces::put)
        .add_effect_handler(|effect| matches!(effect, Effect::Wreck { .. }).then(|| effect.clone()), put_wreck);
}

/// A place waits to come until the ship is this many units clear of it, and as far again as it flies in these steps.
const CLEARANCE: f32 = 20.0;
const REACTION_STEPS: f32 = 45.0;

/// A landmark that may go, and so is no place to send a contract.
#[derive(Component)]
pub struct Transient;

/// An effect has put a new place in space under this id, so whatever is remembered of an earlier one is void.
#[derive(Event, Debug)]
#[non_exhaustive]
pub struct PlaceRenewed(pub PlaceId);

#[derive(Resource, Debug, Default)]
pub(crate) struct ChangingPlaces(Vec<Changing>);

#[derive(Debug)]
struct Changing {
    place: Arc<Place>,
    when: Condition,
    is_from_effect: bool,
    absence: Option<Absence>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Absence {
    was_charted: bool,
}

impl ChangingPlaces {
    /// Takes on one of the scene's places, which is in the world.
    pub fn watch(&mut self, place: Arc<Place>, when: Condition) {
        self.0.push(Changing { place, when, is_from_effect: false, absence: None });
    }

    pub fn find(&self, id: &PlaceId) -> Option<&Arc<Place>> {
        self.0.iter().map(|changing| &changing.place).find(|place| place.id == *id)
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Arc<Place>> {
        self.0.iter_mut().map(|changing| &mut changing.place)
    }
}

pub(crate) fn come_and_go(
    mut commands: Commands,
    facts: Facts,
    ship: Single<(&Body, &Contour, &Presence), With<Player>>,
    whereabouts: Res<Whereabouts>,
) {
    let (body, contour, presence) = *ship;
    for (index, Changing { place, when, absence, .. }) in facts.changing.0.iter().enumerate() {
        let is_under_ship = || {
            let room = contour.radius() + CLEARANCE + body.velocity.length() * REACTION_STEPS;
            place.is_solid() && (place.position - body.position).length() < place.unsafe_radius() + room
        };
        let is_its = |port: Option<&Arc<Place>>| port.is_some_and(|port| port.id == place.id);
        let has_ship = || is_its(whereabouts.place()) || is_its(whereabouts.last_port()) && presence.out < 1.0;
        match (facts.hold_for(place.id.as_str(), when), absence) {
            (true, Some(_)) if !is_under_ship() => commands.queue(move |world: &mut World| bring(world, index)),
            (false, None) if !has_ship() => commands.queue(move |world: &mut World| take_away(world, index)),
            _ => {}
        }
    }
}

fn bring(world: &mut World, index: usize) {
    let changing = &mut world.resource_mut::<ChangingPlaces>().into_inner().0[index];
    let (place, absence) = (changing.place.clone(), changing.absence.take());
    if absence.is_some_and(|absence| absence.was_charted) {
        world.resource_mut::<Chart>().mark(&place);
    }
    let mut rocks = world.query_filtered::<(Entity, &Body, &Contour), With<Rock>>();
    let buried =
        rocks.iter(world).filter(|(_, rock, shape)| place.is_solid() && place.gap(rock.position) < shape.radius());
    for rock in buried.map(|(rock, ..)| rock).collect::<Vec<_>>() {
        world.despawn(rock);
    }
    let id = world.resource_mut::<SimIds>().next_id();
    Landmark::spawn(&mut world.commands(), id, place).insert(Transient);
    world.flush();
}

fn take_away(world: &mut World, index: usize) {
    let id = world.resource::<ChangingPlaces>().0[index].place.id.clone();
    if let Some((landmark, _)) = world.query::<(Entity, &Landmark)>().iter(world).find(|(_, place)| place.id == id) {
        world.despawn(landmark);
    }
    let was_charted = world.resource_mut::<Chart>().erase(&id);
    world.resource_mut::<ChangingPlaces>().0[index].absence = Some(Absence { was_charted });
    world.resource_mut::<Whereabouts>().last_port.take_if(|port| port.id == id);
    if world.resource::<Course>().target.as_ref().is_some_and(|target| target.id == id) {
        world.insert_resource(Course::default());
    }
}

fn put_wreck(In(effect): In<Effect>, world: &mut World) {
    let Effect::Wreck { id: kind, tag, at, name, when } = effect else { return };
    let (Some(derelict), id) = (world.resource::<Catalog>().get(&kind).cloned(), PlaceId::new(tag)) else { return };
    let earlier = world.resource::<ChangingPlaces>().0.iter().position(|it| it.is_from_effect && it.place.id == id);
    match earlier {
        Some(index) => {
            take_away(world, index);
            world.resource_mut::<ChangingPlaces>().0.remove(index);
        }
        None if find_place(world, &id).is_some() => return,
        None => {}
    }
    let position = locate(world, &at, derelict.radius);
    let name = name.unwrap_or_else(|| derelict.names.roll(world.resource_mut::<Streams>().get("wrecks")));
    let (radius, kind) = (derelict.radius, PlaceKind::Derelict(kind));
    let place = Place { id: id.clone(), name, position, radius, kind, generated: false };
    add_wreck(world, place, when.unwrap_or(Condition::Always));
    world.trigger(PlaceRenewed(id));
    // The stage that goes there may begin in this very step.
    world.run_system_cached(come_and_go).ok();
}

/// It has yet to come. Returns its index.
fn add_wreck(world: &mut World, place: Place, when: Condition) -> usize {
    let all = &mut world.resource_mut::<ChangingPlaces>().into_inner().0;
    all.push(Changing {
        place: Arc::new(place),
        when,
        is_from_effect: true,
        absence: Some(Absence { was_charted: true }),
    });
    all.len() - 1
}

#[derive(Serialize, Deserialize)]
struct SavedPlaces {
    wrecks: Vec<(Place, Condition)>,
    absent: BTreeMap<PlaceId, Absence>,
}

impl Section for SavedPlaces {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        self.wrecks.retain(|(place, _)| matches!(place.kind, PlaceKind::Derelict(_)) && place.is_made_of(content));
        self.wrecks.iter().try_for_each(|(place, _)| place.check(content))
    }
}

impl SavedPlaces {
    fn take(world: &mut World) -> Self {
        let all = &world.resource::<ChangingPlaces>().0;
        Self {
            wrecks: all
                .iter()
                .filter(|it| it.is_from_effect)
                .map(|it| (Place::clone(&it.place), it.when.clone()))
                .collect(),
            absent: all.iter().filter_map(|it| Some((it.place.id.clone(), it.absence?))).collect(),
        }
    }

    fn put(world: &mut World, saved: Self) {
        for (place, when) in saved.wrecks {
            if find_place(world, &place.id).is_none() {
                let index = add_wreck(world, place, when);
                bring(world, index);
            }
        }
        for (id, absence) in saved.absent {
            if let Some(index) = world.resource::<ChangingPlaces>().0.iter().position(|it| it.place.id == id) {
                take_away(world, index);
                world.resource_mut::<ChangingPlaces>().0[index].absence = Some(absence);
            }
        }
    }
}
