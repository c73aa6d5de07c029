//! Measures the codebooks of a Vorbis setup header.
//!
//! A few bytes can ask for a table of a terabyte, or for vectors of no length that never fill a packet.
//! lewton would abort on the one and hang on the other.

/// Numbers in all the tables together. libvorbis uses less than a tenth of this.
const MOST_VALUES: u64 = 1 << 21;
/// Numbers in one entry of a table.
const MOST_DIMENSIONS: u32 = 256;
/// Bits.
const LONGEST_CODE: u32 = 32;

/// Whether they are all there, and of a size that is safe to build.
pub(super) fn are_modest(setup: &[u8]) -> bool {
    measure(&mut Bits { bytes: setup, read: 0 }).is_some()
}

/// It follows section 3.2.1 of the Vorbis I specification.
fn measure(bits: &mut Bits) -> Option<()> {
    bits.skip(8 * b"\x05vorbis".len() as u64);
    let mut values = 0;
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        let table = u64::from(dimensions) * u64::from(entries);
        values += table;
        if !(1..=MOST_DIMENSIONS).contains(&dimensions) || values > MOST_VALUES {
            return None;
        }
        skip_code_lengths(bits, entries)?;
        let fits = |side: &u32| side.checked_pow(dimensions).is_some_and(|corners| corners <= entries);
        let listed = match bits.take(4)? {
            0 => continue,
            1 => (1..).take_while(fits).count() as u64,
            _ => table,
        };
        let (_least, _step, width, _is_sequence) = (bits.take(32)?, bits.take(32)?, bits.take(4)? + 1, bits.take(1)?);
        bits.skip(listed * u64::from(width));
    }
    Some(())
}

fn skip_code_lengths(bits: &mut Bits, entries: u32) -> Option<()> {
    let is_ordered = bits.take(1)? == 1;
    if is_ordered {
        let mut left = entries;
        for _length in bits.take(5)? + 1..=LONGEST_CODE {
            left = left.checked_sub(bits.take(u32::BITS - left.leading_zeros())?)?;
        }
        return (left == 0).then_some(());
    }
    let is_sparse = bits.take(1)? == 1;
    for _ in 0..entries {
        if !is_sparse || bits.take(1)? == 1 {
            bits.take(5)?;
        }
    }
    Some(())
}

/// Reads each byte from its lowest bit up.
struct Bits<'a> {
    bytes: &'a [u8],
    read: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.read / 8) as usize)? >> (self.read % 8) & 1;
            self.read += 1;
            Some(number | u32::from(bit) << place)
        })
    }

    fn skip(&mut self, count: u64) {
        self.read += count;
    }
}
