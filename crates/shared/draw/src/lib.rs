//! What Farhaul's views share: the camera, batched flat drawing, text, particles and the basic HUD.
//!
//! Views only read the simulation. Each frame they paint onto a [`Canvas`] for each [`Layer`], in
//! pixels from the middle of the window with y up, and each layer becomes one mesh. A [`Lens`] is the
//! one mapping between game units and those pixels. [`DrawPlugin`] itself paints every ship and rock,
//! as the [`SpacePainter`] does any other solid thing in space.
//! Names in the world go through [`Markers`], which keeps them off each other, the player and the HUD.
//! Stations and planets are [`Sculpt`]s, seen by the [`SolidCamera`]; the [`Studio`] makes pictures of the same things.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::{DrawPlugin, Layer, Painter, ViewSet};
//!
//! fn crosshair(mut painter: ResMut<Painter>) {
//!     painter.on(Layer::Overlay).ring(Vec2::ZERO, 20.0, 2.0, Color::WHITE);
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, DrawPlugin))
//!     .add_systems(Update, crosshair.in_set(ViewSet::Overlay))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod art;
mod bodies;
mod canvas;
mod compat;
mod cover;
mod font_stack;
mod hud;
mod labels;
mod layers;
mod lens;
mod markers;
mod menu;
mod monitor;
mod orbit;
mod palette;
mod panel;
mod sets;
mod shaders;
mod solid;
mod space_camera;
mod space_painter;
mod sparks;
mod stage;
mod tags;
mod text;
mod translated;

pub use art::{LIGHT, Pose};
pub use canvas::Canvas;
pub use hud::{Gauge, Hint, Inspector, Readout, key_cap};
pub use labels::WorldLabel;
pub use layers::{FlatPaint, Layer, Painter};
pub use lens::{Lens, Screen};
pub use markers::Markers;
pub use menu::{Column, Frame, Ink, Line, Menu, Page, Response, Row, Typing};
pub use orbit::Orbit;
pub use palette::{Palette, linear, shaded};
pub use panel::{HudPanel, panel};
pub use sets::ViewSet;
pub use solid::{
    Appearance, Company, Figure, HazePaint, Sculpt, Shot, SolidCamera, SolidMaterial, Stance, Studio, frame,
    model_as_glb, preset_changed, shining, ship_as_glb, standing,
};
pub use space_camera::{SpaceCamera, ZoomInput};
pub use space_painter::{Placing, SpacePainter};
pub use sparks::{Burst, Sparks};
pub use stage::{Stage, flying, showing};
pub use tags::{Tag, Tags};
pub use text::{Fonts, Weight};
pub use translated::Translated;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use farhaul_content::Action;

/// The base that every view needs. Add it after `DefaultPlugins` and `CorePlugin`.
#[derive(Default)]
pub struct DrawPlugin;

impl Plugin for DrawPlugin {
    fn build(&self, app: &mut App) {
        use ViewSet::{Begin, Camera, Menus, Overlay, Page, Screens, Show, World};
        app.configure_sets(Update, (Begin, Camera, World, Overlay, Menus, Screens, Page, Show).chain())
            .init_resource::<ButtonInput<Action>>()
            .init_resource::<Palette>()
            .init_resource::<Fonts>()
            .add_plugins((
                lens::plugin,
                stage::plugin,
                space_camera::plugin,
                layers::plugin,
                tags::plugin,
                translated::plugin,
                font_stack::plugin,
                cover::plugin,
                solid::plugin,
            ))
            .add_plugins((
                space_painter::plugin,
                bodies::plugin,
                sparks::plugin,
                panel::plugin,
                hud::plugin,
                menu::plugin,
                monitor::plugin,
            ))
            .add_systems(Update, palette::follow.in_set(Begin));
        // Views take turns at one painter, so threads cannot help; and one thread keeps their order steady.
        app.edit_schedule(Update, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}
