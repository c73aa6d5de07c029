//! Walking and talking.

use super::Bot;
use farhaul_core::{Conversation, Counter, Mark, Order};
use farhaul_station::{Interior, Resident, Walker};

/// An unhurried reader's.
const LETTERS_A_SECOND: f32 = 18.0;

impl Bot {
    pub(super) fn walk_to_ship(&mut self) {
        let entrance = self.get::<Interior>().station().entrance;
        self.order(Order::WalkTo(entrance));
        self.wait(40, |game| game.offer() == Some(("Launch", true)) || game.get::<Conversation>().0.is_some());
    }

    /// Clicks on someone and hears them out. That may leave a shop open.
    pub fn visit(&mut self, mark: &Mark) -> bool {
        let is_met = self.greet(mark);
        self.converse();
        is_met
    }

    /// Gives the reply that begins with these words.
    #[track_caller]
    pub fn say(&mut self, words: &str) {
        let speech = self.get::<Conversation>().0.clone().expect("nobody is speaking");
        let reply = speech.replies.iter().position(|reply| reply.starts_with(words));
        self.order(Order::Reply(reply.unwrap_or_else(|| panic!("{speech:?}"))));
        self.think(0.1);
    }

    /// Clicks on someone, and waits until they speak or open their shop.
    pub fn greet(&mut self, mark: &Mark) -> bool {
        self.finish_business();
        for _ in 0..6 {
            let people = self.all::<(&Resident, &Walker), ()>();
            let found = people.into_iter().find(|(resident, _)| resident.marks().contains(mark));
            let Some(at) = found.map(|(_, walker)| walker.position) else { return false };
            self.order(Order::WalkTo(at));
            if self.wait(12, |game| game.get::<Conversation>().0.is_some() || game.get::<Counter>().0.is_some()) {
                return true;
            }
        }
        false
    }

    /// Gives any reply but the last, which is most often a goodbye.
    pub(super) fn converse(&mut self) {
        for _ in 0..40 {
            let Some(speech) = self.get::<Conversation>().0.clone() else { return };
            self.think((speech.text.len() + speech.replies.concat().len()) as f32 / LETTERS_A_SECOND);
            let is_curious = self.rand.chance(0.5);
            let reply = if is_curious { self.rand.below(speech.replies.len() as i64) as usize } else { 0 };
            let insisted = self.insists_on.and_then(|words| speech.replies.iter().position(|it| it.starts_with(words)));
            // It takes a letter only when it has come for one.
            let declined = speech.replies.iter().any(|it| it.starts_with("Read me")).then(|| speech.replies.len() - 1);
            self.order(Order::Reply(insisted.or(declined).unwrap_or(reply)));
            self.think(0.1);
        }
    }

    pub(super) fn finish_business(&mut self) {
        self.converse();
        if self.get::<Counter>().0.is_some() {
            self.order(Order::Leave);
            self.think(0.1);
        }
    }
}
