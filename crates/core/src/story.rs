//! What passes between the world, the story and the screen.

use crate::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Condition, Dialogue, Effect, Id, Mission, PlaceId};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Prompt>()
        .init_resource::<Objective>()
        .init_resource::<Conversation>()
        .init_resource::<Progress>()
        .add_message::<Notice>()
        .add_message::<Talk>()
        .add_message::<Happen>()
        .add_message::<SiteUsed>()
        .digest_resource::<Progress>()
        .digest_resource::<Conversation>()
        .add_systems(FixedUpdate, (|mut prompt: ResMut<Prompt>| prompt.0 = None).in_set(SimSet::Begin));
}

/// What interacting would do now. Each step starts with none.
#[derive(Resource, Debug, Default)]
pub struct Prompt(pub Option<Offer>);

/// Something to interact with.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What it would do or, if it is not ready, what is needed first.
    pub text: String,
    /// Whether interacting works now.
    pub ready: bool,
}

/// A short announcement.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub Tone, pub String);

/// What kind of news a notice is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Neither good nor bad.
    Info,
    /// Good.
    Gain,
    /// Bad.
    Danger,
}

/// What the player should do next, if a mission is under way.
#[derive(Resource, Debug, Default, PartialEq)]
pub struct Objective(pub Option<Goal>);

/// The present stage of a mission.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// The mission's title.
    pub title: String,
    /// What to do.
    pub text: String,
    /// Credits promised.
    pub reward: u32,
    /// The place to mark.
    pub place: Option<PlaceId>,
    /// The id of the person or site to mark there.
    pub spot: Option<String>,
}

impl Objective {
    /// The id of the person or site to mark at this place.
    pub fn spot_at(&self, place: &Place) -> Option<&str> {
        self.0.as_ref().filter(|goal| goal.place.as_ref() == Some(&place.id))?.spot.as_deref()
    }

    /// Whether the next thing to do is away from this place, so that its ship should be marked.
    pub fn leads_away_from(&self, place: &Place) -> bool {
        self.0.as_ref().is_some_and(|goal| goal.place.as_ref() != Some(&place.id))
    }
}

/// The player has spoken to someone.
#[derive(Message, Clone, Debug)]
pub struct Talk {
    /// Their name.
    pub name: String,
    /// Their job.
    pub title: String,
    /// What they have to say.
    pub dialogue: Id<Dialogue>,
}

/// What is being said, while the player is talking.
#[derive(Resource, Debug, Default)]
pub struct Conversation(pub Option<Speech>);

/// One turn of a conversation.
#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    /// The speaker's name.
    pub name: String,
    /// The speaker's job.
    pub title: String,
    /// The words.
    pub text: String,
    /// What the player may answer; never empty.
    pub replies: Vec<String>,
    /// The reply that interacting would give.
    pub selected: usize,
}

/// Asks for effects to be applied.
#[derive(Message, Clone, Debug)]
pub struct Happen(pub Vec<Effect>);

/// The player has used a site on a planet.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct SiteUsed {
    /// The planet.
    pub planet: PlaceId,
    /// The site's id.
    pub site: String,
}

/// How far the story has come.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The flags that are set.
    pub flags: BTreeSet<String>,
    /// For each mission that has begun, how many of its stages are done.
    pub missions: BTreeMap<Id<Mission>, usize>,
    /// The site used in this step.
    pub visiting: Option<SiteUsed>,
}

/// Answers conditions.
#[derive(SystemParam)]
pub struct Facts<'w, 's> {
    catalog: Res<'w, Catalog>,
    progress: Res<'w, Progress>,
    whereabouts: Res<'w, Whereabouts>,
    wallet: Res<'w, Wallet>,
    hold: Res<'w, Hold>,
    ship: Query<'w, 's, (&'static Health, &'static Hull), With<Player>>,
    landmarks: Query<'w, 's, &'static Landmark>,
}

impl Facts<'_, '_> {
    /// Whether the condition is true now.
    pub fn hold(&self, condition: &Condition) -> bool {
        let stages = |id| self.catalog.get::<Mission>(id).map_or(&[][..], |mission| &mission.stages);
        let done = |id| self.progress.missions.get(id).copied();
        match condition {
            Condition::Always => true,
            Condition::Not(inner) => !self.hold(inner),
            Condition::All(inner) => inner.iter().all(|inner| self.hold(inner)),
            Condition::Any(inner) => inner.iter().any(|inner| self.hold(inner)),
            Condition::Flag(flag) => self.progress.flags.contains(flag),
            Condition::Credits(credits) => self.wallet.credits >= *credits,
            Condition::Carrying(commodity, crates) => self.hold.count(commodity) >= *crates,
            Condition::Room(crates) => self.hold.room() >= *crates,
            Condition::HasGoods => self.hold.worth(&self.catalog) > 0,
            Condition::Damaged => self.ship.iter().any(|(health, hull)| health.hull < hull.hull),
            Condition::InSpace => self.whereabouts.place().is_none(),
            Condition::At(id) => self.whereabouts.place().is_some_and(|place| place.id == *id),
            Condition::Visiting(planet, site) => {
                self.progress.visiting.as_ref().is_some_and(|used| used.planet == planet.cast() && used.site == *site)
            }
            Condition::Stage(id, stage) => {
                done(id).and_then(|done| stages(id).get(done)).is_some_and(|now| now.id == *stage)
            }
            Condition::Done(id) => done(id) == Some(stages(id).len()),
            Condition::Available(id) => {
                let mut places = stages(id).iter().filter_map(|stage| stage.place.as_ref());
                done(id).is_none() && places.all(|id| self.landmarks.iter().any(|place| place.id == *id))
            }
            _ => false,
        }
    }
}
