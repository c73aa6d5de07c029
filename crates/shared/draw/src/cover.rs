//! What covers the world: the fade at an airlock, and the bars round the view.

use crate::{Layer, Painter, Palette, Screen, SpaceCamera, Stage, ViewSet};
use bevy::prelude::*;

/// Pixels. Anything thinner is a rounding error.
const THINNEST_BAR: f32 = 0.25;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(ViewSet::Overlay));
}

fn paint(
    stage: Res<Stage>,
    screen: Res<Screen>,
    camera: Res<SpaceCamera>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    let (canvas, half) = (painter.on(Layer::Cover), screen.size / 2.0);
    if stage.veil() > 0.0 {
        canvas.rect(-half, half, palette.space.with_alpha(stage.veil()));
    }
    let edge = camera.lens.visible / 2.0;
    for side in [-1.0, 1.0] {
        if half.x - edge.x > THINNEST_BAR {
            canvas.rect(Vec2::new(edge.x, -half.y) * side, half * side, Color::BLACK);
        }
        if half.y - edge.y > THINNEST_BAR {
            canvas.rect(Vec2::new(-half.x, edge.y) * side, half * side, Color::BLACK);
        }
    }
}
