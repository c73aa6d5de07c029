//! Nebulae and parallax stars, behind space and behind stations' windows.

use crate::galaxy::{Galaxy, Sector};
use crate::stars::stars_in;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_chunks::chunk_seed;
use farhaul_content::Region;
use farhaul_core::{Catalog, Clock, Landmark, Mode, PlaceKind, Setup, Sight};
use farhaul_draw::{Layer, Lens, Painter, Palette, Pose, Screen, SpaceCamera, ViewSet, linear, showing};
use farhaul_math::{CHUNK_SIZE, Chunk, Position, lerp, smoothstep};

/// Sectors from a region's middle at which its look begins to fade, and is gone.
const BORDER: (f32, f32) = (0.35, 0.65);
/// Each octave's weight, its size in cells, and the skew that hides the squares that it is built on.
const OCTAVES: [(f32, i64, [i64; 2]); 3] = [(0.58, 34, [2, 1]), (0.3, 26, [3, -1]), (0.12, 6, [1, 1])];
/// The level of noise at which cloud begins, where there is least cover and where there is most.
const CLOUD_BEGINS: (f32, f32) = (0.62, 0.15);
/// How much higher a level wisps begin at.
const WISP_RARITY: f32 = 0.08;
/// The level at which each is at its brightest, and the power that thins its edges.
const CLOUD_PEAK: f32 = 0.95;
const CLOUD_CONTRAST: f32 = 1.4;
const WISP_PEAK: f32 = 0.98;
const WISP_CONTRAST: f32 = 1.8;
/// Units off the screen within which a star is still drawn.
const STAR_MARGIN: f32 = 30.0;
/// A star that is warmer than this is amber, not blue.
const WARM: f32 = 0.75;
/// The dimmest star's share of its layer's radius.
const DIM_RADIUS: f32 = 0.6;
/// For each pixel of its layer's radius: the dimmest star's, and the brightest's.
const STAR_OPACITY: (f32, f32) = (0.1, 0.6);
/// A star has a halo if its layer's radius and its own brightness are over these.
const HALO_LAYER: f32 = 1.2;
const HALO_BRIGHTNESS: f32 = 0.2;
/// A halo's radius and opacity, in its star's.
const HALO_RADIUS: f32 = 5.5;
const HALO_OPACITY: f32 = 0.25;

/// What the dark leaves of the nebulae.
const DARK_SKY: f32 = 0.26;
/// A sun's glare in the sky: its strength, the units from which it shows, and its radius in heights of the window.
const GLARE: f32 = 0.17;
const GLARE_RANGE: f32 = 17_000.0;
const GLARE_SPREAD: f32 = 1.0;
/// A region's `sky`: where in the window it is, its own units across the window's height, and its opacity.
const SKY_AT: Vec2 = Vec2::new(0.25, 0.05);
const SKY_SIZE: f32 = 360.0;
const SKY_OPACITY: f32 = 0.085;
/// Units a second.
const MOTE_DRIFT: Vec2 = Vec2::new(26.0, 14.0);
const MOTES_PER_CHUNK: usize = 5;
/// Their stream of random numbers, which is none of the stars' or the nebulae's.
const MOTE_LAYER: usize = 32;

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
    app.add_systems(
        Update,
        (paint_nebula, paint_stars, paint_skies).chain().run_if(showing(Mode::Space)).in_set(ViewSet::World),
    );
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

/// Each with its share of the sky.
fn regions_at(galaxy: &Galaxy, centre: Position) -> Vec<(&Region, f32)> {
    let mut regions = Vec::<(&Region, f32)>::new();
    for sector in Sector::of(centre).and_neighbours() {
        let apart = ((sector.middle() - centre) / Sector::SIZE).abs();
        let share = smoothstep(BORDER.1, BORDER.0, apart.x) * smoothstep(BORDER.1, BORDER.0, apart.y);
        let Some(region) = (share > 0.0).then(|| galaxy.region(sector)).flatten() else { continue };
        match regions.iter_mut().find(|(known, _)| std::ptr::eq(*known, &**region)) {
            Some((_, whole)) => *whole += share,
            None => regions.push((region, share)),
        }
    }
    regions
}

fn look_at(galaxy: &Galaxy, centre: Position) -> Look {
    let mut look = Look::default();
    for (region, share) in regions_at(galaxy, centre) {
        look.cloud += linear(region.cloud).to_vec3() * share;
        look.wisp += linear(region.wisp).to_vec3() * share;
        look.cover += region.cover * share;
        look.stars += region.stars * share;
    }
    look
}

