//! What people do all day.

use crate::interior::Interior;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::{
    Commodity, Content, Culture, Dialogue, Id, Look, Meeting, Model, Person, Picture, Posture, Purpose, Rgb, Routine,
    Wardrobe,
};
use farhaul_core::{Avatar, Catalog, Mark, Section, SimId, SimIds, Streams};
use farhaul_interior::{Goal, Pause, Walker as Gait};
use farhaul_math::{Rand, heading_toward};

/// Units that a keeper may be jostled from their post before walking back.
const POST_SLACK: f32 = 6.0;
/// Steps before a newcomer's first decision, at most.
const LONGEST_FIRST_WAIT: i64 = 60;

/// Adds this many people, who walk between random points of the interior. Recordings keep it.
#[derive(Message, Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SpawnCrowd(pub usize);

impl Section for SpawnCrowd {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        const MOST_PEOPLE: usize = 100_000;
        if self.0 <= MOST_PEOPLE { Ok(()) } else { Err(format!("a crowd is at most {MOST_PEOPLE} people")) }
    }
}

/// Anyone but the player.
#[derive(Component, Debug)]
pub struct Resident {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) dialogue: Id<Dialogue>,
    /// Whether that is more than the culture's small talk.
    pub(crate) has_own_words: bool,
    pub(crate) service: Option<Purpose>,
    /// What a mission has them here for.
    pub(crate) meeting: Option<Meeting>,
    pub(crate) coat: Rgb,
    pub(crate) look: Option<Look>,
    pub(crate) portrait: Option<Id<Picture>>,
    /// Their model, if they are a thing to look at rather than a person.
    pub(crate) thing: Option<Id<Model>>,
    /// What their looks come from, if not their own or the culture's.
    pub(crate) wardrobe: Option<Id<Wardrobe>>,
    pub(crate) posture: Posture,
    /// What is in the crate, if they carry one.
    pub(crate) load: Option<Id<Commodity>>,
    pub(crate) task: Task,
    /// Steps until the next decision.
    pub(crate) wait: u32,
}

#[derive(Debug)]
pub(crate) enum Task {
    Wander,
    Stand {
        post: Vec2,
        facing: f32,
    },
    Rounds(Vec<Vec2>),
    /// Led by another system.
    Visit,
}

impl Resident {
    /// What a mission's stage might know them as.
    pub fn marks(&self) -> Vec<Mark> {
        let named = (!self.id.is_empty()).then(|| Mark::Named(self.id.clone()));
        let guest = self.meeting.as_ref().map(|meeting| Mark::Guest(meeting.who.clone()));
        [named, guest, self.service.map(Mark::Keeper)].into_iter().flatten().collect()
    }

    /// What they would say now. A mission's meeting comes before their own words.
    pub(crate) fn present_dialogue(&self) -> &Id<Dialogue> {
        self.meeting.as_ref().map_or(&self.dialogue, |meeting| &meeting.dialogue)
    }

    /// Whether they have business of their own with the player, and so are named from afar.
    pub(crate) fn is_signposted(&self) -> bool {
        self.service.is_some() || self.has_own_words && matches!(self.task, Task::Stand { .. })
    }

    pub(crate) fn new(person: &Person, facing: f32, culture: &Culture, rand: &mut Rand) -> Self {
        let style = person.service.and_then(|service| culture.rooms.get(&service));
        let task = match &person.routine {
            _ if person.thing.is_some() => Task::Stand { post: person.at, facing },
            Routine::Rounds(stops) => Task::Rounds(stops.clone()),
            Routine::Wander if person.service.is_none() => Task::Wander,
            _ => Task::Stand { post: person.at, facing },
        };
        let dialogue = person.dialogue.as_ref().or(style.and_then(|style| style.dialogue.as_ref()));
        Self {
            id: person.id.clone(),
            name: person.name.clone(),
            title: style.filter(|_| person.title.is_empty()).map_or(&person.title, |style| &style.keeper).clone(),
            dialogue: dialogue.unwrap_or(&culture.small_talk).clone(),
            has_own_words: person.dialogue.is_some(),
            service: person.service,
            meeting: None,
            coat: person.coat.or(rand.choice(&culture.coats).ok().copied()).unwrap_or(culture.wall),
            look: person.look.clone(),
            portrait: person.portrait.clone(),
            thing: person.thing.clone(),
            wardrobe: None,
            posture: if person.posture == Posture::Idle && person.service.is_some() {
                Posture::Working
            } else {
                person.posture
            },
            load: None,
            task,
            wait: rand.below(LONGEST_FIRST_WAIT) as u32,
        }
    }
}

