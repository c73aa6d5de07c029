//! The modder's overlay on foot: the walkable area, footprints, ids and files.

use super::InteriorCamera;
use crate::{Interior, Resident, Walker};
use bevy::prelude::*;
use farhaul_content::Station;
use farhaul_core::{Clock, Mode};
use farhaul_draw::{Inspector, Layer, Markers, Translated, ViewSet, WorldLabel};

/// Units from the cursor within which a person or prop is named.
const POINTING_RANGE: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, inspect.run_if(Inspector::is_on_in(Mode::Station)).in_set(ViewSet::Overlay));
}

fn inspect(
    people: Query<(&Walker, &Resident)>,
    interior: If<Res<Interior>>,
    camera: Res<InteriorCamera>,
    catalog: Res<Translated>,
    clock: Res<Clock>,
    mut inspector: ResMut<Inspector>,
    mut markers: Markers,
) {
    let (layout, palette) = (&interior.layout, *markers.palette);
    let (floor, pointed) = (layout.map.floor(), camera.to_interior(markers.screen.cursor.unwrap_or_default()));
    let canvas = markers.painter.on(Layer::Overlay);
    let drawn = |points: &[Vec2]| points.iter().map(|&point| camera.to_screen(point)).collect::<Vec<_>>();
    floor.rooms().iter().for_each(|room| canvas.outline(&drawn(room.points()), 1.5, palette.gain));
    floor.footprints().iter().for_each(|block| canvas.outline(&drawn(block.points()), 1.5, palette.danger));
    canvas.ring(camera.to_screen(layout.station.entrance), 8.0, 2.0, palette.info);

    inspector.cite(&catalog, &layout.place.id.cast::<Station>());
    layout.place.culture().into_iter().for_each(|culture| inspector.cite(&catalog, culture));
    for placed in layout.station.props.iter().filter(|placed| placed.at.distance(pointed) < POINTING_RANGE) {
        inspector.cite(&catalog, &placed.prop);
    }
    for (walker, resident) in &people {
        if !resident.id.is_empty() {
            let id = WorldLabel::new(format!("{:?}", resident.id), palette.gain);
            markers.label(id, camera.room_round(walker, &clock), Dir2::NEG_Y);
        }
        if walker.position.distance(pointed) < POINTING_RANGE {
            inspector.cite(&catalog, resident.present_dialogue());
        }
    }
    let ground = catalog.text(if floor.contains(pointed) { "hud.walkable" } else { "hud.blocked" });
    inspector.note(format!("at: ({:.0}, {:.0})  {ground}", pointed.x, pointed.y));
}
