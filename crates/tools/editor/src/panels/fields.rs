//! The right panel: the chosen value's fields, with their meanings, ranges and choices.
//!
//! It knows no format. All that it shows comes from the declarations, by way of a [`Slot`].

use super::Context;
use super::chooser::Question;
use super::widget::{
    LARGE, PLAIN, SMALL, Tint, Widget, button, column, heading, plate, row, scroller, spacer, swatch, text,
};
use crate::command::Command;
use crate::desk::keys::{GROWTH, turn_of};
use crate::desk::{Act, Target};
use crate::editor::Editor;
use bevy::prelude::*;
use farhaul_authoring::{Change, Names, Node as Value, Slot, Step, Thing, Type, ValuePath, quoted};

/// What is inside a value is shown under it only this deep, and only with so few entries. Otherwise it has its own page.
const DEEPEST: usize = 4;
const FEW_FIELDS: usize = 3;
const FEW_ITEMS: usize = 6;
const MOST_ITEMS: usize = 200;
/// The fields that say which item of a list is which.
const TITLES: [&str; 9] = ["name", "title", "id", "text", "prop", "model", "kind", "form", "place"];
const TITLE_LETTERS: usize = 30;

/// Whether its value is typed without quotes, which a file needs.
fn is_words(slot: &Slot) -> bool {
    matches!(slot.holds, Type::Text | Type::Id(_) | Type::Place)
        || slot.numbers().is_none()
            && slot.declaration().is_some_and(|it| it.fields.is_empty() && it.variants.is_empty())
}

/// A value as it is offered for typing over.
pub(crate) fn as_typed(editor: &Editor, path: &ValuePath) -> String {
    match editor.value_at(path).filter(|value| !value.is_nothing()) {
        Some(value) if value.is_text() => value.unquoted().replace('\n', "\\n"),
        value => value.map(|value| value.to_string()).unwrap_or_default(),
    }
}

/// The change that typing over a value asks for. Typing nothing puts a field back to its default.
pub(crate) fn as_written(editor: &Editor, path: &ValuePath, typed: &str) -> Result<Command, String> {
    let slot = editor.slot_at(path).ok_or_else(|| format!("there is nothing at `{path}`"))?;
    Ok(match typed.trim() {
        _ if typed == as_typed(editor, path) => Command::Choose(editor.chosen.clone()),
        "" if slot.default_value().is_some() => Command::Change(Change::Remove(path.clone())),
        _ if is_words(&slot) => Command::Change(Change::Set(path.clone(), quoted(&typed.replace("\\n", "\n")))),
        typed => Command::Change(Change::Set(path.clone(), typed.into())),
    })
}

fn title(value: &Value) -> String {
    let named =
        TITLES.iter().filter_map(|name| value.get(name)).find(|it| !it.is_nothing() && !it.unquoted().is_empty());
    let words = named.map(|it| it.unquoted().into_owned()).or(value.get("shape").map(|shape| shape.word.clone()));
    let words = words.map_or_else(|| value.to_string(), |words| format!("{} {words}", value.word).trim().into());
    let is_long = words.chars().count() > TITLE_LETTERS;
    words.chars().take(TITLE_LETTERS).chain(is_long.then_some('…')).collect()
}

