//! The tests of the formats, and of the loader with them. They share one binary, which links once.

mod combining;
mod doubts;
mod folders;
mod limits;
mod manual;
mod meaning;
mod mutate;
mod mutations;
mod patches;
mod player_files;
mod reloading;
mod rules;
mod saved_forms;
mod starting;
mod support;
