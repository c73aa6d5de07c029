//! How soon the language server and the running game follow an edit, on a mod of 100 files.

use crate::check::base_things;
use crate::measure::{percentile, table, timed};
use bevy::prelude::*;
use farhaul_authoring::{Change, Thing};
use farhaul_content::Sources;
use farhaul_core::{Catalog, CorePlugin};
use farhaul_editor::{Command, Editor};
use farhaul_lsp::Server;
use farhaul_save::{ReloadPlugin, Reloader};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

const FILES: usize = 100;
const RUNS: usize = 15;

/// The kind, the base thing that the edited one is a copy of, and a number in it.
const EDITS: [(&str, &str, &str); 6] = [
    ("ships", "courier", "mass"),
    ("missions", "house_call", "reward"),
    ("scenes", "start", "credits"),
    ("stations", "harbor_ring", "radius"),
    ("planets", "mossfall", "gravity"),
    ("models", "hut", "radius"),
];

/// Copies of the things to edit, and of others from all through the base game.
fn generate() -> PathBuf {
    let (folder, mut things) = (env::temp_dir().join(format!("farhaul-bench-{}", std::process::id())), base_things());
    things.sort();
    let is_edited = |path: &Path| EDITS.iter().any(|(kind, id, _)| path == Path::new(kind).join(format!("{id}.ron")));
    let (edited, others): (Vec<_>, Vec<_>) = things.iter().partition(|(path, _)| is_edited(path));
    for (path, text) in edited.iter().chain(others.iter().step_by(others.len() / FILES)).take(FILES - 1) {
        let copy = folder.join(path).with_file_name(format!("{}_2.ron", path.file_stem().unwrap().display()));
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, format!("// A copy.\n{text}")).unwrap();
    }
    fs::write(folder.join("mod.ron"), "(name: \"Generated\")").unwrap();
    folder
}

/// A different number for each run, which suits each of the fields.
fn number(field: &str, kind: &str, run: usize) -> String {
    match (kind, field) {
        ("models", _) | (_, "gravity") => format!("{}", 6.0 + run as f32 / 16.0),
        _ => (300 + run).to_string(),
    }
}

fn figures(samples: &[f64]) -> String {
    format!("{:.0} ms | {:.0} ms", percentile(samples, 0.5), percentile(samples, 1.0))
}

/// From sending a change to reading its diagnostics. Every other change puts a slip in, and the next mends it.
fn diagnostics(folder: &Path) -> Vec<String> {
    let ((input, mut to_server), (from_server, output)) = (pipe().unwrap(), pipe().unwrap());
    thread::spawn(move || Server::new(Sources::default()).serve(BufReader::new(input), output));
    let mut from_server = BufReader::new(from_server);
    let mut exchange = |message: Value, awaited: &str| {
        write!(to_server, "Content-Length: {}\r\n\r\n{message}", message.to_string().len()).unwrap();
        loop {
            let mut header = String::new();
            (0..2).for_each(|_| _ = from_server.read_line(&mut header).unwrap());
            let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
            from_server.read_exact(&mut body).unwrap();
            if String::from_utf8_lossy(&body).contains(awaited) {
                break;
            }
        }
    };
    exchange(json!({"id": 1, "method": "initialize", "params": {}}), "capabilities");
    let mut measure = |(kind, id, field): (&str, &str, &str)| {
        let (name, mut samples) = (format!("{kind}/{id}_2.ron"), Vec::new());
        let (text, uri) =
            (fs::read_to_string(folder.join(&name)).unwrap(), format!("file://{}", folder.join(&name).display()));
        let with = |value: String| Change::Set(field.into(), value).apply(&text).unwrap();
        let document = json!({"uri": uri, "languageId": "ron", "version": 1, "text": with("x".into())});
        exchange(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}), &name);
        for run in 0..=2 * RUNS {
            let text = with(number(field, kind, run / 2) + ["", "x"][run % 2]);
            let params = json!({"textDocument": {"uri": uri, "version": run + 2}, "contentChanges": [{"text": text}]});
            samples.push(timed(|| exchange(json!({"method": "textDocument/didChange", "params": params}), &name)));
        }
        // Mending is the slower, as all that stands on the thing is checked again.
        figures(&Vec::from_iter(samples.into_iter().step_by(2)))
    };
    EDITS.map(&mut measure).into()
}

/// From the editor's command to the end of the first frame in which the game runs on the change.
fn in_the_game(folder: &Path) -> Vec<String> {
    let mut editor = Editor::open(folder, Sources::default()).unwrap();
    let mut measure = |(kind, id, field): (&'static str, &str, &str)| {
        // The player is in the base game's own place, so that the edit is a patch and the place is built again.
        let scene = if ["stations", "planets"].contains(&kind) { id } else { "start" };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, CorePlugin::new(editor.content().clone(), scene).unwrap()));
        app.add_plugins((farhaul::SimulationPlugins, ReloadPlugin::watching(editor.draft().sources()))).update();
        editor.run(Command::Open(Thing { folder: kind, id: id.into() })).unwrap();
        let once = |run| {
            let before = app.world().resource::<Catalog>().clone();
            timed(|| {
                editor.run(Command::Change(Change::Set(field.into(), number(field, kind, run)))).unwrap();
                app.world_mut().resource_mut::<Reloader>().watch(editor.draft().sources());
                editor.keep_unsaved().unwrap();
                while std::sync::Arc::ptr_eq(&before.0, &app.world().resource::<Catalog>().0) {
                    thread::sleep(std::time::Duration::from_millis(1));
                    app.update();
                }
            })
        };
        figures(&Vec::from_iter((0..RUNS).map(once)))
    };
    EDITS.map(&mut measure).into()
}

pub fn run() {
    let folder = generate();
    let (diagnostics, game) = (diagnostics(&folder), in_the_game(&folder));
    table("Edited | Diagnostics, median | Slowest | In the game, median | Slowest");
    for (((kind, ..), diagnostics), game) in EDITS.iter().zip(diagnostics).zip(game) {
        println!("| {kind} | {diagnostics} | {game} |");
    }
    fs::remove_dir_all(folder).unwrap();
}
