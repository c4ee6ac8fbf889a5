//! The sandbox policy: which paths a compiler or solver may read.
//!
//! The policy marks paths as readable or hidden, and the longest marked prefix of a path decides. Landlock can only
//! grant access, to a whole tree. So a readable directory with a hidden path beneath it is replaced by its other entries:
//!
//! ```text
//! submissions/        readable  ─▶  list   submissions/
//! submissions/bob.py  hidden        read   submissions/alice.py, submissions/helpers/
//! ```

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use super::languages::Languages;
use super::pool::LauncherPool;
use super::protocol::Access;
use super::{RunnerError, Setup, get_current_directory};

/// What to tell the user when the sandbox may have caused a failure.
pub(crate) const SANDBOX_HINT: &str = "the sandbox may have denied this access: --allow-read PATH makes a path \
                                       readable, and --no-sandbox turns the sandbox off";

/// The directories of the operating system and its packages, separated by spaces.
const SYSTEM_DIRECTORIES: &str = "/bin /etc /gnu /lib /lib32 /lib64 /nix /proc /sbin /snap /sys \
    /usr/bin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/local /usr/sbin /usr/share";

/// These are readable too, but users also keep their own programs in them.
const SHARED_DIRECTORIES: [&str; 2] = ["/opt", "/usr"];

const DEVICES: [&str; 5] = ["/dev/full", "/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"];

/// What a process may access, or `None` if the job has no sandbox.
pub(super) type Rules = Option<Vec<(OsString, Access)>>;

/// The paths that belong to one solver.
#[derive(Debug, Default)]
pub(super) struct SolverPaths {
    /// Its source file, or the code files that its command names. Their directory trees are readable.
    pub own_files: Vec<PathBuf>,
    /// The paths that its command or options name.
    pub named_paths: Vec<PathBuf>,
    /// The compilers and interpreters that it needs, besides those on the `PATH`.
    pub tools: Vec<PathBuf>,
}

/// Whether each canonical path is readable. A later mark for the same path replaces an earlier one.
#[derive(Default)]
struct Policy(BTreeMap<PathBuf, bool>);

/// Returns the sandbox rules for a solver.
pub(super) fn create_rules(
    solver: &SolverPaths,
    languages: &Languages,
    setup: &Setup,
    pool: &LauncherPool,
) -> Result<Rules, RunnerError> {
    if !setup.is_sandboxed {
        return Ok(None);
    }
    let home = dirs::home_dir().map(canonicalize);
    // A file that is a symbolic link belongs to two directories.
    let own_files = solver.own_files.iter().flat_map(|file| [file.clone(), canonicalize(file)]);
    let mut own_directories: Vec<_> = own_files.filter_map(|file| file.parent().map(canonicalize)).collect();
    own_directories.push(canonicalize(get_current_directory()?));
    let can_hide = |path: &PathBuf| !own_directories.iter().any(|directory| directory.starts_with(path));

    let mut policy = Policy::default();
    policy.mark(false, home.iter().flat_map(|home| list_hidden_entries(home)));
    policy.mark(false, setup.cache.iter().chain([&pool.directory, &"/dev".into()]));
    policy.mark(true, SYSTEM_DIRECTORIES.split_whitespace().chain(SHARED_DIRECTORIES));
    policy.mark(true, list_toolchain_paths(solver, languages, home.as_deref()));
    policy.mark(true, &own_directories);
    policy.mark(false, setup.solver_files.iter().flat_map(|file| list_solver_paths(file)).filter(can_hide));
    policy.mark(true, solver.own_files.iter().chain(&solver.named_paths).chain([&pool.get_support_directory()]));
    policy.mark(false, setup.protected_paths.iter().map(canonicalize).filter(can_hide));
    policy.mark(true, &setup.allowed_paths);

    let mut rules: Vec<_> = DEVICES.map(|device| (device.into(), Access::Write)).into();
    for (path, _) in policy.0.iter().filter(|&(path, &is_readable)| is_readable && !policy.is_inherited(path)) {
        policy.add_rules(path, &mut rules);
    }
    Ok(Some(rules))
}

/// Whether `message` contains what a C library or a runtime prints when the sandbox denies an access.
pub(super) fn reports_denial(message: &[u8]) -> bool {
    const MARKERS: [&str; 5] =
        ["permission denied", "permissiondenied", "operation not permitted", "accessdenied", "unauthorizedaccess"];
    let message = message.to_ascii_lowercase();
    MARKERS.iter().any(|marker| memchr::memmem::find(&message, marker.as_bytes()).is_some())
}

