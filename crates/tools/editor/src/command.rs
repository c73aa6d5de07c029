//! All that the editor can be told to do.

use crate::boards::{Board, Handle};
use crate::editor::Editor;
use crate::fitting::{change_within_range, with_own_id};
use bevy::math::DVec3;
use farhaul_authoring::{Change, Draft, Node, Slot, Thing, Type, ValuePath};

/// How far a copy is put from its original, in steps of the grid.
const COPY_OFFSET: f64 = 4.0;

/// Something for the [`Editor`] to do. Most act on the chosen value of the open thing, and are one step to undo.
///
/// A point is in the open thing's own measure. On a planet it is a direction from the centre.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Show a thing, of the mod or of the base game.
    Open(Thing),
    /// Make a thing, and show it. A station or a planet is put in the mod's scene.
    New(Thing),
    /// Take the open thing's file out of the mod, or else the mod's patch of it.
    Discard,
    /// Choose a value.
    Choose(ValuePath),
    /// Add what has this id in the palette, at a point.
    Add(String, DVec3),
    /// Move it to a point.
    Move(DVec3),
    /// Turn it by so many turns, clockwise.
    Turn(f32),
    /// Multiply its size.
    Size(f32),
    /// Put a copy of it beside it.
    Copy,
    /// Take it out of its list, or put it back to its default.
    Delete,
    /// Move it so many places along its list.
    Reorder(isize),
    /// Give a field, or a new item of a list, the least value that it can have, and choose that.
    Fill(ValuePath),
    /// Make any change to the open thing.
    Change(Change),
    /// Keep what is moved, turned or sized to the grid, or do not.
    Snap(bool),
    /// Go back a step.
    Undo,
    /// Go forward again.
    Redo,
    /// Write every file that has changed.
    Save,
    /// Take back the unsaved work of an earlier run, or else throw it away.
    Recover(bool),
}

/// A handle that is being dragged. Each moment of the drag replaces the last, so that it is one step to undo.
pub(crate) struct Grasp {
    handle: Handle,
    has_moved: bool,
}

