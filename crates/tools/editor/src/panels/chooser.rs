//! The box in the middle, which asks for a choice or a name.

use super::widget::{
    LARGE, PLAIN, SMALL, Tint, Widget, button, column, heading, pane, plate, row, scroller, spacer, swatch, text,
};
use super::{Context, bars};
use crate::command::Command;
use crate::desk::{Act, Target};
use crate::editor::Editor;
use bevy::prelude::*;
use farhaul_authoring::{Change, Names, Node as Value, Reference, Slot, Step, Thing, Type, ValuePath, quoted};
use farhaul_content::{Mission, Scene};

/// Pixels.
const WIDTH: f32 = 460.0;
const HEIGHT: f32 = 330.0;
/// The rest are found by typing.
const MOST_SHOWN: usize = 80;
/// Answers that stay in view above the one that the arrow keys have reached.
const LEAD: usize = 4;
/// The kinds that are listed first, as they are seen and not only filled in.
const COMMON_KINDS: [&str; 9] =
    ["stations", "planets", "missions", "dialogues", "ships", "models", "characters", "body_parts", "scenes"];
const COLOURS: [&str; 16] = [
    "#ffffff", "#dfe6f5", "#98a3c2", "#4c546e", "#2a1c26", "#e0584f", "#ff8fa3", "#ffb347", "#ffd98a", "#a8703f",
    "#7a4a3a", "#9be37a", "#3f9f6a", "#5fd4ff", "#3f7fe0", "#8f86c9",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Open,
    NewKind,
    NewId(&'static str),
    /// What goes at a path, at the end of a list, or as a new key of a map.
    Value(ValuePath),
    Item(ValuePath),
    Key(ValuePath),
    Effect,
    Mission,
}

pub(crate) struct Choice {
    label: String,
    note: String,
    pub act: Act,
}

fn choice(label: impl Into<String>, note: &str, act: impl Into<Act>) -> Choice {
    Choice { label: label.into(), note: note.replace('`', ""), act: act.into() }
}

fn rank(folder: &str) -> usize {
    COMMON_KINDS.iter().position(|common| *common == folder).unwrap_or(COMMON_KINDS.len())
}

/// The answers that fit what has been typed, the best first.
pub(crate) fn choices(question: &Question, typed: &str, editor: &Editor) -> Vec<Choice> {
    let typed = typed.trim();
    let (mut listed, own): (Vec<Choice>, Option<Choice>) = match question {
        Question::Open => {
            let index = editor.draft.index();
            let mut things = Vec::from_iter(index.files().iter().filter(|file| !file.is_patch).map(|file| &file.thing));
            things.sort_by_key(|thing| (rank(thing.folder), *thing));
            things.dedup();
            (
                things.into_iter().map(|thing| choice(thing.to_string(), "", Command::Open(thing.clone()))).collect(),
                None,
            )
        }
        Question::NewKind => {
            let mut kinds = Vec::from_iter(&Reference::get().kinds);
            kinds.sort_by_key(|(folder, _)| rank(folder));
            let kind = |(folder, _): &'static (String, Type)| {
                let slot = Slot::of_file(&Thing { folder, id: String::new() }, false)?;
                Some(choice(
                    slot.type_name(),
                    slot.meaning.split(". ").next()?,
                    Act::Ask(Question::NewId(folder), String::new()),
                ))
            };
            (kinds.into_iter().filter_map(kind).collect(), None)
        }
        &Question::NewId(folder) => {
            let thing = Thing { folder, id: typed.to_lowercase().replace(' ', "_") };
            (Vec::new(), Some(choice(editor.words.say("editor.make", &[("file", &thing)]), "", Command::New(thing))))
        }
        Question::Value(path) => {
            values(editor, editor.slot_at(path), path, typed, &|value| Change::Set(path.clone(), value))
        }
        Question::Item(list) => {
            values(editor, editor.slot_at(list).and_then(|it| it.items()), &list.item(0), typed, &|item| {
                Change::append(list, item)
            })
        }
        Question::Key(map) => {
            let slot = editor.slot_at(map);
            let blank = slot
                .and_then(|it| it.items())
                .map(|item| item.blank(&|slot| editor.any_name(slot)))
                .unwrap_or_default();
            let entry = |key: String| {
                let path = map.then(Step::Key(key));
                Change::Set(path.clone(), editor.tree.at(&path).map_or(blank.clone(), Value::to_string))
            };
            values(editor, slot.and_then(|it| it.keys()), &map.item(0), typed, &entry)
        }
        Question::Effect => effects(editor, typed),
        Question::Mission => {
            let mut missions = Vec::from_iter(editor.content.all::<Mission>());
            missions.sort_by_key(|(id, _)| !editor.draft.owns(&Thing::of::<Mission>(id.as_str())));
            let start = |id: &str| Act::Apply(vec![format!("Start({})", quoted(id))]);
            (missions.into_iter().map(|(id, it)| choice(id.as_str(), &it.title, start(id.as_str()))).collect(), None)
        }
    };
    let wanted = typed.to_lowercase();
    listed.retain(|it| it.label.to_lowercase().contains(&wanted) || it.note.to_lowercase().contains(&wanted));
    listed.sort_by_cached_key(|it| {
        Some(it.label.to_lowercase()).map(|it| (it != wanted, !it.starts_with(&wanted), !it.contains(&wanted)))
    });
    listed.extend(own.filter(|own| !typed.is_empty() && listed.iter().all(|it| it.label != own.label)));
    listed
}

