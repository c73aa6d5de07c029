//! A mod that is being edited, the thing that is open, and what is chosen in it.

use crate::boards::{Board, Handle, Stamp, stamps};
use crate::command::Grasp;
use bevy::prelude::*;
use farhaul_authoring::{Draft, Node, Outside, Quotation, Slot, Thing, ValuePath};
use farhaul_content::{Content, Diagnostic, Kind, Language, Scene, Sources, write_new_mod};
use farhaul_core::Tone;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something wrong with the mod, and the value that it is about if that is known.
pub(crate) struct Fault {
    pub report: Diagnostic,
    pub place: Option<(Thing, ValuePath)>,
}

/// A mod that is being edited.
#[derive(Resource)]
pub struct Editor {
    pub(crate) draft: Draft,
    /// The last that loaded.
    pub(crate) content: Arc<Content>,
    /// The same, with the editor's own words in the player's language.
    pub(crate) words: Arc<Content>,
    pub(crate) faults: Vec<Fault>,
    /// Goes up whenever a file's text may have changed.
    pub(crate) revision: u64,
    /// What an earlier run left unsaved, until the modder has said what to do with it.
    pub(crate) recoverable: Vec<PathBuf>,
    /// Whether that could not be read, and so must not be written over.
    has_unread_recovery: bool,
    pub(crate) news: Option<(Tone, String)>,
    pub(crate) snaps: bool,
    pub(crate) grasp: Option<Grasp>,
    pub(crate) subject: Thing,
    pub(crate) chosen: ValuePath,
    /// The rest follows from the subject's files and what is chosen.
    pub(crate) text: String,
    pub(crate) tree: Node,
    pub(crate) unreadable: Option<String>,
    pub(crate) board: Board,
    pub(crate) stamps: Vec<Stamp>,
    pub(crate) quotation: Option<Quotation>,
}

