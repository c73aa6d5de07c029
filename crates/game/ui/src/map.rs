//! The map of discovered places. The game waits while it is open.

use crate::symbols::paint_symbol;
use bevy::ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy::prelude::*;
use farhaul_content::{Action, Subject};
use farhaul_core::{
    Body, Catalog, Chart, Course, Mode, Notice, Objective, Order, Place, PlaceKind, Player, Tone, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Menu, Readout, Screen, Stage, Tag, ZoomInput};
use farhaul_math::{Position, nose};
use std::sync::Arc;

/// The map's zoom when it opens, and its limits, in pixels a unit at the HUD's usual scale.
const OPENING_SCALE: f32 = 0.028;
const SCALES: (f32, f32) = (0.0015, 0.15);
/// Below this scale only suns and the target are shown.
const SYSTEM_SCALE: f32 = 0.008;
/// Pixels a second.
const PAN_SPEED: f32 = 650.0;
/// Pixels.
const PICK_RADIUS: f32 = 26.0;

pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (toggle, (steer, paint, choose).chain().run_if(resource_exists::<Map>)).chain()
}

/// Exists while the map is open.
#[derive(Resource)]
struct Map {
    centre: Position,
    scale: f32,
    last_cursor: Option<Vec2>,
    /// Pixels moved since the button went down; a click is a press that hardly moved.
    dragged: f32,
    /// Whether the mouse was used last. If not, the middle of the screen picks.
    by_mouse: bool,
    picked: Option<Arc<Place>>,
}

fn toggle(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    actions: Res<ButtonInput<Action>>,
    map: Option<Res<Map>>,
    mut menu: ResMut<Menu>,
    mut readout: ResMut<Readout>,
    catalog: Res<Catalog>,
    stage: Res<Stage>,
) {
    if stage.mode() == Mode::Station {
        readout.hints.push(Hint::bound(&catalog, &[Action::Map], "key.map"));
    }
    if map.is_some() {
        if !menu.take() || actions.any_just_pressed([Action::Map, Action::Back]) {
            commands.remove_resource::<Map>();
        }
        menu.pause();
    } else if actions.just_pressed(Action::Map) && menu.is_free() && menu.take() {
        commands.insert_resource(Map {
            centre: player.position,
            scale: OPENING_SCALE,
            last_cursor: None,
            dragged: 0.0,
            by_mouse: false,
            picked: None,
        });
    }
}

fn steer(
    mut map: ResMut<Map>,
    actions: Res<ButtonInput<Action>>,
    buttons: Res<ButtonInput<MouseButton>>,
    zoom: ZoomInput,
    screen: Res<Screen>,
    time: Res<Time<Real>>,
) {
    let axis = |less, more| f32::from(actions.pressed(more)) - f32::from(actions.pressed(less));
    let keys = Vec2::new(axis(Action::MenuLeft, Action::MenuRight), axis(Action::MenuDown, Action::MenuUp));
    let moved = screen
        .cursor
        .zip(std::mem::replace(&mut map.last_cursor, screen.cursor))
        .map_or(Vec2::ZERO, |(now, before)| now - before);
    let dragging = buttons.pressed(MouseButton::Left) && !buttons.just_pressed(MouseButton::Left);
    let pan = keys * PAN_SPEED * screen.ui_scale() * time.delta_secs() - moved * f32::from(dragging);
    map.dragged = if buttons.just_pressed(MouseButton::Left) { 0.0 } else { map.dragged + pan.length() };
    map.by_mouse =
        keys == Vec2::ZERO && (map.by_mouse || moved != Vec2::ZERO || buttons.just_pressed(MouseButton::Left));
    map.centre = map.centre + pan / (map.scale * screen.ui_scale());
    map.scale = (map.scale * zoom.factor().powf(1.5)).clamp(SCALES.0, SCALES.1);
}

