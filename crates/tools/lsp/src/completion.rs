//! The fields, choices and names that could be typed at a place.

use crate::cursor::{Cursor, Within, picked};
use crate::positions::range;
use farhaul_authoring::{Bracket, Names, Node, Slot, Type, quoted};
use lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionTextEdit, Documentation, InsertTextFormat};
use lsp_types::{MarkupContent, MarkupKind, TextEdit};
use std::collections::BTreeMap;

/// One thing that could be typed.
struct Offer {
    label: String,
    kind: Kind,
    text: String,
    detail: String,
    meaning: &'static str,
}

impl Offer {
    fn plain(text: &str, kind: Kind, meaning: &'static str) -> Self {
        Self { label: text.into(), kind, text: text.into(), detail: String::new(), meaning }
    }
}

pub(crate) fn complete(at: Cursor, has_snippets: bool) -> Vec<CompletionItem> {
    let (text, offset) = (&*at.file.text, at.offset);
    let before = text[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
    let after = text[offset..].split(['\n', '\r']).next().unwrap_or_default();
    let has_open_quote = |line: &str| line.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
    if before.match_indices("//").any(|(comment, _)| !has_open_quote(&before[..comment])) {
        return Vec::new();
    }
    // A quote that is still open would swallow the rest of the file.
    let closing = if has_open_quote(before) && !has_open_quote(after) { "\"" } else { "" };
    let tree = Node::parse(&[&text[..offset], closing, &text[offset..]].concat());
    let Some(within) = at.within(&tree) else { return Vec::new() };

    let word = within.key.or(within.entry.map(|entry| &entry.value));
    let word = word.filter(|word| {
        (word.span.start..=word.span.start + word.word.len()).contains(&offset) && !word.word.is_empty()
    });
    let typed = word.map_or(offset..offset, |word| {
        word.span.start..(word.span.start + word.word.len() - closing.len()).max(offset)
    });
    let (is_quoted, has_bracket) = (word.is_some_and(Node::is_text), word.is_some_and(|word| word.bracket.is_some()));
    let item = |(order, offer): (usize, Offer)| {
        let text = if has_bracket && !offer.text.starts_with('"') { &offer.label } else { &offer.text };
        let snippet = Some(text).filter(|_| has_snippets).and_then(|text| with_stop(text));
        let meaning = MarkupContent { kind: MarkupKind::Markdown, value: offer.meaning.into() };
        CompletionItem {
            kind: Some(offer.kind),
            filter_text: Some(if is_quoted { quoted(&offer.label) } else { offer.label.clone() }),
            sort_text: Some(format!("{order:05}")),
            insert_text_format: snippet.as_ref().map(|_| InsertTextFormat::SNIPPET),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                range(&at.file.text, typed.clone()),
                snippet.unwrap_or(text.clone()),
            ))),
            detail: Some(offer.detail).filter(|detail| !detail.is_empty()),
            documentation: (!offer.meaning.is_empty()).then_some(Documentation::MarkupContent(meaning)),
            label: offer.label,
            ..Default::default()
        }
    };
    let offers = offers(at, &within).into_iter().filter(|offer| !is_quoted || offer.text.starts_with('"'));
    offers.enumerate().map(item).collect()
}

/// The text as a snippet that leaves the cursor in its first blank, if it has one.
fn with_stop(text: &str) -> Option<String> {
    let blank = ["\"\"", "[]", "()", "{}"].iter().filter_map(|blank| text.find(blank)).min()? + 1;
    let escaped = |part: &str| part.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    Some(format!("{}$0{}", escaped(&text[..blank]), escaped(&text[blank..])))
}

fn offers(at: Cursor, within: &Within) -> Vec<Offer> {
    let Within { node, slot, index, entry, key, .. } = *within;
    let has_colon = entry.is_some_and(|entry| entry.key.is_some());
    let values = |slot: Option<Slot>| slot.map_or(Vec::new(), |slot| values(at, slot, node));
    let list = ["Edit", "Remove"].contains(&&*node.word).then(|| at.original(within)).flatten();
    if let Some(name) = entry.filter(|_| has_colon && key.is_none()).and_then(|entry| entry.name()) {
        let present = list.filter(|_| index == 0).map_or(Vec::new(), |list| values_in(&list, &name));
        return if present.is_empty() { values(slot.entry(node, index)) } else { present };
    }
    let item = list.as_ref().filter(|_| index > 0).and_then(|list| picked(list, node)).zip(slot.items());
    let others = node.entries.iter().enumerate().filter(|(other, _)| entry.is_none() || *other != index);
    // The first field of an `Edit` only picks the item out, so it can be named again.
    let given: Vec<_> = others.skip(usize::from(node.word == "Edit")).filter_map(|(_, entry)| entry.name()).collect();
    let mut keys = match node.bracket {
        Some(Bracket::Curly) if at.file.thing.folder == "text" => names(at, &Names::Texts),
        Some(Bracket::Curly) => values(slot.keys()),
        Some(Bracket::Round) => {
            item.map_or(slot.fields(node), |(item, slot)| slot.fields(item)).into_iter().map(field).collect()
        }
        _ => Vec::new(),
    };
    // A patch may both add to a list and take from it.
    let can_repeat =
        |name: &str| slot.fields(node).iter().any(|field| field.name == name && field.verbs().contains(&"Edit"));
    keys.retain(|offer| !given.iter().any(|given| *given == offer.label) || can_repeat(&offer.label));
    keys.iter_mut().filter(|_| !has_colon).for_each(|offer| offer.text += ": ");
    // Before a field, what belongs is what would if there were nothing.
    let unnamed =
        if entry.is_none() && !node.entries.is_empty() && node.has_keys() { None } else { slot.entry(node, index) };
    keys.into_iter().chain(values(unnamed.filter(|_| !has_colon))).collect()
}

