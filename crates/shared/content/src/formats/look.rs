//! What people look like.

use crate::{Rgb, Solid};
use farhaul_loader::{At, Check, Id, Kind, record};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// A body, a face, hair or something to wear, from body_parts/. Its solids are placed on someone who stands at the
    /// origin and faces +y, with hips 0.55 m up, shoulders at 1.1 and the neck at 1.2. `"main"` is their coat, `"trim"`
    /// their hair and `"accent"` their skin.
    BodyPart {
        /// What turns with the head.
        head: Vec<Solid> [0, 32] = Vec::new(),
        /// What stays with the trunk.
        torso: Vec<Solid> [0, 32] = Vec::new(),
        /// What swings with the right arm. The left is its mirror image.
        arm: Vec<Solid> [0, 32] = Vec::new(),
        /// Likewise, the right leg.
        leg: Vec<Solid> [0, 32] = Vec::new(),
        /// What the head has only in a portrait, for each mood. `Calm` stands in for one that is left out.
        face: BTreeMap<Mood, Vec<Solid>> = BTreeMap::new(),
        /// What the head has only outside a portrait, such as dots for eyes.
        afar: Vec<Solid> [0, 32] = Vec::new(),
    } then check_faces
}

impl Kind for BodyPart {
    const FOLDER: &'static str = "body_parts";
    const NOUN: &'static str = "body part";
}

impl BodyPart {
    fn check_faces(&self, at: &At) {
        self.face.values().for_each(|solids| at.field("face").bound(solids, 0.0, 32.0));
    }
}

/// The expression on a portrait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Mood {
    /// At rest.
    #[default]
    Calm,
    /// Smiling.
    Glad,
    /// One eyebrow up.
    Wry,
    /// Frowning.
    Cross,
    /// Downcast.
    Sad,
    /// Wide-eyed.
    Startled,
}

impl Check for Mood {}

record! {
    /// One person's looks.
    Look {
        /// All that they are made of, a body included.
        parts: Vec<Id<BodyPart>> [1, 16],
        /// The colour of their skin.
        skin: Rgb,
        /// The colour of their hair.
        hair: Rgb,
        /// Multiplies their height.
        height: f32 [0.5, 1.5] = 1.0,
        /// Multiplies their width, below the neck.
        girth: f32 [0.5, 1.5] = 1.0,
    } then check_whole
}

impl Look {
    fn check_whole(&self, at: &At) {
        let parts: Option<Vec<_>> = self.parts.iter().map(|id| at.catalog().get(id)).collect();
        let Some(parts) = parts else { return };
        if parts.iter().all(|part| part.leg.is_empty()) {
            at.field("parts").warn("none of these is a body", "add `\"body\"`");
        } else if parts.iter().all(|part| part.face.keys().all(|&mood| mood == Mood::Calm)) {
            at.field("parts").warn("none of these has expressions", "add one such as `\"features_soft\"`");
        }
    }
}

record! {
    /// What the looks of a people are chosen from, from wardrobes/. Somebody's name decides what they get.
    Wardrobe {
        /// Everyone has one part from each list. List one twice to make it twice as common.
        parts: Vec<Vec<Id<BodyPart>>> [1, 16],
        /// Colours of skin.
        skins: Vec<Rgb> [1, 100],
        /// Colours of hair.
        hairs: Vec<Rgb> [1, 100],
    } then check_lists
}

impl Kind for Wardrobe {
    const FOLDER: &'static str = "wardrobes";
    const NOUN: &'static str = "wardrobe";
}

impl Wardrobe {
    fn check_lists(&self, at: &At) {
        for (index, choices) in self.parts.iter().enumerate() {
            at.field("parts").item(index).bound(choices, 1.0, 100.0);
        }
    }
}

/// How someone holds themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Posture {
    /// With empty hands. A keeper works.
    #[default]
    Idle,
    /// With a crate in their arms.
    Carrying,
    /// On a stool, whenever they are still.
    Sitting,
    /// With busy hands, whenever they are still.
    Working,
}

impl Check for Posture {}
