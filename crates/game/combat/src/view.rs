//! Shots, loose cargo, shields and explosions.

use crate::Blast;
use crate::loose::Loose;
use crate::shots::Shot;
use bevy::prelude::*;
use farhaul_core::*;
use farhaul_draw::*;
use farhaul_math::nose;

/// Steps that a hit shows on a ship.
const FLASH_STEPS: f32 = 30.0;

pub(crate) fn plugin(app: &mut App) {
    let painters = (paint_shots, paint_cargo, paint_hits).run_if(showing(Mode::Space));
    app.add_systems(
        Update,
        mark_fighters.run_if(|stage: Res<Stage>| stage.settled_in(Mode::Space)).in_set(ViewSet::Overlay),
    );
    app.add_systems(Update, (painters, explode).in_set(ViewSet::World));
}

fn paint_shots(shots: Query<&Shot>, camera: Res<SpaceCamera>, clock: Res<Clock>, mut painter: ResMut<Painter>) {
    let (canvas, scale) = (painter.on(Layer::Effects), camera.lens.scale);
    for shot in &shots {
        let Some(at) = camera.sees(shot.at + shot.velocity * (clock.blend() - 1.0), 60.0) else { continue };
        let color = linear(shot.weapon.color).with_alpha((shot.life as f32 / 8.0).min(1.0));
        canvas.glow(at, 30.0 * scale, color.with_alpha(color.alpha * 0.6));
        canvas.line(at, at - nose(shot.heading) * 36.0 * scale, 6.0 * scale, color.mix(&LinearRgba::WHITE, 0.4));
    }
}

fn paint_cargo(
    crates: Query<&Loose>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    mut painter: ResMut<Painter>,
) {
    let canvas = painter.on(Layer::Effects);
    for loose in &crates {
        let seen = camera.sees(loose.at + loose.velocity * (clock.blend() - 1.0), 60.0);
        let (Some(at), Some(commodity)) = (seen, catalog.get(&loose.commodity)) else { continue };
        let (color, life) = (linear(commodity.color), loose.life as f32 - clock.blend());
        let size = 15.0 * camera.lens.scale * (life / 120.0).min(1.0);
        canvas.glow(at, size * 3.5, color.with_alpha(0.5));
        canvas.gem(&[0.0, 0.25, 0.5, 0.75].map(|corner| at + nose(corner + life / 240.0) * size), at, color);
    }
}

fn paint_hits(
    ships: Query<(&Health, &Body, &PreviousPose, &Contour), Without<Parked>>,
    (camera, clock, palette, options): (Res<SpaceCamera>, Res<Clock>, Res<Palette>, Res<Options>),
    mut painter: ResMut<Painter>,
) {
    for (health, body, previous, contour) in &ships {
        let (flash, radius) = (1.0 - health.calm as f32 / FLASH_STEPS, contour.radius() * 1.25 * camera.lens.scale);
        let at = camera.to_screen(previous.toward(body, clock.blend()).0);
        // Under steady fire a dim, level glow does not blink.
        let flash = if options.reduced_flashes { flash.min(0.3) } else { flash };
        if flash > 0.0 && health.shield > 0.0 {
            let bubble = [(0.55, 0.0), (0.93, 0.18), (1.0, 0.7), (1.06, 0.0)];
            let stops = bubble.map(|(reach, alpha)| (radius * reach, palette.info.with_alpha(alpha * flash)));
            painter.on(Layer::Effects).radial(at, &stops);
        } else if flash > 0.0 {
            painter.on(Layer::Effects).glow(at, radius * 1.6, palette.danger.with_alpha(flash));
        }
    }
}

/// Names and health over armed ships, and arrows to the foes that are out of view.
fn mark_fighters(
    fighters: Query<(&Armed, &Hull, &Health, &Body, &PreviousPose)>,
    (camera, clock, catalog, hold): (Res<SpaceCamera>, Res<Clock>, Res<Catalog>, Res<Hold>),
    mut readout: ResMut<Readout>,
    mut markers: Markers,
) {
    let (palette, scale) = (*markers.palette, markers.screen.ui_scale());
    for (armed, hull, health, body, previous) in &fighters {
        let name = catalog.get(&armed.fighter).map_or("", |fighter| &fighter.name);
        let position = previous.toward(body, clock.blend()).0;
        let is_foe = armed.hostile || armed.wanted.is_some();
        let color = if is_foe { palette.danger } else { palette.quiet };
        let Some(at) = camera.sees(position, 0.0) else {
            if is_foe {
                let distance = distance_text(&catalog, (position - camera.centre).length());
                markers.edge(camera.to_screen(position), name, &distance, color);
            }
            continue;
        };
        let top = at + Vec2::Y * (hull.radius() * camera.lens.scale + 12.0 * scale);
        let bars = [(health.hull / hull.hull, color), (health.shield / hull.shield.max(1.0), palette.info)];
        for (row, (share, color)) in bars.into_iter().enumerate().filter(|_| is_foe || health.hull < hull.hull) {
            let (left, size) = (top + Vec2::new(-22.0, 5.0 * row as f32) * scale, Vec2::new(44.0, 3.0) * scale);
            markers.painter.on(Layer::Overlay).rect(left, left + size, palette.quiet.with_alpha(0.15));
            markers.painter.on(Layer::Overlay).rect(left, left + size * Vec2::new(share, 1.0), color);
        }
        markers.tags.push(Tag::detail(name, top + Vec2::Y * 18.0 * scale, color));
    }
    let would_settle =
        fighters.iter().any(|(armed, ..)| armed.hostile && armed.wanted.is_none() && armed.culture.is_none());
    if (would_settle || hold.room() == 0) && !hold.goods(&catalog).is_empty() {
        readout.hints.push(Hint::bound(&catalog, &[farhaul_content::Action::Jettison], "key.jettison"));
    }
}

fn explode(mut blasts: MessageReader<Blast>, mut sparks: ResMut<Sparks>) {
    for &Blast { at, radius, color } in blasts.read() {
        sparks.emit(Burst {
            at,
            count: (radius / 2.5) as usize,
            speed: 130.0 + radius * 4.0,
            flash: radius * 2.5,
            color: linear(color),
        });
    }
}
