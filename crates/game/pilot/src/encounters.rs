//! Brings pirates, patrols and missions' foes into the world and takes them away, always out of sight.

use crate::fighters::Tactics;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Content, Fighter, Id, Ship, Side};
use farhaul_core::*;
use farhaul_math::{Bag, Position, heading_toward, nose};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Units from the player that no view reaches.
const OUT_OF_SIGHT: f32 = 3600.0;
/// Units from the player within which a place gets its foes, its ambush or its patrol.
const APPROACH: f32 = 7500.0;
/// Units from the player beyond which any fighter is forgotten.
const FORGOTTEN: f32 = 14_000.0;
/// Steps between looks.
const SWEEP: u64 = 20;
/// Missions' foes in the world at once. The rest come as these are destroyed.
const MOST_FOES: usize = 200;
/// Fighters that are read from a save.
const MOST_SAVED: usize = 256;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Encounters {
    /// Steps of flight beyond home since the last pirates, and how many there will be until the next.
    calm: f32,
    due: f32,
    bag: Option<Bag<Id<Fighter>>>,
    /// What the bag was filled with, so that a mod's new pirates join it.
    #[serde(default)]
    roster: Vec<Id<Fighter>>,
}

impl Section for Encounters {}

#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    player: Single<'w, 's, (&'static Body, &'static Drive, Has<Parked>), With<Player>>,
    bodies: Query<'w, 's, (&'static Body, &'static Contour)>,
    landmarks: Query<'w, 's, (&'static SimId, &'static Landmark)>,
    catalog: Res<'w, Catalog>,
    ids: ResMut<'w, SimIds>,
}

impl Spawner<'_, '_> {
    fn player(&self) -> Position {
        self.player.0.position
    }

    /// Where ships wait off a place: on the player's side of it.
    fn post_at(&self, place: &Place) -> Position {
        let (aim, stand_off) =
            (place.aim_from(self.player()), if place.is_solid() { 1.5 * place.radius + 700.0 } else { 0.0 });
        self.player() + (aim - aim.normalize_or(Vec2::Y) * stand_off)
    }

    /// Puts each at a clear spot near its post, or as near as is out of sight. They are not in the world until
    /// the system ends, so a system calls this once.
    fn spawn(&mut self, pack: impl IntoIterator<Item = (Armed, Position)>) {
        let solids = self.landmarks.iter().filter(|(_, place)| place.is_solid());
        let bodies = self.bodies.iter().map(|(body, contour)| (body.position, contour.radius()));
        let mut taken: Vec<_> = solids.map(|(_, place)| (place.position, 1.5 * place.radius)).chain(bodies).collect();
        taken.push((self.player(), OUT_OF_SIGHT));
        for (armed, post) in pack {
            let Some(ship) = armed_ship(&armed, &self.catalog) else { continue };
            let is_clear =
                |spot: &Position| taken.iter().all(|&(at, room)| (*spot - at).length() > room + ship.radius() + 60.0);
            // The search spirals outward, so it always ends. It slows, so that a crowd is not so far off as to be forgotten.
            let reach = |tried: f32| 45.0 * tried.min(10.0 * tried.sqrt());
            let spots = (0..).map(|tried: u32| post + nose(tried as f32 * 0.382) * reach(tried as f32));
            let position = spots.into_iter().find(is_clear).unwrap_or(post);
            taken.push((position, ship.radius()));
            let body = Body { position, heading: heading_toward(post - position), ..default() };
            self.commands.spawn((ship_bundle(self.ids.next_id(), ship, body), armed, Tactics::new(post)));
        }
    }
}

fn recruit(id: &Id<Fighter>, content: &Content) -> Option<Armed> {
    let side = content.get(id)?.side;
    Some(Armed { fighter: id.clone(), side, culture: None, hostile: false, provoked: false, wanted: None })
}

