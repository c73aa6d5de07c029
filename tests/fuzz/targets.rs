//! What must hold of each parser for any text. `scripts/fuzz` builds this file alone, so it names nothing of the tests'.
//!
//! A target that takes several texts splits its input at each [`APART`].

use farhaul_authoring::Node;
use farhaul_content::{Mission, fill};
use farhaul_language::{Language, Line, Phrase, Phrasebook, Translations, fill_with};
use farhaul_loader::{apply_patch, parse_ron, tokens, unquoted};

pub const APART: char = '§';

/// The tokens, the tools' tree, the loader's tree, and the explanations of faults.
pub fn tree(text: &str) {
    let mut end = 0;
    for token in tokens(text) {
        assert!(end <= token.span.start && token.span.start < token.span.end);
        unquoted(&text[token.span.clone()]);
        end = token.span.end;
    }
    let node = Node::parse(text);
    lies_within(&node, text);
    assert!(node.means(&node));
    node.path_to(text.floor_char_boundary(text.len() / 2));
    for fault in [parse_ron::<Mission>("a.ron", text).err(), apply_patch(text, "a.ron", "()").err()].iter().flatten() {
        assert!(fault.line >= 1 && fault.column >= 1 && fault.to_string().contains("a.ron"));
    }
}

fn lies_within(node: &Node, text: &str) {
    assert!(text.get(node.span.clone()).is_some() && text.get(node.inside.clone()).is_some());
    for inner in node.entries.iter().flat_map(|entry| entry.key.iter().chain([&entry.value])) {
        assert!(node.span.start <= inner.span.start && inner.span.end <= node.span.end);
        lies_within(inner, text);
    }
}

/// A thing, and a patch for it.
pub fn patches(text: &str) {
    let Some((original, patch)) = text.split_once(APART) else { return };
    match apply_patch(original, "a.patch.ron", patch) {
        Ok(patched) => {
            for (&at, &from) in &patched.sources {
                assert!(patched.text.is_char_boundary(at) && patch.is_char_boundary(from));
            }
            lies_within(&Node::parse(&patched.text), &patched.text);
        }
        Err(fault) => assert!(fault.to_string().contains("a.patch.ron")),
    }
}

/// A template, its translation, and a value for their names.
pub fn templates(text: &str) {
    let &[source, translation, value] = &Vec::from_iter(text.splitn(3, APART))[..] else { return };
    assert_eq!(fill_with(source, |_| None), source);
    assert_eq!(fill("{n}", &[("n", &value)]), value);
    let filled = fill(source, &[("n", &value), ("name", &value), ("cargo", &"Tea")]);

    let language: Language = ["de", "ru", "ja", "ar"][text.len() % 4].parse().unwrap();
    language.doubt_plurals(translation);
    let (mut translations, mut line) = (Translations::default(), Line::default());
    line.text = translation.into();
    let sheet = ron::from_str(&format!(r#"{{"a": {0}, "a/b.c": {0}}}"#, ron::to_string(&line).unwrap())).unwrap();
    translations.add(language.clone(), std::sync::Arc::new(sheet), true);
    for phrase in [Phrase::in_interface("a", source), Phrase::in_content("a/b.c", source, "b.ron")] {
        let book = Phrasebook::new(language.clone(), &translations, &[phrase]);
        book.retold(&book.fill(translation, &[("n", &value), ("name", &filled)]));
        book.retold(&filled);
    }
}
