//! What people do all day.

use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_content::{Content, Culture, Dialogue, Id, Meeting, Person, Purpose, Rgb, Routine};
use farhaul_core::{Avatar, Catalog, Mark, Section, SimId, SimIds, Streams};
use farhaul_math::{Rand, heading_toward};

/// Units that a keeper may be jostled from their post before walking back.
const POST_SLACK: f32 = 6.0;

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
    pub(crate) service: Option<Purpose>,
    /// What a mission has them here for.
    pub(crate) meeting: Option<Meeting>,
    pub(crate) coat: Rgb,
    /// Picks skin and hair.
    pub(crate) looks: u32,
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
    Rounds {
        stops: Vec<Vec2>,
        next: usize,
    },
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

    pub(crate) fn new(person: &Person, facing: f32, culture: &Culture, rand: &mut Rand) -> Self {
        let style = person.service.and_then(|service| culture.rooms.get(&service));
        let task = match &person.routine {
            Routine::Rounds(stops) => Task::Rounds { stops: stops.clone(), next: 0 },
            Routine::Wander if person.service.is_none() => Task::Wander,
            _ => Task::Stand { post: person.at, facing },
        };
        let dialogue = person.dialogue.as_ref().or(style.and_then(|style| style.dialogue.as_ref()));
        Self {
            id: person.id.clone(),
            name: person.name.clone(),
            title: style.filter(|_| person.title.is_empty()).map_or(&person.title, |style| &style.keeper).clone(),
            dialogue: dialogue.unwrap_or(&culture.small_talk).clone(),
            service: person.service,
            meeting: None,
            coat: person.coat.or(rand.choice(&culture.coats).ok().copied()).unwrap_or(culture.wall),
            looks: rand.next_u32(),
            task,
            wait: rand.below(60) as u32,
        }
    }
}

pub(crate) fn follow(
    mut people: Query<(&SimId, &mut Walker, &mut Resident), Without<Avatar>>,
    player: Single<&Walker, With<Avatar>>,
    catalog: Res<Catalog>,
    mut interior: ResMut<Interior>,
    mut streams: ResMut<Streams>,
) {
    let (tuning, rand) = (&catalog.tuning.walking, streams.get("people"));
    for (&id, mut walker, resident) in people.iter_mut().sort::<&SimId>() {
        let (Resident { task, wait, .. }, at) = (resident.into_inner(), walker.position);
        if interior.company == Some(id) {
            walker.stop();
            walker.turn_toward(heading_toward(player.position - at));
            continue;
        }
        if walker.is_idle() || matches!(task, Task::Wander) {
            *wait = wait.saturating_sub(1);
        }
        match task {
            Task::Wander if *wait == 0 => {
                let mut targets = (0..4).map(|_| at + rand.in_disc(tuning.wander_reach));
                walker
                    .follow(Vec::from_iter(targets.find(|&to| interior.map().floor().is_clear(at, to))), tuning.wander);
                *wait = tuning.wander_pause.count(rand);
            }
            Task::Stand { post, .. } if walker.is_idle() && *wait == 0 && at.distance(*post) > POST_SLACK => {
                interior.send(&mut walker, *post, tuning.errand);
                *wait = tuning.wander_pause.count(rand);
            }
            Task::Stand { facing, .. } if walker.is_idle() => walker.turn_toward(*facing),
            Task::Rounds { stops, next } if walker.is_idle() && *wait == 0 => {
                interior.send(&mut walker, stops[*next], tuning.errand);
                (*next, *wait) = ((*next + 1) % stops.len(), tuning.wander_pause.count(rand));
            }
            _ => {}
        }
    }
}

pub(crate) fn spawn_crowd(
    mut commands: Commands,
    mut requests: MessageReader<SpawnCrowd>,
    interior: Option<Res<Interior>>,
    (mut streams, mut ids): (ResMut<Streams>, ResMut<SimIds>),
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
            commands.spawn((
                ids.next_id(),
                Walker::new(person.at, 0.0),
                Resident::new(&person, 0.0, &layout.culture, rand),
            ));
        }
    }
}
