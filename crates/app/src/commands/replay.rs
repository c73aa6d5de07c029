//! `farhaul replay`.

use super::{Outcome, load, run_window, tell};
use crate::cli::Replay;
use crate::{headless, windowed};
use farhaul_content::{Pacing, Sources};
use farhaul_core::{Clock, CorePlugin, Notice, Tone};
use farhaul_input::ControlsPlugin;
use farhaul_menus::ReplayBarPlugin;
use farhaul_save::{Playback, Recording};
use std::io::{self, Write};

pub(super) fn replay(Replay { file, verify, mods }: Replay) -> Outcome {
    let (recording, content) = (Recording::read(&file)?, load(&Sources::default().with_mods(mods))?);
    let (doubts, steps) = (recording.doubts(&content), recording.steps());
    doubts
        .iter()
        .for_each(|doubt| tell(format_args!("warning: {}: the replay may differ, as {doubt}", file.display())));
    let warning = (!doubts.is_empty()).then(|| Notice(Tone::Danger, content.say("notice.may_differ", &[])));
    let scene = content.tuning.defaults.scene.clone();
    let core = CorePlugin::new(content, scene.as_str())?.with_settings(|settings| settings.pacing = Pacing::Smooth);
    let mut app = if verify { headless(core, 60.0) } else { windowed(core)? };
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
