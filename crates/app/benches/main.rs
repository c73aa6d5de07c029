//! Every benchmark, each beside its baseline. `cargo bench -- NAME` runs one.
//!
//! The two sides of a comparison take turns in one process, so that both meet the same machine.

mod frames;
#[path = "../../../tests/support/maps.rs"]
mod maps;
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

fn table(header: &str) {
    println!("\n| {header} |\n|{}", "---|".repeat(header.split('|').count()));
}

fn main() {
    if frames::run_as_child() {
        return;
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let all: [(&str, fn()); 5] = [
        ("asteroids", steps::asteroids),
        ("cruise", steps::cruise),
        ("crowd", steps::crowd),
        ("paths", paths::run),
        ("frames", frames::run),
    ];
    for (_, benchmark) in all.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        benchmark();
    }
}
