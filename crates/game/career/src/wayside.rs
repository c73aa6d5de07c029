//! Draws an encounter from the bag for the way that the player is travelling, each time that they have come far enough.

use crate::choosing::Fussiness;
use crate::job::Job;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Id, StoryEvent, Way};
use farhaul_core::{
    Body, Catalog, Course, Deadlines, Frontier, HandedOver, Lanes, Objective, Parked, Passage, Player, Section,
    StateApp, Streams, Surroundings, Tone,
};
use farhaul_math::{Bag, Position};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Wayside>("wayside");
}

/// The share of each unit on a lane that counts.
const LANE_SHARE: f32 = 0.5;
/// Units from the target within which the trip is left to end in peace.
const HOMESTRETCH: f32 = 11_000.0;
/// Units from a lane within which nothing of the dark is met, as the lane would take the danger out of it.
const LANE_SHELTER: f32 = 2500.0;
/// Units that are flown in peace after an encounter, however long it took.
const BREATHER: f32 = 5000.0;
/// Steps between tries, once one is due.
const TRY_STEPS: u64 = 15;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wayside {
    /// Units left to fly until the next; none until the first has been rolled.
    due_in: Option<f32>,
    /// Each with what it was filled with, so that a mod's new encounters join it.
    bags: BTreeMap<Way, (Vec<Id<StoryEvent>>, Bag<Id<StoryEvent>>)>,
    /// Those that have happened, where that makes a difference to the next time.
    spent: BTreeSet<Id<StoryEvent>>,
    /// The latest, and where it began.
    latest: Option<(Id<StoryEvent>, Position)>,
}

impl Section for Wayside {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.latest.iter().try_for_each(|(_, position)| Body { position: *position, ..default() }.check())
    }
}

pub(crate) fn recall(wayside: Res<Wayside>, mut here: ResMut<Surroundings>) {
    here.encounter_at = wayside.latest.as_ref().map(|(_, at)| *at);
}

/// Counts the way flown. Returns which way it is, if something is due and the player is free to meet it.
pub(crate) fn travel(
    ships: Query<(&Body, &Passage), (With<Player>, Without<Parked>)>,
    frontier: Res<Frontier>,
    course: Res<Course>,
    lanes: Res<Lanes>,
    catalog: Res<Catalog>,
    mut wayside: ResMut<Wayside>,
    mut streams: ResMut<Streams>,
) -> Option<Way> {
    let (body, passage) = ships.single().ok().filter(|(body, _)| frontier.wildness(body.position) > 0.0)?;
    let first = || catalog.tuning.frontier.encounter_gap.roll(streams.get("wayside")) / 2.0;
    let due_in = wayside.due_in.get_or_insert_with(first);
    *due_in = (*due_in - body.velocity.length() * if passage.is_on_lane { LANE_SHARE } else { 1.0 }).max(0.0);
    // Whoever is riding the dark by hand has enough to do, and would be past it before they could answer.
    let is_occupied = passage.is_in_current() || passage.is_slung() || passage.storm > 0.0;
    let is_arriving = course.target.as_ref().is_some_and(|target| target.gap(body.position) < HOMESTRETCH);
    let is_remote = passage.is_dark() && lanes.gap(body.position) > LANE_SHELTER;
    let way = if passage.is_on_lane { Some(Way::Lane) } else { is_remote.then_some(Way::Dark) };
    way.filter(|_| *due_in == 0.0 && !is_occupied && !is_arriving)
}

impl Turn<'_> {
    pub fn meet_encounters(&mut self) {
        if self.jobs().list.iter().any(|job| job.mission().is_some_and(|mission| mission.is_encounter)) {
            let due_in = &mut self.world.resource_mut::<Wayside>().into_inner().due_in;
            *due_in = due_in.map(|units| units.max(BREATHER));
        }
        let Ok(Some(way)) = self.world.run_system_cached(travel) else { return };
        let luck = self.luck().of("wayside").of_part(self.now());
        if !self.now().is_multiple_of(TRY_STEPS)
            || self.is_busy()
            || self.jobs().list.iter().flat_map(Job::open_stages).any(|(_, stage)| stage.peaceful)
            || self.jobs().list.iter().any(|job| !job.pilots.is_empty())
            || self.holds(&Condition::Hunted, luck)
        {
            return;
        }
        let catalog = self.catalog.clone();
        let suited = catalog.all::<StoryEvent>().filter(|(_, event)| event.bag == Some(way));
        let roster: Vec<_> = suited.flat_map(|(id, event)| vec![id.clone(); event.copies as usize]).collect();
        // Twice through, as the bag may be near the end of one round.
        for _ in 0..2 * roster.len() {
            let Some((id, event)) = self.draw(way, &roster).and_then(|id| Some((id.clone(), catalog.get(&id)?))) else {
                return;
            };
            let wayside = self.world.resource::<Wayside>();
            let is_known = wayside.spent.contains(&id);
            let is_stale = is_known && event.once
                || roster.iter().any(|other| *other != id) && wayside.latest.as_ref().is_some_and(|it| it.0 == id);
            let luck = luck.of(id.as_str());
            if !is_stale
                && luck.of("chance").comes_up(event.chance)
                && self.holds(&event.when, luck)
                && self.choose_places(&event.choose, Fussiness::GoesWithout)
            {
                let gap =
                    catalog.tuning.frontier.encounter_gap.roll(self.world.resource_mut::<Streams>().get("wayside"));
                let at = self.ship_position();
                let mut wayside = self.world.resource_mut::<Wayside>();
                wayside.spent.extend((event.once || event.routine).then(|| id.clone()));
                (wayside.due_in, wayside.latest) = (Some(gap), Some((id, at)));
                self.world.resource_mut::<Surroundings>().encounter_at = Some(at);
                let flies_on = is_known || event.routine && self.is_against_the_clock();
                return if flies_on { self.cause(event.effects.clone()) } else { self.happen(event) };
            }
        }
    }

    fn is_against_the_clock(&self) -> bool {
        let deadlines = self.world.resource::<Deadlines>();
        self.world.resource::<Objective>().iter().any(|goal| deadlines.of(goal).is_some())
    }

    fn draw(&mut self, way: Way, roster: &[Id<StoryEvent>]) -> Option<Id<StoryEvent>> {
        self.world.resource_scope(|world, mut wayside: Mut<Wayside>| {
            if wayside.bags.get(&way).is_none_or(|(filled, _)| filled != roster) {
                wayside.bags.insert(way, (roster.into(), Bag::new(roster.into()).ok()?));
            }
            Some(wayside.bags.get_mut(&way)?.1.draw(world.resource_mut::<Streams>().get("wayside")).clone())
        })
    }

    pub fn happen(&mut self, event: &StoryEvent) {
        if event.hands_over && std::mem::take(&mut self.world.resource_mut::<Course>().autopilot) {
            self.announce(Tone::Info, "notice.handed_over", &[]);
            self.world.write_message(HandedOver);
        }
        self.cause(event.effects.clone());
    }
}
