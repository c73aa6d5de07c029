//! A scene as a map: its places at their true size, or large enough to see, and its lanes.

use super::camera::Lens;
use super::scenery::Scenery;
use crate::desk::Desk;
use crate::editor::Editor;
use bevy::math::DVec2;
use bevy::prelude::*;
use farhaul_content::{Content, Placement, Planet, Scene, Start};
use farhaul_draw::{Canvas, LIGHT, Layer, Painter, Palette, Pose, Screen, Tag, Tags, linear, shaded};
use farhaul_math::{Rand, nose};

/// Pixels, before the HUD's scale: the least radius of a place, and the least gap between the grid's lines.
const SMALLEST: f32 = 11.0;
const GRID_GAP: f32 = 45.0;
/// Pixels. A place is drawn no larger, as all the window is inside it by then.
const LARGEST: f32 = 4000.0;
/// The radius that a station's art is drawn to.
const ART_RADIUS: f32 = 100.0;
const ROCKS: u16 = 260;

pub(crate) fn paint(
    editor: Res<Editor>,
    desk: Res<Desk>,
    scenery: Res<Scenery>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
    mut tags: ResMut<Tags>,
) {
    let Some(scene) = &editor.board.scene else { return };
    let (lens, canvas, content) = (desk.eye.lens(&editor, &screen, &scenery), painter.on(Layer::Map), &*editor.content);
    let gap = paint_grid(canvas, &lens, desk.eye.target.truncate(), &screen, palette.quiet);
    let words = editor.words.say("editor.grid", &[("n", &gap)]);
    tags.push(Tag {
        layer: Layer::Map,
        ..Tag::detail(words, Vec2::Y * (screen.size.y / 2.0 - 62.0 * lens.scale), palette.quiet)
    });
    paint_lanes(canvas, &lens, scene, content);
    scene.places.iter().for_each(|place| _ = paint_place(canvas, &lens, place.bare(), content));
    if let (&Start::Space { at, heading, .. }, Some(ship)) = (&scene.start, content.get(&scene.ship))
        && let Some(at) = lens.pixel_of(at.extend(0.0)).filter(|_| heading.is_finite())
    {
        let scale = lens.pixels_a_unit().max(1.5 * SMALLEST * lens.scale / ship.radius());
        canvas.ship(ship, &ship.livery, Pose { at, scale, heading });
    }
}

/// Returns the units from one line to the next.
fn paint_grid(canvas: &mut Canvas, lens: &Lens, middle: DVec2, screen: &Screen, color: LinearRgba) -> f64 {
    let gaps = (2..9).flat_map(|power| [1.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let gap = gaps.clone().find(|&gap| gap as f32 * lens.pixels_a_unit() > GRID_GAP * lens.scale).unwrap_or(1e9);
    let (pixels, half) = (gap as f32 * lens.pixels_a_unit(), screen.size / 2.0);
    let offset = -(middle / gap).fract_gl().as_vec2() * pixels;
    let count = (half.max_element() / pixels).ceil() as i16 + 1;
    for at in (-count..=count).map(|line| offset + f32::from(line) * pixels) {
        canvas.line(Vec2::new(at.x, -half.y), Vec2::new(at.x, half.y), 1.0, color.with_alpha(0.04));
        canvas.line(Vec2::new(-half.x, at.y), Vec2::new(half.x, at.y), 1.0, color.with_alpha(0.04));
    }
    gap
}

/// Each beacon's lane runs to the nearest that is lit before it, which is taken to be the order of the list.
fn paint_lanes(canvas: &mut Canvas, lens: &Lens, scene: &Scene, content: &Content) {
    let tuning = &content.tuning.frontier;
    for (index, beacon) in scene.beacons.iter().enumerate() {
        let Some(at) = lens.pixel_of(beacon.at.extend(0.0)) else { continue };
        let earlier = scene.beacons[..index]
            .iter()
            .map(|other| other.at)
            .filter(|it| it.distance(beacon.at) <= tuning.lane_reach.into());
        if let Some(end) =
            earlier.min_by_key(|it| it.distance(beacon.at) as u64).and_then(|it| lens.pixel_of(it.extend(0.0)))
        {
            canvas.line(at, end, (tuning.lane_width * lens.pixels_a_unit()).max(4.0), Palette::LANE.with_alpha(0.06));
            canvas.line(at, end, 1.5 * lens.scale, Palette::LANE.with_alpha(0.7));
        }
        canvas.glow(at, 2.0 * SMALLEST * lens.scale, Palette::LANE.with_alpha(0.6));
    }
}

/// Its land, and its sea or else its highest ground.
pub(crate) fn colors_of(planet: &Planet, content: &Content) -> [LinearRgba; 2] {
    let kind = planet.kind(content);
    let band = |index: usize| kind.bands.get(index).map(|band| band.color).unwrap_or(kind.dust);
    [band(kind.bands.len() / 2), kind.sea.as_ref().map_or(band(0), |sea| sea.color)].map(linear)
}

fn paint_place(canvas: &mut Canvas, lens: &Lens, place: &Placement, content: &Content) -> Option<()> {
    let at = lens.pixel_of(place.at().extend(0.0))?;
    let size = |units: f32| (units * lens.pixels_a_unit()).max(SMALLEST * lens.scale).min(LARGEST);
    match place {
        Placement::Station { id, .. } => {
            let station = content.get(id)?;
            let culture = content.get(station.culture.as_ref().unwrap_or(&content.tuning.defaults.culture))?;
            canvas.art(
                &culture.exterior,
                &culture.livery,
                Pose { at, scale: size(station.radius) / ART_RADIUS, heading: 0.0 },
            );
        }
        Placement::Derelict { id, .. } => {
            let wreck = content.get(id)?;
            canvas.art(&wreck.art, &wreck.livery, Pose { at, scale: size(wreck.radius) / wreck.radius, heading: 0.1 });
        }
        Placement::Planet { id, .. } => {
            let planet = content.get(id)?;
            let ([land, sea], radius) = (colors_of(planet, content), size(planet.radius_in_space()));
            let corners = Vec::from_iter((0..14u8).map(|side| at + nose(f32::from(side) / 14.0) * radius));
            canvas.gem(&corners, at + LIGHT * radius * 0.25, land);
            canvas.disc(at - LIGHT * radius * 0.35, radius * 0.36, shaded(sea, 0.9));
        }
        Placement::Sun { id, .. } => {
            let sun = content.get(id)?;
            let (color, radius) = (linear(sun.color), size(sun.radius.0.midpoint(sun.radius.1)));
            canvas.glow(at, radius * 2.3, color.with_alpha(0.5));
            canvas.disc(at, radius, color.mix(&LinearRgba::WHITE, 0.3));
        }
        Placement::Belt { id, radius, width, .. } => {
            let (color, rand) = (linear(content.get(id)?.color), &mut Rand::xorshift(1));
            for _ in 0..ROCKS {
                let out = if *radius > 0.0 {
                    radius + width * (rand.random() - 0.5)
                } else {
                    width / 2.0 * rand.random().sqrt()
                };
                let rock = place.at() + (nose(rand.random()) * out).as_dvec2();
                lens.pixel_of(rock.extend(0.0)).into_iter().for_each(|rock| canvas.dot(rock, 1.6 * lens.scale, color));
            }
        }
        _ => {}
    }
    Some(())
}
