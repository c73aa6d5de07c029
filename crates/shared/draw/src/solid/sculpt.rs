//! Flat-shaded 3D shapes, gathered into one mesh.

use super::stacking::{Face, stack};
use crate::linear;
use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use farhaul_content::{Form, Livery, Model, Solid};
use farhaul_math::nose;
use std::collections::BTreeMap;
use std::ops::Range;

/// A glow has twice the sides if its radius is over this.
const GLOW_SIDES: u32 = 7;
const LARGE_GLOW: f32 = 1.5;

/// Coloured triangles. In a solid mesh, a colour's alpha is how much the light affects it.
#[derive(Clone, Default)]
pub struct Sculpt {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
    /// The vertices of each glTF mesh whose faces are still to be stacked, if it is to be painted from above.
    unstacked: Vec<Range<usize>>,
}

/// The frame with y along `forward` and z along `up`.
pub fn frame(position: Vec3, forward: Vec3, up: Vec3) -> Affine3A {
    let up = up.normalize();
    let right = forward.cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(right, up.cross(right), up), position)
}

/// The frame, with y forward and z up, of something whose `Transform` has -z forward and y up.
pub fn standing(pose: Transform) -> Affine3A {
    frame(pose.translation, *pose.forward(), *pose.up())
}

/// A colour that shines by itself in a solid mesh.
pub fn shining(color: LinearRgba) -> LinearRgba {
    color.with_alpha(0.0)
}

impl Sculpt {
    /// Whether it has no triangles.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// How many vertices it has.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Moves everything into a mesh, and leaves it empty.
    pub fn take_mesh(&mut self) -> Mesh {
        let Self { positions, normals, colors, indices, .. } = std::mem::take(self);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
            .with_inserted_indices(Indices::U32(indices))
    }

