//! The one mapping between game units and the screen.

use crate::monitor::Monitors;
use crate::{Painter, ViewSet};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use farhaul_core::{LARGEST_VIEW, Options};
use farhaul_math::Bounds;

/// Units that every window shows at zoom 1.
const REFERENCE_VIEW: Vec2 = Vec2::new(2400.0, 1800.0);
/// The window in pixels that the HUD's sizes are given for.
const REFERENCE_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);

/// The room that the HUD and the menus need, before their scale.
const SMALLEST_LAYOUT: Vec2 = Vec2::new(900.0, 560.0);

/// The share of the screen that a window takes if it would not fit, which leaves room for its frame and a task bar.
const SHRUNKEN: f32 = 0.88;
/// The HUD's scale moves in steps of this, so that resizing makes few font atlases.
const SCALE_STEP: f32 = 0.125;
const SMALLEST_SCALE: f32 = 0.25;
/// Pixels from the bottom of the window to the banner spot, before the HUD's scale.
const BANNER_HEIGHT: f32 = 196.0;
/// Pixels. Dividing by a scale such as 1.75 leaves a fraction of one.
const ROUNDING_SLACK: f32 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Screen>().add_systems(Update, measure.in_set(ViewSet::Begin));
}

/// The window, in logical pixels from its middle with y up.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Its width and height; never zero.
    pub size: Vec2,
    /// Where the mouse is, if it is inside.
    pub cursor: Option<Vec2>,
    /// Whether spare room shows bars rather than more world.
    pub letterbox: bool,
    /// Whether drawing is rounded to whole pixels.
    pub pixel_snap: bool,
    /// The HUD's scale, if the player has chosen one.
    chosen_scale: Option<f32>,
    scale_factor: f32,
    /// The size of the monitor, if it is known.
    desktop: Option<Vec2>,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: REFERENCE_WINDOW,
            cursor: None,
            letterbox: false,
            pixel_snap: false,
            chosen_scale: None,
            scale_factor: 1.0,
            desktop: None,
        }
    }
}

impl Screen {
    /// The mapping at a zoom; 1 fits the reference view of 2400 × 1800 units.
    pub fn lens(&self, zoom: f32) -> Lens {
        let fit = (self.size / REFERENCE_VIEW).min_element();
        let room = if self.letterbox { REFERENCE_VIEW * fit } else { self.size };
        Lens {
            scale: fit * zoom,
            visible: room.min(LARGEST_VIEW * fit * zoom),
            snap: self.pixel_snap.then_some(self.scale_factor),
        }
    }

    /// The screen's own pixels in one logical pixel.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// A window's size, shrunk if it is larger than the monitor.
    pub fn fit_window(&self, size: Vec2) -> Vec2 {
        let too_small = self.desktop.filter(|desktop| size.cmpgt(*desktop + ROUNDING_SLACK).any());
        too_small.map_or(size, |desktop| (size * (desktop * SHRUNKEN / size).min_element()).floor())
    }

    /// The furthest zoom that adds no bars of its own.
    pub fn widest_zoom(&self) -> f32 {
        let lens = self.lens(1.0);
        (lens.visible / lens.scale / LARGEST_VIEW).max_element()
    }

    /// Where a mode says what it is doing: above the keys and the prompt, clear of the radio.
    pub fn banner_spot(&self) -> Vec2 {
        Vec2::Y * (BANNER_HEIGHT * self.ui_scale() - self.size.y / 2.0)
    }

    /// The pixels that a UI node covered when it was last laid out.
    pub(crate) fn area_of(&self, node: &ComputedNode, transform: &UiGlobalTransform) -> Rect {
        let scale = node.inverse_scale_factor() * self.ui_scale();
        let centre = (transform.translation * scale - self.size / 2.0) * Vec2::new(1.0, -1.0);
        Rect::from_center_size(centre, node.size() * scale)
    }

    /// Multiplies the HUD's sizes.
    pub fn ui_scale(&self) -> f32 {
        let usual = (((self.size / REFERENCE_WINDOW).min_element() / SCALE_STEP).round() * SCALE_STEP).max(1.0);
        let largest = ((self.size / SMALLEST_LAYOUT).min_element() / SCALE_STEP).floor() * SCALE_STEP;
        self.chosen_scale.unwrap_or(usual).min(largest.max(SMALLEST_SCALE))
    }
}

