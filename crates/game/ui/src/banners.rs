//! Headings across the screen.

use crate::objective::CARD_ROOM;
use crate::reading::frame_seconds;
use bevy::prelude::*;
use farhaul_core::{Attention, Banner, Began, Mode};
use farhaul_draw::{Fonts, HudPanel, Palette, Stage, ViewSet, Weight};

const SECONDS: f32 = 7.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (expire, show).chain().in_set(ViewSet::Overlay));
}

/// Seconds left on screen.
#[derive(Component)]
#[require(HudPanel)]
pub(crate) struct BannerShown(f32);

fn expire(
    mut commands: Commands,
    mut shown: Query<(Entity, &mut BannerShown)>,
    mut beginnings: MessageReader<Began>,
    attention: Res<Attention>,
    time: Res<Time<Real>>,
) {
    let is_new_game = beginnings.read().count() > 0;
    for (entity, mut banner) in &mut shown {
        banner.0 -= if attention.on_menu { 0.0 } else { frame_seconds(&time) };
        if banner.0 <= 0.0 || is_new_game {
            commands.entity(entity).despawn();
        }
    }
}

fn show(
    mut commands: Commands,
    mut banners: MessageReader<Banner>,
    stage: Res<Stage>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    let Some(Banner(heading, line)) = banners.read().last() else { return };
    let mut node = Node {
        position_type: PositionType::Absolute,
        top: percent(27),
        width: percent(100),
        padding: UiRect::axes(px(40), px(16)),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    // On a planet it keeps to the sky below the radio, as what it announces is on the horizon.
    if stage.mode() == Mode::Planet {
        (node.top, node.left, node.right, node.width) = (percent(17), px(CARD_ROOM), px(CARD_ROOM), Val::Auto);
        (node.padding, node.border_radius) = (UiRect::axes(px(20), px(6)), BorderRadius::all(px(10)));
    }
    let centred = TextLayout::justify(Justify::Center);
    let mut banner =
        commands.spawn((BannerShown(SECONDS), node, BackgroundColor(palette.space.with_alpha(0.9).into())));
    banner.with_child((fonts.text(heading, 34.0, Weight::Bold, palette.player), centred));
    if !line.is_empty() {
        banner.with_child((fonts.text(line, 17.0, Weight::Plain, palette.text), centred));
    }
}
