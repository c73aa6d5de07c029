//! Loads, their lines, and their names.

use crate::hooking::InReach;
use crate::pods::Contents;
use crate::theft::{CUTTING_STEPS, Cutting};
use crate::train::name_of;
use crate::wanted::is_wanted;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Body, Clock, Contour, Course, Freight, Keymap, Mode, Objective, Parked, Player, PreviousPose, SimId, Summoned,
    TowLine, Towed, credits_text, distance_text,
};
use farhaul_draw::{
    Hint, Layer, Markers, Painter, Palette, Placing, Readout, SpaceCamera, SpacePainter, Translated, ViewSet,
    WorldLabel, flying, showing,
};
use farhaul_math::{nose, sin_t};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_lines, paint_loads).run_if(showing(Mode::Space)).in_set(ViewSet::World))
        .add_systems(Update, (mark_loads, offer_the_line).chain().run_if(flying).in_set(ViewSet::Overlay));
}

/// The pieces that a line is drawn in, and how far it sags for each unit of slack.
const PIECES: u8 = 8;
const SAG: f32 = 0.5;
/// The share of a body's radius, from its centre, at which a line is made fast.
const BOLLARD: f32 = 0.55;
/// Pixels from a load to the ring that offers it, which its name keeps outside.
const RING_GAP: f32 = 8.0;
/// Units within which a load that nobody needs has an arrow.
const NOTICED_WITHIN: f32 = 8000.0;
/// How many times as far out a load could be, and still be on the screen, before it counts as in plain view.
const EDGE: f32 = 1.35;

fn paint_loads(
    loads: Query<(&Freight, &Body, &PreviousPose), Without<Parked>>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    mut space: SpacePainter,
) {
    for (freight, body, previous) in &loads {
        let Some((id, load)) = freight.kind.as_ref().and_then(|id| Some((id, catalog.get(id)?))) else { continue };
        let (position, heading) = previous.toward(body, clock.blend());
        if space.camera.sees(position, load.size.length()).is_some() {
            space.load(id, load, Placing::new(position, heading));
        }
    }
}

fn paint_lines(
    lines: Query<(&TowLine, &Body, &PreviousPose, &Contour), Without<Parked>>,
    loads: Query<(&SimId, &Body, &PreviousPose, &Contour, Option<&Cutting>), With<Towed>>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    let scale = camera.lens.scale;
    for (line, body, previous, contour) in &lines {
        let Some((_, load, load_before, shape, cutting)) = loads.iter().find(|(id, ..)| **id == line.load) else {
            continue;
        };
        let ((near, near_heading), (far, far_heading)) =
            (previous.toward(body, clock.blend()), load_before.toward(load, clock.blend()));
        let from = camera.to_screen(near + nose(near_heading) * -contour.radius() * BOLLARD);
        let to = camera.to_screen(far + nose(far_heading) * shape.radius() * BOLLARD);
        let sag = (to - from).normalize_or_zero().perp() * (line.length - (far - near).length()).max(0.0) * SAG * scale;
        let point = |piece: u8| {
            from.lerp(to, f32::from(piece) / f32::from(PIECES))
                + sag * sin_t(f32::from(piece) / f32::from(PIECES) / 2.0)
        };
        let color = palette.text.mix(&palette.danger, (1.6 * line.strain).min(1.0));
        for piece in 0..PIECES {
            painter.on(Layer::Trails).line(point(piece), point(piece + 1), 1.6 + 2.5 * line.strain, color);
        }
        if let Some(Cutting(steps)) = cutting {
            let canvas = painter.on(Layer::Effects);
            canvas.glow(to, 60.0 * scale, palette.danger);
            canvas.arc(
                camera.to_screen(far),
                shape.radius() * scale + 10.0,
                3.0,
                0.0,
                *steps as f32 / CUTTING_STEPS as f32,
                palette.danger,
            );
        }
    }
}

fn mark_loads(
    loads: Query<(&Freight, &Contents, &Body, &PreviousPose, &Contour, Option<&Towed>, Has<Cutting>), Without<Parked>>,
    player: Single<&SimId, With<Player>>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    objective: Res<Objective>,
    course: Res<Course>,
    clock: Res<Clock>,
    mut markers: Markers,
) {
    let palette = *markers.palette;
    for (freight, contents, body, previous, contour, towed, is_being_cut) in &loads {
        let is_goal = is_wanted(freight, contents, &objective, &catalog);
        let position = previous.toward(body, clock.blend()).0;
        let (distance, value) = (
            (position - camera.centre).length(),
            freight.kind.as_ref().and_then(|id| catalog.get(id)).map_or(0, |it| it.value),
        );
        let (detail, color) = match towed {
            _ if is_being_cut => (catalog.say("tow.cutting", &[]), palette.danger),
            Some(by) if by.0 == **player => continue,
            Some(_) => (catalog.say("tow.stolen", &[]), palette.danger),
            None if !is_goal && distance > NOTICED_WITHIN => continue,
            None if value > 0 => (credits_text(&catalog, value), if is_goal { palette.player } else { palette.info }),
            None => (
                if contents.crates() > 0 {
                    catalog.say("tow.crates", &[("n", &contents.crates())])
                } else {
                    String::new()
                },
                if is_goal { palette.player } else { palette.info },
            ),
        };
        let name = name_of(Some(freight), None, &catalog);
        // At the edge of the screen it may be under a panel, so it keeps its arrow.
        match camera.sees(position, 0.0).filter(|at| camera.lens.shows(*at * EDGE, 0.0)) {
            Some(at) => {
                let thing =
                    Rect::from_center_half_size(at, Vec2::splat(contour.radius() * camera.lens.scale + RING_GAP));
                markers.label(
                    WorldLabel::bare(&name, color, Layer::Overlay).with_detail(detail, palette.detail()),
                    thing,
                    Dir2::Y,
                );
            }
            None => {
                let mut detail = distance_text(&catalog, distance);
                if course.target.as_ref().is_some_and(|it| it.mover().is_some() && it.position == body.position) {
                    detail = format!("{detail} · {}", catalog.text("key.target"));
                }
                markers.edge(camera.to_screen(position), &name, &detail, color);
            }
        }
    }
}

fn offer_the_line(
    in_reach: Res<InReach>,
    loads: Query<(&Body, &Contour, Option<&Freight>, Option<&Summoned>)>,
    is_towing: Single<Has<TowLine>, With<Player>>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    keymap: Res<Keymap>,
    mut readout: ResMut<Readout>,
    mut markers: Markers,
) {
    if let Some((body, contour, freight, pilot)) = in_reach.0.and_then(|load| loads.get(load).ok()) {
        let (at, radius, color) =
            (camera.to_screen(body.position), contour.radius() * camera.lens.scale + RING_GAP, markers.palette.gain);
        markers.painter.on(Layer::Overlay).ring(at, radius, 1.8, color);
        let words = catalog
            .say("tow.hook", &[("key", &keymap.label(&[Action::Tow])), ("name", &name_of(freight, pilot, &catalog))]);
        markers.label(
            WorldLabel::new(&words, color),
            Rect::from_center_half_size(at, Vec2::splat(radius)),
            Dir2::NEG_Y,
        );
    } else if *is_towing {
        readout.hints.push(Hint::bound(&catalog, &[Action::Tow], "key.cast_off"));
    }
}
