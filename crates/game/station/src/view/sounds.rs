//! What a culture's stations sound like.

use super::InteriorCamera;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Clock, Cue, Mode};
use farhaul_draw::{ViewSet, showing};
use farhaul_math::Rand;

/// Seconds from one sound to the next.
const PAUSE: (f32, f32) = (6.0, 16.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn play(
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    time: Res<Time>,
    mut cues: MessageWriter<Cue>,
    mut wait: Local<f32>,
) {
    *wait -= if clock.paused { 0.0 } else { time.delta_secs() };
    let Some(layout) = camera.layout.as_ref().filter(|_| *wait < 0.0) else { return };
    let rand = &mut Rand::chacha(clock.steps());
    let mut cue = Cue::new(Occasion::Walking).with_strength(rand.between(0.5, 1.0));
    (cue.sound, *wait) = (rand.choice(&layout.culture.sounds).ok().cloned(), rand.between(PAUSE.0, PAUSE.1));
    cues.write_batch(cue.sound.is_some().then_some(cue));
}
