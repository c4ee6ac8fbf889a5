//! The flags that select cases.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::files;
use crate::input::decode;
use crate::workload::{Density, Selection, Shard, Sizes, Suite};

/// The maximum size of a suite file.
const MAX_SUITE_BYTES: u64 = 1 << 20;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Cases (`mazebench gen --list` lists the families and suites)")]
pub struct CaseArgs {
    /// Built-in suite, or TOML file of workloads
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["family", "size", "density"])]
    pub suite: Option<PathBuf>,
    /// Family of all cases [default: the families of the suite `mixed`]
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// Width by height; a side may be a range, as in 1-75x1-75
    #[arg(long, value_name = "WxH")]
    pub size: Option<Sizes>,
    /// Probability of `/`, or of an inner wall, in the family `uniform`
    #[arg(long, value_name = "P")]
    pub density: Option<Density>,
    /// Number of cases for each problem
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 60))]
    pub cases: Option<u64>,
    /// Random seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Select shard I of N disjoint shards of the cases
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Select one case by its id, from a CSV row or a failure report
    #[arg(long, value_name = "ID", conflicts_with_all = ["suite", "family", "size", "density", "cases", "seed", "shard"])]
    pub case: Option<String>,
}

impl CaseArgs {
    pub fn to_selection(&self) -> anyhow::Result<Selection> {
        Ok(Selection {
            suite: self.suite.as_deref().map(load_suite).transpose()?,
            family: self.family.clone(),
            sizes: self.size,
            density: self.density,
            cases: self.cases,
            seed: self.seed,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            case: self.case.clone(),
        })
    }

    /// Returns the files that these flags read.
    pub fn list_input_files(&self) -> Vec<PathBuf> {
        self.suite.iter().filter(|path| is_suite_file(path)).cloned().collect()
    }
}

/// A name without a directory or extension denotes a built-in suite, unless only a file has that name.
fn is_suite_file(path: &Path) -> bool {
    let is_bare_name = path.extension().is_none() && path.components().count() == 1;
    let is_built_in = Suite::names().any(|name| path == Path::new(name));
    !is_built_in && (!is_bare_name || path.is_file() || files::is_standard_stream(path))
}

fn load_suite(path: &Path) -> anyhow::Result<Suite> {
    if !is_suite_file(path) {
        return Ok(Suite::built_in(&path.to_string_lossy())?);
    }
    let name = files::format_name(path);
    let text = io::read_to_string(decode(files::open(path)?).take(MAX_SUITE_BYTES + 1)).context(name.clone())?;
    ensure!(text.len() as u64 <= MAX_SUITE_BYTES, "{name}: the suite file exceeds the maximum size of 1 MiB");
    text.parse().context(name)
}
