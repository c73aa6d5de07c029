//! Paints places as a map, for the map itself and for a board's routes.

use crate::symbols::paint_symbol;
use bevy::prelude::*;
use farhaul_content::{Content, Subject};
use farhaul_core::{Place, PlaceKind, Setup, distance_text};
use farhaul_draw::{Canvas, Layer, Markers, Palette, WorldLabel, linear};
use farhaul_math::{Position, Rand, nose};
use std::sync::Arc;

/// Below this many pixels a unit, at the HUD's usual scale, only suns and what stands out are named.
const SYSTEM_SCALE: f32 = 0.006;
/// A symbol's radius as a share of its place's.
const SYMBOL_SHARE: f32 = 0.6;
/// Pixels, before the HUD's scale: the smallest symbol of a place that is named, and of one that is not.
const SMALLEST_SYMBOLS: (f32, f32) = (7.5, 3.0);
/// Likewise, from a symbol's edge to the ring round it, and the ship's pointer.
const RING_GAP: f32 = 9.0;
const SHIP_POINTER: f32 = 9.0;
/// Likewise, the spacing and radius of the dots along a route.
const ROUTE_DOTS: (f32, f32) = (10.0, 1.7);
/// Units from a sun that its light reaches on the map, and that its system does.
const SUNLIGHT: f32 = 13_000.0;
const SYSTEM_REACH: f32 = 16_000.0;
const STARS: u32 = 170;
/// Nebulae behind it all, each in halves of the window from its middle.
const CLOUDS: [(Vec2, LinearRgba); 2] = [
    (Vec2::new(0.85, 0.7), LinearRgba::new(0.3, 0.03, 0.3, 0.13)),
    (Vec2::new(0.0, -0.6), LinearRgba::new(0.02, 0.16, 0.3, 0.13)),
];

/// A part of space, laid on the screen.
pub(crate) struct Sheet {
    pub centre: Position,
    /// The pixel that the centre is at.
    pub origin: Vec2,
    /// Pixels a unit.
    pub scale: f32,
    pub layer: Layer,
}

/// A place on it.
pub(crate) struct Entry<'a> {
    pub place: &'a Arc<Place>,
    /// Its symbol's middle and radius, in pixels.
    pub at: Vec2,
    size: f32,
    pub is_named: bool,
    /// The colour of a ring round it.
    pub ring: Option<LinearRgba>,
    /// What is said under its name.
    pub detail: Option<(String, LinearRgba)>,
}

impl Entry<'_> {
    fn stands_out(&self) -> bool {
        self.ring.is_some() || self.detail.is_some()
    }

    fn label(&self, layer: Layer, markers: &mut Markers) {
        let name = WorldLabel::bare(&self.place.name, self.ring.unwrap_or(markers.palette.text), layer);
        let label = self.detail.iter().fold(name, |name, (words, color)| name.with_detail(words, *color));
        let reach = self.size + RING_GAP * markers.screen.ui_scale();
        markers.label(label, Rect::from_center_half_size(self.at, Vec2::splat(reach)), Dir2::NEG_Y);
    }
}

impl Sheet {
    pub fn to_screen(&self, position: Position) -> Vec2 {
        self.origin + (position - self.centre) * self.scale
    }

    /// Whether it is near enough for every place to be named.
    pub fn is_close(&self, markers: &Markers) -> bool {
        self.scale > SYSTEM_SCALE * markers.screen.ui_scale()
    }

