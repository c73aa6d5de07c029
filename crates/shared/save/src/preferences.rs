//! The player's settings and keys. Only what they have changed is kept, so the rest follows config/.

use crate::disk;
use crate::fault::WriteError;
use crate::folder::DataFolder;
use bevy::prelude::*;
use farhaul_content::{Content, Diagnostic, Keys, Settings, read_text};
use farhaul_core::{Catalog, Keymap, Notice, Options, Tone};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_BYTES: u64 = 1 << 20;

/// settings.ron and keys.ron in the data folder. As a plugin it applies them, and writes each change back.
/// It needs `CorePlugin`.
#[derive(Resource, Clone)]
pub struct Preferences {
    folder: PathBuf,
    defaults: Arc<Content>,
    /// The lines of settings.ron. A flag on the command line changes the settings without being among them.
    chosen: Lines,
    /// As they were when last looked at.
    settings: Settings,
    keys: Keys,
    complaints: Vec<String>,
}

/// Each field's value as RON.
type Lines = BTreeMap<String, String>;

fn differences(settings: &Settings, from: &Settings) -> Lines {
    let (now, before) = (disk::to_lines(settings, 1), disk::to_lines(from, 1));
    let changed = now.lines().zip(before.lines()).filter(|(now, before)| now != before);
    changed
        .filter_map(|(line, _)| line.trim().split_once(": "))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

fn settings_text(lines: &Lines) -> String {
    lines.iter().fold("(\n    format: 1,\n".to_owned(), |text, (name, value)| format!("{text}    {name}: {value}\n"))
        + ")\n"
}

fn keys_text(keys: &Keys, defaults: &Keys) -> String {
    let mut changed = keys.clone();
    changed.bindings.retain(|action, bound| defaults.bindings.get(action) != Some(bound));
    changed.gamepad.retain(|action, bound| defaults.gamepad.get(action) != Some(bound));
    disk::to_lines(&changed, 2)
}

/// A player's file laid over its defaults, if there is one. One that cannot be used is renamed, not lost.
fn overlay<T>(
    path: &Path,
    lay: impl Fn(&str, &str) -> (T, Vec<Diagnostic>),
    content: &Content,
    complaints: &mut Vec<String>,
) -> Option<T> {
    path.is_file().then_some(())?;
    let name = path.file_name()?.to_string_lossy();
    let (value, faults) = match read_text(path, MOST_BYTES).map(|text| lay(&path.display().to_string(), &text)) {
        Ok((value, faults)) => (Some(value), faults),
        Err(fault) => (None, vec![fault]),
    };
    for fault in faults {
        warn!("{fault}");
        let cause = format!("{name}:{}:{}: {}", fault.line, fault.column, fault.message);
        if !fault.is_error() {
            complaints.push(content.say("menu.setting_skipped", &[("cause", &cause)]));
            continue;
        }
        let aside = (1..).map(|n| path.with_added_extension(format!("damaged{n}"))).find(|aside| !aside.exists())?;
        let kept = if std::fs::rename(path, &aside).is_ok() { &aside } else { path };
        complaints.push(content.say("menu.set_aside", &[("cause", &cause), ("file", &kept.display())]));
    }
    value
}

impl Preferences {
    /// Reads both files over this content's defaults.
    pub fn read(folder: &DataFolder, content: Arc<Content>) -> Self {
        let (folder, mut complaints) = (folder.path().to_owned(), Vec::new());
        let lay = |name: &str, text: &str| content.overlay_settings(name, text);
        let settings = overlay(&folder.join("settings.ron"), lay, &content, &mut complaints);
        let lay = |name: &str, text: &str| content.overlay_keys(name, text);
        let keys = overlay(&folder.join("keys.ron"), lay, &content, &mut complaints);
        let (settings, keys) = (settings.unwrap_or(content.settings.clone()), keys.unwrap_or(content.keys.clone()));
        Self {
            folder,
            chosen: differences(&settings, &content.settings),
            settings,
            keys,
            complaints,
            defaults: content,
        }
    }

    /// The same choices, over other content's defaults.
    pub fn over(mut self, content: Arc<Content>) -> Self {
        let mut kept = differences(&self.settings, &self.defaults.settings);
        kept.extend(self.chosen.clone());
        self.settings = content.overlay_settings("", &settings_text(&kept)).0;
        self.keys = content.overlay_keys("", &keys_text(&self.keys, &self.defaults.keys)).0;
        Self { defaults: content, ..self }
    }

    /// Changes the settings for this run only.
    pub fn adjusted(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// The settings, with the player's changes.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What was wrong with the files, in words for the player.
    pub fn complaints(&self) -> &[String] {
        &self.complaints
    }

    fn store(&mut self, settings: &Settings, keys: &Keys) -> Result<(), WriteError> {
        let changes = differences(settings, &std::mem::replace(&mut self.settings, settings.clone()));
        if !changes.is_empty() {
            let unusual = differences(settings, &self.defaults.settings);
            self.chosen.retain(|name, _| !changes.contains_key(name));
            self.chosen.extend(changes.into_iter().filter(|(name, _)| unusual.contains_key(name)));
            disk::write(&self.folder.join("settings.ron"), &settings_text(&self.chosen))?;
        }
        if std::mem::replace(&mut self.keys, keys.clone()) != *keys {
            disk::write(&self.folder.join("keys.ron"), &keys_text(keys, &self.defaults.keys))?;
        }
        Ok(())
    }
}

impl Plugin for Preferences {
    fn build(&self, app: &mut App) {
        app.world_mut().resource_mut::<Options>().settings = self.settings.clone();
        app.world_mut().resource_mut::<Keymap>().keys = self.keys.clone();
        app.insert_resource(self.clone()).add_systems(PostUpdate, keep);
    }
}

fn keep(
    mut preferences: ResMut<Preferences>,
    mut options: ResMut<Options>,
    mut keymap: ResMut<Keymap>,
    catalog: Res<Catalog>,
    mut notices: MessageWriter<Notice>,
) {
    if (options.is_changed() || keymap.is_changed())
        && let Err(error) = preferences.store(&options, &keymap.keys)
    {
        warn!("{error}");
        notices.write(Notice(Tone::Danger, catalog.say("notice.not_saved", &[("cause", &error.cause)])));
    }
    if !Arc::ptr_eq(&catalog, &preferences.defaults) {
        *preferences = preferences.clone().over(catalog.0.clone());
        (options.settings, keymap.keys) = (preferences.settings.clone(), preferences.keys.clone());
    }
}
