//! Chunks loading and dropping round a ship that is simply pushed about, with no physics.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Catalog, CorePlugin, Intent, Origin, Player, PreviousPose, Rock, SimSet};
use farhaul_draw::{DrawPlugin, Hint, Layer, Painter, Palette, Readout, Screen, ViewSet};
use farhaul_input::ControlsPlugin;
use farhaul_math::{Chunk, heading_toward};
use farhaul_streaming::{LoadedChunks, StreamingPlugin, StreamingViewPlugin};
use std::collections::BTreeMap;

fn main() -> Result {
    App::new()
        .add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, DrawPlugin, ControlsPlugin))
        .add_plugins((StreamingPlugin, StreamingViewPlugin))
        .add_systems(FixedUpdate, push.in_set(SimSet::Flight))
        .add_systems(Update, (draw_chunks, explain).in_set(ViewSet::Overlay))
        .run();
    Ok(())
}

fn push(ship: Single<(&mut Body, &mut PreviousPose, &mut Intent), With<Player>>) {
    let (mut body, mut previous, mut intent) = ship.into_inner();
    let keys = Vec2::new(intent.held.axis(Action::Left, Action::Right), intent.held.axis(Action::Down, Action::Up));
    let velocity = keys.normalize_or_zero() * if intent.holds(Action::Run) { 150.0 } else { 25.0 };
    body.position += velocity;
    if keys != Vec2::ZERO {
        body.heading = heading_toward(keys);
    }
    if intent.take(Action::Jump) {
        body.position.chunk.x += 1_000_000_000_007;
        *previous = PreviousPose::of(&body);
    }
}

/// A plan of the chunks: a new one flashes, and a dropped one shrinks away.
fn draw_chunks(
    ship: Single<&Body, With<Player>>,
    chunks: Res<LoadedChunks>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    time: Res<Time>,
    mut painter: ResMut<Painter>,
    mut seen: Local<BTreeMap<Chunk, (f32, f32)>>,
) {
    let now = time.elapsed_secs();
    chunks.iter().for_each(|chunk| seen.entry(chunk).or_insert((now, now)).1 = now);
    seen.retain(|_, (_, last)| now - *last < 0.6);
    let (canvas, middle) = (painter.on(Layer::Overlay), (screen.size / 2.0 - 170.0) * Vec2::new(1.0, -1.0));
    for (chunk, (first, last)) in seen.iter() {
        let at = middle + (chunk.corner() + Vec2::splat(600.0) - ship.position) / 50.0;
        let color = if *last < now { palette.danger } else { palette.gain.mix(&palette.quiet, (now - first).min(1.0)) };
        let half = 11.0 * (1.0 - (now - last) / 0.6);
        canvas.rect(at - half, at + half, color.with_alpha(0.3));
    }
    canvas.disc(middle, 4.0, palette.player);
}

fn explain(
    ship: Single<&Body, With<Player>>,
    rocks: Query<(), With<Rock>>,
    chunks: Res<LoadedChunks>,
    origin: Res<Origin>,
    catalog: Res<Catalog>,
    mut readout: ResMut<Readout>,
) {
    use Action::{Down, Jump, Left, Right, Run, Up, ZoomIn, ZoomOut};
    let (Chunk { x, y }, loaded, rocks) = (ship.position.chunk, chunks.iter().count(), rocks.count());
    readout.subtitle +=
        &format!("\nchunk {x}, {y}\norigin {}, {}\n{loaded} chunks, {rocks} rocks", origin.0.x, origin.0.y);
    readout.hints = vec![
        Hint::bound(&catalog, &[Up, Left, Down, Right], "Move"),
        Hint::bound(&catalog, &[Run], "Faster"),
        Hint::bound(&catalog, &[Jump], "Jump far away"),
        Hint::bound(&catalog, &[ZoomIn, ZoomOut], "Zoom"),
    ];
}
