//! What is drawn over the open thing: its handles, the floor that can be walked, the ways, and what is out of reach.

use super::camera::Lens;
use super::scenery::Scenery;
use crate::boards::{Ground, Handle};
use crate::desk::Desk;
use crate::desk::pointer::{Grip, knobs, pick};
use crate::editor::Editor;
use crate::panels::graph::pixel_of;
use bevy::math::DVec3;
use bevy::prelude::*;
use farhaul_draw::{Canvas, Layer, Markers, WorldLabel};
use farhaul_math::nose;

/// How opaque the floor's tint is where it can be walked to, and where it cannot.
const FLOOR_TINT: (f32, f32) = (0.07, 0.55);
/// Pixels, before the HUD's scale.
const DOT: f32 = 4.5;
const KNOB: f32 = 9.0;
/// A place that is drawn larger than this has its name at its middle.
const LARGEST_ICON: f32 = 240.0;
/// Units of a floor that somebody seems to cover, from their feet up.
const STATURE: f32 = 36.0;
/// More handles than this have no dots or names, but can still be taken.
const MOST_MARKED: usize = 400;
const TURNTABLE_SIDES: u8 = 48;

pub(crate) fn paint(editor: Res<Editor>, desk: Res<Desk>, scenery: Res<Scenery>, mut markers: Markers) {
    let (lens, palette) = (desk.eye.lens(&editor, &markers.screen, &scenery), *markers.palette);
    markers.tags.cover_with(Layer::Map);
    let canvas = markers.painter.on(Layer::Map);
    for (arrow, is_lit) in editor.board.graph.arrows_for(&editor.chosen) {
        let points = Vec::from_iter(arrow.iter().map(|&point| pixel_of(point, &desk, &markers.screen)));
        paint_arrow(canvas, &points, lens.scale, if is_lit { palette.player } else { palette.quiet });
    }
    if lens.ground == Ground::Turntable {
        paint_turntable(canvas, &lens, &editor, palette.quiet.with_alpha(0.35), palette.info);
    }
    if let Some(likeness) = scenery.of(&editor.subject) {
        for (corners, is_reached) in &likeness.floor {
            let color = if *is_reached {
                palette.gain.with_alpha(FLOOR_TINT.0)
            } else {
                palette.danger.with_alpha(FLOOR_TINT.1)
            };
            if let [Some(a), Some(b), Some(c)] = corners.map(|corner| lens.pixel_of(corner.extend(0.0).as_dvec3())) {
                canvas.triangle([(a, color), (b, color), (c, color)]);
            }
        }
        for way in &likeness.ways {
            for (width, color) in [(4.5, palette.space.with_alpha(0.6)), (2.2, palette.gain)] {
                trace(canvas, &lens, way.iter().map(|point| point.as_dvec3()), width, color);
            }
        }
        for at in likeness.lost.iter().filter_map(|point| lens.pixel_of(point.as_dvec3())) {
            markers.painter.on(Layer::Map).ring(at, 2.0 * KNOB * lens.scale, 2.5 * lens.scale, palette.danger);
            let ring = around(at, 2.0 * KNOB * lens.scale);
            label(&mut markers, editor.words.text("editor.out_of_reach"), (ring, Dir2::X), palette.danger);
        }
    }

    let is_looking = desk.pointer.is_in_the_world && desk.pointer.is_idle() && desk.armed.is_none();
    let hovered = is_looking.then(|| pick(&editor, &lens, desk.pointer.at)).flatten();
    let is = |handle: &Handle, other: Option<&Handle>| other.is_some_and(|other| std::ptr::eq(handle, other));
    let mut shown = Vec::from_iter(editor.board.handles.iter().filter(|handle| handle.is_shown(&editor.chosen)));
    shown.sort_by_key(|handle| (!is(handle, editor.chosen_handle()), handle.is_closed));
    let dots = shown.iter().take(MOST_MARKED).filter(|it| !it.is_closed).filter_map(|it| lens.pixel_of(it.at));
    let head = Vec2::Y * if lens.ground == Ground::Floor { STATURE * lens.pixels_a_unit() } else { 0.0 };
    dots.for_each(|at| markers.tags.keep_clear(around(at, DOT * lens.scale).union_point(at + head)));
    let knobs = editor.chosen_handle().map_or(Vec::new(), |handle| knobs(handle, &lens));
    knobs.iter().for_each(|&(_, at)| markers.tags.keep_clear(around(at, KNOB * lens.scale)));
    for (count, handle) in shown.into_iter().enumerate() {
        let (is_chosen, is_hovered) = (is(handle, editor.chosen_handle()), is(handle, hovered.map(|it| it.0)));
        let is_faulty = editor.faults_here().any(|(path, _)| path.starts_with(&handle.path));
        let color = match () {
            _ if is_chosen => palette.player,
            _ if is_hovered => palette.text,
            _ if is_faulty => palette.danger,
            _ if handle.part_of.is_some() => palette.player,
            _ => palette.info,
        };
        let is_lit = is_chosen || is_hovered || is_faulty;
        if is_lit || count < MOST_MARKED {
            paint_handle(markers.painter.on(Layer::Map), &lens, handle, color, is_lit, palette.space);
            // On a turntable the names would hide the face.
            let is_named = !handle.label.is_empty() && (is_lit || lens.ground != Ground::Turntable);
            if let Some(place) = place_of_name(handle, &lens).filter(|_| is_named) {
                label(&mut markers, &handle.label, place, if is_lit { color } else { palette.text });
            }
        }
    }
    let canvas = markers.painter.on(Layer::Map);
    for (grip, at) in knobs.into_iter().filter(|_| is_looking || !desk.pointer.is_in_the_world) {
        let color = if hovered.is_some_and(|it| it.1 == grip) { palette.text } else { palette.player };
        paint_knob(canvas, grip, at, lens.scale, [palette.space, color]);
    }
    let stamp = editor.stamps.iter().find(|stamp| desk.armed.as_ref() == Some(&stamp.id));
    if let Some(stamp) = stamp.filter(|_| desk.pointer.is_in_the_world && lens.ground_under(desk.pointer.at).is_some())
    {
        canvas.ring(desk.pointer.at, KNOB * lens.scale, 2.0 * lens.scale, palette.gain);
        let ring = around(desk.pointer.at, KNOB * lens.scale);
        label(&mut markers, &format!("+ {}", stamp.label), (ring, Dir2::X), palette.gain);
    }
}

