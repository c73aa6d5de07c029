//! Lengths of time, in words.

use farhaul_content::Content;

/// Seconds.
const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// How long ago something was.
pub(crate) fn age_text(seconds: u64, content: &Content) -> String {
    let (key, unit) = match seconds {
        _ if seconds < MINUTE => ("menu.just_now", 1),
        _ if seconds < 2 * HOUR => ("menu.minutes_ago", MINUTE),
        _ if seconds < 2 * DAY => ("menu.hours_ago", HOUR),
        _ => ("menu.days_ago", DAY),
    };
    content.say(key, &[("n", &(seconds / unit))])
}

/// Hours and minutes, as on a clock.
pub(crate) fn hours_text(seconds: u64) -> String {
    format!("{}:{:02}", seconds / HOUR, seconds % HOUR / MINUTE)
}

/// Minutes and seconds, as on a stopwatch.
pub(crate) fn minutes_text(seconds: u64) -> String {
    format!("{}:{:02}", seconds / MINUTE, seconds % MINUTE)
}
