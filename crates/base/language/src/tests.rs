use crate::{Language, Phrase, Phrasebook, Sheet, Translations, update};
use farhaul_math::Rand;

fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

fn sheet(text: &str) -> Sheet {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text).unwrap()
}

/// Each line is a key, a source and a translation. A key with a slash is of content.
fn book(tag: &str, lines: &[(&str, &str, &str)]) -> Phrasebook {
    let phrase = |&(key, source, _): &(&str, &str, &str)| match key.contains('/') {
        true => Phrase::in_content(key, source, "a.ron"),
        false => Phrase::in_interface(key, source),
    };
    let text = String::from_iter(lines.iter().map(|(key, _, text)| format!("{key:?}: (text: {text:?}),")));
    let mut translations = Translations::default();
    translations.add(language(tag), sheet(&format!("{{{text}}}")).into(), true);
    Phrasebook::new(language(tag), &translations, &Vec::from_iter(lines.iter().map(phrase)))
}

fn german() -> Phrasebook {
    book(
        "de",
        &[
            ("unit.credits", "{n} cr", "{n} Cr"),
            ("notice.toll", "Lane toll: {credits}", "Maut: {credits}"),
            ("news.sold", "{name} sold {n} {cargo} here", "{name} hat hier {n} {cargo} verkauft"),
            ("prompt.launch", "Launch", "Abflug"),
            ("sites/rocket.verb", "Launch", ""),
            ("compass.east", "E", "O"),
            ("goods/alloy.name", "Hull alloy", "Rumpfblech"),
            ("goods/poison.name", "Poison", "Gift"),
            ("goods/gift.name", "Gift", "Geschenk"),
            ("goods/tea.name", "Tea", ""),
            ("jobs/a.title", "{n} crates of {cargo} for {place}", "{plural:n|Eine Kiste|# Kisten} {cargo} für {place}"),
            ("jobs/a.debt", "You owe {plural:days|a day|# days}.", "Du schuldest {plural:days|einen Tag|# Tage}."),
            ("hosts/a.whole.0", "Lovely {cargo}.", "Schön: {cargo}."),
            ("hosts/a.fond.0", "Come again!", "Komm wieder!"),
            ("peoples/a.names.first.0", "Amity ", "Freundschafts"),
            ("peoples/a.names.last.0", "Dock", "dock"),
        ],
    )
}

#[test]
fn plurals_follow_each_languages_rules() {
    let forms = |tag: &str, words: &str| {
        let template = format!("{{plural:n|{words}}}");
        [0, 1, 2, 5, 21, 112].map(|count| book(tag, &[]).fill(&template, &[("n", &count)])).join(" ")
    };
    assert_eq!(forms("en", "a|b"), "b a b b b b");
    assert_eq!(forms("fr", "a|b"), "a a b b b b");
    assert_eq!(forms("ru", "a|b|c"), "c a b c a c");
    assert_eq!(forms("pl", "a|b|c"), "c a b c c c");
    assert_eq!(forms("ar", "a|b|c|d|e|f"), "a b c d e e");
    assert_eq!(forms("ja", "#"), "0 1 2 5 21 112");
    assert!(language("ru").doubt_plurals("{plural:n|a|b}").unwrap().1.contains("for 2, 3, 4"));
    assert_eq!(language("ru").doubt_plurals("{plural:n|a|b|c}"), None);
}

#[test]
fn numbers_are_written_the_languages_way_and_only_once() {
    let cases =
        [("de", "1.234.567,5"), ("fr", "1\u{202f}234\u{202f}567,5"), ("hi", "12,34,567.5"), ("ja", "1,234,567.5")];
    for (tag, written) in cases {
        let book = book(tag, &[("a", "A", "B")]);
        assert_eq!(book.fill("{n}", &[("n", &"1,234,567.5")]), written);
        for number in ["1,500", "−2.5", "12345", "1,234,567"] {
            assert_eq!(book.retold(&book.retold(number)), book.retold(number), "{tag}");
        }
    }
}

#[test]
fn finished_text_is_retold() {
    let german = german();
    for (english, told) in [
        ("Lane toll: 1,250 cr", "Maut: 1.250 Cr"),
        ("Jo Ash sold 3 Hull alloy here", "Jo Ash hat hier 3 Rumpfblech verkauft"),
        ("1 crates of Tea for Amity Dock 2", "Eine Kiste Tea für Freundschaftsdock 2"),
        ("4 crates of Hull alloy for Fern for Hire", "4 Kisten Rumpfblech für Fern for Hire"),
        ("You owe a day.", "Du schuldest einen Tag."),
        ("You owe 1,200 days.", "Du schuldest 1.200 Tage."),
        ("“Lovely hull alloy. Come again!”", "“Schön: Rumpfblech. Komm wieder!”"),
        ("◇ Hull alloy (1/2) · Unknown words", "◇ Rumpfblech (1/2) · Unknown words"),
        ("Poison", "Gift"),
        ("Launch", "Abflug"),
        ("Tea Hull alloy", "Tea Rumpfblech"),
        ("E  Tea", "E  Tea"),
    ] {
        assert_eq!(german.retold(english), told);
        assert_eq!(german.retold(told), told, "it was translated twice");
    }
}

