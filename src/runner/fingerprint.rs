//! A hash of what determines a solver's behaviour. It is stored in result files, so it depends on no platform.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

/// Only this many bytes of a file are read.
const MAX_FILE_LENGTH: u64 = 256 << 20;

#[derive(Default)]
pub(super) struct Fingerprint(Xxh3);

impl Fingerprint {
    /// Adds byte strings, each with its length, so that their boundaries count.
    pub fn add(mut self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        for part in parts {
            self.0.update(&(part.as_ref().len() as u64).to_le_bytes());
            self.0.update(part.as_ref());
        }
        self
    }

    /// Adds the content of each regular file among `paths`.
    pub fn add_files(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.add(paths.into_iter().filter_map(|path| read_regular_file(path.as_ref()).ok()))
    }

    pub fn finish(self) -> u64 {
        self.0.digest()
    }
}

/// Reads `path`, unless it is a directory, device or pipe.
pub(super) fn read_regular_file(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_LENGTH).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns the modules that `source` imports, directly or not, for languages whose compiler does not list them: the
/// files under its directory, with its extension, whose names occur on a line that imports something.
pub(super) fn find_imported_files(source: &Path) -> BTreeSet<PathBuf> {
    const KEYWORDS: [&str; 3] = ["import", "require", "uses"];
    let (directory, extension) = (source.parent().unwrap_or(source), source.extension().unwrap_or_default());
    let (mut found, mut pending) = (BTreeSet::new(), vec![source.to_owned()]);
    while let Some(file) = pending.pop() {
        let text = read_regular_file(&file).ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
        for line in text.lines().filter(|line| KEYWORDS.iter().any(|keyword| line.contains(keyword))) {
            // Each name may be a package, in which the next name is looked up.
            let mut package = directory.to_owned();
            for name in line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|name| !name.is_empty())
            {
                let module = package.join(name).with_extension(extension);
                if module != source && module.is_file() && found.insert(module.clone()) {
                    pending.push(module);
                }
                if package.join(name).is_dir() {
                    package.push(name);
                }
            }
        }
    }
    found
}
