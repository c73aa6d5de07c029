//! Dialogue and missions, and the conditions and effects that they share.

use crate::check::{At, Check};
use crate::record::record;
use crate::{Commodity, Id, PlaceId, Planet, Station};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt::Display;

/// Fills in each `{name}` of a text. Braces in the values are left as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| Some((values.iter().find(|v| v.0 == name)?.1, rest)));
        text += &known.map_or_else(|| format!("{{{piece}"), |(value, rest)| format!("{value}{rest}"));
    }
    text
}

/// Something that is true or false of the game now.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Condition {
    /// Always true.
    Always,
    /// The opposite.
    Not(Box<Condition>),
    /// Every one is true.
    All(Vec<Condition>),
    /// At least one is true.
    Any(Vec<Condition>),
    /// An effect has set this flag.
    Flag(String),
    /// The player has at least this many credits.
    Credits(u32),
    /// The hold has at least this many crates.
    Carrying(Id<Commodity>, u32),
    /// The hold has room for this many crates.
    Room(u32),
    /// The hold has something to sell.
    HasGoods,
    /// The hull is damaged.
    Damaged,
    /// The player is flying.
    InSpace,
    /// The player is docked or landed here.
    At(PlaceId),
    /// The player has just used the site with this id.
    Visiting(Id<Planet>, String),
    /// The mission is at the stage with this id.
    Stage(Id<Mission>, String),
    /// The mission is finished.
    Done(Id<Mission>),
    /// The mission has not begun, and the scene has every place that it goes to.
    Available(Id<Mission>),
}

impl Check for Condition {
    fn check(&self, at: &At) {
        let (first, second) = (at.item(0), at.item(1));
        match self {
            Self::Not(inner) => inner.check(&first),
            Self::All(inner) | Self::Any(inner) => inner.check(&first),
            Self::Carrying(id, _) => id.check(&first),
            Self::At(id) => id.check(&first),
            Self::Done(id) | Self::Available(id) => id.check(&first),
            Self::Visiting(id, site) => {
                id.check(&first);
                check_spot(&id.cast(), site, &second);
            }
            Self::Stage(id, stage) => {
                id.check(&first);
                if let Some(mission) = at.content().get(id) {
                    second.expect_known("stage", stage, mission.stages.iter().map(|stage| stage.id.as_str()));
                }
            }
            Self::Always | Self::Flag(_) | Self::Credits(_) | Self::Room(_) => {}
            Self::HasGoods | Self::Damaged | Self::InSpace => {}
        }
    }
}

fn check_spot(place: &PlaceId, spot: &str, at: &At) {
    if let Some(station) = at.content().get(&place.cast::<Station>()) {
        let ids = station.people.iter().map(|person| person.id.as_str());
        at.expect_known("person with the id", spot, ids.filter(|id| !id.is_empty()));
    } else if let Some(planet) = at.content().get(&place.cast::<Planet>()) {
        at.expect_known("site with the id", spot, planet.sites.iter().map(|site| site.id.as_str()));
    }
}

/// A change to the game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Effect {
    /// Sets a flag.
    Set(String),
    /// Clears a flag.
    Clear(String),
    /// Gives the player credits.
    Pay(u32),
    /// Takes credits, down to none.
    Charge(u32),
    /// Puts crates in the hold, as far as they fit.
    Give(Id<Commodity>, u32),
    /// Takes crates from the hold.
    Take(Id<Commodity>, u32),
    /// Sells everything that is not sealed, at this multiple of its price.
    SellGoods(f32),
    /// Mends the hull.
    Repair,
    /// Marks one of the scene's places on the map.
    Chart(PlaceId),
    /// Marks every place within this many units on the map.
    ChartNearby(f32),
    /// Begins a mission.
    Start(Id<Mission>),
}

impl Check for Effect {
    fn check(&self, at: &At) {
        match self {
            Self::Give(id, _) | Self::Take(id, _) => id.check(&at.item(0)),
            Self::Chart(id) => id.check(&at.item(0)),
            Self::Start(id) => id.check(&at.item(0)),
            Self::SellGoods(multiple) => at.number("multiple", multiple, 0.0, 100.0),
            Self::ChartNearby(reach) => at.number("reach", reach, 0.0, 36_000.0),
            Self::Set(_) | Self::Clear(_) | Self::Pay(_) | Self::Charge(_) | Self::Repair => {}
        }
    }
}