/// What a list's items have in one field, for a patch to pick one out by.
fn values_in(list: &Node, field: &str) -> Vec<Offer> {
    let values = list.entries.iter().filter_map(|item| item.value.get(field));
    let distinct = BTreeMap::from_iter(values.map(|value| (value.to_string(), value)));
    let offer = |(text, value): (String, &Node)| {
        let label = if value.is_text() { value.unquoted().into() } else { text.clone() };
        Offer { text, ..Offer::plain(&label, Kind::REFERENCE, "") }
    };
    distinct.into_iter().map(offer).collect()
}

fn field(slot: Slot) -> Offer {
    Offer { detail: slot.summary().replace('`', ""), ..Offer::plain(slot.name, Kind::FIELD, slot.meaning) }
}

fn names(at: Cursor, among: &Names) -> Vec<Offer> {
    let index = &at.project.index;
    let offer = |name: &str| Offer { text: quoted(name), ..Offer::plain(name, Kind::REFERENCE, "") };
    // What is being typed is not yet a name.
    let typed = at
        .mention()
        .filter(|it| index.mentions_of(&it.symbol).len() == 1 && matches!(among, Names::Flags | Names::Counters));
    index.names(among).into_iter().filter(|name| typed.is_none_or(|it| it.symbol.name != *name)).map(offer).collect()
}

fn values(at: Cursor, slot: Slot, parent: &Node) -> Vec<Offer> {
    let mut offers = Vec::new();
    let is_collection = matches!(slot.holds, Type::List(_) | Type::Map(..));
    offers.extend(slot.verbs().iter().filter(|_| is_collection).map(|verb| verb_offer(verb, slot.keys().is_some())));
    for variant in slot.choices() {
        let text = slot.blank_choice(variant, &|_| None);
        offers.push(Offer {
            detail: text.clone(),
            text,
            ..Offer::plain(&variant.name, Kind::ENUM_MEMBER, &variant.meaning)
        });
    }
    match (slot.holds, slot.names(parent, &at.file.thing)) {
        (_, Some((among @ (Names::Flags | Names::Counters), _) | (among, false))) => offers.extend(names(at, &among)),
        (Type::Bool, _) => offers.extend(["true", "false"].map(|word| Offer::plain(word, Kind::KEYWORD, slot.meaning))),
        _ if slot.type_name() == "Paint" => {
            offers.extend(
                ["main", "trim", "accent"].map(|it| Offer { text: quoted(it), ..Offer::plain(it, Kind::COLOR, "") }),
            );
        }
        _ if !offers.is_empty() => {}
        _ => {
            let usual = slot.default_value().filter(|default| default != "None");
            let is_partial = slot.is_patch && !slot.fields(&Node::default()).is_empty();
            let text = if is_partial { "()".into() } else { usual.unwrap_or_else(|| slot.blank(&|_| None)) };
            offers.push(Offer {
                detail: slot.summary().replace('`', ""),
                ..Offer::plain(&text, Kind::VALUE, slot.meaning)
            });
        }
    }
    offers.extend(slot.is_optional.then(|| Offer::plain("None", Kind::KEYWORD, "Nothing.")));
    offers
}

/// What a patch's word does.
pub(crate) fn verb_meaning(verb: &str) -> &'static str {
    match verb {
        "Add" => "Puts these after what is there.",
        "Prepend" => "Puts these before what is there.",
        "Before" => "Puts these before the entry with an id or a tag.",
        "After" => "Puts these after the entry with an id or a tag.",
        "Edit" => "Finds the entry that has the first field's value, and changes its other fields.",
        "Remove" => "Takes out every entry that has all that is given here.",
        _ => "Drops what is there, and puts this in its place.",
    }
}

fn verb_offer(verb: &str, is_map: bool) -> Offer {
    let operands = match verb {
        "Edit" => "",
        "Before" | "After" => "\"\", []",
        "Add" | "Replace" if is_map => "{}",
        _ => "[]",
    };
    Offer { text: format!("{verb}({operands})"), ..Offer::plain(verb, Kind::OPERATOR, verb_meaning(verb)) }
}
