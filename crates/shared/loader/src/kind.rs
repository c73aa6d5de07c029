//! What the loader is told about one kind of content.

use crate::media::Media;

/// A kind of content, with a folder of its own in every mod.
pub trait Kind: Sized + 'static {
    /// The folder's name.
    const FOLDER: &'static str;
    /// What one is called in messages.
    const NOUN: &'static str;
    /// Lists the ids of a thing's parts, if saves name them. A mod may then rename one as `folder/id#part`.
    const PARTS: Option<fn(&Self) -> Vec<&str>> = None;
    /// Whether the parts of a thing that a mod replaced or removed are kept as [`former_parts`](crate::Catalog::former_parts).
    const KEEPS_FORMER_PARTS: bool = false;
    /// Whether the base game's files get their warnings when there are mods.
    ///
    /// Most do not, as a mod that removes some things leaves others with nothing to do.
    const ALWAYS_WARNS: bool = false;
    /// The files besides RON that its things can take.
    const MEDIA: Option<Media<Self>> = None;

    /// What the game fills in, such as `"{name}"`, in the text of a field.
    fn placeholders(_field: &str) -> &'static [&'static str] {
        &[]
    }
}