pub(super) fn panel(context: Context) -> Vec<Widget> {
    let editor = context.editor;
    if let Some(cause) = &editor.unreadable {
        return vec![heading(context.say("editor.unreadable"), LARGE, Tint::Danger), text(cause, PLAIN, Tint::Text)];
    }
    let (path, Some(slot)) = (&editor.chosen, editor.slot_at(&editor.chosen)) else { return Vec::new() };
    let crumb = |depth: usize| {
        let words = match depth.checked_sub(1).map(|last| &path[last]) {
            Some(Step::Field(name) | Step::Key(name)) => name.clone(),
            Some(Step::Item(index)) => (index + 1).to_string(),
            None => editor.subject.id.clone(),
        };
        button(words, Command::Choose(path.prefix(depth))).lit(depth == path.len())
    };
    let (form, value) = (Form { context }, editor.value_at(path).unwrap_or_default());
    let name = |path: &std::path::Path| {
        path.iter().rev().take(2).collect::<Vec<_>>().into_iter().rev().collect::<std::path::PathBuf>()
    };
    let line = editor
        .quotation
        .as_ref()
        .map(|it| text(format!("{}:{}", name(&it.path).display(), it.line), SMALL, Tint::Quiet));
    let is_record = slot.declaration().is_some_and(|it| !it.fields.is_empty()) && !value.is_nothing();
    let rows = match is_record || matches!(slot.holds, Type::List(_) | Type::Map(..)) {
        true => {
            let meaning = slot.declaration().map_or(slot.meaning, |it| &it.meaning);
            [text(meaning.replace('`', ""), SMALL, Tint::Quiet)]
                .into_iter()
                .chain(form.inside(slot, path, &value, 0))
                .collect()
        }
        false => vec![form.line(slot.name, slot, path, &value, 0, true)],
    };
    let rows = scroller(format!("{} {path}", editor.subject), rows).with(|it| it.row_gap = px(8));
    vec![row((0..=path.len()).map(crumb).chain([spacer()]).chain(line)), row(tools(context)), rows]
}

/// What can be done to the whole of the chosen value.
fn tools(context: Context) -> Vec<Widget> {
    let (editor, mut tools) = (context.editor, Vec::new());
    let mut offer =
        |is_possible: bool, words: &str, command: Command| tools.extend(is_possible.then(|| button(words, command)));
    let handle = editor.chosen_handle();
    let (turns, sizes) = handle.map_or((false, false), |it| (it.turner.is_some(), it.sizer.is_some()));
    let is_item = editor.chosen.index().is_some()
        && editor.slot_at(&editor.chosen.parent()).is_some_and(|it| matches!(it.holds, Type::List(_)));
    offer(turns, context.say("editor.turn"), Command::Turn(turn_of(editor)));
    offer(sizes, "−", Command::Size(1.0 / GROWTH));
    offer(sizes, "+", Command::Size(GROWTH));
    offer(is_item, context.say("editor.copy"), Command::Copy);
    offer(is_item, context.say("editor.delete"), Command::Delete);
    offer(is_item, "↑", Command::Reorder(-1));
    offer(is_item, "↓", Command::Reorder(1));
    let has_file =
        editor.draft.files().any(|(_, file)| file.thing == editor.subject) && editor.subject != Thing::manifest();
    let discard = if editor.draft.owns(&editor.subject) { "editor.delete_file" } else { "editor.delete_patch" };
    offer(has_file && editor.chosen.is_empty(), context.say(discard), Command::Discard);
    tools
}

struct Form<'a> {
    context: Context<'a>,
}

