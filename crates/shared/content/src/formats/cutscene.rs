//! Short scenes that are played on a set of their own.

use crate::{Character, Livery, Model, Mood, Posture, Rgb, Sound, Wardrobe};
use farhaul_loader::{At, Check, Id, Kind, Words, record};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// A short scene, from cutscenes/, for the effect `Play`. The game waits while it plays, and it can be skipped, so
    /// it changes nothing. Lengths are metres, with z up, and headings are turns clockwise from +y.
    Cutscene {
        /// What stands on the set.
        set: Vec<SetPiece> [0, 200] = Vec::new(),
        /// Who is in it.
        cast: Vec<Actor> [0, 40] = Vec::new(),
        /// What happens, in order. The first needs a `camera`.
        beats: Vec<Beat> [1, 60],
        /// The light from above.
        sun: Rgb = Rgb::hex(0xffefd6),
        /// The light in the shade.
        shade: Rgb = Rgb::hex(0x8f96c8),
        /// The colour behind the stars.
        sky: Rgb = Rgb::hex(0x0b1230),
        /// Whether it is played once for each planet that the player has changed most, with what is there standing round
        /// its origin. In its text `{place}` is where that is, and `{things}` what they made there.
        is_tour: bool = false,
    } then check_names
}

impl Kind for Cutscene {
    const FOLDER: &'static str = "cutscenes";
    const NOUN: &'static str = "cutscene";

    fn placeholders(field: &str) -> &'static [&'static str] {
        if field == "text" { &["{place}", "{things}"] } else { &[] }
    }
}

record! {
    /// A thing on a set.
    SetPiece {
        /// What beats call it. Several may share one.
        id: String = String::new(),
        /// Its model. With none it is the player's ship, with a radius of 4 m.
        model: Option<Id<Model>> = None,
        /// Where it stands.
        at: Vec3 [-1000, 1000] = Vec3::ZERO,
        /// The way that it faces.
        heading: f32 [-1, 1] = 0.0,
        /// Multiplies its size.
        scale: f32 [0.01, 100] = 1.0,
        /// Its colours.
        livery: Livery = Livery::default(),
        /// Whether its glowing solids are out until a beat lights them.
        dark: bool = false,
    }
}

record! {
    /// Someone in a cutscene.
    Actor {
        /// What beats call them.
        id: String,
        /// Who they are.
        role: Role,
        /// Where they stand.
        at: Vec3 [-1000, 1000] = Vec3::ZERO,
        /// The way that they face.
        heading: f32 [-1, 1] = 0.0,
        /// How they hold themselves.
        posture: Posture = Posture::Idle,
        /// Multiplies their size.
        scale: f32 [0.01, 100] = 1.0,
    }
}

/// Who an actor is.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Role {
    /// The player.
    Courier,
    /// One of the story's people.
    Character(Id<Character>),
    /// Someone with this name, looks from this wardrobe and a coat of this colour. A host who is not `common` looks as
    /// they do at their door.
    Extra(String, Id<Wardrobe>, Rgb),
}

impl Check for Role {
    fn gather_words(&self, words: &mut Words) {
        if let Self::Extra(name, ..) = self {
            words.part("name", name);
        }
    }

    fn check(&self, at: &At) {
        match self {
            Self::Courier => {}
            Self::Character(id) => id.check(&at.item(0)),
            Self::Extra(name, wardrobe, _) => {
                name.check(&at.item(0));
                wardrobe.check(&at.item(1));
            }
        }
    }
}

record! {
    /// One moment of a cutscene. All that it lists happens together.
    Beat {
        /// How long it lasts. One with words lasts at least as long as they take to read.
        seconds: f32 [0.1, 30] = 2.0,
        /// Where the camera has got to by its end.
        camera: Option<Viewpoint> = None,
        /// Where the camera jumps to as it begins.
        cut: Option<Viewpoint> = None,
        /// The id of the actor who speaks.
        speaker: Option<String> = None,
        /// What they say or, with no speaker, a caption.
        text: String = String::new(),
        /// The heading of a card with the courier's record, under `text`. The scene then waits for the player.
        card: String = String::new(),
        /// The expression on their portrait.
        mood: Mood = Mood::Calm,
        /// Actors who walk and pieces that glide, and where to. An actor ends facing the way that they went.
        moves: BTreeMap<String, Vec3> = BTreeMap::new(),
        /// Actors and pieces that turn, and the heading that each ends with.
        turns: BTreeMap<String, f32> = BTreeMap::new(),
        /// Actors who wave.
        waves: Vec<String> = Vec::new(),
        /// Dark pieces whose lights come on.
        lights: Vec<String> = Vec::new(),
        /// What is heard as it begins.
        sound: Option<Id<Sound>> = None,
    }
}

record! {
    /// Where a camera is. It sees 40° from top to bottom.
    Viewpoint {
        /// Its position.
        from: Vec3 [-1000, 1000],
        /// What it looks at.
        at: Vec3 [-1000, 1000],
    } then check_apart
}

impl Viewpoint {
    fn check_apart(&self, at: &At) {
        if self.from.truncate() == self.at.truncate() {
            at.field("from").warn("this camera has no way up", "move it back from `at`, toward -y");
        }
    }
}

impl Cutscene {
    fn check_names(&self, at: &At) {
        at.field("cast").expect_distinct(self.cast.iter().map(|actor| actor.id.as_str()));
        let (beats, first) = (at.field("beats"), &self.beats[0]);
        if first.camera.is_none() && first.cut.is_none() {
            beats.item(0).advise("the first beat has no camera", "add `camera: (from: (0, -9, 4), at: (0, 0, 1))`");
        }
        let is_actor = |id: &String| self.cast.iter().any(|actor| actor.id == *id);
        let is_piece = |id: &String| self.set.iter().any(|piece| piece.id == *id);
        for (index, beat) in self.beats.iter().enumerate() {
            let at = beats.item(index);
            let expect = |field, ids: Vec<&String>, is_known: &dyn Fn(&String) -> bool, lists: &str| {
                for id in ids.into_iter().filter(|id| !is_known(id)) {
                    at.field(field)
                        .advise(format!("nothing in {lists} has the id `{id}`"), "add it, or correct the id");
                }
            };
            let is_either = |id: &String| is_actor(id) || is_piece(id);
            expect("speaker", beat.speaker.iter().collect(), &is_actor, "`cast`");
            expect("waves", beat.waves.iter().collect(), &is_actor, "`cast`");
            expect("lights", beat.lights.iter().collect(), &is_piece, "`set`");
            expect("moves", beat.moves.keys().collect(), &is_either, "`cast` or `set`");
            expect("turns", beat.turns.keys().collect(), &is_either, "`cast` or `set`");
            beat.moves.values().for_each(|to| at.field("moves").bound(to, -1000.0, 1000.0));
            beat.turns.values().for_each(|to| at.field("turns").bound(to, -1.0, 1.0));
        }
    }
}
