//! Case selection: a [`Suite`] lists workloads, a [`Plan`] numbers their cases, and a [`Case`] generates one grid.

mod case;
mod definition;
mod plan;
mod selection;
mod sizes;
mod suite;

pub use case::Case;
pub(crate) use case::GeneratedId;
pub use definition::Workload;
pub(crate) use definition::WorkloadSpec;
pub use plan::{Plan, Shard};
pub use selection::Selection;
pub use sizes::Sizes;
pub use suite::Suite;

use crate::generate::MAX_PATTERN_BITS;
pub use crate::generate::{Density, DensityError, Family};
use crate::model::{Size, SizeError};

/// An invalid selection of cases.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages document the variants")]
pub enum WorkloadError {
    #[error("unknown {what} {name:?}; {}", suggest_names(name, known))]
    Unknown { what: String, name: String, known: Vec<&'static str> },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("invalid size range {min}-{max}: the minimum exceeds the maximum")]
    BackwardRange { min: usize, max: usize },
    #[error("invalid shard {0:?}: expected I/N with I from 1 to N, such as 2/8")]
    Shard(String),
    #[error("invalid size {size}: a legal {puzzle} has at least {min_cell_count} cells")]
    TooSmall { size: Size, puzzle: &'static str, min_cell_count: usize },
    #[error("the family `every` needs one size with at most {MAX_PATTERN_BITS} cells or inner walls, not {0}")]
    TooManyPatterns(Sizes),
    #[error("invalid {puzzle} case id {id:?}: expected an id such as {puzzle}-uniform-50x50-p0.5-s1n0")]
    Id { id: String, puzzle: &'static str },
    #[error("the suite has no workload for {0}")]
    NoWorkload(&'static str),
    #[error("a suite cannot be combined with a family, size or density")]
    SuiteOverridden,
    #[error("expected either `id`, or `family` and `size` with an optional `density` and `cases`")]
    EntryKeys,
    #[error("invalid workload at line {line}: {error}")]
    Entry { line: usize, error: Box<Self> },
    #[error(transparent)]
    Suite(#[from] toml::de::Error),
}

fn suggest_names(name: &str, known: &[&str]) -> String {
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name.to_lowercase(), known), known));
    let closest = scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
    let suggestion = closest.map(|(_, name)| format!("did you mean {name:?}? ")).unwrap_or_default();
    format!("{suggestion}valid names: {}", known.join(", "))
}
