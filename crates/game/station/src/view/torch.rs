//! The dark inside a wreck, and the torch that the player carries through it.

use super::{InteriorCamera, METRE};
use crate::{Resident, Walker};
use bevy::prelude::*;
use farhaul_core::{Avatar, Mode};
use farhaul_draw::{Layer, Painter, Palette, Screen, ViewSet, showing};
use farhaul_math::{lerp, nose, smoothstep, turn_between};

/// Units that the light reaches: all round, and ahead.
const REACH: (f32, f32) = (70.0, 330.0);
/// Turns off the way that the player faces at which the beam begins, and is whole.
const BEAM: (f32, f32) = (0.115, 0.05);
/// From the player outward: shares of that reach, and how dark it is. The last is beyond any window.
const FALLOFF: [(f32, f32); 5] = [(0.0, 0.0), (0.4, 0.12), (0.75, 0.72), (1.0, 0.975), (100.0, 0.975)];
const RAYS: u32 = 72;
/// The decay rate, a second, with which the beam follows the player's turning.
const EASING: f32 = 9.0;
/// Units: the glint on a thing that can be looked at.
const GLINT: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn paint(
    player: Option<Single<&Walker, With<Avatar>>>,
    things: Query<(&Walker, &Resident)>,
    camera: Res<InteriorCamera>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    time: Res<Time>,
    mut painter: ResMut<Painter>,
    mut facing: Local<f32>,
) {
    if camera.layout.as_ref().is_none_or(|layout| layout.station.wreck.is_none()) {
        return;
    }
    let wanted = *facing + player.map_or(0.0, |player| turn_between(*facing, player.facing));
    facing.smooth_nudge(&wanted, EASING, time.delta_secs());
    let (centre, canvas) = (camera.above(camera.player, METRE / 2.0), painter.on(Layer::Places));
    canvas.sheet(FALLOFF.len() as u32, RAYS + 1, |stop, ray| {
        let (aside, (share, dark)) = (ray as f32 / RAYS as f32 - 0.5, FALLOFF[stop as usize]);
        let reach = lerp(REACH.0, REACH.1, smoothstep(BEAM.0, BEAM.1, aside.abs()));
        let edge = camera.above(camera.player + nose(*facing + aside) * reach, METRE / 2.0) - centre;
        (centre + (edge * share).clamp_length_max(screen.size.length()), (palette.space * 0.4).with_alpha(dark))
    });
    for (walker, _) in things.iter().filter(|(_, resident)| resident.thing.is_some()) {
        canvas.glow(camera.above(walker.position, METRE), GLINT * camera.lens.scale, palette.info.with_alpha(0.22));
    }
}
