//! The bar of buttons along the top, and the problems and hints along the bottom.

use super::widget::{
    LARGE, PLAIN, SMALL, Tint, Widget, button, button_if, column, heading, pane, row, scroller, spacer, text,
};
use super::{Context, LEFT, MARGIN, RIGHT};
use crate::boards::Ground;
use crate::command::Command;
use crate::desk::Act;
use crate::editor::Fault;
use bevy::prelude::*;
use farhaul_content::{Dialogue, Kind};
use farhaul_core::Tone;

/// Pixels that the list of problems may take before it scrolls.
const PROBLEMS_HEIGHT: f32 = 104.0;
const MOST_PROBLEMS: usize = 40;
const MOST_QUOTED: usize = 7;

pub(super) fn top(context: Context) -> Widget {
    let Context { editor, desk, edit_key } = context;
    let ((can_undo, can_redo), unsaved) = (editor.draft.has_steps(), editor.draft.unsaved().len());
    let whose = context.say(if editor.draft.owns(&editor.subject) { "editor.own" } else { "editor.patched" });
    let save = editor.words.say(if unsaved == 0 { "editor.all_saved" } else { "editor.save" }, &[("n", &unsaved)]);
    let buttons = row([
        heading(editor.subject.to_string(), LARGE, Tint::Text),
        text(whose, SMALL, Tint::Quiet).with(|it| it.margin = UiRect::left(px(6))),
        spacer(),
        button_if(can_undo, context.say("editor.undo"), Command::Undo),
        button_if(can_redo, context.say("editor.redo"), Command::Redo),
        button(context.say("editor.snap"), Command::Snap(!editor.snaps)).lit(editor.snaps),
        button_if(unsaved > 0, save, Command::Save).edged((unsaved > 0).then_some(Tint::Gain)),
        button(context.say("editor.story"), Act::Story).lit(desk.shows_story),
        button(context.say("editor.resume"), Act::Resume),
        button(editor.words.say("editor.play", &[("key", &edit_key)]), Act::Play(None)).edged(Tint::Info),
    ]);
    pane(
        UiRect::new(px(MARGIN), px(MARGIN), px(MARGIN), Val::Auto),
        [buttons.with(|it| it.flex_wrap = FlexWrap::NoWrap)],
    )
}

pub(super) fn while_playing(context: Context) -> Widget {
    let back = context.editor.words.say("editor.back", &[("key", &context.edit_key)]);
    let buttons =
        row([button(back, Act::Edit), button(context.say("editor.story"), Act::Story).lit(context.desk.shows_story)]);
    let bar = pane(UiRect::AUTO, [buttons])
        .with(|it| (it.position_type, it.padding) = (PositionType::Relative, px(4).into()));
    row([bar]).at(UiRect::new(px(0), px(0), px(2), Val::Auto)).with(|it| it.justify_content = JustifyContent::Center)
}

pub(super) fn news(context: Context) -> Option<Widget> {
    let (tone, words) = context.editor.news.as_ref()?;
    let tint = match tone {
        Tone::Info => Tint::Info,
        Tone::Gain => Tint::Gain,
        Tone::Danger => Tint::Danger,
    };
    Some(text(words, PLAIN, tint))
}

fn problem(context: Context, Fault { report, place }: &Fault) -> Widget {
    let (kind, tint) =
        if report.is_error() { ("editor.error", Tint::Danger) } else { ("editor.warning", Tint::Chosen) };
    let file = report.path.strip_prefix(&*context.editor.draft.root().to_string_lossy()).unwrap_or(&report.path);
    let advice = format!(
        "{}:{} · {}",
        file.trim_start_matches(['/', '\\']),
        report.line,
        report.help.as_deref().unwrap_or_default()
    );
    let lines = column([
        text(format!("{}: {}", context.say(kind), report.message), PLAIN, tint),
        text(advice, SMALL, Tint::Quiet),
    ]);
    let lines = lines.with(|it| it.row_gap = px(0));
    place.clone().map_or(lines.clone(), |(thing, path)| lines.acts(Act::Show(thing, path)))
}

pub(super) fn bottom(context: Context) -> Widget {
    let Context { editor, desk, edit_key } = context;
    let stamp = editor.stamps.iter().find(|stamp| desk.armed.as_ref() == Some(&stamp.id));
    let hint = match editor.board.ground {
        _ if desk.typing.is_some() => "editor.hint_typing",
        _ if stamp.is_some() => "editor.hint_adding",
        Ground::Nothing => "editor.hint_fields",
        Ground::Paper if editor.subject.folder == Dialogue::FOLDER => "editor.hint_dialogue",
        Ground::Paper => "editor.hint_graph",
        _ if editor.chosen_handle().is_some() => "editor.hint_chosen",
        Ground::Turntable | Ground::Deck => "editor.hint_turntable",
        _ => "editor.hint_world",
    };
    let hint = editor.words.say(hint, &[("name", &stamp.map_or("", |stamp| &stamp.label)), ("key", &edit_key)]);
    let quoted =
        editor.quotation.as_ref().filter(|_| editor.board.ground == Ground::Paper && !editor.chosen.is_empty());
    let lines = quoted.into_iter().flat_map(|quoted| {
        let line = |(number, line)| {
            row([
                text(format!("{number}"), SMALL, Tint::Quiet).with(|it| it.min_width = px(22)),
                text(line, SMALL, Tint::Text)
                    .with(|it| (it.min_width, it.flex_basis, it.flex_grow) = (px(0), px(0), 1.0)),
            ])
        };
        (quoted.line..)
            .zip(quoted.text.lines().map(str::trim))
            .take(MOST_QUOTED)
            .map(line)
            .map(|it| it.with(|it| (it.flex_wrap, it.align_items) = (FlexWrap::NoWrap, AlignItems::Start)))
    });
    let listed = editor.faults.iter().take(MOST_PROBLEMS).map(|fault| problem(context, fault));
    let lists = [
        quoted.map(|it| {
            scroller(format!("line {}", it.line), lines)
                .with(|it| (it.max_height, it.row_gap) = (px(PROBLEMS_HEIGHT), px(0)))
        }),
        (!editor.faults.is_empty())
            .then(|| scroller("problems", listed).with(|it| it.max_height = px(PROBLEMS_HEIGHT))),
        news(context).filter(|_| desk.question.is_none()),
        Some(text(hint, SMALL, Tint::Quiet)),
    ];
    pane(
        UiRect::new(px(LEFT + 2.0 * MARGIN), px(RIGHT + 2.0 * MARGIN), Val::Auto, px(MARGIN)),
        lists.into_iter().flatten(),
    )
}