pub(crate) fn follow(
    mut people: Query<(&SimId, &Walker, &mut Resident, &mut Gait, &mut Goal), Without<Avatar>>,
    player: Single<&Walker, With<Avatar>>,
    catalog: Res<Catalog>,
    interior: Res<Interior>,
    mut streams: ResMut<Streams>,
) {
    let (tuning, rand) = (&catalog.tuning.walking, streams.get("people"));
    let pause = Pause(tuning.wander_pause.0 as u32, tuning.wander_pause.1 as u32);
    for (&id, walker, resident, mut gait, mut goal) in people.iter_mut().sort::<&SimId>() {
        let Resident { task, wait, .. } = resident.into_inner();
        let (speed, look) = match task {
            _ if interior.company == Some(id) => (0.0, Some(heading_toward(player.position - walker.position))),
            Task::Wander => (tuning.wander, None),
            Task::Stand { facing, .. } => (tuning.errand, Some(*facing)),
            Task::Rounds(_) | Task::Visit => (tuning.errand, None),
        };
        gait.set_if_neq(gait.with(|gait| (gait.speed, gait.look) = (speed, look)));
        // The ship has no footprint, but nobody strolls through it.
        if matches!(task, Task::Wander)
            && matches!(*goal, Goal::Wander(..))
            && interior.layout.is_on_pad(walker.position)
        {
            *goal = Goal::Point(interior.layout.off_the_pad(walker.position));
        }
        if *goal != Goal::Stand || speed == 0.0 {
            continue;
        }
        *wait = wait.saturating_sub(1);
        match task {
            Task::Wander => *goal = Goal::Wander(tuning.wander_reach, pause),
            Task::Rounds(stops) => *goal = Goal::Rounds(stops.clone(), pause),
            Task::Stand { post, .. } if *wait == 0 && walker.position.distance(*post) > POST_SLACK => {
                (*goal, *wait) = (Goal::Point(*post), tuning.wander_pause.count(rand));
            }
            Task::Stand { .. } | Task::Visit => {}
        }
    }
}

pub(crate) fn spawn_crowd(
    mut commands: Commands,
    mut requests: MessageReader<SpawnCrowd>,
    interior: Option<Res<Interior>>,
    mut streams: ResMut<Streams>,
    mut ids: ResMut<SimIds>,
) {
    const STOPS: usize = 4;
    for &SpawnCrowd(count) in requests.read() {
        let Some(interior) = &interior else { continue };
        let (layout, map, rand) = (&interior.layout, interior.map(), streams.get("people"));
        let free: Vec<Vec2> =
            map.grid().cells().filter(|&cell| map.grid().is_free(cell)).map(|cell| map.centre_of(cell)).collect();
        for _ in 0..count {
            let stops = [0; STOPS].map(|_| rand.choice(&free).copied().unwrap_or(layout.station.entrance));
            let mut person = Person::new(layout.culture.people_names.roll(rand), stops[STOPS - 1]);
            person.routine = Routine::Rounds(stops.into());
            let resident = Resident::new(&person, 0.0, &layout.culture, rand);
            commands.spawn((ids.next_id(), Walker::at(person.at, 0.0), resident, ChildOf(interior.floor)));
        }
    }
}
