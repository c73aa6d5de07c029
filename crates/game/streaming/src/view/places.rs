//! Suns, stations and derelicts as seen from space, and the name of the space round them.

use crate::galaxy::{Galaxy, Sector};
use bevy::prelude::*;
use farhaul_content::Subject;
use farhaul_core::{Catalog, Clock, Landmark, Mode, PlaceKind};
use farhaul_draw::{Layer, Painter, Pose, Readout, SpaceCamera, ViewSet, linear, shaded, showing};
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

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint, name_the_system).run_if(showing(Mode::Space)).in_set(ViewSet::World));
}

fn paint(
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let canvas = painter.on(Layer::Places);
    for place in &landmarks {
        let Some(at) = camera.sees(place.position, place.radius * CORONA) else { continue };
        let (scale, radius) = (camera.lens.scale, place.radius * camera.lens.scale);
        let heading = (clock.seconds() / STATION_DAY
            + (mix_text(0, place.id.as_str()) % HEADINGS) as f64 / HEADINGS as f64)
            .fract() as f32;
        match &place.kind {
            PlaceKind::Station(culture, _) => {
                let Some(culture) = catalog.get(culture) else { continue };
                canvas.art(&culture.exterior, &culture.livery, Pose { at, scale: radius / ART_RADIUS, heading });
            }
            PlaceKind::Derelict(derelict) => {
                let Some(derelict) = catalog.get(derelict) else { continue };
                canvas.art(&derelict.art, &derelict.livery, Pose { at, scale, heading });
            }
            PlaceKind::Sun(sun) => {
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

fn name_the_system(
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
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
