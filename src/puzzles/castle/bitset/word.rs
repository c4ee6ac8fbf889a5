//! A castle that fits in one [`Word`]: a flood fill that grows a room through all its doors at once.

use crate::bits::{Word, fill_components};
use crate::model::Answer;
use crate::puzzles::{Castle, Puzzle};

/// Requires at least two rows, and at most `W::MAX_CELLS` modules.
#[inline(always)]
pub(super) fn solve<W: Word>(castle: &Castle) -> Answer {
    // The remainder changes nothing, but shows the compiler that a shift is shorter than 64 bits.
    let (width, modules) = (castle.size().width() % 64, W::low_bits(castle.size().cells()));
    let (east, south) = (!W::from_bits(&castle.east.bits) & modules, !W::from_bits(&castle.south.bits) & modules);
    let with_doors = east | east << 1 | south | south << width;
    let (count, largest) = fill_components(with_doors, !W::zero(), |room| {
        // A carry propagates east as far as the doors go.
        let room = room | ((room & east) + east) ^ east | room >> 1 & east;
        room | (room & south) << width | room >> width & south
    });
    Answer::new(count + (modules & !with_doors).count_ones(), largest.max(1))
}