fn paint(
    mut map: ResMut<Map>,
    player: Single<&Body, With<Player>>,
    chart: Res<Chart>,
    course: Res<Course>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut markers: Markers,
) {
    let (palette, ui, half) = (*markers.palette, markers.screen.ui_scale(), markers.screen.size / 2.0);
    let (scale, centre) = (map.scale * ui, map.centre);
    let (to_screen, canvas) = (|position: Position| (position - centre) * scale, markers.painter.on(Layer::Map));
    canvas.rect(-half, half, palette.space);
    let here = to_screen(player.position);
    for ring in 1..=5 {
        // Rings round the ship, a round number of units apart.
        let spacing = 10f32.powf((300.0 * ui / scale).log10().round()) / 2.0;
        canvas.ring(here, spacing * ring as f32 * scale, 1.0, palette.quiet.with_alpha(0.05));
    }
    let is_target = |place: &Place| course.target.as_ref().is_some_and(|target| target.id == place.id);
    let spot =
        |place: &Place| to_screen(place.position + if place.is_solid() { Vec2::ZERO } else { Vec2::Y * place.radius });
    let goal_at = |place: &Place| objective.iter().find(|goal| goal.is_at(place));
    let listed = |place: &&Arc<Place>| {
        map.scale > SYSTEM_SCALE || place.subject() == Subject::Sun || is_target(place) || goal_at(place).is_some()
    };
    let mut places: Vec<_> = chart
        .places()
        .filter(listed)
        .filter(|place| spot(place).abs().cmplt(half + 2.0 * place.radius * scale).all())
        .collect();
    let pointer = markers.screen.cursor.filter(|_| map.by_mouse).unwrap_or(Vec2::ZERO);
    let nearest = places.iter().min_by(|a, b| spot(a).distance(pointer).total_cmp(&spot(b).distance(pointer)));
    let picked = nearest.filter(|place| spot(place).distance(pointer) < PICK_RADIUS * ui).map(|&place| place.clone());

    if let Some(target) = &course.target {
        let toward = (target.aim_from(player.position) * scale).clamp_length_max(here.length() + half.length());
        canvas.dotted(&[here + toward, here], 10.0 * ui, 1.3 * ui, palette.player);
    }
    for place in &places {
        if let PlaceKind::Belt(_, width) = place.kind {
            let band = [(-0.5, 0.0), (0.0, 0.07), (0.5, 0.0)];
            let stops = band.map(|(aside, alpha)| {
                ((place.radius + aside * width).max(0.0) * scale, palette.quiet.with_alpha(alpha))
            });
            canvas.radial(to_screen(place.position), &stops);
        }
    }
    // Where names would overlap, the first is kept.
    places.sort_by_key(|&place| (picked.as_ref() != Some(place), !is_target(place), goal_at(place).is_none()));
    for &place in &places {
        let (at, size) = (spot(place), (f32::from(place.is_solid()) * place.radius * scale * 0.6).max(6.0 * ui));
        let chosen = is_target(place) || picked.as_ref() == Some(place);
        let color = if is_target(place) { palette.player } else { palette.text };
        paint_symbol(canvas, place, at, size, &catalog, &palette);
        let (goal, distance) = (goal_at(place), distance_text(&catalog, place.gap(player.position)));
        // A goal's words are long, so they go above it if the ship is just below.
        let to_ship = (here - at) / ui;
        let is_above = goal.is_some() && to_ship.x.abs() < 130.0 && (-75.0..0.0).contains(&to_ship.y);
        let lift = if is_above { size + 58.0 * ui } else { -size - 21.0 * ui };
        let name = Tag { layer: Layer::Map, size: 13.0, ..Tag::name(&place.name, at + Vec2::Y * lift, color) };
        let detail = goal.map_or(distance.clone(), |goal| format!("{} · {distance}", goal.mission.title));
        let ink = if goal.is_some() { palette.player } else { palette.quiet };
        let detail = Tag { layer: Layer::Map, ..Tag::detail(detail, name.at - Vec2::Y * 17.0 * ui, ink) };
        if goal.is_some() {
            canvas.pointer(at + Vec2::Y * (size + 20.0 * ui), Vec2::NEG_Y, 7.0 * ui, palette.player);
        }
        if chosen {
            canvas.ring(at, size + 9.0 * ui, 1.5 * ui, color);
        }
        if markers.tags.has_room_for(&name, ui) {
            markers.tags.extend([name].into_iter().chain((chosen || goal.is_some()).then_some(detail)));
        }
    }
    canvas.pointer(here, nose(player.heading), 9.0 * ui, palette.player);
    if !map.by_mouse {
        (0..4).for_each(|corner| {
            canvas.arc(Vec2::ZERO, PICK_RADIUS * ui, 1.0, corner as f32 / 4.0 - 0.03, 0.06, palette.quiet)
        });
    }
    map.picked = picked;
}

fn choose(
    mut commands: Commands,
    map: Res<Map>,
    catalog: Res<Catalog>,
    actions: Res<ButtonInput<Action>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut readout: ResMut<Readout>,
    mut orders: MessageWriter<Order>,
    mut notices: MessageWriter<Notice>,
) {
    use Action::{Confirm, MenuDown, MenuLeft, MenuRight, MenuUp, ZoomIn, ZoomOut};
    let set_course = Hint::bound(&catalog, &[Confirm], "key.set_course");
    *readout = Readout::default();
    (readout.title, readout.subtitle, readout.muted) =
        (catalog.say("hud.map", &[]), catalog.say("hud.map_hint", &[]), true);
    readout.hints = vec![
        Hint::bound(&catalog, &[MenuUp, MenuLeft, MenuDown, MenuRight], "key.pan"),
        Hint::bound(&catalog, &[ZoomIn, ZoomOut], "key.zoom"),
        if map.by_mouse { Hint::new(catalog.text("key.click"), catalog.text("key.set_course")) } else { set_course },
        Hint::bound(&catalog, &[Action::Map], "key.close"),
    ];
    let clicked = buttons.just_released(MouseButton::Left) && map.dragged < 6.0;
    if let Some(place) = map.picked.as_ref().filter(|_| clicked || actions.just_pressed(Confirm)) {
        orders.write(Order::SetCourse(place.id.clone()));
        notices.write(Notice(Tone::Info, catalog.say("notice.course", &[("place", &place.name)])));
        commands.remove_resource::<Map>();
    }
}
