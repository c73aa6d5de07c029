//! Missions: stages, each with a condition that ends it and effects that follow.

use super::art::FURTHEST;
use crate::{Action, Character, Commodity, Condition, Dialogue, Effect, Fighter, Pilot, PlaceChoice, PlaceId, Purpose};
use farhaul_loader::{Id, Kind, record};
use glam::Vec2;

/// Seconds; longer than anyone plays.
pub(crate) const LONGEST: f64 = 10000000.0;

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
        /// Places to choose as it starts.
        choose: Vec<PlaceChoice> [0, 8] = Vec::new(),
        /// Seconds allowed for all of it.
        deadline: Option<f32> [0, LONGEST] = None,
        /// It fails if this is true at any stage.
        fail_when: Condition = Condition::Never,
        /// Why it failed, unless the stage says.
        failure: String = String::new(),
        /// What the player can do after a failure. If it is left out, the journal offers another try.
        after_failure: String = String::new(),
        /// What happens when it fails.
        on_fail: Vec<Effect> = Vec::new(),
        /// Whether `Start` can begin it again once it is done. A failed mission can always start again.
        repeatable: bool = false,
        /// Whether it is met on the way. It can be passed by: failing it is no more than a notice, and no record is kept of it.
        is_encounter: bool = false,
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
        /// The name of someone who does their rounds of that station during this stage. Others there point them out.
        addressee: Option<String> = None,
        /// A pilot to mark.
        pilot: Option<Id<Pilot>> = None,
        /// Ships that wait at that place, or that come for the player if there is none.
        foes: Vec<Id<Fighter>> [0, 12] = Vec::new(),
        /// Actions whose keys the objective card shows.
        keys: Vec<Action> [0, 6] = Vec::new(),
        /// When the stage is done.
        until: Condition,
        /// What happens then.
        effects: Vec<Effect> = Vec::new(),
        /// Seconds allowed for it. The objective card counts them down.
        deadline: Option<f32> [0, LONGEST] = None,
        /// The mission fails if this is true and `until` is not.
        fail_when: Condition = Condition::Never,
        /// Why it failed, if it does at this stage.
        failure: String = String::new(),
        /// Whether it begins together with its neighbours that have this too. The mission goes on when all are done.
        any_order: bool = false,
        /// Credits, which make it a side goal. The mission goes on without waiting for it, and failing it loses only these.
        bonus: Option<u32> = None,
        /// Crates to hand over at what it marks. On a planet they must come on the rover.
        deliver: Option<Delivery> = None,
        /// Whether no encounter or roaming pirate is met while it is open, as suits a lesson.
        peaceful: bool = false,
    } then check_marks
}

record! {
    /// Crates that are handed over in person, and paid for by their condition.
    Delivery {
        /// What they are.
        cargo: Id<Commodity>,
        /// How many; all that the player has, dropped ones too, if left out.
        crates: Option<u32> [1, 10000] = None,
        /// Credits of the mission's reward that ride on it; all of it if left out.
        worth: Option<u32> = None,
        /// Whether the player may settle for less than all of them.
        settles: bool = true,
    }
}

impl Delivery {
    /// So many crates, on which the whole reward rides.
    pub fn new(cargo: Id<Commodity>, crates: u32) -> Self {
        Self { cargo, crates: Some(crates), worth: None, settles: true }
    }
}

record! {
    /// A character's visit to a station.
    Meeting {
        /// Who it is.
        who: Id<Character>,
        /// The kind of room that they wait in.
        room: Purpose = Purpose::Cantina,
        /// Where they wait: in the interior's units or, in a generated station, from the middle of that room.
        at: Option<Vec2> [-FURTHEST, FURTHEST] = None,
        /// What they say.
        dialogue: Id<Dialogue>,
        /// Others who stand beside them, unless they live there.
        with: Vec<Id<Character>> [0, 4] = Vec::new(),
    }
}

impl Mission {
    /// A mission that cannot be skipped.
    pub fn new(title: String, about: String, reward: u32, stages: Vec<Stage>) -> Self {
        let (skip, choose, deadline, failure, after_failure, on_fail, repeatable, is_encounter) = Default::default();
        let fail_when = Condition::Never;
        Self {
            title,
            about,
            reward,
            stages,
            skip,
            choose,
            deadline,
            fail_when,
            failure,
            after_failure,
            on_fail,
            repeatable,
            is_encounter,
        }
    }

    /// Every effect of its stages, of skipping it and of failing it.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let staged = self.stages.iter().flat_map(|stage| stage.begin.iter().chain(&stage.effects));
        staged.chain(self.skip.iter().flatten()).chain(&self.on_fail)
    }

    /// All of its words that the player reads.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { title, about, failure, after_failure, stages, skip, on_fail, .. } = self;
        let staged = stages.iter_mut().flat_map(|Stage { text, failure, begin, effects, .. }| {
            [text, failure].into_iter().chain(begin.iter_mut().chain(effects).flat_map(Effect::texts_mut))
        });
        let unstaged = skip.iter_mut().flatten().chain(on_fail).flat_map(Effect::texts_mut);
        [title, about, failure, after_failure].into_iter().chain(staged).chain(unstaged)
    }
}

impl Stage {
    /// A stage that marks nothing and has no effects.
    pub fn new(id: String, text: String, until: Condition) -> Self {
        let (begin, place, spot, keeper, meet, addressee, pilot, foes, keys) = Default::default();
        let (effects, deadline, failure, any_order, bonus, deliver) = Default::default();
        let (when, fail_when) = (Condition::Always, Condition::Never);
        Self {
            id,
            text,
            when,
            begin,
            place,
            spot,
            keeper,
            meet,
            addressee,
            pilot,
            foes,
            keys,
            until,
            effects,
            deadline,
            fail_when,
            failure,
            any_order,
            bonus,
            deliver,
            peaceful: false,
        }
    }

    /// Whether the mission goes on without it.
    pub fn is_side_goal(&self) -> bool {
        self.bonus.is_some()
    }
}
