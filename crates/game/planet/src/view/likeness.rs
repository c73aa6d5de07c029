//! A whole planet at once, apart from any game.

use super::doors::front;
use super::fixtures::paint_pad;
use super::patch::PatchPlan;
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_draw::{Sculpt, frame};

/// A planet's ground with its props, bridges, sites and pads, whose lamps are of this colour.
pub fn sculpt_planet(surface: &Surface, lamps: LinearRgba) -> Sculpt {
    let mut sculpt = Sculpt::default();
    PatchPlan::all(surface, surface).iter().for_each(|patch| patch.add_to(&mut sculpt, surface, &[]));
    for site in &surface.sites {
        sculpt.model(&site.model, &site.site.livery, frame(site.position, -front(surface, site), site.position));
    }
    for &(_, pad) in surface.pads() {
        paint_pad(&mut sculpt, frame(pad, pad.normalize().any_orthonormal_vector(), pad), lamps);
    }
    sculpt
}
