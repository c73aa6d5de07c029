//! Flat shapes, gathered into one mesh.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use farhaul_math::nose;
use farhaul_nav::{Area, Polygon};

/// The share of a soft edge's pixel that lies inside the shape.
const FRINGE_INSIDE: f32 = 0.2;
/// The least squared cosine of half a corner's turn that a mitre follows, so that a sharp corner has no spike.
const MITRE_LIMIT: f32 = 0.3;
/// A circle has this many sides for the square root of its radius in pixels, within these limits.
const SIDES_PER_ROOT_PIXEL: f32 = 5.0;
const FEWEST_SIDES: u32 = 6;
const MOST_SIDES: u32 = 96;
/// A glow has no edge to show its corners, so it has the sides of a circle this many times smaller.
const GLOW_COARSENESS: f32 = 4.0;
const FEWEST_GLOW_SIDES: u32 = 8;
/// Pixels: the largest radius that is drawn as a diamond, and what its soft edge adds.
const LARGEST_DOT: f32 = 1.6;
const DOT_FRINGE: f32 = 0.6;
/// Makes a diamond about as bright as the disc that it stands for.
const DIAMOND_REACH: f32 = 1.31;
/// Points along each corner of a rounded rectangle.
const CORNER_POINTS: usize = 4;
/// Turns.
const QUARTER: f32 = 0.25;

/// Coloured triangles, in the order that they were painted.
///
/// Edges fade out over one pixel, which looks like MSAA and costs far less without a GPU.
#[derive(Clone, Debug)]
pub struct Canvas {
    positions: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
    /// The size of a pixel, in the canvas's units.
    pub(crate) pixel: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Canvas {
    /// An empty canvas, for a mesh that will be shown at about `pixel` units to the pixel.
    pub fn new(pixel: f32) -> Self {
        Self { positions: Vec::new(), colors: Vec::new(), indices: Vec::new(), pixel }
    }

    /// Whether nothing has been painted.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Moves everything into a mesh, and leaves the canvas empty.
    pub fn take_mesh(&mut self) -> Mesh {
        fn take<T>(items: &mut Vec<T>) -> Vec<T> {
            std::mem::replace(items, Vec::with_capacity(items.len()))
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, take(&mut self.positions))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, take(&mut self.colors))
            .with_inserted_indices(Indices::U32(take(&mut self.indices)))
    }

    fn vertex(&mut self, at: Vec2, color: LinearRgba) -> u32 {
        self.positions.push([at.x, at.y, 0.0]);
        self.colors.push(color.to_f32_array());
        self.positions.len() as u32 - 1
    }

    /// A triangle with hard edges, and a colour at each corner.
    pub fn triangle(&mut self, corners: [(Vec2, LinearRgba); 3]) {
        let indices = corners.map(|(at, color)| self.vertex(at, color));
        self.indices.extend(indices);
    }

    /// A sheet of quads with hard edges, through `columns` × `rows` coloured points.
    pub fn sheet(&mut self, columns: u32, rows: u32, mut point: impl FnMut(u32, u32) -> (Vec2, LinearRgba)) {
        for row in 0..rows {
            for column in 0..columns {
                let (at, color) = point(column, row);
                let here = self.vertex(at, color);
                if row > 0 && column > 0 {
                    let below = here - columns;
                    self.indices.extend([below - 1, below, here, below - 1, here, here - 1]);
                }
            }
        }
    }

    /// A rectangle with hard edges, between two opposite corners.
    pub fn rect(&mut self, a: Vec2, b: Vec2, color: impl Into<LinearRgba>) {
        let color = color.into();
        self.sheet(2, 2, |x, y| (Vec2::new([a.x, b.x][x as usize], [a.y, b.y][y as usize]), color));
    }

