//! What buttons and keys ask for, and the doing of it.

use super::{Desk, Target, Typing};
use crate::command::Command;
use crate::editor::Editor;
use crate::opening::can_interrupt;
use crate::panels::chooser::{Question, choices};
use crate::panels::fields::{as_typed, as_written};
use crate::playing::{place_here, play};
use bevy::math::DVec3;
use bevy::prelude::*;
use farhaul_authoring::{Change, Thing, ValuePath};
use farhaul_content::{Effect, parse_ron};
use farhaul_core::{Catalog, Clock, Order, Tone};

/// What a button or a key asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Act {
    Run(Command),
    /// Show a value of any thing.
    Show(Thing, ValuePath),
    /// Take up this entry of the palette, or put it down again.
    Arm(String),
    Group(String),
    Type(Target),
    /// Take what has been typed.
    Enter,
    /// Open the box in the middle, with this typed in it.
    Ask(Question, String),
    /// Leave whatever was begun last.
    Back,
    /// Bring the chosen value into view, or else the whole thing.
    Frame,
    Play(Option<DVec3>),
    Resume,
    Edit,
    Story,
    /// Apply some effects, which are RON, to the running game.
    Apply(Vec<String>),
}

impl From<Command> for Act {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<Change> for Act {
    fn from(change: Change) -> Self {
        Self::Run(Command::Change(change))
    }
}

pub(crate) fn perform(world: &mut World) {
    for act in std::mem::take(&mut world.resource_mut::<Desk>().acts) {
        world.resource_mut::<Editor>().news = None;
        if let Err(cause) = carry_out(world, act) {
            world.resource_mut::<Editor>().news = Some((Tone::Danger, cause));
        }
    }
}

fn carry_out(world: &mut World, act: Act) -> Result<(), String> {
    match act {
        Act::Play(at) => {
            play(world, at)?;
            world.resource_mut::<Desk>().story = default();
            carry_out(world, Act::Resume)
        }
        Act::Resume => {
            let here = place_here(world);
            let desk = world.resource_mut::<Desk>().into_inner();
            (desk.is_playing, desk.played_from, desk.typing, desk.question, desk.armed) =
                (true, here, None, None, None);
            Ok(())
        }
        Act::Edit if can_interrupt(world) => {
            let desk = world.resource_mut::<Desk>().into_inner();
            (desk.is_playing, desk.shows_story) = (false, false);
            if let Some(place) =
                place_here(world).filter(|here| world.resource::<Desk>().played_from.as_ref() != Some(here))
            {
                world.resource_mut::<Editor>().show(place, default());
            }
            Ok(())
        }
        Act::Apply(effects) => {
            for text in effects {
                let effect: Effect =
                    parse_ron("", &text).map_err(|it| format!("{}; {}", it.message, it.help.unwrap_or_default()))?;
                world.resource::<Catalog>().verify_effect(&effect)?;
                world.write_message(Order::Apply(effect));
            }
            world.resource_mut::<Clock>().nudge = true;
            world.resource_mut::<Desk>().close_the_box();
            Ok(())
        }
        act => {
            let next = world
                .resource_scope(|world, mut desk: Mut<Desk>| desk.follow(act, &mut world.resource_mut::<Editor>()))?;
            next.map_or(Ok(()), |next| carry_out(world, next))
        }
    }
}

impl Desk {
    fn close_the_box(&mut self) {
        if self.question.take().is_some() {
            self.typing = None;
        }
    }

    /// Does what needs no game. Returns what that leads to.
    fn follow(&mut self, act: Act, editor: &mut Editor) -> Result<Option<Act>, String> {
        let subject = editor.subject.clone();
        match act {
            Act::Run(command) => {
                let stamp = if let Command::Add(id, _) = &command {
                    editor.stamps.iter().find(|it| it.id == *id)
                } else {
                    None
                };
                let next = stamp.map(|stamp| stamp.then.clone());
                editor.run(command)?;
                self.armed = next.unwrap_or(self.armed.take());
                self.close_the_box();
            }
            Act::Show(thing, path) => {
                editor.show(thing, path);
                (self.is_playing, self.shows_story) = (false, false);
                self.close_the_box();
            }
            Act::Arm(id) if editor.stamps.iter().any(|stamp| stamp.id == id && !stamp.is_placed) => {
                return Ok(Some(Command::Add(id, DVec3::ZERO).into()));
            }
            Act::Arm(id) => self.armed = Some(id).filter(|id| self.armed.as_ref() != Some(id)),
            Act::Group(group) => (self.group, self.filter) = (group, String::new()),
            Act::Type(target) => {
                let text = if let Target::Value(path) = &target { as_typed(editor, path) } else { self.filter.clone() };
                self.typing = Some(Typing::new(target, &text));
            }
            Act::Enter => match (self.typing.take(), &self.question) {
                (Some(typing), Some(question)) => {
                    let answer = choices(question, &typing.text(), editor).into_iter().nth(self.answer);
                    self.typing = Some(typing);
                    return Ok(answer.map(|choice| choice.act));
                }
                (Some(typing), None) => {
                    let Target::Value(path) = &typing.target else { return Ok(None) };
                    return Ok(Some(as_written(editor, path, &typing.text())?.into()));
                }
                _ => {}
            },
            Act::Ask(question, text) => {
                (self.question, self.typing, self.answer) =
                    (Some(question), Some(Typing::new(Target::Answer, &text)), 0)
            }
            Act::Back if self.typing.is_some() => {
                (self.typing, self.question, self.filter) = (None, None, String::new())
            }
            Act::Back if self.armed.is_some() => self.armed = None,
            Act::Back => editor.choose(ValuePath::default()),
            Act::Frame => self.eye.frame(&editor.board, editor.chosen_handle()),
            Act::Story => self.shows_story ^= true,
            Act::Play(_) | Act::Resume | Act::Edit | Act::Apply(_) => {}
        }
        if editor.subject != subject {
            (self.armed, self.filter) = (None, String::new());
        }
        if editor.subject.folder != subject.folder {
            self.group.clear();
        }
        Ok(None)
    }
}
