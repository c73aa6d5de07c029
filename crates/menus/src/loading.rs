//! Loading a save, and what to offer when it cannot be.

use crate::dialogs::{Remark, ask};
use crate::stack::Next;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_draw::Page;
use farhaul_save::{Career, LoadError, SaveFile};
use std::path::Path;

pub(crate) fn load(path: &Path, world: &mut World, content: &Content) -> Next {
    let mut save = match SaveFile::read(path) {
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
            // Its autosaves then go elsewhere, and the save that needs the mods stays as it is.
            save.career = Career::begin();
            offer(save, words, "menu.load_without", content)
        }
        Err(cause) => offer_backup(path, &cause, world, content),
    }
}

fn offer_backup(path: &Path, cause: &LoadError, world: &World, content: &Content) -> Next {
    let Some((_, backup)) = SaveFile::good_backup(path, world) else {
        return refuse(content.say("menu.no_backup", &[("cause", cause)]));
    };
    let when = crate::saves::age_text(backup.summary.age(), content);
    offer(backup, content.say("menu.backup", &[("cause", cause), ("when", &when)]), "menu.load_backup", content)
}

fn offer(save: SaveFile, words: String, yes_key: &str, content: &Content) -> Next {
    ask(Page::question(content.text("menu.not_loaded"), words, yes_key, content), move |world, _| resume(&save, world))
}

fn refuse(words: impl ToString) -> Next {
    Next::open(Remark::new("menu.not_loaded", words))
}

fn resume(save: &SaveFile, world: &mut World) -> Next {
    save.resume(world).map_or_else(refuse, |()| Next::Close)
}
