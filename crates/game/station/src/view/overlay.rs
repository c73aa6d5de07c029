//! The route, markers, names, overheard remarks and HUD on foot.

use super::InteriorCamera;
use crate::chatter::Chatter;
use crate::player::CLICK_RADIUS;
use crate::routines::Resident;
use crate::{Interior, Walker};
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Attention, Avatar, Catalog, Clock, Conversation, Hold, Mode, Objective, SimId, Wallet, credits_text,
};
use farhaul_draw::{Fonts, Gauge, Hint, Layer, Markers, Painter, Palette, Readout, Stage, ViewSet, Weight, showing};

/// Units from the player within which keepers are named.
const NAME_RANGE: f32 = 260.0;
/// Units from something within which its name could cover the player.
const CAPTION_REACH: f32 = 100.0;
/// Pixels that a remark of two lines takes, with its tail.
const BUBBLE_HEIGHT: f32 = 75.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_bubble).add_systems(
        Update,
        (
            (paint_route, fill_readout).run_if(showing(Mode::Station)).in_set(ViewSet::World),
            (mark.run_if(|stage: Res<Stage>| stage.settled_in(Mode::Station)), show_remark).in_set(ViewSet::Overlay),
        ),
    );
}

fn drawn_at(walker: &Walker, camera: &InteriorCamera, clock: &Clock) -> Vec2 {
    camera.to_screen(walker.previous.lerp(walker.position, clock.blend()))
}

fn paint_route(
    player: Single<&Walker, With<Avatar>>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    let corners = player.route().map(|corner| camera.to_screen(corner));
    let points: Vec<Vec2> = [drawn_at(&player, &camera, &clock)].into_iter().chain(corners).collect();
    if let [_, .., goal] = points[..] {
        let (canvas, scale) = (painter.on(Layer::Trails), camera.lens.scale);
        canvas.dotted(&points, 10.0 * scale, 1.4 * scale, palette.player);
        canvas.ring(goal, 8.0 * scale, 2.0, palette.player);
    }
}

fn fill_readout(
    player: Option<Single<&Walker, With<Avatar>>>,
    camera: Res<InteriorCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    wallet: Res<Wallet>,
    hold: Res<Hold>,
    objective: Res<Objective>,
    residents: Query<&Resident>,
    mut readout: ResMut<Readout>,
) {
    let Some(layout) = &camera.layout else { return };
    let room = player.and_then(|player| layout.room_at(player.position));
    readout.title = layout.place.name.clone();
    readout.subtitle = room.map_or(&layout.culture.name, |(_, room)| &room.name).clone();
    readout.corner = credits_text(&catalog, wallet.credits);
    readout.gauges = vec![Gauge::cargo(&catalog, &hold, &palette)];
    let is_marked = residents.iter().any(|resident| objective.wants(&layout.place, &resident.marks()));
    readout.hints.extend([
        Hint::bound(&catalog, &[Action::Up, Action::Left, Action::Down, Action::Right], "key.walk"),
        Hint::bound(&catalog, &[Action::Run], "key.run"),
        Hint::new(catalog.text("key.click"), catalog.text("key.go_there")),
        Hint::bound(&catalog, &[Action::Autopilot], if is_marked { "key.to_marker" } else { "key.to_ship" }),
        Hint::bound(&catalog, &[Action::Interact], "key.talk"),
    ]);
}

