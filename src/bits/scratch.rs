//! Working memory that each thread keeps between cases.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// A thread's cached `T`. It is removed while in use, so a thread that steals another task meanwhile allocates its own.
pub(crate) type ScratchSlot<T> = Cell<Option<Box<T>>>;

/// Calls `operation` with the value in `slot`, which is allocated on first use.
#[inline(always)]
pub(crate) fn with_scratch<T: Default, R>(
    slot: &'static LocalKey<ScratchSlot<T>>,
    operation: impl FnOnce(&mut T) -> R,
) -> R {
    let mut scratch = slot.take().unwrap_or_else(allocate_default);
    let result = operation(&mut scratch);
    slot.set(Some(scratch));
    result
}

/// Not inlined, so that its large stack frame is not probed on every call.
#[cold]
#[inline(never)]
fn allocate_default<T: Default>() -> Box<T> {
    Box::default()
}

const TABLE_LEN: usize = 1 << 16;
const CACHE_LINE: usize = 64;

/// An entry for every `u16`, so that indexing needs no bounds check. It starts on a cache line.
///
/// An over-aligned allocation would be zeroed with a memset. This one gets zero pages, which cost nothing until used.
pub(crate) struct Table<T> {
    entries: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        let entries = vec![T::default(); TABLE_LEN + CACHE_LINE];
        Self { start: entries.as_ptr().align_offset(CACHE_LINE) % CACHE_LINE, entries }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T; TABLE_LEN];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.entries[self.start..].first_chunk().expect("a cache line was added for the start")
    }
}

impl<T> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.entries[self.start..].first_chunk_mut().expect("a cache line was added for the start")
    }
}
