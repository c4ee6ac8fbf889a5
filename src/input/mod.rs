//! Parsing of judges' input, in the forms in which people save it, with exact error positions.
//!
//! There is one grammar. [`Reader`] accepts any layout and stops at the first error. [`validate`] runs the same code
//! with layout checks, and continues after an error where it can.

mod error;
mod parallel;
mod position;
mod random_access;
mod reader;
mod scanner;
mod tokens;

use std::io::Read;

pub use error::{InputError, Layout, ParseError, ParseErrorKind};
pub(crate) use parallel::MIN_FRAGMENTED_CELL_COUNT;
pub use position::Position;
pub(crate) use random_access::{RandomAccess, RangeReader};
pub use reader::{Reader, Validation, validate};
pub(crate) use scanner::Scanner;
pub(crate) use sealed::{CellFormat, Stop};
pub(crate) use tokens::{Separator, match_plain_gap};

/// The maximum number of errors that [`validate`] lists.
pub const MAX_ERRORS: usize = 20;

/// The maximum length in bytes of a token, of a maze's row, of a run of whitespace, and of all title lines together.
pub const MAX_RUN_LEN: usize = 1 << 20;

/// Decodes `bytes` to UTF-8 according to their byte-order mark, if they have one.
pub fn decode<R: Read>(bytes: R) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

mod sealed {
    use super::{ParseErrorKind, Scanner};
    use crate::model::{Problem, Size};

    /// Parsing cannot continue. The scanner has recorded the error.
    pub struct Stop;

    /// A puzzle's part of the text format: everything after a header.
    pub trait CellFormat: Default {
        /// Whether commas and semicolons are separators.
        const ALLOWS_COMMAS: bool;

        fn write_cells(&self, out: &mut Vec<u8>);

        /// Reads the cells and the gap after them. After an error the grid is invalid, and must be replaced.
        fn read_cells(&mut self, size: Size, scanner: &mut Scanner) -> Result<(), Stop>;

        /// Fails if the text after a case of `size` continues that case.
        fn reject_extra_cells(size: Size, scanner: &mut Scanner) -> Result<(), Stop>;

        /// Checks the puzzle's rules on a whole case: under `is_strict` all, and otherwise those that `problem` needs.
        fn check_rules(&self, _problem: &Problem, _is_strict: bool) -> Option<ParseErrorKind> {
            None
        }
    }
}
