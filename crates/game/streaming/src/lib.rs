//! Space with no end: fills the chunks of `farhaul_chunks` with stars, asteroids and generated star systems.
//!
//! | | |
//! |---|---|
//! | Reads | the `Player`'s `Body` and `Hull`, `Frontier`, `Lanes`, the scene and the seed |
//! | Writes | `Origin`, `Chart`, `Atlas`, the region in `Surroundings`, [`LoadedChunks`]; spawns and despawns `Rock`s and `Landmark`s |
//! | Sends | `Notice` |
//!
//! Stars and places depend only on the seed and where they are. Asteroids come from one continuing
//! stream, so they are new on each visit.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_draw::DrawPlugin;
//! use farhaul_streaming::{StreamingPlugin, StreamingViewPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?.with_seed(7), DrawPlugin))
//!     .add_plugins((StreamingPlugin, StreamingViewPlugin))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```

mod asteroids;
mod chunks;
mod galaxy;
mod places;
mod stars;
mod view;

pub use chunks::LoadedChunks;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use farhaul_chunks::{ChunkSet, ChunksPlugin};
use farhaul_core::{Atlas, FollowSuns, GameStart, SimSet, StateApp};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Stream;

/// The simulation. It needs `CorePlugin`.
#[derive(Default)]
pub struct StreamingPlugin;

impl Plugin for StreamingPlugin {
    fn build(&self, app: &mut App) {
        let reset = |world: &mut World| {
            let galaxy = galaxy::Galaxy::from_world(world);
            world.insert_resource(galaxy);
            world.insert_resource(places::LoadedSectors::default());
        };
        app.on_reset(reset)
            .on_reset(chunks::start_afresh)
            .sim_resource::<LoadedChunks>()
            .insert_resource(Atlas(places::atlas));
        for schedule in [GameStart.intern(), FixedUpdate.intern()] {
            let follow = (places::load, chunks::follow_the_player).chain().before(FollowSuns);
            let fill = (chunks::take_stock, asteroids::drop_distant, asteroids::fill, places::discover);
            app.add_plugins(ChunksPlugin::in_schedule(schedule))
                .configure_sets(schedule, (FollowSuns, ChunkSet::MoveOrigin, ChunkSet::Load).chain().in_set(Stream))
                .add_systems(schedule, (follow, fill.chain().after(ChunkSet::Load)).in_set(Stream));
        }
        // A game may begin at a generated station or planet, which must exist first.
        app.configure_sets(GameStart, Stream.after(SimSet::Towing).before(SimSet::Walking))
            .configure_sets(FixedUpdate, Stream.in_set(SimSet::Streaming));
    }
}

/// Stars, nebulae, and places as seen from space. It needs [`StreamingPlugin`] and `DrawPlugin`.
#[derive(Default)]
pub struct StreamingViewPlugin;

impl Plugin for StreamingViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((view::backdrop::plugin, view::places::plugin, view::discs::plugin));
    }
}
