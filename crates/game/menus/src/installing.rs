//! Installs a zipped mod that is dropped on the window, or chosen in the system's dialog.

use crate::dialogs::Remark;
use crate::mod_details::fault_text;
use crate::stack::{Next, Stack};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use farhaul_content::{Diagnostics, ModInfo, Sources};
use farhaul_core::{Notice, Options, Tone};
use farhaul_draw::Translated;
use farhaul_save::Reloader;
use std::collections::VecDeque;
use std::path::PathBuf;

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
    under_way: Option<(PathBuf, Task<Result<ModInfo, Diagnostics>>)>,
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
    let remark = match outcome {
        Ok(info) => {
            options.mods_off.retain(|id| *id != info.id);
            let words = content.say("menu.installed_mod", &[("name", &info.name), ("version", &info.version)]);
            Remark::new("menu.installed", words)
        }
        Err(faults) => {
            warn!("\n{faults}");
            let errors = faults.0.iter().filter(|fault| fault.is_error()).take(MOST_FAULTS);
            let cause = Vec::from_iter(errors.map(|fault| fault_text(fault, &zip))).join("\n\n");
            let file = zip.file_name().unwrap_or_default().display();
            Remark::new(
                "menu.not_installed",
                content.say("menu.not_installed_mod", &[("file", &file), ("cause", &cause)]),
            )
        }
    };
    commands.queue(Stack::lead(Next::open(remark)));
}
