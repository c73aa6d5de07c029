//! `check` on a generated mod, and on one of ten times the size.
//!
//! Each run is a process of its own, so that it starts with nothing remembered and has its own peak of memory.

use crate::measure::{memory, percentile, table, timed};
use farhaul_content::Content;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Names the mod that a child process is to check.
const MOD: &str = "FARHAUL_BENCH_MOD";
const RUNS: usize = 7;
/// The size of the smaller mod.
const BYTES: usize = 3_000_000;

/// The base game's files of each kind, which are as real as content gets.
pub fn base_things() -> Vec<(PathBuf, String)> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let kinds = entries(checkout.join("assets"))
        .filter(|folder| ["text", "languages", "shaders"].iter().all(|it| !folder.ends_with(it)));
    let read = |path: PathBuf| {
        (path.strip_prefix(checkout.join("assets")).unwrap().into(), fs::read_to_string(&path).unwrap())
    };
    kinds.flat_map(entries).map(read).collect()
}

/// Writes whole copies of the base game under new ids, so that the kinds are mixed as they are there.
/// Returns how many files and bytes that makes.
fn generate(folder: &Path, things: &[(PathBuf, String)], copies: usize) -> (usize, usize) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("mod.ron"), "(name: \"Generated\")").unwrap();
    let mut bytes = 0;
    for (path, text) in things {
        let (kind, id) = (folder.join(path.parent().unwrap()), path.file_stem().unwrap().display());
        fs::create_dir_all(&kind).unwrap();
        for copy in 0..copies {
            // The loader checks identical files only once, so no two may be.
            let text = format!("// Copy {copy}.\n{text}");
            // Some stages are reached only by a jump, so the jumps must be to the copies.
            let jump = |rest: &str| format!("Goto(\"{}", rest.replacen('"', &format!("_{copy}\""), 1));
            let mut parts = text.split("Goto(\"");
            let text = String::from_iter(parts.next().map(String::from).into_iter().chain(parts.map(jump)));
            bytes += text.len();
            fs::write(kind.join(format!("{id}_{copy}.ron")), text).unwrap();
        }
    }
    (things.len() * copies, bytes)
}

/// Checks the mod and prints the milliseconds and peak kilobytes, if this process was started for that.
pub fn run_as_child() -> bool {
    let Some(folder) = env::var_os(MOD) else { return false };
    let took = timed(|| assert!(Content::load(&[folder.into()]).unwrap().warnings().is_empty()));
    println!("{took} {}", memory("VmHWM:"));
    true
}

fn measure(folder: &Path) -> [f64; 2] {
    let output = Command::new(env::current_exe().unwrap()).env(MOD, folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let figures = String::from_utf8_lossy(&output.stdout);
    let (took, peak) = figures.trim().split_once(' ').unwrap();
    [took, peak].map(|figure| figure.parse().unwrap())
}

pub fn run() {
    let (scratch, things) = (env::temp_dir().join(format!("farhaul-bench-{}", std::process::id())), base_things());
    let copies = BYTES.div_ceil(things.iter().map(|(_, text)| text.len()).sum());
    let mods = [copies, 10 * copies].map(|copies| {
        let folder = scratch.join(copies.to_string());
        (generate(&folder, &things, copies), folder)
    });
    let runs: Vec<_> = (0..RUNS).map(|_| mods.each_ref().map(|(_, folder)| measure(folder))).collect();
    let median =
        |size: usize, figure: usize| percentile(&Vec::from_iter(runs.iter().map(|run| run[size][figure])), 0.5);
    table("Mod | Files | `check` | Peak memory");
    for (size, ((files, bytes), _)) in mods.iter().enumerate() {
        let (megabytes, took, peak) = (*bytes as f64 / 1e6, median(size, 0), median(size, 1) / 1024.0);
        println!("| {megabytes:.1} MB | {files} | {took:.0} ms | {peak:.0} MB |");
    }
    let [time, memory] = [0, 1].map(|figure| median(1, figure) / median(0, figure));
    println!("\nTen times the content takes {time:.1} times the time and {memory:.1} times the memory.");
    fs::remove_dir_all(scratch).unwrap();
}
