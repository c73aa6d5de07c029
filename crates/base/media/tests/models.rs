//! Models as Blender exports them, whole and damaged. scripts/make-art-fixtures makes them.

use farhaul_math::Rand;
use farhaul_media::{Finish, Mesh, Tint, Unreadable};
use glam::Vec3;
use serde_json::{Value, json};
use std::fs;
use std::sync::LazyLock;

const FORMS: [&str; 3] = ["packed.glb", "separate.gltf", "embedded.gltf"];
/// The primitive of the grid, which is the only open piece.
const SAIL: &str = "/meshes/4/primitives/0";

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/models/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn decode(bytes: &[u8]) -> Result<Mesh, Unreadable> {
    static BESIDE: LazyLock<[(&str, Vec<u8>); 2]> =
        LazyLock::new(|| ["separate.bin", "sail cloth.png"].map(|name| (name, file(name))));
    Mesh::decode(bytes, |path| {
        let found = BESIDE.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.as_slice());
        found.ok_or_else(|| Unreadable::new(format!("no {path}"), "add it"))
    })
}

fn description() -> Value {
    serde_json::from_slice(&file("separate.gltf")).unwrap()
}

fn changed(change: impl FnOnce(&mut Value)) -> Result<Mesh, Unreadable> {
    let mut model = description();
    change(&mut model);
    decode(model.to_string().as_bytes())
}

#[track_caller]
fn assert_refused(words: &str, change: impl FnOnce(&mut Value)) {
    let Unreadable { message, help, .. } = changed(change).unwrap_err();
    assert!(message.contains(words) || help.contains(words), "{message}; {help}");
}

fn colored(mesh: &Mesh, tint: Tint) -> Vec<[Vec3; 3]> {
    mesh.triangles().iter().filter(|(_, finish)| finish.tint == tint).map(|&(corners, _)| corners).collect()
}

fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

#[test]
fn each_of_blenders_forms_has_its_pieces_where_blender_had_them() {
    for name in FORMS {
        let mesh = decode(&file(name)).unwrap();
        for (tint, count, middle, size) in [
            (Tint::Main, 12, [0.0, 0.0, 0.5], [1.0, 4.0, 1.0]),
            (Tint::Trim, 12, [-1.5, 0.0, 0.5], [2.0, 1.0, 0.2]),
            (Tint::Fixed([0, 255, 0]), 12, [0.0, 2.0, 1.0], [0.4; 3]),
            (Tint::Fixed([255, 0, 255]), 12, [1.5, 0.0, 0.5], [2.0, 1.0, 0.2]),
            // Each half of the sail has a back.
            (Tint::Fixed([255, 0, 0]), 4, [0.0, -1.25, 2.0], [1.0, 0.5, 0.0]),
            (Tint::Fixed([0, 0, 255]), 4, [0.0, -0.75, 2.0], [1.0, 0.5, 0.0]),
        ] {
            let (triangles, middle) = (colored(&mesh, tint), Vec3::from(middle));
            assert_eq!(triangles.len(), count, "{name}: {tint:?}");
            for corners in triangles {
                let is_a_corner = |at: &Vec3| (2.0 * (at - middle)).abs().abs_diff_eq(size.into(), 1e-4);
                assert!(corners.iter().all(is_a_corner), "{name}: {tint:?} at {corners:?}");
                assert!(normal(corners).dot(corners[0] - middle) > -1e-4, "{name}: {tint:?} is inside out");
            }
        }
        let &[([least, greatest], finish)] = mesh.lamps() else { panic!("{name} has {:?}", mesh.lamps()) };
        assert_eq!(finish, Finish::new(Tint::Fixed([0, 255, 0]), true));
        assert!((greatest - least).abs_diff_eq(Vec3::splat(0.4), 1e-4));
    }
}

#[test]
fn what_is_written_is_read_back_the_same() {
    let mut triangles = decode(&file("packed.glb")).unwrap().triangles().to_vec();
    let corners = [Vec3::X, Vec3::Y, Vec3::Z];
    triangles
        .extend((0..=255).map(|level| (corners, Finish::new(Tint::Fixed([level, 9, 255 - level]), level % 2 == 0))));
    triangles.push((corners, Finish::new(Tint::Accent, true)));
    triangles.sort_by_key(|(_, finish)| *finish);
    let mesh = Mesh::new(triangles);
    assert_eq!(decode(&mesh.to_glb("test", [[200; 3]; 3])).unwrap().triangles(), mesh.triangles());
}

