//! Cancelling runs from another thread.

use std::process::ChildStdin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The pipe from which a launcher reads requests. Closing it terminates the launcher and its current run.
pub(super) type RequestPipe = Mutex<Option<ChildStdin>>;

/// Cancels runs from another thread, as on Ctrl-C. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct CancellationToken(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: bool,
    pipes: Vec<Weak<RequestPipe>>,
}

impl CancellationToken {
    /// Terminates the current runs. They and all later runs return [`Interrupted`](super::RunnerError::Interrupted).
    pub fn cancel(&self) {
        let mut state = lock(&self.0);
        state.is_cancelled = true;
        state.pipes.iter().filter_map(Weak::upgrade).for_each(|pipe| *lock(&pipe) = None);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        lock(&self.0).is_cancelled
    }

    /// Wraps `requests` so that cancellation closes it.
    pub(super) fn register_pipe(&self, requests: Option<ChildStdin>) -> Arc<RequestPipe> {
        let mut state = lock(&self.0);
        let pipe = Arc::new(Mutex::new(requests.filter(|_| !state.is_cancelled)));
        state.pipes.retain(|pipe| pipe.strong_count() > 0);
        state.pipes.push(Arc::downgrade(&pipe));
        pipe
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
