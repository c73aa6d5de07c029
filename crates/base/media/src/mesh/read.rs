//! Gathers the triangles of a glTF scene.

use super::document::{Document, size};
use super::materials::{Coat, Textures};
use super::values::Values;
use super::{Mesh, Triangle, damaged, pieces};
use crate::Unreadable;
use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Node};
use std::mem;

/// In glTF, y is up and -z is forward.
const TO_GAME: Mat4 = Mat4::from_cols(Vec4::X, Vec4::Z, Vec4::NEG_Y, Vec4::W);

/// One primitive, where one node puts it.
struct Placed<'a> {
    primitive: &'a Primitive,
    frame: Mat4,
    positions: Index<Accessor>,
    mode: Mode,
    triangles: usize,
}

pub(super) fn triangles(document: &Document) -> Result<Vec<Triangle>, Unreadable> {
    let placed = place(document)?;
    let count = placed.iter().map(|it| it.triangles).fold(0, usize::saturating_add);
    if count > Mesh::MOST_TRIANGLES {
        let message = format!("the model has {count} triangles, and may have {}", Mesh::MOST_TRIANGLES);
        return Err(Unreadable::new(message, "give it a Decimate modifier, and export it with Apply Modifiers on"));
    }
    let textures = Textures::of(document, placed.iter().map(|it| it.primitive))?;
    let (mut triangles, mut two_sided) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for part in &placed {
        let coat = Coat::of(document, part.primitive, &textures)?;
        part.read(document, &coat, &mut triangles)?;
        two_sided.resize(triangles.len(), coat.is_two_sided);
    }
    if triangles.is_empty() {
        let help = "give it faces, as points and edges are not drawn; with Selected Objects on, select it first";
        return Err(Unreadable::new("the model has no triangles", help));
    }
    triangles.extend(pieces::backs(&triangles, &two_sided));
    Ok(triangles)
}

/// Walks the scene. It reads no buffer.
fn place<'a>(document: &'a Document) -> Result<Vec<Placed<'a>>, Unreadable> {
    let root = &document.root;
    let scene = root.scene.map(|index| document.get("scene", index)).transpose()?.or(root.scenes.first());
    let mut waiting: Vec<_> = scene.iter().flat_map(|scene| &scene.nodes).rev().map(|&node| (node, TO_GAME)).collect();
    let (mut seen, mut parts, mut placed) = (vec![false; root.nodes.len()], 0, Vec::new());
    while let Some((index, parent)) = waiting.pop() {
        let node = document.get("node", index)?;
        if mem::replace(&mut seen[index.value()], true) {
            return Err(damaged(format!("node {index} is inside itself, or has two parents")));
        }
        let frame = parent * frame_of(node);
        waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, frame)));
        let Some(mesh) = node.mesh else { continue };
        let primitives = &document.get("mesh", mesh)?.primitives;
        // Parts with no triangles take time too.
        parts += primitives.len();
        if parts > Mesh::MOST_TRIANGLES {
            let message =
                format!("the model has more parts than the {} triangles that it may have", Mesh::MOST_TRIANGLES);
            return Err(Unreadable::new(message, "take some of its objects out"));
        }
        // Bones place a skinned mesh, and at rest they leave it as it is written.
        let frame = if node.skin.is_some() { TO_GAME } else { frame };
        for primitive in primitives {
            placed.extend(Placed::new(document, primitive, frame)?);
        }
    }
    Ok(placed)
}

fn frame_of(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.and_then(|rotation| Vec4::from(rotation.0).try_normalize());
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

impl<'a> Placed<'a> {
    /// Nothing, if it has no triangles.
    fn new(document: &Document, primitive: &'a Primitive, frame: Mat4) -> Result<Option<Self>, Unreadable> {
        let Checked::Valid(mode) = primitive.mode else { return Err(damaged("a mesh is of no known mode")) };
        let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else { return Ok(None) };
        let corners = size(document.get("accessor", primitive.indices.unwrap_or(positions))?.count);
        let triangles = match mode {
            Mode::Triangles => corners / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
        };
        Ok((triangles > 0).then_some(Self { primitive, frame, positions, mode, triangles }))
    }

    fn read(&self, document: &Document, coat: &Coat, triangles: &mut Vec<Triangle>) -> Result<(), Unreadable> {
        let positions = Values::of(document, self.positions)?;
        let indices = self.primitive.indices.map(|index| Values::of(document, index)).transpose()?;
        let is_mirrored = self.frame.determinant() < 0.0;
        for number in 0..self.triangles {
            let mut vertices = match self.mode {
                Mode::TriangleStrip => [number, number + 1 + number % 2, number + 2 - number % 2],
                Mode::TriangleFan => [0, number + 1, number + 2],
                _ => [3 * number, 3 * number + 1, 3 * number + 2],
            };
            if is_mirrored {
                vertices.swap(1, 2);
            }
            let mut corners = [Vec3::ZERO; 3];
            for (vertex, corner) in vertices.iter_mut().zip(&mut corners) {
                *vertex = indices.as_ref().map_or(Ok(*vertex), |indices| indices.index(*vertex))?;
                *corner = within_reach((self.frame * positions.vector(*vertex)?.with_w(1.0)).truncate())?;
            }
            if (corners[1] - corners[0]).cross(corners[2] - corners[0]) != Vec3::ZERO {
                triangles.push((corners, coat.finish(vertices)?));
            }
        }
        Ok(())
    }
}

fn within_reach(corner: Vec3) -> Result<Vec3, Unreadable> {
    match corner.abs().max_element() {
        _ if !corner.is_finite() => Err(damaged("a corner's position is not a number")),
        reach if reach > Mesh::FURTHEST => Err(Unreadable::new(
            format!("the model reaches {reach:.0} metres from its origin, and may reach {}", Mesh::FURTHEST),
            "scale it down, or move it to the origin",
        )),
        _ => Ok(corner),
    }
}
