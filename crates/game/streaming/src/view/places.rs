//! Suns, stations and derelicts as seen from space, and the name of the space round them.

use crate::galaxy::{Galaxy, Sector};
use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::{Chart, Clock, Frontier, Landmark, Mode, Place, PlaceKind};
use farhaul_draw::{
    Layer, Palette, Placing, Readout, Screen, SpaceCamera, SpacePainter, Translated, ViewSet, linear, shaded, showing,
};
use farhaul_math::{mix_text, nose, sin_t};

/// Seconds for a station to turn once.
const STATION_DAY: f64 = 150.0;
/// A sun's glow, in its radii.
const CORONA: f32 = 2.3;
/// The radius that a station's art is drawn to.
const ART_RADIUS: f32 = 100.0;
/// Places start at one of this many headings.
const HEADINGS: u64 = 100;
/// A sun's rings of facets, hotter toward the middle: each one's share of the radius, of white, and its sides.
const SUN_RINGS: [(f32, f32, usize); 3] = [(0.94, 0.2, 22), (0.76, 0.47, 17), (0.52, 0.74, 12)];
/// A facet's brightness swings this far either way, this many times a turn, this many cycles after its neighbour's.
const SHIMMER: f32 = 0.02;
const SHIMMER_RATE: f32 = 40.0;
const SHIMMER_LAG: f32 = 0.37;
/// The least that the dark leaves of a wreck.
const WRECK_CLARITY: f32 = 0.35;
/// Units.
const GAP_GLOW: f32 = 70.0;
const GLEAM_RANGE: f32 = 9000.0;
/// A gleam's radius in pixels before the HUD's scale, and the shares of the window from its middle at which it shows.
const GLEAM_SIZE: f32 = 60.0;
const GLEAM_TRACK: Vec2 = Vec2::new(0.45, 0.36);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint, mark_gaps, show_gleams, name_the_system).run_if(showing(Mode::Space)).in_set(ViewSet::World),
    );
}

fn paint(landmarks: Query<&Landmark>, catalog: Res<Translated>, clock: Res<Clock>, mut space: SpacePainter) {
    for place in &landmarks {
        let Some(at) = space.camera.sees(place.position, place.radius * CORONA) else { continue };
        let radius = place.radius * space.camera.lens.scale;
        let heading = (clock.seconds() / STATION_DAY
            + (mix_text(0, place.id.as_str()) % HEADINGS) as f64 / HEADINGS as f64)
            .fract() as f32;
        let placing = Placing::new(place.position, heading);
        if let Some((id, wreck)) = place.wreck(&catalog) {
            if let Some(gleam) = wreck.gleam {
                space.painter.on(Layer::Places).glow(at, radius * CORONA, linear(gleam).with_alpha(0.22));
            }
            let scale = place.radius / wreck.radius;
            let placing = placing
                .with(|it| (it.scale, it.clarity) = (scale, if wreck.gleam.is_some() { 0.85 } else { WRECK_CLARITY }));
            space.thing(
                Layer::Places,
                &format!("wreck {id}"),
                &wreck.art,
                wreck.model.as_ref(),
                &wreck.livery,
                placing,
            );
            continue;
        }
        match &place.kind {
            PlaceKind::Station(id, _) => {
                let Some(culture) = catalog.get(id) else { continue };
                let placing = placing.with(|it| (it.scale, it.clarity) = (place.radius / ART_RADIUS, 1.0));
                space.thing(
                    Layer::Places,
                    &format!("station {id}"),
                    &culture.exterior,
                    culture.model.as_ref(),
                    &culture.livery,
                    placing,
                );
            }
            PlaceKind::Sun(sun) => {
                let canvas = space.painter.on(Layer::Places);
                let Some(color) = catalog.get(sun).map(|sun| linear(sun.color)) else { continue };
                let corona = [(0.98, 0.7), (1.08, 0.33), (1.3, 0.12), (1.7, 0.03), (CORONA, 0.0)];
                canvas.radial(at, &corona.map(|(reach, strength)| (radius * reach, color.with_alpha(strength))));
                canvas.disc(at, radius, color);
                for (ring, (reach, heat, sides)) in SUN_RINGS.into_iter().enumerate() {
                    let hot = color.mix(&LinearRgba::WHITE, heat);
                    let corner = |side: usize| {
                        at + nose(side as f32 / sides as f32 + heading * (ring as f32 - 1.0)) * radius * reach
                    };
                    for side in 0..sides {
                        let shimmer =
                            1.0 - SHIMMER + SHIMMER * sin_t(side as f32 * SHIMMER_LAG + heading * SHIMMER_RATE);
                        canvas.convex(&[at, corner(side), corner(side + 1)], shaded(hot, shimmer));
                    }
                }
            }
            _ => {}
        }
    }
}

