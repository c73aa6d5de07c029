//! Conversations, and the characters who have them.

use crate::check::At;
use crate::record::record;
use crate::{Condition, Effect, Rgb};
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

record! {
    /// Someone whom missions can put on any station, or on the radio, from characters/.
    Character {
        /// Shown to players.
        name: String,
        /// Their job, shown beside the name.
        title: String = String::new(),
        /// The colour of their coat, and of their name on the radio.
        coat: Rgb,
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
        /// The words. `{place}` is where the player is, `{remark}` a
        /// piece of the culture's chatter and `{rumour}` one of its rumours, which marks the map. With no words, the
        /// conversation ends at once, after its effects.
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
        crate::doubts::unused_openings(self, at);
        crate::doubts::endless_calls(self, at);
    }
}