/// What may go in a slot, and what was typed if that may.
fn values(
    editor: &Editor,
    slot: Option<Slot>,
    path: &ValuePath,
    typed: &str,
    put: &dyn Fn(String) -> Change,
) -> (Vec<Choice>, Option<Choice>) {
    let Some(slot) = slot else { return default() };
    let (old, parent) =
        (editor.value_at(path).unwrap_or_default(), editor.value_at(&path.parent()).unwrap_or_default());
    let is_new = matches!(put(String::new()), Change::Insert(..));
    let variants = slot.choices().iter().map(|variant| {
        let mut value = slot.blank_choice(variant, &|slot| editor.any_name(slot));
        // Whatever the two choices have in common is kept.
        for field in slot.fields(&Value::parse(&variant.name)).into_iter().filter(|_| !is_new) {
            let kept = old
                .get(field.name)
                .filter(|_| slot.fields(&old).iter().any(|it| (it.name, it.holds) == (field.name, field.holds)));
            value = kept
                .and_then(|kept| Change::Set(field.name.into(), kept.to_string()).apply(&value).ok())
                .unwrap_or(value);
        }
        choice(
            &variant.name,
            &variant.meaning,
            put(if old.word == variant.name && !is_new { old.to_string() } else { value }),
        )
    });
    let (index, among) = (editor.draft.index(), slot.names(&parent, &editor.subject).map(|(among, _)| among));
    let mut names = among.as_ref().map_or(Vec::new(), |among| index.names(among));
    names.extend(["main", "trim", "accent"].into_iter().filter(|_| slot.type_name() == "Paint"));
    names.extend(COLOURS.into_iter().filter(|_| matches!(slot.type_name(), "Rgb" | "Paint")));
    let named = names.into_iter().map(|name| choice(name, "", put(quoted(name))));
    let is_free = slot.choices().is_empty() && !matches!(among, Some(Names::Things(_)));
    (
        variants.chain(named).collect(),
        is_free.then(|| choice(typed, editor.words.text("editor.as_typed"), put(quoted(typed)))),
    )
}

