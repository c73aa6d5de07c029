//! Short announcements, under the title. One that is repeated is shown once, and counted if it is a gain.

use crate::cutscene::Theatre;
use crate::reading::{frame_seconds, is_page_up};
use bevy::prelude::*;
use farhaul_core::{Attention, Notice, Tone};
use farhaul_draw::{Fonts, Menu, Palette, ViewSet, Weight, panel};

const SECONDS: f32 = 5.0;
const MOST_SHOWN: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, show.in_set(ViewSet::Show));
}

#[derive(Component)]
struct Stack;

#[derive(Component)]
struct Toast {
    seconds_left: f32,
    text: String,
    /// How often it has been said while it was up.
    times: u32,
}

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
    theatre: Res<Theatre>,
    menu: Res<Menu>,
    attention: Res<Attention>,
    mut toasts: Query<(Entity, &mut Toast)>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    time: Res<Time<Real>>,
) {
    // A page, or the map, has its words on the left, so only the newest is shown, in the corner that every page leaves free.
    let is_on_page = !theatre.is_open() && is_page_up(&menu);
    let (stack, mut node) = stack.into_inner();
    let (left, top, right, bottom) =
        if is_on_page { (auto(), auto(), px(24), px(20)) } else { (px(20), px(80), auto(), auto()) };
    // Words wrap only within a set width. Off a page, that ends short of the radio.
    let (width, align_items) = if is_on_page { (px(440), AlignItems::End) } else { (px(244), AlignItems::Start) };
    let display = if theatre.is_open() || attention.on_editor { Display::None } else { Display::Flex };
    let wanted = Node { display, left, top, right, bottom, width, align_items, ..node.clone() };
    node.set_if_neq(wanted);
    let mut fresh: Vec<(Tone, Toast)> = Vec::new();
    for Notice(tone, text) in notices.read() {
        let again = fresh.extract_if(.., |(_, toast)| toast.text == *text).next().map(|(_, toast)| toast.times);
        let before = toasts.iter().find(|(_, toast)| toast.text == *text).map(|(_, toast)| toast.times);
        fresh.push((
            *tone,
            Toast { seconds_left: SECONDS, text: text.clone(), times: again.or(before).unwrap_or(0) + 1 },
        ));
    }
    let mut toasts: Vec<_> = toasts.iter_mut().collect();
    toasts.sort_by(|a, b| b.1.seconds_left.total_cmp(&a.1.seconds_left));
    for (index, (entity, mut toast)) in toasts.into_iter().enumerate() {
        toast.seconds_left -= if theatre.is_open() { 0.0 } else { frame_seconds(&time) };
        let is_repeated = fresh.iter().any(|(_, new)| new.text == toast.text);
        if toast.seconds_left <= 0.0 || is_repeated || index >= if is_on_page { 1 } else { MOST_SHOWN } {
            commands.entity(entity).despawn();
        }
    }
    for (tone, toast) in fresh {
        let text = if toast.times > 1 && tone == Tone::Gain {
            format!("{} ×{}", toast.text, toast.times)
        } else {
            toast.text.clone()
        };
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
            fonts.text(sign, 10.0, Weight::Bold, palette.tone(tone)),
            fonts.text(&text, 14.0, Weight::Plain, palette.text)
        ];
        commands.spawn((toast, ChildOf(stack), panel(node), words));
    }
}
