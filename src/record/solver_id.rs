//! The identity of a solver in results.

use super::ShortHash;

/// Times of solvers with different ids are never pooled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SolverId {
    pub name: String,
    /// Whether other solvers are compared with this one.
    pub is_baseline: bool,
    /// The hash of its content and options. It is `None` in format version 1, and for a solver that was not built.
    pub hash: Option<ShortHash>,
}

impl SolverId {
    /// Formats the name, with the hash if one of `all` has the same name and another hash.
    pub fn format_among<'a>(&self, all: impl IntoIterator<Item = &'a Self>) -> String {
        let is_ambiguous = all.into_iter().any(|other| other.name == self.name && other.hash != self.hash);
        let hash = self.hash.filter(|_| is_ambiguous).map(|hash| hash.to_string());
        let qualifiers: Vec<_> = self.is_baseline.then(|| "baseline".into()).into_iter().chain(hash).collect();
        if qualifiers.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, qualifiers.join(", ")) }
    }
}
