//! The box in which conversations are shown. Replies work by keys, in the simulation, and by clicks, here.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Catalog, Conversation, Order, Speech};
use farhaul_draw::{Fonts, Hint, Palette, Readout, ViewSet, Weight, panel};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (click, rebuild).chain().in_set(ViewSet::Overlay));
}

/// Holds what it shows, so that it is rebuilt only on a change.
#[derive(Component)]
struct DialogueBox(Speech);

#[derive(Component)]
struct ReplyButton(usize);

fn click(
    mut replies: Query<(&ReplyButton, &Interaction, &mut BorderColor), Changed<Interaction>>,
    buttons: Res<ButtonInput<MouseButton>>,
    palette: Res<Palette>,
    mut orders: MessageWriter<Order>,
) {
    for (reply, &interaction, mut border) in &mut replies {
        *border = BorderColor::all(palette.quiet.with_alpha(f32::from(interaction != Interaction::None)));
        if interaction == Interaction::Pressed && buttons.just_pressed(MouseButton::Left) {
            orders.write(Order::Reply(reply.0));
        }
    }
}

fn rebuild(
    mut commands: Commands,
    shown: Option<Single<(Entity, &DialogueBox)>>,
    (conversation, catalog): (Res<Conversation>, Res<Catalog>),
    (fonts, palette): (Res<Fonts>, Res<Palette>),
    mut readout: ResMut<Readout>,
) {
    if conversation.0.is_some() {
        let hints = [
            (&[Action::Up, Action::Down][..], "key.choose"),
            (&[Action::Interact], "key.say"),
            (&[Action::Back], "key.leave"),
        ];
        readout.hints = hints.map(|(actions, text)| Hint::bound(&catalog, actions, text)).into();
    }
    if shown.as_ref().map(|shown| &shown.1.0) == conversation.0.as_ref() {
        return;
    }
    shown.iter().for_each(|shown| commands.entity(shown.0).despawn());
    let Some(speech) = &conversation.0 else { return };
    let frame = Node {
        position_type: PositionType::Absolute,
        left: px(296),
        right: px(190),
        bottom: px(68),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let sheet = Node {
        width: percent(100),
        max_width: px(620),
        padding: UiRect::all(px(18)),
        flex_direction: FlexDirection::Column,
        row_gap: px(4),
        ..default()
    };
    let frame = commands.spawn((DialogueBox(speech.clone()), frame)).id();
    commands.spawn((ChildOf(frame), panel(&palette, sheet), Interaction::None)).with_children(|sheet| {
        sheet.spawn((
            Node { column_gap: px(10), align_items: AlignItems::Center, ..default() },
            children![
                fonts.text(&speech.name, 16.0, Weight::Bold, palette.info),
                fonts.text(&speech.title, 13.0, Weight::Plain, palette.quiet),
            ],
        ));
        sheet.spawn((
            fonts.text(&speech.text, 16.0, Weight::Plain, palette.text),
            Node { margin: UiRect::vertical(px(6)), ..default() },
        ));
        for (index, reply) in speech.replies.iter().enumerate() {
            let selected = f32::from(index == speech.selected);
            let node = Node {
                padding: UiRect::axes(px(10), px(6)),
                column_gap: px(9),
                border: UiRect::all(px(1)),
                border_radius: BorderRadius::all(px(6)),
                ..default()
            };
            sheet.spawn((
                (ReplyButton(index), Button, node, BackgroundColor(palette.quiet.with_alpha(0.07 * selected).into())),
                children![
                    fonts.text("→", 15.0, Weight::Bold, palette.player.with_alpha(selected)),
                    fonts.text(
                        reply,
                        15.0,
                        Weight::Plain,
                        palette.quiet.mix(&palette.text, 0.3).mix(&palette.player, selected)
                    ),
                ],
            ));
        }
    });
}
