//! Beacons, and lanes with their buoys and their traffic.

use super::{ribbon, scatter};
use bevy::prelude::*;
use farhaul_content::{Id, Livery, Ship};
use farhaul_core::{Body, Clock, Lane, Lanes, Passage, Player, Setup, distance_text};
use farhaul_draw::{Layer, Markers, Palette, Placing, SpaceCamera, SpacePainter, Translated};
use farhaul_math::{Position, heading_toward, nose, sin_t};

/// Units between buoys.
const BUOY_SPACING: f32 = 520.0;
/// Units: a buoy's radius, and that of its glow.
const BUOY: (f32, f32) = (9.0, 85.0);
/// A pulse runs along the buoys, so many to a wave, so many waves a second.
const PULSE: (f32, f64) = (9.0, 0.5);
/// Across each edge of a lane: shares of its half width, and opacities.
const RAIL: [(f32, f32); 4] = [(0.55, 0.0), (0.97, 0.02), (1.0, 0.14), (1.04, 0.0)];
/// Traffic runs a level below the player's: units between ships, their units a second, and their scale.
const TRAFFIC_SPACING: f64 = 2300.0;
const TRAFFIC_SPEED: f64 = 900.0;
const TRAFFIC_SCALE: f32 = 0.55;
/// Units: a lit beacon's glow, and the length of its beam; and the turns a second that the beam sweeps.
const BEACON_GLOW: f32 = 420.0;
const BEAM: f32 = 1500.0;
const BEAM_RATE: f64 = 0.09;
/// Units from which a ship in the dark is shown the way to a lane.
const SEEN_FROM: f32 = 12_000.0;

pub(super) fn paint(
    lanes: Res<Lanes>,
    setup: Res<Setup>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    mut space: SpacePainter,
) {
    for lane in lanes.lanes() {
        paint_lane(&lane, &catalog, clock.seconds(), &mut space);
    }
    let is_dark =
        |beacon: &&farhaul_content::Beacon| setup.is_frontier() && lanes.iter().all(|lit| lit.place != beacon.place);
    let unlit = setup.scene.beacons.iter().filter(is_dark).map(|beacon| (Position::from_units(beacon.at), None));
    for (position, lit) in lanes.iter().map(|beacon| (beacon.at, Some(beacon))).chain(unlit) {
        let Some(at) = space.camera.sees(position, BEAM) else { continue };
        let placing = Placing::new(position, 0.0).with(|it| it.is_dead = lit.is_none());
        space.thing(Layer::Places, "beacon", &[], Some(&Id::new("space_beacon")), &Livery::default(), placing);
        let Some(beacon) = lit else { continue };
        let (scale, sweep) = (space.camera.lens.scale, (clock.seconds() * BEAM_RATE).fract() as f32);
        let front =
            beacon.joins.filter(|_| beacon.opened < 1.0).map(|other| (lanes[other].at - beacon.at) * beacon.opened);
        let canvas = space.painter.on(Layer::Trails);
        canvas.glow(at, BEACON_GLOW * scale, Palette::LANE.with_alpha(0.5));
        for side in [sweep, sweep + 0.5] {
            let edge = |aside: f32| (at + nose(side + aside) * BEAM * scale, Palette::LANE.with_alpha(0.0));
            canvas.triangle([(at, Palette::LANE.with_alpha(0.16)), edge(-0.012), edge(0.012)]);
        }
        front.into_iter().for_each(|front| canvas.glow(at + front * scale, 1.5 * BEACON_GLOW * scale, Palette::LANE));
    }
}

fn paint_lane(lane: &Lane, catalog: &Translated, seconds: f64, space: &mut SpacePainter) {
    let ((along, length), half) = (lane.span.normalize_and_length(), catalog.tuning.frontier.lane_width / 2.0);
    let (scale, from_start) = (space.camera.lens.scale, space.camera.centre - lane.from);
    let view = space.camera.reach() + half;
    let (first, last) = ((from_start.dot(along) - view).max(0.0), (from_start.dot(along) + view).min(length));
    if first >= last || along.perp_dot(from_start).abs() > view {
        return;
    }
    let point = |ahead: f32, aside: f32| lane.from + along * ahead + along.perp() * aside * half;
    let ends = [first, last].map(|ahead| (space.camera.to_screen(point(ahead, 0.0)), 1.0));
    for side in [-1.0, 1.0] {
        let canvas = space.painter.on(Layer::Stars);
        ribbon(canvas, &ends, &RAIL.map(|(aside, alpha)| (aside * side * half * scale, alpha)), Palette::LANE);
        for buoy in (first / BUOY_SPACING).ceil() as u32..=(last / BUOY_SPACING) as u32 {
            let Some(at) = space.camera.sees(point(buoy as f32 * BUOY_SPACING, side), BUOY.1) else { continue };
            let pulse = sin_t(buoy as f32 / PULSE.0 + side * (seconds * PULSE.1).fract() as f32).max(0.0).powi(4);
            canvas.glow(at, BUOY.1 * scale * (0.7 + 0.5 * pulse), Palette::LANE.with_alpha(0.35 + 0.4 * pulse));
            canvas.disc(at, BUOY.0 * scale, Palette::LANE);
        }
        // Each side's ships are numbered from where they were as the game began.
        let run = -f64::from(side) * seconds * TRAFFIC_SPEED;
        let number = |ahead: f32| ((f64::from(ahead) - run) / TRAFFIC_SPACING).floor() as i64;
        for ship in number(first)..=number(last) {
            let roll = |purpose: u64| scatter(ship as u64, purpose + u64::from(side > 0.0) * 8);
            let ahead = ((ship as f64 + f64::from(roll(0)) * 0.8) * TRAFFIC_SPACING + run) as f32;
            let hulls = catalog.all::<Ship>().filter(|(_, hull)| hull.traffic > 0.0);
            let Some((_, hull)) = hulls.clone().nth((roll(1) * hulls.count() as f32) as usize) else { continue };
            // They rise from one beacon, and sink into the other.
            let size = TRAFFIC_SCALE * (ahead.min(length - ahead) / BUOY_SPACING).clamp(0.0, 1.0);
            let (position, way) = (point(ahead, side * (0.45 + 0.35 * roll(2))), along * -side);
            let tail = space.camera.to_screen(position + way * hull.exhaust().y * size);
            space.painter.on(Layer::Stars).glow(
                tail,
                hull.length() * size * scale * 0.7,
                Palette::LANE.with_alpha(0.6),
            );
            let mut livery = hull.livery.clone();
            livery.accent = catalog.theme.info;
            space.ship(
                Layer::Stars,
                hull,
                &livery,
                None,
                Placing::new(position, heading_toward(way)).with(|it| it.scale = size),
            );
        }
    }
}

pub(super) fn point_the_way(
    ship: Single<(&Body, &Passage), With<Player>>,
    lanes: Res<Lanes>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let (body, passage) = *ship;
    let gap = |point: &Position| (*point - body.position).length();
    let nearest = lanes.lanes().map(|lane| lane.nearest(body.position)).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    if let Some(point) =
        nearest.filter(|point| passage.is_dark() && gap(point) < SEEN_FROM && camera.sees(*point, 0.0).is_none())
    {
        markers.edge(
            camera.to_screen(point),
            catalog.text("hud.lane"),
            &distance_text(&catalog, gap(&point)),
            Palette::LANE,
        );
    }
}