fn around(at: Vec2, reach: f32) -> Rect {
    Rect::from_center_half_size(at, Vec2::splat(reach))
}

/// The pixels that a handle's name stands beside, and on which side.
fn place_of_name(handle: &Handle, lens: &Lens) -> Option<(Rect, Dir2)> {
    let at = lens.pixel_of(handle.at)?;
    let (dot, corners) = (around(at, KNOB * lens.scale), handle.outline.iter().filter_map(|&it| lens.pixel_of(it)));
    let whole = corners.filter(|_| handle.is_closed).fold(dot, |bounds, corner| bounds.union_point(corner));
    Some(match lens.ground {
        // A room's name is by its far wall, and a person's is at their feet.
        Ground::Floor if handle.is_closed => (around(at.with_y(whole.max.y), 0.0), Dir2::NEG_Y),
        Ground::Floor => (dot, Dir2::NEG_Y),
        Ground::Space if whole.height() < LARGEST_ICON * lens.scale => {
            (whole.union(around(at, 2.0 * KNOB * lens.scale)), Dir2::Y)
        }
        _ => (dot, Dir2::Y),
    })
}

fn label(markers: &mut Markers, words: &str, (thing, side): (Rect, Dir2), color: LinearRgba) {
    let plate = markers.palette.space;
    if let Some(area) = markers.placed_label(WorldLabel::bare(words, color, Layer::Map), thing, side) {
        markers.painter.on(Layer::Map).rounded(
            area.center(),
            area.half_size() + Vec2::X * 2.0,
            4.0,
            plate.with_alpha(0.96),
        );
    }
}

fn paint_arrow(canvas: &mut Canvas, points: &[Vec2], scale: f32, color: LinearRgba) {
    points.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], 1.6 * scale, color));
    if let [.., before, head] = *points {
        let along = (head - before).normalize_or(Vec2::X) * 8.0 * scale;
        canvas.convex(&[head, head - along + along.perp() * 0.55, head - along - along.perp() * 0.55], color);
    }
}