impl Editor {
    /// Opens the mod in a folder, even if it is broken. If the folder is empty or is not there, a small one is made.
    ///
    /// `sources` is whatever else is loaded with it.
    pub fn open(folder: &Path, sources: Sources) -> Result<Self, String> {
        if !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            write_new_mod(folder).map_err(|cause| cause.to_string())?;
        }
        let draft = Draft::open(folder, sources)?;
        let recoverable = draft.recoverable();
        let (faults, revision, grasp, chosen, text, tree, unreadable, board, stamps, quotation) = default();
        let mut editor = Self {
            content: draft.under().clone(),
            words: draft.under().clone(),
            has_unread_recovery: recoverable.is_err(),
            news: recoverable.clone().err().map(|cause| (Tone::Danger, cause)),
            recoverable: recoverable.unwrap_or_default(),
            snaps: true,
            subject: Thing::manifest(),
            draft,
            faults,
            revision,
            grasp,
            chosen,
            text,
            tree,
            unreadable,
            board,
            stamps,
            quotation,
        };
        editor.subject = editor.home();
        editor.check();
        Ok(editor)
    }

    /// The last content that loaded. It lacks the mod if that has been broken from the start.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The mod's files as they now are.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The open thing, and the way to the chosen value in it.
    pub fn chosen(&self) -> (&Thing, &ValuePath) {
        (&self.subject, &self.chosen)
    }

    /// The scene that the mod is tried in: its own first one, or else the new game's.
    pub fn home(&self) -> Thing {
        let own = self.draft.files().map(|(_, file)| file).filter(|file| file.thing.folder == Scene::FOLDER);
        let usual = || Thing::of::<Scene>(self.content.tuning.defaults.scene.as_str());
        own.min_by_key(|file| file.is_patch).map_or_else(usual, |file| file.thing.clone())
    }

    /// Loads the mod with its unsaved changes, and returns what `farhaul check` would say of it.
    pub fn check(&mut self) -> Vec<Diagnostic> {
        let (content, faults) = match self.draft.sources().load() {
            Ok(content) => {
                let warnings = content.warnings().to_vec();
                (Arc::new(content), warnings)
            }
            Err(faults) => (self.content.clone(), faults.0),
        };
        self.learn(content, faults.clone());
        faults
    }

    /// Takes what somebody else's load found.
    pub(crate) fn learn(&mut self, content: Arc<Content>, faults: Vec<Diagnostic>) {
        self.faults = faults.into_iter().map(|report| Fault { place: self.draft.locate(&report), report }).collect();
        self.content = content;
        self.speak(&self.words.language().clone());
        self.refresh();
    }

    /// Takes up what other programs have done to the mod's files.
    pub(crate) fn reload(&mut self) -> Vec<Outside> {
        let outside = self.draft.reload();
        if !outside.is_empty() {
            self.tell_of(&outside);
        }
        outside
    }

    /// Notes the unsaved work where the next run will find it.
    pub fn keep_unsaved(&self) -> Result<(), String> {
        if self.recoverable.is_empty() && !self.has_unread_recovery { self.draft.keep_unsaved() } else { Ok(()) }
    }

    fn tell_of(&mut self, outside: &[Outside]) {
        let about = |key, path: &PathBuf| (Tone::Info, self.words.say(key, &[("file", &path.display())]));
        let news = outside.iter().map(|found| match found {
            Outside::SetAside(path, copy) => (
                Tone::Danger,
                self.words.say("editor.set_aside", &[("file", &path.display()), ("copy", &copy.display())]),
            ),
            Outside::Merged(path) => about("editor.merged", path),
            Outside::Reloaded(path) => about("editor.reloaded", path),
            _ => (Tone::Info, String::new()),
        });
        self.news = news.max_by_key(|(tone, _)| *tone == Tone::Danger).or(self.news.take());
        self.revision += 1;
        self.refresh();
    }

    pub(crate) fn save(&mut self) -> Result<(), String> {
        let count = self.draft.unsaved().len();
        let outside = self.draft.save();
        self.news = Some((Tone::Gain, self.words.say("editor.saved", &[("n", &count)])));
        self.tell_of(outside.as_deref().unwrap_or_default());
        outside.and_then(|_| self.keep_unsaved())
    }

    pub(crate) fn recover(&mut self, is_wanted: bool) -> Result<(), String> {
        let mut outside = Vec::new();
        if is_wanted {
            self.draft.step(|draft| draft.recover().map(|found| outside = found))?;
        }
        self.recoverable.clear();
        self.tell_of(&outside);
        self.keep_unsaved()
    }

    pub(crate) fn say(&self, key: &str) -> String {
        self.words.say(key, &[])
    }

    pub(crate) fn speak(&mut self, language: &Language) {
        let translated = (*language != Language::default()).then(|| self.content.in_language(language));
        self.words = translated.map_or_else(|| self.content.clone(), Arc::new);
    }

    /// Makes some changes as one step to undo.
    pub(crate) fn step(
        &mut self,
        changes: impl FnOnce(&mut Draft, &Thing) -> Result<(), String>,
    ) -> Result<(), String> {
        let subject = &self.subject;
        self.revision += u64::from(self.draft.step(|draft| changes(draft, subject))?);
        self.refresh();
        Ok(())
    }

    pub(crate) fn show(&mut self, thing: Thing, path: ValuePath) {
        (self.subject, self.grasp) = (thing, None);
        self.choose(path);
    }

    pub(crate) fn choose(&mut self, path: ValuePath) {
        self.chosen = path;
        self.refresh();
    }

    /// Works out again all that follows from the files.
    pub(crate) fn refresh(&mut self) {
        let is_there = self.draft.files().any(|(_, file)| file.thing == self.subject)
            || self.draft.under().filed_in(self.subject.folder).contains_key(&self.subject.id)
            // A picture or a glTF model may have no RON file.
            || self.draft.text_of(&self.subject).is_ok();
        if !is_there {
            (self.subject, self.chosen) = (self.home(), default());
        }
        let text = self.draft.text_of(&self.subject);
        (self.unreadable, self.text) = (text.clone().err(), text.unwrap_or_default());
        self.tree = Node::parse(&self.text);
        // A field can be chosen while it is left out, but an item cannot.
        while !self.chosen.is_empty()
            && (self.slot_at(&self.chosen).is_none()
                || self.chosen.index().is_some() && self.value_at(&self.chosen).is_none())
        {
            self.chosen = self.chosen.parent();
        }
        self.board = Board::of(&self.subject, &self.text, &self.chosen, &self.words, self.snaps);
        if self.grasp.is_none() {
            self.stamps = stamps(self);
            self.quotation = self.draft.quote(&self.subject, &self.chosen);
        }
    }

    pub(crate) fn slot_at(&self, path: &ValuePath) -> Option<Slot> {
        Slot::of_file(&self.subject, false)?.at(&self.tree, path)
    }

    /// What is written at a path, or else the default that stands there.
    pub(crate) fn value_at(&self, path: &ValuePath) -> Option<Node> {
        self.tree.at(path).cloned().or_else(|| {
            let inherited =
                self.value_at(&path.parent()).and_then(|parent| parent.at(&path[path.len() - 1..]).cloned());
            inherited.or_else(|| Some(Node::parse(&self.slot_at(path)?.default_value()?)))
        })
    }

    /// The handle of the chosen value, or of the nearest round it that has one.
    pub(crate) fn chosen_handle(&self) -> Option<&Handle> {
        (1..=self.chosen.len()).rev().find_map(|depth| self.board.handle(&self.chosen.prefix(depth)))
    }

    /// The faults that are in the open thing, each with the way to its value.
    pub(crate) fn faults_here(&self) -> impl Iterator<Item = (&ValuePath, &Diagnostic)> {
        self.faults.iter().filter_map(|fault| {
            fault.place.as_ref().filter(|(thing, _)| *thing == self.subject).map(|(_, path)| (path, &fault.report))
        })
    }
}
