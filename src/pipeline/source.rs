//! Chunks of cases, and the cases of a plan as their source.

use std::sync::Arc;

use crate::input::{InputError, Reader};
use crate::puzzles::Puzzle;
use crate::record::{CaseId, FileCaseId};
use crate::workload::{Case, Plan};

/// The cases that one thread processes at a time.
#[derive(Default)]
pub struct Chunk<P: 'static> {
    /// Slots that keep their memory from one chunk to the next. The first `numbers.len()` are in use.
    grids: Vec<P>,
    numbers: Vec<u64>,
    /// Empty for cases from a file.
    cases: Vec<Case<P>>,
    file_name: Arc<str>,
    cell_count: usize,
}

impl<P: Puzzle> Chunk<P> {
    /// The fixed cost of a case, in cells. It keeps the slots of a chunk of tiny cases within the L2 cache.
    const CASE_OVERHEAD: usize = 768;
    /// A slot that held a larger grid releases its memory.
    const MAX_RETAINED_CELL_COUNT: usize = 1 << 13;

    /// Returns the cost of a full chunk: enough to make synchronization rare, with a few megabytes for all threads.
    pub(super) fn get_capacity() -> usize {
        ((1 << 21) / rayon::current_num_threads()).min(1 << 19)
    }

    pub(super) fn cost(&self) -> usize {
        self.cell_count + self.numbers.len() * Self::CASE_OVERHEAD
    }

    pub(super) fn clear(&mut self) {
        let used_grids = self.grids.iter_mut().take(self.numbers.len());
        used_grids
            .filter(|grid| grid.size().cells() > Self::MAX_RETAINED_CELL_COUNT)
            .for_each(|grid| *grid = P::default());
        self.numbers.clear();
        self.cases.clear();
        self.cell_count = 0;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Appends the next case of `reader`. Returns `false` at the end of the input.
    #[inline]
    pub(super) fn read_case(&mut self, reader: &mut Reader<P>) -> Result<bool, InputError> {
        let index = self.numbers.len();
        if index == self.grids.len() {
            self.grids.push(P::default());
        }
        let has_case = reader.read_into(&mut self.grids[index])?;
        if has_case {
            self.cell_count += self.grids[index].size().cells();
            self.numbers.push(index as u64);
        }
        Ok(has_case)
    }

    /// Numbers the cases that were read as those of the file `file_name` after `preceding_case_count` others.
    pub(super) fn assign_file_ids(&mut self, file_name: &Arc<str>, preceding_case_count: u64) {
        self.file_name.clone_from(file_name);
        self.numbers.iter_mut().for_each(|number| *number += preceding_case_count);
    }

    pub(super) fn generate_grids(&mut self) {
        if !self.cases.is_empty() {
            self.grids.clear();
            self.grids.extend(self.cases.iter().map(Case::make));
        }
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub fn grids(&self) -> &[P] {
        &self.grids[..self.numbers.len()]
    }

    /// The index of each grid in its plan or file.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// The case that generated the grid at `index`, or `None` if it was read.
    pub fn case(&self, index: usize) -> Option<&Case<P>> {
        self.cases.get(index)
    }

    pub fn get_case_id(&self, index: usize) -> CaseId {
        match self.case(index) {
            Some(case) => CaseId::Generated(case.id()),
            None => CaseId::File(FileCaseId::new(self.file_name.clone(), self.numbers[index] + 1, &self.grids[index])),
        }
    }
}

/// Yields cases in order.
pub trait Source<P>: Send {
    /// Puts the next cases into the empty `chunk`, or none at the end.
    fn fill(&mut self, chunk: &mut Chunk<P>);
}

/// The cases of a [`Plan`].
pub struct PlanSource<'a, P: 'static>(Box<dyn Iterator<Item = (u64, Case<P>)> + Send + 'a>);

impl<'a, P: Puzzle> PlanSource<'a, P> {
    pub fn new(plan: &'a Plan<P>) -> Self {
        Self::from_cases(plan.cases())
    }

    /// Yields `cases`, each of which has its number.
    pub fn from_cases(cases: impl Iterator<Item = (u64, Case<P>)> + Send + 'a) -> Self {
        Self(Box::new(cases))
    }
}

impl<P: Puzzle> Source<P> for PlanSource<'_, P> {
    fn fill(&mut self, chunk: &mut Chunk<P>) {
        let capacity = Chunk::<P>::get_capacity();
        while chunk.cost() < capacity
            && let Some((number, case)) = self.0.next()
        {
            chunk.cell_count += case.size().cells();
            chunk.numbers.push(number);
            chunk.cases.push(case);
        }
    }
}
