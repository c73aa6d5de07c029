//! How much memory this process holds. The benchmarks use it too.

/// Kilobytes, from a line such as `VmRSS:` of the status file that only Linux has.
pub fn kilobytes(line: &str) -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|found| found.strip_prefix(line)?.split_whitespace().next()?.parse().ok())
}
