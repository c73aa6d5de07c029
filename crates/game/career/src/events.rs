//! Tries each of events/ when its time comes.

use crate::choosing::Fussiness;
use crate::counter::Shopping;
use crate::dialogue::Talking;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Effect, Id, StoryEvent};
use farhaul_core::{Catalog, Luck, Section, Setup, StateApp, Surroundings, whole_steps};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<EventLog>("events").init_resource::<Timetable>();
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
struct EventLog {
    /// Those that happen only once, and have.
    spent: BTreeSet<Id<StoryEvent>>,
    /// Calls that wait for the player to finish what they are doing, each with the step at which it came up.
    on_hold: BTreeMap<Id<StoryEvent>, u64>,
}

impl Section for EventLog {}

#[derive(Resource, Clone, Default)]
pub(crate) struct Timetable(Arc<Entries>);

#[derive(Default)]
struct Entries {
    /// In the order of their ids, which is the order that they are tried in.
    events: Vec<Entry>,
    /// Indices into those, by the steps from one try to the next.
    by_period: Vec<(u64, Vec<usize>)>,
}

struct Entry {
    id: Id<StoryEvent>,
    event: Arc<StoryEvent>,
    luck: Luck,
}

/// An event, and the step of the try that decides its luck.
type Try = (usize, u64);

/// Nothing happens behind the title screen.
pub(crate) fn draw_up(
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    here: Res<Surroundings>,
    mut timetable: ResMut<Timetable>,
) {
    let all = catalog
        .all::<StoryEvent>()
        .filter(|(_, event)| event.bag.is_none() && setup.scene_id != catalog.tuning.defaults.title_scene);
    let luck = here.luck().of("events");
    let events: Vec<_> =
        all.map(|(id, event)| Entry { id: id.clone(), event: event.clone(), luck: luck.of(id.as_str()) }).collect();
    let mut by_period = BTreeMap::<_, Vec<_>>::new();
    for (index, entry) in events.iter().enumerate() {
        by_period.entry(whole_steps(entry.event.every).max(1)).or_default().push(index);
    }
    timetable.0 = Arc::new(Entries { events, by_period: by_period.into_iter().collect() });
}

impl Turn<'_> {
    pub fn try_events(&mut self) {
        let (now, Timetable(entries)) = (self.now(), self.world.resource::<Timetable>().clone());
        let due = entries.by_period.iter().filter(|(period, _)| now.is_multiple_of(*period));
        let mut tries: Vec<Try> = due.flat_map(|(_, indices)| indices.iter().map(|&index| (index, now))).collect();
        if !self.is_busy() {
            let held = std::mem::take(&mut self.world.resource_mut::<EventLog>().on_hold);
            let index_of = |id: &Id<StoryEvent>| entries.events.binary_search_by(|entry| entry.id.cmp(id)).ok();
            tries.extend(held.iter().filter_map(|(id, &step)| Some((index_of(id)?, step))));
        }
        tries.sort_unstable();
        tries.dedup_by_key(|(index, _)| *index);

        let mut tries = tries.into_iter();
        while let Some((index, step)) = self.next_to_come_up(&entries, &mut tries) {
            let Entry { id, event, .. } = &entries.events[index];
            if self.is_busy() && event.effects.iter().any(|effect| matches!(effect, Effect::Call(..))) {
                self.world.resource_mut::<EventLog>().on_hold.entry(id.clone()).or_insert(step);
            } else if self.choose_places(&event.choose, Fussiness::GoesWithout) {
                self.world.resource_mut::<EventLog>().spent.extend(event.once.then(|| id.clone()));
                self.happen(event);
            }
        }
    }

    fn next_to_come_up(&mut self, entries: &Entries, tries: &mut impl Iterator<Item = Try>) -> Option<Try> {
        self.sense(|senses, world| {
            let spent = &world.resource::<EventLog>().spent;
            tries.find(|&(index, step)| {
                let Entry { id, event, luck } = &entries.events[index];
                let luck = luck.of_part(step);
                (event.chance >= 1.0 || luck.of("chance").comes_up(event.chance))
                    && !(event.once && spent.contains(id))
                    && senses.facts.hold_with(&event.when, luck, &|_| false)
            })
        })
    }

    pub fn is_busy(&self) -> bool {
        self.world.resource::<Talking>().is_on() || self.world.resource::<Shopping>().is_on()
    }
}
