//! Vorbis, through lewton.

use super::ogg::Packets;
use super::{Shape, codebooks, cut_short, damaged, to_16_bits};
use crate::Unreadable;
use crate::contained::contained;
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;

/// Which packet is which. The one between the headers holds tags, and is not read.
const IDENT: usize = 0;
const SETUP: usize = 2;
const FIRST_AUDIO: usize = 3;

/// A sound that is still compressed.
pub(super) struct Vorbis {
    pub shape: Shape,
    ident: IdentHeader,
    setup: SetupHeader,
    packets: Packets,
}

/// How far a [`Vorbis`] has been decoded.
pub(super) struct Progress {
    packet: usize,
    overlap: PreviousWindowRight,
}

impl Progress {
    pub fn start() -> Self {
        Self { packet: FIRST_AUDIO, overlap: PreviousWindowRight::new() }
    }
}

impl Vorbis {
    pub fn read(file: &[u8], most_seconds: u32) -> Result<Self, Unreadable> {
        let packets = Packets::read(file)?;
        let (ident, setup) = packets.get(IDENT).zip(packets.get(SETUP)).ok_or_else(cut_short)?;
        let bad_header = || damaged("its Vorbis header makes no sense");
        let ident = contained(|| read_header_ident(ident).ok()).flatten().ok_or_else(bad_header)?;
        let shape = Shape::new(ident.audio_channels.into(), ident.audio_sample_rate)?;
        if !codebooks::are_modest(setup) {
            return Err(bad_header());
        }
        let read_setup = || read_header_setup(setup, ident.audio_channels, (ident.blocksize_0, ident.blocksize_1)).ok();
        let setup = contained(read_setup).flatten().ok_or_else(bad_header)?;
        let frames = contained(|| count_frames(&ident, &setup, &packets)).flatten().ok_or_else(bad_packet)?;
        Ok(Self { shape: shape.lasting(frames, most_seconds)?, ident, setup, packets })
    }

    pub fn decode_all(&self) -> Result<Vec<i16>, Unreadable> {
        let wanted = self.shape.frames * self.shape.channels;
        let (mut samples, mut progress) = (Vec::with_capacity(wanted), Progress::start());
        while samples.len() < wanted {
            let packet = self.decode_next(&mut progress).ok_or_else(bad_packet)?;
            samples.extend(packet.into_iter().take(wanted - samples.len()));
        }
        Ok(samples)
    }

    /// The samples of one packet, unless it is damaged or there are no more.
    pub fn decode_next(&self, progress: &mut Progress) -> Option<Vec<i16>> {
        let packet = self.packets.get(progress.packet)?;
        progress.packet += 1;
        let decode = || read_audio_packet_generic(&self.ident, &self.setup, packet, &mut progress.overlap).ok();
        let decoded: InterleavedSamples<f32> = contained(decode)??;
        Some(decoded.samples.into_iter().map(to_16_bits).collect())
    }
}

/// Each packet's first bits give its length. What the pages say is believed only for trimming the last of them.
fn count_frames(ident: &IdentHeader, setup: &SetupHeader, packets: &Packets) -> Option<u64> {
    // The first packet only primes the decoder.
    let audio = (FIRST_AUDIO + 1..).map_while(|index| packets.get(index));
    let lengths = audio.map(|packet| Some(get_decoded_sample_count(ident, setup, packet).ok()? as u64));
    let counted = lengths.sum::<Option<u64>>()?;
    let is_trimmed = counted.checked_sub(packets.last_position).is_some_and(|spare| spare <= 1 << ident.blocksize_1);
    Some(if is_trimmed { packets.last_position } else { counted })
}

fn bad_packet() -> Unreadable {
    damaged("a Vorbis packet makes no sense")
}
