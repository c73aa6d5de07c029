//! Whole-game tests. They share one binary, because each binary links Bevy.

mod architecture;
mod autopilot;
mod bad_input;
mod bot;
mod career;
mod command_line;
mod danger;
mod determinism;
mod flight;
mod gamepad;
mod mechanics;
mod menus;
mod mutants;
mod pacing;
mod planets;
mod published_paths;
mod reloading;
mod replays;
mod saves;
mod soak;
mod space;
mod stations;
mod story;
mod support;
mod window;
