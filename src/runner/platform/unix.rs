//! Small Unix services: files, pipes and the meaning of exit statuses.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::statvfs;

use crate::runner::Exit;

/// Raises a pipe's capacity where the system allows, to reduce context switches. Has no effect on other files.
pub fn widen_pipe(_pipe: impl AsFd, _bytes: usize) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_pipe, _bytes);
}

/// Opens standard output without line buffering.
pub fn open_raw_stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Links `path` to the file or directory `original`.
pub fn create_link(original: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, path)
}

/// Makes `path` readable, writable and executable by its owner alone.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// Whether the file system of `path` has too little space left for a small file.
pub fn is_disk_full(path: &Path) -> bool {
    // Root may also use the reserved blocks. A file system without a fixed size reports no blocks at all.
    let is_root = rustix::process::geteuid().is_root();
    statvfs(path).is_ok_and(|status| {
        let free_block_count = if is_root { status.f_bfree } else { status.f_bavail };
        status.f_blocks > 0 && free_block_count.saturating_mul(status.f_frsize) < 64 << 10
    })
}

/// Whether the file system of `path` forbids running programs from it. Only Linux reports that.
pub fn is_mounted_noexec(_path: &Path) -> bool {
    cfg_select! {
        target_os = "linux" => statvfs(_path).is_ok_and(|status| status.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC)),
        _ => false,
    }
}

/// Returns the name and usual cause of a signal that terminates solvers.
pub fn describe_exit(exit: Exit) -> Option<(&'static str, &'static str)> {
    let Exit::Signal(signal) = exit else { return None };
    Some(match signal {
        libc::SIGSEGV => ("SIGSEGV", "invalid memory access"),
        libc::SIGBUS => ("SIGBUS", "invalid memory access"),
        libc::SIGABRT => ("SIGABRT", "abort, as from a failed assertion"),
        libc::SIGFPE => ("SIGFPE", "integer division by zero"),
        libc::SIGILL => ("SIGILL", "illegal instruction, as from a missing return"),
        libc::SIGTRAP => ("SIGTRAP", "trap, as from a missing return"),
        libc::SIGKILL => ("SIGKILL", "killed"),
        libc::SIGTERM => ("SIGTERM", "terminated"),
        libc::SIGINT => ("SIGINT", "interrupted"),
        libc::SIGPIPE => ("SIGPIPE", "write to a closed pipe"),
        libc::SIGALRM => ("SIGALRM", "alarm"),
        libc::SIGSYS => ("SIGSYS", "forbidden system call"),
        _ => return None,
    })
}

/// Whether `exit` results from exceeding the file size limit.
pub fn is_file_size_exit(exit: Exit) -> bool {
    exit == Exit::Signal(libc::SIGXFSZ)
}

/// Whether a stack overflow can cause `exit`.
pub fn is_stack_overflow_exit(exit: Exit) -> bool {
    matches!(exit, Exit::Signal(libc::SIGSEGV | libc::SIGBUS))
}

/// Whether `exit` is how the sandbox ends a program for another architecture, such as a 32-bit one.
pub fn is_sandbox_exit(exit: Exit) -> bool {
    exit == Exit::Signal(libc::SIGSYS)
}
