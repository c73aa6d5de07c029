//! Numbers as players read them.

use crate::clock::STEPS_PER_SECOND;
use farhaul_content::Content;

/// Metres from which a distance is rounded, and to how many.
const EXACT_BELOW: f32 = 100.0;
const ROUNDING: f32 = 10.0;
const KILOMETRE: f32 = 1000.0;
/// Any further would be rounded to a kilometre.
const METRES_BELOW: f32 = KILOMETRE - ROUNDING / 2.0;

/// A number with commas between its thousands.
pub fn grouped(number: u32) -> String {
    grouped_wide(number.into())
}

fn grouped_wide(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped_wide(number / 1000), number % 1000) }
}

/// An amount of money, with a sign if it is below 0.
pub fn credits_text(content: &Content, credits: impl Into<i64>) -> String {
    content.say("unit.credits", &[("n", &signed_text(credits.into()))])
}

pub(crate) fn signed_text(number: i64) -> String {
    format!("{}{}", if number < 0 { "−" } else { "" }, grouped_wide(number.unsigned_abs()))
}

/// Steps as a clock shows them, such as 2:05. Part of a second counts as one, so that 0:00 means too late.
pub fn time_text(steps: u64) -> String {
    let seconds = steps.div_ceil(STEPS_PER_SECOND as u64);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A distance, rounded so that it does not flicker. A unit of space counts as a metre.
pub fn distance_text(content: &Content, metres: f32) -> String {
    match metres.max(0.0) {
        metres @ ..EXACT_BELOW => content.say("unit.metres", &[("n", &metres.round())]),
        metres @ ..METRES_BELOW => content.say("unit.metres", &[("n", &((metres / ROUNDING).round() * ROUNDING))]),
        metres => content.say("unit.kilometres", &[("n", &format_args!("{:.1}", metres / KILOMETRE))]),
    }
}
