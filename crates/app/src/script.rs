//! Input from the command line. It goes the same way in as a player's.

use crate::cli::ScriptArgs;
use bevy::prelude::*;
use farhaul_content::{Action, Effect, PlaceId, Placement};
use farhaul_core::{Actions, Clock, Controls, Order, Setup, SimSet};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub action: Action,
    /// Counted in steps done.
    pub steps: Range<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct TimedEffect {
    /// It has happened by the time that this many steps are done. Those for 0 are part of how the game begins.
    pub step: u64,
    pub effect: Effect,
}

pub(crate) fn install(app: &mut App, script: ScriptArgs) -> Result<(), String> {
    let ScriptArgs { holds, walk_to, autopilot, effects } = script;
    if !effects.is_empty() {
        let apply = move |clock: Res<Clock>, mut orders: MessageWriter<Order>| {
            let due = effects.iter().filter(|timed| timed.step == clock.steps() + 1);
            orders.write_batch(due.map(|timed| Order::Apply(timed.effect.clone())));
        };
        app.add_systems(FixedUpdate, apply.in_set(SimSet::Input));
    }
    if !holds.is_empty() {
        // The script presses and lets go for itself, whatever a keyboard has just said.
        let hold = move |clock: Res<Clock>, mut controls: ResMut<Controls>, mut held: Local<Actions>| {
            controls.gesture.held = *held;
            *held = holds.iter().filter(|hold| hold.steps.contains(&clock.steps())).map(|hold| hold.action).collect();
            controls.hold(*held);
        };
        app.add_systems(FixedUpdate, hold.in_set(SimSet::Input));
    }
    if let Some(point) = walk_to {
        let click = move |mut orders: MessageWriter<Order>| {
            orders.write(Order::WalkTo(point));
        };
        app.add_systems(FixedUpdate, click.run_if(run_once).in_set(SimSet::Input));
    }
    if let Some(id) = autopilot {
        let ports: Vec<&str> =
            app.world().resource::<Setup>().scene.places.iter().filter_map(Placement::port_id).collect();
        if !ports.contains(&id.as_str()) {
            return Err(format!("this scene has no station or planet `{id}`; it has [{}]", ports.join(", ")));
        }
        let engage = move |mut orders: MessageWriter<Order>| _ = orders.write(Order::FlyTo(PlaceId::new(&id)));
        app.add_systems(FixedUpdate, engage.run_if(run_once).in_set(SimSet::Input));
    }
    Ok(())
}
