//! Sound and music, synthesised from RON while the game runs, or played from a mod's recordings.
//!
//! | | |
//! |---|---|
//! | Reads | `Cue`, `Notice`, `RoverSounds`, the player's `Body`, `Drive`, `Hull`, `Intent` and `Passage`, `Armed` ships, `Attention`, `Whereabouts`, `Clock`, `Options`, `Catalog` |
//! | Writes | nothing in the simulation |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_audio::SoundPlugin;
//! use farhaul_content::Occasion;
//! use farhaul_core::{CorePlugin, Cue};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, CorePlugin::base_game("open_space")?, SoundPlugin))
//!     .add_systems(Startup, |mut cues: MessageWriter<Cue>| _ = cues.write(Cue::new(Occasion::Launch)))
//!     .run();
//! # Ok::<(), BevyError>(())
//! ```
//!
//! Each frame, `listen` leaves what should be heard in a mailbox. On the device's thread, `output` hands
//! that to the one `mixer`, which plays for ever, so nothing is spawned for a sound. [`write_wavs`] runs
//! the same mixer into files.

mod composer;
mod device;
mod lasting;
mod listen;
mod mixer;
mod output;
mod recording;
mod synth;
#[cfg(test)]
mod tests;
mod voices;
mod wav;

use bevy::prelude::*;

pub use recording::write_wavs;

/// Plays the game's sound. Add it after `CorePlugin`, and after Bevy's `WinitPlugin` or `AudioPlugin`;
/// with neither, or without a device, it is silent.
#[derive(Default)]
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((device::plugin, listen::plugin));
    }
}
