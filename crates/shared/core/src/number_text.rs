//! Numbers as players read them.

use farhaul_content::Content;

/// Metres from which a distance is rounded, and to how many.
const EXACT_BELOW: f32 = 100.0;
const ROUNDING: f32 = 10.0;
const KILOMETRE: f32 = 1000.0;
/// Any further would be rounded to a kilometre.
const METRES_BELOW: f32 = KILOMETRE - ROUNDING / 2.0;

/// A number with commas between its thousands.
pub fn grouped(number: u32) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// An amount of money, with a sign if it is below 0.
pub fn credits_text(content: &Content, credits: impl Into<i64>) -> String {
    let credits = credits.into();
    let amount = grouped(credits.unsigned_abs().try_into().unwrap_or(u32::MAX));
    content.say("unit.credits", &[("n", &format_args!("{}{amount}", if credits < 0 { "−" } else { "" }))])
}

/// A distance, rounded so that it does not flicker. A unit of space counts as a metre.
pub fn distance_text(content: &Content, metres: f32) -> String {
    match metres.max(0.0) {
        metres @ ..EXACT_BELOW => content.say("unit.metres", &[("n", &metres.round())]),
        metres @ ..METRES_BELOW => content.say("unit.metres", &[("n", &((metres / ROUNDING).round() * ROUNDING))]),
        metres => content.say("unit.kilometres", &[("n", &format_args!("{:.1}", metres / KILOMETRE))]),
    }
}
