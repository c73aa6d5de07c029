//! From folders to a catalog.
//!
//! `folder` lists a mod's files, wherever they are `stored`, and `package` reads them. `order` sorts the mods, and `assembly` lays
//! them over one another and checks the result. `triage` repeats that without any installed mod that is broken.

mod archive;
mod assembly;
mod attachments;
mod drafts;
mod fingerprint;
mod folder;
mod install;
mod installed;
mod languages;
mod layers;
mod loader;
mod memo;
mod order;
mod origin;
mod pack;
mod package;
mod parallel;
mod renamed;
mod stored;
mod text;
mod triage;

pub use drafts::Drafts;
pub use install::Installed;
pub use loader::{ContentFile, Loader};
