//! The directories in which a compiler may write.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Compiler;
use super::cache::DEPENDENCY_FILE;
use crate::runner::languages::{Placeholders, java};
use crate::runner::submission::SourceFile;
use crate::runner::{RunnerError, map_io_error, platform, sandbox};

/// A directory for the compiler's output, and the placeholders that refer to it.
#[derive(Debug)]
pub(in crate::runner) struct BuildDirectory {
    pub directory: TempDir,
    pub placeholders: Placeholders,
    /// The file that the compiler receives: the user's own, or a copy in `directory`.
    pub source: PathBuf,
    /// Where a compiler puts a native program.
    pub program: PathBuf,
}

impl Compiler<'_> {
    /// Creates the directory for building the solver's source, or the text `probe` in its place.
    pub(super) fn create_build_directory(&self, probe: Option<&str>) -> Result<BuildDirectory, RunnerError> {
        // A canonical Windows path is verbatim, so a template could not append `/java` to it.
        let compiler = &self.toolchain.compiler;
        let real_compiler = if cfg!(unix) { sandbox::canonicalize(compiler) } else { compiler.clone() };
        let create = || {
            let directory = TempDir::with_prefix_in("build-", &self.pool.directory)?;
            let (build, text) = (directory.path(), probe.unwrap_or(&self.source.text));
            let (outline, program) = (java::parse_outline(text), build.join("solver").with_extension(EXE_EXTENSION));
            let mut placeholders = Placeholders::default()
                .with("bin", real_compiler.parent().unwrap_or(build))
                .with("build", build)
                .with("compiler", compiler)
                .with("dependencies", build.join(DEPENDENCY_FILE))
                .with("main_class", outline.main_class())
                .with("program", &program)
                .with("public_class", outline.public_class())
                .with("support", self.pool.get_support_directory());
            if self.source.language.compiles_with("siblings") {
                placeholders = placeholders.with("siblings", self.link_siblings(build)?);
            }
            let copy = self.choose_copy_name(&placeholders, probe.is_some()).map(|name| build.join(name));
            copy.as_ref().map(|copy| fs::write(copy, text)).transpose()?;
            let source = copy.unwrap_or_else(|| self.source.path.clone());
            Ok(BuildDirectory { placeholders: placeholders.with("source", &source), directory, source, program })
        };
        create().map_err(map_io_error(format!("write in {}", self.pool.directory.display())))
    }

    /// Returns the name of the copy that the compiler needs, or `None` if it can read the user's own file.
    fn choose_copy_name(&self, placeholders: &Placeholders, is_probe: bool) -> Option<OsString> {
        let SourceFile { path, bytes, language, .. } = self.source;
        if let Some(template) = &language.file_name {
            return Some(template.expand_to_value(placeholders));
        }
        let actual = path.extension()?;
        let exact = language.extensions.iter().find(|known| actual.eq_ignore_ascii_case(known))?;
        // Few compilers read UTF-16, which Visual Studio and PowerShell write.
        let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
        let needs_copy = is_probe || is_utf16 || language.requires_exact_extension && actual != exact.as_str();
        path.with_extension(exact).file_name().filter(|_| needs_copy).map(OsString::from)
    }

    /// Creates a directory of links to the files beside the source. The job's solvers are left out, so that one named
    /// `math.pas` cannot shadow a library.
    fn link_siblings(&self, build: &Path) -> io::Result<PathBuf> {
        let (directory, path) = (build.join("siblings"), &self.source.path);
        fs::create_dir(&directory)?;
        for entry in fs::read_dir(path.parent().unwrap_or(path)).into_iter().flatten().flatten() {
            if entry.path() != *path && !self.setup.solver_files.contains(&entry.path()) {
                // A file that cannot be linked matters only if the source uses it, and then the compiler reports it.
                let _ = platform::create_link(&entry.path(), &directory.join(entry.file_name()));
            }
        }
        Ok(directory)
    }

    /// Returns the compiler's own cache directory: in the build cache if that is writable, else in the job's directory.
    pub(super) fn create_compiler_cache(&self) -> Result<PathBuf, RunnerError> {
        let create = |parent: &PathBuf| {
            let directory = std::path::absolute(parent.join(format!("compiler-{}", self.source.language.name)))?;
            fs::create_dir_all(&directory)?;
            tempfile::tempfile_in(&directory)?;
            Ok(directory)
        };
        let shared = self.setup.cache.as_ref().filter(|cache| !platform::is_disk_full(cache));
        let directory = shared.and_then(|cache| create(cache).ok()).map_or_else(|| create(&self.pool.directory), Ok);
        directory.map_err(map_io_error(format!("write in {}", self.pool.directory.display())))
    }
}
