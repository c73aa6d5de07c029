//! Runs a conversation. A node's effects are applied before its words and replies are worked out, so
//! both can depend on them.

use bevy::prelude::*;
use farhaul_content::{Action, Dialogue, Id, fill};
use farhaul_core::*;

#[derive(Resource, Debug, Default)]
pub(crate) struct Talking(Option<Exchange>);

#[derive(Debug)]
struct Exchange {
    with: Talk,
    node: String,
    /// The node's replies that are on offer, by index; `None` until it has been spoken.
    offered: Option<Vec<usize>>,
}

impl Exchange {
    fn enter(with: Talk, node: &str, dialogue: &Dialogue, happenings: &mut MessageWriter<Happen>) -> Option<Self> {
        happenings.write(Happen(dialogue.node(node)?.effects.clone()));
        Some(Self { with, node: node.to_owned(), offered: None })
    }

    fn dialogue(&self) -> &Id<Dialogue> {
        &self.with.dialogue
    }
}

pub(crate) fn open(
    mut talks: MessageReader<Talk>,
    facts: Facts,
    catalog: Res<Catalog>,
    mut talking: ResMut<Talking>,
    mut happenings: MessageWriter<Happen>,
) {
    for talk in talks.read() {
        let Some(dialogue) = catalog.get(&talk.dialogue) else { continue };
        let opening = dialogue.openings.iter().find(|id| dialogue.node(id).is_some_and(|node| facts.hold(&node.when)));
        talking.0 = opening.and_then(|node| Exchange::enter(talk.clone(), node, dialogue, &mut happenings));
    }
}

pub(crate) fn speak(
    mut world: ParamSet<(Facts, Gossip)>,
    (catalog, whereabouts, hold): (Res<Catalog>, Res<Whereabouts>, Res<Hold>),
    (mut talking, mut conversation, mut streams): (ResMut<Talking>, ResMut<Conversation>, ResMut<Streams>),
) {
    let Some(exchange) = talking.0.as_mut().filter(|exchange| exchange.offered.is_none()) else { return };
    let node = catalog.get(exchange.dialogue()).and_then(|dialogue| dialogue.node(&exchange.node));
    let (Some(node), Some(here)) = (node, whereabouts.place()) else { return };
    let (mut rumour, mut remark) = (None, None);
    if let PlaceKind::Station(culture, _) = &here.kind
        && let Some(culture) = catalog.get(culture)
    {
        let rand = streams.get("dialogue");
        remark = rand.choice(&culture.chatter).ok().cloned();
        rumour = node.text.contains("{rumour}").then(|| world.p1().rumour(culture, here, rand)).flatten();
    }
    let [rumour, remark] = [rumour, remark].map(|words| words.unwrap_or_else(|| catalog.say("talk.no_news", &[])));
    let goods = grouped(hold.worth(&catalog));
    let say =
        |text: &str| fill(text, &[("place", &here.name), ("goods", &goods), ("rumour", &rumour), ("remark", &remark)]);

    let offered: Vec<usize> =
        (0..node.replies.len()).filter(|&index| world.p0().hold(&node.replies[index].when)).collect();
    let mut replies: Vec<String> = offered.iter().map(|&index| say(&node.replies[index].text)).collect();
    if replies.is_empty() {
        replies.push(catalog.say("talk.leave", &[]));
    }
    let (name, title) = (exchange.with.name.clone(), exchange.with.title.clone());
    conversation.0 = Some(Speech { name, title, text: say(&node.text), replies, selected: 0 });
    exchange.offered = Some(offered);
}

pub(crate) fn answer(
    mut avatars: Query<&mut Intent, With<Avatar>>,
    mut orders: MessageReader<Order>,
    catalog: Res<Catalog>,
    (mut talking, mut conversation): (ResMut<Talking>, ResMut<Conversation>),
    mut happenings: MessageWriter<Happen>,
) {
    let clicked =
        orders.read().filter_map(|order| if let Order::Reply(index) = order { Some(*index) } else { None }).last();
    let Some(speech) = &mut conversation.0 else { return };
    let mut pressed = |action| avatars.iter_mut().any(|mut intent| intent.take(action));
    let count = speech.replies.len();
    speech.selected =
        (speech.selected + count + usize::from(pressed(Action::Down)) - usize::from(pressed(Action::Up))) % count;
    let (chosen, leaving) = (
        clicked.filter(|&index| index < count).or(pressed(Action::Interact).then_some(speech.selected)),
        pressed(Action::Back),
    );
    avatars.iter_mut().for_each(|mut intent| *intent = Intent::default());
    if chosen.is_none() && !leaving {
        return;
    }
    conversation.0 = None;
    talking.0 = talking.0.take().and_then(|exchange| {
        let dialogue = catalog.get(exchange.dialogue())?;
        let reply = &dialogue.node(&exchange.node)?.replies[*exchange.offered?.get(chosen?)?];
        happenings.write(Happen(reply.effects.clone()));
        Exchange::enter(exchange.with, reply.goto.as_ref()?, dialogue, &mut happenings)
    });
}
