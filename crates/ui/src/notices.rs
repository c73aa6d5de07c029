//! Short announcements, under the title.

use bevy::prelude::*;
use farhaul_core::{Notice, Tone};
use farhaul_draw::{Fonts, Palette, ViewSet, Weight, panel};

const SECONDS: f32 = 5.0;
const MOST_SHOWN: usize = 5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, show.in_set(ViewSet::Show));
}

#[derive(Component)]
struct Stack;

/// Seconds left.
#[derive(Component)]
struct Toast(f32);

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(20),
        top: px(80),
        max_width: px(340),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Start,
        row_gap: px(6),
        ..default()
    };
    commands.spawn((Stack, node));
}

fn show(
    mut commands: Commands,
    mut notices: MessageReader<Notice>,
    stack: Single<Entity, With<Stack>>,
    mut toasts: Query<(Entity, &mut Toast)>,
    (fonts, palette, time): (Res<Fonts>, Res<Palette>, Res<Time<Real>>),
) {
    let mut toasts: Vec<_> = toasts.iter_mut().collect();
    toasts.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    for (index, (entity, mut toast)) in toasts.into_iter().enumerate() {
        toast.0 -= time.delta_secs();
        if toast.0 <= 0.0 || index >= MOST_SHOWN {
            commands.entity(entity).despawn();
        }
    }
    for Notice(tone, text) in notices.read() {
        let sign = match tone {
            Tone::Info => "●",
            Tone::Gain => "▲",
            Tone::Danger => "⚠",
        };
        let node = Node {
            padding: UiRect::axes(px(12), px(7)),
            column_gap: px(8),
            align_items: AlignItems::Center,
            ..default()
        };
        let words = children![
            fonts.text(sign, 10.0, Weight::Bold, palette.tone(*tone)),
            fonts.text(text, 14.0, Weight::Plain, palette.text)
        ];
        commands.spawn((Toast(SECONDS), ChildOf(*stack), panel(&palette, node), words));
    }
}