/// Choosing an effect writes it out to be filled in.
fn effects(editor: &Editor, typed: &str) -> (Vec<Choice>, Option<Choice>) {
    let slot = Slot::of_file(&Thing::of::<Scene>(""), false)
        .and_then(|scene| scene.at(&Value::default(), &ValuePath::from("effects.0")));
    let Some(slot) = slot else { return default() };
    let variant = |variant: &'static farhaul_authoring::Variant| {
        let blank = slot.blank_choice(variant, &|slot| editor.any_name(slot));
        choice(
            &variant.name,
            &variant.meaning,
            if blank.contains('(') { Act::Ask(Question::Effect, blank) } else { Act::Apply(vec![blank]) },
        )
    };
    let meaning = slot.choice(&Value::parse(typed)).map_or("", |variant| &variant.meaning);
    let own = choice(editor.words.say("editor.apply", &[("effect", &typed)]), meaning, Act::Apply(vec![typed.into()]));
    (slot.choices().iter().map(variant).collect(), Some(own).filter(|_| typed.contains('(')))
}

fn over_a_veil(dismissal: Act, children: Vec<Widget>) -> Widget {
    let dialog =
        pane(UiRect::AUTO, children).with(|it| (it.position_type, it.width) = (PositionType::Relative, px(WIDTH)));
    let veil = column([dialog]).at(UiRect::ZERO).filled(Tint::Veil).acts(dismissal);
    veil.with(|it| (it.align_items, it.padding) = (AlignItems::Center, UiRect::top(px(90))))
}

pub(super) fn dialog(context: Context) -> Option<Widget> {
    let Context { editor, desk, .. } = context;
    if !editor.recoverable.is_empty() {
        let files = Vec::from_iter(editor.recoverable.iter().take(LEAD * 2).map(|path| path.display().to_string()));
        let answers = [
            spacer(),
            button(context.say("editor.throw_away"), Command::Recover(false)),
            button(context.say("editor.take_back"), Command::Recover(true)).lit(true),
        ];
        let lines = [
            heading(context.say("editor.left_unsaved"), LARGE, Tint::Text),
            text(files.join("\n"), PLAIN, Tint::Quiet),
            row(answers),
        ];
        return Some(over_a_veil(Act::Back, lines.into_iter().chain(bars::news(context)).collect()));
    }
    let (question, typed) = desk.question.as_ref().zip(desk.typing.as_ref())?;
    let title = match question {
        Question::Open => context.say("editor.ask_open"),
        Question::NewKind => context.say("editor.ask_kind"),
        Question::NewId(_) => context.say("editor.ask_id"),
        Question::Effect => context.say("editor.ask_effect"),
        Question::Mission => context.say("editor.ask_mission"),
        Question::Value(path) | Question::Item(path) | Question::Key(path) => {
            editor.slot_at(path).map_or("", |slot| slot.meaning)
        }
    };
    let (all, first) = (choices(question, &typed.text(), editor), desk.answer.saturating_sub(LEAD));
    let more = context.more(all.len(), first + MOST_SHOWN);
    let answer = |(index, Choice { label, note, act }): (usize, Choice)| {
        let color = swatch(&label);
        let words = [
            text(label, PLAIN, Tint::Text).with(|it| it.flex_shrink = f32::from(note.is_empty())),
            text(note, SMALL, Tint::Quiet),
        ];
        plate(color.into_iter().chain(words))
            .with(|it| (it.column_gap, it.flex_wrap) = (px(8), FlexWrap::Wrap))
            .acts(act)
            .lit(index == desk.answer)
    };
    let answers = all.into_iter().enumerate().skip(first).take(MOST_SHOWN).map(answer);
    let list = scroller(format!("{question:?} {}", typed.text()), answers.chain(more));
    let lines = [
        heading(title.replace('`', ""), PLAIN, Tint::Text),
        context.input(Target::Answer, "", Tint::Text),
        list.with(|it| it.max_height = px(HEIGHT)),
    ];
    Some(over_a_veil(Act::Back, lines.into_iter().chain(bars::news(context)).collect()))
}
