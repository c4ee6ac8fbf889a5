//! The files of a directory of tests.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Returns the `.in` files under `directory` in natural order, in which `2.in` precedes `10.in`. Hidden entries are
/// skipped, as by a shell's `*`: archives made on macOS have a `._1.in` of metadata beside `1.in`.
pub(crate) fn list_input_files(directory: &Path) -> Result<Vec<PathBuf>, walkdir::Error> {
    let is_input = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"));
    let is_dangling_link = |error: &walkdir::Error| {
        error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
            && error.path().is_some_and(|path| path != directory && !is_input(path))
    };
    let entries = WalkDir::new(directory).follow_links(true).min_depth(1).into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| !entry.is_hidden()) {
        match entry {
            Ok(entry) if is_input(entry.path()) && !entry.file_type().is_dir() => paths.push(entry.into_path()),
            Err(error) if !is_dangling_link(&error) => return Err(error),
            _ => {}
        }
    }
    paths.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));
    Ok(paths)
}

/// Returns the `.out` and `.ans` files that exist beside `input`.
pub(crate) fn list_answer_files(input: &Path) -> Vec<PathBuf> {
    let paths = ["out", "ans", "OUT", "ANS"].map(|extension| input.with_extension(extension));
    paths.into_iter().filter(|path| path.symlink_metadata().is_ok()).collect()
}