/// Whether `file` belongs to the system or a toolchain, and so is not part of a solver whose command names it.
pub(super) fn is_system_file(file: &Path) -> bool {
    let file = canonicalize(file);
    SYSTEM_DIRECTORIES.split_whitespace().any(|directory| file.starts_with(directory))
}

impl Policy {
    fn mark(&mut self, is_readable: bool, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.0.extend(paths.into_iter().map(|path| (canonicalize(path), is_readable)));
    }

    /// Whether the nearest marked ancestor of `path` is readable, so that the rules for that cover `path`.
    fn is_inherited(&self, path: &Path) -> bool {
        path.ancestors().skip(1).find_map(|ancestor| self.0.get(ancestor)) == Some(&true)
    }

    fn add_rules(&self, path: &Path, rules: &mut Vec<(OsString, Access)>) {
        let mut descendants = self.0.range(path.to_owned()..).take_while(|(marked, _)| marked.starts_with(path));
        if descendants.all(|(_, &is_readable)| is_readable) || !path.is_dir() {
            return rules.push((path.into(), Access::Read));
        }
        rules.push((path.into(), Access::List));
        // A rule for a symbolic link would apply to its target, which has its own marks.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| entry.file_type().is_ok_and(|file_type| !file_type.is_symlink()));
        for entry in entries.map(|entry| entry.path()).filter(|entry| self.0.get(entry) != Some(&false)) {
            self.add_rules(&entry, rules);
        }
    }
}

/// Returns a solver's file, its directory, and the directories that may hold a copy of it.
fn list_solver_paths(file: &Path) -> Vec<PathBuf> {
    let Some(directory) = path::absolute(file).ok().and_then(|file| file.parent().map(canonicalize)) else {
        return Vec::new();
    };
    let repositories = directory.ancestors().map(|ancestor| ancestor.join(".git"));
    let copies = repositories.chain([directory.join("__pycache__")]).filter(|path| path.exists());
    copies.chain([canonicalize(file), directory.clone()]).collect()
}

/// Returns the entries of `home` that start with a dot, and the targets in `home` of those that are symbolic links.
fn list_hidden_entries(home: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(home).into_iter().flatten().flatten();
    let hidden = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    hidden.map(|entry| canonicalize(entry.path())).filter(move |path| path.starts_with(home) && path != home)
}

/// Returns the toolchains of all languages, since a solver's command may be a script that starts any of them.
fn list_toolchain_paths(solver: &SolverPaths, languages: &Languages, home: Option<&Path>) -> Vec<PathBuf> {
    let read_variable = |name: &str| env::split_paths(&env::var_os(name).unwrap_or_default()).collect::<Vec<_>>();
    let mut paths = [read_variable("PATH"), read_variable("LD_LIBRARY_PATH")].concat();
    for language in languages.iter() {
        paths.extend(language.read_search_paths().flat_map(|(_, entries)| entries));
        for path in &language.toolchain_paths {
            match (path.strip_prefix('$'), path.strip_prefix("~/")) {
                (Some(variable), _) => paths.extend(read_variable(variable)),
                (_, Some(relative)) => paths.extend(home.map(|home| home.join(relative))),
                _ => paths.push(path.into()),
            }
        }
    }
    let compilers = languages.iter().filter_map(|language| language.find_compiler());
    for tool in compilers.chain(solver.tools.iter().cloned()) {
        paths.extend([&canonicalize(&tool), &tool].into_iter().flat_map(|tool| list_installation_paths(tool, home)));
    }
    paths.retain(|path| path.exists());
    paths
}

/// Returns the installation of `tool`: `PREFIX` for `PREFIX/bin/tool`. Of a prefix that also holds a user's data, only
/// the directories of programs and libraries are returned.
fn list_installation_paths(tool: &Path, home: Option<&Path>) -> Vec<PathBuf> {
    let directory = tool.parent().filter(|directory| directory.ends_with("bin") || directory.ends_with("shims"));
    let Some(prefix) = directory.and_then(Path::parent).map(canonicalize) else { return vec![tool.into()] };
    let holds_user_data = prefix.parent().is_none()
        || prefix.ends_with(".local")
        || prefix.ends_with(".cargo")
        || home.is_some_and(|home| home.starts_with(&prefix));
    match holds_user_data {
        true => ["bin", "include", "lib", "lib64", "libexec"].map(|name| prefix.join(name)).into(),
        false => vec![prefix],
    }
}

/// Resolves symbolic links in the part of `path` that exists.
pub(super) fn canonicalize(path: impl AsRef<Path>) -> PathBuf {
    let path = path::absolute(&path).unwrap_or_else(|_| path.as_ref().into());
    let resolve = |ancestor: &Path| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or(path.clone())
}
