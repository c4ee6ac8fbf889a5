//! The description of the input of one program run.

use std::fmt;

use super::CaseId;
use crate::workload::WorkloadSpec;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct InputSummary {
    pub workload: WorkloadName,
    /// `None` for a solver that never ran.
    pub first_case: Option<CaseId>,
    pub case_count: u64,
    pub cell_count: u64,
}

/// The `workload` column: what kind of cases an input holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WorkloadName {
    Generated(WorkloadSpec),
    /// One tiny case, whose time is that of starting a process.
    StartUp,
    /// The shrunk input of a failure.
    Minimal,
    /// A suite, a stage of `stress`, or a file.
    Named(String),
}

impl Default for WorkloadName {
    fn default() -> Self {
        Self::Named(String::new())
    }
}

impl WorkloadName {
    pub fn parse(text: &str) -> Self {
        let reserved = [Self::StartUp, Self::Minimal].into_iter().find(|name| name.to_string() == text);
        reserved.or_else(|| WorkloadSpec::parse(text).map(Self::Generated)).unwrap_or_else(|| Self::Named(text.into()))
    }
}

impl fmt::Display for WorkloadName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generated(spec) => spec.fmt(f),
            Self::StartUp => f.write_str("start-up"),
            Self::Minimal => f.write_str("minimal"),
            Self::Named(name) => f.write_str(name),
        }
    }
}
