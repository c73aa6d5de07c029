//! Takes the Vorbis packets out of an Ogg file's pages.
//!
//! lewton's own reader parses headers as it meets them, and allocates whatever they ask for. With the packets
//! in hand, they can be vetted and counted first.

use super::{EXPORT_AGAIN, cut_short, damaged, unsupported};
use crate::Unreadable;
use std::ops::Range;
use std::sync::LazyLock;

pub(super) const MAGIC: &[u8] = b"OggS";
/// A page's header, and where its fields lie.
const HEADER_BYTES: usize = 27;
const FLAGS: usize = 5;
const POSITION: Range<usize> = 6..14;
const SERIAL: Range<usize> = 14..18;
const SEQUENCE: Range<usize> = 18..22;
const CHECKSUM: Range<usize> = 22..26;
const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;
/// How a Vorbis stream begins, and how some others do.
const VORBIS: &[u8] = b"\x01vorbis";
const OTHER_CODECS: [(&[u8], &str); 4] = [
    (b"OpusHead", "Ogg Opus"),
    (b"\x7fFLAC", "Ogg FLAC"),
    (b"Speex", "Ogg Speex"),
    (b"\x80theora", "Ogg Theora video"),
];

/// The packets of one stream, without any that are empty.
#[derive(Default)]
pub(super) struct Packets {
    bytes: Vec<u8>,
    /// Where each ends.
    ends: Vec<usize>,
    /// The frame at which the last page says that the sound ends.
    pub last_position: u64,
}

impl Packets {
    pub fn read(mut file: &[u8]) -> Result<Self, Unreadable> {
        let (mut packets, mut other_codec) = (Self::default(), None);
        // The Vorbis stream's serial number, and the number of its next page.
        let (mut expected, mut has_ended) = (None, false);
        // A tagger may have left something after the last page.
        while !file.is_empty() && (!has_ended || file.starts_with(MAGIC)) {
            let page = Page::take(&mut file)?;
            let (serial, sequence) = (page.number(SERIAL), page.number(SEQUENCE));
            if page.header[FLAGS] & FIRST_PAGE != 0 {
                other_codec = other_codec.or(OTHER_CODECS.iter().find(|(start, _)| page.body.starts_with(start)));
                if page.body.starts_with(VORBIS) && expected.replace((serial, sequence)).is_some() {
                    return Err(Unreadable::new("this file holds more than one sound", EXPORT_AGAIN));
                }
            }
            let Some((_, next)) = expected.as_mut().filter(|(vorbis, _)| *vorbis == serial) else { continue };
            if std::mem::replace(next, sequence + 1) != sequence {
                return Err(damaged("a page is missing"));
            }
            packets.add(&page);
            has_ended = page.header[FLAGS] & LAST_PAGE != 0;
        }
        let codec = other_codec.map_or("an Ogg file with no Vorbis in it", |(_, name)| name);
        expected.map(|_| packets).ok_or_else(|| unsupported(codec))
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends.get(index)?;
        Some(&self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    fn add(&mut self, page: &Page) {
        let mut end = self.bytes.len();
        self.bytes.extend(page.body);
        for &length in page.segments {
            end += usize::from(length);
            // A full segment means that its packet goes on.
            if length < u8::MAX && end > self.ends.last().copied().unwrap_or(0) {
                self.ends.push(end);
            }
        }
        self.last_position = page.number(POSITION);
    }
}

struct Page<'a> {
    header: &'a [u8],
    /// The length of each part of the body.
    segments: &'a [u8],
    body: &'a [u8],
}

impl<'a> Page<'a> {
    fn take(file: &mut &'a [u8]) -> Result<Self, Unreadable> {
        let mut take = |bytes: usize| file.split_off(..bytes).ok_or_else(cut_short);
        let header = take(HEADER_BYTES)?;
        if !header.starts_with(MAGIC) {
            return Err(damaged("a page is missing"));
        }
        let segments = take(header[HEADER_BYTES - 1].into())?;
        let body = take(segments.iter().map(|&length| usize::from(length)).sum())?;
        let page = Self { header, segments, body };
        let summed = [&header[..CHECKSUM.start], &[0; 4], &header[CHECKSUM.end..], segments, body];
        if u64::from(summed.into_iter().fold(0, checksum)) != page.number(CHECKSUM) {
            return Err(damaged("a page does not match its checksum"));
        }
        Ok(page)
    }

    fn number(&self, field: Range<usize>) -> u64 {
        self.header[field].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}

/// Carries Ogg's CRC-32 on over more bytes.
fn checksum(sum: u32, bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0x04c1_1db7;
    static TABLE: LazyLock<[u32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| (0..8).fold((byte as u32) << 24, |sum, _| (sum << 1) ^ ((sum >> 31) * POLYNOMIAL)))
    });
    let table = &*TABLE;
    bytes.iter().fold(sum, |sum, &byte| (sum << 8) ^ table[usize::from((sum >> 24) as u8 ^ byte)])
}
