//! WAV, through hound.
//!
//! hound trips on what real programs write: chunks of odd length, longer headers, and samples that do not fill
//! their bytes. So the two chunks that matter are found here, and it is given them in their plainest form.

use super::{Shape, cut_short, damaged, to_16_bits, unsupported};
use crate::Unreadable;
use hound::WavReader;
use std::io::Read;

/// The ways in which samples are encoded.
const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The real one is further on in the chunk.
const EXTENSIBLE: u16 = 0xfffe;
/// "RIFF", a length and "WAVE".
const HEADER_BYTES: usize = 12;
/// A program that writes to a pipe cannot go back to fill in the length, and leaves at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

pub(super) fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..HEADER_BYTES) == Some(b"WAVE")
}

pub(super) fn read(file: &[u8], most_seconds: u32) -> Result<(Shape, Vec<i16>), Unreadable> {
    let format = Format::read(find_chunk(file, b"fmt ")?)?;
    let data = find_chunk(file, b"data")?;
    let frame_bytes = usize::from(format.frame_bytes());
    let shape = format.shape.lasting((data.len() / frame_bytes) as u64, most_seconds)?;
    let samples = format.decode(&data[..shape.frames * frame_bytes]).map_err(damaged)?;
    Ok((shape, samples))
}

fn find_chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Result<&'a [u8], Unreadable> {
    let mut rest = file.get(HEADER_BYTES..).unwrap_or_default();
    while let Some((name, after)) = rest.split_first_chunk::<4>()
        && let Some((length, body)) = after.split_first_chunk()
    {
        let length = u32::from_le_bytes(*length) as usize;
        if name == wanted {
            return if length >= UNKNOWN_LENGTH { Ok(body) } else { body.get(..length).ok_or_else(cut_short) };
        }
        rest = body.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Err(cut_short())
}

struct Format {
    shape: Shape,
    encoding: u16,
    /// The room that a sample takes. One with fewer bits fills the highest.
    bits: u16,
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, Unreadable> {
        let word = |at: usize| {
            let bytes = chunk.get(at..).and_then(<[u8]>::first_chunk);
            bytes.map(|bytes| u16::from_le_bytes(*bytes)).ok_or_else(|| damaged("its header is too short"))
        };
        let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
        let (channels, rate, frame_bytes) = (word(2)?, u32::from(word(4)?) | u32::from(word(6)?) << 16, word(12)?);
        let shape = Shape::new(channels.into(), rate)?;
        let bits = (frame_bytes / channels).saturating_mul(8);
        Err(unsupported(&match (encoding, bits) {
            (PCM, 8 | 16 | 24 | 32) | (FLOAT, 32 | 64) => return Ok(Self { shape, encoding, bits }),
            (PCM | FLOAT, _) => format!("a WAV of {bits}-bit samples"),
            (0x02 | 0x11, _) => "a WAV compressed as ADPCM".into(),
            (0x06, _) => "a WAV compressed as A-law".into(),
            (0x07, _) => "a WAV compressed as mu-law".into(),
            (0x55, _) => "a WAV compressed as MP3".into(),
            _ => format!("a WAV compressed in format {encoding:#06x}"),
        }))
    }

    fn frame_bytes(&self) -> u16 {
        self.shape.channels as u16 * self.bits / 8
    }

    fn decode(&self, data: &[u8]) -> hound::Result<Vec<i16>> {
        let header = self.plain_header(data.len() as u32);
        let reader = || WavReader::new(header.as_slice().chain(data));
        match (self.encoding, self.bits) {
            // hound has no doubles.
            (FLOAT, 64) => Ok(data.as_chunks().0.iter().map(|it| to_16_bits(f64::from_le_bytes(*it) as f32)).collect()),
            (FLOAT, _) => reader()?.into_samples().map(|sample| sample.map(to_16_bits)).collect(),
            (_, bits) => {
                let scale = |sample: i32| (sample << (32 - bits) >> 16) as i16;
                reader()?.into_samples().map(|sample| sample.map(scale)).collect()
            }
        }
    }

    fn plain_header(&self, data_bytes: u32) -> Vec<u8> {
        let fields = [
            &b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..],
            &self.encoding.to_le_bytes(),
            &(self.shape.channels as u16).to_le_bytes(),
            &self.shape.rate.to_le_bytes(),
            &(self.shape.rate * u32::from(self.frame_bytes())).to_le_bytes(),
            &self.frame_bytes().to_le_bytes(),
            &self.bits.to_le_bytes(),
            b"data",
            &data_bytes.to_le_bytes(),
        ];
        fields.concat()
    }
}
