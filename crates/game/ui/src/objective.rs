//! The card at the top right that says what to do next.

use crate::goals::{Countdown, GoalWords};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{CargoHold, Consignments, Goal, Keymap, Objective, Player, Setup, credits_text};
use farhaul_draw::{Fonts, Hint, HudPanel, Palette, Translated, ViewSet, Weight, key_cap, panel};

/// Jobs listed under the one being followed, and the most of that one's tasks.
const MOST_OTHERS: usize = 3;
const MOST_TASKS: usize = 6;

/// Pixels from the right of the window that other things leave to the card.
pub(crate) const CARD_ROOM: f32 = 336.0;

pub(crate) fn plugin(app: &mut App) {
    let is_stale = |words: Res<CardWords>, keymap: Res<Keymap>, palette: Res<Palette>| {
        words.is_changed() || keymap.is_changed() || palette.is_changed()
    };
    app.init_resource::<CardWords>()
        .add_systems(Update, (word, rebuild.run_if(is_stale)).chain().in_set(ViewSet::Overlay));
}

#[derive(Component)]
#[require(HudPanel)]
struct Card;

/// All that the card says. With no heading there is no card.
#[derive(Resource, Default, PartialEq)]
struct CardWords {
    heading: String,
    reward: String,
    /// The traits and the condition of what is to be delivered.
    load: Option<String>,
    title: String,
    countdown: Option<Countdown>,
    /// Each with whether it is a side goal.
    tasks: Vec<(String, bool)>,
    others: Vec<(String, Option<Countdown>)>,
    keys: Vec<Action>,
}

fn word(
    objective: Res<Objective>,
    goals: GoalWords,
    setup: Res<Setup>,
    consignments: Res<Consignments>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Translated>,
    mut card: ResMut<CardWords>,
) {
    let plain = |heading: &str, title: String, lines: Vec<String>| CardWords {
        heading: catalog.say(heading, &[]),
        title,
        tasks: lines.into_iter().map(|line| (line, false)).collect(),
        ..default()
    };
    let mut jobs = objective.by_job();
    let to_retry = goals.failures().find(|(_, mission, _)| mission.after_failure.is_empty());
    card.set_if_neq(match (jobs.next(), to_retry) {
        (Some(followed), _) => {
            let Goal { mission, is_contract, .. } = &followed[0];
            let owed = consignments.iter().find(|it| it.job == followed[0].job);
            let load = owed.filter(|it| hold.count(&it.cargo) > 0).and_then(|it| {
                let (traits, condition) = (catalog.traits_text(catalog.get(&it.cargo)?), hold.condition(&it.cargo));
                Some(format!("{traits}  {:.0}%", condition * 100.0)).filter(|_| !traits.is_empty())
            });
            // Crates that have yet to be bought or fetched are not lost.
            let reward = owed
                .filter(|it| load.is_some() || hold.loaded(&it.cargo) + hold.dropped(&it.cargo) > 0)
                .map_or(mission.reward, |it| it.prospect);
            let mut others: Vec<_> = jobs.map(|job| (&job[0].mission.title, goals.soonest(job))).collect();
            // No clock that is running out may be left off the card.
            others.sort_by_key(|(_, countdown)| std::cmp::Reverse(countdown.as_ref().map(|it| it.is_near)));
            CardWords {
                heading: match () {
                    _ if *is_contract => catalog.say("hud.contract", &[]),
                    _ if mission.is_encounter => catalog.say("hud.encounter", &[]),
                    _ => catalog.say("hud.mission", &[]),
                },
                reward: if mission.reward > 0 { credits_text(&catalog, reward) } else { String::new() },
                load,
                title: mission.title.clone(),
                countdown: goals.countdown(followed),
                tasks: goals.tasks(followed),
                others: others
                    .into_iter()
                    .take(MOST_OTHERS)
                    .map(|(title, time)| (format!("+ {title}"), time))
                    .collect(),
                keys: followed
                    .iter()
                    .map(Goal::stage)
                    .filter(|it| !it.is_side_goal())
                    .map(|it| &it.keys)
                    .find(|keys| !keys.is_empty())
                    .cloned()
                    .unwrap_or_default(),
            }
        }
        (None, Some((_, mission, why))) => {
            plain("hud.failed", goals.facts.fill(&mission.title), vec![why.clone(), catalog.say("failure.retry", &[])])
        }
        (None, None) if setup.scene.missions.is_empty() => CardWords::default(),
        (None, None) => plain("hud.free", catalog.say("hud.free_title", &[]), vec![catalog.say("hud.free_text", &[])]),
    });
}

