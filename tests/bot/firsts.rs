//! The pace at which the story shows the player new things, and teaches new keys.

use super::Novelties;
use crate::support::Game;
use bevy::prelude::*;
use farhaul_content::{Action, Condition};
use farhaul_core::{Age, Armed, Freight, Objective, Progress, STEPS_PER_SECOND, Staged, Towed, Whereabouts};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Resource, Debug, Default)]
pub struct Firsts {
    /// The minute of each first: a hand-made place entered, a kind of foe fought, a load towed, a key or a ride taught,
    /// a landmark explored, and a cutscene played.
    met: BTreeMap<String, f32>,
    /// The stage that first showed each key.
    taught_by: BTreeMap<Action, String>,
    /// Stages that were teaching new keys at the same time.
    pub crowded_lessons: BTreeSet<Vec<String>>,
}

impl Firsts {
    pub fn watch(game: &mut Game) {
        game.0
            .init_resource::<Self>()
            .add_systems(Last, (note.run_if(|age: Res<Age>| age.is_multiple_of(60)), note_scenes).chain());
    }

    fn meet(&mut self, name: String, age: &Age) {
        self.met.entry(name).or_insert(**age as f32 / STEPS_PER_SECOND / 60.0);
    }

    /// The longest stretch with none of these and nothing newly owned: its minutes, and the minute that it began.
    pub fn longest_wait(&self, owned: &Novelties, until: f32) -> (f32, f32) {
        let bought = owned.without_parts();
        let mut times = Vec::from_iter(self.met.values().copied().chain(bought.iter().map(|it| it.1 as f32)));
        times.push(until);
        times.sort_by(f32::total_cmp);
        times.array_windows().map(|[from, to]| (to - from, *from)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }
}

fn note(
    foes: Query<&Armed>,
    loads: Query<&Freight, With<Towed>>,
    objective: Res<Objective>,
    whereabouts: Res<Whereabouts>,
    progress: Res<Progress>,
    age: Res<Age>,
    mut firsts: ResMut<Firsts>,
) {
    let mut names = Vec::from_iter(whereabouts.place().filter(|it| !it.generated).map(|it| format!("at {}", it.id)));
    names.extend(foes.iter().filter(|it| it.hostile).map(|it| format!("fought {}", it.fighter)));
    names.extend(loads.iter().filter_map(|it| Some(format!("towed {}", it.kind.as_ref()?))));
    names.extend(progress.flags.iter().filter(|flag| flag.starts_with("found_")).map(ToString::to_string));
    let mut lessons = Vec::new();
    for goal in objective.iter().filter(|goal| !goal.is_contract && !goal.mission.is_encounter) {
        let stage = format!("{}: {}", goal.mission.title, goal.stage().id);
        let mut teaches = |key: &&Action| *firsts.taught_by.entry(**key).or_insert(stage.clone()) == stage;
        let new_keys = Vec::from_iter(goal.stage().keys.iter().filter(&mut teaches));
        let rides =
            goal.stage().until.parts().into_iter().filter(|it| matches!(it, Condition::InCurrent | Condition::Slung));
        names.extend(rides.map(|ride| format!("learnt {ride:?}")));
        lessons.extend((!new_keys.is_empty()).then_some(stage));
        names.extend(new_keys.into_iter().map(|key| format!("learnt {key:?}")));
    }
    firsts.crowded_lessons.extend((lessons.len() > 1).then_some(lessons));
    names.into_iter().for_each(|name| firsts.meet(name, &age));
}

fn note_scenes(mut scenes: MessageReader<Staged>, age: Res<Age>, mut firsts: ResMut<Firsts>) {
    scenes.read().for_each(|Staged(id)| firsts.meet(format!("saw {id}"), &age));
}
