//! A user's arguments, adapted from the current directory to a private working directory.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// Files with these extensions are data, not code: they are copied into the working directory, not linked.
const DATA_EXTENSIONS: [&str; 10] = ["ans", "csv", "dat", "err", "in", "json", "log", "out", "tmp", "txt"];

/// The arguments of a command or compiler, and the files that they name.
#[derive(Clone, Debug, Default)]
pub(super) struct UserArguments {
    /// As the user gave them.
    pub original: Vec<String>,
    /// With each path that starts with `..`, or is `.`, made absolute.
    pub adapted: Vec<OsString>,
    /// The entries of the current directory that must appear in the working directory under their own names.
    pub links: BTreeSet<PathBuf>,
    /// The absolute paths of the existing files and directories that they name.
    pub paths: BTreeSet<PathBuf>,
}

impl UserArguments {
    /// Adapts `arguments` so that the paths among them, which are relative to `current_directory`, still resolve.
    ///
    /// An argument such as `slash` may name a file by coincidence, so the file is linked and the argument is unchanged.
    /// That also handles paths inside an argument, as in `sh -c './a | ./b'`. Only `.` and `..` cannot be linked.
    pub fn new(arguments: &[String], current_directory: &Path) -> Self {
        let mut result = Self { original: arguments.to_vec(), ..Self::default() };
        for argument in arguments {
            let (flag, value) = split_flag(argument);
            let path = current_directory.join(value);
            let needs_rewrite = !value.is_empty() && get_first_component(value).is_none() && path.exists();
            result.adapted.push(match needs_rewrite {
                true => [flag.as_ref(), path.as_os_str()].into_iter().collect(),
                false => argument.into(),
            });
            for candidate in list_path_candidates(argument) {
                let entry = get_first_component(&candidate).map(|name| current_directory.join(name));
                result.links.extend(entry.filter(|entry| entry.exists()));
                result.paths.extend(Some(current_directory.join(candidate)).filter(|path| is_user_path(path)));
            }
        }
        result
    }

    /// Returns the named files that may be code.
    pub fn list_code_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().filter(|path| path.is_file() && !is_data_file(path))
    }
}

/// Whether `path` exists and means the same to every process, which `/dev/stdout` does not. A lone slash is an operator
/// more often than a path.
fn is_user_path(path: &Path) -> bool {
    let is_special = path.starts_with("/proc") || path.starts_with("/dev") && !path.starts_with("/dev/shm");
    !is_special && path.parent().is_some() && path.exists()
}

/// Whether `path` is a file that a solver may overwrite, and that does not depend on its location. `a.out` is not.
pub(super) fn is_data_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    DATA_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && path.is_file()
        && which::which(path).is_err()
}

/// Returns every part of `argument` that may be a path, except for the file name after an output redirection.
fn list_path_candidates(argument: &str) -> Vec<String> {
    let is_separator = |c: char| c.is_whitespace() || "=:;,|&<>()'\"".contains(c);
    let quoted = super::syntax::split_arguments(argument).unwrap_or_default();
    let pieces = argument.split(is_separator).chain(quoted.iter().map(String::as_str)).chain([argument]);
    let redirected = argument.split('>').skip(1).filter_map(|rest| rest.split(is_separator).find(|s| !s.is_empty()));
    let redirected: Vec<_> = redirected.filter(|name| !name.trim_start_matches("./").contains('/')).collect();
    // A flag of any length can precede an absolute path, as in `-isystem/opt/include`.
    let absolute = argument.find('/').filter(|_| argument.starts_with('-')).map(|index| &argument[index..]);
    let candidates = pieces.map(|piece| split_flag(piece).1).chain(absolute);
    candidates.filter(|path| !path.is_empty() && !redirected.contains(path)).map(String::from).collect()
}

/// Splits `--data=PATH`, `-IPATH` and `@PATH` before the path.
fn split_flag(argument: &str) -> (&str, &str) {
    let flag_length = match argument.chars().next() {
        Some('-') => argument.find('=').map_or(2, |index| index + 1),
        Some('@') => 1,
        _ => 0,
    };
    argument.split_at_checked(flag_length).unwrap_or((argument, ""))
}

/// Returns the entry of the current directory with which `path` starts.
fn get_first_component(path: &str) -> Option<&Path> {
    match Path::new(path).components().find(|component| *component != Component::CurDir)? {
        Component::Normal(name) => Some(Path::new(name)),
        _ => None,
    }
}
