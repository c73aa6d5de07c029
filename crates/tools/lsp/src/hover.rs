//! What a field, a choice or a name means.

use crate::completion::verb_meaning;
use crate::cursor::Cursor;
use crate::positions::range;
use farhaul_authoring::{Names, Node, Reference, Slot, Symbol};
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

pub(crate) fn hover(at: Cursor) -> Option<Hover> {
    let tree = Node::parse(&at.file.text);
    let within = at.within(&tree)?;
    let (entry, slot) = (within.entry?, within.slot.entry(within.node, within.index)?);
    let word = within.key.unwrap_or(&entry.value);
    let span = word.span.start..word.span.start + word.word.len();
    let own = match slot.choice(word) {
        _ if !(span.start..=span.end).contains(&at.offset) => return None,
        _ if let Some(mention) = at.mention() => about_name(at, &mention.symbol),
        _ if within.key.is_some() => None,
        Some(variant) => {
            let values = slot.values(variant).into_iter().chain(slot.fields(word)).map(|value| match value.field {
                Some(_) => format!("\n- `{}`: {}", value.name, value.summary()),
                None => format!("\n- {}", value.summary()),
            });
            Some(format!("**{}**\n\n{}\n{}", variant.name, variant.meaning, values.collect::<String>()))
        }
        None => {
            slot.verbs().contains(&&*word.word).then(|| format!("**{}**\n\n{}", word.word, verb_meaning(&word.word)))
        }
    };
    let parts = own.into_iter().chain((!slot.name.is_empty()).then(|| about_slot(slot)));
    let value = Some(Vec::from_iter(parts).join("\n\n---\n\n")).filter(|words| !words.is_empty())?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(range(&at.file.text, span)) })
}

/// A unit that all of a record's fields share is in what is said of the record.
fn about_slot(slot: Slot) -> String {
    let owner = Reference::get().declarations.get(slot.owner).map_or("", |owner| &owner.meaning);
    let plain = slot.declaration().filter(|it| it.fields.is_empty() && it.variants.is_empty());
    let form = plain.map(|declaration| format!(" {}", declaration.meaning)).unwrap_or_default();
    format!("**{}** · {}\n\n{}{form}\n\n*{}*: {owner}", slot.name, slot.summary(), slot.meaning, slot.owner)
}

fn about_name(at: Cursor, symbol: &Symbol) -> Option<String> {
    let (file, span) = at.project.index.definitions(symbol).into_iter().next()?;
    let tree = Node::parse(&file.text);
    if symbol.among == Names::Texts {
        let entry = tree.entries.iter().find(|entry| entry.name().as_deref() == Some(&symbol.name))?;
        return Some(format!("`{}`", entry.value));
    }
    let holder = tree.at(&tree.path_to(span.start).parent()).filter(|_| !span.is_empty()).unwrap_or(&tree);
    let title =
        ["name", "title", "text"].into_iter().find_map(|field| holder.get(field)).map(|title| format!(": `{title}`"));
    let whose = if at.project.has(&file.path) { "this mod" } else { "the base game or another mod" };
    Some(format!("**{}**{}\n\nIn `{}`, of {whose}.", symbol.name, title.unwrap_or_default(), file.thing))
}
