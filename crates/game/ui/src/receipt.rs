//! The receipt for a delivery: what its host says, what it pays, and what was lost and why.

use crate::cutscene::Theatre;
use crate::reading::{frame_seconds, is_page_up};
use bevy::prelude::*;
use farhaul_content::{Content, Mood};
use farhaul_core::{Mode, Receipt, Staged, Whereabouts, credits_text};
use farhaul_draw::{Company, Fonts, Menu, Palette, Studio, Translated, ViewSet, Weight, panel};

const SECONDS: f32 = 9.0;
/// Pixels.
const PORTRAIT: f32 = 60.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(ViewSet::Show));
}

/// Seconds left.
#[derive(Component)]
struct Slip(f32);

/// Each line's words, and its credits.
fn lines(receipt: &Receipt, content: &Content) -> Vec<(String, i64)> {
    let loss = |&(harm, crates, cost): &(Option<_>, u32, u32)| {
        let key = harm.map_or("receipt.missing".into(), |harm| format!("receipt.{harm:?}"));
        (content.say(&key, &[("n", &crates)]), -i64::from(cost))
    };
    let bonus = (receipt.bonus != 0)
        .then(|| (content.say(if receipt.bonus > 0 { "receipt.bonus" } else { "receipt.late" }, &[]), receipt.bonus));
    [(content.say("receipt.pay", &[]), receipt.pay.into())]
        .into_iter()
        .chain(receipt.losses.iter().map(loss))
        .chain(bonus)
        .collect()
}

fn mood(receipt: &Receipt) -> Mood {
    match receipt.losses.iter().map(|&(.., cost)| u64::from(cost)).sum() {
        0 => Mood::Glad,
        lost if lost * 2 < u64::from(receipt.pay) => Mood::Wry,
        _ => Mood::Cross,
    }
}

fn show(
    mut commands: Commands,
    mut receipts: MessageReader<Receipt>,
    mut scenes: MessageReader<Staged>,
    mut slips: Query<(Entity, &mut Slip, &mut Visibility)>,
    theatre: Res<Theatre>,
    menu: Res<Menu>,
    mut studio: Studio,
    company: Res<Company>,
    whereabouts: Res<Whereabouts>,
    catalog: Res<Translated>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
    time: Res<Time<Real>>,
) {
    // A scene thanks the player better than a slip with nothing to pay yet.
    let has_scene = scenes.read().count() > 0;
    let newest = receipts.read().last().filter(|it| !(has_scene && it.is_held));
    let must_wait = theatre.is_open() || is_page_up(&menu);
    for (entity, mut slip, mut visibility) in &mut slips {
        visibility.set_if_neq(if must_wait { Visibility::Hidden } else { Visibility::Inherited });
        slip.0 -= if must_wait { 0.0 } else { frame_seconds(&time) };
        if slip.0 <= 0.0 || newest.is_some() {
            commands.entity(entity).despawn();
        }
    }
    let Some(receipt) = newest else { return };
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(20),
        bottom: px(200),
        width: px(304),
        padding: UiRect::axes(px(16), px(12)),
        flex_direction: FlexDirection::Column,
        row_gap: px(4),
        ..default()
    };
    let apart = || Node { justify_content: JustifyContent::SpaceBetween, column_gap: px(10), ..default() };
    let count =
        catalog.say("receipt.count", &[("n", &receipt.handed), ("of", &receipt.owed), ("cargo", &receipt.cargo)]);
    // In a station they are whoever the player has just spoken to.
    let host =
        company.0.as_ref().filter(|_| whereabouts.mode() == Mode::Station).map_or(&receipt.host, |(name, _)| name);
    let (lines, portrait) = (lines(receipt, &catalog), studio.portrait_of(host, mood(receipt), PORTRAIT));
    commands.spawn((Slip(SECONDS), panel(node), GlobalZIndex(2))).with_children(|slip| {
        let square =
            Node { width: px(PORTRAIT), height: px(PORTRAIT), border_radius: BorderRadius::all(px(6)), ..default() };
        slip.spawn((
            Node { align_items: AlignItems::Center, column_gap: px(10), ..default() },
            children![(ImageNode::new(portrait), square), fonts.text(host, 15.0, Weight::Bold, palette.info)],
        ));
        slip.spawn((
            fonts.text(&format!("“{}”", receipt.remark), 14.0, Weight::Plain, palette.text),
            Node { margin: UiRect::bottom(px(6)), ..default() },
        ));
        slip.spawn(fonts.text(&count, 13.0, Weight::Bold, palette.text));
        for (index, (words, credits)) in lines.iter().enumerate() {
            let (sign, color) = match credits {
                _ if index == 0 => ("", palette.text),
                ..0 => ("−", palette.danger),
                _ => ("+", palette.gain),
            };
            let amount = format!("{sign}{}", credits_text(&catalog, credits.abs()));
            slip.spawn((
                apart(),
                children![
                    fonts.text(words, 13.0, Weight::Plain, palette.detail()),
                    fonts.text(&amount, 13.0, Weight::Plain, color)
                ],
            ));
        }
        let total = credits_text(&catalog, lines.iter().map(|line| line.1).sum::<i64>());
        let words = catalog.text(if receipt.is_final { "receipt.total" } else { "receipt.if_settled" });
        slip.spawn((
            apart(),
            children![
                fonts.text(words, 15.0, Weight::Bold, palette.text),
                fonts.text(&total, 15.0, Weight::Bold, palette.gain)
            ],
        ));
        if receipt.is_held {
            slip.spawn(fonts.text(catalog.text("receipt.held"), 12.0, Weight::Plain, palette.detail()));
        }
    });
}
