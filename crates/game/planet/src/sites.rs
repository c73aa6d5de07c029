//! Using sites and the ship.

use crate::activities::{Race, Work};
use crate::landed::{Building, Landed};
use crate::memory::{Memory, Rewards, key, marks};
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Action, Activity, PlacedSite, Surface};
use farhaul_core::{Avatar, Catalog, Facts, Intent, Launch, Objective, Offer, Player, Prompt};
use farhaul_globe::Post;

/// Metres from the pad's middle within which the ship can be boarded.
const BOARDING_RANGE: f32 = Surface::PAD_RADIUS + 1.0;
/// Metres from a site's edge within which it can be used.
const REACH: f32 = 5.5;
/// m/s above which nothing can be used.
const FASTEST: f32 = 6.0;

/// Makes each site's building solid for as long as it is there.
pub(crate) fn keep_buildings(
    mut commands: Commands,
    buildings: Query<(Entity, &Building, Has<Post>)>,
    landed: Res<Landed>,
    memory: Res<Memory>,
    objective: Res<Objective>,
) {
    for (entity, &Building(index), is_solid) in &buildings {
        let site = &landed.surface.sites[index];
        match (is_solid, memory.is_gone(&landed.place, site, &objective)) {
            (true, true) => _ = commands.entity(entity).remove::<Post>(),
            (false, false) => _ = commands.entity(entity).insert(Post::stopping(site.model.radius)),
            _ => {}
        }
    }
}

pub(crate) fn interact(
    rover: Single<(&Rover, &mut Intent), With<Avatar>>,
    ship: Single<Entity, With<Player>>,
    facts: Facts,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    mut landed: ResMut<Landed>,
    mut prompt: ResMut<Prompt>,
    mut rewards: Rewards,
    mut launches: MessageWriter<Launch>,
) {
    let ((rover, mut intent), surface, place) = (rover.into_inner(), landed.surface.clone(), landed.place.clone());
    let slow = rover.velocity.length() < FASTEST;
    let gap = |site: &PlacedSite| site.position.distance(rover.position) - site.model.radius;
    let usable = surface
        .sites
        .iter()
        .enumerate()
        .filter(|(_, site)| gap(site) < REACH && rewards.memory.is_open(&place, site, &objective));
    let nearest = usable.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).filter(|_| landed.race.is_none());
    let work = landed.work.take().filter(|work| nearest.is_some_and(|(index, _)| index == work.site));
    let mut offer = |text: String, ready: bool| {
        let text = if slow { text } else { catalog.say("prompt.slow_down", &[]) };
        prompt.0 = Some(Offer { text, ready: ready && slow });
        ready && slow && intent.take(Action::Interact)
    };
    let Some((index, placed)) = nearest else {
        if surface.pad.distance(rover.position) < BOARDING_RANGE && offer(catalog.say("prompt.take_off", &[]), true) {
            launches.write(Launch(*ship));
        }
        return;
    };
    let site = &placed.site;
    match (site.activity, work) {
        // A mission's errand is welcome even when the site's own business is not. Work stops if what it needs goes.
        _ if !facts.hold(&site.needs) && !objective.wants(&place, &marks(placed)) => {
            offer(site.refusal.clone(), false);
        }
        (Activity::Collect(steps) | Activity::Light(steps), Some(Work { done, .. })) => {
            offer(catalog.say("prompt.working", &[("verb", &site.verb), ("n", &(done * 100.0).round())]), false);
            landed.work = Some(Work { site: index, done: done + 1.0 / steps as f32 }).filter(|work| work.done < 1.0);
            if landed.work.is_none() {
                rewards.give(&place, placed);
            }
        }
        (activity, _) => {
            if offer(catalog.say("prompt.use", &[("verb", &site.verb), ("site", &placed.name)]), true) {
                match activity {
                    Activity::Visit => rewards.give(&place, placed),
                    Activity::Race(_) => {
                        let best = rewards.memory.best_runs.get(&key(&place, placed));
                        landed.race = Some(Race::new(index, &landed, best));
                    }
                    _ => landed.work = Some(Work { site: index, done: 0.0 }),
                }
            }
        }
    }
}