/// A line through points, broken where they cannot be seen.
fn trace(canvas: &mut Canvas, lens: &Lens, points: impl Iterator<Item = DVec3>, width: f32, color: LinearRgba) {
    for ends in Vec::from_iter(points.map(|point| lens.pixel_of(point))).windows(2) {
        if let [Some(from), Some(to)] = *ends {
            canvas.line(from, to, width * lens.scale, color);
        }
    }
}

fn paint_handle(canvas: &mut Canvas, lens: &Lens, handle: &Handle, color: LinearRgba, is_lit: bool, edge: LinearRgba) {
    let (width, line) = if is_lit { (2.2, color) } else { (1.0, color.with_alpha(0.45)) };
    if let Some(bulk) = handle.bulk {
        let corner = |side: usize, height: f32| {
            bulk.transform_point3(
                Vec2::from([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)][side % 4]).extend(height),
            )
            .as_dvec3()
        };
        for side in (0..4).filter(|_| is_lit) {
            trace(
                canvas,
                lens,
                [corner(side + 1, 0.0), corner(side, 0.0), corner(side, 1.0), corner(side + 1, 1.0)].into_iter(),
                1.5,
                line,
            );
        }
        return;
    }
    trace(
        canvas,
        lens,
        handle.outline.iter().chain(handle.outline.first().filter(|_| handle.is_closed)).copied(),
        width,
        line,
    );
    let Some(at) = lens
        .pixel_of(handle.at)
        .filter(|_| handle.mover.is_some() && (is_lit || !handle.is_closed) || handle.outline.is_empty())
    else {
        return;
    };
    for (radius, color) in [(DOT + 1.5, edge), (DOT, color)] {
        match handle.part_of {
            Some(_) => canvas.rect(at - radius * lens.scale, at + radius * lens.scale, color),
            None => canvas.disc(at, radius * lens.scale, color),
        }
    }
}

/// A curved arrow to turn by, or a straight one with two heads to size by.
fn paint_knob(canvas: &mut Canvas, grip: Grip, at: Vec2, scale: f32, [plate, color]: [LinearRgba; 2]) {
    canvas.disc(at, (KNOB + 2.0) * scale, plate);
    canvas.ring(at, (KNOB + 2.0) * scale, scale, color);
    let mut head = |tip: Vec2, along: Vec2| {
        let [tip, along] = [at + tip * scale, along * 4.5 * scale];
        canvas.convex(&[tip, tip - along + along.perp() * 0.8, tip - along - along.perp() * 0.8], color);
    };
    if grip == Grip::Turn {
        head(Vec2::new(4.0, 5.0), Vec2::X);
        canvas.arc(at, 5.0 * scale, 1.6 * scale, 0.25, 0.75, color);
    } else {
        let out = nose(0.375);
        [out, -out].into_iter().for_each(|way| head(way * 8.0, way));
        canvas.line(at - out * 5.0 * scale, at + out * 5.0 * scale, 1.6 * scale, color);
    }
}

/// A ring round the thing on the ground, with a mark at its front.
fn paint_turntable(canvas: &mut Canvas, lens: &Lens, editor: &Editor, color: LinearRgba, front: LinearRgba) {
    let reaches = editor.board.handles.iter().map(|handle| handle.at.truncate().length() as f32);
    let radius = reaches.fold(0.5, f32::max) * 1.25;
    let rim = |turns: f32, share: f32| (nose(turns) * radius * share).extend(0.0).as_dvec3();
    let is_hidden = |point: &DVec3| {
        let mut solids = editor.board.handles.iter().filter_map(|handle| handle.bulk);
        lens.pixel_of(*point).is_none_or(|pixel| solids.any(|bulk| lens.distance_to_box(pixel, bulk).is_some()))
    };
    let ring = Vec::from_iter((0..=TURNTABLE_SIDES).map(|side| rim(f32::from(side) / f32::from(TURNTABLE_SIDES), 1.0)));
    ring.split(is_hidden).for_each(|arc| trace(canvas, lens, arc.iter().copied(), 1.2, color));
    trace(canvas, lens, [rim(-0.015, 1.0), rim(0.0, 1.15), rim(0.015, 1.0)].into_iter(), 2.0, front);
}
