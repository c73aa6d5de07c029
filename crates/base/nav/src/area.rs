//! Unions, differences, offsets and triangles of polygons.

use crate::Polygon;
use glam::{DVec2, Vec2};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use i_triangle::float::triangulatable::Triangulatable;

type Contour = Vec<[f64; 2]>;

/// A part of the plane: any number of pieces, each with any number of holes.
#[derive(Clone, Debug, Default)]
pub struct Area(Vec<Vec<Contour>>);

fn to_point(point: &[f64; 2]) -> Vec2 {
    DVec2::from(*point).as_vec2()
}

/// Drops each side that is shorter than `speck`, and each crack whose mouth is narrower.
fn heal(contour: &mut Contour, speck: f64) {
    let mut corner = 0;
    while corner < contour.len() && contour.len() > 3 {
        let ahead = |steps: usize| (corner + steps) % contour.len();
        let is_close = |steps| DVec2::from(contour[corner]).distance(contour[ahead(steps)].into()) < speck;
        if is_close(1) || is_close(2) {
            let next = ahead(1);
            contour.remove(next);
            corner -= usize::from(next < corner);
        } else {
            corner += 1;
        }
    }
}

impl Area {
    /// Everything that is inside any of the polygons.
    pub fn union<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Self {
        let anticlockwise = |polygon: &Polygon| {
            let mut contour: Contour = polygon.points().iter().map(|point| point.as_dvec2().into()).collect();
            if polygon.signed_area() < 0.0 {
                contour.reverse();
            }
            contour
        };
        Self(polygons.into_iter().map(anticlockwise).collect::<Vec<_>>().simplify_shape(FillRule::NonZero))
    }

    /// This area without the other.
    pub fn minus(&self, other: &Area) -> Self {
        Self(self.0.overlay(&other.0, OverlayRule::Difference, FillRule::NonZero))
    }

    /// The part that both areas share.
    pub fn within(&self, other: &Area) -> Self {
        Self(self.0.overlay(&other.0, OverlayRule::Intersect, FillRule::NonZero))
    }

    /// The area with every edge moved outward by `distance`, or inward if that is negative.
    pub fn grown(&self, distance: f32) -> Self {
        /// Corners sharper than this many radians are cut off rather than drawn out to a spike.
        const SHARPEST_MITRE: f64 = 1.0;
        let style = OutlineStyle::new(f64::from(distance)).line_join(LineJoin::Miter(SHARPEST_MITRE));
        // Rounding leaves nicks and hairline cracks, which the next offset would mitre into teeth.
        let speck = f64::from(distance.abs()) / 200.0;
        let healed = |mut shapes: Vec<Vec<Contour>>| {
            shapes.iter_mut().flatten().for_each(|contour| heal(contour, speck));
            shapes
        };
        Self(healed(healed(self.0.clone()).outline(&style)))
    }

    /// Every boundary, with the area on its left.
    pub fn outlines(&self) -> impl Iterator<Item = Polygon> + '_ {
        self.0.iter().flatten().map(|contour| Polygon::new(contour.iter().map(to_point).collect()))
    }

    /// Triangles that cover the area exactly.
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        let mesh = self.0.as_slice().triangulate().into_delaunay().to_triangulation::<u32>();
        mesh.indices.chunks_exact(3).map(|three| [0, 1, 2].map(|i| to_point(&mesh.points[three[i] as usize]))).collect()
    }
}
