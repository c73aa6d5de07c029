//! The map of discovered places. The game waits while it is open.

mod card;
mod company;
mod sheet;
mod ways;

pub(crate) use company::name_haulers;
pub(crate) use sheet::Sheet;
pub(crate) use ways::Ways;

use crate::navigation::target_color;
use crate::symbols::paint_brackets;
use bevy::ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy::prelude::*;
use farhaul_content::{Action, Way};
use farhaul_core::{
    AskMarkets, Body, Chart, Course, Lanes, MarketReports, Mode, Notice, Objective, Order, Place, Player, Setup, Tone,
    credits_text, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Menu, Readout, Screen, Stage, Translated, ZoomInput};
use farhaul_math::{Bounds, Position};
use std::sync::Arc;

/// The map's zoom when it opens, and its limits, in pixels a unit at the HUD's usual scale.
const OPENING_SCALE: f32 = 0.028;
const SCALES: (f32, f32) = (0.0008, 0.15);
/// The share of the window that the trip to the target takes as it opens.
const TARGET_FILL: f32 = 0.5;
/// Pixels a second.
const PAN_SPEED: f32 = 650.0;
/// How many times as fast as the world the map zooms.
const ZOOM_PACE: f32 = 1.5;
/// Pixels that the mouse may move during a click.
const CLICK_SLACK: f32 = 6.0;
/// Pixels, before the HUD's scale.
const PICK_RADIUS: f32 = 26.0;
/// Of the markets on the map, so many of the nearest are asked about.
const MOST_MARKETS: usize = 200;

pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (toggle, (steer, paint, choose).chain().run_if(resource_exists::<Map>), card::show).chain()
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
    /// Whether the keys that were flying the ship as it opened are still down. They do not pan.
    is_held_over: bool,
    picked: Option<Arc<Place>>,
    /// The way that is chosen. The game hears of it once the map is shut.
    way: Option<Way>,
    /// For each way to the picked place: whether it would be taken, what it takes, and what is in the way.
    routes: Vec<(bool, String, String)>,
}