fn mark(
    player: Single<&Walker, With<Avatar>>,
    people: Query<(&SimId, &Walker, &Resident)>,
    interior: If<Res<Interior>>,
    chatter: If<Res<Chatter>>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    conversation: Res<Conversation>,
    mut markers: Markers,
) {
    let (layout, palette, scale) = (&interior.layout, *markers.palette, camera.lens.scale);
    let cursor = markers.screen.cursor.map(|cursor| camera.to_interior(cursor));
    let bow = layout.berth + Vec2::Y * layout.pad_radius * 0.9;
    let needs_showing = conversation.0.is_none() && bow.distance(player.position) > CAPTION_REACH;
    if objective.leads_away_from(&layout.place) && needs_showing {
        markers.pin(camera.to_screen(bow), catalog.text("hud.your_ship"), "", palette.player);
    }
    // Where names would overlap, the first is kept.
    let mut people = Vec::from_iter(&people);
    people.sort_by_key(|(.., resident)| !objective.wants(&layout.place, &resident.marks()));
    for (&id, person, resident) in people {
        let at = drawn_at(person, &camera, &clock);
        let hovered = cursor.is_some_and(|cursor| cursor.distance(person.position) < CLICK_RADIUS);
        let speaking = chatter.saying.as_ref().is_some_and(|(speaker, _)| *speaker == id);
        if objective.wants(&layout.place, &resident.marks()) {
            markers.pin(at + Vec2::Y * 20.0 * scale, &resident.name, &resident.title, palette.player);
        } else if !speaking
            && (hovered || resident.service.is_some() && person.position.distance(player.position) < NAME_RANGE)
        {
            let lift = 20.0 * scale + if resident.title.is_empty() { 6.0 } else { 22.0 } * markers.screen.ui_scale();
            let to_player = player.position - person.position;
            let is_in_the_way = to_player.y > CLICK_RADIUS / 2.0 && to_player.length() < CAPTION_REACH;
            let lift = if is_in_the_way { -20.0 * scale - 6.0 * markers.screen.ui_scale() } else { lift };
            markers.caption(at + Vec2::Y * lift, &resident.name, &resident.title, palette.text);
        }
    }
}

#[derive(Component)]
struct Bubble;

fn spawn_bubble(mut commands: Commands, fonts: Res<Fonts>, palette: Res<Palette>) {
    let node = Node {
        position_type: PositionType::Absolute,
        max_width: px(320),
        padding: UiRect::axes(px(14), px(8)),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    commands.spawn((
        (node, BackgroundColor(palette.text.into())),
        (GlobalZIndex(-1), Visibility::Hidden, children![(Bubble, fonts.text("", 13.0, Weight::Bold, palette.panel))]),
    ));
}

fn show_remark(
    words: Single<(&mut Text, &ChildOf), With<Bubble>>,
    mut boxes: Query<(&mut Node, &mut UiTransform, &mut Visibility)>,
    player: Option<Single<&Walker, With<Avatar>>>,
    chatter: Option<Res<Chatter>>,
    people: Query<(&SimId, &Walker)>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    stage: Res<Stage>,
    attention: Res<Attention>,
    mut markers: Markers,
) -> Result {
    let (text, parent) = words.into_inner();
    let (mut node, mut anchor, mut visibility) = boxes.get_mut(parent.parent())?;
    let saying = chatter
        .as_ref()
        .and_then(|chatter| chatter.saying.as_ref())
        .filter(|_| stage.settled_in(Mode::Station) && !attention.on_menu);
    let speaker = saying.and_then(|(speaker, words)| Some((people.iter().find(|(id, _)| *id == speaker)?.1, words)));
    // Lower than this, the prompt and the keys would cover it.
    let lowest = markers.screen.banner_spot().y - 50.0 * markers.screen.ui_scale();
    let height = |speaker: &Walker| (drawn_at(speaker, &camera, &clock).y - lowest) / markers.screen.ui_scale();
    let speaker = speaker.map(|(speaker, words)| (speaker, words, height(speaker))).filter(|(.., room)| *room > 0.0);
    visibility.set_if_neq(if speaker.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let Some((speaker, words, room_below)) = speaker else { return Ok(()) };
    let (scale, color) = (markers.screen.ui_scale(), markers.palette.text);
    // It goes on the side away from the player, whom it would otherwise hide.
    let is_below = room_below > BUBBLE_HEIGHT
        && player.is_some_and(|player| player.position.y > speaker.position.y + CLICK_RADIUS);
    let side = Vec2::new(1.0, if is_below { -1.0 } else { 1.0 });
    anchor.translation = Val2::percent(-50.0, if is_below { 0.0 } else { -100.0 });
    let tip = drawn_at(speaker, &camera, &clock) + Vec2::Y * side * 16.0 * camera.lens.scale;
    let tail = [Vec2::ZERO, Vec2::new(-12.0, 13.0), Vec2::new(2.0, 13.0)].map(|corner| tip + corner * side * scale);
    markers.painter.on(Layer::Overlay).convex(&tail, color);
    let corner = (markers.screen.size / 2.0 + tip * Vec2::new(1.0, -1.0)) / scale;
    (node.left, node.top) = (px(corner.x.round()), px(corner.y.round() - 11.0 * side.y));
    text.map_unchanged(|text| &mut text.0).clone_from_if_neq(words.as_str());
    Ok(())
}
