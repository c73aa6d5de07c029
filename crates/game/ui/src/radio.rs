//! What is said over the radio, a line at a time, and banners.

use bevy::prelude::*;
use farhaul_core::{Attention, Banner, Began, Radio};
use farhaul_draw::{Fonts, HudPanel, Palette, ViewSet, Weight, linear, panel};
use std::collections::VecDeque;

/// An unhurried reader's pace, and the seconds that it takes to notice a line.
const LETTERS_A_SECOND: f32 = 15.0;
const NOTICING: f32 = 2.5;
/// The share of a line's time that it gets while others wait.
const HURRIED: f32 = 0.6;
const BANNER_SECONDS: f32 = 7.0;
/// Older lines than these are skipped. The journal has them all.
const MOST_WAITING: usize = 6;
/// Seconds. A stall must not use up the time to read.
const LONGEST_FRAME: f32 = 0.25;

pub(crate) fn plugin(app: &mut App) {
    let show = (forget.run_if(on_message::<Began>), expire, show_radio, show_banner).chain();
    app.init_resource::<Waiting>().add_systems(Update, show.in_set(ViewSet::Overlay));
}

#[derive(Resource, Default)]
struct Waiting(VecDeque<Radio>);

/// Seconds left on screen.
#[derive(Component)]
#[require(HudPanel)]
struct Passing(f32);

#[derive(Component)]
struct Speaking;

fn forget(mut commands: Commands, shown: Query<Entity, With<Passing>>, mut waiting: ResMut<Waiting>) {
    shown.iter().for_each(|entity| commands.entity(entity).despawn());
    waiting.0.clear();
}

fn expire(
    mut commands: Commands,
    mut shown: Query<(Entity, &mut Passing, Has<Speaking>)>,
    attention: Res<Attention>,
    waiting: Res<Waiting>,
    time: Res<Time<Real>>,
) {
    for (entity, mut passing, is_radio) in shown.iter_mut().filter(|_| !attention.on_menu) {
        passing.0 -=
            time.delta_secs().min(LONGEST_FRAME) / if is_radio && !waiting.0.is_empty() { HURRIED } else { 1.0 };
        if passing.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn show_radio(
    mut commands: Commands,
    mut lines: MessageReader<Radio>,
    mut waiting: ResMut<Waiting>,
    speaking: Query<(), With<Speaking>>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    waiting.0.extend(lines.read().cloned());
    let surplus = waiting.0.len().saturating_sub(MOST_WAITING);
    waiting.0.drain(..surplus);
    let Some(line) = waiting.0.pop_front_if(|_| speaking.is_empty()) else { return };
    // Between the title and the objective card.
    let room = Node {
        position_type: PositionType::Absolute,
        top: px(20),
        left: px(270),
        right: px(336),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let node = Node {
        max_width: px(520),
        padding: UiRect::axes(px(16), px(10)),
        flex_direction: FlexDirection::Column,
        row_gap: px(3),
        ..default()
    };
    let words = children![
        fonts.text(&format!("● {}", line.name), 13.0, Weight::Bold, linear(line.color).mix(&palette.text, 0.4)),
        fonts.text(&line.text, 15.0, Weight::Plain, palette.text),
    ];
    let seconds = NOTICING + line.text.chars().count() as f32 / LETTERS_A_SECOND;
    commands.spawn((Speaking, Passing(seconds), room, children![(panel(node), words)]));
}

fn show_banner(mut commands: Commands, mut banners: MessageReader<Banner>, fonts: Res<Fonts>, palette: Res<Palette>) {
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
        (Passing(BANNER_SECONDS), node, BackgroundColor(palette.space.with_alpha(0.9).into())),
        children![
            (fonts.text(heading, 34.0, Weight::Bold, palette.player), centred),
            (fonts.text(line, 17.0, Weight::Plain, palette.text), centred),
        ],
    ));
}
