//! What a planet looks like.

mod arrival;
mod camera;
mod carters;
mod crates;
mod doors;
mod effects;
mod fixtures;
mod globe;
mod inspect;
mod likeness;
mod load_panel;
mod markers;
mod materials;
mod overlay;
mod patch;
mod plans;
mod rising;
mod route;
mod rover;
mod sight;
mod sky;
mod structures;
mod villages;
mod weather;

pub use camera::GlobeCamera;
pub use likeness::sculpt_planet;

use crate::Landed;
use bevy::prelude::*;
use farhaul_core::{Options, Order, Progress};
use farhaul_draw::ViewSet;
use sight::Sight;

pub(crate) fn plugin(app: &mut App) {
    // The sky is painted first, because the haze is drawn in order.
    let painters = (
        sky::paint,
        rising::watch,
        fixtures::paint,
        structures::paint,
        structures::paint_settlements,
        carters::paint,
        rover::paint,
        rover::paint_rivals,
        crates::paint,
        doors::paint_hosts,
        doors::paint_piles,
        villages::paint,
        effects::paint,
        weather::paint,
        weather::paint_bursts,
        materials::light,
        camera::shoot,
    )
        .chain();
    app.add_plugins((materials::plugin, globe::plugin, overlay::plugin, inspect::plugin, arrival::plugin))
        .add_systems(Update, ask_for_assist.in_set(ViewSet::Screens))
        .init_resource::<GlobeCamera>()
        .init_resource::<rising::Rising>()
        .init_resource::<villages::Villages>()
        .add_systems(
            Update,
            (plans::hint.in_set(ViewSet::Overlay), plans::show.in_set(ViewSet::Screens))
                .distributive_run_if(is_in_sight),
        )
        .init_resource::<effects::Effects>()
        .add_systems(FixedLast, effects::emit.run_if(resource_exists::<Landed>))
        .add_systems(
            Update,
            (sight::observe, camera::follow.run_if(resource_exists::<Sight>)).chain().in_set(ViewSet::Camera),
        )
        .add_systems(Update, painters.run_if(resource_exists::<Sight>).in_set(ViewSet::World));
}

/// It is asked for each system, as a menu can load another game between two of them.
fn is_in_sight(sight: Option<Res<Sight>>, landed: Option<Res<Landed>>) -> bool {
    sight.is_some() && landed.is_some()
}

/// A setting never changes a step by itself, so it is passed on as an order, which recordings keep.
fn ask_for_assist(options: Res<Options>, progress: Res<Progress>, mut orders: MessageWriter<Order>) {
    orders.write_batch((options.assist != progress.is_assisted).then_some(Order::Assist(options.assist)));
}
