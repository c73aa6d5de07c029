//! `farhaul`, with no command.

use super::common::{Outcome, begin, load, print_warnings, run_window, tell};
use crate::cli::Play;
use crate::offscreen::Output;
use crate::window::{Finale, game_window};
use crate::{crash, script};
use bevy::prelude::*;
use farhaul_content::{Content, Language, ModState, Scene, Sources};
use farhaul_core::{CorePlugin, Notice, Options, Setup, Tone};
use farhaul_editor::{Editor, EditorPlugin};
use farhaul_input::ControlsPlugin;
use farhaul_math::Rand;
use farhaul_menus::MenusPlugin;
use farhaul_save::{AutosavePlugin, Career, DataFolder, Preferences, Recorder, ReloadPlugin};
use std::path::Path;
use std::sync::Arc;

pub(super) fn play(options: Play) -> Outcome {
    if options.steps.is_some() { run_script(options) } else { run_game(options, None) }
}

pub(super) fn edit(folder: &Path, options: Play) -> Outcome {
    run_game(options, Some(folder))
}

/// A scripted run is the same for everyone, so it keeps clear of the usual data folder.
fn run_script(options: Play) -> Outcome {
    let world = &options.world;
    let content = load(&world.scripted_sources())?;
    warn_of_language(world.language.as_ref(), &content);
    let core = world.core(content.into(), 0)?.with_settings(|settings| options.adjust(settings));
    let mut app = game_window(core, Output::of_flag(options.offscreen))?;
    if let Some(file) = &world.record {
        app.add_plugins(Recorder::to_file(file.clone()));
    }
    begin(app.world_mut(), world.load.as_deref(), &options.script)?;
    script::install(&mut app, options.script)?;
    app.add_plugins(Finale { steps: options.steps.unwrap_or(0), screenshot: options.screenshot });
    run_window(app)
}

fn run_game(mut options: Play, edited: Option<&Path>) -> Outcome {
    let world = &options.world;
    let folder = world.data_dir.clone().map_or_else(DataFolder::usual, DataFolder::at);
    let unwritable = folder.prepare().err();
    let sources = Sources::default().with_installed(folder.mods()).with_mods(world.mods.clone());
    let reloader = ReloadPlugin::watching(sources.clone());
    // The mod that is to be edited may be broken, and that is no reason not to start.
    let (mut content, preferences) =
        load_as_preferred(edited.iter().fold(sources.clone(), |it, edited| it.under(edited)), &folder)?;
    let preferences = preferences.adjusted(|settings| options.adjust(settings));
    let editor = edited.map(|edited| Editor::open(edited, sources.as_chosen(preferences.settings()))).transpose()?;
    if let Some(editor) = &editor {
        content = editor.content().clone();
        let home = content.find::<Scene>(&editor.home().id).unwrap_or(content.tuning.defaults.scene.clone());
        options.world.scene.get_or_insert(home.to_string());
    }
    let world = &options.world;

    warn_of_language(world.language.as_ref(), &content);
    let mut notes = preferences.complaints().to_vec();
    notes.extend(unwritable.map(|cause| content.say("menu.read_only", &[("cause", &cause)])));
    notes.extend(
        crash::take_last_crash(&folder.logs()).map(|log| content.say("menu.crashed", &[("file", &log.display())])),
    );
    let skipped = content.mods().iter().filter(|info| matches!(info.state, ModState::Skipped(_)));
    let skipped: Vec<&str> = skipped.map(|info| info.name.as_str()).collect();
    notes.extend((!skipped.is_empty()).then(|| content.say("menu.mods_skipped", &[("mods", &skipped.join(", "))])));
    notes.iter().for_each(|note| tell(format_args!("warning: {note}")));

    let skips_menus =
        world.scene.is_some() || world.load.is_some() || world.seed.is_some() || !options.script.is_empty();
    let core = match skips_menus {
        true => world.core(content, Rand::chacha_from_clock().next_u32().into())?,
        false => CorePlugin::new(content.clone(), content.tuning.defaults.title_scene.as_str())?,
    };
    let mut app =
        game_window(core.with_settings(|settings| *settings = preferences.settings().clone()), Output::Window)?;
    app.world_mut().resource_mut::<Options>().system_languages = Language::of_system().collect();
    if skips_menus {
        // Whoever skips the menus should not be stopped by a box either.
        app.world_mut().write_message_batch(notes.drain(..).map(|note| Notice(Tone::Danger, note)));
    }
    let recorder = world.record.clone().map_or_else(Recorder::default, Recorder::to_file);
    let tape = recorder.clone();
    crash::install(folder.logs(), move |log| _ = tape.write_copy(&log.with_extension("replay.ron")));
    app.add_plugins((
        ControlsPlugin,
        preferences,
        reloader,
        recorder,
        AutosavePlugin(folder),
        MenusPlugin::announcing(notes),
        EditorPlugin,
    ));
    editor.into_iter().for_each(|editor| _ = app.insert_resource(editor));
    if skips_menus {
        begin(app.world_mut(), world.load.as_deref(), &options.script)?;
        if world.load.is_none() {
            app.insert_resource(Career::TRIAL);
        }
        info!("seed {}", app.world().resource::<Setup>().seed);
    }
    script::install(&mut app, options.script)?;
    run_window(app)
}

fn warn_of_language(language: Option<&Language>, content: &Content) {
    let languages = content.languages();
    match language.map(|wanted| (wanted, languages.iter().find(|it| wanted.likeness(it).is_some()))) {
        Some((wanted, None)) => {
            let tags = Vec::from_iter(languages.iter().map(Language::to_string)).join(", ");
            tell(format_args!("warning: nothing is translated into `{wanted}`; the languages are {tags}"));
        }
        Some((wanted, Some(found))) if !content.can_draw(&content.name_of_language(found)) => {
            tell(format_args!("warning: no font here can draw `{wanted}`; install one, or a mod that has one"));
        }
        _ => {}
    }
}

/// The settings say which mods are off, and the mods may change the settings' defaults.
fn load_as_preferred(sources: Sources, folder: &DataFolder) -> Outcome<(Arc<Content>, Preferences)> {
    let mut content = Arc::new(sources.load()?);
    let mut preferences = Preferences::read(folder, content.clone());
    if !(preferences.settings().mods_off.is_empty() && preferences.settings().mod_order.is_empty()) {
        content = Arc::new(sources.as_chosen(preferences.settings()).load()?);
        preferences = preferences.over(content.clone());
    }
    print_warnings(&content);
    Ok((content, preferences))
}
