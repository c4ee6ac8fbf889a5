//! Vectorized conversion of module numbers.
//!
//! A number and its separator take at least two bytes, so at most one number starts in each pair of bytes. The text is
//! split into its even and odd bytes, and one lane converts each pair:
//!
//! ```text
//! pairs     11 _6 _1 1_ 3_
//! numbers   11  6 11  -  3     then a compress drops the lanes in which no number starts
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32};
use memchr::memrchr;

use crate::bits::{load, low_bits, store};
use crate::input::Scanner;

/// The number of lanes, and so of byte pairs in a block.
const LANE_COUNT: usize = 32;

/// The separators of the fast path, indexed by their low four bits. No byte equals an unused entry.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";
const STRICT_SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// For each mask of eight lanes, the indices of its set bits, a byte each.
static SET_BIT_INDICES: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut bits, mut count) = (mask as u8, 0);
        while let Some(index) = bits.lowest_one() {
            table[mask][count] = index as u8;
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        mask += 1;
    }
    table
};

/// Converts up to `requested_count` numbers from the scanner's buffer into `out`, which needs 64 bytes of slack. Does not
/// advance the scanner. Stops before anything but a number up to 15 without leading zeros, or an ASCII separator, which
/// for a strict scanner is a single space.
///
/// Returns the count of numbers, and the length of the text up to the end of the last one.
#[inline(always)]
pub(super) fn parse_fast_path<S: Simd>(
    simd: S,
    scanner: &Scanner,
    requested_count: usize,
    out: &mut [u8],
) -> (usize, usize) {
    let (text, is_strict) = (scanner.padded_text(), scanner.is_strict());
    // The next read may extend digits at the end of the buffer. Three digits stop the fast path in any case.
    let buffered_text = scanner.buffered_text();
    let trailing_digit_count = buffered_text.iter().rev().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    let pair_count = (buffered_text.len() - trailing_digit_count) / 2;
    let separators =
        u8x32::block_splat(u8x16::from_slice(simd, if is_strict { &STRICT_SEPARATORS } else { &SEPARATORS }));

    let (mut count, mut first_pair, mut carry) = (0, 0, 0);
    let digit_of_last_number = loop {
        let block = Block::convert(simd, &text[2 * first_pair..][..2 * LANE_COUNT + 2], separators);
        let follows_digit = block.odd_is_digit << 1 | carry;
        let starts = (block.even_is_digit | block.odd_is_digit) & !(block.even_is_digit & follows_digit);
        // An invalid odd byte stops at the next pair, so that a number which ends just before it is converted.
        let mut stops = block.even_is_invalid | block.odd_is_invalid << 1 | block.is_out_of_range & starts;
        if is_strict {
            stops |= !block.even_is_digit & !(follows_digit & block.odd_is_digit) & low_bits(LANE_COUNT);
        }
        compress_store(simd, block.numbers, starts, &mut out[count..]);

        let block_count = starts.count_ones() as usize;
        if stops != 0 || first_pair + LANE_COUNT >= pair_count || count + block_count >= requested_count {
            stops |= !low_bits(pair_count - first_pair);
            let block_count =
                ((starts & !stops & stops.wrapping_sub(1)).count_ones() as usize).min(requested_count - count);
            count += block_count;
            let Some(last_index) = block_count.checked_sub(1) else {
                break text[..2 * first_pair].iter().rposition(u8::is_ascii_digit);
            };
            let pair = find_set_bit(starts, last_index);
            break Some(2 * (first_pair + pair) + usize::from(block.even_is_digit >> pair & 1 == 0));
        }
        (count, first_pair, carry) = (count + block_count, first_pair + LANE_COUNT, follows_digit >> LANE_COUNT);
    };

    let Some(digit_offset) = digit_of_last_number else { return (0, 0) };
    let len = digit_offset + 1 + usize::from(text[digit_offset + 1].is_ascii_digit());
    // A strict scanner continues after an error, so it must see `8x` as one token.
    if is_strict && !text[len].is_ascii_whitespace() {
        return (count - 1, memrchr(b' ', &text[..len]).unwrap_or(0));
    }
    (count, len)
}

