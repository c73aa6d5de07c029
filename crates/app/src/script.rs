//! Input from the command line. It goes the same way in as a player's.

use crate::cli::ScriptArgs;
use bevy::prelude::*;
use farhaul_content::{Action, PlaceId, Placement};
use farhaul_core::{Actions, Clock, Controls, Order, Setup, SimSet};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub action: Action,
    /// Counted in steps done.
    pub steps: Range<u64>,
}

pub(crate) fn install(app: &mut App, ScriptArgs { holds, walk_to, autopilot }: ScriptArgs) -> Result<(), String> {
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
