//! Line and column counting.

use fearless_simd::{dispatch, prelude::*, u8x64};
use memchr::memrchr2;

use crate::bits::InstructionSet;

/// A position in a text, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1. LF, CRLF and CR each end a line.
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
}

/// Follows a text that comes in pieces.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub position: Position,
    after_return: bool,
}

impl Cursor {
    pub const START: Self = Self { position: Position { line: 1, column: 1 }, after_return: false };

    pub fn advanced_by(self, text: &[u8]) -> Self {
        let Some(&last) = text.last() else { return self };
        let Position { mut line, mut column } = self.position;
        line += count_line_breaks(text) - u64::from(self.after_return && text[0] == b'\n');
        let line_start = memrchr2(b'\n', b'\r', text).map(|at| at + 1);
        if line_start.is_some() {
            column = 1;
        }
        column += text[line_start.unwrap_or(0)..].iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
        Self { position: Position { line, column }, after_return: last == b'\r' }
    }
}

/// Counts carriage returns, and line feeds without one before them.
fn count_line_breaks(text: &[u8]) -> u64 {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    dispatch!(InstructionSet::current().0, simd => {
        let (mut breaks, mut return_before) = (0, 0);
        for block in blocks.iter().chain([&last]) {
            let bytes = u8x64::from_slice(simd, block);
            let (feeds, returns) = (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
            breaks += u64::from((returns | feeds & !(returns << 1 | return_before)).count_ones());
            return_before = returns >> 63;
        }
        breaks
    })
}
