//! Translations, with each language's plurals and numbers. It needs no Bevy app.
//!
//! A game's texts are [`Phrase`]s, each with a key. A translator's file is a [`Sheet`], and a [`Phrasebook`] puts the two
//! together for one [`Language`]. Text that was filled in and stored in the source language can be
//! [retold](Phrasebook::retold), so what a game saves need not depend on who plays it.
//!
//! ```
//! use farhaul_language::{Phrase, Phrasebook, Sheet, Translations};
//!
//! let sheet: Sheet = ron::from_str(r#"{"left": (text: "Noch {plural:n|ein Tag|# Tage}")}"#)?;
//! let mut translations = Translations::default();
//! translations.add("de".parse()?, sheet.into(), true);
//! let german = Phrasebook::new("de-AT".parse()?, &translations, &[Phrase::in_interface("left", "Days left: {n}")]);
//! assert_eq!(german.fill(german.line("left").unwrap(), &[("n", &1)]), "Noch ein Tag");
//! assert_eq!(german.retold("Days left: 3"), "Noch 3 Tage");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod language;
mod numbers;
mod pattern;
mod phrase;
mod phrasebook;
mod retelling;
mod sheet;
mod template;
#[cfg(test)]
mod tests;
mod translations;
mod update;

pub use language::Language;
pub use phrase::Phrase;
pub use phrasebook::Phrasebook;
pub use sheet::{Line, Sheet};
pub use template::{fill_with, names_in};
pub use translations::{Coverage, Translations};
pub use update::{Update, update};
