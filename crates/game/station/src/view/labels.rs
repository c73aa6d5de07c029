//! The words over people's heads: the objective's pins, overheard remarks and names, in that order of importance.

use super::InteriorCamera;
use super::METRE;
use crate::addressees::Stranger;
use crate::chatter::Chatter;
use crate::routines::Resident;
use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_core::{Attention, Avatar, Clock, Conversation, Mode, Objective, SimId};
use farhaul_draw::{Fonts, Layer, Markers, Palette, Stage, Translated, ViewSet, Weight, WorldLabel};

/// Units from the player within which keepers are named.
const NAME_RANGE: f32 = 260.0;
/// Units from the pad's edge within which it needs no pointing out.
const BESIDE_SHIP: f32 = 60.0;
/// Pixels before the HUD's scale: the corners of a tail that points down, and from its tip to the bubble.
const TAIL: [Vec2; 3] = [Vec2::ZERO, Vec2::new(-12.0, 13.0), Vec2::new(2.0, 13.0)];
const TAIL_LENGTH: f32 = 11.0;
/// Likewise, how near the tail may come to the end of a bubble that has moved aside.
const TAIL_INSET: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    let is_settled = |stage: Res<Stage>| stage.settled_in(Mode::Station);
    let labels = (pin_objective.run_if(is_settled), show_remark, name_people.run_if(is_settled));
    app.init_resource::<NamePlates>()
        .add_systems(Startup, spawn_bubble)
        .add_systems(Update, (labels.chain().in_set(ViewSet::Overlay), hush_for_editor.in_set(ViewSet::Show)));
}

/// The pixels that each name covers, and where its owner stands.
#[derive(Resource, Default)]
pub(super) struct NamePlates(pub Vec<(Rect, Vec2)>);

#[derive(Component)]
struct Bubble;

#[derive(Component)]
struct Remark;

fn pin_objective(
    player: Single<&Walker, With<Avatar>>,
    people: Query<(&Walker, &Resident), Without<Stranger>>,
    interior: If<Res<Interior>>,
    objective: Res<Objective>,
    conversation: Res<Conversation>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let (layout, color) = (&interior.layout, markers.palette.player);
    let needs_showing =
        conversation.0.is_none() && layout.berth.distance(player.position) > layout.pad_radius + BESIDE_SHIP;
    if objective.leads_away_from(&layout.place) && needs_showing {
        markers.pin(camera.above(layout.berth, 2.0 * METRE), catalog.text("hud.your_ship"), "", color);
    }
    for (person, resident) in people.iter().filter(|(_, resident)| objective.wants(&layout.place, &resident.marks())) {
        let room = camera.room_round(person, &clock);
        markers.pin(room.center().with_y(room.max.y), &resident.name, &resident.title, color);
    }
}

fn name_people(
    player: Single<&Walker, With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident)>,
    interior: If<Res<Interior>>,
    chatter: If<Res<Chatter>>,
    objective: Res<Objective>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    mut plates: ResMut<NamePlates>,
    mut markers: Markers,
) {
    plates.0.clear();
    let (palette, cursor) = (*markers.palette, markers.screen.cursor);
    for (&id, person, resident) in &people {
        let is_hovered = cursor.is_some_and(|cursor| camera.is_on(person, cursor));
        let is_keeper_near = resident.is_signposted() && person.position.distance(player.position) < NAME_RANGE;
        let is_speaking = chatter.saying.as_ref().is_some_and(|(speaker, _)| *speaker == id);
        if (is_hovered || is_keeper_near) && !is_speaking && !objective.wants(&interior.layout.place, &resident.marks())
        {
            let label = WorldLabel::new(&resident.name, palette.text).with_detail(&resident.title, palette.detail());
            let area = markers.placed_label(label, camera.room_round(person, &clock), Dir2::Y);
            plates.0.extend(area.map(|area| (area, person.position)));
        }
    }
}

fn spawn_bubble(mut commands: Commands, fonts: Res<Fonts>, palette: Res<Palette>) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        max_width: px(320),
        padding: UiRect::axes(px(14), px(8)),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    commands.spawn((
        (Bubble, node, BackgroundColor(palette.text.into()), GlobalZIndex(-1), Visibility::Hidden),
        children![(Remark, fonts.text("", 13.0, Weight::Bold, palette.panel))],
    ));
}

/// The overlay is not drawn under the editor, so nothing else would take the bubble down.
fn hush_for_editor(mut bubble: Single<&mut Visibility, With<Bubble>>, attention: Res<Attention>) {
    if attention.on_editor {
        bubble.set_if_neq(Visibility::Hidden);
    }
}

fn show_remark(
    bubble: Single<(&ComputedNode, &mut UiTransform, &mut Visibility), With<Bubble>>,
    mut remark: Single<&mut Text, With<Remark>>,
    people: Query<(&SimId, &Walker)>,
    chatter: Option<Res<Chatter>>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    stage: Res<Stage>,
    attention: Res<Attention>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let (node, mut transform, mut visibility) = bubble.into_inner();
    let is_listening = stage.settled_in(Mode::Station) && !attention.on_menu;
    let saying = chatter.as_ref().and_then(|chatter| chatter.saying.as_ref()).filter(|_| is_listening);
    let scale = markers.screen.ui_scale();
    let area = saying.and_then(|(speaker, words)| {
        let words = catalog.retold(words);
        if remark.0 != words {
            // Its size is known only once it has been laid out, a frame from now.
            remark.0 = words;
            return None;
        }
        let (_, speaker) = people.iter().find(|(id, _)| *id == speaker)?;
        let size = node.size() * node.inverse_scale_factor() * scale;
        let room = camera.room_round(speaker, &clock);
        place_bubble(size, room.center(), room.height() / 2.0, &mut markers)
    });
    visibility.set_if_neq(if area.is_some() { Visibility::Visible } else { Visibility::Hidden });
    if let Some(area) = area {
        let corner = ((markers.screen.size / 2.0 + Vec2::new(area.min.x, -area.max.y)) / scale).round();
        transform.translation = Val2::px(corner.x, corner.y);
    }
}

/// Finds room for a bubble above or below a speaker, and paints its tail. Everything is in pixels.
fn place_bubble(size: Vec2, speaker: Vec2, mouth: f32, markers: &mut Markers) -> Option<Rect> {
    let scale = markers.screen.ui_scale();
    let reach = Vec2::new((size.x / 2.0 - TAIL_INSET * scale).max(0.0), mouth + TAIL_LENGTH * scale + size.y / 2.0);
    let ways = [0.0, 1.0, -1.0].into_iter().flat_map(|aside| [1.0, -1.0].map(|up| Vec2::new(aside, up)));
    let is_in_view = speaker.x.abs() < markers.screen.size.x / 2.0 - TAIL_INSET * scale;
    let spots = ways.filter(|_| is_in_view).map(|way| Rect::from_center_size(speaker + way * reach, size));
    let area = markers.tags.claim(spots, &markers.screen)?;
    let side = Vec2::new(1.0, (area.center().y - speaker.y).signum());
    let tail = TAIL.map(|corner| speaker + (Vec2::Y * mouth + corner * scale) * side);
    markers.painter.on(Layer::Overlay).convex(&tail, markers.palette.text);
    Some(area)
}
