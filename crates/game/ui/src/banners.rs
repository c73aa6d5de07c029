//! Headings across the screen.

use crate::reading::frame_seconds;
use bevy::prelude::*;
use farhaul_core::{Attention, Banner, Began};
use farhaul_draw::{Fonts, HudPanel, Palette, ViewSet, Weight};

const SECONDS: f32 = 7.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (expire, show).chain().in_set(ViewSet::Overlay));
}

/// Seconds left on screen.
#[derive(Component)]
#[require(HudPanel)]
struct Passing(f32);

fn expire(
    mut commands: Commands,
    mut shown: Query<(Entity, &mut Passing)>,
    mut beginnings: MessageReader<Began>,
    attention: Res<Attention>,
    time: Res<Time<Real>>,
) {
    let is_new_game = beginnings.read().count() > 0;
    for (entity, mut passing) in &mut shown {
        passing.0 -= if attention.on_menu { 0.0 } else { frame_seconds(&time) };
        if passing.0 <= 0.0 || is_new_game {
            commands.entity(entity).despawn();
        }
    }
}

fn show(mut commands: Commands, mut banners: MessageReader<Banner>, fonts: Res<Fonts>, palette: Res<Palette>) {
    let Some(Banner(heading, line)) = banners.read().last() else { return };
    let node = Node {
        position_type: PositionType::Absolute,
        top: percent(27),
        width: percent(100),
        padding: UiRect::axes(px(40), px(16)),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    let centred = TextLayout::justify(Justify::Center);
    commands.spawn((
        (Passing(SECONDS), node, BackgroundColor(palette.space.with_alpha(0.9).into())),
        children![
            (fonts.text(heading, 34.0, Weight::Bold, palette.player), centred),
            (fonts.text(line, 17.0, Weight::Plain, palette.text), centred),
        ],
    ));
}
