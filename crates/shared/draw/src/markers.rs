//! Labels and arrows that point at things, on screen or off it. Sizes are in pixels before the HUD's scale.

use crate::{Layer, Painter, Palette, Screen, Tags, WorldLabel};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_math::smoothstep;
use farhaul_nav::Polygon;

const PLATE_RADIUS: f32 = 6.0;
/// How far a caption may stand above its point, best first.
const CAPTION_LIFTS: [f32; 4] = [0.0, 44.0, -44.0, 88.0];

/// From the window's edges to the track that edge markers run on.
const TRACK_SIDE: f32 = 70.0;
const TRACK_BOTTOM: f32 = 125.0;
const TRACK_TOP: f32 = 135.0;
/// The track bends this much further in at the corners, so that markers glide round the HUD's panels.
const TRACK_BEND: f32 = 80.0;
/// How far sideways a unit direction is where that bend begins and ends.
const BEND_SPAN: (f32, f32) = (0.55, 0.8);
const SMALLEST_TRACK: f32 = 20.0;
/// A marker whose place on the track is taken backs away from the edge, in this many steps of this length.
const QUEUE_STEPS: u8 = 50;
const QUEUE_STEP: f32 = 5.0;
/// An arrow points at the top or the bottom if this much of it is up or down.
const UPRIGHT: f32 = 0.8;
/// A marker that points further down than this has its label above it.
const DOWNWARD: f32 = -0.3;

/// A pin nearer than this to the window's edge becomes an edge marker.
const PIN_MARGIN: Vec2 = Vec2::new(20.0, 60.0);
/// What is left uncovered under a pin's point, for the thing that it marks.
const PINNED_SIZE: f32 = 38.0;

/// An arrow is a dart, because an even triangle points three ways. These are its tip, its wing and its notch, with x
/// forward; then the same for its dark edge.
const DART: [Vec2; 3] = [Vec2::ZERO, Vec2::new(-17.0, 7.0), Vec2::new(-12.0, 0.0)];
const DART_EDGE: [Vec2; 3] = [Vec2::new(3.75, 0.0), Vec2::new(-19.5, 9.0), Vec2::new(-13.5, 0.0)];
/// The side of the square that an arrow takes.
const ARROW_SIZE: f32 = 20.0;
const BADGE_RADIUS: f32 = 12.0;

/// From the window's bottom right corner to the dial's centre, along each edge.
const DIAL_INSET: f32 = 100.0;
const DIAL_RADIUS: f32 = 80.0;
const DIAL_RINGS: u8 = 3;

/// Paints labels and markers where they cover nothing. What matters most should be asked for first.
#[derive(SystemParam)]
pub struct Markers<'w> {
    /// For anything else that goes with them.
    pub painter: ResMut<'w, Painter>,
    /// For any other words.
    pub tags: ResMut<'w, Tags>,
    /// The window.
    pub screen: Res<'w, Screen>,
    /// The colours.
    pub palette: Res<'w, Palette>,
}

