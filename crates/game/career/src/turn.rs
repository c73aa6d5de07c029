//! The world as the story sees it: conditions to read, and effects that have happened before the next is read.

use crate::dialogue;
use crate::jobs::Jobs;
use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::{RunSystemOnce, SystemParam, SystemState};
use bevy::prelude::*;
use farhaul_content::{Condition, Deed, Dialogue, Effect, Id, Kind};
use farhaul_core::{
    ApplyEffects, Body, CargoHold, Catalog, ContentFault, DeedDone, Destroyed, EffectHandlers, Facts, Fleet, Hailed,
    Luck, Notice, Order, Player, Settle, Surroundings, Talk, Tone, Used,
};
use farhaul_math::Position;
use std::fmt::Display;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>();
}

/// What the story reads between one effect and the next.
#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    pub facts: Facts<'w, 's>,
    pub bodies: Query<'w, 's, &'static Body, With<Player>>,
    holds: Query<'w, 's, &'static CargoHold, With<Player>>,
}

pub(crate) type SensesState = SystemState<Senses<'static, 'static>>;

/// How far each kind of message has been read.
#[derive(Resource, Default)]
pub(crate) struct Inbox {
    pub orders: MessageCursor<Order>,
    effects: MessageCursor<ApplyEffects>,
    talks: MessageCursor<Talk>,
    pub uses: MessageCursor<Used>,
    pub settlements: MessageCursor<Settle>,
    deeds: MessageCursor<DeedDone>,
    kills: MessageCursor<Destroyed>,
    hails: MessageCursor<Hailed>,
}

pub(crate) struct Turn<'a> {
    pub world: &'a mut World,
    pub catalog: Catalog,
    senses: &'a mut SensesState,
    /// A handler cannot run inside itself, so what it causes waits for the effects that came with its own.
    is_within_an_effect: bool,
}

impl<'a> Turn<'a> {
    pub fn new(world: &'a mut World, senses: &'a mut SensesState) -> Self {
        Self { catalog: world.resource::<Catalog>().clone(), world, senses, is_within_an_effect: false }
    }

    pub fn within_an_effect(world: &'a mut World, senses: &'a mut SensesState) -> Self {
        Self { is_within_an_effect: true, ..Self::new(world, senses) }
    }

    /// Reads the world as it is now.
    pub fn sense<T>(&mut self, read: impl FnOnce(&Senses, &World) -> Option<T>) -> Option<T> {
        read(&self.senses.get(self.world).ok()?, self.world)
    }

    /// A copy of the player's hold as it is now.
    pub fn cargo(&mut self) -> CargoHold {
        self.sense(|senses, _| senses.holds.single().ok().cloned()).unwrap_or_default()
    }

    pub fn ship_position(&mut self) -> Position {
        self.sense(|senses, _| Some(senses.bodies.single().ok()?.position)).unwrap_or_default()
    }

    pub fn jobs(&mut self) -> &mut Jobs {
        self.world.resource_mut::<Jobs>().into_inner()
    }

    pub fn now(&self) -> u64 {
        self.world.resource::<Surroundings>().now()
    }

    /// The luck of the whole game.
    pub fn luck(&self) -> Luck {
        self.world.resource::<Surroundings>().luck()
    }

    pub fn holds(&mut self, condition: &Condition, luck: Luck) -> bool {
        self.sense(|senses, _| Some(senses.facts.hold_with(condition, luck, &|_| false))).unwrap_or(false)
    }

    pub fn fill(&mut self, text: &str) -> String {
        self.sense(|senses, _| Some(senses.facts.fill(text))).unwrap_or_default()
    }

    /// Tells the player, and whoever reads the log, what is wrong with a file.
    pub fn report_fault<T: Kind>(&mut self, id: &Id<T>, key: &str) {
        let what = self.catalog.say(key, &[("id", id)]);
        let fault = format!("{}: {what}", self.catalog.source_of(id).unwrap_or(T::FOLDER));
        self.world.write_message(Notice(Tone::Danger, fault.clone()));
        ContentFault::report(self.world, fault);
    }

    pub fn announce(&mut self, tone: Tone, key: &str, values: &[(&str, &dyn Display)]) {
        self.world.write_message(Notice(tone, self.catalog.say(key, values)));
    }

    /// Makes effects happen, and whatever follows from them.
    pub fn cause(&mut self, effects: Vec<Effect>) {
        self.world.write_message_batch((!effects.is_empty()).then_some(ApplyEffects(effects)));
        if !self.is_within_an_effect {
            self.settle();
        }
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
            let mut open = self.jobs().get_mut(foe.job).into_iter().flat_map(|job| &mut job.open);
            if let Some(stage) = open.find(|open| open.index == foe.stage) {
                stage.defeated.insert(foe.foe);
            }
        }
        let (mut opened, mut loops) = (Vec::new(), None);
        loop {
            let asked = self.read(|inbox| &mut inbox.effects);
            asked.iter().flat_map(|asked| &asked.0).for_each(|effect| EffectHandlers::apply(self.world, effect));
            if !asked.is_empty() {
                continue;
            }
            let talks = self.read(|inbox| &mut inbox.talks);
            if talks.is_empty() {
                break;
            }
            for talk in talks {
                let luck = self.luck().of(talk.dialogue.as_str()).of_part(self.now());
                let opening = (talk.dialogue.clone(), self.opening(&talk.dialogue, luck));
                // It has come round again without the player's saying a word.
                if opened.contains(&opening) {
                    loops = Some(opening.0);
                } else if self.world.run_system_once_with(dialogue::open, (talk, opening.1.clone(), luck)).is_ok() {
                    opened.push(opening);
                }
            }
        }
        if let Some(id) = loops {
            self.report_fault(&id, "notice.endless_call");
        }
        // After the effects, as a duty that a reply gives would wipe it out.
        for Hailed(pilot) in self.read(|inbox| &mut inbox.hails) {
            self.world.resource_mut::<Fleet>().entry(pilot).and_modify(|report| report.is_hailed = true);
        }
    }

    fn opening(&mut self, id: &Id<Dialogue>, luck: Luck) -> Option<String> {
        let dialogue = self.catalog.get(id)?.clone();
        let mut nodes = dialogue.openings.iter().filter_map(|id| dialogue.node(id));
        nodes.find(|node| self.holds(&node.when, luck.of(&node.id))).map(|node| node.id.clone())
    }

    pub fn tally(&mut self, deed: &Deed, times: u32) {
        let counts = |condition: &Condition| {
            let mut is_it =
                |part: &Condition| matches!(part, Condition::Did(counted, _) if counted == deed).then_some(());
            condition.find_part(&mut is_it).is_some()
        };
        for job in self.jobs().list.iter_mut().filter(|job| !job.is_set_aside) {
            let Some(mission) = job.mission().cloned() else { continue };
            for open in &mut job.open {
                let Some(stage) = mission.stages.get(open.index) else { continue };
                if [&stage.until, &stage.fail_when, &mission.fail_when].into_iter().any(counts) {
                    open.tallies.insert(deed.clone(), open.tally(deed).saturating_add(times));
                }
            }
        }
    }
}
