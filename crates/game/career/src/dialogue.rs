//! Runs a conversation. A node's effects are applied before its words and replies are worked out, so
//! both can depend on them. A node with no words ends the conversation, which is how a keeper opens a shop.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Character, Content, Dialogue, DialogueNode, Effect, Id};
use farhaul_core::{
    ApplyEffects, Avatar, Catalog, Conversation, EffectApp, Expression, Facts, Gossip, Hailed, Intent, Luck, Mark,
    Order, Section, Speech, StateApp, Streams, Talk, Used, Whereabouts,
};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Talking>("talking").add_effect_handler(
        |effect| if let Effect::Call(who, dialogue) = effect { Some((who.clone(), dialogue.clone())) } else { None },
        call,
    );
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Talking(Option<Exchange>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Exchange {
    with: Talk,
    node: String,
    /// The node's replies that are on offer, by index; `None` until it has been spoken.
    #[serde(skip)]
    offered: Option<Vec<usize>>,
    /// The rumour and the remark in its words, kept so that loading does not draw others.
    #[serde(default)]
    drawn: (Option<String>, Option<String>),
    /// Decides every `Chance` in this conversation.
    #[serde(default)]
    luck: Luck,
}

fn is_offered(node: &DialogueNode, reply: usize, luck: Luck, facts: &Facts) -> bool {
    facts.hold_with(&node.replies[reply].when, luck.of(&node.id).of("replies").of_part(reply as u64), &|_| false)
}

impl Section for Talking {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        if let Some(talk) = &mut self.0
            && let Some(new) = content.new_name::<Dialogue>(&format!("{}#{}", talk.with.dialogue, talk.node))
        {
            talk.node = new.into();
        }
        self.0.take_if(|talk| content.get(&talk.with.dialogue).and_then(|said| said.node(&talk.node)).is_none());
        Ok(())
    }
}

impl Talking {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Goes to a node or, with none, reports that the conversation is over.
    fn go(&mut self, with: Talk, node: Option<&str>, luck: Luck, dialogue: &Dialogue, outcome: &mut Outcome) {
        let node = node.and_then(|node| dialogue.node(node));
        outcome.effects.write_batch(node.map(|node| ApplyEffects(node.effects.clone())));
        self.0 = None;
        match node.filter(|node| !node.text.is_empty()) {
            Some(node) => {
                self.0 = Some(Exchange { with, node: node.id.clone(), offered: None, drawn: default(), luck })
            }
            None => outcome.report(with.marks),
        }
    }
}

/// What a conversation tells the rest of the game.
#[derive(SystemParam)]
pub(crate) struct Outcome<'w> {
    whereabouts: Res<'w, Whereabouts>,
    effects: MessageWriter<'w, ApplyEffects>,
    uses: MessageWriter<'w, Used>,
    hails: MessageWriter<'w, Hailed>,
}

impl Outcome<'_> {
    fn report(&mut self, marks: Vec<Mark>) {
        let pilots = marks.iter().filter_map(|mark| if let Mark::Pilot(id) = mark { Some(id.clone()) } else { None });
        self.hails.write_batch(pilots.map(Hailed));
        if let Some(place) = self.whereabouts.place().filter(|_| !marks.is_empty()) {
            self.uses.write(Used { place: place.id.clone(), marks });
        }
    }
}

fn call(
    In((caller, dialogue)): In<(Id<Character>, Id<Dialogue>)>,
    catalog: Res<Catalog>,
    mut talks: MessageWriter<Talk>,
) {
    let Some(caller) = catalog.get(&caller) else { return };
    talks.write(Talk { name: caller.name.clone(), title: caller.title.clone(), dialogue, marks: Vec::new() });
}

/// Begins a conversation at a node, or ends it at once if it has no opening that applies.
pub(crate) fn open(
    In((talk, opening, luck)): In<(Talk, Option<String>, Luck)>,
    catalog: Res<Catalog>,
    mut talking: ResMut<Talking>,
    mut conversation: ResMut<Conversation>,
    mut outcome: Outcome,
) {
    let Some(dialogue) = catalog.get(&talk.dialogue) else { return };
    conversation.0 = None;
    // A delivery to a keeper is handed over at once; anyone else must be heard out.
    let (at_once, marks) = talk.marks.iter().cloned().partition(|mark| matches!(mark, Mark::Keeper(_)));
    outcome.report(at_once);
    talking.go(Talk { marks, ..talk }, opening.as_deref(), luck, dialogue, &mut outcome);
}

