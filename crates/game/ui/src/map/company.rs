//! The company's ships: on the map, and named in space.

use super::Sheet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{Age, Body, Clock, Firm, Hauling, Hull, Parked, PreviousPose};
use farhaul_draw::{Layer, Markers, SpaceCamera, Translated, WorldLabel};

/// Pixels, before the HUD's scale.
const POINTER: f32 = 7.0;
/// The radius of the plate under it, in pointers.
const BADGE: f32 = 1.5;

#[derive(SystemParam)]
pub(super) struct Haulers<'w, 's> {
    catalog: Res<'w, Translated>,
    firm: Res<'w, Firm>,
    age: Res<'w, Age>,
    ships: Query<'w, 's, (&'static Hauling, &'static Body)>,
}

impl Haulers<'_, '_> {
    pub fn paint(&self, sheet: &Sheet, markers: &mut Markers) {
        let (size, now) = (POINTER * markers.screen.ui_scale(), **self.age);
        for (hand, leg) in self.firm.hands.iter().filter_map(|hand| Some((hand, hand.leg.as_ref()?))) {
            let ship = self.ships.iter().find(|(who, _)| who.0 == hand.who);
            let position = ship.map_or(leg.position(now), |(_, body)| body.position);
            let way = (leg.position(now.max(leg.times.0) + 30) - leg.position(now)).normalize_or(Vec2::Y);
            // In port, it stands beside the port's own symbol.
            let at = sheet.to_screen(position) + Vec2::splat(if now < leg.times.0 { BADGE * size } else { 0.0 });
            let (color, plate) =
                (if leg.is_adrift(now) { markers.palette.danger } else { markers.palette.text }, markers.palette.panel);
            let canvas = markers.painter.on(sheet.layer);
            canvas.disc(at, BADGE * size, plate);
            canvas.ring(at, BADGE * size, 1.5, color);
            canvas.pointer(at, way, size, color);
            if at.abs().cmplt(markers.screen.size / 2.0).all() {
                let whose = if sheet.is_close(markers) { self.catalog.text("company.yours") } else { "" };
                markers.label(
                    WorldLabel::bare(&hand.name, color, sheet.layer).with_detail(whose, markers.palette.detail()),
                    Rect::from_center_half_size(at, Vec2::splat(BADGE * size)),
                    Dir2::Y,
                );
            }
        }
    }
}

pub(crate) fn name_haulers(
    ships: Query<(&Hauling, &Hull, &Body, &PreviousPose), Without<Parked>>,
    firm: Res<Firm>,
    camera: Res<SpaceCamera>,
    clock: Res<Clock>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    for (who, hull, body, previous) in &ships {
        let Some((hand, at)) = firm.hand(who).zip(camera.sees(previous.toward(body, clock.blend()).0, 0.0)) else {
            continue;
        };
        let load =
            catalog.crates_text(hand.leg.iter().filter(|leg| leg.crates > 0).map(|leg| (&leg.route.cargo, leg.crates)));
        let label = WorldLabel::bare(&hand.name, markers.palette.gain, Layer::Overlay)
            .with_detail(&load, markers.palette.detail());
        markers.label(label, Rect::from_center_half_size(at, Vec2::splat(hull.radius() * camera.lens.scale)), Dir2::Y);
    }
}
