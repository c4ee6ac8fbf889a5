//! Atomic file creation.
//!
//! A file is written as `NAME.XXXXXX.partial` and renamed when it is finished, so even `kill -9` cannot leave a
//! truncated file under the final name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::cli::common::{console, files};

/// Every partial file, and whether to keep it if abandoned. Writes hold the lock, so an interrupt cannot split one.
static PARTIAL_FILES: Mutex<BTreeMap<PathBuf, bool>> = Mutex::new(BTreeMap::new());

fn lock_partial_files() -> MutexGuard<'static, BTreeMap<PathBuf, bool>> {
    PARTIAL_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn abandon((path, is_kept): (PathBuf, bool)) {
    if is_kept {
        console::print_note(format_args!("not finished; the rows so far are in {}", files::format_name(&path)));
    } else {
        let _ = fs::remove_file(path);
    }
}

/// Returns the paths of the unfinished outputs, which solvers must not read.
pub fn list_partial_files() -> Vec<PathBuf> {
    lock_partial_files().keys().cloned().collect()
}

/// Abandons every partial file. All writes block until the returned guard is dropped.
pub fn abandon_all() -> impl Sized {
    let mut partial_files = lock_partial_files();
    std::mem::take(&mut *partial_files).into_iter().for_each(abandon);
    partial_files
}

/// A file under its temporary name. Dropping it before it is published abandons it.
pub(super) struct PartialFile {
    file: File,
    path: PathBuf,
    length: u64,
}

impl PartialFile {
    /// Creates the partial file of `destination` in the same directory.
    pub fn create_beside(destination: &Path) -> io::Result<Self> {
        /// Leaves room for the suffix within the usual limit of 255 bytes.
        const MAX_PREFIX_BYTES: usize = 200;
        let (directory, name) =
            destination.parent().zip(destination.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
        let name = name.to_string_lossy();
        let prefix = format!("{}.", &name[..name.floor_char_boundary(MAX_PREFIX_BYTES)]);
        let mut partial_files = lock_partial_files();
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).suffix(".partial");
        let (file, path) = builder.make_in(directory, |path| File::create_new(path))?.keep()?;
        partial_files.insert(path.clone(), false);
        Ok(Self { file, path, length: 0 })
    }

    /// Creates the partial file of the existing file `destination`, with the same permissions. If the directory is
    /// not writable, as around a file mounted into a container, the temporary directory is used.
    pub fn create_replacement(destination: &Path) -> io::Result<Self> {
        // A rename would bypass the protection of a read-only file.
        let permissions = File::options().write(true).open(destination)?.metadata()?.permissions();
        let fallback = || std::env::temp_dir().join(destination.file_name().unwrap_or_default());
        let partial = Self::create_beside(destination).or_else(|_| Self::create_beside(&fallback()))?;
        partial.file.set_permissions(permissions)?;
        Ok(partial)
    }

    /// Appends all of `bytes` or none. Once it is longer than `header_length`, the file is kept even if abandoned.
    pub fn append(&mut self, bytes: &[u8], header_length: Option<u64>) -> io::Result<()> {
        let mut partial_files = lock_partial_files();
        self.file.write_all(bytes).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += bytes.len() as u64;
        partial_files.insert(self.path.clone(), header_length.is_some_and(|length| self.length > length));
        Ok(())
    }

    /// Renames the file to `destination`, which must not exist.
    pub fn publish_new(&self, destination: &Path) -> io::Result<()> {
        self.publish_with(|| {
            let mut path = TempPath::try_from_path(&self.path)?;
            path.disable_cleanup(true);
            Ok(path.persist_noclobber(destination)?)
        })
    }

    /// Renames the file to `destination`, or copies it there if that cannot be unlinked, as a mount point cannot.
    pub fn publish_over(&self, destination: &Path) -> io::Result<()> {
        self.publish_with(|| {
            // An existing file is replaced only by data that is on disk.
            if destination.exists() {
                self.file.sync_data()?;
            }
            fs::rename(&self.path, destination).or_else(|_| {
                let mut source = File::open(&self.path)?;
                io::copy(&mut source, &mut File::options().write(true).truncate(true).open(destination)?)?;
                fs::remove_file(&self.path)
            })
        })
    }

    fn publish_with(&self, publish: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let mut partial_files = lock_partial_files();
        publish().inspect(|()| _ = partial_files.remove(&self.path))
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        lock_partial_files().remove_entry(&self.path).into_iter().for_each(abandon);
    }
}
