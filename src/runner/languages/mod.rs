//! The language table: how each language is compiled and run. `docs/solvers.md` documents the TOML format.

pub(super) mod java;
mod template;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
pub(super) use template::{Placeholders, Template};

use super::RunnerError;

/// The files of the `{support}` directory, by relative path.
pub(super) const SUPPORT_FILES: [(&str, &str); 7] = [
    ("legacy.h", include_str!("support/legacy.h")),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("tchar.h", ""),
    ("windows.h", "#include <stdlib.h>\n#include <string.h>\n"),
    ("conio.h", "#include <stdio.h>\n#define getch getchar\n#define _getch getchar\n"),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("python/sitecustomize.py", include_str!("support/sitecustomize.py")),
];

/// A set of languages. The default has the built-in ones.
#[derive(Clone, Debug)]
pub(crate) struct Languages(Vec<Arc<Language>>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Language {
    /// The key of its table.
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// Whether the compiler rejects another case, as in `.JS`. Such a source is copied.
    #[serde(default)]
    pub requires_exact_extension: bool,
    /// If set, the language applies only to a source whose `#!` line contains this.
    pub shebang: Option<String>,
    /// The names of the compiler or interpreter, the preferred one first.
    pub compilers: Vec<String>,
    /// The package that provides the compiler.
    pub package: Option<String>,
    pub locate: Option<Locator>,
    /// The compiler's arguments for printing its version.
    pub version: Option<Template>,
    /// If set, the compiler receives a copy of the source with this name.
    pub file_name: Option<Template>,
    /// The compiler's arguments for building, or for checking the syntax.
    pub compile: Option<Template>,
    /// The compiler's arguments for printing the source with all that it includes.
    pub preprocess: Option<Template>,
    /// The solver's command line.
    pub run: Template,
    /// The compiler options that `--sanitize` adds.
    #[serde(default)]
    pub sanitize: Template,
    /// A valid source. If it fails to compile too, the toolchain is broken and the solver gets no verdict.
    pub probe: Option<String>,
    /// The compiler's environment variables.
    #[serde(default)]
    pub environment: BTreeMap<String, Template>,
    /// If set, builds are cached when each user option starts with one of these prefixes.
    pub cacheable_options: Option<Vec<String>>,
    /// Environment variables that list further inputs. The paths are readable, and disable the cache.
    #[serde(default)]
    pub search_paths: Vec<String>,
    /// Further readable paths: absolute, `~/PATH` or `$VARIABLE`.
    #[serde(default)]
    pub toolchain_paths: Vec<String>,
    /// Tried in order when the default build fails.
    #[serde(default)]
    pub dialects: Vec<Dialect>,
    pub runtime: Option<Runtime>,
}

/// How to find the real compiler behind a version manager's shim.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Locator {
    /// The arguments with which the shim prints a path.
    pub arguments: Template,
    /// The compiler's path relative to the printed one.
    pub suffix: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dialect {
    pub name: String,
    pub options: Template,
    /// If set, the dialect is tried only if an earlier attempt printed this.
    pub if_diagnostics_contain: Option<String>,
}

/// A virtual machine, interpreter or garbage collector, and the allowances for it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Runtime {
    /// The program names that identify it in a solver's command.
    pub commands: Vec<String>,
    /// Inserted after the program's name.
    pub options: Template,
    /// Also inserted when the input is at most one judge-size case.
    pub short_run_options: Template,
    /// The arguments with which it starts and exits, for measuring its idle memory.
    pub idle: Option<Template>,
    pub time_factor: Option<std::num::NonZero<u16>>,
    /// The memory allowed, beyond the idle memory, for garbage and just-in-time compilation.
    pub memory_margin_mib: u32,
    pub environment: BTreeMap<String, Template>,
}

impl Default for Languages {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Languages> = LazyLock::new(|| {
            let mut languages = Languages(Vec::new());
            languages.add_from_toml(include_str!("built_in.toml")).expect("the built-in table is valid");
            languages
        });
        BUILT_IN.clone()
    }
}

impl Languages {
    /// Adds the languages in `text`. They replace those of the same name, and take precedence for their extensions.
    pub fn add_from_toml(&mut self, text: &str) -> Result<(), toml::de::Error> {
        let added: BTreeMap<String, Language> = toml::from_str(text)?;
        self.0.retain(|language| !added.contains_key(&language.name));
        self.0.splice(..0, added.into_iter().map(|(name, language)| Arc::new(Language { name, ..language })));
        Ok(())
    }

