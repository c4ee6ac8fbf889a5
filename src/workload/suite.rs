//! Lists of workloads, read from TOML.

use std::num::NonZero;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::definition::Grouping;
use super::{Density, Family, Plan, Selection, Sizes, Workload, WorkloadError};
use crate::model::Kind;
use crate::puzzles::Puzzle;
use crate::with_puzzle;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../generators/", $name, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 6] = built_in!["mixed", "core", "tiny", "limits", "scaling", "density"];

/// A list of workloads for either puzzle or both. `FromStr` parses TOML; `docs/suites.md` has the format.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    /// A one-line description.
    #[serde(default)]
    pub about: String,
    #[serde(rename = "workload")]
    entries: Vec<Spanned<Entry>>,
}

/// A workload for each of its case ids, or for each combination of its families, sizes and densities.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    puzzle: Option<Kind>,
    id: Option<OneOrMore<String>>,
    family: Option<OneOrMore<String>>,
    size: Option<OneOrMore<Sizes>>,
    density: Option<OneOrMore<Density>>,
    cases: Option<u32>,
    cases_per_input: Option<NonZero<usize>>,
}

impl Entry {
    /// Returns the puzzle that `id` must be parsed as. For an invalid id that is any puzzle, which reports the error.
    fn find_puzzle_of(&self, id: &str) -> Kind {
        self.puzzle.or(Kind::of_id(id)).unwrap_or(Kind::ALL[0])
    }

    fn covers(&self, kind: Kind) -> bool {
        match &self.id {
            Some(ids) => ids.0.iter().any(|id| self.find_puzzle_of(id) == kind),
            None => self.puzzle.is_none_or(|puzzle| puzzle == kind),
        }
    }

    fn to_workloads<P: Puzzle>(&self) -> Result<Vec<Workload<P>>, WorkloadError> {
        match self {
            _ if !self.covers(P::KIND) => Ok(Vec::new()),
            Self { id: Some(ids), family: None, size: None, density: None, cases: None, .. } => {
                let ids = ids.0.iter().filter(|id| self.find_puzzle_of(id) == P::KIND);
                ids.map(|id| id.parse().map(Workload::of_case)).collect()
            }
            Self { id: None, family: Some(families), size: Some(sizes), .. } => self.combine(&families.0, &sizes.0),
            _ => Err(WorkloadError::EntryKeys),
        }
    }

    fn combine<P: Puzzle>(&self, families: &[String], sizes: &[Sizes]) -> Result<Vec<Workload<P>>, WorkloadError> {
        let densities = self.density.as_ref().map_or(&[Density::HALF][..], |densities| &densities.0);
        let mut workloads = Vec::new();
        for name in families {
            let family = Family::named(name)?;
            for &sizes in sizes {
                for &density in if family.takes_density() { densities } else { &[Density::HALF] } {
                    workloads.push(Workload::new(family, sizes, density, self.cases.unwrap_or(1).into())?);
                }
            }
        }
        Ok(workloads)
    }
}

impl Suite {
    /// The names of the built-in suites.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// Looks up a built-in suite.
    pub fn built_in(name: &str) -> Result<Self, WorkloadError> {
        let unknown =
            || WorkloadError::Unknown { what: "suite".into(), name: name.into(), known: Self::names().collect() };
        BUILT_IN.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?.1.parse()
    }

    /// Returns all of its cases of the puzzle `P`.
    pub fn plan<P: Puzzle>(&self, seed: u64) -> Result<Plan<P>, WorkloadError> {
        Selection { suite: Some(self.clone()), seed, ..Selection::default() }.plan()
    }

    pub(super) fn to_workloads<P: Puzzle>(&self) -> Result<Vec<Workload<P>>, WorkloadError> {
        let mut workloads = Vec::new();
        for (entry_index, entry) in self.entries.iter().map(Spanned::get_ref).enumerate() {
            let cases_per_input = entry.cases_per_input.filter(|_| P::KIND.problem().accepts_multiple_cases());
            for workload in entry.to_workloads()? {
                workloads.push_mut(workload).grouping = Grouping { entry_index, cases_per_input };
            }
        }
        Ok(workloads)
    }

    pub(super) fn covers(&self, kind: Kind) -> bool {
        self.entries.iter().any(|entry| entry.get_ref().covers(kind))
    }
}

impl std::str::FromStr for Suite {
    type Err = WorkloadError;

    fn from_str(text: &str) -> Result<Self, WorkloadError> {
        let suite: Self = toml::from_str(text)?;
        for (entry, kind) in suite.entries.iter().flat_map(|entry| Kind::ALL.map(|kind| (entry, kind))) {
            with_puzzle!(kind, P => entry.get_ref().to_workloads::<P>().map(drop)).map_err(|error| {
                let line = 1 + text[..entry.span().start].matches('\n').count();
                WorkloadError::Entry { line, error: Box::new(error) }
            })?;
        }
        Ok(suite)
    }
}

/// A value or a list of them. Unlike an untagged enum, it preserves the error message of `T`.
#[derive(Clone, Debug)]
struct OneOrMore<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(values) if values.is_empty() => {
                return Err(D::Error::custom("expected at least one value, found an empty list"));
            }
            toml::Value::Array(values) => values,
            value => vec![value],
        };
        let typed =
            values.into_iter().map(|value| T::deserialize(value).map_err(|error| D::Error::custom(error.message())));
        typed.collect::<Result<_, _>>().map(Self)
    }
}
