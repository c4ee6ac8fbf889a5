//! The Unix supervisor. One `poll` waits for a solver's output, its exit and the closing of the request pipe.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::spawn::{EXEC_FAILURE_CODE, PreparedCommand};
use super::tree::{self, Usage};
use super::{ReplySender, process_state, widen_pipe};
use crate::runner::protocol::Reply;
use crate::runner::{Exit, Limit, Limits, Measurement};

/// The interval between samples of a running solver's time and memory.
const CHECK_INTERVAL: Duration = Duration::from_millis(15);

/// Waking the launcher costs a solver more than a short write does. So after one, the pipes are not polled for
/// `DRAIN_DELAY`. Their capacity covers that delay, and an exit is still detected immediately.
const SHORT_WRITE: u64 = 2048;
const DRAIN_DELAY: Duration = Duration::from_millis(3);

/// The write end of the self-pipe that makes `SIGCHLD` pollable.
static SIGCHLD_PIPE_FD: AtomicI32 = AtomicI32::new(-1);

#[expect(unsafe_code)]
extern "C" fn handle_sigchld(_signal: libc::c_int) {
    // SAFETY: `Supervisor::new` stores a descriptor that is never closed before it installs this handler.
    let sigchld_pipe = unsafe { BorrowedFd::borrow_raw(SIGCHLD_PIPE_FD.load(Ordering::SeqCst)) };
    let _ = rustix::io::write(sigchld_pipe, &[0]);
}

pub struct Supervisor {
    sigchld_pipe: UnixStream,
    buffer: Vec<u8>,
}

impl Supervisor {
    #[expect(unsafe_code)]
    pub fn new() -> io::Result<Self> {
        process_state::reset_inherited_state();
        // In a session of its own, Ctrl-C does not reach the launcher, and a solver does not reach the terminal.
        process::setsid()?;
        // A subreaper inherits orphaned descendants, even those that left its process group.
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        let (sigchld_pipe, write_end) = UnixStream::pair()?;
        sigchld_pipe.set_nonblocking(true)?;
        write_end.set_nonblocking(true)?;
        SIGCHLD_PIPE_FD.store(write_end.into_raw_fd(), Ordering::SeqCst);
        // SAFETY: `handle_sigchld` only loads an atomic and calls `write`, which a signal handler may do.
        unsafe { libc::signal(libc::SIGCHLD, handle_sigchld as extern "C" fn(libc::c_int) as libc::sighandler_t) };
        Ok(Self { sigchld_pipe, buffer: vec![0; 1 << 16] })
    }

    /// Runs a command until it exits or exceeds a limit, then kills all of its processes.
    pub fn run(&mut self, command: &PreparedCommand, limits: &Limits, send: ReplySender) -> io::Result<Reply> {
        // The write ends stay open here, so a pipe is readable only when it has bytes.
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        for pipe in [&stdout, &stderr] {
            ioctl_fionbio(pipe, true)?;
            widen_pipe(pipe, 256 << 10);
        }
        let rlimits = process_state::compute_rlimits(limits);

        let started = Instant::now();
        let pid = command.spawn([&stdout_end, &stderr_end], &rlimits)?;
        let mut run = ActiveRun { pid, started, stdout, stderr, stdout_length: 0, usage: Usage::default() };
        let exceeded = self.monitor(&mut run, limits, send);
        let wall = started.elapsed();

        // Until it is reaped, the solver keeps its pid, so these signals cannot reach an unrelated process.
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
        let (exit, usage) = reap(pid)?;
        tree::kill_orphans();
        if exit == Exit::Code(EXEC_FAILURE_CODE)
            && let Some(error) = command.take_error()
        {
            return Err(error);
        }
        let exceeded = exceeded?;
        self.drain(&mut run, send)?;
        let Usage { cpu, resident } = usage.max(run.usage);
        Ok(Reply::Exited(Measurement { wall, cpu, peak_kib: resident >> 10, exit }, exceeded))
    }