fn toggle(
    mut commands: Commands,
    player: Single<&Body, With<Player>>,
    actions: Res<ButtonInput<Action>>,
    map: Option<Res<Map>>,
    mut menu: ResMut<Menu>,
    mut readout: ResMut<Readout>,
    catalog: Res<Translated>,
    stage: Res<Stage>,
    chart: Res<Chart>,
    course: Res<Course>,
    lanes: Res<Lanes>,
    screen: Res<Screen>,
    mut questions: MessageWriter<AskMarkets>,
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
        let mut ports: Vec<_> = chart.places().filter(|place| place.port().is_some()).cloned().collect();
        ports.sort_by_key(|place| place.gap(player.position) as u64);
        ports.truncate(MOST_MARKETS);
        questions.write(AskMarkets(ports));
        // It opens on the whole trip, by either way.
        let to_target = course.target.as_ref().map_or(Vec2::ZERO, |target| target.aim_from(player.position));
        let by_lane = lanes.route(player.position, player.position + to_target);
        let trip = Bounds::around(by_lane.iter().map(|at| *at - player.position).chain([Vec2::ZERO, to_target]));
        commands.insert_resource(Map {
            centre: player.position + trip.centre(),
            scale: (screen.size / screen.ui_scale() * TARGET_FILL / trip.size())
                .min_element()
                .clamp(SCALES.0, OPENING_SCALE),
            way: None,
            routes: Vec::new(),
            last_cursor: None,
            dragged: 0.0,
            by_mouse: false,
            is_held_over: true,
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
    map.is_held_over &= keys != Vec2::ZERO;
    let keys = if map.is_held_over { Vec2::ZERO } else { keys };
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
    // What is under the mouse stays there.
    let (anchor, before) = (screen.cursor.filter(|_| map.by_mouse).unwrap_or_default() / screen.ui_scale(), map.scale);
    map.scale = (map.scale * zoom.factor().powf(ZOOM_PACE)).clamp(SCALES.0, SCALES.1);
    map.centre = map.centre + (anchor / before - anchor / map.scale);
}

fn paint(
    mut map: ResMut<Map>,
    player: Single<&Body, With<Player>>,
    chart: Res<Chart>,
    course: Res<Course>,
    objective: Res<Objective>,
    reports: Res<MarketReports>,
    setup: Res<Setup>,
    catalog: Res<Translated>,
    holdings: Res<farhaul_core::Holdings>,
    haulers: company::Haulers,
    mut ways: Ways,
    mut markers: Markers,
) {
    ways.refresh();
    let (palette, ui, half) = (*markers.palette, markers.screen.ui_scale(), markers.screen.size / 2.0);
    let sheet = Sheet { centre: map.centre, origin: Vec2::ZERO, scale: map.scale * ui, layer: Layer::Map };
    let mut entries = sheet.entries(chart.places(), &markers);
    let offer = |place: &Place| reports.get(&place.id).map_or(0, |report| report.offer);
    // The best of those in view, so that zooming in finds a nearer one.
    let in_view = entries.iter().filter(|it| it.at.abs().cmplt(half).all()).map(|it| it.place);
    let best_market = in_view.filter(|place| offer(place) > 0).max_by_key(|place| offer(place));
    for entry in &mut entries {
        let distance = || distance_text(&catalog, entry.place.gap(player.position));
        let goal = objective.iter().find(|goal| goal.is_at(entry.place));
        let is_target = course.target.as_ref().is_some_and(|target| target.id == entry.place.id);
        entry.detail = match goal {
            Some(goal) => Some((format!("{} · {}", goal.mission.title, distance()), palette.player)),
            None if best_market.is_some_and(|best| best.id == entry.place.id) => Some((
                catalog.say("map.best", &[("credits", &credits_text(&catalog, offer(entry.place)))]),
                palette.gain,
            )),
            None if is_target => Some((distance(), palette.quiet)),
            None => {
                let grown =
                    holdings.on(&entry.place.id).filter(|_| entry.is_named).into_iter().flat_map(|it| &it.settlements);
                grown
                    .rev()
                    .find(|it| it.is_known)
                    .map(|it| (format!("{} · {}", it.name, it.title(&catalog)), palette.gain))
            }
        };
        entry.ring = (is_target || goal.is_some()).then(|| target_color(entry.place, &objective, &palette));
    }
    let pointer = markers.screen.cursor.filter(|_| map.by_mouse).unwrap_or(Vec2::ZERO);
    let pickable = entries.iter_mut().filter(|it| it.is_named || it.detail.is_some());
    let nearest = pickable.min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
    map.picked = nearest.filter(|it| it.at.distance(pointer) < PICK_RADIUS * ui).map(|picked| {
        picked.ring.get_or_insert(palette.text);
        picked.place.clone()
    });
    entries.sort_by_key(|it| (map.picked.as_ref().is_none_or(|picked| picked.id != it.place.id), it.ring.is_none()));

    markers.painter.on(Layer::Map).rect(-half, half, palette.space);
    sheet.paint_ground(&entries, &setup, &catalog, &mut markers);
    ways.paint_ground(&sheet, &mut markers);
    let way = *map.way.get_or_insert(ways.chosen());
    let routes =
        map.picked.as_ref().or(course.target.as_ref()).map_or(Vec::new(), |place| ways.routes(player.position, place));
    routes.iter().for_each(|route| route.paint(&sheet, Ways::is_taken(route, &routes, way), &mut markers));
    let words =
        routes.iter().rev().filter_map(|route| Some((Ways::is_taken(route, &routes, way), ways.describe(route)?)));
    map.routes = words.map(|(is_taken, (title, notes))| (is_taken, title, notes)).collect();
    sheet.paint_places(&entries, (player.position, player.heading), &catalog, &mut markers);
    sheet.paint_ruler(&catalog, &mut markers);
    haulers.paint(&sheet, &mut markers);
    ways.name_storms(&sheet, &mut markers);
    if !map.by_mouse {
        paint_brackets(markers.painter.on(Layer::Map), Vec2::ZERO, PICK_RADIUS * ui, 0.0, 1.0, palette.quiet);
    }
}

fn choose(
    mut commands: Commands,
    mut map: ResMut<Map>,
    catalog: Res<Translated>,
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
    if map.routes.len() > 1 {
        readout.hints.insert(3, Hint::bound(&catalog, &[Action::NextTab], "key.other_way"));
        if actions.just_pressed(Action::NextTab) {
            map.way = Some(if map.way == Some(Way::Lane) { Way::Dark } else { Way::Lane });
            orders.write_batch(map.way.map(Order::SetWay));
        }
    }
    let clicked = buttons.just_released(MouseButton::Left) && map.dragged < CLICK_SLACK;
    if let Some(place) = map.picked.as_ref().filter(|_| clicked || actions.just_pressed(Confirm)) {
        orders.write(Order::SetCourse(place.id.clone()));
        notices.write(Notice(Tone::Info, catalog.say("notice.course", &[("place", &place.name)])));
        commands.remove_resource::<Map>();
    }
}
