//! Nebulae and parallax stars, behind space and behind stations' windows.

use crate::galaxy::{Galaxy, Sector};
use crate::stars::{chunk_key, stars_in};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_core::{Mode, Setup};
use farhaul_draw::{Layer, Lens, Painter, Palette, Screen, SpaceCamera, Stage, ViewSet, linear};
use farhaul_math::{CHUNK_SIZE, Chunk, Position, lerp, smoothstep};

struct StarLayer {
    /// It moves this many times slower than the world.
    depth: i64,
    per_chunk: usize,
    /// Pixels, for the brightest.
    radius: f32,
}

const STAR_LAYERS: [StarLayer; 4] = [
    StarLayer { depth: 24, per_chunk: 60, radius: 0.7 },
    StarLayer { depth: 10, per_chunk: 26, radius: 1.0 },
    StarLayer { depth: 5, per_chunk: 10, radius: 1.5 },
    StarLayer { depth: 3, per_chunk: 6, radius: 2.1 },
];
const NEBULA_DEPTH: i64 = 14;
/// Mesh cells along a chunk of nebula.
const NEBULA_CELLS: i64 = 16;
/// Corners of that mesh; several windows' worth.
const MOST_REMEMBERED: usize = 14_000;

pub(crate) fn plugin(app: &mut App) {
    let seen = |stage: Res<Stage>| stage.mode() != Mode::Planet;
    app.add_systems(Update, (paint_nebula, paint_stars).run_if(seen).in_set(ViewSet::World));
}

/// Where the camera is over a layer. Dividing the chunk as a whole number keeps it exact at any distance.
fn over_layer(centre: Position, depth: i64) -> Position {
    let within = Vec2::new(centre.chunk.x.rem_euclid(depth) as f32, centre.chunk.y.rem_euclid(depth) as f32);
    let chunk = Chunk::new(centre.chunk.x.div_euclid(depth), centre.chunk.y.div_euclid(depth));
    chunk.corner() + (within * CHUNK_SIZE + centre.offset) / depth as f32
}

/// Distant things hardly change with the zoom.
fn distant_lens(screen: &Screen, camera: &SpaceCamera, depth: i64) -> Lens {
    let zoom = camera.lens.scale / screen.lens(1.0).scale;
    screen.lens(zoom.powf(1.0 / depth as f32))
}

/// The look of the regions round a point, blended near their borders.
#[derive(Default)]
struct Look {
    cloud: Vec3,
    wisp: Vec3,
    cover: f32,
    stars: f32,
}

fn look_at(galaxy: &Galaxy, centre: Position) -> Look {
    let mut look = Look::default();
    for sector in Sector::of(centre).and_neighbours() {
        let apart = ((sector.middle() - centre) / Sector::SIZE).abs();
        let share = smoothstep(0.65, 0.35, apart.x) * smoothstep(0.65, 0.35, apart.y);
        if let Some(region) = (share > 0.0).then(|| galaxy.region(sector)).flatten() {
            look.cloud += linear(region.cloud).to_vec3() * share;
            look.wisp += linear(region.wisp).to_vec3() * share;
            look.cover += region.cover * share;
            look.stars += region.stars * share;
        }
    }
    look
}

/// Smooth noise from 0 to 1, with features `size` cells across. Float noise would break up far from the origin.
fn noise(seed: u64, channel: usize, x: i64, y: i64, size: i64) -> f32 {
    let corner = |dx, dy| {
        let key =
            chunk_key(seed, STAR_LAYERS.len() + channel, Chunk::new(x.div_euclid(size) + dx, y.div_euclid(size) + dy));
        (key >> 40) as f32 / (1 << 24) as f32
    };
    let [across, up] = [x, y].map(|along| smoothstep(0.0, size as f32, along.rem_euclid(size) as f32));
    lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across), up)
}

fn paint_nebula(
    galaxy: Res<Galaxy>,
    setup: Res<Setup>,
    palette: Res<Palette>,
    camera: Res<SpaceCamera>,
    screen: Res<Screen>,
    mut painter: ResMut<Painter>,
    mut fields: Local<HashMap<(u64, i64, i64), [f32; 2]>>,
) {
    // The nebula hardly moves, so nearly all of a frame's noise was the last frame's too.
    if fields.len() > MOST_REMEMBERED {
        fields.clear();
    }
    let (look, centre) = (look_at(&galaxy, camera.centre), over_layer(camera.centre, NEBULA_DEPTH));
    let (lens, cell) = (distant_lens(&screen, &camera, NEBULA_DEPTH), CHUNK_SIZE / NEBULA_CELLS as f32);
    let first = ((centre.offset - lens.to_game(lens.visible / 2.0)) / cell).floor();
    let cells = (lens.to_game(lens.visible) / cell).as_uvec2() + 3;
    painter.on(Layer::Sky).sheet(cells.x, cells.y, |column, row| {
        let at = first + Vec2::new(column as f32, row as f32);
        let (x, y) = (centre.chunk.x * NEBULA_CELLS + at.x as i64, centre.chunk.y * NEBULA_CELLS + at.y as i64);
        // Skewing each octave hides the squares that the noise is built on.
        let field = |channel| {
            0.58 * noise(setup.seed, channel, 2 * x + y, 2 * y - x, 34)
                + 0.3 * noise(setup.seed, channel + 1, 3 * x - y, 3 * y + x, 26)
                + 0.12 * noise(setup.seed, channel + 2, x + y, y - x, 6)
        };
        let [cloud, wisp] = *fields.entry((setup.seed, x, y)).or_insert_with(|| [field(0), field(3)]);
        let threshold = lerp(0.62, 0.15, look.cover);
        let cloud = look.cloud * smoothstep(threshold, 0.95, cloud).powf(1.4);
        let wisp = look.wisp * smoothstep(threshold + 0.08, 0.98, wisp).powf(1.8);
        (lens.to_screen(at * cell - centre.offset), LinearRgba::from_vec3(palette.space.to_vec3() + cloud + wisp))
    });
}

fn paint_stars(
    galaxy: Res<Galaxy>,
    setup: Res<Setup>,
    palette: Res<Palette>,
    camera: Res<SpaceCamera>,
    screen: Res<Screen>,
    mut painter: ResMut<Painter>,
) {
    let (canvas, shine) = (painter.on(Layer::Stars), look_at(&galaxy, camera.centre).stars);
    for (index, layer) in STAR_LAYERS.iter().enumerate() {
        let (centre, lens) = (over_layer(camera.centre, layer.depth), distant_lens(&screen, &camera, layer.depth));
        let reach = (lens.to_game(lens.visible / 2.0) / CHUNK_SIZE).ceil().as_i64vec2();
        for chunk in centre.chunk.around(reach) {
            let corner = chunk.corner() - centre;
            for star in stars_in(setup.seed, index, chunk, layer.per_chunk) {
                let at = lens.to_screen(corner + star.offset);
                if !lens.shows(at, 30.0) {
                    continue;
                }
                let tint = if star.warmth > 0.75 { palette.player } else { palette.info };
                let color = palette.text.mix(&tint, (star.warmth - 0.5).abs());
                let radius = layer.radius * lerp(0.6, 1.0, star.brightness) * screen.ui_scale();
                let alpha = (lerp(0.1, 0.6, star.brightness) * layer.radius * shine).min(1.0);
                if layer.radius > 1.2 && star.brightness > 0.2 {
                    canvas.glow(at, radius * 5.5, color.with_alpha(alpha * 0.25));
                }
                canvas.dot(at, radius, color.with_alpha(alpha));
            }
        }
    }
}
