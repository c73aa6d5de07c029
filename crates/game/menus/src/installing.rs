//! Installs a zipped mod that is dropped on the window, or chosen in the system's dialog.

use crate::dialogs::Remark;
use crate::mod_details::fault_text;
use crate::stack::{Next, Stack};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use farhaul_content::{Content, Diagnostics, Installed, Sources};
use farhaul_core::{Notice, Options, Tone};
use farhaul_draw::Translated;
use farhaul_save::Reloader;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// Errors that are told. `farhaul check` has the rest.
const MOST_FAULTS: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Installing>().add_message::<FileDragAndDrop>();
}

/// One is installed at a time, as each may need the one before.
#[derive(Resource, Default)]
pub(crate) struct Installing {
    choosing: Option<Task<Option<PathBuf>>>,
    waiting: VecDeque<PathBuf>,
    under_way: Option<(PathBuf, Task<Result<Installed, Diagnostics>>)>,
    /// For each that is done, whether it was installed, and what to tell the player.
    news: Vec<(bool, String)>,
}

impl Installing {
    /// Opens the system's dialog, unless it is open.
    pub fn choose(&mut self, title: &str) {
        self.choosing.get_or_insert_with(|| {
            let dialog = rfd::AsyncFileDialog::new().set_title(title).add_filter("zip", &["zip"]).pick_file();
            IoTaskPool::get().spawn(async { dialog.await.map(PathBuf::from) })
        });
    }

    fn begin_next(&mut self, sources: impl FnOnce() -> Sources) {
        if let Some(zip) = self.waiting.pop_front_if(|_| self.under_way.is_none()) {
            let (sources, path) = (sources(), zip.clone());
            self.under_way = Some((path, IoTaskPool::get().spawn(async move { sources.install(&zip) })));
        }
    }
}

pub(crate) fn install(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut installing: ResMut<Installing>,
    mut options: ResMut<Options>,
    mut notices: MessageWriter<Notice>,
    reloader: Option<Res<Reloader>>,
    content: Res<Translated>,
) {
    let Some(reloader) = reloader else { return };
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            installing.waiting.push_back(path_buf.clone());
        }
    }
    if let Some(chosen) = installing.choosing.as_mut().and_then(check_ready) {
        // A desktop with no dialog gives the same answer as one that was cancelled.
        notices.write_batch(chosen.is_none().then(|| Notice(Tone::Info, content.say("menu.nothing_chosen", &[]))));
        installing.choosing = None;
        installing.waiting.extend(chosen);
    }
    installing.begin_next(|| reloader.sources());

    let Some(outcome) = installing.under_way.as_mut().and_then(|(_, task)| check_ready(task)) else { return };
    let zip = installing.under_way.take().map(|(zip, _)| zip).unwrap_or_default();
    if let Ok(Installed { info, .. }) = &outcome {
        options.mods_off.retain(|id| *id != info.id);
    }
    installing.news.push((outcome.is_ok(), news(&zip, outcome, &content)));
    // Several that were dropped together are told of together.
    if installing.waiting.is_empty() {
        let (successes, news): (Vec<bool>, Vec<String>) = installing.news.drain(..).unzip();
        let title = if successes.contains(&false) { "menu.not_installed" } else { "menu.installed" };
        commands.queue(Stack::lead(Next::open(Remark::new(title, news.join("\n\n")))));
    }
}

fn news(zip: &Path, outcome: Result<Installed, Diagnostics>, content: &Content) -> String {
    match outcome {
        Ok(Installed { info, replaced, .. }) => {
            let key = if replaced.is_some() { "menu.replaced_mod" } else { "menu.installed_mod" };
            let old = replaced.map(|old| old.version).unwrap_or_default();
            content.say(key, &[("name", &info.name), ("version", &info.version), ("old", &old)])
        }
        Err(faults) => {
            warn!("\n{faults}");
            let errors = faults.0.iter().filter(|fault| fault.is_error()).take(MOST_FAULTS);
            let cause = Vec::from_iter(errors.map(|fault| fault_text(fault, zip))).join("\n\n");
            content.say(
                "menu.not_installed_mod",
                &[("file", &zip.file_name().unwrap_or_default().display()), ("cause", &cause)],
            )
        }
    }
}
