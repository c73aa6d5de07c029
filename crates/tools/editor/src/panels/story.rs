//! The story as it runs: missions, why their stages are not done, flags and counters.

use super::chooser::Question;
use super::widget::{LARGE, PLAIN, SMALL, Tint, Widget, button, column, heading, plate, row, scroller, spacer, text};
use super::{Context, bars};
use crate::desk::{Act, Desk};
use bevy::prelude::*;
use farhaul_authoring::{Reference, Thing, ValuePath, quoted};
use farhaul_career::Reason;
use farhaul_content::{Condition, Id, Mission};
use farhaul_core::{Goal, Objective, Progress};
use farhaul_draw::Translated;

/// Changes that are listed.
const MOST_LATELY: usize = 8;
const MOST_FLAGS: usize = 120;

/// What the panel shows that the game does not keep.
#[derive(Default)]
pub(crate) struct Story {
    reasons: Vec<Reason>,
    /// The newest first.
    lately: Vec<String>,
    before: Option<Progress>,
}

pub(crate) fn watch(world: &mut World) {
    let reasons = if world.resource::<Desk>().shows_story { Reason::all(world) } else { Vec::new() };
    world.resource_scope(|world, mut desk: Mut<Desk>| {
        let (now, content, story) = (world.resource::<Progress>(), world.resource::<Translated>(), &mut desk.story);
        story.reasons = reasons;
        let Some(before) = story.before.replace(now.clone()) else { return };
        let say = |key, name: &dyn std::fmt::Display, value: &dyn std::fmt::Display| {
            content.say(key, &[("name", name), ("value", value)])
        };
        let stages = now.stages.iter().filter(|(id, stage)| before.stages.get(*id) != Some(stage) && !stage.is_empty());
        let counters =
            now.counters.keys().chain(before.counters.keys().filter(|name| !now.counters.contains_key(*name)));
        let changes = (now.flags.difference(&before.flags).map(|flag| say("editor.was_set", flag, &"")))
            .chain(before.flags.difference(&now.flags).map(|flag| say("editor.was_cleared", flag, &"")))
            .chain(
                counters
                    .filter(|name| now.counter(name) != before.counter(name))
                    .map(|it| say("editor.became", it, &now.counter(it))),
            )
            .chain(now.done.iter().filter(|id| !before.done.contains(id)).map(|id| say("editor.was_done", id, &"")))
            .chain(
                now.failed
                    .iter()
                    .filter(|(id, _)| !before.failed.contains_key(*id))
                    .map(|(id, why)| say("editor.has_failed", id, why)),
            )
            .chain(stages.map(|(id, stage)| say("editor.reached", id, stage)));
        changes.for_each(|change| story.lately.insert(0, change));
        story.lately.truncate(MOST_LATELY);
    });
}

pub(super) fn panel(context: Context, progress: &Progress, objective: &Objective) -> Vec<Widget> {
    let (ask, apply) = (|question| Act::Ask(question, String::new()), |effect: String| Act::Apply(vec![effect]));
    let section = |key, lines: Vec<Widget>| {
        (!lines.is_empty()).then(|| column([heading(context.say(key), PLAIN, Tint::Info)].into_iter().chain(lines)))
    };
    let flag = |flag: &String| button(format!("{flag} ×"), apply(format!("Clear({})", quoted(flag))));
    let counter = |(name, value): (&String, &i64)| {
        let step = |by: i8, words| button(words, apply(format!("Count({}, {by})", quoted(name))));
        row([
            text(name, PLAIN, Tint::Text),
            spacer(),
            step(-1, "−"),
            text(value.to_string(), PLAIN, Tint::Text),
            step(1, "+"),
        ])
    };
    let listed = |ids: Vec<&str>| Vec::from_iter((!ids.is_empty()).then(|| text(ids.join(", "), SMALL, Tint::Quiet)));
    let flags = (!progress.flags.is_empty()).then(|| row(progress.flags.iter().take(MOST_FLAGS).map(flag)));
    let missions = objective.by_job().map(|goals| mission(context, goals));
    let sections = [
        section("editor.under_way", missions.collect()).or(Some(text(
            context.say("editor.no_missions"),
            PLAIN,
            Tint::Quiet,
        ))),
        section("editor.lately", context.desk.story.lately.iter().map(|line| text(line, SMALL, Tint::Text)).collect()),
        section("editor.flags", Vec::from_iter(flags)),
        section("editor.counters", progress.counters.iter().take(MOST_FLAGS).map(counter).collect()),
        section("editor.done", listed(progress.done.iter().map(Id::as_str).collect())),
        section("editor.failed", listed(progress.failed.keys().map(Id::as_str).collect())),
    ];
    let buttons = row([
        button(context.say("editor.start_mission"), ask(Question::Mission)),
        button(context.say("editor.any_effect"), ask(Question::Effect)),
    ]);
    let news = bars::news(context).filter(|_| context.desk.is_playing && context.desk.question.is_none());
    let list = scroller("story", sections.into_iter().flatten()).with(|it| it.row_gap = px(10));
    [heading(context.say("editor.the_story"), LARGE, Tint::Text), buttons, list].into_iter().chain(news).collect()
}

