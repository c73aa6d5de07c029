//! mod.ron.

use crate::check::Check;
use crate::record;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

record! {
    /// What a mod says about itself, in mod.ron.
    Manifest {
        /// Shown to players.
        name: String,
        /// What other mods call it; its folder's name if left out. The base game is `farhaul`.
        id: Option<String> = None,
        /// The mod's own version, as major.minor.patch.
        version: String = "0.0.0".into(),
        /// What the mod adds.
        description: String = String::new(),
        /// The version of the format that its files are written in.
        format: u32 = 1,
        /// The ids of mods that it cannot work without, and the versions of each that will do. They load first.
        needs: BTreeMap<String, Versions> = BTreeMap::new(),
        /// The ids of mods that load before it, if they are there.
        after: Vec<String> = Vec::new(),
        /// The ids of mods that load after it, if they are there.
        before: Vec<String> = Vec::new(),
        /// Things to take out before its own files load, such as `"ships/skiff"`, or `"suns/*"` for all of a kind.
        remove: Vec<String> = Vec::new(),
        /// Old ids and their new ones, so that saves follow: `{"ships/moth": "moth2", "missions/advance#first": "start"}`.
        renamed: BTreeMap<String, String> = BTreeMap::new(),
    }
}

/// A range of versions, written as text: `"1.2"` for 1.2.0 up to but not 2.0.0, `">=1.2, <1.5"`, or `"*"` for any.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Versions(semver::VersionReq);

impl Versions {
    /// Whether a mod's `version` is in the range. `"1.2"` is read as 1.2.0, and `*` takes any text at all.
    pub(crate) fn allow(&self, version: &str) -> bool {
        let mut padded = ["", ".0", ".0.0"].into_iter().map(|zeros| format!("{version}{zeros}"));
        let parsed = padded.find_map(|version| semver::Version::parse(&version).ok());
        self.0 == semver::VersionReq::STAR || parsed.is_some_and(|version| self.0.matches(&version))
    }
}

impl TryFrom<String> for Versions {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let refusal = |_| format!("{text:?} is not a range of versions such as \"1.2\", \">=1.2, <1.5\" or \"*\"");
        text.parse().map(Self).map_err(refusal)
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl From<Versions> for String {
    fn from(versions: Versions) -> Self {
        versions.to_string()
    }
}

impl Check for Versions {}
