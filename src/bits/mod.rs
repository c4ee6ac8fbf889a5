//! Packed storage, SIMD dispatch, scratch memory and disjoint sets.

mod bit_string;
mod disjoint_sets;
mod instruction_set;
mod lanes;
mod scratch;
mod word;
mod word_graph;

pub(crate) use bit_string::{Appender, Bits};
pub(crate) use disjoint_sets::{Forest, Region, Sets, find_grandparents, unite};
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub(crate) use lanes::{Lanes, MAX_LANES, SET_BIT_INDICES, load, store};
pub(crate) use scratch::{ScratchSlot, Table, with_scratch};
pub(crate) use word::{RowEndMask, build_periodic_mask, iterate_set_bits, low_bits};
pub(crate) use word_graph::{Word, fill_components};