    /// Moves everything into an entity's mesh, or hides the entity if there is nothing.
    pub fn show_as(&mut self, mesh: &Mesh3d, visibility: &mut Mut<Visibility>, meshes: &mut Assets<Mesh>) -> Result {
        visibility.set_if_neq(if self.is_empty() { Visibility::Hidden } else { Visibility::Visible });
        if !self.is_empty() {
            meshes.insert(mesh.id(), self.take_mesh())?;
        }
        Ok(())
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

    /// A triangle with a position, a normal and a colour for each corner, anticlockwise from outside.
    pub fn triangle(&mut self, corners: [(Vec3, Vec3, LinearRgba); 3]) {
        let indices = corners.map(|(at, normal, color)| self.vertex(at, normal, color));
        self.indices.extend(indices);
    }

    /// Each triangle's corners, with its normal and its colour.
    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], Vec3, LinearRgba)> + '_ {
        self.indices.as_chunks::<3>().0.iter().map(|corners| {
            let first = corners[0] as usize;
            let color = LinearRgba::from_f32_array(self.colors[first]);
            (corners.map(|index| self.positions[index as usize].into()), self.normals[first].into(), color)
        })
    }

    /// Each face's corners, with its normal and its colour, in the order that they were made.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (&[[f32; 3]], Vec3, LinearRgba)> + '_ {
        self.indices.as_chunks::<3>().0.chunk_by(|a, b| a[0] == b[0]).map(|fan| {
            let first = fan[0][0] as usize;
            (
                &self.positions[first..first + fan.len() + 2],
                self.normals[first].into(),
                LinearRgba::from_f32_array(self.colors[first]),
            )
        })
    }

    /// A model with its lowest solids first, so that from above each can be painted over the last.
    pub(crate) fn stacked_model(&mut self, model: &Model, livery: &Livery, frame: Affine3A) {
        let mut solids: Vec<_> = model
            .solids
            .iter()
            .map(|solid| {
                let mut sculpt = Self::default();
                sculpt.solid(solid, Affine3A::IDENTITY, color_of(solid, livery), false);
                (sculpt.top(), sculpt)
            })
            .collect();
        solids.sort_by(|a, b| a.0.total_cmp(&b.0));
        solids.iter().for_each(|(_, solid)| self.append(solid, frame));
        if model.mesh.is_some() {
            let first = self.len();
            self.model(model, livery, frame);
            self.unstacked.push(first..self.len());
        }
    }

    /// A copy in which the faces of glTF meshes can be painted one over another too, if it has any.
    pub(crate) fn with_meshes_stacked(&self) -> Option<Self> {
        if self.unstacked.is_empty() {
            return None;
        }
        let (mut stacked, mut mesh, mut vertices) = (Self::default(), Vec::new(), 0);
        for (corners, normal, color) in self.faces() {
            let corners = corners.iter().map(|&at| Vec3::from(at));
            let end = self.unstacked.iter().find(|range| range.contains(&vertices)).map(|range| range.end);
            vertices += corners.len();
            match end {
                Some(_) => mesh.push(Face { corners: corners.collect(), normal, color }),
                None => stacked.face(&Vec::from_iter(corners), color),
            }
            if end == Some(vertices) {
                stack(&mut stacked, std::mem::take(&mut mesh));
            }
        }
        Some(stacked)
    }

    /// The height of its highest corner.
    pub(crate) fn top(&self) -> f32 {
        self.positions.iter().map(|at| at[2]).fold(0.0, f32::max)
    }

    /// A copy of another, placed by a frame that may mirror it.
    pub fn append(&mut self, other: &Sculpt, frame: Affine3A) {
        let first = self.positions.len() as u32;
        self.positions.extend(other.positions.iter().map(|&at| frame.transform_point3(at.into()).to_array()));
        let turned = |&normal: &[f32; 3]| frame.transform_vector3(normal.into()).normalize_or_zero().to_array();
        self.normals.extend(other.normals.iter().map(turned));
        self.colors.extend(&other.colors);
        self.unstacked.extend(other.unstacked.iter().map(|it| it.start + first as usize..it.end + first as usize));
        let order = if frame.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.indices.extend(other.indices.as_chunks::<3>().0.iter().flat_map(|it| order.map(|at| first + it[at])));
    }

    /// Sorts its faces into sculpts by a key from a corner and the normal of each. A face with no key is left out.
    pub fn split<K: Ord>(&self, key: impl Fn(Vec3, Vec3) -> Option<K>) -> BTreeMap<K, Sculpt> {
        let mut parts = BTreeMap::<K, Sculpt>::new();
        // A face is a fan of triangles from its first vertex to its last.
        for fan in self.indices.as_chunks::<3>().0.chunk_by(|a, b| a[0] == b[0]) {
            let (first, last) =
                fan.as_flattened().iter().fold((u32::MAX, 0), |ends, &it| (it.min(ends.0), it.max(ends.1)));
            let vertices = first as usize..last as usize + 1;
            let Some(key) = key(self.positions[vertices.start].into(), self.normals[vertices.start].into()) else {
                continue;
            };
            let part = parts.entry(key).or_default();
            part.indices.extend(fan.as_flattened().iter().map(|index| index - first + part.positions.len() as u32));
            part.positions.extend(&self.positions[vertices.clone()]);
            part.normals.extend(&self.normals[vertices.clone()]);
            part.colors.extend(&self.colors[vertices]);
        }
        parts
    }

    /// Multiplies the colours of the vertices from the `first` on, except those that shine.
    pub fn tint_from(&mut self, first: usize, tint: LinearRgba) {
        for [red, green, blue, _] in self.colors[first..].iter_mut().filter(|color| color[3] > 0.0) {
            (*red, *green, *blue) = (*red * tint.red, *green * tint.green, *blue * tint.blue);
        }
    }

    /// A [`Form::Box`] that has a bottom too, as it may be seen from any side.
    pub fn closed_box(&mut self, frame: Affine3A, color: LinearRgba) {
        self.form(Form::Box, 1.0, frame, color);
        self.underside(Form::Box, frame, color);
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

    /// A model in a livery.
    pub fn model(&mut self, model: &Model, livery: &Livery, frame: Affine3A) {
        self.model_in(model, frame, |solid| color_of(solid, livery));
    }

    /// A model in any colours.
    pub fn model_in(&mut self, model: &Model, frame: Affine3A, paint: impl Fn(&Solid) -> LinearRgba) {
        for solid in &model.solids {
            self.solid(solid, frame, paint(solid), false);
        }
        for (corners, look) in model.triangles() {
            self.face(&corners.map(|corner| frame.transform_point3(corner)), paint(&look));
        }
    }

    /// One that is tilted has an underside even if that is not asked for, as it may show.
    pub(super) fn solid(&mut self, solid: &Solid, frame: Affine3A, color: LinearRgba, has_underside: bool) {
        let [x, y, z] = solid.tilt.to_array().map(f32::to_radians);
        let tilt = Quat::from_euler(EulerRot::XYZ, x, y, z);
        let frame = frame * Affine3A::from_scale_rotation_translation(solid.size, tilt, solid.at);
        self.form(solid.form, solid.taper, frame, color);
        if has_underside || solid.tilt.truncate() != Vec2::ZERO {
            self.underside(solid.form, frame, color);
        }
    }

    /// A form that is one unit wide, long and high before `frame` places it. It is open underneath.
    pub fn form(&mut self, form: Form, taper: f32, frame: Affine3A, color: LinearRgba) {
        let (sides, levels) = profile(form, taper);
        let corner = |level, side| frame.transform_point3(corner(level, side, sides));
        let levels = &levels[..if matches!(form, Form::Ball | Form::Dome) { 4 } else { 2 }];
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

    fn underside(&mut self, form: Form, frame: Affine3A, color: LinearRgba) {
        let (sides, [base, ..]) = profile(form, 1.0);
        self.face(
            &Vec::from_iter((0..sides).rev().map(|side| frame.transform_point3(corner(base, side, sides)))),
            color,
        );
    }
}

pub(super) fn color_of(solid: &Solid, livery: &Livery) -> LinearRgba {
    linear(solid.color.of(livery)).with_alpha(f32::from(!solid.glow))
}

/// A form's sides, and the height and radius of each of its levels. One with straight sides has only two.
fn profile(form: Form, taper: f32) -> (u32, [(f32, f32); 4]) {
    let straight = |radius: f32| [(0.0, radius), (1.0, radius * taper), default(), default()];
    match form {
        Form::Box => (4, straight(0.5f32.sqrt())),
        Form::Column(sides) => (sides, straight(0.5)),
        Form::Ball => (6, [(0.0, 0.25), (0.35, 0.5), (0.78, 0.4), (1.0, 0.0)]),
        Form::Dome => (9, [(0.0, 0.5), (0.5, 0.43), (0.86, 0.25), (1.0, 0.0)]),
    }
}

fn corner((height, radius): (f32, f32), side: u32, sides: u32) -> Vec3 {
    (nose(-(side as f32 + 0.5) / sides as f32) * radius).extend(height)
}
