//! Effects that set and clear the story's flags.

use bevy::prelude::*;
use farhaul_content::Effect;
use farhaul_core::{EffectApp, Progress};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Set(flag) = effect { Some(flag.clone()) } else { None }, set)
        .add_effect_handler(|effect| if let Effect::Clear(flag) = effect { Some(flag.clone()) } else { None }, clear);
}

fn set(In(flag): In<String>, mut progress: ResMut<Progress>) {
    progress.flags.insert(flag);
}

fn clear(In(flag): In<String>, mut progress: ResMut<Progress>) {
    progress.flags.remove(&flag);
}
