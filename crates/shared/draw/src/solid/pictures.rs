//! A mod's own pictures, on a page and in the world.

use super::Sculpt;
use crate::linear;
use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use farhaul_content::{Picture, Rgb};

/// Tiles along the longer side of a picture in the world.
const MOST_TILES: u32 = 128;
/// A pixel with less alpha than this has no tile.
const LEAST_ALPHA: u8 = 128;

/// The picture in the middle of a clear square, which has at most so many pixels along a side.
pub(super) fn squared(picture: &farhaul_media::Image, pixels: u32) -> Image {
    let picture = picture.fitted(UVec2::splat(pixels));
    let (size, side) = (picture.size(), picture.size().max_element());
    let (margin, mut square) = ((side - size) / 2, vec![[0; 4]; side.pow(2) as usize]);
    let rows = square.chunks_mut(side as usize).skip(margin.y as usize);
    for (row, own) in rows.zip(picture.rgba().as_chunks().0.chunks(size.x as usize)) {
        row[margin.x as usize..][..own.len()].copy_from_slice(own);
    }
    square_image(side, square.into_flattened())
}

/// From 8-bit sRGB with alpha, top row first.
pub(super) fn square_image(side: u32, bytes: Vec<u8>) -> Image {
    let size = Extent3d { width: side, height: side, ..default() };
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

impl Sculpt {
    /// A picture that lies on z = 0 with its top toward +y, as large as fits in a rectangle round the origin.
    /// It is a mosaic, so that it is lit, shadowed and hidden like anything else.
    pub fn picture(&mut self, picture: &Picture, within: Vec2, frame: Affine3A) {
        let Some(image) = picture.image.as_ref().map(|image| image.fitted(UVec2::splat(MOST_TILES))) else { return };
        let size = image.size().as_vec2();
        let tile = (within / size).min_element();
        let corner = |(x, y): (usize, usize)| {
            frame.transform_point3(Vec3::new(x as f32 - size.x / 2.0, size.y / 2.0 - y as f32, 0.0) * tile)
        };
        for (y, row) in image.rgba().as_chunks::<4>().0.chunks(image.size().x as usize).enumerate() {
            let mut left = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let ([red, green, blue, alpha], right) = (run[0], left + run.len());
                if alpha >= LEAST_ALPHA {
                    let corners = [(left, y + 1), (right, y + 1), (right, y), (left, y)];
                    self.face(&corners.map(corner), linear(Rgb([red, green, blue])));
                }
                left = right;
            }
        }
    }
}
