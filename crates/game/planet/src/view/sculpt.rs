//! Flat-shaded 3D shapes, gathered into one mesh.

use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use farhaul_content::{Form, Livery, Model, Solid};
use farhaul_draw::linear;
use farhaul_math::nose;

/// A glow has twice the sides if its radius is over so many metres.
const GLOW_SIDES: u32 = 7;
const LARGE_GLOW: f32 = 1.5;

/// Coloured triangles. In a solid mesh, a colour's alpha is how much the light affects it.
#[derive(Default)]
pub(super) struct Sculpt {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// The frame with y along `forward` and z along `up`.
pub(super) fn frame(position: Vec3, forward: Vec3, up: Vec3) -> Affine3A {
    let up = up.normalize();
    let right = forward.cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(right, up.cross(right), up), position)
}

/// The frame, with y forward and z up, of something whose `Transform` has -z forward and y up.
pub(super) fn standing(pose: Transform) -> Affine3A {
    frame(pose.translation, *pose.forward(), *pose.up())
}

/// A colour that shines by itself in a solid mesh.
pub(super) fn shining(color: LinearRgba) -> LinearRgba {
    color.with_alpha(0.0)
}

impl Sculpt {
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn take_mesh(&mut self) -> Mesh {
        let Self { positions, normals, colors, indices } = std::mem::take(self);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
            .with_inserted_indices(Indices::U32(indices))
    }

    fn vertex(&mut self, at: Vec3, normal: Vec3, color: LinearRgba) -> u32 {
        self.positions.push(at.into());
        self.normals.push(normal.into());
        self.colors.push(color.to_f32_array());
        self.positions.len() as u32 - 1
    }

    /// A flat convex face, anticlockwise from outside.
    pub fn face(&mut self, corners: &[Vec3], color: LinearRgba) {
        let area: Vec3 = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let (Some(normal), first) = (area.try_normalize(), self.positions.len() as u32) else { return };
        for &corner in corners {
            self.vertex(corner, normal, color);
        }
        self.indices.extend((2..corners.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
    }

    /// A facet of water. planet.wgsl knows it by a normal that is twice as long, and moves it with the tide.
    pub fn water(&mut self, corners: [Vec3; 3], color: LinearRgba) {
        let first = corners.map(|corner| self.vertex(corner, corner.normalize() * 2.0, color));
        self.indices.extend(first);
    }

    /// A [`Form::Box`] that has a bottom too, as it may be seen from any side.
    pub fn closed_box(&mut self, frame: Affine3A, color: LinearRgba) {
        self.form(Form::Box, 1.0, frame, color);
        let bottom = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)];
        self.face(&bottom.map(|(x, y)| frame.transform_point3(Vec3::new(x, y, 0.0))), color);
    }

    /// A straight rod between two points.
    pub fn rod(&mut self, from: Vec3, to: Vec3, width: f32, color: LinearRgba) {
        if let (along, length @ 0.01..) = (to - from).normalize_and_length() {
            let size = Affine3A::from_scale(Vec3::new(width, width, length));
            self.form(Form::Box, 1.0, frame(from, from, along) * size, color);
        }
    }

    /// A sheet of quads through `columns` × `rows` coloured points, for the haze.
    pub fn sheet(&mut self, columns: u32, rows: u32, mut point: impl FnMut(u32, u32) -> (Vec3, LinearRgba)) {
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let (at, color) = point(column, row);
            let here = self.vertex(at, Vec3::Z, color);
            if row > 0 && column > 0 {
                self.indices.extend([here - columns - 1, here - columns, here, here - columns - 1, here, here - 1]);
            }
        }
    }

    /// Rings of `(radius, colour)` round a point, facing a camera that has this rotation.
    pub fn billboard(&mut self, centre: Vec3, facing: Quat, sides: u32, stops: &[(f32, LinearRgba)]) {
        self.sheet(stops.len() as u32, sides + 1, |stop, side| {
            let (radius, color) = stops[stop as usize];
            (centre + facing * (nose(side as f32 / sides as f32) * radius).extend(0.0), color)
        });
    }

    /// A soft light.
    pub fn glow(&mut self, centre: Vec3, facing: Quat, radius: f32, color: LinearRgba) {
        let falloff = [(0.0, 1.0), (0.3, 0.36), (0.6, 0.07), (1.0, 0.0)];
        self.billboard(
            centre,
            facing,
            if radius > LARGE_GLOW { 2 * GLOW_SIDES } else { GLOW_SIDES },
            &falloff.map(|(reach, alpha)| (radius * reach, color.with_alpha(color.alpha * alpha))),
        );
    }

    pub fn model(&mut self, model: &Model, livery: &Livery, frame: Affine3A) {
        self.model_in(model, frame, |solid| linear(solid.color.of(livery)).with_alpha(f32::from(!solid.glow)));
    }

    pub fn model_in(&mut self, model: &Model, frame: Affine3A, paint: impl Fn(&Solid) -> LinearRgba) {
        for solid in &model.solids {
            let [x, y, z] = solid.tilt.to_array().map(f32::to_radians);
            let placed = Affine3A::from_scale_rotation_translation(
                solid.size,
                Quat::from_euler(EulerRot::XYZ, x, y, z),
                solid.at,
            );
            self.form(solid.form, solid.taper, frame * placed, paint(solid));
        }
    }

    /// A form that is one unit wide, long and high before `frame` places it.
    pub fn form(&mut self, form: Form, taper: f32, frame: Affine3A, color: LinearRgba) {
        // Each level is a height and a radius.
        let (sides, levels): (u32, &[(f32, f32)]) = match form {
            Form::Box => (4, &[(0.0, 0.5f32.sqrt()), (1.0, 0.5f32.sqrt() * taper)]),
            Form::Column(sides) => (sides, &[(0.0, 0.5), (1.0, 0.5 * taper)]),
            Form::Ball => (6, &[(0.0, 0.25), (0.35, 0.5), (0.78, 0.4), (1.0, 0.0)]),
            Form::Dome => (9, &[(0.0, 0.5), (0.5, 0.43), (0.86, 0.25), (1.0, 0.0)]),
        };
        let corner = |(height, radius): (f32, f32), side: u32| {
            frame.transform_point3((nose(-(side as f32 + 0.5) / sides as f32) * radius).extend(height))
        };
        for (pair, side) in levels.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
            let quad =
                [corner(pair[0], side), corner(pair[0], side + 1), corner(pair[1], side + 1), corner(pair[1], side)];
            self.face(&quad[..if pair[1].1 == 0.0 { 3 } else { 4 }], color);
        }
        let top = levels[levels.len() - 1];
        if top.1 > 0.0 {
            self.face(&(0..sides).map(|side| corner(top, side)).collect::<Vec<_>>(), color);
        }
    }
}
