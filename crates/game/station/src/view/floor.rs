//! Floors, walls, furniture and the parked ship, painted once into one mesh.

use super::InteriorCamera;
use super::people::BODY_RADIUS;
use crate::layout::Layout;
use bevy::prelude::*;
use farhaul_content::{Content, Purpose, Ship};
use farhaul_core::{Catalog, Hull, Mode, Player};
use farhaul_draw::{Canvas, FlatPaint, Layer, Palette, Pose, Stage, Tag, Tags, ViewSet, linear, shaded};
use farhaul_math::{Bounds, closest_on_segment};
use farhaul_nav::{Area, Polygon};
use std::sync::{Arc, Weak};

/// Units.
const WALL: f32 = 7.0;
const PLATING: f32 = 17.0;
const TILE: f32 = 32.0;
const SHADOW: Vec2 = Vec2::new(4.0, -5.0);
/// Units: the dark line along the foot of a wall, and the width of a tile's seam.
const SKIRTING: f32 = 1.5;
const SEAM: f32 = 1.4;
/// Units that a carpet reaches beyond the deck, which leaves no sliver of corridor along its walls.
const CARPET_OVERLAP: f32 = 0.3;
/// Units: how far inside the rooms a gap must be to count as a partition, the thinnest that does, and what is added
/// to each side of it.
const PARTITION_DEPTH: f32 = 3.0;
const THINNEST_PARTITION: f32 = 0.01;
const PARTITION_GROWTH: f32 = 2.0;
/// Units to a pixel, at about the usual zoom.
const PIXEL: f32 = 1.1;
/// Tiles from the deck's corner to the first seam; not quite a half, so that seams miss the rooms' corners.
const FIRST_SEAM: f32 = 0.51;
/// A building shrinks by at most this share of its area over its perimeter.
const MOST_INSET: f32 = 0.6;
/// The brightness of a building's side, and its width in shadows.
const SIDE_BRIGHTNESS: f32 = 0.7;
const SIDE_WIDTH: f32 = 0.8;
/// The parked ship's radius in the pad's, and the length of its shadow in the usual ones.
pub(super) const SHIP_SIZE: f32 = 0.9;
const SHIP_SHADOW: f32 = 1.5;
/// Units: a letter of a sign, from one spot that is tried to the next, and what a sign keeps from the pad and the door.
const LETTER_WIDTH: f32 = 9.0;
const SIGN_STEP: f32 = 14.0;
const PAD_CLEARANCE: f32 = 16.0;
const ENTRANCE_CLEARANCE: f32 = 40.0;
/// Spots that are tried for a sign, each way from its room's middle.
const SIGN_TRIES: u8 = 12;
/// Units off the screen within which a sign is still shown.
const SIGN_MARGIN: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (rebuild, place).chain().in_set(ViewSet::World));
}

#[derive(Component)]
struct Floor {
    of: Weak<Layout>,
    /// Each room's name, and where it is painted.
    signs: Vec<(String, Vec2)>,
}

fn rebuild(
    mut commands: Commands,
    floor: Option<Single<(Entity, &Floor)>>,
    ship: Single<Ref<Hull>, With<Player>>,
    camera: Res<InteriorCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    paint: Res<FlatPaint>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if floor.as_ref().map(|floor| floor.1.of.as_ptr()) == camera.layout.as_ref().map(Arc::as_ptr)
        && !ship.is_changed()
        && !palette.is_changed()
    {
        return;
    }
    floor.iter().for_each(|floor| commands.entity(floor.0).despawn());
    if let Some(layout) = &camera.layout {
        let mut canvas = Canvas::new(PIXEL);
        paint_shell(&mut canvas, layout, &palette);
        paint_furniture(&mut canvas, layout, &catalog, &ship, &palette);
        commands.spawn((
            Floor { of: Arc::downgrade(layout), signs: signs(layout) },
            paint.bundle(meshes.add(canvas.take_mesh())),
        ));
    }
}

fn place(
    floor: Single<(&Floor, &mut Transform, &mut Visibility)>,
    camera: Res<InteriorCamera>,
    stage: Res<Stage>,
    palette: Res<Palette>,
    mut tags: ResMut<Tags>,
) {
    let (floor, mut transform, mut visibility) = floor.into_inner();
    let (shown, scale) = (stage.mode() == Mode::Station, camera.lens.scale);
    visibility.set_if_neq(if shown { Visibility::Visible } else { Visibility::Hidden });
    *transform = Transform::from_translation(camera.to_screen(Vec2::ZERO).extend(Layer::Places.z() - 1.0));
    transform.scale = Vec3::new(scale, scale, 1.0);
    for (name, at) in
        floor.signs.iter().filter(|(_, at)| shown && camera.lens.shows(camera.to_screen(*at), SIGN_MARGIN))
    {
        tags.push(Tag {
            layer: Layer::Places,
            ..Tag::name(name, camera.to_screen(*at), palette.text.with_alpha(0.45))
        });
    }
}