pub(crate) fn speak(
    facts: Facts,
    mut gossip: Gossip,
    catalog: Res<Catalog>,
    whereabouts: Res<Whereabouts>,
    mut talking: ResMut<Talking>,
    mut conversation: ResMut<Conversation>,
    mut expression: ResMut<Expression>,
    mut streams: ResMut<Streams>,
) {
    let Some(exchange) = talking.0.as_mut().filter(|exchange| exchange.offered.is_none()) else { return };
    let node = catalog.get(&exchange.with.dialogue).and_then(|dialogue| dialogue.node(&exchange.node));
    let (Some(node), here) = (node, whereabouts.place()) else { return };
    let (rumour, remark) = &mut exchange.drawn;
    if let Some((here, culture)) = here.and_then(|here| Some((here, catalog.get(here.culture()?)?))) {
        let rand = streams.get("dialogue");
        *remark = remark.take().or_else(|| {
            node.text
                .contains("{remark}")
                .then(|| facts.news(here, rand).or_else(|| rand.choice(&culture.chatter).ok().cloned()))?
        });
        *rumour =
            rumour.take().or_else(|| node.text.contains("{rumour}").then(|| gossip.rumour(culture, here, rand))?);
    }
    let [rumour, remark] =
        [rumour, remark].map(|words| words.clone().unwrap_or_else(|| catalog.say("talk.no_news", &[])));
    let place = here.map_or(catalog.text("hud.deep_space"), |here| &here.name);
    let say = |text: &str| facts.fill_with(text, &[("place", &place), ("rumour", &rumour), ("remark", &remark)]);
    let offered: Vec<usize> =
        (0..node.replies.len()).filter(|&index| is_offered(node, index, exchange.luck, &facts)).collect();
    let mut replies: Vec<String> = offered.iter().map(|&index| say(&node.replies[index].text)).collect();
    if replies.is_empty() {
        replies.push(catalog.say("talk.leave", &[]));
    }
    let (name, title) = (exchange.with.name.clone(), exchange.with.title.clone());
    conversation.0 = Some(Speech { name, title, text: say(&node.text), replies });
    (exchange.offered, expression.0) = (Some(offered), node.mood);
}

/// Menus answer by orders. A script has only actions, so interacting gives the first reply.
pub(crate) fn answer(
    mut avatars: Query<&mut Intent, With<Avatar>>,
    mut orders: MessageReader<Order>,
    facts: Facts,
    catalog: Res<Catalog>,
    mut talking: ResMut<Talking>,
    mut conversation: ResMut<Conversation>,
    mut outcome: Outcome,
) {
    let ordered = orders.read().filter(|order| matches!(order, Order::Reply(_) | Order::Leave)).last().cloned();
    let Some(speech) = &conversation.0 else { return };
    let mut pressed = |action| avatars.iter_mut().any(|mut intent| intent.take(action));
    let chosen = match ordered {
        Some(Order::Reply(index)) if index < speech.replies.len() => Some(index),
        Some(Order::Leave) => None,
        _ if pressed(Action::Interact) => Some(0),
        _ if pressed(Action::Back) => None,
        _ => return,
    };
    conversation.0 = None;
    let Some(Exchange { with, node, offered, drawn, luck }) = talking.0.take() else { return };
    let Some(dialogue) = catalog.get(&with.dialogue) else { return };
    let chosen = chosen.and_then(|chosen| Some((dialogue.node(&node)?, *offered?.get(chosen)?)));
    // What a reply hands over may have gone since it was offered. Then the node is spoken again, without it.
    if chosen.is_some_and(|(node, reply)| !is_offered(node, reply, luck, &facts)) {
        talking.0 = Some(Exchange { with, node, offered: None, drawn, luck });
        return;
    }
    let reply = chosen.map(|(node, reply)| &node.replies[reply]);
    outcome.effects.write_batch(reply.map(|reply| ApplyEffects(reply.effects.clone())));
    talking.go(with, reply.and_then(|reply| reply.goto.as_deref()), luck, dialogue, &mut outcome);
}
