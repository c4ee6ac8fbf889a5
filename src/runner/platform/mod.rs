//! Platform-specific code: starting a process within limits, monitoring it and measuring it.

cfg_select! {
    unix => {
        mod process_state;
        mod spawn;
        mod supervisor;
        mod tree;
        mod unix;
        pub use process_state::check_hard_limits;
        pub use spawn::PreparedCommand;
        pub use supervisor::Supervisor;
        pub use unix::*;
    }
    windows => {
        mod windows;
        pub use windows::*;
    }
}

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")) => {
        mod landlock;
        mod seccomp;
        use self::landlock::Confinement;
        pub use self::landlock::is_sandbox_available;
        pub use seccomp::restrict_system_calls;
    }
    _ => {
        mod unconfined;
        pub use unconfined::*;
    }
}

/// Sends a block of a solver's output to its workspace.
type ReplySender<'a> = &'a mut dyn FnMut(super::protocol::Reply) -> std::io::Result<()>;

/// Returns a note for the user on the limits that this system does not enforce.
pub fn describe_unenforced_limits() -> Option<&'static str> {
    cfg_select! {
        target_os = "linux" => (!tree::can_list_children()).then_some(
            "this kernel has no /proc/PID/task/TID/children, so a solver's child processes are neither counted nor \
             measured while it runs",
        ),
        unix => Some("on this platform the memory limit is only checked when a run ends, and processes are not counted"),
        windows => Some("on Windows the memory and stack limits are not enforced, and CPU time is wall-clock time"),
    }
}
