//! What scenes put in space.

use super::scene::FURTHEST;
use crate::{Belt, Condition, Derelict, Planet, Station, Sun};
use farhaul_loader::{At, Check, Id, Words};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Something that a scene puts in space. `at` is its centre, in units from the origin.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(from = "WrittenPlacement", into = "WrittenPlacement")]
#[non_exhaustive]
pub enum Placement {
    /// A station.
    Station {
        /// Its file.
        id: Id<Station>,
        /// Its centre.
        at: DVec2,
    },
    /// A planet.
    Planet {
        /// Its file.
        id: Id<Planet>,
        /// Its centre.
        at: DVec2,
    },
    /// A sun, which names the space round it.
    Sun {
        /// Its kind.
        id: Id<Sun>,
        /// Its centre.
        at: DVec2,
        /// The system's name.
        name: String,
        /// What missions call it.
        tag: Option<String>,
    },
    /// A ring of rocks or, with no `radius`, a round field.
    Belt {
        /// Its kind.
        id: Id<Belt>,
        /// Its centre.
        at: DVec2,
        /// Units from the centre to the middle of the ring.
        radius: f32,
        /// Units across the ring or field.
        width: f32,
        /// What missions call it.
        tag: Option<String>,
    },
    /// A wreck.
    Derelict {
        /// Its kind.
        id: Id<Derelict>,
        /// Its name, if not a generated one.
        name: Option<String>,
        /// What missions call it.
        tag: Option<String>,
        /// Its centre.
        at: DVec2,
    },
    /// Any of the others, which is there only while a condition is true. In a file it is their field `when`.
    Conditional(Condition, Box<Placement>),
}

/// As a file has it. Programs build the variants of [`Placement`] field by field, so those cannot gain a `when`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename = "Placement")]
enum WrittenPlacement {
    /// A station.
    Station {
        /// Its file.
        id: Id<Station>,
        /// Its centre.
        at: DVec2,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
    /// A planet.
    Planet {
        /// Its file.
        id: Id<Planet>,
        /// Its centre.
        at: DVec2,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
    /// A sun, which names the space round it.
    Sun {
        /// Its kind.
        id: Id<Sun>,
        /// Its centre.
        at: DVec2,
        /// The system's name.
        name: String,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
    /// A ring of rocks or, with no `radius`, a round field.
    Belt {
        /// Its kind.
        id: Id<Belt>,
        /// Its centre.
        at: DVec2,
        /// Units from the centre to the middle of the ring.
        #[serde(default)]
        radius: f32,
        /// Units across the ring or field.
        width: f32,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
    /// A wreck.
    Derelict {
        /// Its kind.
        id: Id<Derelict>,
        /// Its name, if not a generated one.
        #[serde(default)]
        name: Option<String>,
        /// What missions call it.
        #[serde(default)]
        tag: Option<String>,
        /// Its centre.
        at: DVec2,
        /// When it is there; always if left out.
        #[serde(default)]
        when: Option<Condition>,
    },
}

impl From<WrittenPlacement> for Placement {
    fn from(written: WrittenPlacement) -> Self {
        let (bare, when) = match written {
            WrittenPlacement::Station { id, at, when } => (Self::Station { id, at }, when),
            WrittenPlacement::Planet { id, at, when } => (Self::Planet { id, at }, when),
            WrittenPlacement::Sun { id, at, name, tag, when } => (Self::Sun { id, at, name, tag }, when),
            WrittenPlacement::Belt { id, at, radius, width, tag, when } => {
                (Self::Belt { id, at, radius, width, tag }, when)
            }
            WrittenPlacement::Derelict { id, name, tag, at, when } => (Self::Derelict { id, name, tag, at }, when),
        };
        match when {
            Some(when) => Self::Conditional(when, Box::new(bare)),
            None => bare,
        }
    }
}

impl From<Placement> for WrittenPlacement {
    fn from(placement: Placement) -> Self {
        Self::with_condition(placement, None)
    }
}

impl WrittenPlacement {
    fn with_condition(placement: Placement, when: Option<Condition>) -> Self {
        match placement {
            Placement::Station { id, at } => Self::Station { id, at, when },
            Placement::Planet { id, at } => Self::Planet { id, at, when },
            Placement::Sun { id, at, name, tag } => Self::Sun { id, at, name, tag, when },
            Placement::Belt { id, at, radius, width, tag } => Self::Belt { id, at, radius, width, tag, when },
            Placement::Derelict { id, name, tag, at } => Self::Derelict { id, name, tag, at, when },
            Placement::Conditional(own, bare) => Self::with_condition(*bare, when.or(Some(own))),
        }
    }
}

impl Placement {
    /// What it is, without its condition.
    pub fn bare(&self) -> &Self {
        if let Self::Conditional(_, bare) = self { bare.bare() } else { self }
    }

    /// When it is there, if not always.
    pub fn when(&self) -> Option<&Condition> {
        if let Self::Conditional(when, _) = self { Some(when) } else { None }
    }

    /// Its centre.
    pub fn at(&self) -> DVec2 {
        match self {
            Self::Station { at, .. }
            | Self::Planet { at, .. }
            | Self::Sun { at, .. }
            | Self::Belt { at, .. }
            | Self::Derelict { at, .. } => *at,
            Self::Conditional(_, bare) => bare.at(),
        }
    }

    /// The id by which missions know it: a station's or planet's own, or its tag.
    pub fn place_id(&self) -> Option<&str> {
        match self.bare() {
            Self::Sun { tag, .. } | Self::Belt { tag, .. } | Self::Derelict { tag, .. } => tag.as_deref(),
            _ => self.port_id(),
        }
    }

    /// Its id, if it is a station or planet.
    pub fn port_id(&self) -> Option<&str> {
        match self.bare() {
            Self::Station { id, .. } => Some(id.as_str()),
            Self::Planet { id, .. } => Some(id.as_str()),
            _ => None,
        }
    }
}

impl Check for Placement {
    fn gather_words(&self, words: &mut Words) {
        match self.bare() {
            Self::Sun { name, .. } => words.part("name", name),
            Self::Derelict { name, .. } => words.part("name", name),
            _ => {}
        }
    }

    fn check(&self, at: &At) {
        let id: &dyn Check = match self {
            Self::Conditional(when, bare) => {
                when.check(&at.field("when"));
                return bare.check(at);
            }
            Self::Station { id, .. } => id,
            Self::Planet { id, .. } => id,
            Self::Sun { id, name, .. } => {
                name.check(&at.field("name"));
                id
            }
            Self::Derelict { id, name, .. } => {
                name.check(&at.field("name"));
                id
            }
            Self::Belt { id, radius, width, .. } => {
                at.number("radius", radius, 0.0, 1e6);
                at.number("width", width, 10.0, 1e6);
                id
            }
        };
        at.number("at", &self.at(), -FURTHEST, FURTHEST);
        id.check(&at.field("id"));
    }
}