    /// A convex polygon.
    pub fn convex(&mut self, corners: &[Vec2], color: impl Into<LinearRgba>) {
        let (color, first) = (color.into(), self.positions.len() as u32);
        let area: f32 = corners.windows(2).map(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0])).sum();
        self.fringe(corners, area.signum(), color);
        self.indices.extend((2..corners.len() as u32).flat_map(|i| [first, first + 2 * i - 2, first + 2 * i]));
    }

    /// A convex polygon with hard edges.
    pub(crate) fn fan(&mut self, corners: &[Vec2], color: LinearRgba) {
        let first = self.positions.len() as u32;
        corners.iter().for_each(|&at| _ = self.vertex(at, color));
        self.indices.extend((2..corners.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
    }

    /// A rectangle with round corners, from its centre and half its size.
    pub fn rounded(&mut self, centre: Vec2, half: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        let corners: [Vec2; 4 * CORNER_POINTS] = std::array::from_fn(|index| {
            let from = (index / CORNER_POINTS) as f32 * QUARTER;
            let along = (index % CORNER_POINTS) as f32 / (CORNER_POINTS - 1) as f32 * QUARTER;
            centre + (half - radius) * nose(from + QUARTER / 2.0).signum() + nose(from + along) * radius
        });
        self.convex(&corners, color);
    }

    /// Any simple polygon.
    pub fn polygon(&mut self, polygon: &Polygon, color: impl Into<LinearRgba>) {
        if polygon.is_convex() {
            self.convex(polygon.points(), color)
        } else {
            self.area(&Area::union([polygon]), color)
        }
    }

    /// An area, holes and all.
    pub fn area(&mut self, area: &Area, color: impl Into<LinearRgba>) {
        let color = color.into();
        area.triangles().into_iter().for_each(|corners| self.triangle(corners.map(|at| (at, color))));
        area.outlines().for_each(|outline| self.fringe(outline.points(), 1.0, color));
    }

    /// Adds a solid and a clear vertex for each corner, and the fading strip between them.
    pub(crate) fn fringe(&mut self, corners: &[Vec2], winding: f32, color: LinearRgba) {
        let (first, count) = (self.positions.len() as u32, corners.len());
        for (index, &at) in corners.iter().enumerate() {
            let [before, after] = [corners[(index + count - 1) % count], corners[(index + 1) % count]];
            let outward =
                -((at - before).normalize_or_zero() + (after - at).normalize_or_zero()).perp() * winding / 2.0;
            let mitre = outward / outward.length_squared().max(MITRE_LIMIT) * self.pixel;
            let (here, next) =
                (self.vertex(at - mitre * FRINGE_INSIDE, color), first + 2 * ((index + 1) % count) as u32);
            self.vertex(at + mitre * (1.0 - FRINGE_INSIDE), color.with_alpha(0.0));
            self.indices.extend([here, here + 1, next + 1, here, next + 1, next]);
        }
    }

    fn sides(&self, radius: f32) -> u32 {
        (((radius / self.pixel).sqrt() * SIDES_PER_ROOT_PIXEL) as u32).clamp(FEWEST_SIDES, MOST_SIDES)
    }

    /// Rings of colour round a centre, from the first `(radius, colour)` out to the last.
    pub fn radial(&mut self, centre: Vec2, stops: &[(f32, LinearRgba)]) {
        self.sweep(centre, self.sides(stops.last().map_or(0.0, |stop| stop.0)), 0.0, 1.0, stops);
    }

    fn sweep(&mut self, centre: Vec2, sides: u32, from: f32, turns: f32, stops: &[(f32, LinearRgba)]) {
        let (turn, mut along) = (nose(QUARTER + turns / sides as f32), nose(from));
        self.sheet(stops.len() as u32, sides + 1, |stop, side| {
            if stop == 0 && side > 0 {
                along = turn.rotate(along);
            }
            (centre + along * stops[stop as usize].0, stops[stop as usize].1)
        });
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        let (color, edge) = (color.into(), (radius - self.pixel / 2.0).max(0.0));
        self.radial(centre, &[(0.0, color), (edge, color), (edge + self.pixel, color.with_alpha(0.0))]);
    }

    /// A circle too small for its shape to show, with few triangles.
    pub fn dot(&mut self, centre: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        let (color, reach) = (color.into(), radius + self.pixel * DOT_FRINGE);
        if radius > LARGEST_DOT * self.pixel {
            return self.disc(centre, radius, color);
        }
        let middle = self.vertex(centre, color);
        for (corner, toward) in (0..).zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            self.vertex(centre + toward * reach * DIAMOND_REACH, color.with_alpha(0.0));
            self.indices.extend([middle, middle + 1 + corner, middle + 1 + (corner + 1) % 4]);
        }
    }

    /// A soft light that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, color: impl Into<LinearRgba>) {
        let color = color.into();
        let falloff = [(0.0, 1.0), (0.18, 0.55), (0.38, 0.2), (0.65, 0.04), (1.0, 0.0)];
        let stops = falloff.map(|(reach, strength)| (radius * reach, color.with_alpha(color.alpha * strength)));
        self.sweep(centre, self.sides(radius / GLOW_COARSENESS).max(FEWEST_GLOW_SIDES), 0.0, 1.0, &stops);
    }

    /// A circle's outline.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, color: impl Into<LinearRgba>) {
        self.arc(centre, radius, width, 0.0, 1.0, color);
    }

    /// Part of a circle's outline: `turns` of it, clockwise from the heading `from`.
    pub fn arc(&mut self, centre: Vec2, radius: f32, width: f32, from: f32, turns: f32, color: impl Into<LinearRgba>) {
        let stops = self.stroke(width, color.into()).map(|(aside, color)| (radius + aside, color));
        self.sweep(centre, (self.sides(radius * 2.0) as f32 * turns).ceil().max(1.0) as u32, from, turns, &stops);
    }

    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: impl Into<LinearRgba>) {
        let (stops, across) = (self.stroke(width, color.into()), (to - from).normalize_or_zero().perp());
        self.sheet(4, 2, |stop, end| {
            ([from, to][end as usize] + across * stops[stop as usize].0, stops[stop as usize].1)
        });
    }

    /// The edges of a polygon.
    pub fn outline(&mut self, corners: &[Vec2], width: f32, color: LinearRgba) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, width, color);
        }
    }

    /// A line of dots through points, about `spacing` apart. They are counted from the last point, so
    /// they stay still while the first moves.
    pub fn dotted(&mut self, points: &[Vec2], spacing: f32, radius: f32, color: impl Into<LinearRgba>) {
        /// A line that runs far off the screen is not worth all its dots.
        const MOST_DOTS: usize = 2000;
        let (color, mut next, mut dots) = (color.into(), spacing, 0);
        for leg in points.windows(2).rev() {
            let length = leg[0].distance(leg[1]);
            while next < length && dots < MOST_DOTS {
                self.disc(leg[1].lerp(leg[0], next / length), radius, color);
                (next, dots) = (next + spacing, dots + 1);
            }
            next -= length;
        }
    }

    /// The colours across a line, by distance from its middle.
    fn stroke(&self, width: f32, color: LinearRgba) -> [(f32, LinearRgba); 4] {
        let (core, clear) = ((width - self.pixel).max(0.0) / 2.0, color.with_alpha(0.0));
        [(-core - self.pixel, clear), (-core, color), (core, color), (core + self.pixel, clear)]
    }
}