impl Editor {
    /// Carries out a command. The error says why nothing has changed.
    pub fn run(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Open(thing) => self.show(thing, ValuePath::default()),
            Command::New(thing) => self.create(thing)?,
            Command::Discard if self.subject == Thing::manifest() => return Err(self.say("editor.needs_manifest")),
            Command::Discard => self.step(|draft, subject| {
                draft.delete(subject);
                Ok(())
            })?,
            Command::Choose(path) => self.choose(path),
            Command::Add(stamp, at) => self.add(&stamp, at)?,
            Command::Move(to) => self.reshape("editor.cannot_move", |it| Some(it.mover.as_ref()?(to)))?,
            Command::Turn(turns) => self.reshape("editor.cannot_turn", |it| Some(it.turner.as_ref()?(turns)))?,
            Command::Size(factor) => self.reshape("editor.cannot_size", |it| Some(it.sizer.as_ref()?(factor)))?,
            Command::Copy => self.copy()?,
            Command::Delete => self.delete()?,
            Command::Reorder(places) => self.reorder(places)?,
            Command::Fill(path) => {
                let blank = self
                    .slot_at(&path)
                    .ok_or_else(|| format!("nothing belongs at `{path}`"))?
                    .blank(&|slot| self.any_name(slot));
                let is_item = path.index().is_some();
                self.put_down(
                    Vec::new(),
                    if is_item { Change::Insert(path, blank) } else { Change::Set(path, blank) },
                    None,
                )?;
            }
            Command::Change(change) => {
                self.admit(&change)?;
                let changes = Vec::from_iter(self.id_to_match(&change).into_iter().chain([change]));
                self.step(|draft, subject| changes.iter().try_for_each(|change| draft.change(subject, change)))?;
            }
            Command::Snap(snaps) => {
                self.snaps = snaps;
                self.refresh();
            }
            Command::Undo => self.travel(Draft::undo),
            Command::Redo => self.travel(Draft::redo),
            Command::Save => self.save()?,
            Command::Recover(is_wanted) => self.recover(is_wanted)?,
        }
        Ok(())
    }

    pub(crate) fn grasp(&mut self, handle: Handle) {
        self.choose(handle.path.clone());
        self.grasp = Some(Grasp { handle, has_moved: false });
    }

    pub(crate) fn let_go(&mut self) {
        if self.grasp.take().is_some() {
            self.refresh();
        }
    }

    fn travel(&mut self, go: fn(&mut Draft) -> Option<Thing>) {
        let (before, _) = (self.draft.text_of(&self.subject), self.grasp.take());
        let Some(changed) = go(&mut self.draft) else { return };
        self.revision += 1;
        // What is undone should be seen to be.
        if self.draft.text_of(&self.subject) == before {
            self.show(changed, ValuePath::default())
        } else {
            self.refresh()
        }
    }

    fn reshape(&mut self, refusal: &str, changes: impl Fn(&Handle) -> Option<Vec<Change>>) -> Result<(), String> {
        let handle = self.grasp.as_ref().map(|grasp| &grasp.handle).or(self.chosen_handle());
        let changes = handle.and_then(changes).ok_or_else(|| self.say(refusal))?;
        if self.grasp.as_mut().is_some_and(|grasp| std::mem::take(&mut grasp.has_moved)) {
            self.draft.retract();
        }
        let subject = self.subject.clone();
        let outcome = self.draft.step(|draft| change_within_range(draft, &subject, changes));
        self.grasp.iter_mut().for_each(|grasp| grasp.has_moved = outcome == Ok(true));
        self.revision += 1;
        self.refresh();
        outcome.map(drop)
    }

    fn add(&mut self, id: &str, at: DVec3) -> Result<(), String> {
        let stamp =
            self.stamps.iter().find(|stamp| stamp.id == id).ok_or_else(|| format!("the palette has no `{id}`"))?;
        let addition = (stamp.make)(at).map_err(|refusal| self.say(refusal))?;
        self.put_down(addition.before, addition.change, stamp.is_placed.then_some(at))
    }

    /// Makes some changes, then adds a value with an id of its own, moves it to a point and chooses it.
    fn put_down(&mut self, before: Vec<Change>, change: Change, at: Option<DVec3>) -> Result<(), String> {
        let (content, snaps, mut added) = (self.content.clone(), self.snaps, ValuePath::default());
        self.step(|draft, subject| {
            before.iter().try_for_each(|change| draft.change(subject, change))?;
            let tree = Node::parse(&draft.text_of(subject)?);
            let change = match change {
                Change::Insert(path, item) => {
                    let siblings = tree.at(&path.parent()).map_or(&[][..], |list| &list.entries);
                    let path = path.parent().item(path.index().unwrap_or_default().min(siblings.len()));
                    let slot = Slot::of_file(subject, false).and_then(|root| root.at(&tree, &path));
                    Change::Insert(path, with_own_id(item, slot, siblings)?)
                }
                other => other,
            };
            draft.change(subject, &change)?;
            added = change.path().clone();
            let board = Board::of(subject, &draft.text_of(subject)?, &added, &content, snaps);
            let mover = board.handle(&added).and_then(|handle| handle.mover.as_ref());
            change_within_range(draft, subject, mover.zip(at).map_or(Vec::new(), |(mover, at)| mover(at)))
        })?;
        self.choose(added);
        Ok(())
    }

    /// The chosen item's index, and its text.
    fn chosen_item(&self) -> Result<(usize, String), String> {
        let is_in_list = self.slot_at(&self.chosen.parent()).is_some_and(|slot| matches!(slot.holds, Type::List(_)));
        let (index, node) = (self.chosen.index().filter(|_| is_in_list), self.tree.at(&self.chosen));
        let ((index, node), slot) =
            index.zip(node).zip(self.slot_at(&self.chosen)).ok_or_else(|| self.say("editor.not_in_list"))?;
        Ok((
            index,
            if self.draft.owns(&self.subject) {
                self.text[node.span.clone()].into()
            } else {
                slot.without_defaults(node).to_string()
            },
        ))
    }

    fn copy(&mut self) -> Result<(), String> {
        let (index, item) = self.chosen_item()?;
        let beside =
            self.chosen_handle().map(|handle| self.board.nudged(handle.at, DVec3::new(1.0, -1.0, 0.0) * COPY_OFFSET));
        self.put_down(Vec::new(), Change::Insert(self.chosen.parent().item(index + 1), item), beside)
    }

    fn delete(&mut self) -> Result<(), String> {
        let (path, slot) = (self.chosen.clone(), self.slot_at(&self.chosen));
        if path.is_empty() {
            return Err(self.say("editor.choose_first"));
        }
        if self.chosen_item().is_err() && slot.is_none_or(|slot| slot.default_value().is_none()) {
            return Err(self.say("editor.cannot_delete"));
        }
        self.step(|draft, subject| draft.change(subject, &Change::Remove(path.clone())))?;
        self.choose(path.prefix(path.len().saturating_sub(2)));
        Ok(())
    }

    fn reorder(&mut self, places: isize) -> Result<(), String> {
        let ((index, item), from) = (self.chosen_item()?, self.chosen.clone());
        let last = self.tree.at(&from.parent()).map_or(0, |list| list.entries.len() - 1);
        let to = from.parent().item(index.saturating_add_signed(places).min(last));
        if to != from {
            let changes = [Change::Remove(from), Change::Insert(to.clone(), item)];
            self.step(|draft, subject| changes.iter().try_for_each(|change| draft.change(subject, change)))?;
            self.choose(to);
        }
        Ok(())
    }
}
