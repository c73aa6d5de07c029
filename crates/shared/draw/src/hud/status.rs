//! The title at the top left, and the status panel at the bottom left.

use super::Readout;
use crate::panel::Opaque;
use crate::{Fonts, HudPanel, Palette, Translated, ViewSet, Weight, panel};
use bevy::prelude::*;

const GAUGES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let show = (spawn.run_if(resource_changed::<Palette>), show_words, show_boxes);
    app.add_systems(Update, show.chain().in_set(ViewSet::Show));
}

#[derive(Component, Clone, Copy)]
enum Words {
    Title,
    Subtitle,
    Speed,
    Unit,
    Corner,
    GaugeName(usize),
    GaugeValue(usize),
}

#[derive(Component, Clone, Copy)]
enum Part {
    Panel,
    Row(usize),
    Fill(usize),
}

#[derive(Component)]
#[require(HudPanel)]
struct Root;

fn spawn(mut commands: Commands, old: Query<Entity, With<Root>>, fonts: Res<Fonts>, palette: Res<Palette>) {
    old.iter().for_each(|root| commands.entity(root).despawn());
    let words = |words: Words, size, weight, color| (words, fonts.text("", size, weight, color), TextLayout::no_wrap());

    let column = Node { position_type: PositionType::Absolute, flex_direction: FlexDirection::Column, ..default() };
    commands.spawn((
        (Root, Opaque, BackgroundColor(palette.space.with_alpha(0.7).into())),
        Node {
            left: px(14),
            top: px(14),
            padding: UiRect::axes(px(10), px(5)),
            row_gap: px(2),
            border_radius: BorderRadius::all(px(9)),
            ..column.clone()
        },
        children![
            words(Words::Title, 21.0, Weight::Bold, palette.text),
            words(Words::Subtitle, 13.0, Weight::Plain, palette.detail()),
        ],
    ));
    let padding = UiRect::new(px(16), px(16), px(9), px(12));
    let node = Node { left: px(20), bottom: px(20), width: px(268), padding, row_gap: px(6), ..column };
    commands.spawn((Root, Part::Panel, panel(node))).with_children(|panel| {
        let row = Node { align_items: AlignItems::Center, column_gap: px(8), ..default() };
        panel.spawn((
            row.clone(),
            children![
                words(Words::Speed, 30.0, Weight::Bold, palette.text),
                (
                    words(Words::Unit, 13.0, Weight::Plain, palette.quiet),
                    Node { flex_grow: 1.0, top: px(6), ..default() }
                ),
                (words(Words::Corner, 15.0, Weight::Plain, palette.text), Node { top: px(3), ..default() }),
            ],
        ));
        let bar = |width| Node { width, height: px(7), border_radius: BorderRadius::MAX, ..default() };
        for gauge in 0..GAUGES {
            panel.spawn((
                Part::Row(gauge),
                row.clone(),
                children![
                    (
                        Node { min_width: px(54), flex_shrink: 0.0, ..default() },
                        children![words(Words::GaugeName(gauge), 12.0, Weight::Plain, palette.quiet)],
                    ),
                    (
                        bar(px(120)),
                        BackgroundColor(palette.quiet.with_alpha(0.08).into()),
                        children![(Part::Fill(gauge), bar(percent(0)))],
                    ),
                    (
                        words(Words::GaugeValue(gauge), 13.0, Weight::Plain, palette.text),
                        Node { margin: UiRect::left(auto()), flex_shrink: 0.0, ..default() },
                    ),
                ],
            ));
        }
    });
}

fn show_words(readout: Res<Readout>, catalog: Res<Translated>, mut texts: Query<(&Words, &mut Text)>) {
    let speed = readout.speed.map(|speed| format!("{speed:.0}")).unwrap_or_default();
    for (&words, mut text) in &mut texts {
        let words = catalog.retold(match words {
            Words::Title => &readout.title,
            Words::Subtitle => &readout.subtitle,
            Words::Speed => &speed,
            Words::Unit => readout.speed.map_or("", |_| catalog.text("unit.speed")),
            Words::Corner => &readout.corner,
            Words::GaugeName(gauge) => readout.gauges.get(gauge).map_or("", |gauge| &gauge.name),
            Words::GaugeValue(gauge) => readout.gauges.get(gauge).map_or("", |gauge| &gauge.value),
        });
        if text.0 != words {
            text.0 = words;
        }
    }
}

fn show_boxes(readout: Res<Readout>, mut parts: Query<(&Part, &mut Node, &mut BackgroundColor)>) {
    let shown_if = |shown: bool| if shown { Display::Flex } else { Display::None };
    for (&part, mut node, mut color) in &mut parts {
        let mut wanted = node.clone();
        match part {
            Part::Panel => wanted.display = shown_if(!readout.gauges.is_empty()),
            Part::Row(gauge) => wanted.display = shown_if(gauge < readout.gauges.len()),
            Part::Fill(gauge) => {
                let Some(gauge) = readout.gauges.get(gauge) else { continue };
                wanted.width = percent((gauge.share.clamp(0.0, 1.0) * 100.0).round());
                color.set_if_neq(BackgroundColor(gauge.color.into()));
            }
        }
        node.set_if_neq(wanted);
    }
}
