//! Patches for mods that may be absent.

use crate::diagnostic::Diagnostic;
use crate::syntax::Node;

/// What a patch's `optional` says.
pub(crate) enum Optional {
    /// What it patches must be there.
    No,
    /// It applies if what it patches is there.
    Yes,
    /// It applies if the mod with this id is there too.
    WithMod(String),
}

impl Optional {
    /// Takes the field out of a patch, leaving only the changes.
    pub fn take_from(patch: &mut Node) -> Result<Self, Diagnostic> {
        let Some(index) = patch.position("optional") else { return Ok(Self::No) };
        let value = patch.entries.remove(index).value;
        match value.word.as_str() {
            "false" => Ok(Self::No),
            "true" => Ok(Self::Yes),
            word if word.ends_with('"') => Ok(Self::WithMod(value.unquoted().into())),
            _ => Err(value.error("`true` or a mod's id belongs here", "write optional: true, or optional: \"teapot\"")),
        }
    }
}
