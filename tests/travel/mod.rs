//! Mods that are passed round: zips, the menu that installs them, and languages.

mod fonts;
mod installing;
mod languages;
mod made_up;
mod misplaced;
mod screens;
mod translating;
mod zips;

pub use made_up::Overheard;