#[test]
fn two_texts_that_read_the_same_go_by_their_own_keys() {
    let (river, ship) = (String::from("Bridge"), String::from("Bridge"));
    let japanese = book("ja", &[("works/a.name", &river, "橋"), ("rooms/a.name", &ship, "船橋")]);
    assert_eq!([&river, &ship, "Bridge"].map(|text| japanese.shown(text)), ["橋", "船橋", "橋"]);
}

#[test]
fn a_region_has_its_own_lines_over_its_languages() {
    let mut translations = Translations::default();
    for (tag, text) in [("pt-BR", r#"{"a": (text: "BR")}"#), ("pt", r#"{"a": (text: "PT"), "b": (text: "PT")}"#)] {
        translations.add(language(tag), sheet(text).into(), true);
    }
    let phrases = ["a", "b", "c"].map(|key| Phrase::in_interface(key, key));
    let lines = |tag| {
        let book = Phrasebook::new(language(tag), &translations, &phrases);
        ["a", "b", "c"].map(|key| book.line(key).unwrap_or("-").to_owned()).concat()
    };
    assert_eq!(["pt_BR.UTF-8", "pt-PT", "es"].map(lines), ["BRPT-", "PTPT-", "---"]);
    let suits = |(reader, written)| language(reader).likeness(&language(written)).is_some();
    let pairs = [("zh-TW", "zh-Hant"), ("zh-TW", "zh-Hans"), ("zh-CN", "zh"), ("en-GB", "en-GB"), ("en", "en-GB")];
    assert_eq!(pairs.map(suits), [true, false, true, true, false]);
}

#[test]
fn an_update_keeps_what_is_done_follows_what_moved_and_marks_the_rest() {
    let own = sheet(
        r#"{"page.go": (source: "Go", text: "Los"), "page.old": (source: "Old", text: "Alt"),
            "page.quit": (source: "Quit", text: "Ende"), "a/b.lines.0": (source: "Hi \"you\"", text: "Hallo \"du\"")}"#,
    );
    let phrases = [
        Phrase::in_interface("page.go", "Go"),
        Phrase::in_interface("page.quit", "Save and quit"),
        Phrase::in_content("a/b.lines.0", "Well", "a/b.ron"),
        Phrase::in_content("a/b.lines.1", "Hi \"you\"", "a/b.ron"),
    ];
    let first = update(&language("de"), &phrases, &[own], &Translations::default());
    assert_eq!((first.kept, first.new, first.changed, first.unused), (2, 1, 1, 1));
    assert!(first.files["a"].contains("// a/b.ron\n    \"a/b.lines.0\": ( // NEW"), "{}", first.files["a"]);
    assert!(first.files["interface"].contains("// CHANGED\n        source: \"Save and quit\",\n        was: \"Quit\""));
    assert!(first.files["unused"].contains("Alt"));

    let written = Vec::from_iter(first.files.values().map(|text| sheet(text)));
    assert_eq!(update(&language("de"), &phrases, &written, &Translations::default()).files, first.files);
    let mut translations = Translations::default();
    written.into_iter().for_each(|sheet| translations.add(language("de"), sheet.into(), true));
    let coverage = translations.coverage(&language("de"), &phrases);
    assert_eq!((coverage.all, coverage.translated, coverage.changed), (4, 2, 1));
    assert_eq!(Phrasebook::new(language("de"), &translations, &phrases).line("page.quit"), None);
}

#[test]
fn no_source_and_no_text_makes_retelling_panic_or_hang() {
    let bits =
        ["{", "}", "{a}", "{b}", "{plural:a|x|# y}", "{plural:", "|", "#", ", ", ". ", "é", "橋", "1,000", "Tea", " "];
    let rand = &mut Rand::chacha(22);
    let mut scramble = |count| String::from_iter((0..count).map(|_| *rand.choice(&bits).unwrap()));
    for round in 0..150 {
        let [a, b, c, d] = [(); 4].map(|()| scramble(1 + round % 7));
        let book = book("ru", &[("a/a.x", &a, &b), ("b", &c, &d), ("a/tea.name", "Tea", "Чай")]);
        book.retold(&scramble(2 * round));
        assert_eq!(book.retold("Coffee"), "Coffee");
    }
}
