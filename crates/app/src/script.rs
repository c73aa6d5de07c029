//! Input from the command line. It goes the same way in as a player's.

use crate::cli::ScriptArgs;
use bevy::prelude::*;
use farhaul_content::{Action, Placement};
use farhaul_core::{Clock, Controls, Course, Landmark, Order, Setup, SimSet};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub action: Action,
    /// Counted in steps done.
    pub steps: Range<u64>,
}

pub(crate) fn install(app: &mut App, ScriptArgs { holds, walk_to, autopilot }: ScriptArgs) -> Result<(), String> {
    if !holds.is_empty() {
        let hold = move |clock: Res<Clock>, mut controls: ResMut<Controls>| {
            controls.hold(
                holds.iter().filter(|hold| hold.steps.contains(&clock.steps())).map(|hold| hold.action).collect(),
            );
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
        app.add_systems(PostStartup, move |landmarks: Query<&Landmark>, mut course: ResMut<Course>| {
            let target = landmarks.iter().find(|place| place.id.as_str() == id).map(|place| place.0.clone());
            *course = Course { target, autopilot: true };
        });
    }
    Ok(())
}
