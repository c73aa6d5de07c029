//! Shows what is wrong with an edit, for as long as it is.

use bevy::prelude::*;
use farhaul_core::Attention;
use farhaul_draw::{Fonts, Palette, Translated, ViewSet, Weight, panel};
use farhaul_save::Trouble;

/// The terminal has the rest.
const MOST_SHOWN: usize = 2;

pub(crate) fn plugin(app: &mut App) {
    let systems = (show.run_if(resource_exists_and_changed::<Trouble>), give_way).chain();
    app.add_systems(Update, systems.in_set(ViewSet::Show));
}

#[derive(Component)]
struct Report;

/// The editor has a list of its own.
fn give_way(mut shown: Query<&mut Visibility, With<Report>>, attention: Res<Attention>) {
    let wanted = if attention.on_editor { Visibility::Hidden } else { Visibility::Inherited };
    shown.iter_mut().for_each(|mut visibility| _ = visibility.set_if_neq(wanted));
}

fn show(
    mut commands: Commands,
    shown: Query<Entity, With<Report>>,
    trouble: Res<Trouble>,
    catalog: Res<Translated>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    shown.iter().for_each(|report| commands.entity(report).despawn());
    if trouble.reports.is_empty() {
        return;
    }
    let (key, color) =
        if trouble.is_held_back { ("hud.broken_edit", palette.danger) } else { ("hud.doubtful_edit", palette.player) };
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(20),
        right: px(20),
        top: px(14),
        max_height: percent(50),
        padding: px(14).into(),
        border: px(1.5).into(),
        flex_direction: FlexDirection::Column,
        row_gap: px(8),
        overflow: Overflow::clip(),
        ..default()
    };
    let mut root = commands.spawn((Report, panel(node), BorderColor::all(color), GlobalZIndex(3)));
    root.with_child(fonts.text(&catalog.say(key, &[("n", &trouble.reports.len())]), 15.0, Weight::Bold, color));
    for report in trouble.reports.iter().take(MOST_SHOWN) {
        // The mark lines up under the source only in Bevy's own fixed-width font, which has only ASCII.
        let font = if report.is_ascii() { TextFont::from_font_size(14.0) } else { fonts.sized(14.0, Weight::Plain) };
        let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
        root.with_child((Text::new(report), font, wrapping, TextColor(palette.text.into())));
    }
}
