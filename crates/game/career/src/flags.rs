//! Effects that set and clear the story's flags, and each place's own.

use bevy::prelude::*;
use farhaul_content::Effect;
use farhaul_core::{EffectApp, Progress, Whereabouts};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Set(flag) = effect { Some(flag.clone()) } else { None }, set)
        .add_effect_handler(|effect| if let Effect::Clear(flag) = effect { Some(flag.clone()) } else { None }, clear)
        .add_effect_handler(|effect| if let Effect::Remember(it) = effect { Some(it.clone()) } else { None }, remember)
        .add_effect_handler(|effect| if let Effect::Forget(it) = effect { Some(it.clone()) } else { None }, forget);
}

fn set(In(flag): In<String>, mut progress: ResMut<Progress>) {
    progress.flags.insert(flag);
}

fn clear(In(flag): In<String>, mut progress: ResMut<Progress>) {
    progress.flags.remove(&flag);
}

fn remember(In(name): In<String>, whereabouts: Res<Whereabouts>, mut progress: ResMut<Progress>) {
    if let Some(place) = whereabouts.place() {
        progress.memories.entry(place.id.clone()).or_default().insert(name);
    }
}

fn forget(In(name): In<String>, whereabouts: Res<Whereabouts>, mut progress: ResMut<Progress>) {
    if let Some(memories) = whereabouts.place().and_then(|place| progress.memories.get_mut(&place.id)) {
        memories.remove(&name);
    }
}
