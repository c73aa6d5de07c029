//! Wells, and the path that the ship will take if its pilot changes nothing.

use crate::pull::Field;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Clock, Contour, Course, Drive, Hull, Intent, Passage, Player, PreviousPose};
use farhaul_draw::{Layer, Markers, Painter, Palette, SpaceCamera};
use farhaul_math::{Position, smoothstep};

/// Steps of the path that are shown.
const PATH_STEPS: usize = 110;
/// Steps between its dots, and their size in pixels: in the open, and where a well bends it.
const DOTS: (usize, f32) = (2, 1.5);
const WELL_DOTS: (usize, f32) = (1, 2.8);
/// Steps of braking that are looked at.
const BRAKING_STEPS: usize = 400;
/// Units from a port within which the place where the ship would stop is shown.
const STOPPING_RANGE: f32 = 2600.0;
/// A well's rings, as shares of its reach; the dashes in each, and the turns a second that they go round.
const RINGS: [f32; 3] = [1.0, 0.75, 0.52];
const DASHES: u32 = 36;
const RING_RATE: f64 = 0.004;

pub(super) fn paint_wells(
    ship: Single<(&Body, &Drive), With<Player>>,
    field: Field,
    camera: Res<SpaceCamera>,
    course: Res<Course>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let (body, drive) = *ship;
    let color = Palette::CURRENT.with_alpha(0.03 + 0.14 * drive.spool * f32::from(!course.autopilot));
    for (place, reach) in field.wells_near(body, camera.reach()) {
        for (ring, dash) in RINGS.into_iter().flat_map(|ring| (0..DASHES).map(move |dash| (ring, dash))) {
            let from =
                dash as f32 / DASHES as f32 + (clock.seconds() * RING_RATE / f64::from(ring * ring)).fract() as f32;
            if camera.sees(place.position + farhaul_math::nose(from) * reach * ring, reach / 8.0).is_some() {
                let (at, radius) = (camera.to_screen(place.position), reach * ring * camera.lens.scale);
                painter.on(Layer::Stars).arc(at, radius, 1.4, from, 0.5 / DASHES as f32, color);
            }
        }
    }
}

pub(super) fn paint(
    ship: Single<(&Hull, &Body, &PreviousPose, &Drive, &Passage, &Intent, &Contour), With<Player>>,
    field: Field,
    course: Res<Course>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut markers: Markers,
) {
    let (hull, body, previous, drive, passage, intent, contour) = *ship;
    if course.autopilot || !field.frontier.is_on() {
        return;
    }
    let (palette, scale, tuning) = (*markers.palette, markers.screen.ui_scale(), &field.catalog.tuning.space);
    let start = Body { position: previous.toward(body, clock.blend()).0, ..*body };
    let (law, wells) =
        (Drive::law(&passage.figures(&hull.flight), tuning), field.wells_near(body, 2.0 * camera.reach()));
    let fly = |intent: &Intent| {
        let (mut body, mut state, mut controls) = (start, drive.state(&start), drive.controls(intent));
        let (field, wells) = (&field, &wells);
        controls.turn = 0.0;
        std::iter::repeat_with(move || {
            field.pull(&mut body, state.spool, wells);
            state.heading = body.heading;
            body.velocity = law.apply(&mut state, body.velocity, controls, 1.0);
            body.position += body.velocity;
            body
        })
    };
    let near: Vec<_> = field
        .landmarks
        .iter()
        .map(|(_, place)| place)
        .filter(|it| it.is_solid() && it.gap(body.position) < 3.0 * camera.reach())
        .collect();
    let is_clear = |at: Position| near.iter().all(|place| place.gap(at) > contour.radius());
    let canvas = markers.painter.on(Layer::Effects);
    if drive.spool > 0.0 {
        let path: Vec<_> =
            fly(intent).take(PATH_STEPS).map(|body| body.position).take_while(|&at| is_clear(at)).collect();
        let color = if path.len() < PATH_STEPS { palette.danger } else { palette.info };
        let is_in_a_well =
            wells.iter().any(|(place, reach)| path.iter().any(|at| (*at - place.position).length() < *reach));
        let (apart, size) = if is_in_a_well { WELL_DOTS } else { DOTS };
        for (step, &at) in path.iter().enumerate().skip(apart).step_by(apart) {
            canvas.dot(
                camera.to_screen(at),
                size * scale,
                color.with_alpha(0.75 * drive.spool * smoothstep(PATH_STEPS as f32, 0.0, step as f32).sqrt()),
            );
        }
    }
    let is_ahead = |place: &&&farhaul_core::Landmark| {
        place.port().is_some()
            && place.gap(body.position) < STOPPING_RANGE
            && body.velocity.dot(place.position - body.position) > 0.0
    };
    let docking_speed = hull.flight.max_velocity * tuning.dock_speed;
    let Some(port) = near.iter().find(is_ahead).filter(|_| body.velocity.length() > docking_speed) else { return };
    let mut braking = Intent::default();
    braking.held.set(Action::Brake, true);
    let Some(slow) =
        fly(&braking).take(BRAKING_STEPS).find(|it| it.velocity.length() < docking_speed || !is_clear(it.position))
    else {
        return;
    };
    let color = match port.gap(slow.position) - contour.radius() {
        ..=0.0 => palette.danger,
        gap if gap <= tuning.dock_range => palette.gain,
        _ => palette.info.with_alpha(0.6),
    };
    canvas.ring(camera.to_screen(slow.position), 7.0 * scale, 1.8 * scale, color);
}
