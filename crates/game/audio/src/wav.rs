//! The WAV file format.

use crate::synth::RATE;
use farhaul_math::glam::Vec2;

/// A whole file of 16-bit stereo.
pub(crate) fn encode(frames: &[Vec2]) -> Vec<u8> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 2;
    const BITS: u16 = 16;
    const FRAME_BYTES: u16 = CHANNELS * BITS / 8;
    let format = [
        &PCM.to_le_bytes()[..],
        &CHANNELS.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(FRAME_BYTES)).to_le_bytes(),
        &FRAME_BYTES.to_le_bytes(),
        &BITS.to_le_bytes(),
    ];
    let samples = frames.iter().flat_map(|frame| frame.to_array());
    let data: Vec<u8> =
        samples.flat_map(|sample| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes()).collect();
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format.concat()), chunk(b"data", &data)].concat())
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_follows_the_usual_header() {
        let header = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x10\0data\x04\0\0\0";
        assert_eq!(encode(&[Vec2::new(1.0, -0.5)]), [&header[..], b"\xff\x7f\x00\xc0"].concat());
    }
}
