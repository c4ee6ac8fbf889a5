//! The launcher: a small intermediate process that starts a solver or compiler once for each request.
//!
//! It exists for two reasons. A child's peak memory starts at its parent's resident size, and the launcher's is tiny.
//! And it outlives `mazebench`: however that exits, `kill -9` included, the launcher sees its request pipe close, kills
//! the solver's processes and removes the job's temporary directory.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::platform::{self, PreparedCommand, Supervisor};
use super::protocol::{Launch, Reply, Request};

/// The first argument of a `mazebench` process that must call [`serve`].
pub const ARGUMENT: &str = "--launcher";

/// The optional last argument, which restricts the system calls of the launcher and all that it starts.
pub(super) const SANDBOX_ARGUMENT: &str = "--sandbox";

/// Serves requests from standard input until it closes. `arguments` follow [`ARGUMENT`]: the job's temporary directory
/// and the workspace's directory. The process must have no other thread or child.
pub fn serve(arguments: &[OsString]) -> io::Result<()> {
    let [job_directory, directory, flags @ ..] = arguments else { return Err(io::ErrorKind::InvalidInput.into()) };
    let directory = Path::new(directory);
    let mut supervisor = Supervisor::new()?;
    let restriction = if flags == [SANDBOX_ARGUMENT] { platform::restrict_system_calls() } else { Ok(()) };
    let mut replies = BufWriter::with_capacity(1 << 16, platform::open_raw_stdout()?);
    let mut prepared = Err(io::Error::from(io::ErrorKind::InvalidInput));
    while let Ok((launch, limits)) = rmp_serde::from_read::<_, Request<Launch>>(io::stdin()) {
        if let Some(launch) = launch {
            prepared = PreparedCommand::new(launch, directory);
        }
        let mut send = |reply| rmp_serde::encode::write(&mut replies, &reply).map_err(io::Error::other);
        let result = match (&restriction, &prepared) {
            (Err(error), _) => Err(format!("cannot enter the sandbox (--no-sandbox turns it off): {error}")),
            (_, Ok(command)) => supervisor.run(command, &limits, &mut send).map_err(|error| error.to_string()),
            (_, Err(error)) => Err(error.to_string()),
        };
        // If the reply cannot be sent, the workspace is gone and the next read fails.
        let _ = send(result.unwrap_or_else(Reply::Failed)).and_then(|()| replies.flush());
    }
    // All launchers of a job exit together, and race to remove its directory.
    let _ = fs::remove_dir_all(directory);
    fs::remove_dir_all(job_directory)
}
