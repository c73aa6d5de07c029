//! Opens the editor over the game, and keeps the two in step.

use crate::desk::Desk;
use crate::editor::Editor;
use crate::playing::{self, place_here};
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_content::{Action, ModState, Scene};
use farhaul_core::{Catalog, EditMod, Notice, Setup, Tone};
use farhaul_draw::{Frame, Menu, Translated};
use farhaul_save::{Career, Reloader, Trouble};
use std::path::{Path, PathBuf};

pub(crate) fn open(world: &mut World) {
    let asked = world.resource_mut::<Messages<EditMod>>().drain().last().map(|asked| asked.0);
    let is_keyed = world.resource::<ButtonInput<Action>>().just_pressed(Action::Edit) && can_interrupt(world);
    let outcome = match asked {
        Some(folder) => open_folder(world, &folder),
        None if is_keyed && !world.contains_resource::<Editor>() => {
            let refusal = world.resource::<Translated>().say("editor.needs_mod", &[]);
            let scene = Thing::of::<Scene>(world.resource::<Setup>().scene_id.as_str());
            let opened = latest_mod(world).ok_or(refusal).and_then(|folder| open_folder(world, &folder));
            opened.map(|()| world.resource_mut::<Editor>().show(scene, default()))
        }
        None => Ok(()),
    };
    if let Err(cause) = outcome {
        error!("{cause}");
        world.write_message(Notice(Tone::Danger, cause));
    }
    if world.contains_resource::<Editor>() && !world.contains_resource::<Desk>() {
        world.init_resource::<Desk>();
        // The press that opened it is not for it.
        world.resource_mut::<ButtonInput<Action>>().clear_just_pressed(Action::Edit);
        if let Some(place) = place_here(world) {
            world.resource_mut::<Editor>().show(place, default());
        }
    }
}

/// Whether a game is being played, with nothing over it but a conversation.
pub(crate) fn can_interrupt(world: &World) -> bool {
    let menu = world.resource::<Menu>();
    let is_talking = menu.on_screen().is_some_and(|(page, _)| page.frame == Frame::Speech && page.id != "cutscene");
    world.contains_resource::<Career>() && (menu.is_free() || is_talking)
}

/// The last that was named on the command line, or else the last that is installed. A zip cannot be edited.
fn latest_mod(world: &World) -> Option<PathBuf> {
    let loaded =
        world.resource::<Catalog>().mods().iter().filter(|info| info.state == ModState::Loaded && info.folder.is_dir());
    loaded.max_by_key(|info| !info.installed).map(|info| info.folder.clone())
}

/// Another mod's unsaved work has been noted in its own folder, so nothing is lost by leaving it.
fn open_folder(world: &mut World, folder: &Path) -> Result<(), String> {
    if world.get_resource::<Editor>().is_none_or(|editor| editor.draft.root() != folder) {
        world.insert_resource(Editor::open(folder, world.resource::<Reloader>().sources())?);
    }
    world.remove_resource::<Desk>();
    if world.contains_resource::<Career>() { Ok(()) } else { playing::begin_at_home(world) }
}

/// Has the game load each finished change, and takes back what that found.
pub(crate) fn follow_the_files(
    mut editor: ResMut<Editor>,
    mut desk: ResMut<Desk>,
    mut reloader: ResMut<Reloader>,
    trouble: Res<Trouble>,
    catalog: Res<Catalog>,
    translated: Res<Translated>,
    mut notices: MessageReader<Notice>,
    mut has_news: Local<bool>,
) {
    if editor.words.language() != translated.language() {
        editor.speak(translated.language());
        editor.refresh();
    }
    // The game's notices are hidden under the editor, but one of them says what a change has cost the player.
    let warning = notices.read().filter(|notice| notice.0 == Tone::Danger && !desk.is_playing).last();
    if let Some(Notice(tone, words)) = warning {
        editor.news = Some((*tone, words.clone()));
    }
    *has_news |= trouble.is_changed() && desk.loaded.is_some();
    if editor.grasp.is_some() {
        return;
    }
    if std::mem::take(&mut *has_news) && editor.reload().is_empty() && desk.loaded == Some(editor.revision) {
        editor.learn(catalog.0.clone(), trouble.faults.clone());
        let is_refused = trouble.is_held_back && !trouble.faults.iter().any(|fault| fault.is_error());
        editor.news =
            trouble.reports.first().filter(|_| is_refused).map(|it| (Tone::Danger, it.clone())).or(editor.news.take());
    }
    if desk.loaded.replace(editor.revision) != Some(editor.revision) {
        reloader.watch(editor.draft.sources());
        if let Err(cause) = editor.keep_unsaved() {
            editor.news = Some((Tone::Danger, cause));
        }
    }
}