/// The conversion of [`LANE_COUNT`] byte pairs. Each mask has a bit for each pair.
struct Block<S: Simd> {
    /// The number that starts at the pair's first digit.
    numbers: u8x32<S>,
    even_is_digit: u64,
    odd_is_digit: u64,
    /// Neither a digit nor a separator.
    even_is_invalid: u64,
    odd_is_invalid: u64,
    /// The number has several digits, and is not from 10 to 15.
    is_out_of_range: u64,
}

impl<S: Simd> Block<S> {
    /// `text` has one more pair than the block.
    #[inline(always)]
    fn convert(simd: S, text: &[u8], separators: u8x32<S>) -> Self {
        let [even, odd] = split_pairs(simd, text, 0);
        let [next_even, next_odd] = split_pairs(simd, text, 2);
        let (even_is_digit, odd_is_digit) = (is_digit_below(even, 10), is_digit_below(odd, 10));

        let first = even_is_digit.select(even, odd);
        let second = even_is_digit.select(odd, next_even);
        let third = even_is_digit.select(next_even, next_odd);
        let has_second = is_digit_below(second, 10);
        let is_teen = first.simd_eq(b'1') & is_digit_below(second, 6) & !is_digit_below(third, 10);
        let even_is_separator = separators.swizzle_dyn_within_blocks(even & 15).simd_eq(even);
        let odd_is_separator = separators.swizzle_dyn_within_blocks(odd & 15).simd_eq(odd);
        Self {
            numbers: has_second.select(second + 10, first) & 15,
            even_is_digit: even_is_digit.to_bitmask(),
            odd_is_digit: odd_is_digit.to_bitmask(),
            even_is_invalid: (even_is_digit | even_is_separator).to_bitmask() ^ low_bits(LANE_COUNT),
            odd_is_invalid: (odd_is_digit | odd_is_separator).to_bitmask() ^ low_bits(LANE_COUNT),
            is_out_of_range: (has_second & !is_teen).to_bitmask(),
        }
    }
}

/// Returns the even and the odd bytes of the block at `offset`.
#[inline(always)]
fn split_pairs<S: Simd>(simd: S, text: &[u8], offset: usize) -> [u8x32<S>; 2] {
    load::<S, u8x32<S>>(simd, text, offset).deinterleave(load::<S, u8x32<S>>(simd, text, offset + LANE_COUNT)).into()
}

/// Selects the digits below `bound`. The addition maps `'0'` to `i8::MIN`, so that one signed comparison suffices.
#[inline(always)]
fn is_digit_below<S: Simd>(bytes: u8x32<S>, bound: i8) -> fearless_simd::mask8x32<S> {
    (bytes + (0x80 - b'0')).cast_signed().simd_lt(i8::MIN + bound)
}

/// Stores the lanes that `mask` selects at the start of `out`, and overwrites up to 64 bytes of it.
///
/// Without a compress instruction, overlapping stores join groups of eight lanes more cheaply than shuffles do.
#[inline(always)]
fn compress_store<S: Simd>(simd: S, lanes: u8x32<S>, mask: u64, out: &mut [u8]) {
    let out = &mut out[..2 * LANE_COUNT];
    let (low, high) = lanes.split();
    for (group, half) in [low, low, high, high].into_iter().enumerate() {
        let indices = u8x16::from_slice(simd, &SET_BIT_INDICES[usize::from((mask >> (8 * group)) as u8)]);
        let offset = (mask & low_bits(8 * group)).count_ones() as usize;
        store(half.swizzle_dyn(indices | (8 * (group % 2)) as u8), out, offset);
    }
}

/// Returns the position of set bit number `index`, from 0, in the 32-bit `mask`.
#[inline(always)]
fn find_set_bit(mask: u64, index: usize) -> usize {
    let count_before = |group: usize| (mask & low_bits(8 * group)).count_ones() as usize;
    let group = (1..4).map(|group| usize::from(count_before(group) <= index)).sum::<usize>();
    8 * group
        + usize::from(SET_BIT_INDICES[usize::from((mask >> (8 * group)) as u8)][(index - count_before(group)) % 8])
}