impl Markers<'_> {
    /// A label beside a thing that covers these pixels: on the side given if that is free, or else on another.
    pub fn label(&mut self, label: WorldLabel, thing: Rect, side: Dir2) {
        self.placed_label(label, thing, side);
    }

    /// The same, and returns the pixels that it took, if there was room.
    pub fn placed_label(&mut self, label: WorldLabel, thing: Rect, side: Dir2) -> Option<Rect> {
        let label = self.tags.translated(label);
        let area = self.tags.claim_beside(&label, thing, side, &self.screen)?;
        self.write(label, area);
        Some(area)
    }

    /// A name with a detail under it, at a point. If that is taken it stands above or below.
    pub fn caption(&mut self, at: Vec2, name: &str, detail: &str, color: LinearRgba) {
        let (label, scale) = (self.plate(name, detail, color), self.screen.ui_scale());
        let spots = CAPTION_LIFTS.map(|lift| label.area_at(at + Vec2::Y * lift * scale, scale));
        if let Some(area) = self.tags.claim(spots, &self.screen) {
            self.write(label, area);
        }
    }

    /// An arrow over a point, with a label above it; or both under it, if there is no room above. For a point off the
    /// screen or under a panel, an arrow at the edge.
    pub fn pin(&mut self, at: Vec2, name: &str, detail: &str, color: LinearRgba) {
        let scale = self.screen.ui_scale();
        if at.abs().cmpgt(self.screen.size / 2.0 - PIN_MARGIN * scale).any() || self.tags.is_covered(at) {
            return self.edge(at, name, detail, color);
        }
        let (foot, label) = (at - Vec2::Y * PINNED_SIZE * scale, self.plate(name, detail, color));
        let pinned = Rect::from_center_size(at.midpoint(foot), Vec2::splat(PINNED_SIZE * scale));
        let arrows = [(at, Dir2::Y), (foot, Dir2::NEG_Y)];
        match arrows.into_iter().find(|&(tip, side)| self.is_free(self.arrow_area(tip, -*side))) {
            Some((tip, side)) => {
                let arrow = self.arrow(tip, -*side, color);
                self.label(label, pinned.union(arrow), side);
            }
            None => self.label(label, pinned, Dir2::Y),
        }
    }

    /// An arrow at the edge of the screen, pointing along `toward`.
    pub fn edge(&mut self, toward: Vec2, name: &str, detail: &str, color: LinearRgba) {
        self.edge_trailing(0.0, toward, name, detail, color);
    }

    /// The same, with a round plate behind the arrow for a symbol of what it points to. Returns the plate's middle.
    pub fn badged_edge(&mut self, toward: Vec2, name: &str, detail: &str, color: LinearRgba) -> Vec2 {
        let (at, scale) = (self.edge_trailing(BADGE_RADIUS, toward, name, detail, color), self.screen.ui_scale());
        self.painter.on(Layer::Overlay).disc(at, BADGE_RADIUS * scale, self.palette.space);
        self.painter.on(Layer::Overlay).ring(at, BADGE_RADIUS * scale, 1.5 * scale, color);
        at
    }

    /// Keeps room behind the arrow for a circle of this radius, and returns its middle.
    fn edge_trailing(&mut self, radius: f32, toward: Vec2, name: &str, detail: &str, color: LinearRgba) -> Vec2 {
        let (scale, toward) = (self.screen.ui_scale(), toward.normalize_or(Vec2::Y));
        let (label, side) = (self.plate(name, detail, color), if toward.y < DOWNWARD { Dir2::Y } else { Dir2::NEG_Y });
        let first = self.on_track(toward) + toward * ARROW_SIZE / 2.0 * scale;
        let back = -Vec2::Y * (QUEUE_STEP * scale).copysign(toward.y);
        let circle = |tip: Vec2| tip - toward * (ARROW_SIZE / 2.0 + radius) * scale;
        let area = |tip| {
            self.arrow_area(tip, toward).union(Rect::from_center_half_size(circle(tip), Vec2::splat(radius * scale)))
        };
        let has_room = |&tip: &Vec2| self.is_free(area(tip)) && self.is_free(label.area_beside(area(tip), side, scale));
        // Straight back from the top or the bottom is toward the player, so there it tries along the edge too.
        let aside = Vec2::X * (QUEUE_STEP * scale).copysign(toward.x);
        let ways = if toward.y.abs() > UPRIGHT { &[back, aside, -aside][..] } else { &[back] };
        let mut tips = (0..QUEUE_STEPS).flat_map(|steps| ways.iter().map(move |way| first + *way * f32::from(steps)));
        let tip = tips.find(has_room).unwrap_or(first);
        let area = area(tip);
        self.arrow(tip, toward, color);
        self.tags.keep_clear(area);
        self.label(label, area, side);
        circle(tip)
    }

    /// Paints the round panel of the radar or compass, and returns its centre and radius.
    pub fn dial(&mut self) -> (Vec2, f32) {
        let scale = self.screen.ui_scale();
        let centre = (self.screen.size / 2.0 - DIAL_INSET * scale) * Vec2::new(1.0, -1.0);
        let (canvas, radius) = (self.painter.on(Layer::Overlay), DIAL_RADIUS * scale);
        canvas.disc(centre, radius, self.palette.panel.with_alpha(0.985));
        for ring in (1..=DIAL_RINGS).map(|ring| f32::from(ring) / f32::from(DIAL_RINGS)) {
            canvas.ring(centre, radius * ring, 1.0, self.palette.quiet.with_alpha(0.14));
        }
        self.tags.keep_clear(Rect::from_center_half_size(centre, Vec2::splat(radius)));
        (centre, radius)
    }

    fn plate(&self, name: &str, detail: &str, color: LinearRgba) -> WorldLabel {
        self.tags.translated(WorldLabel::new(name, color).with_detail(detail, self.palette.detail()))
    }

    fn is_free(&self, spot: Rect) -> bool {
        self.tags.fit(spot, &self.screen).is_some()
    }

    fn write(&mut self, label: WorldLabel, area: Rect) {
        let scale = self.screen.ui_scale();
        if label.has_plate {
            let color = self.palette.space.with_alpha(0.97);
            self.painter.on(Layer::Overlay).rounded(area.center(), area.half_size(), PLATE_RADIUS * scale, color);
        }
        self.tags.extend(label.lines_in(area, scale));
    }

    /// Where a line from the middle of the window meets the track.
    fn on_track(&self, toward: Vec2) -> Vec2 {
        let bend = TRACK_BEND * smoothstep(BEND_SPAN.0, BEND_SPAN.1, toward.x.abs());
        let margin = Vec2::new(TRACK_SIDE, bend + if toward.y < 0.0 { TRACK_BOTTOM } else { TRACK_TOP });
        let room = (self.screen.size / 2.0 - margin * self.screen.ui_scale()).max(Vec2::splat(SMALLEST_TRACK));
        toward * (room / toward.abs()).min_element()
    }

    fn arrow_area(&self, tip: Vec2, along: Vec2) -> Rect {
        let half = ARROW_SIZE / 2.0 * self.screen.ui_scale();
        Rect::from_center_half_size(tip - along * half, Vec2::splat(half))
    }

    /// Paints an arrow, and returns the room that it takes.
    fn arrow(&mut self, tip: Vec2, along: Vec2, color: LinearRgba) -> Rect {
        let (area, turn) = (self.arrow_area(tip, along), along * self.screen.ui_scale());
        for ([point, wing, notch], color) in [(DART_EDGE, self.palette.space.with_alpha(0.6)), (DART, color)] {
            let corners = [point, wing, notch, wing.with_y(-wing.y)].map(|corner| tip + turn.rotate(corner));
            self.painter.on(Layer::Overlay).polygon(&Polygon::new(corners.into()), color);
        }
        self.tags.keep_clear(area);
        area
    }
}
