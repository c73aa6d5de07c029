//! Amounts short enough for a column.

use farhaul_content::Content;
use farhaul_core::grouped;

/// Any amount in six characters or fewer.
pub(crate) fn brief(content: &Content, amount: u64) -> String {
    let (key, unit) = match amount {
        ..100_000 => return grouped(amount as u32),
        100_000..1_000_000 => ("unit.thousands", 1000),
        1_000_000..1_000_000_000 => ("unit.millions", 1_000_000),
        _ => ("unit.billions", 1_000_000_000),
    };
    let (whole, tenths) = (amount / unit, amount % unit * 10 / unit);
    content.say(key, &[("n", &if whole < 100 { format!("{whole}.{tenths}") } else { whole.to_string() })])
}

/// The same for money, in a column that has room for six digits and the unit.
pub(crate) fn brief_credits(content: &Content, credits: u64) -> String {
    let amount = if credits < 1_000_000 { grouped(credits as u32) } else { brief(content, credits) };
    content.say("unit.credits", &[("n", &amount)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_amounts_are_shortened() {
        let content = Content::load(&[]).unwrap();
        let amounts = [99_999, 100_000, 999_999, 12_345_678, 999_999_999, u32::MAX.into()];
        assert_eq!(amounts.map(|amount| brief(&content, amount)), ["99,999", "100k", "999k", "12.3M", "999M", "4.2B"]);
        assert_eq!([999_999, 1_000_000].map(|credits| brief_credits(&content, credits)), ["999,999 cr", "1.0M cr"]);
    }
}
