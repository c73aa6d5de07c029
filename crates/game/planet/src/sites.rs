//! Using sites and the ship.

use crate::activities::{Race, Work};
use crate::landed::{Building, Landed};
use crate::memory::{Memory, Rewards, key, marks};
use crate::rivals;
use crate::rover::Rover;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Activity, Condition, Effect, Occasion, PlacedSite};
use farhaul_core::{
    Avatar, CargoHold, Catalog, Consignments, Cue, Facts, Intent, Launch, Objective, Offer, Place, Player, Prompt,
    Settle, SimIds, credits_text,
};
use farhaul_globe::Post;

/// Steps after a handover before the rest can be settled.
const SECOND_THOUGHTS: u64 = 90;
/// Metres from a site's edge within which it can be used.
const REACH: f32 = 5.5;
/// The same for the marked one, where there are roads: they end short of it, and a stack is stopped early.
/// It is also the reach of the player's settlements and plans.
pub(crate) const WELCOME: f32 = 9.0;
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
        // A race may start with its flag straight ahead.
        let is_start = landed.surface.is_shaped() && landed.race.as_ref().is_some_and(|race| race.site == index);
        match (is_solid, is_start || memory.is_gone(&landed.place, site, &objective)) {
            (true, true) => _ = commands.entity(entity).remove::<Post>(),
            (false, false) => _ = commands.entity(entity).insert(Post::stopping(site.model.radius)),
            _ => {}
        }
    }
}

/// The prompt, and the key that takes it up.
#[derive(SystemParam)]
pub(crate) struct Prompter<'w, 's> {
    pub rover: Single<'w, 's, (&'static Rover, &'static mut Intent), With<Avatar>>,
    pub catalog: Res<'w, Catalog>,
    prompt: ResMut<'w, Prompt>,
}

impl Prompter<'_, '_> {
    /// Shows what interacting would do, and tells whether the player has done it.
    pub fn offer(&mut self, text: String, ready: bool) -> bool {
        let slow = self.rover.0.velocity.length() < FASTEST;
        let text = if slow { text } else { self.catalog.say("prompt.slow_down", &[]) };
        self.prompt.0 = Some(Offer { text, ready: ready && slow });
        ready && slow && self.rover.1.take(Action::Interact)
    }
}

/// Metres from a site's edge to a point.
pub(crate) fn gap(site: &PlacedSite, point: Vec3) -> f32 {
    site.position.distance(point) - site.model.radius
}

/// Whether a job's delivery is owed at a site.
pub(crate) fn is_owed_at(site: &PlacedSite, planet: &Place, consignments: &Consignments) -> bool {
    consignments.at(planet).any(|it| marks(site).contains(&it.mark))
}

/// The index of the nearest site that can be used from where the rover is.
pub(crate) fn within_reach(rover: &Rover, landed: &Landed, memory: &Memory, objective: &Objective) -> Option<usize> {
    let gap = |site: &PlacedSite| gap(site, rover.position);
    let sites = landed.surface.sites.iter().enumerate();
    let is_awaited = |site: &PlacedSite| landed.surface.is_shaped() && objective.wants(&landed.place, &marks(site));
    let reach = |site: &PlacedSite| if is_awaited(site) { WELCOME } else { REACH };
    let is_hospitable = |site: &PlacedSite| {
        landed.is_settlement(site) || landed.is_own(site) && landed.wants.iter().any(|want| want.0 == site.id)
    };
    let usable = sites.filter(|(_, site)| {
        gap(site) < WELCOME
            && (gap(site) < reach(site) || is_hospitable(site))
            && memory.is_open(&landed.place, site, objective)
    });
    // Where two are in reach, the driver's own is used, and else the marked one unless the other is much nearer.
    let rank = |site: &PlacedSite| match landed.driven_to.as_ref() == Some(&site.id) {
        true => f32::MIN,
        false => gap(site) - reach(site),
    };
    usable.min_by(|a, b| rank(a.1).total_cmp(&rank(b.1))).filter(|_| landed.race.is_none()).map(|(index, _)| index)
}

/// Loads what is still owed here, or else takes off.
pub(crate) fn use_ship(
    mut prompter: Prompter,
    ship: Single<(Entity, &mut CargoHold), With<Player>>,
    landed: Res<Landed>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    mut launches: MessageWriter<Launch>,
    mut cues: MessageWriter<Cue>,
) {
    let ((ship, mut hold), rover, catalog) = (ship.into_inner(), prompter.rover.0, prompter.catalog.clone());
    let is_at_site = || {
        within_reach(rover, &landed, &memory, &objective)
            .is_some_and(|index| !landed.is_own(&landed.surface.sites[index]))
    };
    if !landed.is_at_ship(rover) || prompter.prompt.0.is_some() || is_at_site() {
        return;
    }
    if landed.needs_loading(&hold, &consignments) {
        let crates: u32 = landed.usual_load(&hold, &consignments).iter().map(|(_, crates)| crates).sum();
        if prompter.offer(catalog.say("prompt.load", &[("n", &crates)]), true) {
            landed.load_as_usual(&mut hold, &consignments);
            cues.write(Cue::new(Occasion::Hoist));
        }
        return;
    }
    let (dropped, owed) = (hold.dropped_on(&landed.place.id).count(), || consignments.at(&landed.place));
    let key = match () {
        _ if dropped > 0 => "prompt.abandon",
        _ if owed().any(|it| hold.loaded(&it.cargo) > 0) => "prompt.deliver_later",
        _ if landed.wants.iter().any(|(_, cargo, _)| hold.loaded(cargo) > 0) => "prompt.deliver_later",
        _ => "prompt.take_off",
    };
    if prompter.offer(catalog.say(key, &[("n", &dropped)]), true) {
        launches.write(Launch(ship));
    }
}

