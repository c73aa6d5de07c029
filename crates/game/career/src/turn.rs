//! The story's part of a step.
//!
//! Jobs take their turns one at a time, and each one's effects have happened before the next one's condition is
//! read, so one load cannot pay two jobs. Nothing is left waiting at the end, where a save could lose it.

use crate::jobs::Jobs;
use crate::{dialogue, effects};
use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::{RunSystemOnce, SystemState};
use bevy::prelude::*;
use farhaul_content::{Condition, Deed, Dialogue, Effect, Id};
use farhaul_core::*;
use farhaul_math::Position;

type Senses = SystemState<(Facts<'static, 'static>, Query<'static, 'static, &'static Body, With<Player>>)>;

/// How far each kind of message has been read.
#[derive(Resource, Default)]
pub(crate) struct Inbox {
    orders: MessageCursor<Order>,
    happenings: MessageCursor<ApplyEffects>,
    talks: MessageCursor<Talk>,
    uses: MessageCursor<Used>,
    deeds: MessageCursor<DeedDone>,
    kills: MessageCursor<Destroyed>,
}

pub(crate) struct Turn<'a> {
    pub world: &'a mut World,
    pub catalog: Catalog,
    senses: &'a mut Senses,
}

pub(crate) fn begin_game(world: &mut World, senses: &mut Senses) {
    let mut turn = Turn { catalog: world.resource::<Catalog>().clone(), world, senses };
    turn.catch_up();
    turn.enter_stages();
    turn.cause(turn.world.resource::<BeganFrom>().effects().to_vec());
    turn.enter_stages();
}

pub(crate) fn step(world: &mut World, senses: &mut Senses) {
    world.resource_scope(|world, mut jobs: Mut<Jobs>| jobs.limit_loans(world.resource()));
    let mut turn = Turn { catalog: world.resource::<Catalog>().clone(), world, senses };
    for action in turn.world.resource::<Controls>().given().iter() {
        turn.tally(&Deed::Hold(action), 1);
    }
    turn.settle();
    for order in turn.read(|inbox| &mut inbox.orders) {
        match order {
            Order::Track(job) => turn.jobs().follow(job),
            Order::Abandon(job) => turn.abandon(job),
            Order::Apply(effect) => turn.cause(vec![effect]),
            _ => {}
        }
    }
    let uses = turn.read(|inbox| &mut inbox.uses);
    turn.finish_stages(&uses);
    turn.enter_stages();
}

impl Turn<'_> {
    pub fn jobs(&mut self) -> &mut Jobs {
        self.world.resource_mut::<Jobs>().into_inner()
    }

    pub fn holds(&mut self, condition: &Condition) -> bool {
        self.holds_or(condition, &|_, _, _| false)
    }

    /// As [`Self::holds`], asking `stage` about the conditions that belong to one. It is told where the ship is.
    pub fn holds_or(&mut self, condition: &Condition, stage: &dyn Fn(&Condition, &World, Position) -> bool) -> bool {
        let Ok((facts, ships)) = self.senses.get(self.world) else { return false };
        ships.single().is_ok_and(|ship| facts.hold_or(condition, &|part| stage(part, self.world, ship.position)))
    }

    pub fn announce(&mut self, tone: Tone, key: &str, values: &[(&str, &dyn std::fmt::Display)]) {
        self.world.write_message(Notice(tone, self.catalog.say(key, values)));
    }

    /// Makes effects happen, and whatever follows from them.
    pub fn cause(&mut self, effects: Vec<Effect>) {
        self.world.write_message_batch((!effects.is_empty()).then_some(ApplyEffects(effects)));
        self.settle();
    }

    fn read<M: Message + Clone>(&mut self, cursor: fn(&mut Inbox) -> &mut MessageCursor<M>) -> Vec<M> {
        let mut taken = std::mem::take(cursor(&mut self.world.resource_mut::<Inbox>()));
        let messages = taken.read(self.world.resource()).cloned().collect();
        *cursor(&mut self.world.resource_mut::<Inbox>()) = taken;
        messages
    }

    /// Counts what was done, applies what was asked for, and opens conversations, until none is waiting.
    fn settle(&mut self) {
        for DeedDone(deed, times) in self.read(|inbox| &mut inbox.deeds) {
            self.tally(&deed, times);
        }
        for Destroyed(foe) in self.read(|inbox| &mut inbox.kills) {
            if let Some(job) = self.jobs().get_mut(foe.job).filter(|job| job.index == foe.stage) {
                job.defeated.insert(foe.foe);
            }
        }
        let (mut opened, mut loops) = (Vec::new(), None);
        loop {
            for effect in self.read(|inbox| &mut inbox.happenings).into_iter().flat_map(|happening| happening.0) {
                effects::apply(self, effect);
            }
            let talks = self.read(|inbox| &mut inbox.talks);
            if talks.is_empty() {
                break;
            }
            for talk in talks {
                let opening = (talk.dialogue.clone(), self.opening(&talk.dialogue));
                // It has come round again without the player's saying a word.
                if opened.contains(&opening) {
                    loops = Some(opening.0);
                } else if self.world.run_system_once_with(dialogue::open, (talk, opening.1.clone())).is_ok() {
                    opened.push(opening);
                }
            }
        }
        if let Some(id) = loops {
            self.announce(Tone::Danger, "notice.endless_call", &[("id", &id)]);
        }
    }

    fn opening(&mut self, id: &Id<Dialogue>) -> Option<String> {
        let dialogue = self.catalog.get(id)?.clone();
        dialogue.openings.iter().find(|id| dialogue.node(id).is_some_and(|node| self.holds(&node.when))).cloned()
    }

    fn tally(&mut self, deed: &Deed, times: u32) {
        let catalog = self.catalog.clone();
        for job in &mut self.jobs().list {
            let is_counted = |part: &&Condition| matches!(part, Condition::Did(counted, _) if counted == deed);
            if job.present_stage(&catalog).is_some_and(|stage| stage.until.parts().iter().any(is_counted)) {
                job.tallies.insert(deed.clone(), job.tally(deed).saturating_add(times));
            }
        }
    }
}
