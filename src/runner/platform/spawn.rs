//! Starting a solver with `fork` and `execve`.
//!
//! It must be `fork`: after `vfork` or `posix_spawn` a child inherits its parent's peak memory. Then each page that either
//! process touches before `execve` costs a page fault. `std::process::Command` rebuilds the environment for each child and
//! takes about 40 faults, so this module prepares everything once.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_char};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::Confinement;
use crate::runner::protocol::Launch;

/// The exit code of a child that could not execute its program.
pub(super) const EXEC_FAILURE_CODE: i32 = 127;

/// A [`Launch`] in the form that the system calls take.
pub struct PreparedCommand {
    /// `/bin/sh`, the program, then its arguments.
    arguments: CStringArray,
    environment: CStringArray,
    directory: CString,
    input: PathBuf,
    confinement: Option<Confinement>,
    /// Carries the `errno` of a child that could not execute its program.
    error_pipe: (PipeReader, PipeWriter),
}

struct CStringArray {
    /// Into `_strings`, then null.
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStringArray {
    fn new(items: impl Iterator<Item = OsString>) -> io::Result<Self> {
        let strings = items.map(|item| CString::new(item.as_bytes())).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { pointers, _strings: strings })
    }
}

impl PreparedCommand {
    pub fn new(launch: Launch, workspace: &Path) -> io::Result<Self> {
        let added_variables = launch.environment.into_iter().map(|(name, value)| (name.into(), value));
        let variables: BTreeMap<OsString, OsString> = std::env::vars_os().chain(added_variables).collect();
        let error_pipe = io::pipe()?;
        rustix::io::ioctl_fionbio(&error_pipe.0, true)?;
        Ok(Self {
            arguments: CStringArray::new(["/bin/sh".into()].into_iter().chain(launch.arguments))?,
            environment: CStringArray::new(
                variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("="))),
            )?,
            directory: CString::new(launch.directory.unwrap_or(workspace.into()).as_bytes())?,
            input: workspace.join(launch.input_name),
            confinement: launch.rules.map(|rules| Confinement::new(&rules, workspace)).transpose()?,
            error_pipe,
        })
    }

    /// Starts the command in a new process group. If it exits with [`EXEC_FAILURE_CODE`], call [`Self::take_error`].
    #[expect(unsafe_code)]
    pub(super) fn spawn(&self, outputs: [&PipeWriter; 2], rlimits: &[(Resource, Rlimit)]) -> io::Result<Pid> {
        let input = File::open(&self.input)?;
        // SAFETY: the launcher has one thread, so the child may do all that the parent may.
        match unsafe { libc::fork() } {
            0 => {
                let Err(error) = self.execute(&input, outputs, rlimits);
                let _ =
                    rustix::io::write(&self.error_pipe.1, &error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
                // SAFETY: `_exit` ends the child without running the parent's destructors.
                unsafe { libc::_exit(EXEC_FAILURE_CODE) }
            }
            pid => Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error),
        }
    }

    /// Returns the reason that the last child could not execute its program, if there is one.
    pub(super) fn take_error(&self) -> Option<io::Error> {
        let mut errno = [0; 4];
        (&self.error_pipe.0).read_exact(&mut errno).ok()?;
        Some(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }

    /// Runs in the child, and returns only on failure.
    #[expect(unsafe_code)]
    fn execute(
        &self,
        input: &File,
        outputs: [&PipeWriter; 2],
        rlimits: &[(Resource, Rlimit)],
    ) -> io::Result<Infallible> {
        process::setpgid(None, None)?;
        dup2_stdin(input)?;
        dup2_stdout(outputs[0])?;
        dup2_stderr(outputs[1])?;
        process::chdir(self.directory.as_c_str())?;
        rlimits.iter().try_for_each(|&(resource, limit)| process::setrlimit(resource, limit))?;
        self.confinement.as_ref().map(Confinement::enter).transpose()?;
        let (mut arguments, mut retry_count) = (&self.arguments.pointers[1..], 0);
        loop {
            // SAFETY: both arrays end with null, and point to strings that `self` owns.
            unsafe { libc::execve(arguments[0], arguments.as_ptr(), self.environment.pointers.as_ptr()) };
            let error = io::Error::last_os_error();
            match error.raw_os_error() {
                // As in a shell, an executable without a `#!` line is a shell script.
                Some(libc::ENOEXEC) if retry_count == 0 => arguments = &self.arguments.pointers,
                // A process that another thread of `mazebench` started while the program was being extracted from the
                // cache holds it open for writing until its own `execve`.
                Some(libc::ETXTBSY) if retry_count < 100 => std::thread::sleep(Duration::from_millis(5)),
                _ => return Err(error),
            }
            retry_count += 1;
        }
    }
}
