//! The world as the story sees it: conditions to read, and effects that have happened before the next is read.

use crate::dialogue;
use crate::jobs::Jobs;
use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::{RunSystemOnce, SystemParam, SystemState};
use bevy::prelude::*;
use farhaul_content::{Condition, Deed, Dialogue, Effect, Id};
use farhaul_core::{
    ApplyEffects, Body, CargoHold, Catalog, DeedDone, Destroyed, EffectHandlers, Facts, Notice, Order, Player, Talk,
    Tone, Used,
};
use farhaul_math::Position;
use std::fmt::Display;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>();
}

/// What the story reads between one effect and the next.
#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    facts: Facts<'w, 's>,
    bodies: Query<'w, 's, &'static Body, With<Player>>,
    holds: Query<'w, 's, &'static CargoHold, With<Player>>,
}

/// How far each kind of message has been read.
#[derive(Resource, Default)]
pub(crate) struct Inbox {
    pub orders: MessageCursor<Order>,
    effects: MessageCursor<ApplyEffects>,
    talks: MessageCursor<Talk>,
    pub uses: MessageCursor<Used>,
    deeds: MessageCursor<DeedDone>,
    kills: MessageCursor<Destroyed>,
}

pub(crate) struct Turn<'a> {
    pub world: &'a mut World,
    pub catalog: Catalog,
    senses: &'a mut SystemState<Senses<'static, 'static>>,
}

impl<'a> Turn<'a> {
    pub fn new(world: &'a mut World, senses: &'a mut SystemState<Senses<'static, 'static>>) -> Self {
        Self { catalog: world.resource::<Catalog>().clone(), world, senses }
    }

    /// A copy of the player's hold as it is now.
    pub fn cargo(&mut self) -> CargoHold {
        self.senses.get(self.world).ok().and_then(|senses| senses.holds.single().ok().cloned()).unwrap_or_default()
    }

    pub fn jobs(&mut self) -> &mut Jobs {
        self.world.resource_mut::<Jobs>().into_inner()
    }

    pub fn holds(&mut self, condition: &Condition) -> bool {
        self.holds_or(condition, &|_, _, _| false)
    }

    /// As [`Self::holds`], asking `stage` about the conditions that belong to one. It is told where the ship is.
    pub fn holds_or(&mut self, condition: &Condition, stage: &dyn Fn(&Condition, &World, Position) -> bool) -> bool {
        let Ok(Senses { facts, bodies, .. }) = self.senses.get(self.world) else { return false };
        bodies.single().is_ok_and(|ship| facts.hold_or(condition, &|part| stage(part, self.world, ship.position)))
    }

    pub fn announce(&mut self, tone: Tone, key: &str, values: &[(&str, &dyn Display)]) {
        self.world.write_message(Notice(tone, self.catalog.say(key, values)));
    }

    /// Makes effects happen, and whatever follows from them.
    pub fn cause(&mut self, effects: Vec<Effect>) {
        self.world.write_message_batch((!effects.is_empty()).then_some(ApplyEffects(effects)));
        self.settle();
    }

    /// The messages of one kind that have come since it was last read.
    pub fn read<M: Message + Clone>(&mut self, cursor: fn(&mut Inbox) -> &mut MessageCursor<M>) -> Vec<M> {
        let mut taken = std::mem::take(cursor(&mut self.world.resource_mut::<Inbox>()));
        let messages = taken.read(self.world.resource()).cloned().collect();
        *cursor(&mut self.world.resource_mut::<Inbox>()) = taken;
        messages
    }

    /// Counts what was done, applies what was asked for, and opens conversations, until none is waiting.
    pub fn settle(&mut self) {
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
            for effect in self.read(|inbox| &mut inbox.effects).into_iter().flat_map(|asked| asked.0) {
                EffectHandlers::apply(self.world, &effect);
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

    pub fn tally(&mut self, deed: &Deed, times: u32) {
        let catalog = self.catalog.clone();
        for job in &mut self.jobs().list {
            let is_counted = |part: &&Condition| matches!(part, Condition::Did(counted, _) if counted == deed);
            if job.present_stage(&catalog).is_some_and(|stage| stage.until.parts().iter().any(is_counted)) {
                job.tallies.insert(deed.clone(), job.tally(deed).saturating_add(times));
            }
        }
    }
}
