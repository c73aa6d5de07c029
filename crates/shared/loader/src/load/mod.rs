//! From folders to a catalog.
//!
//! `folder` lists a mod's files and `package` reads them. `order` sorts the mods, and `assembly` lays
//! them over one another and checks the result. `triage` repeats that without any installed mod that is broken.

mod assembly;
mod drafts;
mod fingerprint;
mod folder;
mod installed;
mod layers;
mod loader;
mod memo;
mod order;
mod origin;
mod package;
mod parallel;
mod renamed;
mod text;
mod triage;

pub use drafts::Drafts;
pub use loader::{ContentFile, Loader};
