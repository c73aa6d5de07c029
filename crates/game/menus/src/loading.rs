//! Loading a save, and what to offer when it cannot be.

use crate::dialogs::{Remark, ask};
use crate::durations::age_text;
use crate::stack::{Next, Screen, show};
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{Catalog, Changes, Snapshot};
use farhaul_draw::{Frame, Menu, Page, Row};
use farhaul_save::{Career, LoadError, SaveFile};
use std::path::Path;

/// Changes that fit in a box in the smallest window.
const MOST_LINES: usize = 7;

pub(crate) fn load(path: &Path, world: &mut World, content: &Content) -> Next {
    let save = match SaveFile::read(path) {
        Ok(save) => save,
        Err(LoadError::Newer { .. }) => return refuse(content.say("menu.newer", &[])),
        Err(cause) => return offer_backup(path, &cause, world, content),
    };
    match save.check(path, world) {
        Ok(()) => resume(&save, world),
        Err(LoadError::MissingMods { mods, .. }) => {
            let words = content.say("menu.missing_mods", &[("mods", &mods.join(", "))]);
            if save.game.check(world, content).is_err() {
                return refuse(words);
            }
            offer(save, Page::question(content.text("menu.needs_mods"), words, "menu.load_without", content))
        }
        Err(cause) => offer_backup(path, &cause, world, content),
    }
}

fn offer_backup(path: &Path, cause: &LoadError, world: &World, content: &Content) -> Next {
    let Some((_, backup)) = SaveFile::good_backup(path, world) else {
        return refuse(content.say("menu.no_backup", &[("cause", cause)]));
    };
    let when = age_text(backup.summary.age(), content);
    let words = content.say("menu.backup", &[("cause", cause), ("when", &when)]);
    offer(backup, Page::question(content.text("menu.not_loaded"), words, "menu.load_backup", content))
}

fn offer(save: SaveFile, question: Page) -> Next {
    ask(question, move |world, _| resume(&save, world))
}

fn refuse(words: impl ToString) -> Next {
    Next::open(Remark::new("menu.not_loaded", words))
}

fn resume(save: &SaveFile, world: &mut World) -> Next {
    let (before, career) = (Snapshot::take(world), world.get_resource().copied());
    match save.resume(world) {
        Err(cause) => refuse(cause),
        Ok(()) if world.resource::<Changes>().lines().is_empty() => Next::Close,
        Ok(()) => Next::open(WhatChanged { changes: world.resource::<Changes>().clone(), read: 0, before, career }),
    }
}

/// Shown over a game that has just been loaded. If that cost it anything, the player may turn back.
struct WhatChanged {
    changes: Changes,
    /// Lines that earlier pages have shown.
    read: usize,
    before: Snapshot,
    career: Option<Career>,
}

impl Screen for WhatChanged {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let (title, unread) = (content.text("menu.changed"), &self.changes.lines()[self.read..]);
        let words = unread
            .iter()
            .take(MOST_LINES)
            .map(|line| format!("• {}", content.retold(line)))
            .collect::<Vec<_>>()
            .join("\n");
        if unread.len() > MOST_LINES {
            let more =
                Row::default().button(content.say("menu.more_changes", &[("n", &(unread.len() - MOST_LINES))]), true);
            let page = Page::new("more changes", Frame::Dialog, title).saying(words).with_rows([more]);
            self.read += show(world, page).map_or(0, |_| MOST_LINES);
            return Next::Stay;
        }
        if !self.changes.has_losses() {
            let page = Page::new("changed", Frame::Dialog, title).saying(words);
            let page = page.with_rows([Row::default().button(content.text("menu.play_on"), true)]);
            return show(world, page).map_or(Next::Stay, |_| Next::Close);
        }
        let words = format!("{words}\n\n{}", content.text("menu.save_is_kept"));
        match world.resource_mut::<Menu>().ask(Page::question(title, words, "menu.play_on", content)) {
            None => Next::Stay,
            Some(true) => Next::Close,
            Some(false) => {
                if let Err(cause) = self.before.restore(world, world.resource::<Catalog>().0.clone()) {
                    return refuse(cause);
                }
                match self.career {
                    Some(career) => world.insert_resource(career),
                    None => _ = world.remove_resource::<Career>(),
                }
                Next::back()
            }
        }
    }
}