record! {
    /// A conversation, from dialogues/.
    Dialogue {
        /// Nodes that it may open with. The first whose `when` is true is used.
        openings: Vec<String> [1, 100],
        /// Everything that can be said.
        nodes: Vec<DialogueNode> [1, 1000],
    } then check_links
}

record! {
    /// One thing that a person says.
    DialogueNode {
        /// What openings and replies call it.
        id: String,
        /// The words. `{place}` is this station, `{goods}` what the hold would sell for, `{remark}` a
        /// piece of the culture's chatter and `{rumour}` one of its rumours, which marks the map.
        text: String,
        /// When the conversation may open here.
        when: Condition = Condition::Always,
        /// What happens as it is said.
        effects: Vec<Effect> = Vec::new(),
        /// What the player may answer. With none to give, the player can only leave.
        replies: Vec<Reply> [0, 9] = Vec::new(),
    }
}

record! {
    /// An answer.
    Reply {
        /// The words.
        text: String,
        /// When it is offered.
        when: Condition = Condition::Always,
        /// What happens when it is chosen.
        effects: Vec<Effect> = Vec::new(),
        /// The node that follows. With none, the conversation ends.
        goto: Option<String> = None,
    }
}

impl Dialogue {
    /// The node with this id.
    pub fn node(&self, id: &str) -> Option<&DialogueNode> {
        self.nodes.iter().find(|node| node.id == id)
    }

    fn check_links(&self, at: &At) {
        let (nodes, ids) = (at.field("nodes"), self.nodes.iter().map(|node| node.id.as_str()));
        nodes.expect_distinct(ids.clone());
        for (index, opening) in self.openings.iter().enumerate() {
            at.field("openings").item(index).expect_known("node", opening, ids.clone());
        }
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(&self.openings));
        while let Some(id) = pending.pop() {
            if let Some(node) = self.node(id).filter(|_| reached.insert(id)) {
                pending.extend(node.replies.iter().filter_map(|reply| reply.goto.as_ref()));
            }
        }
        for (index, node) in self.nodes.iter().enumerate() {
            let at = nodes.item(index);
            for (index, goto) in
                node.replies.iter().enumerate().filter_map(|(i, reply)| Some((i, reply.goto.as_ref()?)))
            {
                at.field("replies").item(index).field("goto").expect_known("node", goto, ids.clone());
            }
            if !reached.contains(&node.id) {
                at.field("id").advise(format!("nothing leads to `{}`", node.id), "name it in `openings` or a `goto`");
            }
        }
    }
}

record! {
    /// A job, from missions/.
    Mission {
        /// Shown on the objective card.
        title: String,
        /// Credits that the card promises. A stage's `Pay` effect pays them.
        reward: u32 = 0,
        /// Done in order.
        stages: Vec<Stage> [1, 100],
    } then check_stages
}

impl Mission {
    fn check_stages(&self, at: &At) {
        at.field("stages").expect_distinct(self.stages.iter().map(|stage| stage.id.as_str()));
    }
}

record! {
    /// One step of a mission.
    Stage {
        /// What conditions call it.
        id: String,
        /// What to do, for the objective card.
        text: String,
        /// The station or planet to mark.
        place: Option<PlaceId> = None,
        /// The id of the person or site to mark there.
        spot: Option<String> = None,
        /// When the stage is done.
        until: Condition,
        /// What happens then.
        effects: Vec<Effect> = Vec::new(),
    } then check_spot
}

impl Stage {
    fn check_spot(&self, at: &At) {
        match (&self.place, &self.spot) {
            (Some(place), Some(spot)) => check_spot(place, spot, &at.field("spot")),
            (None, Some(_)) => at.field("spot").advise("this spot is in no place", "give the stage a `place`"),
            _ => {}
        }
    }
}
