//! The player's decoys.

use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{
    Body, Catalog, Cue, Decoy, Hull, Intent, Notice, Parked, Player, STEPS_PER_SECOND, Section, SimIds, StateApp, Tone,
};
use farhaul_math::nose;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<DecoyWait>("decoy");
}

/// Steps that one burns for.
pub(crate) const LIFE: u32 = 330;
/// Units a step at which it is thrown astern, and what multiplies its velocity each step.
const THROW: f32 = 7.0;
const DRAG: f32 = 0.992;

/// Steps until there is another.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DecoyWait(pub u32);

impl Section for DecoyWait {}

pub(crate) fn drop(
    mut commands: Commands,
    ship: Single<(&Hull, &Body, &mut Intent), (With<Player>, Without<Parked>)>,
    catalog: Res<Catalog>,
    mut wait: ResMut<DecoyWait>,
    mut ids: ResMut<SimIds>,
    mut cues: MessageWriter<Cue>,
    mut notices: MessageWriter<Notice>,
) {
    let (hull, body, mut intent) = ship.into_inner();
    if !intent.take(Action::Decoy) {
        return;
    }
    if wait.0 > 0 {
        let seconds = (wait.0 as f32 / STEPS_PER_SECOND).ceil();
        notices.write(Notice(Tone::Info, catalog.say("notice.no_decoy", &[("n", &seconds)])));
    } else {
        wait.0 = (catalog.tuning.space.decoy_steps as f32 / hull.decoys) as u32;
        commands.spawn((ids.next_id(), Decoy::new(Body { velocity: nose(body.heading) * -THROW, ..*body }, LIFE)));
        cues.write(Cue::new(Occasion::Launch));
    }
}

pub(crate) fn burn(mut commands: Commands, mut decoys: Query<(Entity, &mut Decoy)>, mut wait: ResMut<DecoyWait>) {
    wait.0 = wait.0.saturating_sub(1);
    for (entity, mut decoy) in &mut decoys {
        let Decoy { body, life, .. } = &mut *decoy;
        (body.position, body.velocity, *life) =
            (body.position + body.velocity, body.velocity * DRAG, life.saturating_sub(1));
        if *life == 0 {
            commands.entity(entity).despawn();
        }
    }
}
