//! People from above, with swinging arms and feet.

use super::InteriorCamera;
use crate::Walker;
use crate::routines::Resident;
use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::{Clock, Mode};
use farhaul_draw::{Canvas, Layer, Painter, Palette, Pose, Tags, ViewSet, linear, shaded, showing};
use farhaul_math::{nose, sin_t};

/// Units walked in one pair of steps.
const STRIDE: f32 = 46.0;
/// Beyond this many on screen, people are drawn as dots.
const MOST_DETAILED: usize = 400;
const SKINS: [Rgb; 4] = [Rgb([240, 205, 170]), Rgb([214, 160, 115]), Rgb([160, 105, 66]), Rgb([104, 66, 44])];
const HAIR: [Rgb; 5] =
    [Rgb([38, 34, 42]), Rgb([104, 66, 38]), Rgb([218, 212, 196]), Rgb([170, 84, 44]), Rgb([60, 44, 36])];
/// Units. People are points to the floor, so floors are drawn this much wider.
pub(super) const BODY_RADIUS: f32 = 12.0;
/// Units round a person that labels keep out of.
const PERSONAL_SPACE: f32 = 20.0;
/// Units.
const PLAYER_RING: f32 = 21.0;
/// Units off the screen within which a person is still drawn.
const VIEW_MARGIN: f32 = 60.0;
/// In body radii.
const DOT_RADIUS: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

#[derive(Clone, Copy)]
struct Figure {
    at: Vec2,
    facing: f32,
    /// From -1 with the left foot forward to 1 with the right.
    swing: f32,
    coat: LinearRgba,
    looks: usize,
}

/// The pixels that a person drawn at a point needs left uncovered.
pub(super) fn room_round(at: Vec2, camera: &InteriorCamera) -> Rect {
    Rect::from_center_half_size(at, Vec2::splat(PERSONAL_SPACE * camera.lens.scale))
}

fn paint(
    walkers: Query<(&Walker, Option<&Resident>)>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
    mut tags: ResMut<Tags>,
    // After launch there are no walkers, so the last ones seen stand in while the view fades.
    mut figures: Local<Vec<Figure>>,
) {
    if !walkers.is_empty() {
        let mut walkers: Vec<_> = walkers.iter().collect();
        walkers.sort_by_key(|(_, resident)| resident.is_none());
        let figure = |(walker, resident): (&Walker, Option<&Resident>)| Figure {
            at: walker.previous.lerp(walker.position, clock.blend()),
            facing: walker.facing,
            swing: sin_t(walker.stride / STRIDE),
            coat: resident.map_or(palette.player, |resident| linear(resident.coat)),
            looks: resident.map_or(1, |resident| resident.looks as usize),
        };
        *figures = walkers
            .into_iter()
            .map(figure)
            .filter(|figure| camera.lens.shows(camera.to_screen(figure.at), VIEW_MARGIN))
            .collect();
    }
    let (canvas, scale) = (painter.on(Layer::Bodies), camera.lens.scale);
    for (index, figure) in figures.iter().enumerate() {
        let pose = Pose { at: camera.to_screen(figure.at), scale, heading: figure.facing };
        if index + MOST_DETAILED < figures.len() {
            canvas.disc(pose.at, BODY_RADIUS * scale * DOT_RADIUS, figure.coat);
        } else {
            figure.paint(canvas, pose, palette.space);
        }
    }
    if let Some(player) = figures.last() {
        let at = camera.to_screen(player.at);
        canvas.ring(at, PLAYER_RING * scale, 1.5, palette.player.with_alpha(0.7));
        tags.keep_clear(room_round(at, &camera));
    }
}

impl Figure {
    fn paint(&self, canvas: &mut Canvas, pose: Pose, dark: LinearRgba) {
        let (skin, hair) =
            (linear(SKINS[self.looks % SKINS.len()]), linear(HAIR[self.looks / SKINS.len() % HAIR.len()]));
        canvas.disc(pose.at + Vec2::new(2.0, -3.0) * pose.scale, BODY_RADIUS * pose.scale, dark.with_alpha(0.35));
        for side in [-1.0, 1.0] {
            canvas.disc(pose.place(Vec2::new(side * 4.5, 2.0 + side * self.swing * 8.0)), 3.6 * pose.scale, dark);
            canvas.disc(pose.place(Vec2::new(side * 11.0, 2.5 - side * self.swing * 5.5)), 2.6 * pose.scale, skin);
        }
        let torso = Pose { heading: pose.heading + self.swing * 0.025, ..pose };
        let shoulders: [Vec2; 14] =
            std::array::from_fn(|i| torso.place(nose(i as f32 / 14.0) * Vec2::new(BODY_RADIUS + 1.0, 7.2)));
        canvas.convex(&shoulders, self.coat);
        canvas.disc(pose.place(Vec2::Y * -1.5), 7.0 * pose.scale, shaded(self.coat, 0.75));
        canvas.disc(pose.place(Vec2::Y * 1.8), 5.6 * pose.scale, skin);
        canvas.disc(pose.place(Vec2::Y * -0.4), 5.6 * pose.scale, hair);
    }
}
