//! The compression of a GIF's frame.
//!
//! Nearly all of a frame is long runs of "unchanged", which a general encoder follows through its table a
//! byte at a time. That was a third of a recording's time. This one takes such a run in one step.

/// Codes have at most 12 bits.
const CODE_BITS: u32 = 12;
/// The table is never more than half full.
const SLOT_BITS: u32 = CODE_BITS + 1;

/// The phrases that have a code.
struct Phrases {
    /// Each is the code of a shorter phrase, the byte that follows that, and its own code. 0 is vacant.
    slots: Vec<u32>,
    /// The codes for one of the background, for two, and so on.
    runs: Vec<u32>,
    next_code: u32,
}

struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

/// The least code size and then the codes, as a frame has them. No byte may be above `background`.
pub fn compress(mut bytes: &[u8], background: u8) -> Vec<u8> {
    let byte_bits = (u8::BITS - background.leading_zeros()).max(2);
    let (clear, end) = (1 << byte_bits, (1 << byte_bits) + 1);
    let mut bits = Bits { bytes: vec![byte_bits as u8], pending: 0, count: 0 };
    let blank = || Phrases {
        slots: vec![0; 1 << SLOT_BITS],
        runs: vec![background.into()],
        next_code: end + 1,
    };
    let mut phrases = blank();
    bits.push(clear, phrases.width());
    while !bytes.is_empty() {
        let width = phrases.width();
        let (code, length) = phrases.longest_and_learn(bytes, background);
        bits.push(code, width);
        bytes = &bytes[length..];
        if phrases.next_code == 1 << CODE_BITS {
            bits.push(clear, CODE_BITS);
            phrases = blank();
        }
    }
    bits.push(end, phrases.width());
    bits.bytes.extend(&bits.pending.to_le_bytes()[..bits.count.div_ceil(8) as usize]);
    bits.bytes
}

impl Phrases {
    /// The bits of the highest code so far.
    fn width(&self) -> u32 {
        (self.next_code - 1).ilog2() + 1
    }

    /// The code and the length of the longest phrase that `bytes` begin with. The next code goes to that
    /// phrase with one more byte.
    #[inline(always)]
    fn longest_and_learn(&mut self, bytes: &[u8], background: u8) -> (u32, usize) {
        let run = run_length(&bytes[..bytes.len().min(self.runs.len())], background);
        let first = if run > 0 { self.runs[run - 1] } else { bytes[0].into() };
        let (mut code, mut length) = (first, run.max(1));
        while let Some(&byte) = bytes.get(length) {
            let key = code << 8 | u32::from(byte);
            let slot = self.slot_for(key);
            if self.slots[slot] == 0 {
                self.slots[slot] = key << CODE_BITS | self.next_code;
                if length == run && byte == background {
                    self.runs.push(self.next_code);
                }
                break;
            }
            (code, length) = (self.slots[slot] % (1 << CODE_BITS), length + 1);
        }
        self.next_code += 1;
        (code, length)
    }

    #[inline(always)]
    fn slot_for(&self, key: u32) -> usize {
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 && self.slots[slot] >> CODE_BITS != key {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        slot
    }
}

/// How many of `bytes` are `wanted` before the first that is not.
#[inline(always)]
fn run_length(bytes: &[u8], wanted: u8) -> usize {
    let whole = 8 * bytes.as_chunks().0.iter().take_while(|&&it| it == [wanted; 8]).count();
    whole + bytes[whole..].iter().take_while(|&&byte| byte == wanted).count()
}

impl Bits {
    #[inline(always)]
    fn push(&mut self, code: u32, width: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += width;
        if self.count >= u32::BITS {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> u32::BITS, self.count - u32::BITS);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use weezl::{BitOrder, decode::Decoder, encode::Encoder};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(21), cases: 150, ..ProptestConfig::default() })]

        #[test]
        fn another_decoder_reads_it_back_and_it_is_as_small_as_that_ones_own(
            background: u8,
            longest_run in prop_oneof![Just(1), 2..300_usize],
            pieces in prop_oneof![0..40_usize, 0..6000_usize].prop_flat_map(|count| prop::collection::vec(any::<(u8, usize)>(), count)),
        ) {
            let piece = |(byte, run): (u8, usize)| {
                std::iter::repeat_n(background, run % longest_run).chain([(u16::from(byte) % (u16::from(background) + 1)) as u8])
            };
            let bytes: Vec<u8> = pieces.into_iter().flat_map(piece).collect();
            let packed = super::compress(&bytes, background);
            prop_assert_eq!(&Decoder::new(BitOrder::Lsb, packed[0]).decode(&packed[1..]).unwrap(), &bytes);
            let theirs = Encoder::new(BitOrder::Lsb, packed[0]).encode(&bytes).unwrap().len();
            prop_assert!(packed.len() <= theirs + theirs / 20 + 2);
        }
    }
}
