//! Output files and streams. A destination is checked when it is opened, which commands do before they start work.

mod guard;
mod partial;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
pub use guard::{FileKind, ForceFlag, refuse_inputs};
use partial::PartialFile;
pub use partial::{abandon_all, list_partial_files};

use super::files;

/// The action if the final path exists when the file is finished.
#[derive(Clone, Copy, PartialEq)]
pub enum OverwritePolicy {
    Replace,
    Fail,
    Renumber,
}

pub struct Output {
    /// The path as the user gave it.
    path: PathBuf,
    target: Target,
    /// For a CSV, the length of its header: an unfinished file is kept only if it is longer.
    header_length: Option<u64>,
}

enum Target {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write + Send>),
    File {
        partial: PartialFile,
        destination: PathBuf,
        overwrite_policy: OverwritePolicy,
    },
}

impl Output {
    pub fn stdout() -> Self {
        Self { path: "-".into(), target: Target::Stream(Box::new(io::stdout())), header_length: None }
    }

    /// Opens `path`, or standard output for `-`. An existing file must not be one of `inputs`, and must be empty or of
    /// `kind` unless `force` is set. A symbolic link is followed.
    pub fn open(path: &Path, kind: FileKind, force: bool, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        if !files::is_standard_stream(path) {
            refuse_inputs(path, inputs)?;
        }
        if files::is_standard_stream(path) || guard::is_redirected_stdout(path) {
            return Ok(Self::stdout());
        }
        if path.is_file() && !force {
            kind.refuse_other_content(path)?;
        }
        let target = Target::open(path).with_context(|| format_write_error(path))?;
        Ok(Self { path: path.into(), target, header_length: None })
    }

    /// Creates a regular file at `path` itself, even if a symbolic link is there.
    pub fn create_file(path: &Path, overwrite_policy: OverwritePolicy) -> anyhow::Result<Self> {
        let partial = PartialFile::create_beside(path).with_context(|| format_write_error(path))?;
        let target = Target::File { partial, destination: path.into(), overwrite_policy };
        Ok(Self { path: path.into(), target, header_length: None })
    }

    /// Opens `path`, or a new file under `results/`, and writes `columns` as its header.
    pub fn create_csv(
        path: Option<&Path>,
        force: bool,
        command: &str,
        columns: &[&str],
        inputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let mut output = match path {
            Some(path) => Self::open(path, FileKind::Csv, force, inputs)?,
            None => Self::create_file(&create_result_path(command)?.with_extension("csv"), OverwritePolicy::Renumber)?,
        };
        let header = columns.join(",") + "\n";
        output.write(header.as_bytes())?;
        output.header_length = Some(header.len() as u64);
        Ok(output)
    }

    pub fn is_stdout(&self) -> bool {
        files::is_standard_stream(&self.path)
    }

    /// Writes all of `bytes`. If that fails, a file keeps none of them, so it never ends in a truncated row.
    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let result = match &mut self.target {
            Target::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Target::File { partial, .. } => partial.append(bytes, self.header_length),
        };
        result.with_context(|| format_write_error(&self.path))
    }

    /// Gives the file its final path, and returns that path.
    pub fn finish(self) -> anyhow::Result<PathBuf> {
        let Target::File { partial, destination, overwrite_policy } = &self.target else { return Ok(self.path) };
        let result = match overwrite_policy {
            OverwritePolicy::Replace => partial.publish_over(destination).map(|()| self.path.clone()),
            OverwritePolicy::Fail => partial.publish_new(destination).map(|()| self.path.clone()),
            OverwritePolicy::Renumber => iterate_numbered_paths(destination)
                .map(|path| partial.publish_new(&path).map(|()| path))
                .find(|result| !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists))
                .expect("the sequence of paths is endless"),
        };
        result.with_context(|| format_write_error(&self.path))
    }

    /// Writes `bytes` and finishes the file.
    pub fn save(mut self, bytes: &[u8]) -> anyhow::Result<PathBuf> {
        self.write(bytes)?;
        self.finish()
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let destination = resolve_links(path);
        let partial = match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => PartialFile::create_replacement(&destination)?,
            Ok(_) => return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?))),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if !ends_with_file_name(&destination) => return Err(io::ErrorKind::IsADirectory.into()),
            Err(_) => PartialFile::create_beside(&destination)?,
        };
        Ok(Self::File { partial, destination, overwrite_policy: OverwritePolicy::Replace })
    }
}

/// Follows the symbolic links at the end of `path`, even to a target that does not exist.
fn resolve_links(path: &Path) -> PathBuf {
    /// The limit of Linux. A longer chain fails when it is opened.
    const MAX_LINK_COUNT: usize = 40;
    let follow_link = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), follow_link).take(MAX_LINK_COUNT + 1).last().unwrap_or_default()
}

/// Whether `path` can name a regular file, which `new/` and `new/.` cannot.
fn ends_with_file_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

fn format_write_error(path: &Path) -> String {
    let name = if files::is_standard_stream(path) { "to standard output".into() } else { files::format_name(path) };
    format!("cannot write {name}")
}

/// Creates the directory `path` and its parents. A symbolic link is followed.
pub fn create_directory(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(resolve_links(path.components().as_path()))
        .with_context(|| format!("cannot create the directory {}", files::format_name(path)))
}

/// Creates the directory `results`, and returns `results/COMMAND-DATE-TIME` in UTC.
pub fn create_result_path(command: &str) -> anyhow::Result<PathBuf> {
    let directory = Path::new("results");
    create_directory(directory)?;
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    Ok(directory.join(format!("{command}-{}", time.replace(['-', ':', 'Z'], "").replace('T', "-"))))
}

/// Derives from each solver's name a portable file name that is unique when letter case is ignored.
pub fn choose_file_names<'a>(solver_names: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    const MAX_NAME_BYTES: usize = 80;
    let mut used_names = HashSet::new();
    let choose_name = |solver_name: &str| {
        let safe = solver_name.replace(|c: char| !c.is_alphanumeric() && !".-+".contains(c), "_");
        let end =
            safe[safe.ceil_char_boundary(safe.len().saturating_sub(MAX_NAME_BYTES))..].trim_matches(['.', '_', '-']);
        let first = Path::new(if end.is_empty() { "solver" } else { end });
        let is_unused = |name: &PathBuf| used_names.insert(name.to_string_lossy().to_lowercase());
        iterate_numbered_paths(first).find(is_unused).unwrap_or_default()
    };
    solver_names.map(choose_name).collect()
}

/// Yields `path`, then `path` with `-2`, `-3` and so on before its extension.
pub fn iterate_numbered_paths(path: &Path) -> impl Iterator<Item = PathBuf> + '_ {
    let stem = path.file_stem().unwrap_or_default().display();
    let others = (2u64..).map(move |number| {
        path.with_file_name(format!("{stem}-{number}")).with_extension(path.extension().unwrap_or_default())
    });
    std::iter::once(path.into()).chain(others)
}
