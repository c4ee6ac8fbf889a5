//! What all builds and runs of a job share: a temporary directory, a pool of launchers and facts about toolchains.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::languages::SUPPORT_FILES;
use super::protocol::Launch;
use super::workspace::{Execution, Task, Workspace, remove_directory};
use super::{CancellationToken, Exit, Limits, RunnerError, Setup, get_current_directory, lock, map_io_error, platform};

/// The name of the input file where the judge has none.
pub(super) const DEFAULT_INPUT_NAME: &str = "mazebench.in";

/// The temporary files and launcher processes of a job, created on demand. Clones share them, and dropping the last
/// clone removes them.
#[derive(Clone, Debug, Default)]
pub struct JobResources(Arc<Resources>);

#[derive(Debug, Default)]
struct Resources {
    directory: Mutex<Option<PathBuf>>,
    /// There are only as many workspaces as there were concurrent runs, however many solvers the job has.
    idle_workspaces: Mutex<Vec<Workspace>>,
    /// The results of [`LauncherPool::query_tool`], by command line.
    queries: Mutex<HashMap<Vec<OsString>, Execution>>,
}

/// Runs tasks with the resources of a [`Setup`].
#[derive(Clone, Debug)]
pub(super) struct LauncherPool {
    resources: Arc<Resources>,
    /// The job's temporary directory, an absolute path.
    pub directory: PathBuf,
    mazebench: PathBuf,
    pub is_sandboxed: bool,
    cancellation: CancellationToken,
}

impl LauncherPool {
    pub fn new(setup: &Setup) -> Result<Self, RunnerError> {
        let resources = setup.resources.0.clone();
        let directory = match &mut *lock(&resources.directory) {
            Some(directory) => directory.clone(),
            unset => unset.insert(create_job_directory(setup)?).clone(),
        };
        let (mazebench, cancellation) = (setup.mazebench.clone(), setup.cancellation.clone());
        Ok(Self { resources, directory, mazebench, is_sandboxed: setup.is_sandboxed, cancellation })
    }

    /// The directory of the [`SUPPORT_FILES`].
    pub fn get_support_directory(&self) -> PathBuf {
        self.directory.join("support")
    }

    /// Runs `task` once on `input`, in an idle workspace or a new one.
    pub fn execute(&self, task: &Arc<Task>, input: &[u8], limits: &Limits) -> Result<Execution, RunnerError> {
        let result = self.take_workspace(task).and_then(|mut workspace| {
            let result = workspace.execute(task, input, limits);
            // A launcher that is dropped removes the job's directory, so it stays in the pool after an error.
            if workspace.is_alive {
                lock(&self.resources.idle_workspaces).push(workspace);
            }
            result
        });
        if self.cancellation.is_cancelled() { Err(RunnerError::Interrupted) } else { result }
    }

    /// Runs a toolchain's own command in the user's directory, where a version manager finds its settings. The result
    /// is reused for the same `arguments`. No solver is involved, so a failure is the machine's.
    pub fn query_tool(
        &self,
        arguments: Vec<OsString>,
        environment: Vec<(String, OsString)>,
    ) -> Result<Execution, RunnerError> {
        let mut queries = lock(&self.resources.queries);
        if let Some(execution) = queries.get(&arguments) {
            return Ok(execution.clone());
        }
        let (directory, input_name) = (Some(get_current_directory()?.into()), DEFAULT_INPUT_NAME.into());
        let launch = Launch { arguments: arguments.clone(), environment, directory, input_name, rules: None };
        let execution = self.execute(&Arc::new(Task { launch, ..Task::default() }), &[], &Limits::COMPILER)?;
        if execution.measurement.exit != Exit::Code(0) {
            let (command, exit) = (arguments.join(" ".as_ref()), execution.measurement.exit);
            let message = format!("`{}` failed with {exit}", command.display());
            return Err(RunnerError::Toolchain { message, diagnostics: execution.format_diagnostics() });
        }
        Ok(queries.entry(arguments).or_insert(execution).clone())
    }

    /// Fails if the job's file system is full, in which case a failed build or run says nothing about the solver.
    pub fn check_free_space(&self) -> Result<(), RunnerError> {
        match platform::is_disk_full(&self.directory) {
            true => {
                Err(map_io_error(format!("write in {}", self.directory.display()))(io::ErrorKind::StorageFull.into()))
            }
            false => Ok(()),
        }
    }

    /// Prefers a workspace whose launcher has the sandbox rules of `task` already.
    fn take_workspace(&self, task: &Arc<Task>) -> Result<Workspace, RunnerError> {
        let mut idle = lock(&self.resources.idle_workspaces);
        let usable = idle.iter().enumerate().filter(|(_, workspace)| workspace.is_sandboxed == self.is_sandboxed);
        match usable.max_by_key(|(_, workspace)| workspace.last_task.as_ref() == Some(task)) {
            Some((index, _)) => Ok(idle.swap_remove(index)),
            None => Workspace::new(&self.mazebench, &self.directory, self.is_sandboxed, &self.cancellation),
        }
    }
}

impl Execution {
    /// Returns standard error, then standard output.
    pub fn format_diagnostics(&self) -> String {
        String::from_utf8_lossy(&[&self.stderr[..], &self.stdout].concat()).into_owned()
    }
}

impl Drop for Resources {
    fn drop(&mut self) {
        lock(&self.idle_workspaces).clear();
        let _ = lock(&self.directory).as_deref().map(remove_directory);
    }
}

/// Creates the directory under the system's temporary directory, or in the cache if that is mounted `noexec`.
fn create_job_directory(setup: &Setup) -> Result<PathBuf, RunnerError> {
    let temp_directory = std::env::temp_dir();
    let cache = setup.cache.as_ref().filter(|_| platform::is_mounted_noexec(&temp_directory));
    let parent = cache.filter(|cache| fs::create_dir_all(cache).is_ok()).unwrap_or(&temp_directory);
    let create = || {
        let directory = TempDir::with_prefix_in("mazebench-", path::absolute(parent)?)?;
        for (name, content) in SUPPORT_FILES {
            write_file(&directory.path().join("support").join(name), content.as_bytes())?;
        }
        Ok(directory.keep())
    };
    create().map_err(map_io_error(format!("create a temporary directory in {}", parent.display())))
}

/// Writes a file, and creates its parent directories.
pub(super) fn write_file(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, content)
}
