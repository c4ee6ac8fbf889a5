//! A castle of one row or column, which would fill a single lane: its rooms are the gaps between set bits.

use crate::bits::Bits;
use crate::model::Answer;

/// `walls` has a set bit for the last module of each room.
#[inline(always)]
pub(super) fn solve(walls: &Bits) -> Answer {
    let (mut rooms, mut open_area) = (Answer::default(), 0);
    for &word in walls.words() {
        if word == 0 {
            open_area += 64;
            continue;
        }
        rooms.add(Answer::new(word.count_ones(), open_area + word.trailing_zeros() + 1));
        open_area = word.leading_zeros();
        while has_consecutive_ones(!word & u64::MAX >> open_area, rooms.largest) {
            rooms.largest += 1;
        }
    }
    rooms
}

/// Whether `bits` has `count` set bits in a row. The iterations depend on `count` alone, so they are predicted.
#[inline(always)]
fn has_consecutive_ones(mut bits: u64, count: u32) -> bool {
    let (count, mut covered) = (count.min(64), 1);
    while covered < count {
        let shift = covered.min(count - covered);
        (bits, covered) = (bits & bits >> shift, covered + shift);
    }
    bits != 0
}
