//! Markers that point at things, on screen or off it.

use crate::{Layer, Painter, Palette, Screen, Tag, Tags};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_math::smoothstep;
use farhaul_nav::Polygon;

/// Pixels from the window's edges that markers keep to, clear of the HUD: left, bottom, right and top.
const MARGINS: Vec4 = Vec4::new(70.0, 125.0, 70.0, 135.0);
/// Pixels that the HUD's panels add to the top and bottom margins, in the corners.
const PANEL_ROOM: f32 = 80.0;
/// Pixels between two markers that would otherwise be in one place.
const QUEUE_GAP: f32 = 78.0;

/// Paints markers on the overlay.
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
    /// A name with a detail under it, unless other words are already there.
    pub fn caption(&mut self, at: Vec2, name: &str, detail: &str, color: LinearRgba) {
        let scale = self.screen.ui_scale();
        let mut name = Tag::name(name, at, color);
        let reach = (self.screen.size.x / 2.0 - (name.width() / 2.0 + 8.0) * scale).max(0.0);
        name.at.x = name.at.x.clamp(-reach, reach);
        if self.tags.has_room_for(&name, scale) {
            let detail =
                Tag::detail(detail, name.at - Vec2::Y * 18.0 * scale, self.palette.quiet.mix(&self.palette.text, 0.3));
            // A plate keeps the words readable over snow, a bright sky or a lit floor.
            let (drop, width) = (if detail.text.is_empty() { 0.0 } else { 8.5 }, name.width().max(detail.width()));
            let (middle, half) = (name.at - Vec2::Y * drop * scale, Vec2::new(width / 2.0 + 7.0, 11.0 + drop) * scale);
            self.painter.on(Layer::Overlay).rounded(middle, half, 6.0 * scale, self.palette.space.with_alpha(0.97));
            self.tags.extend([name, detail]);
        }
    }

    /// An arrow over a point, with a caption above it. For a point off the screen, an arrow at the edge.
    pub fn pin(&mut self, at: Vec2, name: &str, detail: &str, color: LinearRgba) {
        let scale = self.screen.ui_scale();
        if at.abs().cmpgt(self.screen.size / 2.0 - Vec2::new(20.0, 60.0) * scale).any() {
            return self.edge(at, name, detail, color);
        }
        self.arrow(at, Vec2::NEG_Y, color);
        self.caption(at + Vec2::Y * if detail.is_empty() { 32.0 } else { 49.0 } * scale, name, detail, color);
    }

    /// An arrow at the edge of the screen, pointing along `toward`.
    pub fn edge(&mut self, toward: Vec2, name: &str, detail: &str, color: LinearRgba) {
        let (scale, toward) = (self.screen.ui_scale(), toward.normalize_or(Vec2::Y));
        let corner = PANEL_ROOM * smoothstep(0.55, 0.8, toward.x.abs());
        let (bottom, top) = (MARGINS.y + corner, MARGINS.w + corner);
        let margin = Vec2::select(toward.cmplt(Vec2::ZERO), Vec2::new(MARGINS.x, bottom), Vec2::new(MARGINS.z, top));
        let room = (self.screen.size / 2.0 - margin * scale).max(Vec2::splat(20.0));
        let tip = toward * (room / toward.abs()).min_element();
        let below = if toward.y > -0.3 { -22.0 - 6.0 * toward.y } else { 38.0 };
        // One that points the same way as another stands behind it.
        let is_free = |tip: &Vec2| {
            let spots = [*tip, tip + Vec2::Y * below * scale];
            spots.into_iter().all(|spot| self.tags.has_room_for(&Tag::name(name, spot, color), scale))
        };
        let queue = [0.0, 1.0, 1.5, 2.0].map(|back| tip - Vec2::Y * (back * QUEUE_GAP * scale).copysign(toward.y));
        let tip = queue.into_iter().find(is_free).unwrap_or(tip);
        self.arrow(tip + toward * 14.0 * scale, toward, color);
        self.caption(tip + Vec2::Y * below * scale, name, detail, color);
    }

    /// Paints the round panel of the radar or compass, and returns its centre and radius.
    pub fn dial(&mut self) -> (Vec2, f32) {
        let scale = self.screen.ui_scale();
        let (centre, radius) = ((self.screen.size / 2.0 - 100.0 * scale) * Vec2::new(1.0, -1.0), 80.0 * scale);
        let canvas = self.painter.on(Layer::Overlay);
        canvas.disc(centre, radius, self.palette.panel.with_alpha(0.985));
        for ring in [1.0, 2.0, 3.0] {
            canvas.ring(centre, radius * ring / 3.0, 1.0, self.palette.quiet.with_alpha(0.14));
        }
        (centre, radius)
    }

    fn arrow(&mut self, tip: Vec2, along: Vec2, color: LinearRgba) {
        let (scale, canvas) = (self.screen.ui_scale(), self.painter.on(Layer::Overlay));
        for (grow, color) in [(2.5, self.palette.space.with_alpha(0.6)), (0.0, color)] {
            // A dart, because an even triangle points three ways.
            let (point, notch) = (tip + along * grow * 1.5 * scale, tip - along * (12.0 + grow * 0.6) * scale);
            let (base, wing) = (tip - along * (17.0 + grow) * scale, along.perp() * (7.0 + grow * 0.8) * scale);
            canvas.polygon(&Polygon::new(vec![point, base + wing, notch, base - wing]), color);
        }
    }
}
