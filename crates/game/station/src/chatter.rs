//! Remarks that the player overhears.

use crate::interior::Interior;
use crate::routines::Resident;
use crate::walker::Walker;
use bevy::prelude::*;
use farhaul_content::Culture;
use farhaul_core::{Avatar, Catalog, Conversation, Facts, Gossip, SimId, Streams};
use farhaul_math::Bag;

/// Units.
const EARSHOT: f32 = 300.0;
/// Steps that a remark stays up.
const REMARK_STEPS: u32 = 260;
/// A bag has one rumour for each this many other remarks.
const REMARKS_PER_RUMOUR: usize = 3;

#[derive(Clone, Debug)]
enum Line {
    Remark(String),
    Rumour,
}

#[derive(Resource, Debug)]
pub(crate) struct Chatter {
    /// Who is speaking, and what they say.
    pub saying: Option<(SimId, String)>,
    lines: Option<Bag<Line>>,
    /// What was last overheard, so that the next speaker says something else.
    latest: Option<String>,
    /// Steps until the speaker stops, or the next starts.
    wait: u32,
}

impl Chatter {
    pub fn new(culture: &Culture) -> Self {
        let rumours = std::iter::repeat_n(Line::Rumour, 1 + culture.chatter.len() / REMARKS_PER_RUMOUR);
        let lines = culture.chatter.iter().cloned().map(Line::Remark).chain(rumours).collect();
        Self { saying: None, lines: Bag::new(lines).ok(), latest: None, wait: REMARK_STEPS / 2 }
    }

    /// Has someone speak at once.
    pub fn say(&mut self, speaker: SimId, words: String) {
        (self.saying, self.wait) = (Some((speaker, words)), REMARK_STEPS);
    }
}

pub(crate) fn overhear(
    player: Single<&Walker, With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident)>,
    interior: Res<Interior>,
    catalog: Res<Catalog>,
    conversation: Res<Conversation>,
    facts: Facts,
    mut chatter: ResMut<Chatter>,
    mut streams: ResMut<Streams>,
    mut gossip: Gossip,
) {
    chatter.wait = chatter.wait.saturating_sub(1);
    if chatter.wait > 0 {
        return;
    }
    let (rand, layout) = (streams.get("chatter"), &interior.layout);
    if chatter.saying.take().is_some() || conversation.0.is_some() {
        chatter.wait = catalog.tuning.walking.chatter_pause.count(rand);
        return;
    }
    let heard = |person: &Walker| {
        person.position.distance(player.position) < EARSHOT && layout.map.floor().sees(player.position, person.position)
    };
    let speakers: Vec<SimId> = people
        .iter()
        .sort::<&SimId>()
        .filter(|(_, person, it)| it.thing.is_none() && heard(person))
        .map(|(id, ..)| *id)
        .collect();
    let Chatter { lines, latest, .. } = &mut *chatter;
    let (Ok(&speaker), Some(lines)) = (rand.choice(&speakers), lines) else { return };
    let news = facts.news(&layout.place, rand).filter(|news| latest.as_ref() != Some(news));
    let words = news.or_else(|| match lines.draw(rand) {
        Line::Remark(words) => Some(words.clone()),
        Line::Rumour => gossip.rumour(&layout.culture, &layout.place, rand),
    });
    latest.clone_from(&words);
    (chatter.saying, chatter.wait) = (words.map(|words| (speaker, words)), REMARK_STEPS);
}
