//! The card at the top right that says what to do next.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Catalog, Goal, Keymap, Objective, Setup, credits_text, grouped};
use farhaul_draw::{Fonts, Hint, HudPanel, Palette, ViewSet, Weight, key_cap, panel};

/// Jobs listed under the one being followed.
const MOST_OTHERS: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    let is_stale = |objective: Res<Objective>, keymap: Res<Keymap>, palette: Res<Palette>| {
        objective.is_changed() || keymap.is_changed() || palette.is_changed()
    };
    app.add_systems(Update, rebuild.run_if(is_stale).in_set(ViewSet::Overlay));
}

/// What to do now, and how much of it is done.
pub(crate) fn task(goal: &Goal) -> String {
    let count = goal.count.filter(|&(_, needs)| needs > 1);
    let count = count.map(|(has, needs)| format!(" ({}/{})", grouped(has), grouped(needs)));
    goal.stage().text.clone() + &count.unwrap_or_default()
}

#[derive(Component)]
#[require(HudPanel)]
struct Card;

fn rebuild(
    mut commands: Commands,
    cards: Query<Entity, With<Card>>,
    objective: Res<Objective>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    keymap: Res<Keymap>,
) {
    cards.iter().for_each(|card| commands.entity(card).despawn());
    let (heading, title, text, reward) = match objective.first() {
        Some(goal) => {
            let heading = if goal.is_contract { "hud.contract" } else { "hud.mission" };
            (heading, goal.mission.title.as_str(), task(goal), goal.mission.reward)
        }
        None if setup.scene.missions.is_empty() => return,
        None => ("hud.free", catalog.text("hud.free_title"), catalog.say("hud.free_text", &[]), 0),
    };
    let reward = if reward > 0 { credits_text(&catalog, reward) } else { String::new() };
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
                fonts.text(catalog.text(heading), 12.0, Weight::Bold, palette.player),
                fonts.text(&reward, 13.0, Weight::Plain, palette.gain),
            ],
        ));
        card.spawn(fonts.text(title, 15.0, Weight::Bold, palette.text));
        card.spawn(fonts.text(&text, 14.0, Weight::Plain, palette.quiet.mix(&palette.text, 0.5)));
        for other in objective.iter().skip(1).take(MOST_OTHERS) {
            card.spawn(fonts.text(&format!("+ {}", other.mission.title), 12.0, Weight::Plain, palette.quiet));
        }
        card.spawn(Node { margin: UiRect::top(px(4)), column_gap: px(8), ..apart }).with_children(|keys| {
            let taught = objective.first().into_iter().flat_map(|goal| &goal.stage().keys);
            let labels = taught.filter(|&&action| action != Action::Journal).map(|&action| keymap.label(&[action]));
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
