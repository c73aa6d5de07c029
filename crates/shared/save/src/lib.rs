//! Everything that Farhaul keeps on disk: saves, settings and recordings, and the content that it reloads.
//!
//! | | |
//! |---|---|
//! | Reads | `Snapshot`s, `Whereabouts`, `Options`, `Keymap`, `Controls`, `Order`s |
//! | Writes | files in the [`DataFolder`]; the whole game, when one is loaded or its content changes |
//! | Sends | `Notice`, [`Saved`] |
//!
//! A save holds whatever the app's plugins have declared through `StateApp`, so a plugin of your own is
//! saved, reloaded and replayed without this crate knowing of it.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_save::SaveFile;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, CorePlugin::base_game("start")?)).update();
//! SaveFile::take(app.world_mut()).write("game.ron".as_ref())?;
//! SaveFile::open("game.ron".as_ref(), app.world())?.resume(app.world_mut())?;
//! # Ok::<(), BevyError>(())
//! ```

mod autosave;
mod background;
mod career;
mod claim;
mod disk;
mod fault;
mod file;
mod folder;
mod playback;
mod played_mod;
mod preferences;
mod recorder;
mod recording;
mod reload;
mod slot;
mod wall_clock;

pub use autosave::{AutosavePlugin, Saved, save_in_background, save_to};
pub use career::Career;
pub use fault::{LoadError, WriteError};
pub use file::{SaveFile, Summary};
pub use folder::DataFolder;
pub use playback::{Mismatch, Playback};
pub use preferences::Preferences;
pub use recorder::Recorder;
pub use recording::Recording;
pub use reload::{ReloadPlugin, Reloader, Trouble};
pub use slot::Slot;