fn armed_ship(armed: &Armed, content: &Content) -> Option<Arc<Ship>> {
    let fighter = content.get(&armed.fighter)?;
    let mut ship = Ship::clone(content.get(&fighter.ship)?);
    let uniform = armed.culture.as_ref().and_then(|culture| content.get(culture)).map(|culture| &culture.livery);
    ship.livery = uniform.or(fighter.livery.as_ref()).unwrap_or(&ship.livery).clone();
    ship.weapon = fighter.weapon.clone().or(ship.weapon);
    (ship.hull, ship.shield) = (ship.hull * fighter.toughness, ship.shield * fighter.toughness);
    Some(Arc::new(ship))
}

pub(crate) fn is_time_to_look(age: Res<Age>) -> bool {
    age.is_multiple_of(SWEEP)
}

pub(crate) fn dismiss(
    mut commands: Commands,
    mut fighters: Query<(Entity, &SimId, &Body, &mut Armed, &mut Tactics)>,
    (player, objective): (Single<&Body, With<Player>>, Res<Objective>),
) {
    for (fighter, _, body, mut armed, mut tactics) in fighters.iter_mut().sort::<&SimId>() {
        let goal_of = |foe: Wanted| objective.iter().find(|goal| (goal.job, goal.index) == (foe.job, foe.stage));
        match armed.wanted.map(goal_of) {
            Some(None) => (armed.wanted, tactics.leaving) = (None, true),
            Some(Some(goal)) if goal.stage().place.is_none() => tactics.post = player.position,
            _ => {}
        }
        if (body.position - player.position).length() > if tactics.leaving { OUT_OF_SIGHT } else { FORGOTTEN } {
            commands.entity(fighter).despawn();
        }
    }
}

pub(crate) fn bring_foes(mut spawner: Spawner, present: Query<&Armed>, objective: Res<Objective>) {
    let (player, _, is_parked) = *spawner.player;
    let here: Vec<Wanted> = present.iter().filter_map(|armed| armed.wanted).collect();
    let mut pack = Vec::new();
    for goal in objective.iter().filter(|goal| !goal.foes_left.is_empty() && !is_parked) {
        let place = spawner.landmarks.iter().map(|(_, place)| place).find(|place| goal.is_at(place));
        let post = match place {
            Some(place) if place.gap(player.position) < APPROACH => spawner.post_at(place),
            None if goal.stage().place.is_none() => player.position + nose(player.heading) * OUT_OF_SIGHT,
            _ => continue,
        };
        let foes = goal.foes_left.iter().map(|&foe| Wanted { job: goal.job, stage: goal.index, foe });
        let absent = foes.filter(|&foe| !here.contains(&foe));
        let recruit = |foe: Wanted| {
            Some(Armed {
                wanted: Some(foe),
                side: Side::Pirate,
                ..recruit(&goal.stage().foes[foe.foe], &spawner.catalog)?
            })
        };
        pack.extend(absent.filter_map(recruit).map(|armed| (armed, post)));
    }
    pack.truncate(MOST_FOES.saturating_sub(here.len()));
    if !pack.is_empty() {
        spawner.spawn(pack);
    }
}

