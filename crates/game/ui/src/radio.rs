//! What is said over the radio. A line waits only a moment for the one before it, and then goes under that.

use crate::banners::BannerShown;
use crate::objective::CARD_ROOM;
use crate::reading::{frame_seconds, seconds_to_read};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::Mood;
use farhaul_core::{Attention, Began, Radio};
use farhaul_draw::{Fonts, Palette, Stage, Studio, ViewSet, Weight, linear, panel};
use std::collections::VecDeque;

/// Seconds that it takes to notice a line.
const NOTICING: f32 = 2.5;
/// Seconds from one line's coming to the next's, at least.
const PAUSE: f32 = 2.0;
const MOST_SHOWN: usize = 2;
/// Older lines than these are skipped. The journal has them all.
const MOST_WAITING: usize = 6;
/// Pixels.
const PORTRAIT: f32 = 54.0;

pub(crate) fn plugin(app: &mut App) {
    let show = (forget.run_if(on_message::<Began>), expire, show).chain();
    app.init_resource::<Waiting>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (show.in_set(ViewSet::Overlay), keep_off_pages.in_set(ViewSet::Show)));
}

#[derive(Resource, Default)]
struct Waiting {
    lines: VecDeque<Radio>,
    /// Seconds until the next may come.
    pause: f32,
}

#[derive(Component)]
struct Stack;

/// Seconds left on screen.
#[derive(Component)]
struct Passing(f32);

fn spawn(mut commands: Commands) {
    // Between the title and the objective card.
    let room = Node {
        position_type: PositionType::Absolute,
        top: px(20),
        left: px(270),
        right: px(CARD_ROOM),
        max_width: px(560),
        margin: UiRect::horizontal(Val::Auto),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(6),
        ..default()
    };
    commands.spawn((Stack, room, GlobalZIndex(2)));
}

fn forget(mut commands: Commands, stack: Single<Entity, With<Stack>>, mut waiting: ResMut<Waiting>) {
    commands.entity(*stack).despawn_children();
    *waiting = default();
}

/// A line waits while there is a page or a banner to read, which it would cover, and through a change of mode.
#[derive(SystemParam)]
struct Air<'w, 's> {
    attention: Res<'w, Attention>,
    stage: Res<'w, Stage>,
    banners: Query<'w, 's, (), With<BannerShown>>,
}

impl Air<'_, '_> {
    fn is_free(&self) -> bool {
        !self.attention.on_menu && self.stage.settled_in(self.stage.mode()) && self.banners.is_empty()
    }
}

fn keep_off_pages(mut stack: Single<&mut Visibility, With<Stack>>, air: Air) {
    stack.set_if_neq(if air.is_free() { Visibility::Inherited } else { Visibility::Hidden });
}

fn expire(
    mut commands: Commands,
    mut shown: Query<(Entity, &mut Passing)>,
    mut waiting: ResMut<Waiting>,
    air: Air,
    time: Res<Time<Real>>,
) {
    let elapsed = if air.is_free() { frame_seconds(&time) } else { 0.0 };
    waiting.pause -= elapsed;
    for (entity, mut passing) in &mut shown {
        passing.0 -= elapsed;
        if passing.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn show(
    mut commands: Commands,
    mut lines: MessageReader<Radio>,
    mut waiting: ResMut<Waiting>,
    mut studio: Studio,
    stack: Single<Entity, With<Stack>>,
    shown: Query<&Passing>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    waiting.lines.extend(lines.read().cloned());
    let surplus = waiting.lines.len().saturating_sub(MOST_WAITING);
    waiting.lines.drain(..surplus);
    let has_room = waiting.pause <= 0.0 && shown.count() < MOST_SHOWN;
    let Some(line) = waiting.lines.pop_front_if(|_| has_room) else { return };
    waiting.pause = PAUSE;
    let node = Node {
        max_width: percent(100),
        padding: px(9).into(),
        column_gap: px(12),
        align_items: AlignItems::Center,
        ..default()
    };
    let square = Node {
        width: px(PORTRAIT),
        height: px(PORTRAIT),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    let words = children![
        fonts.text(&line.name, 13.0, Weight::Bold, linear(line.color).mix(&palette.text, 0.4)),
        fonts.text(&line.text, 15.0, Weight::Plain, palette.text),
    ];
    // It is read after those above it.
    let earlier = shown.iter().map(|passing| passing.0 - NOTICING).fold(0.0, f32::max);
    let seconds = NOTICING + earlier + seconds_to_read(&line.text);
    commands.spawn((
        (Passing(seconds), ChildOf(*stack), panel(node)),
        children![
            (ImageNode::new(studio.portrait_of(&line.name, Mood::Calm, PORTRAIT)), square),
            (Node { flex_direction: FlexDirection::Column, row_gap: px(3), min_width: px(0), ..default() }, words),
        ],
    ));
}
