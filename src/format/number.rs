//! Counts, durations and memory sizes as text.

use std::fmt::NumBuffer;

/// For each number below 1000, its three digits with leading zeros, and then the count of those zeros.
static DIGIT_TRIPLES: [[u8; 4]; 1000] = {
    let mut triples = [[0; 4]; 1000];
    let mut number = 0;
    while number < 1000 {
        let [hundreds, tens, ones] = [(number / 100) as u8, (number / 10 % 10) as u8, (number % 10) as u8];
        triples[number] = [b'0' + hundreds, b'0' + tens, b'0' + ones, (number < 100) as u8 + (number < 10) as u8];
        number += 1;
    }
    triples
};

/// Appends `number` in decimal. Up to six digits are copied with a fixed length, which needs no call to `memcpy`.
#[inline(always)]
pub(crate) fn push_number(out: &mut Vec<u8>, number: u64) {
    let mut push_triple = |value: u64, is_padded: bool| {
        let triple = DIGIT_TRIPLES[value as usize];
        let zero_count = if is_padded { 0 } else { usize::from(triple[3]) };
        let end = out.len() + 3 - zero_count;
        out.extend_from_slice(&(u32::from_le_bytes(triple) >> (8 * zero_count)).to_le_bytes());
        out.truncate(end);
    };
    match number {
        ..1000 => push_triple(number, false),
        1000..1_000_000 => {
            push_triple(number / 1000, false);
            push_triple(number % 1000, true);
        }
        _ => out.extend_from_slice(number.format_into(&mut NumBuffer::new()).as_bytes()),
    }
}

/// Formats `count` with thousands separators: `10,000`.
pub(crate) fn format_count(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Formats `count` with a singular or plural `noun`: `1 case`, `2,000 cases`.
pub(crate) fn format_quantity(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", format_count(count), if count == 1 { "" } else { "s" })
}

/// Formats `value` with three significant digits, or as an integer from 100 up.
pub(crate) fn format_significant(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995].into_iter().take_while(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// Formats nanoseconds in the largest unit that keeps the value at least 1: `2.41 µs`.
pub(crate) fn format_duration(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| nanos >= scale * 0.9995).unwrap_or((1.0, "ns"));
    format!("{} {unit}", format_significant(nanos / scale))
}

/// Formats kibibytes in the largest binary unit that keeps the value at least 1: `3.52 MiB`.
pub(crate) fn format_memory(kib: u64) -> String {
    let units = [(1 << 20, "GiB"), (1 << 10, "MiB")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| kib >= scale).unwrap_or((1, "KiB"));
    format!("{} {unit}", format_significant(kib as f64 / scale as f64))
}
