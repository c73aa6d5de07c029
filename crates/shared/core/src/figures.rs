//! Numbers as players read them.

use farhaul_content::Content;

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
        metres @ ..100.0 => content.say("unit.metres", &[("n", &metres.round())]),
        metres @ ..995.0 => content.say("unit.metres", &[("n", &((metres / 10.0).round() * 10.0))]),
        metres => content.say("unit.kilometres", &[("n", &format_args!("{:.1}", metres / 1000.0))]),
    }
}
