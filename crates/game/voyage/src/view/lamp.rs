//! The lamp's beam, the ping's ring, and what the HUD says of the light.

use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Body, Clock, Hull, Lamp, Parked, Passage, Player, PreviousPose};
use farhaul_draw::{Hint, Layer, Painter, Palette, Readout, SpaceCamera, Translated};
use farhaul_math::nose;

const LAMPLIGHT: LinearRgba = LinearRgba::rgb(1.0, 0.86, 0.6);
/// Across the beam: turns off the nose, and opacities. Then along it: shares of its reach, and the same.
const ACROSS: [(f32, f32); 5] = [(-0.09, 0.0), (-0.05, 0.75), (0.0, 1.0), (0.05, 0.75), (0.09, 0.0)];
const ALONG: [(f32, f32); 4] = [(0.0, 0.17), (0.2, 0.055), (0.55, 0.016), (1.0, 0.0)];
/// Units that a ping's ring trails.
const PING_DEPTH: f32 = 260.0;
/// A ship is said to be hidden if it is seen from less than this share of the usual range.
const HIDDEN: f32 = 0.25;

pub(super) fn paint(
    ship: Single<(&Hull, &Body, &PreviousPose, &Passage, &Lamp), (With<Player>, Without<Parked>)>,
    camera: Res<SpaceCamera>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    palette: Res<Palette>,
    mut painter: ResMut<Painter>,
) {
    let ((hull, body, previous, passage, lamp), scale) = (*ship, camera.lens.scale);
    let ((position, heading), canvas) = (previous.toward(body, clock.blend()), painter.on(Layer::Trails));
    let (at, reach) = (camera.to_screen(position), catalog.tuning.frontier.lamp_range * hull.lamp * scale);
    if lamp.is_on && passage.darkness > 0.0 {
        let from = at + nose(heading) * hull.length() * scale * 0.4;
        canvas.sheet(ACROSS.len() as u32, ALONG.len() as u32, |across, along| {
            let ((aside, edge), (share, alpha)) = (ACROSS[across as usize], ALONG[along as usize]);
            (from + nose(heading + aside) * reach * share, LAMPLIGHT.with_alpha(alpha * edge * passage.darkness))
        });
    }
    let spread = lamp.ping().0;
    if spread < camera.reach() + PING_DEPTH {
        let stops = [(spread - PING_DEPTH, 0.0), (spread - 12.0, 0.12), (spread, 0.6), (spread + 12.0, 0.0)];
        canvas.radial(at, &stops.map(|(radius, alpha)| (radius.max(0.0) * scale, palette.info.with_alpha(alpha))));
    }
}

pub(super) fn fill_readout(
    ship: Single<(&Passage, &Lamp), With<Player>>,
    catalog: Res<Translated>,
    mut readout: ResMut<Readout>,
) {
    let (passage, lamp) = *ship;
    let key = match lamp.seen_from {
        _ if passage.is_on_lane => "hud.on_lane",
        Some(units) if units < HIDDEN * catalog.tuning.danger.sight => "hud.hidden",
        _ if !lamp.is_on => "hud.lamp_off",
        _ if passage.is_dark() => "hud.dark",
        _ => return,
    };
    readout.subtitle = format!("{} · {}", readout.subtitle, catalog.text(key));
    if passage.is_dark() || !lamp.is_on {
        let hints =
            [(Action::Ping, "key.ping"), (Action::Lamp, if lamp.is_on { "key.lamp_off" } else { "key.lamp_on" })];
        readout.hints.extend(hints.map(|(action, text)| Hint::bound(&catalog, &[action], text)));
    }
}
