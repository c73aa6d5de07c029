//! Brings pirates, patrols and missions' foes into the world and takes them away, always out of sight.

use crate::spawner::{OUT_OF_SIGHT, Spawner, recruit};
use crate::tactics::Tactics;
use bevy::prelude::*;
use farhaul_content::{Fighter, Id, Side, Tactic};
use farhaul_core::{
    Age, Armed, Body, Course, Frontier, Lanes, Objective, Player, Section, Setup, SimId, StateApp, Streams, Summoned,
    TowLine, Wanted,
};
use farhaul_math::{Bag, Position, nose};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Encounters>("encounters");
}

/// Units from the player within which a place gets its foes, its ambush or its patrol.
const APPROACH: f32 = 7500.0;
/// Units from the player beyond which any fighter is forgotten.
const FORGOTTEN: f32 = 14_000.0;
/// Steps between looks.
const SWEEP: u64 = 20;
/// Steps after a fight or an encounter in which no more pirates come.
const BREATHER: f32 = 1200.0;
/// Missions' foes in the world at once. The rest come as these are destroyed.
const MOST_FOES: usize = 200;
/// Units from a lane within which no pirate lies in wait.
const PATROLLED: f32 = 3000.0;
/// On a frontier, a pack has one more kind of pirate for each so much danger, up to this many kinds.
const DANGER_PER_KIND: f32 = 1.5;
const MOST_KINDS: usize = 3;
/// Units from a station's edge to its patrol's post.
const PATROL_GAP: f32 = 900.0;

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

pub(crate) fn is_time_to_look(age: Res<Age>) -> bool {
    age.is_multiple_of(SWEEP)
}

pub(crate) fn dismiss(
    mut commands: Commands,
    mut fighters: Query<(Entity, &SimId, &Body, &mut Armed, &mut Tactics), (Without<Summoned>, Without<TowLine>)>,
    player: Single<&Body, With<Player>>,
    objective: Res<Objective>,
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
    present: Query<&Armed, Without<Summoned>>,
    setup: Res<Setup>,
    course: Res<Course>,
    objective: Res<Objective>,
    frontier: Res<Frontier>,
    lanes: Res<Lanes>,
    mut encounters: ResMut<Encounters>,
    mut streams: ResMut<Streams>,
) {
    let ((player, drive, is_parked), catalog) = (*spawner.player, spawner.catalog.clone());
    let Some(danger) = setup.danger_at(player.position, &catalog).filter(|_| !is_parked) else { return };
    let rand = streams.get("encounters");
    if encounters.due == 0.0 {
        encounters.due = catalog.tuning.danger.encounter_steps.roll(rand);
    }
    let haste = catalog.get(&setup.difficulty).map_or(1.0, |level| level.pirates);
    // An encounter stops the ship and takes the prompt, so pirates on top of it would be no choice at all.
    let is_busy = present.iter().any(|armed| armed.side == Side::Pirate)
        || objective.iter().any(|it| it.mission.is_encounter || it.stage().peaceful);
    let latest = encounters.due - if is_busy { BREATHER } else { 0.0 };
    encounters.calm = (encounters.calm + SWEEP as f32 * haste).min(latest);
    let ahead = course.target.as_ref().filter(|place| (OUT_OF_SIGHT..APPROACH).contains(&place.gap(player.position)));
    let post = match ahead {
        Some(place) => spawner.post_at(place),
        None if drive.spool == 0.0 && !course.autopilot => player.position,
        None => return,
    };
    let is_patrolled = lanes.gap(post).min(lanes.gap(player.position)) < PATROLLED;
    if encounters.calm < encounters.due || is_patrolled || setup.danger_at(post, &catalog).is_none() {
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
    let kinds = 1 + if frontier.is_on() { (danger / DANGER_PER_KIND) as usize } else { 0 };
    let mut pack = Vec::new();
    let stands_off =
        |id: &Id<Fighter>| catalog.get(id).is_some_and(|it| matches!(it.tactic, Tactic::Snipe | Tactic::Lay));
    for kind in 0..kinds.min(MOST_KINDS) {
        let mut draw = |fits: &dyn Fn(&Id<Fighter>) -> bool| (0..tries).map(|_| bag.draw(rand).clone()).find(fits);
        // A full pack has one that keeps its distance, or the player could sit still and shoot them as they came.
        let leader = if kind == 0 && kinds >= MOST_KINDS { draw(&|id| roams_here(id) && stands_off(id)) } else { None };
        let Some(id) = leader.or_else(|| draw(&roams_here)) else { break };
        let count = catalog.get(&id).map_or(0, |fighter| fighter.pack.count(rand));
        pack.extend((0..count).filter_map(|_| recruit(&id, &catalog)).map(|armed| (armed, post)));
    }
    spawner.spawn(pack);
}

/// The station that the player is coming up on has a patrol, and so does a beacon that they built.
pub(crate) fn bring_patrol(
    mut spawner: Spawner,
    present: Query<(&Armed, &Tactics), Without<Summoned>>,
    setup: Res<Setup>,
    lanes: Res<Lanes>,
    mut streams: ResMut<Streams>,
) {
    let (player, catalog) = (spawner.player(), spawner.catalog.clone());
    let stations = spawner.landmarks.iter().sort::<&SimId>().filter(|(_, place)| place.has_traffic(&catalog));
    let stations = stations.filter_map(|(_, place)| Some((place.position, place.radius, place.culture()?.clone())));
    let beacons = lanes.iter().filter(|it| it.is_built).map(|it| (it.at, 0.0, catalog.tuning.defaults.culture.clone()));
    let ahead = stations.chain(beacons).find_map(|(centre, radius, culture)| {
        let gap = |from: Position| (centre - from).length() - radius;
        let is_guarded =
            present.iter().any(|(armed, tactics)| armed.side == Side::Patrol && gap(tactics.post) < OUT_OF_SIGHT);
        let post = centre + (centre - player).normalize_or(Vec2::Y).perp() * (radius + PATROL_GAP);
        ((OUT_OF_SIGHT..APPROACH).contains(&gap(player)) && !is_guarded).then_some((
            post,
            culture,
            setup.danger_at(centre, &catalog)?,
        ))
    });
    let Some((post, culture, danger)) = ahead else { return };
    let weight = |fighter: &Fighter| {
        fighter.copies as f32 * f32::from(fighter.side == Side::Patrol && fighter.danger.holds(danger))
    };
    let Some((id, _)) = catalog.pick(streams.get("encounters"), weight) else { return };
    spawner.spawn(recruit(id, &catalog).map(|armed| (Armed { culture: Some(culture), ..armed }, post)));
}
