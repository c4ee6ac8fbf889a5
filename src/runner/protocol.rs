//! The MessagePack messages between a workspace and its launcher.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Limit, Limits, Measurement};

/// Runs a process once. Without a `Launch`, the launcher repeats the previous one.
pub(super) type Request<L> = (Option<L>, Limits);

/// How to start a process. Paths are `OsString`s, because serde rejects a `PathBuf` that is not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Launch {
    /// The program's absolute path, then its arguments.
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// The working directory, if not the workspace's own.
    pub directory: Option<OsString>,
    /// The name of the file in the workspace that is opened as standard input.
    pub input_name: String,
    /// All that the process may access besides the workspace. `None` leaves the file system unrestricted.
    pub rules: Option<Vec<(OsString, Access)>>,
}

/// What a sandbox rule permits on a file, or on a directory and all beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Access {
    /// Listing directories, but opening no file.
    List,
    /// Also reading and executing files.
    Read,
    /// Also creating, changing and removing them.
    Write,
}

/// The launcher answers each request with any number of output blocks, then `Exited` or `Failed`.
#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Stdout(ByteBuf),
    Stderr(ByteBuf),
    /// Includes the limit for which the launcher killed the program, if any.
    Exited(Measurement, Option<Limit>),
    /// The reason that the program could not be started.
    Failed(String),
}
