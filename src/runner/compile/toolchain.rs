//! Finding the real compiler or interpreter behind a name on the `PATH`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::runner::RunnerError;
use crate::runner::languages::{Language, Placeholders, Template};
use crate::runner::pool::LauncherPool;

#[derive(Debug)]
pub(in crate::runner) struct Toolchain {
    /// An absolute path. A version manager's shim is resolved, since it would add its own start-up to each run, and
    /// would choose another version in the private directory than in the user's.
    pub compiler: PathBuf,
    /// What the compiler prints as its version.
    pub version: Vec<u8>,
}

impl Toolchain {
    /// Queries `program`, which is one of the compilers or runtime commands of `language`.
    pub fn locate(program: &Path, language: &Language, pool: &LauncherPool) -> Result<Self, RunnerError> {
        let query = |program: &Path, template: &Template| {
            let arguments = [OsString::from(program)].into_iter().chain(template.expand(&Placeholders::default()));
            pool.query_tool(arguments.collect(), Vec::new())
        };
        let mut compiler = program.to_owned();
        if let Some(locator) = &language.locate {
            let printed = query(program, &locator.arguments)?.stdout;
            let mut path = PathBuf::from(String::from_utf8_lossy(&printed).trim_end());
            path.extend(&locator.suffix);
            // A compiler that is no shim may have another layout, and then serves as it is.
            compiler = which::which(&path).ok().filter(|_| path.is_absolute()).unwrap_or(compiler);
        }
        let version = language.version.as_ref().map(|arguments| query(&compiler, arguments)).transpose()?;
        Ok(Self {
            compiler,
            version: version.map(|execution| execution.format_diagnostics()).unwrap_or_default().into(),
        })
    }
}
