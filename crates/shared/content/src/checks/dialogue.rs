//! Nodes that nothing leads to, and conversations that never end.

use super::story::reachable;
use crate::{Condition, Dialogue, DialogueNode, Effect};
use farhaul_loader::{At, Id};

impl Dialogue {
    pub(crate) fn check_links(&self, at: &At) {
        let (nodes, ids) = (at.field("nodes"), self.nodes.iter().map(|node| node.id.as_str()));
        nodes.expect_distinct(ids.clone());
        for (index, opening) in self.openings.iter().enumerate() {
            at.field("openings").item(index).expect_known("node", opening, ids.clone());
        }
        let reached = reachable(&self.openings, |id: &&String| {
            let replies = self.node(id).into_iter().flat_map(|node| &node.replies);
            replies.filter(|reply| reply.when != Condition::Never).filter_map(|reply| reply.goto.as_ref()).collect()
        });
        for (index, node) in self.nodes.iter().enumerate() {
            let at = nodes.item(index);
            for (index, goto) in
                node.replies.iter().enumerate().filter_map(|(i, reply)| Some((i, reply.goto.as_ref()?)))
            {
                at.field("replies").item(index).field("goto").expect_known("node", goto, ids.clone());
            }
            if !reached.contains(&node.id) {
                at.field("id").warn(format!("nothing leads to `{}`", node.id), "name it in `openings` or a `goto`");
            }
        }
        unused_openings(self, at);
        endless_calls(self, at);
    }
}

fn unused_openings(dialogue: &Dialogue, at: &At) {
    let Some(last) = dialogue.openings.iter().position(|id| is_certain(dialogue.node(id), at)) else { return };
    for (index, opening) in dialogue.openings.iter().enumerate().skip(last + 1) {
        let certain = &dialogue.openings[last];
        let message = format!("the opening `{opening}` is never used, as `{certain}` comes first and is always true");
        let help = format!("list it before `{certain}`; in a patch, write the whole list in Replace([…])");
        at.field("openings").item(index).warn(message, help);
    }
}

fn is_certain(node: Option<&DialogueNode>, at: &At) -> bool {
    node.is_some_and(|node| node.when.is_always(true, at))
}

/// The conversations that a node calls, if it can open one and nothing that it does could stop it opening again.
fn repeatable_calls<'d>(dialogue: &Dialogue, node: &'d DialogueNode, at: &At) -> Vec<(usize, &'d Id<Dialogue>)> {
    let only_speaks =
        |effect: &Effect| matches!(effect, Effect::Call(..) | Effect::Radio(..) | Effect::Banner(..) | Effect::Play(_));
    let always_opens = dialogue.openings.first() == Some(&node.id) && is_certain(Some(node), at);
    if !(always_opens || dialogue.openings.contains(&node.id) && node.effects.iter().all(only_speaks)) {
        return Vec::new();
    }
    let call =
        |(index, effect): (usize, &'d Effect)| if let Effect::Call(_, id) = effect { Some((index, id)) } else { None };
    node.effects.iter().enumerate().filter_map(call).collect()
}

fn endless_calls(dialogue: &Dialogue, at: &At) {
    let Some(own) = at.own_id::<Dialogue>() else { return };
    let called_by = |id: &Id<Dialogue>| {
        let Some(other) = at.catalog().get(id) else { return Vec::new() };
        other.nodes.iter().flat_map(|node| repeatable_calls(other, node, at)).map(|(_, id)| id.clone()).collect()
    };
    for (index, node) in dialogue.nodes.iter().enumerate() {
        for (effect, called) in repeatable_calls(dialogue, node, at) {
            if reachable([called.clone()], called_by).contains(&own) {
                let message = "this call leads straight back to this conversation, so the game cuts it off";
                let help = "put the `Call` in a reply's effects, or use `goto`";
                at.field("nodes").item(index).field("effects").item(effect).warn(message, help);
            }
        }
    }
}
