//! The build cache. A build is stored only if its key covers every input.
//!
//! An entry is one file: a checksum, then the build's files and warnings in MessagePack. Each job extracts its own
//! copy, so a solver never reads the cache. An error in reading or writing an entry only means that it is not used.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use super::{BuildDirectory, Compiler, is_success};
use crate::runner::RunnerError;
use crate::runner::fingerprint::Fingerprint;
use crate::runner::languages::Template;
use crate::runner::pool::write_file;

/// The name of the `make` rules in which a compiler lists the files that it read.
pub(super) const DEPENDENCY_FILE: &str = "solver.d";

/// Assembler directives read files without the compiler's knowledge.
const UNTRACKED_INPUT_MARKERS: [&str; 2] = [".incbin", ".include"];

/// The path of an entry, which may not exist.
pub(super) struct CacheEntry(PathBuf);

#[derive(Serialize, Deserialize)]
struct Content {
    /// By path relative to the build directory.
    files: Vec<(PathBuf, ByteBuf)>,
    warnings: String,
}

impl Compiler<'_> {
    /// Returns the entry for the default build, or `None` if that has inputs that no key can cover.
    pub(super) fn find_cache_entry(&self, output: &BuildDirectory) -> Result<Option<CacheEntry>, RunnerError> {
        let (source, language) = (self.source, &self.source.language);
        let (Some(cache), Some(prefixes)) = (&self.setup.cache, &language.cacheable_options) else { return Ok(None) };
        // A comma passes an option on to another tool, as in `-Wl,-lfoo`.
        let is_cacheable = |option: &String| !option.contains(',') && prefixes.iter().any(|p| option.starts_with(p));
        if !self.options.original.iter().all(is_cacheable)
            || self.has_search_paths()
            || language.compiles_with("siblings")
            || UNTRACKED_INPUT_MARKERS.iter().any(|marker| source.text.contains(marker))
        {
            return Ok(None);
        }
        // The preprocessed text covers system headers, `__has_include` and `__DATE__`.
        let options = self.collect_options(output, None);
        let preprocess = |template| self.run_compiler(template, output, &options);
        let preprocessed = language.preprocess.as_ref().map(preprocess).transpose()?.unwrap_or_default();
        let modified = fs::metadata(&self.toolchain.compiler).and_then(|metadata| metadata.modified()).ok();
        let key = Fingerprint::default()
            .add([&source.bytes, &preprocessed.stdout, &self.toolchain.version])
            .add([&source.path, &self.toolchain.compiler].map(|path| path.as_os_str().as_encoded_bytes()))
            .add([format!("{modified:?} {:?} {:?}", language.environment, language.file_name)])
            .add(language.compile.iter().flat_map(Template::arguments))
            .add(options.iter().map(|option| option.as_encoded_bytes()))
            .finish();
        Ok(is_success(&preprocessed).then(|| CacheEntry(cache.join(format!("{key:016x}.build")))))
    }

    pub(super) fn has_search_paths(&self) -> bool {
        self.source.language.read_search_paths().next().is_some()
    }

    /// Whether the build read no user file but the source, which is unchanged, and no environment variable.
    pub(super) fn has_only_known_inputs(&self, output: &BuildDirectory) -> bool {
        let rules = fs::read(output.directory.path().join(DEPENDENCY_FILE)).unwrap_or_default();
        self.read_dependencies(output).is_none_or(|files| files.is_empty())
            && !String::from_utf8_lossy(&rules).contains("# env-dep:")
            && fs::read(&self.source.path).is_ok_and(|bytes| bytes == self.source.bytes)
    }

    /// Returns the files besides the source that the compiler read, if it lists them.
    pub(super) fn read_dependencies(&self, output: &BuildDirectory) -> Option<BTreeSet<PathBuf>> {
        let rules = fs::read(output.directory.path().join(DEPENDENCY_FILE)).ok()?;
        // The first rule lists them after its colon. A backslash escapes a space or a line break.
        let rules = String::from_utf8_lossy(&rules).replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
        let files = rules.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
        let files = files.split_whitespace().map(|file| PathBuf::from(file.replace('\0', " ")));
        // The job's directory holds only copies of the source and the support files.
        let is_generated = |file: &Path| file.starts_with(&self.pool.directory);
        Some(files.filter(|file| *file != self.source.path && !is_generated(file)).collect())
    }
}

impl CacheEntry {
    /// Extracts the entry into `directory` and returns its warnings. Returns `None` if it is missing or damaged.
    pub fn restore(&self, directory: &Path) -> Option<String> {
        let bytes = fs::read(&self.0).ok()?;
        let (checksum, payload) = bytes.split_first_chunk()?;
        let payload = Some(payload).filter(|payload| xxh3_64(payload) == u64::from_le_bytes(*checksum))?;
        let content: Content = rmp_serde::from_slice(payload).ok()?;
        content.files.iter().try_for_each(|(path, bytes)| write_file(&directory.join(path), bytes)).ok()?;
        Some(content.warnings)
    }

    /// Stores the files under `directory`, atomically, since other jobs may be reading the entry.
    pub fn store(&self, directory: &Path, warnings: &str) {
        let store = || -> io::Result<()> {
            let mut content = Content { files: Vec::new(), warnings: warnings.into() };
            collect_files(directory, Path::new(""), &mut content.files)?;
            let payload = rmp_serde::to_vec(&content).map_err(io::Error::other)?;
            let cache = self.0.parent().ok_or(io::ErrorKind::InvalidInput)?;
            fs::create_dir_all(cache)?;
            let mut file = tempfile::NamedTempFile::new_in(cache)?;
            file.write_all(&xxh3_64(&payload).to_le_bytes())?;
            file.write_all(&payload)?;
            Ok(file.persist(&self.0).map(drop)?)
        };
        let _ = store();
    }
}

fn collect_files(root: &Path, relative: &Path, files: &mut Vec<(PathBuf, ByteBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(relative))? {
        let entry = entry?;
        let path = relative.join(entry.file_name());
        match entry.file_type()?.is_dir() {
            true => collect_files(root, &path, files)?,
            false => files.push((path, fs::read(entry.path())?.into())),
        }
    }
    Ok(())
}
