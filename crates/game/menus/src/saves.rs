//! The list of saves, to load from or to save into.

use crate::dialogs::{Remark, ask};
use crate::durations::{age_text, hours_text};
use crate::loading::load;
use crate::stack::{Next, Screen, Stack, show};
use bevy::prelude::*;
use farhaul_content::{Action, Content};
use farhaul_core::{Notice, Tone, Whereabouts, credits_text};
use farhaul_draw::{Column, Frame, Ink, Line, Menu, Page, Response, Row, Translated, Typing};
use farhaul_save::{Career, DataFolder, LoadError, SaveFile, Saved, Slot, Summary, save_in_background};
use std::path::PathBuf;
use std::task::Poll;

/// A save's second button.
const DELETE: usize = 1;

pub(crate) struct Saves {
    is_saving: bool,
    entries: Vec<Entry>,
    typing: Option<Typing>,
}

struct Entry {
    path: PathBuf,
    slot: Slot,
    summary: Result<Summary, LoadError>,
}

impl Entry {
    fn name(&self, content: &Content) -> String {
        match &self.slot {
            Slot::Named(name) => name.replace(char::is_control, " "),
            Slot::Auto(Career::TRIAL) => content.say("menu.trial_save", &[]),
            Slot::Quick(_) => content.say("menu.quick_save", &[]),
            _ => content.say("menu.autosave", &[]),
        }
    }

    fn row(&self, content: &Content) -> Row {
        let row = Row::new(self.name(content)).details([Line::Heading(self.name(content))]);
        let summary = match &self.summary {
            Ok(summary) => summary,
            Err(LoadError::Newer { .. }) => {
                return row.details([Line::Text(content.say("menu.newer", &[]), Ink::Danger)]);
            }
            Err(cause) => {
                return row
                    .cell(content.text("menu.damaged"), Ink::Danger)
                    .details([Line::Text(cause.to_string(), Ink::Danger)]);
            }
        };
        let played = hours_text(summary.played);
        row.cell(content.shown(summary.place.as_deref().unwrap_or(content.text("menu.in_flight"))), Ink::Quiet)
            .cell(age_text(summary.age(), content), Ink::Quiet)
            .details(summary.job.as_ref().map(|job| Line::Text(content.retold(job), Ink::Player)))
            .details([
                Line::Figure(content.say("menu.played", &[]), played, Ink::Text),
                Line::Figure(content.say("menu.money", &[]), credits_text(content, summary.credits), Ink::Text),
            ])
    }
}

impl Saves {
    pub fn to_load() -> Self {
        Self { is_saving: false, entries: Vec::new(), typing: None }
    }

    pub fn to_save() -> Self {
        Self { is_saving: true, ..Self::to_load() }
    }

    fn page(&self, content: &Content) -> Page {
        let (title, verb) = if self.is_saving { ("menu.save", "menu.overwrite") } else { ("menu.load", "menu.load") };
        let new =
            self.is_saving.then(|| Row::new(content.text("menu.new_save")).button(content.text("menu.save"), true));
        let row = |entry: &Entry| {
            entry.row(content).button(content.text(verb), true).button(content.text("menu.delete"), true)
        };
        let mut page = Page::new(title, Frame::Sheet, content.text(title));
        page.columns = [None, Some(150.0), Some(110.0)].map(|width| Column(String::new(), width)).into();
        page.rows = new.into_iter().chain(self.entries.iter().map(row)).collect();
        if page.rows.is_empty() { page.saying(content.text("menu.no_saves")) } else { page }
    }
}

impl Screen for Saves {
    fn enter(&mut self, world: &World) {
        let named = world.resource::<DataFolder>().saves().into_iter().map(|path| (Slot::of_file(&path), path));
        let listed = named.filter(|(slot, _)| !self.is_saving || matches!(slot, Slot::Named(_)));
        let entry =
            |(slot, path): (_, PathBuf)| Entry { summary: SaveFile::read(&path).map(|save| save.summary), path, slot };
        self.entries = listed.map(entry).collect();
    }

    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        if let Some(typing) = &mut self.typing {
            let Poll::Ready(name) = typing.run(&mut world.resource_mut(), content) else { return Next::Stay };
            self.typing = None;
            return name.map_or(Next::Stay, |name| save_as(name, world, content));
        }
        let (row, button) = match show(world, self.page(content)) {
            Some(Response::Chose(row, button)) => (row, button),
            other => return Next::otherwise(other),
        };
        let Some(entry) = row.checked_sub(self.is_saving.into()).map(|index| &self.entries[index]) else {
            let place =
                world.resource::<Whereabouts>().place().map_or(content.text("menu.in_flight"), |place| &place.name);
            self.typing = Some(Typing::name("menu.name_save", place, Slot::LONGEST_NAME));
            return Next::Stay;
        };
        let (name, path) = (entry.name(content), entry.path.clone());
        let question = |words, verb| Page::question(&name, content.text(words), verb, content);
        match () {
            _ if button == DELETE => ask(question("menu.ask_delete", "menu.delete"), move |_, _| {
                SaveFile::delete(&path)
                    .map_or_else(|cause| Next::open(Remark::new("menu.note", cause)), |()| Next::Stay)
            }),
            _ if self.is_saving => save_as(name, world, content),
            _ if world.contains_resource::<Career>() => {
                ask(question("menu.ask_load", "menu.load"), move |world, content| load(&path, world, content))
            }
            _ => load(&path, world, content),
        }
    }
}

fn save_as(name: String, world: &mut World, content: &Content) -> Next {
    let slot = Slot::Named(name.clone());
    if world.resource::<DataFolder>().file_of(&slot).exists() {
        let question = Page::question(name, content.text("menu.ask_overwrite"), "menu.overwrite", content);
        return ask(question, move |world, _| save(slot.clone(), world));
    }
    save(slot, world)
}

fn save(slot: Slot, world: &mut World) -> Next {
    save_in_background(world, slot);
    Next::Close
}

/// Tells how each save that the player asked for has gone.
pub(crate) fn report(
    mut commands: Commands,
    mut saves: MessageReader<Saved>,
    catalog: Res<Translated>,
    mut notices: MessageWriter<Notice>,
) {
    for saved in saves.read().filter(|saved| !matches!(saved.slot, Slot::Auto(_))) {
        match &saved.outcome {
            Ok(()) => _ = notices.write(Notice(Tone::Gain, catalog.say("notice.saved", &[]))),
            Err(cause) => commands.queue(Stack::lead(Next::open(Remark::new("menu.not_saved", cause)))),
        }
    }
}

pub(crate) fn quick_save(world: &mut World) {
    let is_asked =
        world.resource::<ButtonInput<Action>>().just_pressed(Action::QuickSave) && world.resource::<Menu>().is_free();
    if let Some(&career) = world.get_resource::<Career>().filter(|_| is_asked) {
        save_in_background(world, Slot::Quick(career));
    }
}
