//! The map of discovered places. The game waits while it is open.

use crate::symbols::{paint_brackets, paint_symbol};
use bevy::ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy::prelude::*;
use farhaul_content::{Action, Subject};
use farhaul_core::{
    Body, Catalog, Chart, Course, Goal, Mode, Notice, Objective, Order, Place, PlaceKind, Player, Tone, distance_text,
};
use farhaul_draw::{Hint, Layer, Markers, Menu, Palette, Readout, Screen, Stage, WorldLabel, ZoomInput};
use farhaul_math::{Position, nose};
use std::sync::Arc;

/// The map's zoom when it opens, and its limits, in pixels a unit at the HUD's usual scale.
const OPENING_SCALE: f32 = 0.028;
const SCALES: (f32, f32) = (0.0015, 0.15);
/// Below this scale only suns and the target are shown.
const SYSTEM_SCALE: f32 = 0.008;
/// Pixels a second.
const PAN_SPEED: f32 = 650.0;
/// How many times as fast as the world the map zooms.
const ZOOM_PACE: f32 = 1.5;
/// Pixels that the mouse may move during a click.
const CLICK_SLACK: f32 = 6.0;
/// A symbol's radius as a share of its place's.
const SYMBOL_SHARE: f32 = 0.6;
const RANGE_RINGS: u8 = 5;

/// Pixels, before the HUD's scale.
const PICK_RADIUS: f32 = 26.0;
const SMALLEST_SYMBOL: f32 = 6.0;
const SHIP_POINTER: f32 = 9.0;
const GOAL_POINTER: f32 = 7.0;
/// From a symbol's edge to the ring round a chosen place, and to the pointer over a goal.
const RING_GAP: f32 = 9.0;
const GOAL_POINTER_LIFT: f32 = 20.0;
/// Roughly, from one range ring to the next.
const RING_SPACING: f32 = 150.0;
/// The spacing and radius of the dots along the course.
const COURSE_DOTS: (f32, f32) = (10.0, 1.3);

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

/// A place on the map.
struct Entry<'a> {
    place: &'a Arc<Place>,
    /// Its symbol's middle and radius, in pixels.
    at: Vec2,
    size: f32,
    goal: Option<&'a Goal>,
    is_target: bool,
    is_picked: bool,
}

