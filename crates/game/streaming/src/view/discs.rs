//! Planets as seen from space: their real terrain, looking straight down on the pad.

use super::works::paint_works;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use farhaul_content::{Content, Surface, Work};
use farhaul_core::{Catalog, Ground, Holdings, Landmark, Mode, PlaceKind, Setup};
use farhaul_draw::{Canvas, FlatPaint, LIGHT, Layer, Orbit, Painter, SpaceCamera, Stage, ViewSet, linear, shaded};
use farhaul_math::smoothstep;
use farhaul_terrain::Spherical;

/// Units from its edge within which a planet's disc is built; it is dropped at twice that.
const BUILD_RANGE: f32 = 7000.0;
/// In the planet's radii: how far its air may reach, and how far the air's glow leans toward the light.
const AIR_REACH: f32 = 1.5;
const AIR_LEAN: f32 = 0.03;
/// Just over its layer, which has its air's glow.
const DISC_DEPTH: f32 = 2.0;
/// Planet radii to a pixel, at about the usual zoom.
const PIXEL: f32 = 0.008;
/// Brightness by night and what full sun adds, and the cosines of the sun's angle between which it does.
const NIGHT: f32 = 0.2;
const SUNLIGHT: f32 = 0.85;
const SUNLIT: (f32, f32) = (-0.35, 1.15);
/// Planet radii toward the camera. A prop that is further back is too near the edge to be shown.
const PROP_HORIZON: f32 = 0.55;
const WORKS_HORIZON: f32 = 0.3;
/// A prop's dot: its least radius in metres, then what multiplies its radius and its brightness.
const SMALLEST_PROP: f32 = 0.3;
const PROP_SIZE: f32 = 1.3;
const PROP_BRIGHTNESS: f32 = 0.85;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (begin, finish, place).chain().in_set(ViewSet::World));
}

/// The picture of this landmark, with these works on it.
#[derive(Component)]
struct Disc(Entity, Vec<Work>);

#[derive(Component)]
struct Building(Task<Mesh>);

fn begin(
    mut commands: Commands,
    planets: Query<(Entity, &Landmark, &Ground)>,
    discs: Query<(Entity, &Disc)>,
    holdings: Res<Holdings>,
    setup: Res<Setup>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
) {
    for (planet, place, ground) in planets.iter().filter(|(_, place, _)| place.gap(camera.centre) < BUILD_RANGE) {
        let (old, holding) = (discs.iter().find(|(_, disc)| disc.0 == planet), holdings.on(&place.id));
        let works = || holding.map(|it| it.works()).unwrap_or_default();
        if old.is_some_and(|(_, disc)| !holdings.is_changed() || disc.1 == works()) {
            continue;
        }
        // Until the player lands, its camp has no ground.
        let camp = match holding.and_then(|it| it.settlement(Work::CAMP)) {
            Some(camp) => camp.ground.is_none().then(|| camp.reached().to_vec()),
            None => setup.scene.camps.clone().map(|first| vec![first]),
        };
        let (ground, content, mut all) = (ground.clone(), catalog.0.clone(), works());
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let pitched =
                |stages| Some(Work::Village(Work::CAMP.into(), String::new(), ground.camp(&content)?.clone(), stages));
            all.extend(camp.and_then(pitched));
            disc_mesh(&ground.surface(&content).with_works(&all, &content), &content)
        });
        let drawing = (Disc(planet, works()), Building(task));
        let disc = old.map_or_else(|| commands.spawn((Transform::default(), Visibility::Hidden)).id(), |(old, _)| old);
        commands.entity(disc).insert(drawing);
    }
}

fn finish(
    mut commands: Commands,
    mut discs: Query<(Entity, &mut Building)>,
    paint: Res<FlatPaint>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (disc, mut building) in &mut discs {
        if let Some(mesh) = check_ready(&mut building.0) {
            commands.entity(disc).remove::<Building>().insert(paint.bundle(meshes.add(mesh)));
        }
    }
}

