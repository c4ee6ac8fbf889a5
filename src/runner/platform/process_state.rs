//! The state that a solver inherits: resource limits, signals and file descriptors.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::runner::{Limits, RunnerError};

/// Fails if an inherited hard limit would stop a solver before one of `limits` does, which would be a false verdict.
pub fn check_hard_limits(limits: &Limits) -> Result<(), RunnerError> {
    let checks = [
        (Resource::Stack, "--stack-limit", 's', limits.stack, 1 << 10, "KiB"),
        (Resource::Fsize, "--output-limit", 'f', limits.output, 1 << 10, "KiB"),
        (Resource::Cpu, "--time-limit", 't', limits.time.as_secs_f64().ceil() as u64, 1, "s"),
    ];
    for (resource, flag, option, requested, scale, unit) in checks {
        if let Some(hard) = getrlimit(resource).maximum.filter(|&hard| hard < requested) {
            let [requested, hard] = [requested, hard].map(|value| format!("{} {unit}", value / scale));
            return Err(RunnerError::HardLimit { flag, option, requested, hard });
        }
    }
    Ok(())
}

/// Resets what the launcher inherited from the user's shell, so that a verdict does not depend on it.
#[expect(unsafe_code)]
pub(super) fn reset_inherited_state() {
    extern "C" fn ignore_signal(_signal: libc::c_int) {}
    // SAFETY: `sigemptyset` initializes the set, and the only handler does nothing.
    unsafe {
        let mut empty_set = std::mem::zeroed();
        libc::sigemptyset(&mut empty_set);
        libc::sigprocmask(libc::SIG_SETMASK, &empty_set, std::ptr::null_mut());
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        // The launcher must survive a broken pipe to clean up. Unlike `SIG_IGN`, a handler is not inherited by `execve`.
        libc::signal(libc::SIGPIPE, ignore_signal as extern "C" fn(libc::c_int) as libc::sighandler_t);
    }
    // Linux starts a core dump handler (a pipe in `core_pattern`) even at a limit of 0, but not at exactly 1, which is
    // also too small for a core file.
    let set_core_limit = |limit| setrlimit(Resource::Core, Rlimit { current: Some(limit), maximum: Some(limit) });
    let _ = set_core_limit(cfg!(target_os = "linux").into()).or_else(|_| set_core_limit(0));
    #[cfg(target_os = "linux")]
    {
        // An inherited descriptor would give access to its file in spite of the sandbox.
        // SAFETY: the launcher has just started, so nothing in it owns a descriptor above 2.
        unsafe { libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, 0) };
        // With transparent huge pages, touching one byte of a static array could count as 2 MiB.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
    }
}

/// Returns the resource limits for a run within `limits`.
pub(super) fn compute_rlimits(limits: &Limits) -> [(Resource, Rlimit); 3] {
    let requested = [
        (Resource::Stack, limits.stack),
        (Resource::Fsize, limits.output.saturating_add(1)),
        // This only stops a solver whose launcher has died. The kernel charges it by ticks, which run ahead of the exact
        // CPU time on a loaded machine, so it needs a wide margin.
        (Resource::Cpu, limits.time.as_secs().saturating_mul(2).saturating_add(3)),
    ];
    requested.map(|(resource, value)| {
        let hard = getrlimit(resource).maximum;
        let current = Some(hard.map_or(value, |hard| hard.min(value)));
        // A solver may raise its own stack limit, as at a judge. The memory limit still bounds it.
        (resource, Rlimit { current, maximum: if resource == Resource::Stack { hard } else { current } })
    })
}
