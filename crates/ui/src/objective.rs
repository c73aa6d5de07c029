//! The card at the top right that says what to do next.

use bevy::prelude::*;
use farhaul_core::{Catalog, Objective, Setup, grouped};
use farhaul_draw::{Fonts, Palette, ViewSet, Weight, panel};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, rebuild.run_if(resource_changed::<Objective>).in_set(ViewSet::Show));
}

#[derive(Component)]
struct Card;

fn rebuild(
    mut commands: Commands,
    cards: Query<Entity, With<Card>>,
    (objective, setup, catalog): (Res<Objective>, Res<Setup>, Res<Catalog>),
    (fonts, palette): (Res<Fonts>, Res<Palette>),
) {
    cards.iter().for_each(|card| commands.entity(card).despawn());
    let (heading, title, text, reward) = match &objective.0 {
        Some(goal) => (catalog.text("hud.contract"), goal.title.as_str(), goal.text.as_str(), goal.reward),
        None if setup.scene.missions.is_empty() => return,
        None => (catalog.text("hud.free"), catalog.text("hud.free_title"), catalog.text("hud.free_text"), 0),
    };
    let reward = if reward > 0 { catalog.say("unit.credits", &[("n", &grouped(reward))]) } else { String::new() };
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
    commands.spawn((
        Card,
        panel(&palette, card),
        children![
            (stripe, BackgroundColor(palette.player.into())),
            (
                Node { justify_content: JustifyContent::SpaceBetween, align_items: AlignItems::Center, ..default() },
                children![
                    fonts.text(heading, 11.0, Weight::Bold, palette.player),
                    fonts.text(&reward, 13.0, Weight::Plain, palette.gain),
                ],
            ),
            fonts.text(title, 15.0, Weight::Bold, palette.text),
            fonts.text(text, 13.0, Weight::Plain, palette.quiet.mix(&palette.text, 0.15)),
        ],
    ));
}
