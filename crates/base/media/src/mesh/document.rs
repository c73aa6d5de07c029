//! A glTF file, and the bytes that it names.
//!
//! Only the `gltf` crate's JSON types are used. Its validator and its readers panic on an index, a count or a
//! stride that is wrong, so each of those is checked here as it is followed.

use super::damaged;
use crate::Unreadable;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::Glb;
use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::validation::USize64;
use gltf::json::{Index, Root};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use std::borrow::Cow;
use std::cell::OnceCell;

/// A value of three bytes can take hundreds once it is parsed, so they are counted first.
const MOST_JSON_VALUES: usize = 1_000_000;
/// Bytes in a .glb's header, whose last four are the file's length.
const GLB_HEADER: usize = 12;
/// The starts of the names of extensions that change no shape and no base colour.
const HARMLESS: [&str; 3] = ["KHR_lights_", "KHR_materials_", "KHR_mesh_quantization"];

type Fetch<'a, 'f> = &'f dyn Fn(&str) -> Result<&'a [u8], Unreadable>;

pub(super) struct Document<'a, 'f> {
    pub root: Root,
    /// A .glb's own buffer.
    packed: Option<Cow<'a, [u8]>>,
    named: Fetch<'a, 'f>,
    /// Each is fetched when it is first needed.
    buffers: Vec<OnceCell<Result<Cow<'a, [u8]>, Unreadable>>>,
}

impl<'a, 'f> Document<'a, 'f> {
    pub fn open(bytes: &'a [u8], named: Fetch<'a, 'f>) -> Result<Self, Unreadable> {
        let (json, packed) = split(bytes)?;
        if json.iter().filter(|&&byte| byte == b',').count() > MOST_JSON_VALUES {
            let message = format!("the model's description has more than {MOST_JSON_VALUES} values");
            return Err(Unreadable::new(message, "join its objects into a few, and export it without animation"));
        }
        let root: Root = serde_json::from_slice(&json).map_err(|error| misread(&json, error))?;
        let is_harmless = |name: &&String| HARMLESS.iter().any(|start| name.starts_with(start));
        if let Some(extension) = root.extensions_required.iter().find(|name| !is_harmless(name)) {
            return Err(unsupported(extension));
        }
        Ok(Self { buffers: vec![OnceCell::new(); root.buffers.len()], root, packed, named })
    }

    /// What an index stands for. `noun` is for the message if there is no such thing.
    pub fn get<T>(&self, noun: &str, index: Index<T>) -> Result<&T, Unreadable>
    where
        Root: Get<T>,
    {
        let number = index.value();
        self.root.get(index).ok_or_else(|| damaged(format!("it uses {noun} {number}, which it does not have")))
    }

    /// The bytes of a buffer view.
    pub fn view(&self, view: &View) -> Result<&[u8], Unreadable> {
        let bytes = match &self.get("buffer", view.buffer)?.uri {
            Some(uri) => {
                self.buffers[view.buffer.value()].get_or_init(|| self.fetch(uri)).as_ref().map_err(Clone::clone)?
            }
            None => self.packed.as_ref().ok_or_else(|| damaged("a buffer has no data"))?,
        };
        let rest = bytes.get(view.byte_offset.map_or(0, size)..);
        rest.and_then(|rest| rest.get(..size(view.byte_length))).ok_or_else(|| {
            let name = self.root.get(view.buffer).and_then(|buffer| buffer.uri.as_deref());
            let name = name.filter(|uri| !uri.starts_with("data:")).unwrap_or("its buffer");
            damaged(format!("it needs more bytes than {name} has"))
        })
    }

    /// The bytes that a URI holds or names.
    pub fn fetch(&self, uri: &str) -> Result<Cow<'a, [u8]>, Unreadable> {
        let Some(data) = uri.strip_prefix("data:") else {
            return (self.named)(&percent_decode_str(uri).decode_utf8_lossy()).map(Cow::Borrowed);
        };
        let (_, encoded) = data.split_once(";base64,").ok_or_else(|| damaged("its embedded data is not base64"))?;
        STANDARD.decode(encoded).map(Cow::Owned).map_err(|error| damaged(format!("in its embedded data, {error}")))
    }
}

/// A size that is too large for this system is too large for any buffer.
pub(super) fn size(size: USize64) -> usize {
    usize::try_from(size.0).unwrap_or(usize::MAX)
}

/// A file's JSON, and its own buffer if it is a .glb.
fn split(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Cow<'_, [u8]>>), Unreadable> {
    if !bytes.starts_with(b"glTF") {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        return match text.trim_ascii_start().first() {
            Some(b'{') => Ok((text.into(), None)),
            _ => Err(Unreadable::new("this is not a glTF model", "in Blender, choose File > Export > glTF 2.0")),
        };
    }
    let header = bytes.first_chunk::<GLB_HEADER>().ok_or_else(|| damaged("it ends within its header"))?;
    let [.., a, b, c, d] = *header;
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    if !(GLB_HEADER..=bytes.len()).contains(&length) {
        return Err(damaged(format!("it has {} bytes, and its header says {length}", bytes.len())));
    }
    let glb = Glb::from_slice(&bytes[..length]).map_err(damaged)?;
    Ok((glb.json, glb.bin))
}

/// The first glTF had another shape, so it fails before its version is seen.
fn misread(json: &[u8], error: serde_json::Error) -> Unreadable {
    let loose: Value = serde_json::from_slice(json).unwrap_or_default();
    match loose["asset"]["version"].as_str() {
        Some(version) if version.starts_with('1') => Unreadable::new("this is glTF 1", "export it again, as glTF 2.0"),
        _ => damaged(error),
    }
}

fn unsupported(extension: &str) -> Unreadable {
    let help = match extension {
        "KHR_draco_mesh_compression" => "export it again with Compression turned off",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => "export it again without meshopt compression",
        "KHR_texture_transform" => "take the Mapping node out of its material, and move the UVs instead",
        "EXT_texture_webp" | "EXT_texture_avif" | "KHR_texture_basisu" => {
            "export it again with Images set to Automatic or JPEG"
        }
        "EXT_mesh_gpu_instancing" => "export it again with GPU Instances turned off",
        _ => "export it again without that extension",
    };
    Unreadable::new(format!("the model needs the glTF extension {extension}, which the game does not read"), help)
}
