//! Shows where heavy attacks will land, who is about to fire from off the screen, and how a large ship stands.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Armed, Body, Clock, Facts, Health, Hull, Intent, Mode, Options, Parts, PreviousPose, Threat, Threats,
};
use farhaul_draw::{
    Canvas, Layer, Markers, Painter, Palette, SpaceCamera, Translated, ViewSet, WorldLabel, flying, showing,
};
use farhaul_math::{lerp, sin_t, turned};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_threats.run_if(showing(Mode::Space)).in_set(ViewSet::World)).add_systems(
        Update,
        (show_large_ship, mark_parts, glow_at_the_edge)
            .chain()
            .run_if(flying)
            .in_set(ViewSet::Overlay)
            .before(crate::markers::mark_ships),
    );
}

/// A threat's opacity as it begins and as it lands.
const THREAT_FILL: (f32, f32) = (0.025, 0.13);
/// Pixels: a dash and the gap after it; and the most dashes along one edge.
const DASH: (f32, f32) = (9.0, 6.0);
const MOST_DASHES: f32 = 120.0;
/// Pixels before the HUD's scale: a large ship's bar, and its depths under the top of the window, the later ones for
/// when the radio is there.
const BAR: Vec2 = Vec2::new(360.0, 8.0);
const BAR_DEPTHS: [f32; 3] = [46.0, 122.0, 190.0];
/// Likewise the glow at the window's edge; and how often a second it throbs.
const EDGE_GLOW: f32 = 150.0;
const THROB: f64 = 3.0;
/// Units from the middle of the view within which a large ship has its bar.
const NOTICED_WITHIN: f32 = 4500.0;

fn dashed(canvas: &mut Canvas, from: Vec2, to: Vec2, color: LinearRgba) {
    let (along, length) = (to - from).normalize_and_length();
    for dash in 0..(length / (DASH.0 + DASH.1)).min(MOST_DASHES) as u32 {
        let start = from + along * dash as f32 * (DASH.0 + DASH.1);
        canvas.line(start, start + along * DASH.0, 1.3, color);
    }
}

/// Each fills from its source as its time runs out.
fn paint_threats(threats: Res<Threats>, camera: Res<SpaceCamera>, palette: Res<Palette>, mut painter: ResMut<Painter>) {
    let (canvas, scale) = (painter.on(Layer::Trails), camera.lens.scale);
    for &Threat { from, span, widths, progress, .. } in threats.iter() {
        let (fill, edge) = (
            palette.danger.with_alpha(lerp(THREAT_FILL.0, THREAT_FILL.1, progress)),
            palette.danger.with_alpha(lerp(0.4, 1.0, progress)),
        );
        let (start, across) = (camera.to_screen(from), span.normalize_or_zero().perp() * scale);
        if span == Vec2::ZERO {
            canvas.disc(start, widths.0 * scale * progress, fill);
            canvas.ring(start, widths.0 * scale, 1.5, edge);
            continue;
        }
        let corner =
            |share: f32, side: f32| start + span * scale * share + across * side * lerp(widths.0, widths.1, share);
        let split = [(0.0, progress, fill), (progress, 1.0, fill.with_alpha(THREAT_FILL.0))];
        for (near, far, color) in split {
            canvas.sheet(2, 2, |side, end| (corner([near, far][end as usize], side as f32 * 2.0 - 1.0), color));
        }
        [-1.0, 1.0].into_iter().for_each(|side| dashed(canvas, corner(0.0, side), corner(1.0, side), edge));
        canvas.glow(start, 70.0 * scale * (0.5 + progress), palette.danger);
    }
}

fn glow_at_the_edge(
    fighters: Query<(&Armed, &Body, &Intent)>,
    threats: Res<Threats>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    options: Res<Options>,
    mut markers: Markers,
) {
    let firing = fighters.iter().filter(|(armed, _, intent)| armed.hostile && intent.holds(Action::Fire));
    let aiming = threats.iter().filter(|threat| threat.span != Vec2::ZERO).map(|threat| threat.from);
    let throb = if options.reduced_flashes { 0.0 } else { sin_t((clock.seconds() * THROB).fract() as f32) };
    let (color, radius) =
        (markers.palette.danger.with_alpha(0.6 + 0.25 * throb), EDGE_GLOW * markers.screen.ui_scale());
    for source in firing.map(|(_, body, _)| body.position).chain(aiming).filter(|at| camera.sees(*at, 0.0).is_none()) {
        let toward = camera.to_screen(source);
        markers.painter.on(Layer::Overlay).glow(
            toward * (camera.lens.visible / 2.0 / toward.abs()).min_element(),
            radius,
            color,
        );
    }
}

