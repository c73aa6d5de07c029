//! Gives each triangle one colour, from its glTF material.

use super::document::Document;
use super::values::Values;
use super::{Finish, Tint, damaged};
use crate::{Image, Unreadable};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Material};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// The most textures that colour one model, and the most pixels in them all.
const MOST_TEXTURES: usize = 64;
const MOST_PIXELS: u64 = 2 * (Image::MOST_PIXELS_ACROSS as u64).pow(2);
/// Emission that is dimmer than this share of the base colour would hardly show, so does not glow.
const LEAST_GLOW: f32 = 0.25;
/// Where a triangle's texture is sampled, by the weights of its corners: the middle of each of its quarters.
const SAMPLES: [[f32; 3]; 4] = [[2.0, 2.0, 2.0], [4.0, 1.0, 1.0], [1.0, 4.0, 1.0], [1.0, 1.0, 4.0]];

/// The pictures that give base colours and emission. No other is opened.
pub(super) struct Textures(BTreeMap<Index<json::Image>, Image>);

impl Textures {
    pub fn of<'a>(document: &Document, primitives: impl Iterator<Item = &'a Primitive>) -> Result<Self, Unreadable> {
        let mut used = BTreeSet::new();
        for material in primitives.filter_map(|primitive| primitive.material) {
            let material = document.get("material", material)?;
            for info in material.pbr_metallic_roughness.base_color_texture.iter().chain(&material.emissive_texture) {
                used.insert(document.get("texture", info.index)?.source);
            }
        }
        if used.len() > MOST_TEXTURES {
            let message = format!("the model has {} textures, and may have {MOST_TEXTURES}", used.len());
            return Err(Unreadable::new(message, "give its materials plain colours, or have them share a texture"));
        }
        let pixels = used.iter().map(|&index| open(document, index, Image::pixels_in)).sum::<Result<u64, _>>()?;
        if pixels > MOST_PIXELS {
            let message = format!("the model's textures have {pixels} pixels in all, and may have {MOST_PIXELS}");
            return Err(Unreadable::new(message, "scale them down; each triangle takes only one colour from them"));
        }
        let decoded = used.into_iter().map(|index| Ok((index, open(document, index, Image::decode)?)));
        decoded.collect::<Result<_, _>>().map(Self)
    }
}

/// Reads a texture's file, and names it in any complaint.
fn open<T>(
    document: &Document,
    index: Index<json::Image>,
    read: fn(&[u8]) -> Result<T, Unreadable>,
) -> Result<T, Unreadable> {
    let image = document.get("image", index)?;
    let bytes = match (image.buffer_view, &image.uri) {
        (Some(view), _) => Cow::Borrowed(document.view(document.get("buffer view", view)?)?),
        (None, Some(uri)) => document.fetch(uri)?,
        (None, None) => return Err(damaged(format!("image {index} has no data"))),
    };
    read(&bytes).map_err(|cause| {
        let name = image.uri.as_ref().filter(|uri| !uri.starts_with("data:")).or(image.name.as_ref());
        let name = name.cloned().unwrap_or_else(|| index.to_string());
        Unreadable::new(format!("in its texture `{name}`, {}", cause.message), cause.help)
    })
}

/// A texture, as it lies on a primitive.
struct Mapping<'a> {
    image: &'a Image,
    coordinates: Values<'a>,
    wrapping: [Checked<WrappingMode>; 2],
}

impl Mapping<'_> {
    fn color(&self, vertices: [usize; 3]) -> Result<Vec3, Unreadable> {
        let [a, b, c] = vertices.map(|vertex| self.coordinates.vector(vertex).map(Vec4::xy));
        let (a, b, c) = (a?, b?, c?);
        let samples = SAMPLES.map(|[u, v, w]| self.sample((a * u + b * v + c * w) / (u + v + w)));
        Ok(samples.iter().sum::<Vec3>() / samples.len() as f32)
    }

    fn sample(&self, at: Vec2) -> Vec3 {
        let size = self.image.size();
        let [x, y] = [0, 1].map(|axis| {
            let share = match self.wrapping[axis] {
                Checked::Valid(WrappingMode::ClampToEdge) => at[axis],
                Checked::Valid(WrappingMode::MirroredRepeat) => 1.0 - (at[axis].rem_euclid(2.0) - 1.0).abs(),
                _ => at[axis].rem_euclid(1.0),
            };
            ((share * size[axis] as f32) as u32).min(size[axis] - 1)
        });
        let [red, green, blue, _] = self.image.rgba().as_chunks().0[(y * size.x + x) as usize];
        to_linear([red, green, blue])
    }
}

