//! Numbers as each language writes them.

use crate::Language;
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_decimal::options::GroupingStrategy;

/// Digits in the longest number that is an amount. A longer one is a code, such as a seed.
const LONGEST: usize = 30;

/// A number as English writes it, such as `−1,250.5`, with its sign apart.
struct Written<'a> {
    sign: &'a str,
    digits: String,
    is_grouped: bool,
}

fn read(text: &str) -> Option<Written<'_>> {
    let (sign, rest) = text.split_at(text.len() - text.trim_start_matches(['+', '-', '−', '×']).len());
    let (whole, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_sound = whole.split(',').all(is_digits) && whole.split(',').skip(1).all(|group| group.len() == 3);
    // Three digits after a point are another language's thousands.
    (rest.len() <= LONGEST && is_sound && is_digits(fraction) && fraction.len() != 3).then(|| Written {
        sign,
        digits: rest.replace(',', ""),
        is_grouped: whole.contains(','),
    })
}

/// The size of a whole number that is written in English.
pub(crate) fn count_in(text: &str) -> Option<u64> {
    read(text)?.digits.parse().ok()
}

/// A number that is written in English, as a language writes it. One with no commas gets no grouping.
pub(crate) fn rewritten(text: &str, language: &Language) -> Option<String> {
    let Written { sign, digits, is_grouped } = read(text).filter(|_| text.contains([',', '.']))?;
    let grouping = if is_grouped { GroupingStrategy::Auto } else { GroupingStrategy::Never };
    let formatter = DecimalFormatter::try_new((&language.0).into(), grouping.into()).ok()?;
    Some(format!("{sign}{}", formatter.format(&digits.parse::<Decimal>().ok()?)))
}
