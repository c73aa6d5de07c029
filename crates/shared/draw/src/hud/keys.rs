//! The prompt, and the bar of keys under it.

use super::{Hint, Readout, key_cap};
use crate::panel::{RADAR_ROOM, STATUS_ROOM};
use crate::{Fonts, HudPanel, Palette, Stage, ViewSet, Weight, panel};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Keymap, Offer, Prompt, Whereabouts};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, show.in_set(ViewSet::Show));
}

/// Holds what it last showed, so that it is rebuilt only on a change.
#[derive(Component, Default)]
struct KeyBar {
    hints: Vec<Hint>,
    offer: Option<Offer>,
}

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(STATUS_ROOM),
        right: px(RADAR_ROOM),
        bottom: px(18),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(12),
        ..default()
    };
    commands.spawn((KeyBar::default(), HudPanel, node));
}

fn show(
    mut commands: Commands,
    bar: Single<(Entity, &mut KeyBar)>,
    readout: Res<Readout>,
    prompt: Res<Prompt>,
    stage: Res<Stage>,
    whereabouts: Res<Whereabouts>,
    keymap: Res<Keymap>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    let (entity, mut bar) = bar.into_inner();
    let offer = prompt.0.as_ref().filter(|_| !readout.muted && stage.settled_in(whereabouts.mode()));
    if bar.hints == readout.hints && bar.offer.as_ref() == offer && !keymap.is_changed() && !palette.is_changed() {
        return;
    }
    *bar = KeyBar { hints: readout.hints.clone(), offer: offer.cloned() };
    let row = |gap| Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() };

    let mut entity = commands.entity(entity);
    entity.despawn_children().with_children(|column| {
        if let Some(offer) = offer {
            let color = if offer.ready { palette.player } else { palette.quiet };
            let node = Node { padding: UiRect::axes(px(14), px(9)), border: UiRect::all(px(1.5)), ..row(10) };
            column.spawn((panel(node), BorderColor::all(color))).with_children(|prompt| {
                if offer.ready {
                    prompt.spawn(key_cap(&keymap.label(&[Action::Interact]), color, &fonts, &palette));
                }
                prompt.spawn(fonts.text(&offer.text, 16.0, Weight::Bold, palette.text));
            });
        }
        if !readout.hints.is_empty() {
            let node = Node {
                padding: UiRect::axes(px(14), px(8)),
                flex_wrap: FlexWrap::Wrap,
                justify_content: JustifyContent::Center,
                row_gap: px(6),
                ..row(16)
            };
            column.spawn(panel(node)).with_children(|keys| {
                for hint in readout.hints.iter().filter_map(|hint| hint.bundle(&keymap, &fonts, &palette)) {
                    keys.spawn(hint);
                }
            });
        }
    });
}