    /// Returns the name of the language that has `name` as its name or extension.
    pub fn resolve_name(&self, name: &str) -> Option<&str> {
        let language = self.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        language.or_else(|| self.find_by_extension(name, "")).map(|language| language.name.as_str())
    }

    /// Formats the names of all languages, for an error message.
    pub fn format_names(&self) -> String {
        self.iter().map(|language| language.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.iter()
    }

    /// Whether a language has the extension of `path`.
    pub(super) fn has_extension(&self, path: &Path) -> bool {
        let mut known = self.iter().flat_map(|language| &language.extensions);
        path.extension().is_some_and(|extension| known.any(|known| extension.eq_ignore_ascii_case(known)))
    }

    /// Returns the language of the file `path` with the content `text`.
    pub(super) fn find_by_source(&self, path: &Path, text: &str) -> Option<&Arc<Language>> {
        let shebang = text.lines().next().filter(|line| line.starts_with("#!"));
        self.find_by_extension(path.extension()?.to_str()?, shebang.unwrap_or_default())
    }

    /// Returns the language whose runtime is the program `name`, which may end in a version, as `python3.13` does.
    pub(super) fn find_by_command(&self, name: &str) -> Option<&Arc<Language>> {
        let name = Path::new(name).file_name()?.to_str()?.trim_end_matches(".exe");
        let is_match = |command: &String| {
            name.strip_prefix(command).is_some_and(|version| version.chars().all(|c| c == '.' || c.is_ascii_digit()))
        };
        self.iter().find(|language| language.runtime.iter().flat_map(|runtime| &runtime.commands).any(is_match))
    }

    /// An exact match is preferred to a case-insensitive one, since `.C` is C++.
    fn find_by_extension(&self, extension: &str, shebang: &str) -> Option<&Arc<Language>> {
        let candidates = self.iter().filter(|language| {
            language.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
                && language.shebang.as_ref().is_none_or(|marker| shebang.contains(marker))
        });
        let is_exact = |language: &Language| language.extensions.iter().any(|known| known == extension);
        candidates.min_by_key(|language| (language.shebang.is_none(), !is_exact(language)))
    }
}

impl Language {
    /// Returns the absolute path of the first of its compilers that is on the `PATH`.
    pub fn find_compiler(&self) -> Option<PathBuf> {
        self.compilers.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok())
    }

    /// Returns the path of the program of `run`, unless that is a placeholder. `solver` is named in the error.
    pub fn find_run_program(&self, solver: &str) -> Result<Option<PathBuf>, RunnerError> {
        let find = |name: &String| {
            let path = which::which(name).ok().and_then(|path| std::path::absolute(path).ok());
            path.ok_or_else(|| self.create_missing_tool_error(solver, name))
        };
        self.run.arguments().first().filter(|name| !name.contains('{')).map(find).transpose()
    }

    pub fn create_missing_tool_error(&self, solver: &str, tool: &str) -> RunnerError {
        let package = self.package.as_deref().unwrap_or("it").into();
        RunnerError::NoCompiler { solver: solver.into(), tool: tool.into(), package }
    }

    /// Whether the user's options reach its compiler.
    pub fn takes_options(&self) -> bool {
        self.compiles_with("options")
    }

    /// Whether its `compile` command has `placeholder`.
    pub fn compiles_with(&self, placeholder: &str) -> bool {
        self.compile.as_ref().is_some_and(|compile| compile.uses_placeholder(placeholder))
    }

    /// Expands `variables`, and adds the user's search paths, made absolute. A value for a search path is prepended.
    pub fn expand_environment(
        &self,
        variables: &BTreeMap<String, Template>,
        placeholders: &Placeholders,
    ) -> BTreeMap<String, OsString> {
        let mut environment: BTreeMap<_, _> =
            variables.iter().map(|(name, value)| (name.clone(), value.expand_to_value(placeholders))).collect();
        for (name, entries) in self.read_search_paths() {
            let entries = environment.remove(name).map(PathBuf::from).into_iter().chain(entries);
            environment.extend(std::env::join_paths(entries).map(|value| (name.clone(), value)));
        }
        environment
    }

    /// Returns each of its `search_paths` variables that is set, with its entries made absolute.
    pub fn read_search_paths(&self) -> impl Iterator<Item = (&String, Vec<PathBuf>)> {
        self.search_paths.iter().filter_map(|variable| {
            let value = std::env::var_os(variable).filter(|value| !value.is_empty())?;
            // An empty entry stands for the current directory.
            let entries = std::env::split_paths(&value).map(|entry| std::path::absolute(Path::new(".").join(entry)));
            Some((variable, entries.flatten().collect()))
        })
    }
}
