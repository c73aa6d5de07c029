//! Names one thing of any kind.

use farhaul_content::{ContentFile, Id, Kind};
use std::fmt;
use std::path::PathBuf;

/// Names one thing of any kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thing {
    /// Its kind's folder. It is empty for mod.ron.
    pub folder: &'static str,
    /// Its file's name, without `.ron`.
    pub id: String,
}

impl Thing {
    /// The `T` with this id.
    pub fn of<T: Kind>(id: impl Into<String>) -> Self {
        Self { folder: T::FOLDER, id: id.into() }
    }

    /// mod.ron.
    pub fn manifest() -> Self {
        Self { folder: "", id: "mod".into() }
    }

    /// Its id, if it is a `T`.
    pub fn id_as<T: Kind>(&self) -> Option<Id<T>> {
        (self.folder == T::FOLDER).then(|| Id::new(&self.id))
    }

    /// Whether a new thing may have this id: one that is a file's name on every system, and needs no escape.
    pub fn check_id(id: &str) -> Result<(), String> {
        const LONGEST: usize = 64;
        let is_plain = id.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_lowercase();
        let is_device = matches!((&*stem, id.len()), ("con" | "prn" | "aux" | "nul", 3) | ("com" | "lpt", 4));
        match () {
            _ if !is_plain || !(1..=LONGEST).contains(&id.chars().count()) => {
                Err(format!("an id is 1 to {LONGEST} letters, digits, `_` and `-`, such as `tea_house`"))
            }
            _ if is_device => Err(format!("Windows cannot have a file called `{id}`")),
            _ => Ok(()),
        }
    }

    /// Where in a mod a new file for it goes.
    pub(crate) fn new_path(&self, is_patch: bool) -> PathBuf {
        PathBuf::from(self.folder).join(format!("{}{}.ron", self.id, if is_patch { ".patch" } else { "" }))
    }
}

impl From<&ContentFile> for Thing {
    fn from(file: &ContentFile) -> Self {
        Self { folder: file.folder, id: file.id.clone() }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.folder {
            "" => formatter.write_str("mod.ron"),
            folder => write!(formatter, "{folder}/{}", self.id),
        }
    }
}