fn mission(context: Context, goals: &[Goal]) -> Widget {
    let (written, reasons) =
        (&goals[0].mission, context.desk.story.reasons.iter().filter(|reason| reason.job == goals[0].job));
    let id = reasons.clone().find_map(|reason| reason.mission.as_ref());
    let show =
        |id: &Id<Mission>| Act::Show(Thing::of::<Mission>(id.as_str()), ValuePath::from("stages").item(goals[0].index));
    let title = row([heading(&written.title, PLAIN, Tint::Text), spacer()]
        .into_iter()
        .chain(id.map(|id| button(context.say("editor.graph"), show(id)))));
    let stages = written.stages.iter().enumerate().map(|(index, stage)| {
        let chip = plate([text(&stage.id, SMALL, Tint::Text)]).lit(goals.iter().any(|goal| goal.index == index));
        id.map_or(chip.clone(), |id| {
            chip.acts(Act::Apply(vec![format!("Goto({}, {})", quoted(id.as_str()), quoted(&stage.id))]))
        })
    });
    let waits = goals.iter().flat_map(|goal| {
        let waiting = context.editor.words.say("editor.waits_for", &[("stage", &goal.stage().id)]);
        [text(waiting, SMALL, Tint::Quiet)]
            .into_iter()
            .chain(reasons.clone().filter(|it| it.stage == goal.index).map(|it| reason(context, it, goal)))
    });
    column([title, row(stages)].into_iter().chain(waits))
}

fn reason(context: Context, reason: &Reason, goal: &Goal) -> Widget {
    let written = format!("{:?}", reason.condition);
    let name = written.split('(').next().unwrap_or_default();
    let stage = goal.stage();
    let words = match &reason.condition {
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => name.to_owned(),
        Condition::Arrived | Condition::Used | Condition::Delivered => {
            let marks = stage.place.iter().map(Id::as_str).chain(stage.spot.as_deref().filter(|_| name != "Arrived"));
            format!("{name} · {}", Vec::from_iter(marks).join(", "))
        }
        _ => written.clone(),
    };
    let count =
        reason.count.map(|(has, needs)| context.editor.words.say("editor.so_far", &[("has", &has), ("needs", &needs)]));
    let (sign, tint) = if reason.is_true { ("✓", Tint::Gain) } else { ("✗", Tint::Danger) };
    let variants = Reference::get().declarations.get("Condition").into_iter().flat_map(|it| &it.variants);
    let meaning = variants
        .filter(|variant| variant.name == name && !reason.is_true)
        .map(|it| text(it.meaning.replace('`', ""), SMALL, Tint::Quiet));
    let line = text(format!("{sign} {words}  {}", count.unwrap_or_default()), PLAIN, tint);
    column([line].into_iter().chain(meaning))
        .with(|it| (it.row_gap, it.padding) = (px(0), UiRect::left(px(10.0 * reason.depth as f32))))
}
