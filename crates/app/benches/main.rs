//! Every benchmark, each beside its baseline. `cargo bench -- NAME` runs one.
//!
//! The two sides of a comparison take turns in one process, so that both meet the same machine.

mod check;
mod frames;
mod leaks;
#[path = "../../../tests/support/maps.rs"]
mod maps;
#[path = "../../../tests/support/memory.rs"]
mod memory;
mod paths;
mod steps;

use std::time::Instant;

/// Milliseconds that something takes.
fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// Kilobytes, or NaN where the system does not say.
fn memory(line: &str) -> f64 {
    memory::kilobytes(line).map_or(f64::NAN, |kilobytes| kilobytes as f64)
}

/// Whether a window can be opened. If not, it says that the benchmark is skipped.
fn has_display(benchmark: &str) -> bool {
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if !has_display {
        println!("\n{benchmark}: skipped, as there is no display; try xvfb-run");
    }
    has_display
}

fn table(header: &str) {
    println!("\n| {header} |\n|{}", "---|".repeat(header.split('|').count()));
}

fn main() {
    if frames::run_as_child() || check::run_as_child() || leaks::run_as_child() {
        return;
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all: [(&str, fn()); 7] = [
        ("check", check::run),
        ("asteroids", steps::asteroids),
        ("cruise", steps::cruise),
        ("crowd", steps::crowd),
        ("paths", paths::run),
        ("frames", frames::run),
        ("leaks", leaks::run),
    ];
    for (_, benchmark) in all.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        benchmark();
    }
}
