//! The modder's overlay on a planet: what the rover hits, ids and files, and the ground under the cursor.

use super::{GlobeCamera, Sight};
use bevy::prelude::*;
use farhaul_content::Planet;
use farhaul_core::{Loadout, Mode, Player};
use farhaul_draw::{Inspector, Layer, Markers, Translated, ViewSet};
use farhaul_terrain::Spherical;

/// Metres from the rover within which colliders are shown.
const RANGE: f32 = 35.0;
/// Metres that the cursor's ray moves between looks at the ground.
const MARCH: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, inspect.run_if(Inspector::is_on_in(Mode::Planet)).in_set(ViewSet::Overlay));
}

fn inspect(
    sight: If<Res<Sight>>,
    camera: Res<GlobeCamera>,
    catalog: Res<Translated>,
    outfit: Single<&Loadout, With<Player>>,
    mut inspector: ResMut<Inspector>,
    mut markers: Markers,
) {
    let (surface, palette) = (&sight.surface, *markers.palette);
    let is_near = |point: Vec3| point.distance(sight.pose[0]) < RANGE;
    inspector.cite(&catalog, &sight.place.id.cast::<Planet>());
    surface.planet.kind.iter().for_each(|kind| inspector.cite(&catalog, kind));
    inspector.cite(&catalog, &outfit.rover);

    let props = surface.props.iter().map(|prop| (prop.position, prop.radius()));
    let spheres = props.chain(surface.sites.iter().map(|site| (site.position, site.model.radius)));
    for (centre, radius) in spheres.filter(|&(centre, radius)| radius > 0.0 && is_near(centre)) {
        if let (Some(at), Some(edge)) =
            (camera.to_screen(centre), camera.to_screen(centre + camera.transform.right() * radius))
        {
            markers.painter.on(Layer::Overlay).ring(at, at.distance(edge), 1.5, palette.gain);
        }
    }
    for site in surface.sites.iter().filter(|site| is_near(site.position)) {
        inspector.cite(&catalog, &site.kind);
        if let Some(at) = camera.to_screen(site.position) {
            markers.caption(at, &format!("{:?}", site.id), "", palette.gain);
        }
    }

    let (eye, ray) = (camera.transform.translation, camera.through(markers.screen.cursor.unwrap_or_default()));
    let mut along = (0..(2.0 * surface.planet.radius / MARCH) as u32).map(|step| eye + ray * step as f32 * MARCH);
    if let Some(point) = along.find(|point| point.length() < surface.terrain.radius_at(*point)) {
        let at = Spherical::from_cartesian(point);
        let ground = catalog.text(if surface.can_reach(point) { "hud.drivable" } else { "hud.blocked" });
        inspector.note(format!("at: (latitude: {:.0}, longitude: {:.0})  {ground}", at.latitude(), at.longitude()));
    }
}
