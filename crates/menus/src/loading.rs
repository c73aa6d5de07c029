//! Loading a save, and what to offer when it cannot be.

use crate::dialogs::{Remark, ask};
use crate::stack::Next;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::Page;
use farhaul_save::{Career, LoadError, SaveFile};
use std::path::Path;

pub(crate) fn load(path: &Path, world: &mut World, content: &Content) -> Next {
    let offer = |words, yes_key, save: SaveFile| {
        ask(Page::question(content.text("menu.not_loaded"), words, yes_key, content), move |world, _| {
            resume(&save, world)
        })
    };
    let refuse = |words| Next::open(Remark::new("menu.not_loaded", words));
    match SaveFile::open(path, world) {
        Ok(save) => resume(&save, world),
        Err(LoadError::Newer { .. }) => refuse(content.say("menu.newer", &[])),
        Err(LoadError::MissingMods { mods, .. }) => {
            let words = content.say("menu.missing_mods", &[("mods", &mods.join(", "))]);
            match SaveFile::read(path).ok().filter(|save| save.game.check(world, content).is_ok()) {
                Some(mut save) => {
                    // Its autosaves then go elsewhere, and the save that needs the mods stays as it is.
                    save.career = Career::begin();
                    offer(words, "menu.load_without", save)
                }
                None => refuse(words),
            }
        }
        Err(cause) => match SaveFile::good_backup(path, world) {
            Some((_, backup)) => {
                let when = crate::saves::age_text(backup.summary.age(), content);
                offer(content.say("menu.backup", &[("cause", &cause), ("when", &when)]), "menu.load_backup", backup)
            }
            None => refuse(content.say("menu.no_backup", &[("cause", &cause)])),
        },
    }
}

fn resume(save: &SaveFile, world: &mut World) -> Next {
    save.resume(world).map_or_else(|cause| Next::open(Remark::new("menu.not_loaded", cause)), |()| Next::Close)
}
