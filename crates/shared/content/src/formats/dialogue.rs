//! Conversations.

use crate::{Condition, Effect, Mood};
use farhaul_loader::{Kind, record};

record! {
    /// A conversation, from dialogues/.
    Dialogue {
        /// Nodes that it may open with. The first whose `when` is true is used.
        openings: Vec<String> [1, 100],
        /// Everything that can be said.
        nodes: Vec<DialogueNode> [1, 1000],
    } then check_links
}

impl Kind for Dialogue {
    const FOLDER: &'static str = "dialogues";
    const NOUN: &'static str = "dialogue";
    const PARTS: Option<fn(&Self) -> Vec<&str>> =
        Some(|dialogue| dialogue.nodes.iter().map(|node| &*node.id).collect());

    fn placeholders(field: &str) -> &'static [&'static str] {
        match field {
            "text" => &["{place}", "{remark}", "{rumour}"],
            _ => &[],
        }
    }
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
        /// The expression on the speaker's portrait.
        mood: Mood = Mood::Calm,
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
}
