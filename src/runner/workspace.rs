//! A private working directory and the launcher that runs commands in it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;

use super::cancellation::RequestPipe;
use super::command::is_data_file;
use super::protocol::{Launch, Reply, Request};
use super::{CancellationToken, Limit, Limits, Measurement, RunnerError, launcher, lock, map_io_error, platform};

/// The number of bytes kept from each end of standard error.
const STDERR_END_LENGTH: usize = 32 << 10;

/// A command and the files around it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Task {
    pub launch: Launch,
    /// The user's files and directories that appear in the working directory under their own names.
    pub links: Vec<PathBuf>,
    /// Further names for the input file.
    pub input_aliases: BTreeSet<String>,
    /// The file that holds the output, if the command writes it.
    pub output_name: Option<&'static str>,
    pub ignores_file_name_case: bool,
}

/// The result of running a task once.
#[derive(Clone, Debug, Default)]
pub(super) struct Execution {
    pub measurement: Measurement,
    pub exceeded: Option<Limit>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The content of [`Task::output_name`], up to one byte beyond the output limit.
    pub output_file: Option<Vec<u8>>,
}

#[derive(Debug)]
pub(super) struct Workspace {
    launcher: Child,
    requests: Arc<RequestPipe>,
    replies: BufReader<ChildStdout>,
    directory: PathBuf,
    /// The task whose launch the launcher has.
    pub last_task: Option<Arc<Task>>,
    pub is_sandboxed: bool,
    /// Whether the launcher can still serve requests.
    pub is_alive: bool,
}

impl Workspace {
    /// Starts a launcher from the executable `mazebench`, with a new directory in `job_directory`.
    pub fn new(
        mazebench: &Path,
        job_directory: &Path,
        is_sandboxed: bool,
        cancellation: &CancellationToken,
    ) -> Result<Self, RunnerError> {
        let directory = tempfile::TempDir::with_prefix_in("run-", job_directory);
        let directory = directory.map_err(map_io_error(format!("write in {}", job_directory.display())))?.keep();
        let mut launcher = Command::new(mazebench)
            .args([Path::new(launcher::ARGUMENT), job_directory, &directory])
            .args(is_sandboxed.then_some(launcher::SANDBOX_ARGUMENT))
            .env("TMPDIR", &directory)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(map_io_error(format!("start the launcher {}", mazebench.display())))?;
        let requests = cancellation.register_pipe(launcher.stdin.take());
        let replies = BufReader::with_capacity(1 << 16, launcher.stdout.take().expect("stdout is piped"));
        Ok(Self { launcher, requests, replies, directory, last_task: None, is_sandboxed, is_alive: true })
    }

    /// Runs `task` once, in a directory that holds nothing from an earlier run.
    pub fn execute(&mut self, task: &Arc<Task>, input: &[u8], limits: &Limits) -> Result<Execution, RunnerError> {
        if let Err(error) = self.prepare_directory(task, input) {
            return Err(map_io_error(format!("write in {}", self.directory.display()))(error));
        }
        let mut execution = self.request_run(task, limits).map_err(|error| {
            map_io_error(format!("run {}", task.launch.arguments.first().cloned().unwrap_or_default().display()))(error)
        })?;
        execution.output_file = self.read_output_file(task, limits.output.saturating_add(1));
        Ok(execution)
    }

    /// Reads a regular file only: a symbolic link could lead to a file that the solver itself may not read.
    fn read_output_file(&self, task: &Task, max_length: u64) -> Option<Vec<u8>> {
        let name = task.output_name?;
        let entries = fs::read_dir(&self.directory).ok()?.flatten().filter(|entry| {
            let is_match = entry.file_name() == name
                || task.ignores_file_name_case && entry.file_name().eq_ignore_ascii_case(name);
            is_match && entry.file_type().is_ok_and(|file_type| file_type.is_file())
        });
        let path = entries.map(|entry| entry.path()).min()?;
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(max_length).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn prepare_directory(&self, task: &Task, input: &[u8]) -> io::Result<()> {
        let input_path = self.directory.join(&task.launch.input_name);
        for entry in fs::read_dir(&self.directory)? {
            let entry = entry?;
            let (path, file_type) = (entry.path(), entry.file_type()?);
            if file_type.is_dir() {
                remove_directory(&path)?;
            } else if path != input_path || !file_type.is_file() {
                fs::remove_file(path)?;
            }
        }
        // Overwriting the previous input avoids allocating an inode and blocks for each run.
        let open_input = || File::options().write(true).create(true).truncate(false).open(&input_path);
        // The previous solver may have replaced it with a read-only file.
        let mut file = open_input().or_else(|_| fs::remove_file(&input_path).and_then(|()| open_input()))?;
        file.write_all(input)?;
        if file.metadata()?.len() > input.len() as u64 {
            file.set_len(input.len() as u64)?;
        }

        // On a case-insensitive file system, the aliases exist already.
        for alias in task.input_aliases.iter().map(|alias| self.directory.join(alias)).filter(|path| !path.exists()) {
            platform::create_link(&input_path, &alias)?;
        }
        for original in &task.links {
            let path = self.directory.join(original.file_name().unwrap_or_default());
            match is_data_file(original) {
                true => fs::copy(original, path).map(drop)?,
                false => platform::create_link(original, &path)?,
            }
        }
        Ok(())
    }

    fn request_run(&mut self, task: &Arc<Task>, limits: &Limits) -> io::Result<Execution> {
        let is_repeat = self.last_task.replace(task.clone()).is_some_and(|last_task| last_task == *task);
        let request: Request<&Launch> = ((!is_repeat).then_some(&task.launch), *limits);
        let request = rmp_serde::to_vec(&request).map_err(io::Error::other)?;
        // If the launcher has exited, the read below fails too, and reports it.
        let _ = lock(&self.requests).as_mut().map(|requests| requests.write_all(&request));
        let (pid, mut stdout, mut stderr) = (self.launcher.id(), Vec::new(), Vec::new());
        loop {
            match rmp_serde::from_read(&mut self.replies) {
                Ok(Reply::Stdout(block)) => stdout.extend_from_slice(&block),
                Ok(Reply::Stderr(block)) => {
                    stderr.extend_from_slice(&block);
                    if stderr.len() > 2 * STDERR_END_LENGTH {
                        stderr.drain(STDERR_END_LENGTH..stderr.len() - STDERR_END_LENGTH);
                    }
                }
                Ok(Reply::Exited(measurement, exceeded)) => {
                    return Ok(Execution { measurement, exceeded, stdout, stderr, output_file: None });
                }
                Ok(Reply::Failed(reason)) => return Err(io::Error::other(reason)),
                Err(_) => {
                    self.is_alive = false;
                    return Err(io::Error::other(format!("launcher process {pid} exited before returning a result")));
                }
            }
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        lock(&self.requests).take();
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.launcher.wait();
    }
}

/// Removes a directory tree, even if a solver created parts of it without the permissions that this requires.
pub(super) fn remove_directory(path: &Path) -> io::Result<()> {
    fn unlock(directory: &Path) -> io::Result<()> {
        platform::grant_owner_access(directory)?;
        let entries = fs::read_dir(directory)?.flatten();
        let mut directories = entries.filter(|entry| entry.file_type().is_ok_and(|file_type| file_type.is_dir()));
        directories.try_for_each(|entry| unlock(&entry.path()))
    }
    fs::remove_dir_all(path).or_else(|_| unlock(path).and_then(|()| fs::remove_dir_all(path)))
}
