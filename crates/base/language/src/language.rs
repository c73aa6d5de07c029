//! A language, by its tag, and its rules for plurals.

use crate::template::{insides, plural};
use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};
use std::fmt;
use std::str::FromStr;

/// A language, by a tag such as `de` or `pt-BR`. The default is English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Language(pub(crate) LanguageIdentifier);

impl Default for Language {
    fn default() -> Self {
        Self(icu_locale_core::langid!("en"))
    }
}

/// It also reads a locale as Unix writes one, such as `de_DE.UTF-8`.
impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tag = text.trim().split(['.', '@']).next().unwrap_or_default().replace('_', "-");
        tag.parse().map(Self).map_err(|_| format!("`{text}` is not a language's tag, such as `de`, `ja` or `pt-BR`"))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Language {
    /// Those that the system says its user reads, the best first.
    pub fn of_system() -> impl Iterator<Item = Self> {
        sys_locale::get_locales().filter_map(|tag| tag.parse().ok())
    }

    /// The tag that was probably meant, if this is a country's code, which is often taken for its language's.
    pub fn probably_meant(&self) -> Option<&'static str> {
        const SLIPS: [(&str, &str); 8] = [
            ("cn", "zh"),
            ("cz", "cs"),
            ("dk", "da"),
            ("gr", "el"),
            ("jp", "ja"),
            ("kr", "ko"),
            ("se", "sv"),
            ("ua", "uk"),
        ];
        SLIPS.into_iter().find(|(country, _)| *country == self.0.language.as_str()).map(|(_, language)| language)
    }

    /// How well a translation into `other` suits a reader of this, if at all. Higher is better.
    pub fn likeness(&self, other: &Self) -> Option<u8> {
        let agreement = |is_same: bool, is_unsaid: bool| if is_same { 2 } else { u8::from(is_unsaid) };
        let (own_script, other_script) = (self.script(), other.script());
        let script = agreement(own_script == other_script, own_script.is_none() || other_script.is_none());
        let region = agreement(self.0.region == other.0.region, other.0.region.is_none());
        // Another region's translation is better than none, but English needs none.
        let is_needed = region > 0 || self.0.language != Self::default().0.language;
        (self.0.language == other.0.language && script > 0 && is_needed).then_some(3 * script + region)
    }

    /// Systems name Chinese by its region, and translators by its script.
    fn script(&self) -> Option<&str> {
        let region = self.0.region.as_ref().filter(|_| self.0.language.as_str() == "zh");
        let implied = region.map(|it| if ["TW", "HK", "MO"].contains(&it.as_str()) { "Hant" } else { "Hans" });
        self.0.script.as_ref().map(|it| it.as_str()).or(implied)
    }

    fn rules(&self) -> Option<PluralRules> {
        PluralRules::try_new_cardinal((&self.0).into()).ok()
    }

    /// The words for a count, out of forms that are in the order of Unicode's. The last stands for any others.
    pub(crate) fn plural<'a>(&self, count: u64, forms: &[&'a str]) -> &'a str {
        // A language with one form has the general one, which comes last.
        let rules = self.rules().filter(|rules| rules.categories().count() > 1);
        let place = rules.and_then(|rules| rules.categories().position(|it| it == rules.category_for(count)));
        place.and_then(|place| forms.get(place)).or(forms.last()).unwrap_or(&"")
    }

    /// The first few whole numbers that take each of its forms, in the order that a plural lists them.
    fn plural_forms(&self) -> Vec<Vec<u64>> {
        /// Every form that small numbers take is met by here.
        const FAR_ENOUGH: u64 = 200;
        const EXAMPLES: usize = 3;
        let Some(rules) = self.rules() else { return Vec::new() };
        let examples = |form: PluralCategory| {
            (0..FAR_ENOUGH).filter(|&count| rules.category_for(count) == form).take(EXAMPLES).collect()
        };
        rules.categories().map(examples).collect()
    }

    /// A plural as a translator should write it, with numbers in place of its words.
    pub(crate) fn plural_example(&self) -> String {
        let words = |numbers: Vec<u64>| match Vec::from_iter(numbers.iter().map(u64::to_string)).join(", ") {
            list if list.is_empty() => "for millions".into(),
            list => format!("for {list}"),
        };
        let mut forms = self.plural_forms();
        // A last form that is only for fractions can be left out.
        forms.pop_if(|numbers| numbers.is_empty());
        format!("{{plural:n|{}}}", Vec::from_iter(forms.into_iter().map(words)).join("|"))
    }

    /// A message and its advice, if a text has a plural with too few or too many forms for this language.
    pub fn doubt_plurals(&self, text: &str) -> Option<(String, String)> {
        let counts = Vec::from_iter(insides(text).filter_map(plural).map(|(_, forms)| forms.len()));
        let forms = (!counts.is_empty()).then(|| self.plural_forms())?;
        let needed = forms.iter().filter(|numbers| !numbers.is_empty()).count();
        let count = counts.into_iter().find(|count| !(needed..=forms.len()).contains(count))?;
        let how = if count < needed { "few" } else { "many" };
        let message = format!("a plural here has too {how} forms for `{self}`, which has {needed}");
        Some((message, format!("write it as {}", self.plural_example())))
    }
}
