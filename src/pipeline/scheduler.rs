//! Reads chunks one at a time, processes them in parallel, and delivers the results in order.
//!
//! A task reads one chunk, spawns the next task, and then processes its chunk, so cases stay in one core's cache.
//! No task waits for another. When too much is in flight the chain of tasks pauses, and a delivery resumes it, so idle
//! threads stay available to rayon for the parts of a large case.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::Scope;

use super::{Chunk, Source};
use crate::puzzles::Puzzle;

/// No chunk is read while this many cells are in flight, which bounds memory for any number of threads.
const MAX_IN_FLIGHT_CELL_COUNT: usize = 1 << 27;
const MAX_IN_FLIGHT_CHUNKS_PER_THREAD: usize = 3;

/// Runs `process` on every chunk of `source` on the current rayon pool, and passes the results to `sink` in order.
/// The first error from `sink` ends the job.
pub fn process_chunks_in_order<P: Puzzle, T: Send, E: Send>(
    source: impl Source<P>,
    process: impl Fn(&Chunk<P>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut result = Ok(());
    let mut deliver = |value| sink(value).map_err(|error| result = Err(error)).is_ok();
    let pipeline = Pipeline {
        source: Mutex::new(Box::new(source)),
        process: &process,
        chunks: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
        in_flight: Mutex::default(),
        reorder_buffer: Mutex::new(ReorderBuffer { pending: BTreeMap::new(), next_index: 0, deliver: &mut deliver }),
    };
    rayon::scope(|scope| pipeline.run_task(scope, 0));
    drop(pipeline);
    result
}

struct Pipeline<'a, P: 'static, T> {
    source: Mutex<Box<dyn Source<P> + 'a>>,
    process: &'a (dyn Fn(&Chunk<P>) -> T + Sync),
    /// A reusable chunk for each thread.
    chunks: Vec<Mutex<Chunk<P>>>,
    in_flight: Mutex<InFlight>,
    reorder_buffer: Mutex<ReorderBuffer<'a, T>>,
}

/// The chunks that have been read and not delivered.
#[derive(Default)]
struct InFlight {
    chunk_count: usize,
    cell_count: usize,
    /// The index of the next chunk, while no task exists to read it.
    paused_index: Option<u64>,
}

struct ReorderBuffer<'a, T> {
    /// Results that wait for an earlier one, with their cell counts.
    pending: BTreeMap<u64, (T, usize)>,
    next_index: u64,
    /// Returns `false` if the sink has failed.
    deliver: &'a mut (dyn FnMut(T) -> bool + Send),
}

impl<P: Puzzle, T: Send> Pipeline<'_, P, T> {
    fn run_task<'s>(&'s self, scope: &Scope<'s>, index: u64) {
        // A thread that waits for parts of a large case can steal this task. Running it would inflate that case's time.
        let Ok(mut chunk) = self.chunks[rayon::current_thread_index().unwrap_or(0)].try_lock() else {
            return lock(&self.in_flight).paused_index = Some(index);
        };
        lock(&self.source).fill(&mut chunk);
        if chunk.is_empty() {
            return;
        }
        let cell_count = chunk.cell_count();
        self.update_in_flight(scope, |old| InFlight {
            chunk_count: old.chunk_count + 1,
            cell_count: old.cell_count + cell_count,
            paused_index: Some(index + 1),
        });

        chunk.generate_grids();
        let value = (self.process)(&chunk);
        chunk.clear();
        drop(chunk);

        // After an error or a panic one chunk is never delivered, so the chain pauses for good and the scope ends.
        let buffer = &mut *lock(&self.reorder_buffer);
        buffer.pending.insert(index, (value, cell_count));
        while let Some((value, cell_count)) = buffer.pending.remove(&buffer.next_index)
            && (buffer.deliver)(value)
        {
            buffer.next_index += 1;
            self.update_in_flight(scope, |old| InFlight {
                chunk_count: old.chunk_count - 1,
                cell_count: old.cell_count - cell_count,
                ..*old
            });
        }
    }

    /// Applies `update`, and resumes the chain of tasks if it is paused and the limits allow.
    fn update_in_flight<'s>(&'s self, scope: &Scope<'s>, update: impl FnOnce(&InFlight) -> InFlight) {
        let mut in_flight = lock(&self.in_flight);
        *in_flight = update(&in_flight);
        let has_capacity = in_flight.chunk_count < MAX_IN_FLIGHT_CHUNKS_PER_THREAD * self.chunks.len()
            && in_flight.cell_count < MAX_IN_FLIGHT_CELL_COUNT;
        if let Some(index) = in_flight.paused_index.take_if(|_| has_capacity) {
            scope.spawn(move |scope| self.run_task(scope, index));
        }
    }
}

/// Ignores poisoning: rayon passes the panic to the caller.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