    fn monitor(&mut self, run: &mut ActiveRun, limits: &Limits, send: ReplySender) -> io::Result<Option<Limit>> {
        let requests = io::stdin();
        let (mut next_check, mut next_drain) = (run.started + CHECK_INTERVAL, run.started);
        loop {
            let sources = [requests.as_fd(), self.sigchld_pipe.as_fd(), run.stdout.as_fd(), run.stderr.as_fd()];
            let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            let now = Instant::now();
            let (polled_count, until) = if now < next_drain { (2, next_drain) } else { (sources.len(), next_check) };
            let timeout = Timespec::try_from(until.saturating_duration_since(now)).ok();
            match poll(&mut sources[..polled_count], timeout.as_ref()) {
                Err(Errno::INTR) => continue,
                result => result?,
            };
            let [is_cancelled, has_sigchld, has_stdout, has_stderr] =
                sources.map(|source| !source.revents().is_empty());
            if is_cancelled {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if has_sigchld && self.sigchld_pipe.read(&mut self.buffer).is_ok() && has_exited(run.pid)? {
                return Ok(None);
            }
            if (has_stdout || has_stderr) && self.drain(run, send)? < SHORT_WRITE {
                next_drain = Instant::now() + DRAIN_DELAY;
            }
            if run.stdout_length > limits.output {
                return Ok(Some(Limit::Output));
            }
            if Instant::now() >= next_check {
                if let Some(limit) = run.check_limits(limits) {
                    return Ok(Some(limit));
                }
                next_check = Instant::now() + CHECK_INTERVAL;
            }
        }
    }

    /// Forwards only the bytes buffered now, so that endless output cannot starve the checks. Returns their count.
    fn drain(&mut self, run: &mut ActiveRun, send: ReplySender) -> io::Result<u64> {
        let mut drained = 0;
        for (pipe, is_stdout) in [(&run.stdout, true), (&run.stderr, false)] {
            let mut buffered = pipe.take(ioctl_fionread(pipe)?);
            while let Ok(length @ 1..) = buffered.read(&mut self.buffer) {
                let block = self.buffer[..length].to_vec().into();
                drained += length as u64;
                run.stdout_length += if is_stdout { length as u64 } else { 0 };
                send(if is_stdout { Reply::Stdout(block) } else { Reply::Stderr(block) })?;
            }
        }
        Ok(drained)
    }
}

/// The state of the current run.
struct ActiveRun {
    pid: Pid,
    started: Instant,
    stdout: PipeReader,
    stderr: PipeReader,
    stdout_length: u64,
    /// The maximum over all samples.
    usage: Usage,
}

impl ActiveRun {
    fn check_limits(&mut self, limits: &Limits) -> Option<Limit> {
        let processes = tree::list_descendants(self.pid, Limits::PROCESSES);
        if processes.len() > Limits::PROCESSES {
            return Some(Limit::Processes);
        }
        self.usage = self.usage.max(tree::read_usage(&processes));
        let elapsed = self.started.elapsed();
        if self.usage.resident > limits.memory {
            Some(Limit::Memory)
        } else if self.usage.cpu > limits.time {
            Some(Limit::Time)
        } else {
            // Run queue time on a loaded machine does not count against the solver.
            (elapsed > limits.wall() && elapsed.saturating_sub(tree::read_run_queue_time(processes)) > limits.wall())
                .then_some(Limit::Wall)
        }
    }
}

fn has_exited(pid: Pid) -> io::Result<bool> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(pid), peek)?.is_some())
}

#[expect(unsafe_code)]
fn reap(pid: Pid) -> io::Result<(Exit, Usage)> {
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals of the types that `wait4` writes.
    if unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let status = ExitStatus::from_raw(status);
    let exit = status.signal().map_or(Exit::Code(status.code().unwrap_or(-1)), Exit::Signal);
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let bytes_per_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (cpu, resident) = (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * bytes_per_unit);
    Ok((exit, Usage { cpu, resident }))
}