/// Maps units from the middle of the view to pixels from the middle of the window, and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Pixels a unit, the same along both axes.
    pub scale: f32,
    /// The pixels that show the world. Bars cover the rest.
    pub visible: Vec2,
    /// The screen's own pixels in one of these, if drawing is rounded to them.
    snap: Option<f32>,
}

impl Lens {
    /// Game to screen.
    pub fn to_screen(&self, units: Vec2) -> Vec2 {
        self.snap.map_or(units * self.scale, |factor| (units * self.scale * factor).round() / factor)
    }

    /// Screen to game.
    pub fn to_game(&self, pixels: Vec2) -> Vec2 {
        pixels / self.scale
    }

    /// Whether anything within `radius` units of a point on the screen can be seen.
    pub fn shows(&self, pixels: Vec2, radius: f32) -> bool {
        Bounds::centred(Vec2::ZERO, self.visible / 2.0).overlaps(pixels, -radius * self.scale)
    }
}

fn measure(
    window: Single<&Window, With<PrimaryWindow>>,
    options: Res<Options>,
    monitors: Monitors,
    mut screen: ResMut<Screen>,
    mut painter: ResMut<Painter>,
    mut ui_scale: ResMut<UiScale>,
) {
    // A minimised window has no size.
    let size = window.size().max(Vec2::ONE);
    let cursor = window.cursor_position().map(|at| (at - size / 2.0) * Vec2::new(1.0, -1.0));
    *screen = Screen {
        size,
        cursor,
        letterbox: options.letterbox,
        pixel_snap: options.pixel_snap,
        chosen_scale: options.ui_scale,
        scale_factor: window.scale_factor(),
        desktop: (monitors.of_window().map(|monitor| monitor.physical_size().as_vec2() / window.scale_factor()))
            .filter(|size| size.min_element() > 0.0),
    };
    painter.feather(1.0 / screen.scale_factor);
    if ui_scale.0 != screen.ui_scale() {
        ui_scale.0 = screen.ui_scale();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(width: f32, height: f32) -> Screen {
        Screen { size: Vec2::new(width, height), ..default() }
    }

    #[test]
    fn the_scale_is_the_smaller_ratio_and_spare_room_shows_more_or_bars() {
        let wide = screen(1280.0, 720.0);
        assert_eq!((wide.lens(1.0).scale, wide.lens(1.0).visible), (0.4, wide.size));
        assert_eq!(Screen { letterbox: true, ..wide }.lens(1.0).visible, Vec2::new(960.0, 720.0));
        assert_eq!(screen(600.0, 2000.0).lens(1.0).scale, 0.25);
    }

    #[test]
    fn no_window_or_zoom_shows_more_than_the_largest_view() {
        let mut rand = farhaul_math::Rand::chacha(1);
        for _ in 0..2_000 {
            let lens = screen(rand.between(1.0, 8000.0), rand.between(1.0, 4000.0)).lens(rand.between(0.1, 3.0));
            assert!((lens.visible / lens.scale).cmple(LARGEST_VIEW + 0.01).all());
            let point = rand.in_disc(2000.0);
            assert!(lens.to_game(lens.to_screen(point)).abs_diff_eq(point, 0.01));
        }
    }

    #[test]
    fn pixel_snap_rounds_only_when_asked() {
        let (smooth, point) = (screen(1280.0, 720.0), Vec2::new(1.0, 4.0));
        assert_eq!(smooth.lens(1.0).to_screen(point), Vec2::new(0.4, 1.6));
        assert_eq!(Screen { pixel_snap: true, ..smooth }.lens(1.0).to_screen(point), Vec2::new(0.0, 2.0));
        let dense = Screen { pixel_snap: true, scale_factor: 2.0, ..smooth };
        assert_eq!(dense.lens(1.0).to_screen(point), Vec2::new(0.5, 1.5));
    }

    #[test]
    fn a_window_that_is_larger_than_the_monitor_shrinks_and_keeps_its_shape() {
        let laptop = Screen { desktop: Some(Vec2::new(1280.0, 800.0)), ..default() };
        assert_eq!(laptop.fit_window(Vec2::new(1280.0, 720.0)), Vec2::new(1280.0, 720.0));
        assert_eq!(laptop.fit_window(Vec2::new(3840.0, 2160.0)), Vec2::new(1126.0, 633.0));
    }
}
