//! Orders a mesh's faces so that, from straight above, each can be painted over the last.
//!
//! No order is right for faces that pass through each other. So a face loses whatever part of it is under an earlier one.

use super::Sculpt;
use bevy::prelude::*;
use farhaul_math::Bounds;

/// Units by which a face must be under another to be hidden, and square units that are too few to matter.
const LEAST_DEPTH: f32 = 0.002;
const LEAST_AREA: f32 = 1e-3;
/// Normals that differ by less than this are the same, and one whose z is less than it does not face up.
const LEVEL: f32 = 1e-3;
/// Bounds on the work for a tangle of faces. Past them, faces are only sorted.
const MOST_COMPARISONS: usize = 20_000_000;
const MOST_CUTS: usize = 300_000;
const MOST_SCRAPS: usize = 48;
const MOST_CORNERS: usize = 32;

/// A flat convex face.
pub(super) struct Face {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    pub color: LinearRgba,
}

impl Face {
    fn heights(&self) -> (f32, f32) {
        self.corners.iter().fold((f32::MAX, f32::MIN), |(bottom, top), it| (bottom.min(it.z), top.max(it.z)))
    }

    /// Takes in a triangle that shares an edge and a colour with it, if it stays flat and convex.
    fn absorb(&mut self, other: &Face) -> bool {
        let (&[a, b, c], count) = (&other.corners[..], self.corners.len()) else { return false };
        if self.color != other.color || self.normal.distance(other.normal) > LEVEL || count >= MOST_CORNERS {
            return false;
        }
        let corner = |index: usize| self.corners[index % count];
        let turns_left = |from: Vec3, at: Vec3, to: Vec3| (at - from).cross(to - at).dot(self.normal) > 0.0;
        let mut joins = (1..=count).flat_map(|at| [[a, b, c], [b, c, a], [c, a, b]].map(|edge| (at, edge)));
        let join = joins.find(|&(at, [from, to, tip])| {
            [corner(at), corner(at + 1)] == [to, from]
                && turns_left(corner(at - 1), to, tip)
                && turns_left(tip, from, corner(at + 2))
        });
        join.inspect(|&(at, [.., tip])| self.corners.insert(at % count + 1, tip)).is_some()
    }

    /// The planes round the space beneath it. Each is positive on the inside.
    fn cover(&self) -> Vec<Vec4> {
        let plane = |inward: Vec3, at: Vec3| inward.extend(-inward.dot(at));
        let sides = edges(&self.corners).map(|(from, to)| plane(Vec3::Z.cross(to - from), from));
        [plane(-self.normal, self.corners[0] - self.normal * LEAST_DEPTH)].into_iter().chain(sides).collect()
    }
}

/// A face that has been painted, and may be over those still to come.
struct Painted {
    top: f32,
    bounds: Bounds,
    cover: Vec<Vec4>,
}

/// Adds the faces to a sculpt, in the order to paint them in.
pub(super) fn stack(sculpt: &mut Sculpt, mut faces: Vec<Face>) {
    // A file holds each flat face as several triangles.
    faces.dedup_by(|next, face| face.absorb(next));
    faces.sort_by(|a, b| a.heights().0.total_cmp(&b.heights().0));
    let (mut painted, mut shown) = (Vec::<Painted>::new(), Vec::new());
    let (mut comparisons, mut cuts) = (0, 0);
    for face in &faces {
        let mut scraps = vec![face.corners.clone()];
        if face.normal.z > LEVEL && comparisons < MOST_COMPARISONS && cuts < MOST_CUTS {
            let ((bottom, top), bounds) = (face.heights(), Bounds::around(face.corners.iter().map(|it| it.truncate())));
            comparisons += painted.len();
            painted.retain(|earlier| earlier.top > bottom);
            let overlaps =
                |it: &&Painted| it.bounds.min.cmplt(bounds.max).all() && bounds.min.cmplt(it.bounds.max).all();
            for earlier in painted.iter().filter(overlaps) {
                if scraps.len() < MOST_SCRAPS {
                    cuts += scraps.len();
                    scraps = scraps.into_iter().flat_map(|scrap| outside(scrap, &earlier.cover)).collect();
                }
            }
            painted.push(Painted { top, bounds, cover: face.cover() });
        }
        // A ship that banks shows a little of what was hidden, so a face that was cut also goes whole beneath them all.
        if scraps.first() != Some(&face.corners) {
            sculpt.face(&face.corners, face.color);
        }
        shown.extend(scraps.into_iter().map(|scrap| (scrap, face.color)));
    }
    shown.iter().for_each(|(corners, color)| sculpt.face(corners, *color));
}

fn edges(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether it is large enough to matter, from above.
fn has_area(corners: &[Vec3]) -> bool {
    edges(corners).map(|(from, to)| (from - corners[0]).cross(to - corners[0]).z).sum::<f32>() > 2.0 * LEAST_AREA
}

/// The part of a convex polygon that is on a plane's positive side.
fn clip(corners: &[Vec3], plane: Vec4) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (from, to) in edges(corners) {
        let [here, there] = [from, to].map(|corner| plane.dot(corner.extend(1.0)));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
    }
    kept
}

/// What a cover leaves of a convex polygon, in convex scraps.
fn outside(corners: Vec<Vec3>, cover: &[Vec4]) -> Vec<Vec<Vec3>> {
    let (mut inside, mut scraps) = (corners.clone(), Vec::new());
    for &plane in cover {
        let within = clip(&inside, plane);
        if !has_area(&within) {
            return vec![corners];
        }
        scraps.extend(Some(clip(&inside, -plane)).filter(|scrap| has_area(scrap)));
        inside = within;
    }
    scraps
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_math::Rand;
    use farhaul_nav::Polygon;

    fn face(corners: [Vec3; 3], red: f32) -> Face {
        let [a, b, c] = corners;
        Face {
            corners: corners.into(),
            normal: (b - a).cross(c - a).normalize(),
            color: LinearRgba::rgb(red, 0.0, 0.0),
        }
    }

    #[test]
    fn the_last_face_painted_at_a_point_is_the_highest_there() {
        let rand = &mut Rand::chacha(7);
        let mut point = || Vec3::from([(); 3].map(|()| rand.between(-30.0, 30.0)));
        let tangle = Vec::from_iter((0..24).map(|number| face([point(), point(), point()], number as f32)));
        let (mut loose, mut stacked) = (Sculpt::default(), Sculpt::default());
        tangle.iter().for_each(|face| loose.face(&face.corners, face.color));
        stack(&mut stacked, tangle);
        for spot in (0..500).map(|_| point().truncate()) {
            let over = |sculpt: &Sculpt| {
                let up = sculpt.triangles().filter(|(_, normal, _)| normal.z > 0.0);
                let over = up.filter(|(corners, ..)| Polygon::new(corners.map(Vec3::truncate).into()).contains(spot));
                Vec::from_iter(
                    over.map(|([a, ..], normal, color)| (normal.dot(a - spot.extend(0.0)) / normal.z, color)),
                )
            };
            let highest = over(&loose).into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(over(&stacked).last().map(|it| it.1), highest.map(|it| it.1), "at {spot}");
        }
    }

    #[test]
    fn the_halves_of_a_square_become_one_face() {
        let (mut sculpt, far) = (Sculpt::default(), Vec3::X + Vec3::Y);
        stack(&mut sculpt, vec![face([Vec3::ZERO, Vec3::X, far], 1.0), face([Vec3::ZERO, far, Vec3::Y], 1.0)]);
        assert_eq!((sculpt.faces().count(), sculpt.len()), (1, 4));
    }
}
