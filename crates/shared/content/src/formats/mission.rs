//! Missions: stages, each with a condition that ends it and effects that follow.

use crate::check::At;
use crate::record::record;
use crate::{Action, Character, Condition, Dialogue, Effect, Fighter, Id, PlaceId, Planet, Purpose, Site, Station};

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

    fn check_stages(&self, at: &At) {
        let stages = at.field("stages");
        stages.expect_distinct(self.stages.iter().map(|stage| stage.id.as_str()));
        let help = "check the spelling of its flags: some effect must `Set` each";
        for (index, stage) in self.stages.iter().enumerate() {
            if stage.when.is_always(false, at) {
                let message = format!("the stage `{}` cannot be reached, as this is never true", stage.id);
                stages.item(index).field("when").advise(message, help);
            } else if stage.until.is_always(false, at) {
                let lost =
                    self.stages.get(index + 1).map_or("the end".into(), |next| format!("the stage `{}`", next.id));
                stages
                    .item(index)
                    .field("until")
                    .advise(format!("{lost} cannot be reached, as this is never true"), help);
            }
        }
    }
}

impl Stage {
    /// A stage that marks nothing and has no effects.
    pub fn new(id: String, text: String, until: Condition) -> Self {
        let (begin, place, spot, keeper, meet, foes, keys, effects) = Default::default();
        Self { id, text, until, when: Condition::Always, begin, place, spot, keeper, meet, foes, keys, effects }
    }

    fn check_marks(&self, at: &At) {
        let (content, asks) = (at.content(), |condition| self.until.parts().contains(&&condition));
        if asks(Condition::Cleared) && self.foes.is_empty() {
            at.field("until").advise("this stage has nobody to clear", "give it `foes`");
        }
        let marks_someone = self.spot.is_some() || self.keeper.is_some() || self.meet.is_some();
        let Some(place) = &self.place else {
            if marks_someone || asks(Condition::Arrived) || asks(Condition::Used) {
                at.advise("this stage happens in no place", "give it a `place`");
            }
            return;
        };
        let (station, planet) = (content.get(&place.cast::<Station>()), content.get(&place.cast::<Planet>()));
        if asks(Condition::Used) && !marks_someone && (station.is_some() || planet.is_some()) {
            at.field("until").advise("this stage marks nothing to use", "give it a `spot`, `keeper` or `meet`");
        }
        if station.is_none() && (self.keeper.is_some() || self.meet.is_some()) && at.all_sound::<Station>() {
            at.field("place").advise("there is nobody to meet here", "`keeper` and `meet` need a station");
        }
        if let (Some(station), Some(service)) = (station, self.keeper)
            && !station.has_keeper(service)
        {
            at.field("keeper").advise(format!("nobody keeps a {service:?} here"), "give a person there this `service`");
        }
        if let (Some(station), Some(spot)) = (station, &self.spot) {
            let ids = station.people.iter().map(|person| person.id.as_str());
            at.field("spot").expect_known("person with the id", spot, ids.filter(|id| !id.is_empty()));
        } else if let (Some(planet), Some(spot)) = (planet, &self.spot) {
            let placed = planet.sites.iter().flat_map(|site| [site.id.as_str(), site.site.as_str()]);
            let scattered = content.all::<Site>().filter(|(_, site)| planet.scatter && site.count.0 >= 1.0);
            at.field("spot").expect_known("site with the id", spot, placed.chain(scattered.map(|(id, _)| id.as_str())));
        }
    }
}