#[test]
fn strips_and_fans_face_one_way() {
    let zigzag = [[0.0_f32, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]];
    for (mode, order) in [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let buffer = Vec::from_iter(order.iter().flat_map(|&at| zigzag[at]).flat_map(f32::to_le_bytes));
        let model = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1] }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": mode }] }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 }],
            "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
            "buffers": [{ "uri": "square.bin", "byteLength": 48 }],
        });
        let mesh = Mesh::decode(model.to_string().as_bytes(), |_| Ok(&buffer)).unwrap();
        let found = colored(&mesh, Tint::Fixed([255; 3])).into_iter().map(|corners| (normal(corners), corners[0].z));
        assert_eq!(Vec::from_iter(found), [(Vec3::Z, 3.0); 2]);
    }
}

#[test]
fn too_many_triangles_are_refused_before_any_buffer_is_read() {
    assert_refused("has 36004 triangles, and may have 20000", |model| {
        model["buffers"][0]["uri"] = "absent.bin".into();
        model["accessors"][3]["count"] = 27_000.into();
    });
    assert_refused("may have 20000", |model| {
        model["nodes"] = vec![json!({ "mesh": 0 }); 2000].into();
        model["scenes"][0]["nodes"] = Vec::from_iter(0..2000).into();
    });
}

#[test]
fn each_fault_is_named() {
    assert_refused("Compression", |model| model["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    assert_refused("no absent.bin", |model| model["buffers"][0]["uri"] = "absent.bin".into());
    assert_refused("texture `separate.bin`", |model| model["images"][0]["uri"] = "separate.bin".into());
    assert_refused("more bytes than separate.bin has", |model| model["bufferViews"][0]["byteOffset"] = u64::MAX.into());
    assert_refused("inside itself", |model| model["nodes"][2]["children"] = json!([3]));
    assert_refused("accessor 99", |model| model.pointer_mut(SAIL).unwrap()["attributes"]["POSITION"] = 99.into());
    assert_refused("ends before it", |model| model["accessors"][0]["count"] = 0.into());
    assert_refused("5000 metres", |model| model["nodes"][3]["scale"] = json!([1, 1, 10_000]));
    assert_refused("no triangles", |model| model["scenes"][0]["nodes"] = json!([0, 1]));
    assert_refused("glTF 1", |model| *model = json!({ "asset": { "version": "1.0" }, "nodes": {} }));
    assert_refused("1000000 values", |model| model["extras"] = vec![0; 1_000_001].into());
    assert!(decode(b"BLENDER-v304").unwrap_err().message.contains("not a glTF model"));
}

#[test]
fn a_cut_model_is_refused() {
    for bytes in FORMS.map(file) {
        for length in (0..32).chain((32..bytes.len() - 2).step_by(61)) {
            assert!(decode(&bytes[..length]).is_err(), "at {length}");
        }
    }
}

#[track_caller]
fn assert_sound(outcome: Result<Mesh, Unreadable>) {
    let Ok(mesh) = outcome else { return };
    let mut corners = mesh.triangles().iter().flat_map(|(corners, _)| corners);
    assert!(!mesh.triangles().is_empty() && corners.all(|at| at.abs().cmple(Vec3::splat(Mesh::FURTHEST)).all()));
}

#[test]
fn a_model_with_any_number_changed_is_refused_or_is_sound() {
    fn numbers(value: &Value, path: String) -> Vec<String> {
        match value {
            Value::Number(_) => vec![path],
            Value::Array(items) => {
                items.iter().enumerate().flat_map(|(at, item)| numbers(item, format!("{path}/{at}"))).collect()
            }
            Value::Object(fields) => {
                fields.iter().flat_map(|(at, item)| numbers(item, format!("{path}/{at}"))).collect()
            }
            _ => Vec::new(),
        }
    }
    let mut model = description();
    model["bufferViews"][0]["byteStride"] = 12.into();
    model["accessors"][0]["byteOffset"] = 0.into();
    let wrong = [json!(0), json!(3), json!(-1), json!(5121), json!(u32::MAX), json!(u64::MAX), json!(1e39)];
    for path in numbers(&model, String::new()) {
        for number in &wrong {
            let right = std::mem::replace(model.pointer_mut(&path).unwrap(), number.clone());
            assert_sound(decode(model.to_string().as_bytes()));
            *model.pointer_mut(&path).unwrap() = right;
        }
    }
}

#[test]
fn a_mutated_model_is_refused_or_is_sound() {
    let rand = &mut Rand::chacha(1);
    let rounds = if std::env::var_os("FARHAUL_LONG").is_some() { 50_000 } else { 1000 };
    for original in FORMS.map(file) {
        for round in 0..rounds {
            let mut bytes = original.clone();
            // Headers are a small part of a file, and have the most to go wrong.
            let reach = if round % 8 == 0 { 24 } else { original.len() as i64 };
            for _ in 0..=rand.below(3) {
                bytes[rand.below(reach) as usize] = rand.below(256) as u8;
            }
            assert_sound(decode(&bytes));
        }
    }
}
