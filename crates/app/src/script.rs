//! Input from the command line. It goes the same way in as a player's.

use bevy::prelude::*;
use clap::Args;
use farhaul_content::{Action, Effect, PlaceId, Placement, parse_ron};
use farhaul_core::{
    Actions, Catalog, Chart, Clock, Controls, HandedOver, Landmark, Order, Progress, Setup, SimSet, Whereabouts,
};
use farhaul_planet::Landed;
use std::ops::Range;

/// Units from the origin.
const FURTHEST_POINT: f32 = 1e6;

#[derive(Args, Default)]
#[command(next_help_heading = "Scripted input")]
pub(crate) struct ScriptArgs {
    /// Hold an action once A steps are done, until B are, such as thrust=0..600; repeatable
    #[arg(long = "hold", value_name = "ACTION=A..B", value_parser = parse_hold)]
    pub holds: Vec<Hold>,
    /// On foot, walk there as a click would
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    pub walk_to: Option<Vec2>,
    /// Fly to that station or planet, and dock or land
    #[arg(long, value_name = "ID")]
    pub autopilot: Option<String>,
    /// On a planet, drive with care to the site with that id, stop, and use it
    #[arg(long, value_name = "SITE")]
    pub drive_to: Option<String>,
    /// Apply an effect, written as in RON, once STEP steps are done, such as '60:Give("iron", 4)'; repeatable
    #[arg(long = "do", value_name = "[STEP:]EFFECT", value_parser = parse_effect)]
    pub effects: Vec<TimedEffect>,
}

impl ScriptArgs {
    pub fn is_empty(&self) -> bool {
        self.holds.is_empty()
            && self.walk_to.is_none()
            && self.autopilot.is_none()
            && self.drive_to.is_none()
            && self.effects.is_empty()
    }
}

/// The script has asked for something that turned out not to be there.
#[derive(Resource)]
pub(crate) struct ScriptFault(pub String);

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
    let ScriptArgs { holds, walk_to, autopilot, drive_to, effects } = script;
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
    if let Some(site) = drive_to {
        let destination = autopilot.clone();
        let drive = move |landed: If<Res<Landed>>,
                          whereabouts: Res<Whereabouts>,
                          progress: Res<Progress>,
                          mut commands: Commands,
                          mut is_given: Local<bool>| {
            let is_there = destination.as_ref().is_none_or(|id| {
                whereabouts.place().is_some_and(|place| place.id == *progress.place(&PlaceId::new(id)))
            });
            if !is_there || std::mem::replace(&mut *is_given, true) {
                return;
            }
            let sites = &landed.surface().sites;
            if sites.iter().any(|placed| placed.id == site || placed.kind.as_str() == site) {
                commands.write_message(Order::DriveTo(site.clone()));
            } else {
                let ids = Vec::from_iter(sites.iter().map(|placed| placed.id.as_str())).join(", ");
                let fault = format!("{} has no site `{site}`; it has [{ids}]", landed.surface().planet.name);
                error!("{fault}");
                commands.insert_resource(ScriptFault(fault));
            }
        };
        app.add_systems(FixedUpdate, drive.in_set(SimSet::Input));
    }
    if let Some(id) = autopilot {
        let ports: Vec<&str> =
            app.world().resource::<Setup>().scene.places.iter().filter_map(Placement::port_id).collect();
        if !ports.contains(&id.as_str()) && !app.world().resource::<Catalog>().story_makes_place(&PlaceId::new(&id)) {
            return Err(format!("this scene has no station or planet `{id}`; it has [{}]", ports.join(", ")));
        }
        // The story may have yet to bring the place. A script has nobody to take over, so it flies on when handed the controls.
        let engage = move |landmarks: Query<&Landmark>,
                           chart: Res<Chart>,
                           progress: Res<Progress>,
                           mut orders: MessageWriter<Order>,
                           mut handovers: MessageReader<HandedOver>,
                           mut is_engaged: Local<bool>| {
            *is_engaged &= handovers.read().count() == 0;
            let id = progress.place(&PlaceId::new(&id)).clone();
            if !*is_engaged && (chart.find(&id).is_some() || landmarks.iter().any(|place| place.id == id)) {
                orders.write(Order::FlyTo(id));
                *is_engaged = true;
            }
        };
        app.add_systems(FixedUpdate, engage.in_set(SimSet::Input));
    }
    Ok(())
}

fn parse_hold(text: &str) -> Result<Hold, String> {
    let parts = text.split_once('=').and_then(|(name, steps)| {
        let (from, to) = steps.split_once("..")?;
        Some((name, from.trim().parse::<u64>().ok()?..to.trim().parse().ok()?))
    });
    let (name, steps) = parts.ok_or("write it as ACTION=A..B with whole numbers, such as thrust=0..600")?;
    let Some(&(action, _)) = Action::NAMED.iter().find(|(_, known)| *known == name) else {
        let names: Vec<&str> = Action::NAMED.iter().map(|(_, name)| *name).collect();
        return Err(format!("there is no action `{name}`; choose from {}", names.join(", ")));
    };
    if steps.start > steps.end { Err("the range ends before it starts".into()) } else { Ok(Hold { action, steps }) }
}

fn parse_effect(text: &str) -> Result<TimedEffect, String> {
    let timed = text.split_once(':').filter(|(step, _)| !step.contains(['(', '"']));
    let (step, effect) = timed.unwrap_or(("0", text));
    let step = step.trim().parse().map_err(|_| "write the step as a whole number, such as 60:Pay(100)")?;
    let effect =
        parse_ron("", effect).map_err(|fault| format!("{}; {}", fault.message, fault.help.unwrap_or_default()))?;
    Ok(TimedEffect { step, effect })
}

fn parse_point(text: &str) -> Result<Vec2, &'static str> {
    let point = text.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    point
        .filter(|point| point.is_finite() && point.abs().max_element() <= FURTHEST_POINT)
        .ok_or("write two numbers within ±1,000,000, such as 660,740")
}
