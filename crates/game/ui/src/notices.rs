//! Short announcements, under the title.

use bevy::prelude::*;
use farhaul_core::{Notice, Tone};
use farhaul_draw::{Fonts, Frame, Menu, Palette, ViewSet, Weight, panel};

const SECONDS: f32 = 5.0;
const MOST_SHOWN: usize = 5;
/// Seconds. A stall must not use up the time to read.
const LONGEST_FRAME: f32 = 0.25;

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
        flex_direction: FlexDirection::Column,
        row_gap: px(6),
        ..default()
    };
    commands.spawn((Stack, node, GlobalZIndex(2)));
}

fn show(
    mut commands: Commands,
    mut notices: MessageReader<Notice>,
    stack: Single<(Entity, &mut Node), With<Stack>>,
    menu: Res<Menu>,
    mut toasts: Query<(Entity, &mut Toast)>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    time: Res<Time<Real>>,
) {
    // A page has its words on the left, so only the newest is shown, in the corner that every page leaves free.
    let is_on_page = menu.on_screen().is_some_and(|(page, _)| page.frame != Frame::Speech);
    let (stack, mut node) = stack.into_inner();
    let (left, top, right, bottom) =
        if is_on_page { (auto(), auto(), px(24), px(20)) } else { (px(20), px(80), auto(), auto()) };
    // Words wrap only within a set width. Off a page, that ends short of the radio.
    let (width, align_items) = if is_on_page { (px(440), AlignItems::End) } else { (px(244), AlignItems::Start) };
    let wanted = Node { left, top, right, bottom, width, align_items, ..node.clone() };
    node.set_if_neq(wanted);
    let mut toasts: Vec<_> = toasts.iter_mut().collect();
    toasts.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    for (index, (entity, mut toast)) in toasts.into_iter().enumerate() {
        toast.0 -= time.delta_secs().min(LONGEST_FRAME);
        if toast.0 <= 0.0 || index >= if is_on_page { 1 } else { MOST_SHOWN } {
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
            max_width: percent(100),
            padding: UiRect::axes(px(12), px(7)),
            column_gap: px(8),
            align_items: AlignItems::Center,
            ..default()
        };
        let words = children![
            fonts.text(sign, 10.0, Weight::Bold, palette.tone(*tone)),
            fonts.text(text, 14.0, Weight::Plain, palette.text)
        ];
        commands.spawn((Toast(SECONDS), ChildOf(stack), panel(node), words));
    }
}
