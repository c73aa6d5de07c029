//! Timing, statistics and tables.

use crate::memory::kilobytes;
use std::time::Instant;

/// Milliseconds that something takes.
pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// Kilobytes, or NaN where the system does not say.
pub fn memory(line: &str) -> f64 {
    kilobytes(line).map_or(f64::NAN, |kilobytes| kilobytes as f64)
}

/// Whether a window can be opened. If not, it says that the benchmark is skipped.
pub fn has_display(benchmark: &str) -> bool {
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if !has_display {
        println!("\n{benchmark}: skipped, as there is no display; try xvfb-run");
    }
    has_display
}

pub fn table(header: &str) {
    println!("\n| {header} |\n|{}", "---|".repeat(header.split('|').count()));
}
