//! Refuses text that `ron` would accept, or would take too much time or memory over.

use super::problem::Problem;
use super::slips::{NOT_TEXT, unclosed_text};
use super::tokens::{Class, Token, tokens, unquoted};
use crate::diagnostic::is_control;
use crate::limits::{ENTRIES, FILE_ENTRIES, NESTING, TEXT_BYTES};
use std::collections::BTreeSet;

pub(super) fn too_deep(token: &Token) -> Problem {
    let message = format!("brackets are nested more than {NESTING} deep here");
    Problem::new(token.span.clone(), message, "close the earlier ones, or simplify the value")
}

pub(super) fn nesting(text: &str) -> Result<(), Problem> {
    let mut depth = 0;
    for token in tokens(text) {
        match token.class {
            Class::Open if depth == NESTING => return Err(too_deep(&token)),
            Class::Open => depth += 1,
            Class::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// Every limit on a content file, in one pass and before any value is built.
pub(super) fn content(text: &str) -> Result<(), Problem> {
    // Where each open bracket is, and how many entries it has so far.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut total, mut previous) = (0, Class::Word);
    for token in tokens(text) {
        let begins_entry = matches!(previous, Class::Open | Class::Comma) && token.class != Class::Close;
        if let Some((start, entries)) = open.last_mut().filter(|_| begins_entry) {
            (*entries, total) = (*entries + 1, total + 1);
            if *entries > ENTRIES {
                let message = format!("there are more than {ENTRIES} entries in these brackets");
                return Err(Problem::new(*start..*start + 1, message, "use fewer"));
            }
            if total > FILE_ENTRIES {
                let message = format!("this file has more than {FILE_ENTRIES} values");
                return Err(Problem::new(token.span, message, "split it into several things"));
            }
        }
        match token.class {
            Class::Open if open.len() == NESTING => return Err(too_deep(&token)),
            Class::Open => open.push((token.span.start, 0)),
            Class::Close => _ = open.pop(),
            Class::Text => plain_text(text, &token)?,
            _ => {}
        }
        previous = token.class;
    }
    Ok(())
}

fn plain_text(text: &str, token: &Token) -> Result<(), Problem> {
    let (span, quoted) = (token.span.clone(), &text[token.span.clone()]);
    if quoted.len() > TEXT_BYTES + 2 {
        let message = format!("this text is longer than {TEXT_BYTES} bytes");
        return Err(Problem::new(span, message, "shorten it, or add its closing quote"));
    }
    match unquoted(quoted).chars().find(|&character| is_control(character) && !matches!(character, '\n' | '\t')) {
        Some(_) if quoted.contains('\n') && tokens(text).any(|token| token.class == Class::Unclosed) => {
            Err(unclosed_text(text, span))
        }
        Some(_) if quoted.contains('\0') => Err(Problem::new(span, NOT_TEXT.0, NOT_TEXT.1)),
        Some(control) => {
            let message = format!("this text holds the control character U+{:04X}", u32::from(control));
            Err(Problem::new(span, message, "remove it: names and dialogue are plain text"))
        }
        None => Ok(()),
    }
}

/// serde refuses a repeated field, but lets a repeated map key silently win.
pub(super) fn distinct_map_keys(text: &str) -> Result<(), Problem> {
    if !text.contains('{') {
        return Ok(());
    }
    // For each open bracket, its keys so far if it is a map.
    let mut open: Vec<Option<BTreeSet<_>>> = Vec::new();
    let mut previous = Token { class: Class::Comma, span: 0..0 };
    for token in tokens(text) {
        match (token.class, previous.class) {
            (Class::Open, _) => open.push(text[token.span.start..].starts_with('{').then(BTreeSet::new)),
            (Class::Close, _) => _ = open.pop(),
            (Class::Colon, Class::Word | Class::Text) => {
                let key = unquoted(&text[previous.span.clone()]);
                if open.last_mut().and_then(Option::as_mut).is_some_and(|keys| !keys.insert(key.clone())) {
                    return Err(Problem::new(previous.span, format!("`{key}` is given twice"), "remove one"));
                }
            }
            _ => {}
        }
        previous = token;
    }
    Ok(())
}
