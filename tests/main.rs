//! Whole-game tests. They share one binary, because each binary links Bevy.

mod architecture;
mod autopilot;
mod bad_input;
mod command_line;
mod delivery;
mod determinism;
mod flight;
mod pacing;
mod planets;
mod published_paths;
mod space;
mod stations;
mod support;
mod window;