/// Smooth noise from 0 to 1, with features `size` cells across. Float noise would break up far from the origin.
fn noise(seed: u64, channel: usize, x: i64, y: i64, size: i64) -> f32 {
    let corner = |dx, dy| {
        let key = chunk_seed(
            seed,
            (STAR_LAYERS.len() + channel) as u64,
            Chunk::new(x.div_euclid(size) + dx, y.div_euclid(size) + dy),
        );
        (key >> (u64::BITS - f32::MANTISSA_DIGITS)) as f32 / (1 << f32::MANTISSA_DIGITS) as f32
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
    sight: Sight,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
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
    let brightness = lerp(1.0, DARK_SKY, sight.darkness(camera.centre));
    // The nearest sun lights the sky on its own side.
    let glare = |place: &Landmark| match &place.kind {
        PlaceKind::Sun(kind) => {
            let strength = smoothstep(GLARE_RANGE, 0.0, place.gap(camera.centre)) * GLARE;
            let at = camera.to_screen(place.position).clamp_length_max(screen.size.length() * 0.55);
            Some((at, linear(catalog.get(kind)?.color).to_vec3() * strength, strength))
        }
        _ => None,
    };
    let (sun, sunlight, _) = landmarks.iter().filter_map(glare).max_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or_default();
    painter.on(Layer::Sky).sheet(cells.x, cells.y, |column, row| {
        let at = first + Vec2::new(column as f32, row as f32);
        let (x, y) = (centre.chunk.x * NEBULA_CELLS + at.x as i64, centre.chunk.y * NEBULA_CELLS + at.y as i64);
        let field = |first_channel| {
            let octaves = OCTAVES.into_iter().zip(first_channel..);
            octaves
                .map(|((weight, size, [a, b]), channel)| {
                    weight * noise(setup.seed, channel, a * x + b * y, a * y - b * x, size)
                })
                .sum()
        };
        let [cloud, wisp] = *fields.entry((setup.seed, x, y)).or_insert_with(|| [field(0), field(OCTAVES.len())]);
        let threshold = lerp(CLOUD_BEGINS.0, CLOUD_BEGINS.1, look.cover);
        let cloud = look.cloud * smoothstep(threshold, CLOUD_PEAK, cloud).powf(CLOUD_CONTRAST);
        let wisp = look.wisp * smoothstep(threshold + WISP_RARITY, WISP_PEAK, wisp).powf(WISP_CONTRAST);
        let spot = lens.to_screen(at * cell - centre.offset);
        let glare = sunlight * smoothstep(screen.size.y * GLARE_SPREAD, 0.0, spot.distance(sun)).powi(2);
        (spot, LinearRgba::from_vec3((palette.space.to_vec3() + cloud + wisp) * brightness + glare))
    });
}

/// What each region has far off in its sky, and the motes that drift through it.
fn paint_skies(
    galaxy: Res<Galaxy>,
    setup: Res<Setup>,
    camera: Res<SpaceCamera>,
    screen: Res<Screen>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    for (region, share) in regions_at(&galaxy, camera.centre) {
        let (canvas, seen) = (painter.on(Layer::Stars), smoothstep(0.5, 0.9, share));
        let pose = Pose { at: screen.size * SKY_AT, scale: screen.size.y / SKY_SIZE, heading: 0.0 };
        if seen > 0.0 {
            canvas.faint_art(&region.sky, SKY_OPACITY * seen, pose);
        }
        let Some(color) = region.motes.map(linear) else { continue };
        let drift = (MOTE_DRIFT.as_dvec2() * clock.seconds())
            .rem_euclid(bevy::math::DVec2::splat(f64::from(CHUNK_SIZE) * 1e4))
            .as_vec2();
        let centre = camera.centre + -drift;
        for chunk in
            centre.chunk.around((camera.lens.to_game(camera.lens.visible / 2.0) / CHUNK_SIZE).ceil().as_i64vec2())
        {
            for mote in stars_in(setup.seed, MOTE_LAYER, chunk, MOTES_PER_CHUNK) {
                let at = camera.lens.to_screen(chunk.corner() - centre + mote.offset);
                if camera.lens.shows(at, STAR_MARGIN) {
                    canvas.glow(at, (5.0 + 7.0 * mote.brightness) * screen.ui_scale(), color.with_alpha(0.5 * share));
                }
            }
        }
    }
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
                if !lens.shows(at, STAR_MARGIN) {
                    continue;
                }
                let tint = if star.warmth > WARM { palette.player } else { palette.info };
                let color = palette.text.mix(&tint, (star.warmth - 0.5).abs());
                let radius = layer.radius * lerp(DIM_RADIUS, 1.0, star.brightness) * screen.ui_scale();
                let alpha = (lerp(STAR_OPACITY.0, STAR_OPACITY.1, star.brightness) * layer.radius * shine).min(1.0);
                if layer.radius > HALO_LAYER && star.brightness > HALO_BRIGHTNESS {
                    canvas.glow(at, radius * HALO_RADIUS, color.with_alpha(alpha * HALO_OPACITY));
                }
                canvas.dot(at, radius, color.with_alpha(alpha));
            }
        }
    }
}
