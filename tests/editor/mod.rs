//! The editor: by its own commands, and by the window's keys and mouse.

mod commands;
mod window;

use crate::support::modded::shared_sources;
use crate::support::program::Scratch;
use bevy::math::DVec3;
use farhaul_authoring::{Change, Node, ValuePath};
use farhaul_editor::{Command, Editor};
use farhaul_terrain::Spherical;

/// An editor on a new mod.
fn fresh() -> (Scratch, Editor) {
    let scratch = Scratch::new();
    let editor = Editor::open(&scratch.0, shared_sources()).unwrap();
    (scratch, editor)
}

#[track_caller]
fn run(editor: &mut Editor, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        editor.run(command.clone()).unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    }
}

fn add(id: &str, at: DVec3) -> Command {
    Command::Add(id.into(), at)
}

fn set(path: &str, value: &str) -> Command {
    Command::Change(Change::Set(path.into(), value.into()))
}

fn flat(x: f64, y: f64) -> DVec3 {
    DVec3::new(x, y, 0.0)
}

fn on_globe(latitude: f32, longitude: f32) -> DVec3 {
    Spherical::from_degrees(latitude, longitude).to_cartesian().as_dvec3()
}

/// A value of the open thing, on one line.
#[track_caller]
fn value(editor: &Editor, path: &str) -> String {
    let tree = Node::parse(&editor.draft().text_of(editor.chosen().0).unwrap());
    tree.at(&ValuePath::from(path)).unwrap_or_else(|| panic!("there is no {path} in {tree}")).to_string()
}
