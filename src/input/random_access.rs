//! Sources that several threads can read at once.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

pub(crate) trait RandomAccess: Sync {
    /// Reads from `offset` into `buffer`. Returns the number of bytes, which is 0 at the end.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;
}

impl RandomAccess for File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        cfg_select! {
            windows => std::os::windows::fs::FileExt::seek_read(self, buffer, offset),
            _ => std::os::unix::fs::FileExt::read_at(self, buffer, offset),
        }
    }
}

/// Reads the bytes of `file` at `offsets`, in order.
pub(crate) struct RangeReader<'a> {
    pub file: &'a dyn RandomAccess,
    pub offsets: Range<u64>,
}

impl<'a> RangeReader<'a> {
    /// Reads from `offset` to the end of `file`.
    pub fn starting_at(file: &'a dyn RandomAccess, offset: u64) -> Self {
        Self { file, offsets: offset..u64::MAX }
    }
}

impl Read for RangeReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let max_len = (self.offsets.end - self.offsets.start).min(buffer.len() as u64) as usize;
        let len = self.file.read_at(&mut buffer[..max_len], self.offsets.start)?;
        self.offsets.start += len as u64;
        Ok(len)
    }
}