pub(crate) fn use_site(
    mut commands: Commands,
    mut prompter: Prompter,
    hold: Single<&CargoHold, With<Player>>,
    facts: Facts,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    mut landed: ResMut<Landed>,
    mut rewards: Rewards,
    mut settlements: MessageWriter<Settle>,
    mut ids: ResMut<SimIds>,
) {
    let (surface, place, catalog) = (landed.surface.clone(), landed.place.clone(), prompter.catalog.clone());
    let nearest = within_reach(prompter.rover.0, &landed, &rewards.memory, &objective);
    let work = landed.work.take().filter(|work| nearest == Some(work.site));
    let Some((index, placed)) = nearest.map(|index| (index, &surface.sites[index])) else { return };
    let (site, marks) = (&placed.site, marks(placed));
    let owed = || consignments.at(&place).filter(|it| marks.contains(&it.mark));
    if landed.is_own(placed) && owed().count() == 0 {
        return;
    }
    let brought = owed().find(|it| hold.loaded(&it.cargo) > 0 || it.crates == 0);
    // With none of its crates in the hold either, the site's own business may be how to get some.
    let awaited = owed().find(|it| it.settlement.is_some() || hold.count(&it.cargo) + hold.dropped(&it.cargo) > 0);
    let name = |id| catalog.get::<farhaul_content::Commodity>(id).map_or("", |commodity| &commodity.name);
    let is_errand = || {
        let mut here = objective.iter().filter(|goal| goal.is_at(&place) && marks.contains(&goal.mark()));
        !site.effects.is_empty() && here.any(|goal| goal.stage().until == Condition::Used)
    };
    match (site.activity, work, brought, awaited) {
        (Activity::Visit, _, Some(it), _) => {
            let crates = hold.loaded(&it.cargo).min(it.crates);
            if prompter.offer(catalog.say("prompt.hand_over", &[("n", &crates), ("cargo", &name(&it.cargo))]), true) {
                rewards.call_at(&place, placed);
                landed.settles_from = landed.steps + SECOND_THOUGHTS;
            }
        }
        (_, _, None, Some(it)) => {
            let (crates, cargo) = (it.crates, name(&it.cargo));
            let pay = it.settlement.map(|credits| credits_text(&catalog, credits));
            let key = if pay.is_some() { "prompt.settle" } else { "prompt.fetch" };
            let text = catalog
                .say(key, &[("n", &crates), ("cargo", &cargo), ("credits", &pay.as_deref().unwrap_or_default())]);
            if prompter.offer(text, pay.is_some() && landed.steps >= landed.settles_from) {
                settlements.write(Settle::new(it.job, marks.clone()));
            }
        }
        // A mission's errand is welcome even when the site's own business is not. Work stops if what it needs goes.
        _ if !facts.hold(&site.needs) && !objective.wants(&place, &marks) => {
            _ = prompter.offer(site.refusal.clone(), false)
        }
        (Activity::Collect(steps) | Activity::Light(steps), Some(Work { done, .. }), ..) => {
            prompter
                .offer(catalog.say("prompt.working", &[("verb", &site.verb), ("n", &(done * 100.0).round())]), false);
            landed.work = Some(Work { site: index, done: done + 1.0 / steps as f32 }).filter(|work| work.done < 1.0);
            if landed.work.is_none() {
                rewards.give(&place, placed);
            }
        }
        _ if !prompter.offer(catalog.say("prompt.use", &[("verb", &site.verb), ("site", &placed.name)]), true) => {}
        // A market would open over whatever the errand has to say, so it waits for a second press.
        (Activity::Visit, ..) if is_errand() && site.effects.iter().all(|it| matches!(it, Effect::Open(_))) => {
            rewards.call_at(&place, placed);
        }
        (Activity::Visit, ..) => rewards.give(&place, placed),
        (Activity::Race(_), ..) => {
            landed.race = Some(Race::new(index, &landed, rewards.memory.best_runs.get(&key(&place, placed))));
            if surface.is_shaped() {
                rivals::line_up(&mut commands, &landed, prompter.rover.0.position, &mut ids);
            }
        }
        _ => landed.work = Some(Work { site: index, done: 0.0 }),
    }
}