fn rebuild(
    mut commands: Commands,
    cards: Query<Entity, With<Card>>,
    words: Res<CardWords>,
    catalog: Res<Translated>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    keymap: Res<Keymap>,
) {
    cards.iter().for_each(|card| commands.entity(card).despawn());
    if words.heading.is_empty() {
        return;
    }
    let card = Node {
        position_type: PositionType::Absolute,
        top: px(20),
        right: px(20),
        width: px(304),
        padding: UiRect::new(px(18), px(14), px(11), px(12)),
        flex_direction: FlexDirection::Column,
        row_gap: px(4),
        ..default()
    };
    let stripe = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        bottom: px(0),
        width: px(4),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let apart = Node { justify_content: JustifyContent::SpaceBetween, align_items: AlignItems::Center, ..default() };
    commands.spawn((Card, panel(card))).with_children(|card| {
        card.spawn((stripe, BackgroundColor(palette.player.into())));
        card.spawn((
            apart.clone(),
            children![
                fonts.text(&words.heading, 12.0, Weight::Bold, palette.player),
                fonts.text(&words.reward, 13.0, Weight::Plain, palette.gain),
            ],
        ));
        let timed =
            |card: &mut ChildSpawnerCommands, text: &str, countdown: &Option<Countdown>, size, weight, color| {
                let mut row = card.spawn((
                    Node { column_gap: px(10), ..apart.clone() },
                    children![fonts.text(text, size, weight, color)],
                ));
                if let Some(Countdown { text, is_near }) = countdown {
                    let clock =
                        fonts.text(text, size, Weight::Bold, if *is_near { palette.danger } else { palette.info });
                    row.with_child((Node { flex_shrink: 0.0, ..default() }, children![clock]));
                }
            };
        timed(card, &words.title, &words.countdown, 15.0, Weight::Bold, palette.text);
        for (task, is_side_goal) in words.tasks.iter().take(MOST_TASKS) {
            let (size, color) = if *is_side_goal { (13.0, palette.gain) } else { (14.0, palette.text) };
            card.spawn(fonts.text(task, size, Weight::Plain, palette.quiet.mix(&color, 0.5)));
        }
        if let Some(load) = &words.load {
            card.spawn(fonts.text(load, 12.0, Weight::Bold, palette.info));
        }
        for (title, countdown) in &words.others {
            timed(card, title, countdown, 12.0, Weight::Plain, palette.quiet);
        }
        card.spawn(Node { margin: UiRect::top(px(4)), column_gap: px(8), ..apart }).with_children(|keys| {
            let labels =
                words.keys.iter().filter(|&&action| action != Action::Journal).map(|&action| keymap.label(&[action]));
            let row = Node { column_gap: px(4), row_gap: px(4), flex_wrap: FlexWrap::Wrap, ..default() };
            keys.spawn(row).with_children(|taught| {
                for label in labels.filter(|label| !label.is_empty()) {
                    taught.spawn(key_cap(&label, palette.player, &fonts, &palette));
                }
            });
            if let Some(hint) =
                Hint::bound(&catalog, &[Action::Journal], "key.journal").bundle(&keymap, &fonts, &palette)
            {
                keys.spawn(hint);
            }
        });
    });
}