fn place(
    mut commands: Commands,
    mut discs: Query<(Entity, &Disc, &mut Transform, &mut Visibility)>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    camera: Res<SpaceCamera>,
    stage: Res<Stage>,
    mut painter: ResMut<Painter>,
) {
    for (entity, disc, mut transform, mut visibility) in &mut discs {
        let Some(place) = landmarks.get(disc.0).ok().filter(|place| place.gap(camera.centre) < 2.0 * BUILD_RANGE)
        else {
            commands.entity(entity).despawn();
            continue;
        };
        let seen = camera.sees(place.position, place.radius * AIR_REACH).filter(|_| stage.mode() == Mode::Space);
        visibility.set_if_neq(if seen.is_some() { Visibility::Visible } else { Visibility::Hidden });
        let (Some(at), PlaceKind::Planet(planet)) = (seen, &place.kind) else { continue };
        let (radius, sky) = (place.radius * camera.lens.scale, &planet.kind(&catalog).sky);
        *transform = Transform::from_translation(at.extend(Layer::Places.z() + DISC_DEPTH))
            .with_scale(Vec3::new(radius, radius, 1.0));
        let rim = [(0.9, 0.9), (1.0, 0.6), (1.06, 0.3), (1.16, 0.09), (1.36, 0.0)];
        let stops =
            rim.map(|(reach, strength)| (radius * reach, linear(sky.horizon).with_alpha(strength * sky.haze.sqrt())));
        painter.on(Layer::Places).radial(at + LIGHT * radius * AIR_LEAN, &stops);
    }
}

/// The planet from [`Orbit`], with north up, scaled to a radius of 1.
fn disc_mesh(surface: &Surface, content: &Content) -> Mesh {
    let (pad, up) = (Spherical::from_cartesian(surface.pad), surface.pad.normalize());
    let to_view = Mat3::from_cols(pad.east(), -pad.south(), up).transpose() / Orbit::radius(&surface.planet);
    let project = |point: Vec3| point.truncate() / (Orbit::DISTANCE - point.z) / Orbit::edge_tangent();
    let mut facets: Vec<_> = surface
        .terrain
        .facets()
        .iter()
        .map(|&facet| (facet, surface.terrain.corners(facet).map(|c| to_view * c)))
        .collect();
    facets.retain(|(_, [a, b, c])| (b - a).cross(c - a).dot(Vec3::Z * Orbit::DISTANCE - a) > 0.0);
    facets.sort_by(|a, b| a.1[0].z.total_cmp(&b.1[0].z));

    let sides = |[a, b, c]: [u32; 3]| [(a, b), (b, c), (c, a)];
    let seen: HashSet<_> = facets.iter().flat_map(|&(facet, _)| sides(facet)).collect();

    let mut canvas = Canvas::new(PIXEL);
    let light = |normal: Vec3| NIGHT + SUNLIGHT * smoothstep(SUNLIT.0, SUNLIT.1, normal.dot(Orbit::sunward()));
    for (facet, [a, b, c]) in facets {
        let (color, speckle) = surface.color_of(facet);
        let brightness = if surface.is_molten(facet) { 1.0 } else { light((b - a).cross(c - a).normalize()) };
        let (color, corners) = (shaded(linear(color), speckle * brightness), [a, b, c].map(project));
        // A soft edge takes seven triangles for one, so only a facet whose neighbour faces away has it.
        let is_skyline = sides(facet).iter().any(|&(from, to)| !seen.contains(&(to, from)));
        if is_skyline { canvas.convex(&corners, color) } else { canvas.triangle(corners.map(|at| (at, color))) }
    }
    for prop in &surface.props {
        let foot = to_view * prop.position;
        if foot.z > PROP_HORIZON && prop.scale > 0.0 {
            let radius = prop.radius().max(SMALLEST_PROP) * PROP_SIZE / Orbit::radius(&surface.planet);
            canvas.dot(project(foot), radius, shaded(linear(prop.color), light(foot.normalize()) * PROP_BRIGHTNESS));
        }
    }
    paint_works(
        &mut canvas,
        surface,
        content,
        |point| Some(to_view * point).filter(|it| it.z > WORKS_HORIZON).map(project),
        |normal| light((to_view * normal).normalize()),
    );
    canvas.take_mesh()
}
