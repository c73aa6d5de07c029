//! Every benchmark, each beside its baseline. `cargo bench -- NAME` runs one.
//!
//! The two sides of a comparison take turns in one process, so that both meet the same machine.

mod check;
mod holdings;
mod leaks;
#[path = "../../../tests/support/maps.rs"]
mod maps;
mod measure;
#[path = "../../../tests/support/memory.rs"]
mod memory;
mod paths;
mod rover;
mod rules;
mod steps;
mod tools;

fn main() {
    if check::run_as_child() || leaks::run_as_child() {
        return;
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all: [(&str, fn()); 11] = [
        ("check", check::run),
        ("asteroids", steps::asteroids),
        ("cruise", steps::cruise),
        ("crowd", steps::crowd),
        ("rover", rover::run),
        ("rules", rules::steps),
        ("mods", rules::mods),
        ("holdings", holdings::run),
        ("tools", tools::run),
        ("paths", paths::run),
        ("leaks", leaks::run),
    ];
    for (_, benchmark) in all.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        benchmark();
    }
}