/// Nothing catches a ship at cruise, so pirates wait where it is going.
pub(crate) fn bring_pirates(
    mut spawner: Spawner,
    present: Query<&Armed>,
    (setup, course): (Res<Setup>, Res<Course>),
    (mut encounters, mut streams): (ResMut<Encounters>, ResMut<Streams>),
) {
    let ((player, drive, is_parked), catalog) = (*spawner.player, spawner.catalog.clone());
    let Some(danger) = setup.danger_at(player.position, &catalog).filter(|_| !is_parked) else { return };
    let rand = streams.get("encounters");
    if encounters.due == 0.0 {
        encounters.due = catalog.tuning.danger.encounter_steps.roll(rand);
    }
    let haste = catalog.get(&setup.difficulty).map_or(1.0, |level| level.pirates);
    encounters.calm = (encounters.calm + SWEEP as f32 * haste).min(encounters.due);
    let ahead = course.target.as_ref().filter(|place| (OUT_OF_SIGHT..APPROACH).contains(&place.gap(player.position)));
    let post = match ahead {
        Some(place) => spawner.post_at(place),
        None if drive.spool == 0.0 && !course.autopilot => player.position,
        None => return,
    };
    let is_busy = present.iter().any(|armed| armed.side == Side::Pirate);
    if encounters.calm < encounters.due || is_busy || setup.danger_at(post, &catalog).is_none() {
        return;
    }
    let pirates = catalog.all::<Fighter>().filter(|(_, fighter)| fighter.side == Side::Pirate);
    let copies: Vec<_> = pirates.flat_map(|(id, fighter)| vec![id.clone(); fighter.copies as usize]).collect();
    let tries = copies.len();
    (encounters.calm, encounters.due) = (0.0, 0.0);
    if encounters.roster != copies {
        (encounters.bag, encounters.roster) = (Bag::new(copies.clone()).ok(), copies);
    }
    let Some(bag) = &mut encounters.bag else { return };
    let roams_here = |id: &Id<Fighter>| catalog.get(id).is_some_and(|fighter| fighter.danger.holds(danger));
    let Some(id) = (0..tries).map(|_| bag.draw(rand).clone()).find(roams_here) else { return };
    let count = catalog.get(&id).map_or(0, |fighter| fighter.pack.count(rand));
    spawner.spawn((0..count).filter_map(|_| recruit(&id, &catalog)).map(|armed| (armed, post)));
}

/// The station that the player is coming up on has a patrol.
pub(crate) fn bring_patrol(
    mut spawner: Spawner,
    present: Query<(&Armed, &Tactics)>,
    setup: Res<Setup>,
    mut streams: ResMut<Streams>,
) {
    let (player, catalog) = (spawner.player(), spawner.catalog.clone());
    let is_guarded = |place: &Place| {
        present.iter().any(|(armed, tactics)| armed.side == Side::Patrol && place.gap(tactics.post) < OUT_OF_SIGHT)
    };
    let stations =
        spawner.landmarks.iter().sort::<&SimId>().map(|(_, place)| place).filter(|place| place.culture().is_some());
    let ahead = stations
        .filter(|place| (OUT_OF_SIGHT..APPROACH).contains(&place.gap(player)) && !is_guarded(place))
        .find_map(|place| Some((place.clone(), setup.danger_at(place.position, &catalog)?)));
    let Some((station, danger)) = ahead else { return };
    let weight = |fighter: &Fighter| {
        fighter.copies as f32 * f32::from(fighter.side == Side::Patrol && fighter.danger.holds(danger))
    };
    let Some((id, _)) = catalog.pick(streams.get("encounters"), weight) else { return };
    let post = station.position + station.aim_from(player).normalize_or(Vec2::Y).perp() * (station.radius + 900.0);
    spawner.spawn(recruit(id, &catalog).map(|armed| (Armed { culture: station.culture().cloned(), ..armed }, post)));
}

/// Saved, so that loading is no way out of a fight.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFighters(Vec<(Armed, Tactics, Body, Health)>);

impl Section for SavedFighters {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.0.truncate(MOST_SAVED);
        self.0
            .iter()
            .try_for_each(|(_, tactics, body, _)| body.check().and(Body { position: tactics.post, ..*body }.check()))
    }
}

impl SavedFighters {
    pub fn take(world: &mut World) -> Self {
        let mut fighters = world.query::<(&SimId, &Armed, &Tactics, &Body, &Health)>();
        let fighters = fighters.iter(world).sort::<&SimId>();
        Self(
            fighters
                .map(|(_, armed, tactics, body, health)| (armed.clone(), tactics.clone(), *body, *health))
                .collect(),
        )
    }

    pub fn put(world: &mut World, saved: Self) {
        for (armed, tactics, body, health) in saved.0 {
            let Some(ship) = armed_ship(&armed, world.resource::<Catalog>()) else { continue };
            let (id, health) = (world.resource_mut::<SimIds>().next_id(), health.within(&ship));
            world.spawn((ship_bundle(id, ship, body), armed, tactics)).insert(health);
        }
    }
}