/// A pair of buoys stands at each end of a gap through a ring.
fn mark_gaps(
    landmarks: Query<&Landmark>,
    frontier: Res<Frontier>,
    catalog: Res<Translated>,
    palette: Res<Palette>,
    mut space: SpacePainter,
) {
    for place in landmarks.iter().filter(|_| frontier.is_on()) {
        let PlaceKind::Belt(_, width) = place.kind else { continue };
        for (way, corner) in place.gaps(&catalog).map(nose).flat_map(|way| (0..6u8).map(move |corner| (way, corner))) {
            let (along, aside) = (f32::from(corner / 2) - 1.0, f32::from(corner % 2) - 0.5);
            let buoy = place.position
                + way * (place.radius + along * width / 2.0)
                + way.perp() * aside * Place::GAP_WIDTH * 0.85;
            if let Some(at) = space.camera.sees(buoy, GAP_GLOW) {
                let (scale, canvas) = (space.camera.lens.scale, space.painter.on(Layer::Places));
                canvas.glow(at, GAP_GLOW * scale, palette.gain.with_alpha(0.5));
                canvas.pointer(at, way, GAP_GLOW * scale / 4.0, palette.gain);
            }
        }
    }
}

/// What has no marker shows as a gleam at the window's edge, until it has been found.
fn show_gleams(
    landmarks: Query<&Landmark>,
    chart: Res<Chart>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    screen: Res<Screen>,
    mut space: SpacePainter,
) {
    for place in landmarks.iter().filter(|place| place.gap(space.camera.centre) < GLEAM_RANGE).collect::<Vec<_>>() {
        let Some(gleam) =
            place.wreck(&catalog).and_then(|(_, wreck)| wreck.gleam).filter(|_| chart.find(&place.id).is_none())
        else {
            continue;
        };
        let (toward, nearness) =
            (space.camera.to_screen(place.position), 1.0 - place.gap(space.camera.centre) / GLEAM_RANGE);
        let share = (space.camera.lens.visible * GLEAM_TRACK / toward.abs()).min_element();
        if share < 1.0 {
            let (at, canvas) = (toward * share, space.painter.on(Layer::Effects));
            let size = GLEAM_SIZE
                * screen.ui_scale()
                * nearness.sqrt()
                * (1.0 + 0.15 * sin_t((clock.seconds() / 2.0).fract() as f32));
            canvas.glow(at, size, linear(gleam).with_alpha(0.8));
            for ray in [Vec2::X, Vec2::Y].map(|way| way * size * 0.45) {
                canvas.convex(
                    &[at + ray, at + ray.perp() / 12.0, at - ray, at - ray.perp() / 12.0],
                    linear(gleam).mix(&LinearRgba::WHITE, 0.5),
                );
            }
        }
    }
}

fn name_the_system(
    landmarks: Query<&Landmark>,
    catalog: Res<Translated>,
    camera: Res<SpaceCamera>,
    galaxy: Res<Galaxy>,
    mut readout: ResMut<Readout>,
) {
    let gap = |place: &Landmark| place.gap(camera.centre);
    let suns = landmarks.iter().filter(|place| place.subject() == Subject::Sun && gap(place) < Sector::SIZE / 2.0);
    readout.title =
        suns.min_by(|a, b| gap(a).total_cmp(&gap(b))).map_or(catalog.text("hud.deep_space"), |sun| &sun.name).into();
    readout.subtitle = galaxy.region(Sector::of(camera.centre)).map(|region| region.name.clone()).unwrap_or_default();
}
