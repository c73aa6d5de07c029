//! Rectangles, circles and polygons: rooms, blocks, and the parts of a ship's drawing.

use super::handle::{Grid, Handle};
use bevy::math::{DVec2, DVec3, Vec2};
use farhaul_authoring::{Change, ValuePath};
use farhaul_content::Shape;
use farhaul_math::turned;

/// A longer list has a handle for the whole, but none for each corner.
pub(super) const MOST_CORNERS: usize = 512;

fn flat(point: Vec2) -> DVec3 {
    point.as_dvec2().extend(0.0)
}

fn list(corners: impl Iterator<Item = Vec2>, grid: Grid) -> String {
    format!("[{}]", Vec::from_iter(corners.map(|corner| grid.fine().pair(corner.as_dvec2()))).join(", "))
}

/// The handle of a value that has a `shape`, and then its grips.
pub(super) fn handles(path: ValuePath, label: &str, shape: &Shape, grid: Grid) -> Vec<Handle> {
    let (field, polygon) = (path.field("shape"), shape.polygon());
    let middle = polygon.bounds().centre();
    let whole =
        Handle::new(path.clone(), label, flat(middle)).with_outline(polygon.points().iter().copied().map(flat), true);
    let set = {
        let field = field.clone();
        move |numbers: &[(&str, f64)]| {
            Vec::from_iter(numbers.iter().map(|&(name, it)| Change::Set(field.field(name), grid.fine().number(it))))
        }
    };
    let grip = |at: Vec2| Handle::new(path.clone(), "", flat(at)).part_of(&path);
    let snap = move |point: DVec2| point.map(|it| grid.round(it));
    match *shape {
        Shape::Rect { x, y, w, h } => {
            let (size, centre) = (Vec2::new(w, h).as_dvec2(), middle.as_dvec2());
            let place = move |corner: DVec2, size: DVec2| {
                set(&[("x", corner.x), ("y", corner.y), ("w", size.x), ("h", size.y)])
            };
            let corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)].map(Vec2::from);
            let grips = (0..4).map(|index| {
                let (opposite, place) = (corners[(index + 2) % 4].as_dvec2(), place.clone());
                grip(corners[index]).moved_by(move |to| {
                    let to = snap(to.truncate());
                    place(to.min(opposite), (to - opposite).abs().max(DVec2::splat(grid.step)))
                })
            });
            let grips = Vec::from_iter(grips);
            let [mover, sizer, turner] = [(); 3].map(|()| place.clone());
            let whole =
                whole.moved_by(move |to| mover(snap(to.truncate() - size / 2.0), size)).sized_by(move |factor| {
                    let size = snap(size * f64::from(factor)).max(DVec2::splat(grid.step));
                    sizer(snap(centre - size / 2.0), size)
                });
            // At any other angle than a right one it has to become a polygon.
            let whole = whole.turned_by(move |turns| match grid.turns(turns) * 4.0 {
                quarters if (quarters - quarters.round()).abs() > 1e-3 => {
                    let corners = corners.iter().map(|&it| middle + turned(it - middle, quarters as f32 / 4.0));
                    vec![Change::Set(field.clone(), format!("Polygon({})", list(corners, grid)))]
                }
                quarters if quarters.round() % 2.0 == 0.0 => Vec::new(),
                _ => turner(snap(centre - DVec2::new(size.y, size.x) / 2.0), DVec2::new(size.y, size.x)),
            });
            [whole].into_iter().chain(grips).collect()
        }
        Shape::Circle { r, .. } => {
            let [mover, sizer] = [(); 2].map(|()| set.clone());
            let radius = move |radius: f64| [("r", grid.round(radius).max(grid.step))];
            let whole = whole.moved_by(move |to| mover(&[("x", grid.round(to.x)), ("y", grid.round(to.y))]));
            let rim = grip(middle + Vec2::X * r).moved_by(move |to| set(&radius(to.distance(flat(middle)))));
            vec![whole.sized_by(move |factor| sizer(&radius(f64::from(r * factor)))), rim]
        }
        Shape::Polygon(ref corners) => polygon_handles(whole, &field.item(0), corners, grid),
        _ => vec![whole],
    }
}

/// Makes a handle move, turn and size the corners that are listed at `field`, and adds a grip for each.
pub(super) fn polygon_handles(whole: Handle, field: &ValuePath, corners: &[Vec2], grid: Grid) -> Vec<Handle> {
    let grip = |(index, corner): (usize, &Vec2)| {
        Handle::pair(field.item(index), "", field.item(index), [DVec2::ZERO, corner.as_dvec2()], grid)
            .part_of(&whole.path)
    };
    let grips = Vec::from_iter(corners.iter().enumerate().take(MOST_CORNERS).map(grip));
    let (middle, field, corners) = (whole.at.truncate().as_vec2(), field.clone(), corners.to_vec());
    let carry = move |each: &dyn Fn(Vec2) -> Vec2| {
        vec![Change::Set(field.clone(), list(corners.iter().map(|&it| middle + each(it - middle)), grid))]
    };
    let [mover, turner] = [(); 2].map(|()| carry.clone());
    let whole = whole
        .moved_by(move |to| mover(&|it| it + (to - flat(middle)).truncate().map(|it| grid.round(it)).as_vec2()))
        .turned_by(move |turns| turner(&|it| turned(it, grid.turns(turns) as f32)))
        .sized_by(move |factor| carry(&|it| it * factor));
    [whole].into_iter().chain(grips).collect()
}
