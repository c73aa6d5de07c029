//! Runs the `farhaul` program, on mods written for the occasion.

use super::probe_mod;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

/// The program in a folder that is not the checkout. Only on Linux has it no display and a home of its own, so a
/// test for every platform must not ask it to play.
pub fn farhaul(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farhaul"));
    command
        .args(arguments.split_whitespace())
        .current_dir(std::env::temp_dir())
        .env("HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("XDG_DATA_HOME")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

pub fn reports(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", errors(output));
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Simulates with the probe mod loaded.
pub fn simulate(arguments: &str) -> Vec<Value> {
    reports(&farhaul(&format!("simulate {arguments} --mod")).arg(probe_mod()).output().unwrap())
}

/// A folder that is removed when dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let folder = std::env::temp_dir().join(format!(
            "farhaul-{}-{}",
            std::process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        ));
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// A mod with these files.
    pub fn with_mod(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        [("mod.ron", r#"(name: "Test")"#)].iter().chain(files).for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        fs::write(self.0.join(path), bytes).unwrap();
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