/// All that colours one primitive.
pub(super) struct Coat<'a> {
    livery: Option<Tint>,
    base: (Vec3, Option<Mapping<'a>>),
    emission: (Vec3, Option<Mapping<'a>>),
    vertex_colors: Option<Values<'a>>,
    pub is_two_sided: bool,
}

impl<'a> Coat<'a> {
    pub fn of(document: &'a Document, primitive: &Primitive, textures: &'a Textures) -> Result<Self, Unreadable> {
        let plain = Material::default();
        let material = primitive.material.map_or(Ok(&plain), |index| document.get("material", index))?;
        let attribute = |semantic| {
            primitive.attributes.get(&Checked::Valid(semantic)).map(|&index| Values::of(document, index)).transpose()
        };
        let mapping = |info: &Option<Info>| -> Result<_, Unreadable> {
            let Some(info) = info else { return Ok(None) };
            let texture = document.get("texture", info.index)?;
            let sampler = texture.sampler.map(|index| document.get("sampler", index)).transpose()?;
            let wrapping = sampler.map(|sampler| [sampler.wrap_s, sampler.wrap_t]).unwrap_or_default();
            let found = textures.0.get(&texture.source).zip(attribute(Semantic::TexCoords(info.tex_coord))?);
            Ok(found.map(|(image, coordinates)| Mapping { image, coordinates, wrapping }))
        };
        // Blender tells a second `main` from the first by calling it `main.001`.
        let name = material.name.as_deref().and_then(|name| name.split('.').next()).unwrap_or_default();
        let surface = &material.pbr_metallic_roughness;
        Ok(Self {
            livery: Tint::NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, tint)| tint),
            base: (Vec4::from(surface.base_color_factor.0).xyz(), mapping(&surface.base_color_texture)?),
            emission: (material.emissive_factor.0.into(), mapping(&material.emissive_texture)?),
            vertex_colors: attribute(Semantic::Colors(0))?,
            is_two_sided: material.double_sided,
        })
    }

    /// The finish of the triangle that has these vertices.
    pub fn finish(&self, vertices: [usize; 3]) -> Result<Finish, Unreadable> {
        let color = |(factor, mapping): &(Vec3, Option<Mapping>)| {
            mapping.as_ref().map_or(Ok(*factor), |mapping| mapping.color(vertices).map(|color| color * factor))
        };
        let (mut base, emission) = (color(&self.base)?, color(&self.emission)?);
        if let Some(colors) = &self.vertex_colors {
            base *= vertices.map(|vertex| colors.vector(vertex)).into_iter().sum::<Result<Vec4, _>>()?.xyz() / 3.0;
        }
        let glows = emission.max_element() > base.max_element() * LEAST_GLOW;
        let own = || Tint::Fixed(to_srgb(if glows { emission } else { base }));
        Ok(Finish { tint: self.livery.unwrap_or_else(own), glows })
    }
}

/// From sRGB to the amounts of light that glTF's factors are.
pub(super) fn to_linear(color: [u8; 3]) -> Vec3 {
    let color = Vec3::from(color.map(f32::from)) / 255.0;
    Vec3::select(color.cmple(Vec3::splat(0.04045)), color / 12.92, Vec3::powf((color + 0.055) / 1.055, 2.4))
}

fn to_srgb(light: Vec3) -> [u8; 3] {
    let color = Vec3::select(
        light.cmple(Vec3::splat(0.003_130_8)),
        light * 12.92,
        Vec3::powf(light, 1.0 / 2.4) * 1.055 - 0.055,
    );
    (color * 255.0).round().to_array().map(|channel| channel as u8)
}
