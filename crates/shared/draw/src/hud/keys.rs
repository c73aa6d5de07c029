//! The prompt, and the bar of keys under it.

use super::{Hint, Readout, key_cap};
use crate::panel::{RADAR_ROOM, STATUS_ROOM};
use crate::{Fonts, HudPanel, Palette, Screen, Stage, ViewSet, Weight, panel};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Attention, Controls, Keymap, Offer, Prompt, Whereabouts};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (click_prompt, show, fit).chain().in_set(ViewSet::Show));
}

/// Holds what it last showed, so that it is rebuilt only on a change.
#[derive(Component, Default)]
struct KeyBar {
    hints: Vec<Hint>,
    offer: Option<Offer>,
    /// In physical pixels. A wider bar may hold hints that were left out.
    width: f32,
}

#[derive(Component)]
struct PromptPanel;

/// The row of hints.
#[derive(Component)]
struct Keys;

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(STATUS_ROOM),
        right: px(RADAR_ROOM),
        bottom: px(18),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(12),
        // A row that is too long takes a frame or two to fit.
        overflow: Overflow::clip_x(),
        ..default()
    };
    commands.spawn((KeyBar::default(), HudPanel, node));
}

fn show(
    mut commands: Commands,
    bar: Single<(Entity, &mut KeyBar, &ComputedNode)>,
    prompts: Query<Entity, With<PromptPanel>>,
    rows: Query<Entity, With<Keys>>,
    readout: Res<Readout>,
    prompt: Res<Prompt>,
    stage: Res<Stage>,
    whereabouts: Res<Whereabouts>,
    keymap: Res<Keymap>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    let (entity, mut bar, node) = bar.into_inner();
    let width = node.size().x;
    let offer = prompt.0.as_ref().filter(|_| !readout.muted && stage.settled_in(whereabouts.mode()));
    let is_restyled = bar.width != width || keymap.is_changed() || palette.is_changed();
    let (is_new_offer, has_new_hints) = (bar.offer.as_ref() != offer, bar.hints != readout.hints);
    if !(is_restyled || is_new_offer || has_new_hints) {
        return;
    }
    *bar = KeyBar { hints: readout.hints.clone(), offer: offer.cloned(), width };
    let row = |gap| Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() };

    // Each part is rebuilt by itself: a prompt may change in every frame, and the row takes several to fit.
    if is_restyled || is_new_offer {
        prompts.iter().for_each(|old| commands.entity(old).despawn());
        if let Some(offer) = offer {
            let color = if offer.ready { palette.player } else { palette.quiet };
            let (padding, border) = (UiRect::axes(px(14), px(9)), UiRect::all(px(1.5)));
            let node = Node { padding, border, max_width: percent(100), ..row(10) };
            let mut prompt = commands.spawn((PromptPanel, panel(node), BorderColor::all(color)));
            if offer.ready {
                prompt.with_child(key_cap(&keymap.label(&[Action::Interact]), color, &fonts, &palette));
            }
            let prompt = prompt.with_child(fonts.text(&offer.text, 16.0, Weight::Bold, palette.text)).id();
            commands.entity(entity).insert_child(0, prompt);
        }
    }
    if is_restyled || has_new_hints {
        rows.iter().for_each(|old| commands.entity(old).despawn());
        if !readout.hints.is_empty() {
            let node = Node { padding: UiRect::axes(px(14), px(8)), flex_shrink: 0.0, ..row(12) };
            commands.spawn((Keys, panel(node), ChildOf(entity))).with_children(|keys| {
                for hint in readout.hints.iter().filter_map(|hint| hint.bundle(&keymap, &fonts, &palette)) {
                    keys.spawn(Node { flex_shrink: 0.0, ..default() }).with_child(hint);
                }
            });
        }
    }
}

/// A click on the prompt does what its key does.
fn click_prompt(
    prompt: Single<(&ComputedNode, &UiGlobalTransform), With<PromptPanel>>,
    buttons: Res<ButtonInput<MouseButton>>,
    attention: Res<Attention>,
    screen: Res<Screen>,
    mut controls: ResMut<Controls>,
) {
    let is_over = screen.cursor.is_some_and(|cursor| screen.area_of(prompt.0, prompt.1).contains(cursor));
    if is_over && buttons.just_pressed(MouseButton::Left) && !attention.on_menu {
        controls.tap(Action::Interact);
    }
}

/// The row never wraps. If it is too long it shrinks, and if that would make it too small it loses its first hint:
/// those are the keys for moving, which a player learns soonest.
fn fit(
    mut commands: Commands,
    bar: Single<&ComputedNode, With<KeyBar>>,
    keys: Single<(&ComputedNode, &Children, &mut UiTransform), With<Keys>>,
) {
    const SMALLEST: f32 = 0.82;
    let (row, hints, mut transform) = keys.into_inner();
    let share = (bar.size().x / row.size().x.max(1.0)).min(1.0);
    match hints[..] {
        [first, _, ..] if share < SMALLEST && bar.size().x > 0.0 => commands.entity(first).despawn(),
        _ => _ = transform.set_if_neq(UiTransform::from_scale(Vec2::splat(share.max(SMALLEST)))),
    }
}