    /// Those of some places that are in view.
    pub fn entries<'a>(&self, places: impl Iterator<Item = &'a Arc<Place>>, markers: &Markers) -> Vec<Entry<'a>> {
        let (ui, half) = (markers.screen.ui_scale(), markers.screen.size / 2.0);
        let entry = |place: &'a Arc<Place>| {
            let is_named = self.is_close(markers) || place.subject() == Subject::Sun;
            let smallest = if is_named { SMALLEST_SYMBOLS.0 } else { SMALLEST_SYMBOLS.1 } * ui;
            let at =
                self.to_screen(place.position + if place.is_solid() { Vec2::ZERO } else { Vec2::Y * place.radius });
            let size = (f32::from(place.is_solid()) * place.radius * self.scale * SYMBOL_SHARE).max(smallest);
            Entry { place, at, size, is_named, ring: None, detail: None }
        };
        let reach = |place: &Place| if place.subject() == Subject::Sun { SUNLIGHT } else { 2.0 * place.radius };
        places.map(entry).filter(|it| it.at.abs().cmplt(half + reach(it.place) * self.scale).all()).collect()
    }

    /// Stars, sunlight, orbits, belts, and the edge of home.
    pub fn paint_ground(&self, entries: &[Entry], setup: &Setup, content: &Content, markers: &mut Markers) {
        let (palette, half, ui) = (*markers.palette, markers.screen.size / 2.0, markers.screen.ui_scale());
        let (canvas, rand) = (markers.painter.on(self.layer), &mut Rand::xorshift(1));
        for (at, color) in CLOUDS {
            canvas.glow(half * at, half.y * 1.3, color);
        }
        for _ in 0..STARS {
            let at = half * Vec2::new(rand.between(-1.0, 1.0), rand.between(-1.0, 1.0));
            canvas.dot(at, ui * rand.between(0.5, 1.2), palette.text.with_alpha(rand.between(0.03, 0.3)));
        }
        if setup.scene.procedural {
            let (home, radius) = (self.to_screen(setup.home()), content.tuning.danger.home_radius * self.scale);
            paint_hatching(canvas, home, radius, ui, &palette);
        }
        for entry in entries {
            match &entry.place.kind {
                PlaceKind::Sun(sun) => {
                    let color = content.get(sun).map_or(palette.text, |sun| linear(sun.color));
                    canvas.glow(entry.at, (SUNLIGHT * self.scale).clamp(70.0 * ui, half.y), color.with_alpha(0.1));
                    let ports = entries.iter().filter(|it| it.is_named && it.place.port().is_some());
                    for orbit in ports.map(|it| it.at.distance(entry.at)).filter(|it| *it < SYSTEM_REACH * self.scale) {
                        canvas.ring(entry.at, orbit, 1.0, palette.quiet.with_alpha(0.05));
                    }
                }
                &PlaceKind::Belt(_, width) => {
                    let stops = [(-0.5, 0.0), (0.0, 0.06), (0.5, 0.0)].map(|(aside, alpha)| {
                        ((entry.place.radius + aside * width).max(0.0) * self.scale, palette.quiet.with_alpha(alpha))
                    });
                    let centre = self.to_screen(entry.place.position);
                    canvas.radial(centre, &stops);
                    for way in entry.place.gaps(content).filter(|_| setup.is_frontier() && entry.is_named).map(nose) {
                        canvas.line(
                            centre + way * stops[0].0,
                            centre + way * stops[2].0,
                            1.5 * ui,
                            palette.gain.with_alpha(0.35),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// A line of dots through pixels.
    pub fn paint_route(&self, points: &[Vec2], color: LinearRgba, markers: &mut Markers) {
        let ui = markers.screen.ui_scale();
        markers.painter.on(self.layer).dotted(points, ROUTE_DOTS.0 * ui, ROUTE_DOTS.1 * ui, color);
    }

    /// A round distance, at the bottom right.
    pub fn paint_ruler(&self, content: &Content, markers: &mut Markers) {
        /// Pixels, before the HUD's scale: the longest that it is, from the corner to its end, and half a tick.
        const LONGEST: f32 = 150.0;
        const INSET: Vec2 = Vec2::new(-30.0, 34.0);
        const TICK: f32 = 4.0;
        let (ui, color) = (markers.screen.ui_scale(), markers.palette.text);
        let most = LONGEST * ui / self.scale;
        let power = 10f32.powf(most.log10().floor());
        let units = [5.0 * power, 2.0 * power].into_iter().find(|units| *units <= most).unwrap_or(power);
        let right = markers.screen.size * Vec2::new(0.5, -0.5) + INSET * ui;
        let (left, tick) = (right - Vec2::X * units * self.scale, Vec2::Y * TICK * ui);
        for (from, to) in [(left, right), (left - tick, left + tick), (right - tick, right + tick)] {
            markers.painter.on(self.layer).line(from, to, 1.5 * ui, color);
        }
        let label = WorldLabel::bare(distance_text(content, units), color, self.layer);
        markers.label(label, Rect::from_corners(left - tick, right + tick), Dir2::Y);
    }

    /// Each place's symbol and name, and the ship. The earlier entries are named first.
    pub fn paint_places(&self, entries: &[Entry], ship: (Position, f32), content: &Content, markers: &mut Markers) {
        let (palette, ui, here) = (*markers.palette, markers.screen.ui_scale(), self.to_screen(ship.0));
        let canvas = markers.painter.on(self.layer);
        for entry in entries.iter().rev() {
            paint_symbol(canvas, entry.place, entry.at, entry.size, content, &palette);
            entry.ring.iter().for_each(|&color| canvas.ring(entry.at, entry.size + RING_GAP * ui, 1.5 * ui, color));
        }
        canvas.pointer(here, nose(ship.1), SHIP_POINTER * ui, palette.player);
        markers.tags.cover_with(self.layer);
        markers.tags.keep_clear(Rect::from_center_half_size(here, Vec2::splat(SHIP_POINTER * ui)));
        for sun in entries.iter().filter(|it| it.place.subject() == Subject::Sun) {
            markers.tags.keep_clear(Rect::from_center_half_size(sun.at, Vec2::splat(sun.size + RING_GAP * ui)));
        }
        // The names that matter may cover a lesser place's symbol rather than be left out.
        entries.iter().filter(|it| it.stands_out()).for_each(|entry| entry.label(self.layer, markers));
        for entry in entries.iter().filter(|it| it.is_named) {
            markers.tags.keep_clear(Rect::from_center_half_size(entry.at, Vec2::splat(entry.size)));
        }
        entries.iter().filter(|it| it.is_named && !it.stands_out()).for_each(|entry| entry.label(self.layer, markers));
    }
}

/// The circle beyond which there are pirates, with strokes on their side of it.
fn paint_hatching(canvas: &mut Canvas, home: Vec2, radius: f32, ui: f32, palette: &Palette) {
    /// Pixels between strokes, and along one; and the most that are drawn.
    const STROKES: Vec3 = Vec3::new(16.0, 13.0, 900.0);
    let (count, color) =
        ((radius * std::f32::consts::TAU / STROKES.x / ui).min(STROKES.z) as u32, palette.danger.with_alpha(0.16));
    for turns in (0..count).map(|stroke| stroke as f32 / count as f32) {
        let foot = home + nose(turns) * radius;
        canvas.line(foot, foot + nose(turns + 0.1) * STROKES.y * ui, 1.2 * ui, color);
    }
}
