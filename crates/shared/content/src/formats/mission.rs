//! Missions: stages, each with a condition that ends it and effects that follow.

use crate::{Action, Character, Condition, Dialogue, Effect, Fighter, PlaceId, Purpose};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A job, from missions/.
    Mission {
        /// Shown on the objective card.
        title: String,
        /// What it is about, for the journal.
        about: String = String::new(),
        /// Credits paid when the last stage is done.
        reward: u32 = 0,
        /// Done in order.
        stages: Vec<Stage> [1, 100],
        /// If given, the journal offers to skip the mission, and these happen instead of the rest of it.
        skip: Option<Vec<Effect>> = None,
    } then check_stages
}

impl Kind for Mission {
    const FOLDER: &'static str = "missions";
    const NOUN: &'static str = "mission";
    const PARTS: Option<fn(&Self) -> Vec<&str>> =
        Some(|mission| mission.stages.iter().map(|stage| &*stage.id).collect());
}

record! {
    /// One step of a mission.
    Stage {
        /// What conditions and saves call it.
        id: String,
        /// What to do, for the objective card.
        text: String,
        /// It is passed over unless this is true when its turn comes.
        when: Condition = Condition::Always,
        /// What happens as it begins.
        begin: Vec<Effect> = Vec::new(),
        /// The place to mark. It is put on the map.
        place: Option<PlaceId> = None,
        /// The id of the person or site to mark there, or a kind of site.
        spot: Option<String> = None,
        /// The service whose keeper to mark there.
        keeper: Option<Purpose> = None,
        /// Someone who waits at that station during this stage, and is marked.
        meet: Option<Meeting> = None,
        /// Ships that wait at that place, or that come for the player if there is none.
        foes: Vec<Id<Fighter>> [0, 12] = Vec::new(),
        /// Actions whose keys the objective card shows.
        keys: Vec<Action> [0, 6] = Vec::new(),
        /// When the stage is done.
        until: Condition,
        /// What happens then.
        effects: Vec<Effect> = Vec::new(),
    } then check_marks
}

record! {
    /// A character's visit to a station.
    Meeting {
        /// Who it is.
        who: Id<Character>,
        /// The kind of room that they wait in.
        room: Purpose = Purpose::Cantina,
        /// What they say.
        dialogue: Id<Dialogue>,
    }
}

impl Mission {
    /// A mission that cannot be skipped.
    pub fn new(title: String, about: String, reward: u32, stages: Vec<Stage>) -> Self {
        Self { title, about, reward, stages, skip: None }
    }

    /// Every effect of its stages, and of skipping it.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let staged = self.stages.iter().flat_map(|stage| stage.begin.iter().chain(&stage.effects));
        staged.chain(self.skip.iter().flatten())
    }
}

impl Stage {
    /// A stage that marks nothing and has no effects.
    pub fn new(id: String, text: String, until: Condition) -> Self {
        let (begin, place, spot, keeper, meet, foes, keys, effects) = Default::default();
        Self { id, text, until, when: Condition::Always, begin, place, spot, keeper, meet, foes, keys, effects }
    }
}