/// Walls follow the union of the rooms, so a doorway has no seam or wall across it.
fn paint_shell(canvas: &mut Canvas, layout: &Layout, palette: &Palette) {
    let (culture, rooms) = (&layout.culture, layout.map.floor().rooms());
    let (walkable, wall) = (Area::union(rooms), linear(culture.wall));
    let deck = walkable.grown(BODY_RADIUS);
    canvas.area(&deck.grown(PLATING).minus(&deck), palette.panel.mix(&wall, 0.012));

    let styled = rooms
        .iter()
        .zip(&layout.station.rooms)
        .filter(|(_, room)| room.purpose != Purpose::Passage || !room.name.is_empty());
    let mut bare = deck.clone();
    for (shape, room) in styled.rev() {
        let Some(style) = culture.rooms.get(&room.purpose).or(culture.rooms.get(&Purpose::Hall)) else { continue };
        let carpet = Area::union([shape]).grown(BODY_RADIUS + CARPET_OVERLAP);
        canvas.area(&carpet.within(&bare), linear(style.floor));
        bare = bare.minus(&carpet);
        let middle = shape.bounds().centre();
        if shape.contains(middle) {
            let reach =
                shape.edges().map(|(a, b)| closest_on_segment(middle, a, b).distance(middle)).fold(f32::MAX, f32::min);
            let pool = [(0.0, 0.3), (0.3, 0.2), (0.65, 0.06), (1.0, 0.0)];
            canvas.radial(
                middle,
                &pool.map(|(share, alpha)| (share * (reach + BODY_RADIUS), linear(style.light).with_alpha(alpha))),
            );
        }
    }
    canvas.area(&bare, linear(culture.floor));
    paint_tiles(canvas, &deck, palette.text.with_alpha(0.014));

    // Widening the floor closes thin gaps between rooms, which are walls all the same.
    let partitions =
        deck.grown(-BODY_RADIUS - PARTITION_DEPTH).minus(&walkable).grown(-THINNEST_PARTITION).grown(PARTITION_GROWTH);
    canvas.area(&deck.minus(&deck.grown(-SKIRTING)), palette.space.with_alpha(0.8));
    canvas.area(&deck.grown(WALL).minus(&deck), wall);
    canvas.area(&partitions, wall);
}

fn paint_tiles(canvas: &mut Canvas, deck: &Area, color: LinearRgba) {
    let outlines: Vec<Polygon> = deck.outlines().collect();
    let bounds = Bounds::around(outlines.iter().flat_map(|outline| outline.points().iter().copied()));
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        for line in 0..(bounds.size().dot(across) / TILE).ceil() as u32 {
            let from = bounds.min - along + across * (line as f32 + FIRST_SEAM) * TILE;
            let to = from + along * (bounds.size().dot(along) + 2.0);
            let mut cuts: Vec<f64> = outlines.iter().flat_map(|outline| outline.crossings(from, to)).collect();
            cuts.sort_by(f64::total_cmp);
            for &[enter, leave] in cuts.as_chunks().0 {
                canvas.line(from.lerp(to, enter as f32), from.lerp(to, leave as f32), SEAM, color);
            }
        }
    }
}

fn paint_furniture(canvas: &mut Canvas, layout: &Layout, content: &Content, ship: &Ship, palette: &Palette) {
    let (livery, shadow) = (&layout.culture.livery, palette.space.with_alpha(0.5));
    for building in &layout.station.buildings {
        let (shape, color) = (building.shape.polygon(), linear(building.color.unwrap_or(layout.culture.wall)));
        // It is drawn smaller than its footprint, as the floor is drawn larger, but never so as to vanish.
        let perimeter: f32 = shape.edges().map(|(a, b)| a.distance(b)).sum();
        let inset = BODY_RADIUS.min(MOST_INSET * shape.signed_area().abs() / perimeter);
        let moved = |by: Vec2| {
            Area::union([&Polygon::new(shape.points().iter().map(|corner| corner + by).collect())]).grown(-inset)
        };
        canvas.area(&moved(SHADOW), shadow);
        canvas.area(&moved(Vec2::ZERO), shaded(color, SIDE_BRIGHTNESS));
        canvas.area(&moved(Vec2::ZERO).within(&moved(-SHADOW * SIDE_WIDTH)), color);
    }
    for furnishing in &layout.station.props {
        let Some(prop) = content.get(&furnishing.prop) else { continue };
        let pose = Pose { at: furnishing.at, scale: 1.0, heading: furnishing.heading };
        canvas.silhouette(&prop.art, shadow, Pose { at: pose.at + SHADOW, ..pose });
        canvas.art(&prop.art, livery, pose);
    }
    let pose = Pose { at: layout.berth, scale: layout.pad_radius * SHIP_SIZE / ship.radius(), heading: 0.0 };
    canvas.ring(layout.berth, layout.pad_radius, 3.0, palette.player.with_alpha(0.45));
    canvas.polygon(
        &Polygon::new(ship.outline.iter().map(|&corner| pose.place(corner) + SHADOW * SHIP_SHADOW).collect()),
        shadow,
    );
    canvas.ship(ship, &ship.livery, pose);
}

/// A name goes as near to its room's middle as there is clear floor.
fn signs(layout: &Layout) -> Vec<(String, Vec2)> {
    let floor = layout.map.floor();
    let named = floor.rooms().iter().zip(&layout.station.rooms).filter(|(_, room)| !room.name.is_empty());
    named
        .filter_map(|(shape, room)| {
            let half = Vec2::X * room.name.chars().count() as f32 * LETTER_WIDTH / 2.0;
            let lifts = (0..SIGN_TRIES).flat_map(|step| [-SIGN_STEP, SIGN_STEP].map(|way| way * f32::from(step)));
            let spots = lifts.map(|lift| shape.bounds().centre() + Vec2::Y * lift);
            let mut clear = spots.filter(|&at| shape.contains(at) && floor.is_clear(at - half, at + half));
            let at = room.label.or_else(|| {
                clear.find(|at| {
                    at.distance(layout.berth) > layout.pad_radius + PAD_CLEARANCE
                        && at.distance(layout.station.entrance) > ENTRANCE_CLEARANCE
                })
            })?;
            Some((room.name.to_uppercase(), at))
        })
        .collect()
}
