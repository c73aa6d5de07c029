//! `farhaul replay`.

use super::common::{Outcome, load, run_window, tell};
use crate::cli::Replay;
use crate::headless;
use crate::offscreen::Output;
use crate::window::game_window;
use bevy::prelude::App;
use farhaul_content::{Content, Pacing, Sources};
use farhaul_core::{Clock, CorePlugin, Notice, STEPS_PER_SECOND, Tone};
use farhaul_input::ControlsPlugin;
use farhaul_menus::ReplayBarPlugin;
use farhaul_save::{DataFolder, Playback, Preferences, Recording};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) fn replay(Replay { file, verify, data_dir, mods }: Replay) -> Outcome {
    let (recording, content) = (Recording::read(&file)?, load(&Sources::default().with_mods(mods))?);
    let (doubts, steps) = (recording.doubts(&content), recording.steps());
    doubts
        .iter()
        .for_each(|doubt| tell(format_args!("warning: {}: the replay may differ, as {doubt}", file.display())));
    let warning = (!doubts.is_empty()).then(|| Notice(Tone::Danger, content.say("notice.may_differ", &[])));
    let scene = content.tuning.defaults.scene.clone();
    let content = Arc::new(content);
    let core = CorePlugin::new(content.clone(), scene.as_str())?;
    let mut app = match verify {
        true => headless(core.with_settings(|settings| settings.pacing = Pacing::Smooth), STEPS_PER_SECOND.into()),
        false => window_as_preferred(core, content, data_dir)?,
    };
    Playback::install(&mut app, recording).map_err(|cause| format!("{}: {cause}", file.display()))?;
    if !verify {
        app.add_plugins((ControlsPlugin, ReplayBarPlugin)).world_mut().write_message_batch(warning);
        return run_window(app);
    }
    loop {
        app.update();
        let verdict = app.world().resource::<Playback>().verdict();
        let matched = verdict.map_err(|mismatch| format!("{}: {mismatch}", file.display()))?;
        if app.world().resource::<Clock>().finished() {
            return Ok(writeln!(io::stdout(), "ok: {matched} checkpoints match over {steps} steps")?);
        }
    }
}

/// A window with the viewer's own settings and keys. Only smooth pacing can change speed.
fn window_as_preferred(core: CorePlugin, content: Arc<Content>, data_dir: Option<PathBuf>) -> Outcome<App> {
    let folder = data_dir.map_or_else(DataFolder::usual, DataFolder::at);
    let preferences = Preferences::read(&folder, content).adjusted(|settings| settings.pacing = Pacing::Smooth);
    preferences.complaints().iter().for_each(|complaint| tell(format_args!("warning: {complaint}")));
    let mut app =
        game_window(core.with_settings(|settings| *settings = preferences.settings().clone()), Output::Window)?;
    app.add_plugins(preferences);
    Ok(app)
}