impl Entry<'_> {
    fn is_chosen(&self) -> bool {
        self.is_target || self.is_picked
    }

    fn color(&self, palette: &Palette) -> LinearRgba {
        if self.is_target { palette.player } else { palette.text }
    }

    fn paint(&self, catalog: &Catalog, markers: &mut Markers) {
        let (canvas, palette, ui) = (markers.painter.on(Layer::Map), &markers.palette, markers.screen.ui_scale());
        paint_symbol(canvas, self.place, self.at, self.size, catalog, palette);
        if self.goal.is_some() {
            let above = self.at + Vec2::Y * (self.size + GOAL_POINTER_LIFT * ui);
            canvas.pointer(above, Vec2::NEG_Y, GOAL_POINTER * ui, palette.player);
        }
        if self.is_chosen() {
            canvas.ring(self.at, self.size + RING_GAP * ui, 1.5 * ui, self.color(palette));
        }
    }

    fn label(&self, from: Position, catalog: &Catalog, markers: &mut Markers) {
        let (palette, ui) = (&markers.palette, markers.screen.ui_scale());
        let name = WorldLabel::bare(&self.place.name, self.color(palette), Layer::Map);
        let distance = distance_text(catalog, self.place.gap(from));
        let label = match self.goal {
            Some(goal) => name.with_detail(format!("{} · {distance}", goal.mission.title), palette.player),
            None if self.is_chosen() => name.with_detail(distance, palette.quiet),
            None => name,
        };
        let mut symbol = Rect::from_center_half_size(self.at, Vec2::splat(self.size + RING_GAP * ui));
        if self.goal.is_some() {
            symbol.max.y = self.at.y + self.size + (GOAL_POINTER_LIFT + GOAL_POINTER) * ui;
        }
        markers.label(label, symbol, Dir2::NEG_Y);
    }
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
    map.scale = (map.scale * zoom.factor().powf(ZOOM_PACE)).clamp(SCALES.0, SCALES.1);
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
    let to_screen = |position: Position| (position - centre) * scale;
    let entries = chart.places().map(|place| Entry {
        place,
        at: to_screen(place.position + if place.is_solid() { Vec2::ZERO } else { Vec2::Y * place.radius }),
        size: (f32::from(place.is_solid()) * place.radius * scale * SYMBOL_SHARE).max(SMALLEST_SYMBOL * ui),
        goal: objective.iter().find(|goal| goal.is_at(place)),
        is_target: course.target.as_ref().is_some_and(|target| target.id == place.id),
        is_picked: false,
    });
    let is_listed = |it: &Entry| {
        map.scale > SYSTEM_SCALE || it.place.subject() == Subject::Sun || it.is_target || it.goal.is_some()
    };
    let is_in_view = |it: &Entry| it.at.abs().cmplt(half + 2.0 * it.place.radius * scale).all();
    let mut entries: Vec<Entry> = entries.filter(is_listed).filter(is_in_view).collect();
    let pointer = markers.screen.cursor.filter(|_| map.by_mouse).unwrap_or(Vec2::ZERO);
    let nearest = entries.iter_mut().min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer)));
    map.picked = nearest.filter(|it| it.at.distance(pointer) < PICK_RADIUS * ui).map(|picked| {
        picked.is_picked = true;
        picked.place.clone()
    });
    entries.sort_by_key(|it| (!it.is_picked, !it.is_target, it.goal.is_none()));

    let (canvas, here) = (markers.painter.on(Layer::Map), to_screen(player.position));
    canvas.rect(-half, half, palette.space);
    // Rings round the ship, a round number of units apart.
    let spacing = 10f32.powf((2.0 * RING_SPACING * ui / scale).log10().round()) / 2.0;
    for ring in 1..=RANGE_RINGS {
        canvas.ring(here, spacing * f32::from(ring) * scale, 1.0, palette.quiet.with_alpha(0.05));
    }
    if let Some(target) = &course.target {
        let toward = (target.aim_from(player.position) * scale).clamp_length_max(here.length() + half.length());
        canvas.dotted(&[here + toward, here], COURSE_DOTS.0 * ui, COURSE_DOTS.1 * ui, palette.player);
    }
    for Entry { place, .. } in &entries {
        if let PlaceKind::Belt(_, width) = place.kind {
            let band = [(-0.5, 0.0), (0.0, 0.07), (0.5, 0.0)];
            let stops = band.map(|(aside, alpha)| {
                ((place.radius + aside * width).max(0.0) * scale, palette.quiet.with_alpha(alpha))
            });
            canvas.radial(to_screen(place.position), &stops);
        }
    }
    entries.iter().for_each(|entry| entry.paint(&catalog, &mut markers));
    let canvas = markers.painter.on(Layer::Map);
    canvas.pointer(here, nose(player.heading), SHIP_POINTER * ui, palette.player);
    if !map.by_mouse {
        paint_brackets(canvas, Vec2::ZERO, PICK_RADIUS * ui, 0.0, 1.0, palette.quiet);
    }

    markers.tags.cover_with(Layer::Map);
    markers.tags.keep_clear(Rect::from_center_half_size(here, Vec2::splat(SHIP_POINTER * ui)));
    // The names that matter may cover another place's symbol rather than be left out.
    let (first, rest) = entries.split_at(entries.partition_point(|it| it.is_chosen() || it.goal.is_some()));
    first.iter().for_each(|entry| entry.label(player.position, &catalog, &mut markers));
    for entry in &entries {
        markers.tags.keep_clear(Rect::from_center_half_size(entry.at, Vec2::splat(entry.size)));
    }
    rest.iter().for_each(|entry| entry.label(player.position, &catalog, &mut markers));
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
    let clicked = buttons.just_released(MouseButton::Left) && map.dragged < CLICK_SLACK;
    if let Some(place) = map.picked.as_ref().filter(|_| clicked || actions.just_pressed(Confirm)) {
        orders.write(Order::SetCourse(place.id.clone()));
        notices.write(Notice(Tone::Info, catalog.say("notice.course", &[("place", &place.name)])));
        commands.remove_resource::<Map>();
    }
}