impl Form<'_> {
    /// A line for each entry of a value, and for each field that it leaves out.
    fn inside(&self, slot: Slot, path: &ValuePath, value: &Value, depth: usize) -> Vec<Widget> {
        let field = |field: Slot| {
            let default = Value::parse(&field.default_value().unwrap_or_default());
            self.line(
                field.name,
                field,
                &path.field(field.name),
                value.get(field.name).unwrap_or(&default),
                depth,
                depth < 2,
            )
        };
        let entry = |(index, entry): (usize, &farhaul_authoring::Entry)| {
            let (label, step) = match &entry.key {
                Some(key) => (key.unquoted().into_owned(), Step::Key(key.to_string())),
                None => (String::new(), Step::Item(index)),
            };
            Some(self.line(&label, slot.entry(value, index)?, &path.then(step), &entry.value, depth, false))
        };
        let fields = slot.fields(value);
        if !fields.is_empty() {
            return fields.into_iter().map(field).collect();
        }
        let entries = value.entries.iter().enumerate().take(MOST_ITEMS).filter_map(entry);
        entries
            .chain(
                slot.items().map(|item| row([button(self.context.say("editor.add"), self.adding(slot, item, path))])),
            )
            .collect()
    }

    fn adding(&self, list: Slot, item: Slot, path: &ValuePath) -> Act {
        let editor = self.context.editor;
        match () {
            _ if list.keys().is_some() => Act::Ask(Question::Key(path.clone()), String::new()),
            _ if !item.choices().is_empty() || item.names(&Value::default(), &editor.subject).is_some() => {
                Act::Ask(Question::Item(path.clone()), String::new())
            }
            _ => Command::Fill(path.item(usize::MAX)).into(),
        }
    }

    fn line(&self, label: &str, slot: Slot, path: &ValuePath, value: &Value, depth: usize, explains: bool) -> Widget {
        let editor = self.context.editor;
        let is_default =
            slot.default_value().is_some_and(|default| Value::parse(&default).means(&slot.without_defaults(value)));
        let is_item =
            slot.field.is_none() && editor.slot_at(&path.parent()).is_some_and(|parent| parent.items().is_some());
        let (control, opens) =
            self.control(slot, path, value, depth, if is_default { Tint::Quiet } else { Tint::Text });
        let label = (!label.is_empty()).then(|| [heading(label, PLAIN, Tint::Text), spacer()]);
        let can_clear = is_item || slot.default_value().is_some() && !is_default;
        let clear = can_clear.then(|| plate([text("×", PLAIN, Tint::Quiet)]).acts(Change::Remove(path.clone())));
        let mut lines = vec![row(label.into_iter().flatten().chain(control).chain(clear))];
        let choice = slot.choice(value).filter(|_| !is_default).map(|choice| choice.meaning.as_str());
        let range = slot.range.map(|[lowest, highest]| format!("{lowest} to {highest}."));
        let default = slot
            .default_value()
            .filter(|it| !is_default && it.len() < TITLE_LETTERS && !["None", "()", "[]", "\"\""].contains(&&**it));
        let default = default.map(|default| editor.words.say("editor.default", &[("value", &default)]));
        let notes = [
            explains.then_some(slot.meaning),
            choice,
            range.as_deref().filter(|_| explains),
            default.as_deref().filter(|_| explains),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join(" ").replace('`', "");
        lines.extend((!notes.is_empty()).then(|| text(notes, SMALL, Tint::Quiet)));
        let faults = editor.faults_here().filter(|(at, _)| if opens { *at == path } else { at.starts_with(path) });
        lines.extend(faults.take(1).map(|(_, fault)| text(&fault.message, SMALL, Tint::Danger)));
        if opens {
            let inside = column(self.inside(slot, path, value, depth + 1)).edged(Tint::Raised);
            lines.push(inside.with(|it| (it.padding, it.border) = (UiRect::left(px(6)), UiRect::left(px(2)))));
        }
        column(lines).with(|it| it.row_gap = px(2))
    }

    /// What shows and changes a value, and whether its entries go under that.
    fn control(&self, slot: Slot, path: &ValuePath, value: &Value, depth: usize, tint: Tint) -> (Vec<Widget>, bool) {
        let (context, editor) = (self.context, self.context.editor);
        let (set, ask) = (
            |value: String| Change::Set(path.clone(), value),
            || Act::Ask(Question::Value(path.clone()), String::new()),
        );
        let shown = if value.is_nothing() { "–".into() } else { as_typed(editor, path) };
        let picker = |words: &str| plate([text(words, PLAIN, tint), text("▼", SMALL - 3.0, Tint::Quiet)]).acts(ask());
        let link = |words: String| {
            plate([text(words, PLAIN, tint), text("›", PLAIN, Tint::Info)]).acts(Command::Choose(path.clone()))
        };
        let input = |path: ValuePath, words: &str| context.input(Target::Value(path), words, tint);
        let parent = editor.tree.at(&path.parent()).cloned().unwrap_or_default();
        let has_room = depth < DEEPEST;
        let control = match (slot.holds, slot.names(&parent, &editor.subject)) {
            (Type::Bool, _) => {
                vec![button(&value.word, set((value.word != "true").to_string())).lit(value.word == "true")]
            }
            (holds, _) if holds.is_number() => {
                let step = |sign, words| button(words, set(stepped(&slot, value, sign)));
                vec![step(-1.0, "−"), input(path.clone(), &shown), step(1.0, "+")]
            }
            (_, Some((Names::Things(folder), _))) if value.is_text() => {
                vec![picker(&shown), button("↗", Command::Open(Thing { folder, id: shown.clone() }))]
            }
            (_, Some((Names::Flags | Names::Counters, _) | (_, false))) => vec![picker(&shown)],
            _ if matches!(slot.type_name(), "Rgb" | "Paint") => {
                swatch(&shown).into_iter().chain([picker(&shown)]).collect()
            }
            _ if is_words(&slot) => vec![input(path.clone(), &shown)],
            _ if !slot.choices().is_empty() => {
                let is_large = slot.fields(value).len() > FEW_FIELDS + 1
                    && !editor.chosen.starts_with(path)
                    && path.index().is_some();
                let opens = has_room && !is_large && value.bracket.is_some();
                let more = (!opens && value.bracket.is_some()).then(|| link(title(value)));
                return (
                    more.map_or_else(
                        || vec![picker(if value.is_nothing() { "–" } else { &value.word })],
                        |more| vec![more],
                    ),
                    opens,
                );
            }
            _ if value.is_nothing() => vec![button(context.say("editor.add"), Command::Fill(path.clone()))],
            _ if slot.numbers().is_some() => value
                .entries
                .iter()
                .enumerate()
                .map(|(index, it)| input(path.item(index), &it.value.to_string()))
                .collect(),
            (Type::List(_) | Type::Map(..), _) => {
                let is_plain = slot.items().is_some_and(|item| {
                    is_words(&item) || !item.choices().is_empty() && item.type_name() != "Placement"
                });
                return match has_room && is_plain && (1..=FEW_ITEMS).contains(&value.entries.len()) {
                    true => (Vec::new(), true),
                    false if value.entries.is_empty() => (
                        Vec::from_iter(
                            slot.items().map(|item| button(context.say("editor.add"), self.adding(slot, item, path))),
                        ),
                        false,
                    ),
                    false => (vec![link(value.entries.len().to_string())], false),
                };
            }
            _ if has_room && slot.field.is_some() && slot.fields(value).len() <= FEW_FIELDS => {
                return (Vec::new(), true);
            }
            _ => vec![link(if slot.field.is_some() { "…".into() } else { title(value) })],
        };
        (control, false)
    }
}

/// A number moved by about a tenth of itself, to a round figure in its range.
fn stepped(slot: &Slot, value: &Value, sign: f64) -> String {
    let (number, [lowest, highest]) =
        (value.word.parse::<f64>().unwrap_or(0.0), slot.bounds().unwrap_or([f64::MIN, f64::MAX]));
    let scale =
        if number == 0.0 { (highest - lowest).min(20.0) / 2.0 } else { (number + sign * number.abs() * 1e-6).abs() };
    let step = 10f64.powi((scale * 0.4).log10().floor() as i32);
    let (step, lowest) = match slot.holds {
        Type::Number => (step, lowest),
        // A seed's neighbours are as good as any others.
        Type::Count => (if slot.range.is_some() { step.max(1.0) } else { 1.0 }, lowest.max(0.0)),
        _ => (step.max(1.0), lowest),
    };
    let moved = format!("{:.7}", (((number / step).round() + sign) * step).clamp(lowest, highest) + 0.0);
    moved.trim_end_matches('0').trim_end_matches('.').into()
}
