//! The `farhaul` program.

// A release opens no console on Windows. docs/releasing.md says how to see what it prints there.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    farhaul::run()
}