fn show_large_ship(
    ships: Query<(&Armed, &Hull, &Health, &Body, &Parts)>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let distance = |body: &Body| (body.position - camera.centre).length();
    let near = ships.iter().filter(|(armed, _, _, body, _)| armed.is_foe() && distance(body) < NOTICED_WITHIN);
    let Some((armed, hull, health, _, parts)) = near.min_by_key(|(_, _, _, body, _)| distance(body) as i64) else {
        return;
    };
    let Some(fighter) = catalog.get(&armed.fighter) else { return };
    let (palette, scale) = (*markers.palette, markers.screen.ui_scale());
    let spots = BAR_DEPTHS.map(|depth| Vec2::Y * (markers.screen.size.y / 2.0 - depth * scale));
    let spot = spots.into_iter().find(|&spot| !markers.tags.is_covered(spot)).unwrap_or(spots[0]);
    let bar = Rect::from_center_size(spot, BAR * scale);
    // What an open part has lost is shown as lost already, so that every hit moves the bar.
    let dented: f32 =
        parts.working(fighter).map(|(index, part)| part.share * parts.damage[index] / part.hull.max(1.0)).sum();
    let left = bar.width() * (health.hull / hull.hull - dented).max(0.0);
    let canvas = markers.painter.on(Layer::Overlay);
    canvas.rounded(bar.center(), bar.half_size(), bar.height() / 2.0, palette.quiet.with_alpha(0.2));
    let half = Vec2::new(left.max(bar.height()), bar.height()) / 2.0;
    canvas.rounded(bar.min + half, half, half.y, palette.danger);
    for mark in fighter.phases.iter().map(|phase| bar.min + Vec2::X * bar.width() * phase.below) {
        canvas.line(mark, mark + Vec2::Y * bar.height(), 2.0, palette.space);
    }
    markers.tags.keep_clear(bar);
    let hint = parts.phase_of(fighter).map_or(&fighter.hint, |phase| &phase.hint);
    markers.label(
        WorldLabel::bare(catalog.shown(&fighter.name).to_uppercase(), palette.danger, Layer::Overlay),
        bar,
        Dir2::Y,
    );
    markers.label(WorldLabel::bare(hint, palette.text, Layer::Overlay), bar, Dir2::NEG_Y);
}

fn mark_parts(
    ships: Query<(&Armed, &Body, &PreviousPose, &Parts)>,
    facts: Facts,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    mut markers: Markers,
) {
    /// Pixels before the HUD's scale.
    const RING: f32 = 15.0;
    let (palette, radius) = (*markers.palette, RING * markers.screen.ui_scale());
    for (armed, body, previous, parts) in ships.iter().filter(|(armed, ..)| armed.is_foe()) {
        let (Some(fighter), (position, heading)) = (catalog.get(&armed.fighter), previous.toward(body, clock.blend()))
        else {
            continue;
        };
        for (index, part) in parts.working(fighter) {
            let Some(at) = camera.sees(position + turned(part.at, heading), 0.0) else { continue };
            if part.dialogue.is_some() && facts.hold(&part.when) {
                let reach = part.radius * camera.lens.scale;
                markers.painter.on(Layer::Overlay).ring(at, reach, 1.5, palette.player.with_alpha(0.7));
                markers.label(
                    WorldLabel::new(&part.name, palette.player),
                    Rect::from_center_half_size(at, Vec2::splat(reach)),
                    Dir2::NEG_Y,
                );
            } else if part.hull > 0.0 {
                let canvas = markers.painter.on(Layer::Overlay);
                canvas.ring(at, radius, 2.0, palette.space.with_alpha(0.5));
                canvas.arc(at, radius, 2.0, 0.0, 1.0 - parts.damage[index] / part.hull, palette.danger);
                // Only those that must go are named, each on its outer side.
                if part.share > 0.0 {
                    let side = if at.x < camera.to_screen(position).x { Dir2::NEG_X } else { Dir2::X };
                    let ring = Rect::from_center_half_size(at, Vec2::splat(radius));
                    markers.label(WorldLabel::new(&part.name, palette.danger), ring, side);
                }
            }
        }
    }
}
