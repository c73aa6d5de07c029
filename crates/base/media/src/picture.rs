//! PNG and JPEG pictures.

use crate::Unreadable;
use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage};
use std::fmt;
use std::io::Cursor;

/// Bytes that a decoder may hold: the largest picture at 16 bits a channel, and as much again to work in.
const MOST_MEMORY: u64 = 2 * 8 * (Image::MOST_PIXELS_ACROSS as u64).pow(2);
/// The marker that closes a JPEG.
const JPEG_END: [u8; 2] = [0xff, 0xd9];
const SAVE_AGAIN: &str = "open it in a paint program, and save it again as PNG or JPEG";

/// A decoded picture, at least one pixel each way.
#[derive(Clone, PartialEq)]
pub struct Image(RgbaImage);

impl Image {
    /// The greatest width, and the greatest height.
    pub(crate) const MOST_PIXELS_ACROSS: u32 = 4096;

    /// Reads a PNG or a JPEG, whatever its file is called, and turns it the way up that its camera says.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut decoder = open(bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        picture.apply_orientation(orientation);
        Ok(Self(picture.into_rgba8()))
    }

    /// How many pixels a file holds, from its header alone.
    pub(crate) fn pixels_in(bytes: &[u8]) -> Result<u64, Unreadable> {
        let (width, height) = open(bytes)?.dimensions();
        Ok(u64::from(width) * u64::from(height))
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }

    /// Four bytes a pixel, in rows from the top: sRGB, and an alpha that they are not multiplied by.
    pub fn rgba(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// The picture, shrunk if need be to fit within a size. It keeps its shape.
    pub fn fitted(&self, most: UVec2) -> Self {
        let (size, most) = (self.size(), most.max(UVec2::ONE));
        let scale = (most.as_dvec2() / size.as_dvec2()).min_element();
        if scale >= 1.0 {
            return self.clone();
        }
        let fit = (size.as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, most);
        // The pixels that go to make one, along one axis.
        let span = |at: u32, from: u32, to: u32| at * from / to..((at + 1) * from).div_ceil(to);
        Self(RgbaImage::from_fn(fit.x, fit.y, |x, y| {
            let (across, down) = (span(x, size.x, fit.x), span(y, size.y, fit.y));
            average(down.flat_map(|y| across.clone().map(move |x| self.0[(x, y)])))
        }))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({} x {})", self.0.width(), self.0.height())
    }
}

/// Colours count by their alpha, or the colour of unseen pixels would fringe every edge.
fn average(pixels: impl Iterator<Item = Rgba<u8>>) -> Rgba<u8> {
    let (mut sums, mut cover, mut count) = ([0_u64; 3], 0, 0);
    for Rgba([red, green, blue, alpha]) in pixels {
        for (sum, channel) in sums.iter_mut().zip([red, green, blue]) {
            *sum += u64::from(channel) * u64::from(alpha);
        }
        cover += u64::from(alpha);
        count += 1;
    }
    let share = |sum: u64, of: u64| ((sum + of / 2) / of.max(1)) as u8;
    let [red, green, blue] = sums.map(|sum| share(sum, cover));
    Rgba([red, green, blue, share(cover, count)])
}

/// Reads the header, and refuses a picture that is too large.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, Unreadable> {
    let format = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
        Ok(other) => {
            let name = format!("{other:?}").to_uppercase();
            return Err(Unreadable::new(format!("this is a {name} picture, not a PNG or a JPEG"), SAVE_AGAIN));
        }
        Err(_) => return Err(Unreadable::new("this is not a PNG or a JPEG picture", SAVE_AGAIN)),
    };
    // The decoder would fill in what is missing with grey.
    if format == ImageFormat::Jpeg && !bytes.windows(2).rev().any(|pair| pair == JPEG_END) {
        return Err(Unreadable::new("the picture is cut short", SAVE_AGAIN));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_MEMORY);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let ((width, height), most) = (decoder.dimensions(), Image::MOST_PIXELS_ACROSS);
    if width.max(height) > most || width.min(height) == 0 {
        return Err(Unreadable::new(
            format!("the picture is {width} × {height} pixels, and may be from 1 to {most} each way"),
            "scale it in a paint program",
        ));
    }
    Ok(decoder)
}

fn damaged(error: ImageError) -> Unreadable {
    Unreadable::new(format!("the picture is damaged or cut short: {}", error.to_string().trim()), SAVE_AGAIN)
}
