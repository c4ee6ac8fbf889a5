//! Handling of Ctrl-C and termination signals.
//!
//! After clean-up the process is terminated by the signal that it received. A shell stops a loop or a script only if
//! its child ended that way.

use std::ffi::c_int;
use std::sync::OnceLock;

use super::output;
use crate::runner::CancellationToken;

static CANCELLATION: OnceLock<CancellationToken> = OnceLock::new();
static FIRST_SIGNAL: OnceLock<c_int> = OnceLock::new();

/// Installs a handler that terminates the process between two writes, after it has reported the partial files.
pub fn install() -> anyhow::Result<()> {
    platform::subscribe(|signal| match (FIRST_SIGNAL.set(signal), CANCELLATION.get()) {
        (Ok(()), Some(cancellation)) => cancellation.cancel(),
        _ => terminate(signal),
    })
}

/// Makes the first signal only cancel the returned token, so that the command can clean up. A second one terminates.
pub fn defer() -> CancellationToken {
    CANCELLATION.get_or_init(CancellationToken::default).clone()
}

/// Whether a signal has been received.
pub fn is_interrupt_requested() -> bool {
    FIRST_SIGNAL.get().is_some()
}

/// Terminates the process if a signal has been received.
pub fn terminate_if_interrupted() {
    if let Some(&signal) = FIRST_SIGNAL.get() {
        terminate(signal);
    }
}

fn terminate(signal: c_int) -> ! {
    let _write_lock = output::abandon_all();
    #[cfg(unix)]
    platform::raise_with_default_action(signal);
    // Reached on Windows, and in the first process of a container, to which default actions do not apply.
    std::process::exit(128 + signal)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface reads or resets the disposition of a signal")]
mod platform {
    use std::ffi::c_int;

    use libc::{SIGHUP, SIGINT, SIGTERM};

    /// Calls `handle` on a background thread for each signal, except those that the parent process set to ignored.
    pub fn subscribe(handle: impl Fn(c_int) + Send + 'static) -> anyhow::Result<()> {
        let handled = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = signal_hook::iterator::Signals::new(handled)?;
        std::thread::Builder::new().spawn(move || signals.forever().for_each(handle))?;
        Ok(())
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: All zeros is a valid `sigaction`, and with a null new action the call only writes to `action`.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn raise_with_default_action(signal: c_int) {
        // SAFETY: `SIG_DFL` is not a function, so no code of this process runs for the signal.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

#[cfg(windows)]
mod platform {
    pub fn subscribe(handle: impl Fn(std::ffi::c_int) + Send + 'static) -> anyhow::Result<()> {
        const SIGINT: std::ffi::c_int = 2;
        Ok(ctrlc::set_handler(move || handle(SIGINT))?)
    }
}
