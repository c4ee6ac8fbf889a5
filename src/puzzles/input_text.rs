//! Cases in a judge's input format.

use super::Puzzle;
use crate::format::push_number;
use crate::model::Problem;

impl Problem {
    /// Appends one case. A whole input is its cases and then [`Puzzle::END`].
    pub fn write_case<P: Puzzle>(&self, grid: &P, out: &mut Vec<u8>) {
        let (first, second) = self.header.order(grid.size().sides());
        push_number(out, first as u64);
        out.push(self.header.separator());
        push_number(out, second as u64);
        out.push(b'\n');
        grid.write_cells(out);
    }

    /// A whole input that holds these cases.
    pub fn input<'a, P: Puzzle>(&self, grids: impl IntoIterator<Item = &'a P>) -> Vec<u8> {
        let mut out = Vec::new();
        for grid in grids {
            self.write_case(grid, &mut out);
        }
        out.extend_from_slice(self.terminator.as_bytes());
        out
    }
}
