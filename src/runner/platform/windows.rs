//! The Windows supervisor, on the standard library alone: a thread waits for each of a solver's pipes, and one for its exit.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Instant;

use serde_bytes::ByteBuf;

use super::ReplySender;
use crate::runner::protocol::{Launch, Reply};
use crate::runner::{Exit, Limit, Limits, Measurement, RunnerError};

const ACCESS_VIOLATION: i32 = 0xC000_0005_u32.cast_signed();
const DIVIDE_BY_ZERO: i32 = 0xC000_0094_u32.cast_signed();
const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();

enum Event {
    Output(Reply),
    Exited(io::Result<Exit>, Instant),
}

/// A [`Launch`], and the workspace that it runs in.
pub struct PreparedCommand {
    launch: Launch,
    workspace: PathBuf,
}

impl PreparedCommand {
    pub fn new(launch: Launch, workspace: &Path) -> io::Result<Self> {
        Ok(Self { launch, workspace: workspace.into() })
    }

    fn create_command(&self) -> io::Result<Command> {
        let Self { launch, workspace } = self;
        let (program, arguments) = launch.arguments.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).envs(launch.environment.iter().cloned());
        command.current_dir(launch.directory.as_ref().map_or(workspace.as_path(), Path::new));
        command.stdin(File::open(workspace.join(&launch.input_name))?);
        Ok(command)
    }
}

pub struct Supervisor;

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Runs a command until it exits or exceeds a limit.
    pub fn run(&mut self, command: &PreparedCommand, limits: &Limits, send: ReplySender) -> io::Result<Reply> {
        let started = Instant::now();
        let mut child = command.create_command()?.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (pid, (sender, events)) = (child.id(), mpsc::sync_channel(4));
        forward_output(child.stdout.take(), Reply::Stdout, sender.clone());
        forward_output(child.stderr.take(), Reply::Stderr, sender.clone());
        thread::spawn(move || {
            let exit = child.wait().map(|status| Exit::Code(status.code().unwrap_or(-1)));
            sender.send(Event::Exited(exit, Instant::now()))
        });

        let (mut exited, mut stdout_length) = (None, 0);
        let exceeded = loop {
            match events.recv_timeout(limits.wall().saturating_sub(started.elapsed())) {
                Ok(Event::Output(reply)) => {
                    stdout_length += if let Reply::Stdout(block) = &reply { block.len() as u64 } else { 0 };
                    send(reply)?;
                }
                Ok(Event::Exited(exit, exit_time)) => exited = Some((exit?, exit_time)),
                Err(RecvTimeoutError::Disconnected) => break None,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if stdout_length > limits.output {
                break Some(Limit::Output);
            }
            if started.elapsed() >= limits.wall() {
                break exited.is_none().then_some(Limit::Wall);
            }
        };
        if exited.is_none() {
            Command::new("taskkill").args(["/F", "/T", "/PID", &pid.to_string()]).output()?;
        }
        let (exit, exit_time) = exited.unwrap_or((Exit::Code(1), Instant::now()));
        Ok(Reply::Exited(
            Measurement { wall: exit_time - started, cpu: exit_time - started, peak_kib: 0, exit },
            exceeded,
        ))
    }
}

fn forward_output(pipe: Option<impl Read + Send + 'static>, wrap: fn(ByteBuf) -> Reply, sender: SyncSender<Event>) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(Event::Output(wrap(buffer[..length].to_vec().into()))).is_ok()
        {}
    });
}

/// A pipe on Windows has a fixed capacity.
pub fn widen_pipe(_pipe: impl AsHandle, _bytes: usize) {}

/// Opens standard output without line buffering.
pub fn open_raw_stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

/// Links `path` to the file or directory `original`. Symbolic links need a privilege, so files are copied.
pub fn create_link(original: &Path, path: &Path) -> io::Result<()> {
    if original.is_dir() {
        return std::os::windows::fs::symlink_dir(original, path);
    }
    std::fs::copy(original, path).map(drop)
}

/// Windows has no permission bits.
pub fn grant_owner_access(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// The standard library cannot query free space; a compiler's message still reveals a full disk.
pub fn is_disk_full(_path: &Path) -> bool {
    false
}

/// Windows has no such mount option.
pub fn is_mounted_noexec(_path: &Path) -> bool {
    false
}

/// Windows has no inherited resource limits.
pub fn check_hard_limits(_limits: &Limits) -> Result<(), RunnerError> {
    Ok(())
}

/// Windows has no sandbox.
pub fn is_sandbox_exit(_exit: Exit) -> bool {
    false
}

/// Returns the name and cause of an exception that terminates solvers.
pub fn describe_exit(exit: Exit) -> Option<(&'static str, &'static str)> {
    match exit {
        Exit::Code(ACCESS_VIOLATION) => Some(("STATUS_ACCESS_VIOLATION", "invalid memory access")),
        Exit::Code(DIVIDE_BY_ZERO) => Some(("STATUS_INTEGER_DIVIDE_BY_ZERO", "integer division by zero")),
        Exit::Code(STACK_OVERFLOW) => Some(("STATUS_STACK_OVERFLOW", "stack overflow")),
        _ => None,
    }
}

/// Windows has no file size limit.
pub fn is_file_size_exit(_exit: Exit) -> bool {
    false
}

/// Whether a stack overflow can cause `exit`.
pub fn is_stack_overflow_exit(exit: Exit) -> bool {
    exit == Exit::Code(STACK_OVERFLOW)
}
