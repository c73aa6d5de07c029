//! Writes triangles as a .glb, with a material for each finish.

use super::materials::to_linear;
use super::{Finish, Tint, Triangle, point_key};
use glam::Vec3;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{FLOAT, UNSIGNED_INT};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The triangles of one finish. They share their corners, so that a piece can be picked and moved whole.
#[derive(Default)]
struct Part {
    corners: Vec<Vec3>,
    indices: Vec<u32>,
    known: BTreeMap<[u32; 3], u32>,
}

impl Part {
    fn add(&mut self, corner: Vec3) {
        let index = self.known.entry(point_key(corner)).or_insert_with(|| {
            // In glTF, y is up and -z is forward.
            self.corners.push(Vec3::new(corner.x, corner.z, -corner.y));
            self.corners.len() as u32 - 1
        });
        self.indices.push(*index);
    }
}

pub(super) fn glb(triangles: &[Triangle], name: &str, shown: [[u8; 3]; 3]) -> Vec<u8> {
    let mut parts = BTreeMap::<Finish, Part>::new();
    for (corners, finish) in triangles {
        corners.iter().for_each(|&corner| parts.entry(*finish).or_default().add(corner));
    }
    let (mut buffer, mut views, mut accessors, mut primitives) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut add = |bytes: Vec<u8>, mut accessor: Value| {
        accessor["bufferView"] = views.len().into();
        views.push(json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len() }));
        buffer.extend(bytes);
        accessors.push(accessor);
        accessors.len() - 1
    };
    for (material, Part { corners, indices, .. }) in parts.values().enumerate() {
        let min = corners.iter().copied().fold(Vec3::MAX, Vec3::min).to_array();
        let max = corners.iter().copied().fold(Vec3::MIN, Vec3::max).to_array();
        let positions = add(
            corners.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect(),
            json!({ "componentType": FLOAT, "type": "VEC3", "count": corners.len(), "min": min, "max": max }),
        );
        let indices = add(
            indices.iter().copied().flat_map(u32::to_le_bytes).collect(),
            json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() }),
        );
        primitives.push(json!({ "attributes": { "POSITION": positions }, "indices": indices, "material": material }));
    }
    let description = json!({
        "asset": { "version": "2.0", "generator": "Farhaul" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "mesh": 0 }],
        "meshes": [{ "name": name, "primitives": primitives }],
        "materials": Vec::from_iter(parts.keys().map(|&finish| material(finish, shown))),
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": buffer.len() }],
    });
    // The writer works the header out for itself, and writing to memory cannot fail.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = Glb { header, json: description.to_string().into_bytes().into(), bin: Some(buffer.into()) };
    glb.to_vec().unwrap_or_default()
}

fn material(finish: Finish, [main, trim, accent]: [[u8; 3]; 3]) -> Value {
    let color @ [red, green, blue] = match finish.tint {
        Tint::Main => main,
        Tint::Trim => trim,
        Tint::Accent => accent,
        Tint::Fixed(color) => color,
    };
    let named = Tint::NAMED.iter().find(|(_, tint)| *tint == finish.tint);
    let name = named.map_or_else(|| format!("#{red:02x}{green:02x}{blue:02x}"), |(name, _)| name.to_string());
    let light = to_linear(color);
    let (name, emission) = if finish.glows { (name + ".glow", light) } else { (name, Vec3::ZERO) };
    json!({
        "name": name,
        "pbrMetallicRoughness": { "baseColorFactor": light.extend(1.0).to_array(), "metallicFactor": 0 },
        "emissiveFactor": emission.to_array(),
    })
}
