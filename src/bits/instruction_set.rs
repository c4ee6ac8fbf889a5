//! Run-time selection of the SIMD instruction set.

use std::fmt;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, prelude::*};

const VARIABLE: &str = "MAZEBENCH_SIMD";

/// A SIMD instruction set that this CPU supports.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

/// `MAZEBENCH_SIMD` names no instruction set.
#[derive(Clone, Debug, thiserror::Error)]
#[error("invalid {VARIABLE} value {0:?}: expected avx512, avx2, sse4.2, sse2, neon or portable")]
pub struct UnknownInstructionSet(String);

impl InstructionSet {
    /// In descending order of capability.
    const NAMES: [&str; 6] = ["avx512", "avx2", "sse4.2", "neon", "sse2", "portable"];

    /// Every set that this CPU has, the best first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                [Some(best), best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), Some(Level::baseline())]
            }
            _ => [Some(best)],
        };
        // A build for one CPU promotes lower levels, so ask which level really runs.
        let mut sets: Vec<_> =
            levels.into_iter().flatten().map(|level| Self(dispatch!(level, simd => simd.level()))).collect();
        sets.dedup_by_key(|set| set.name());
        sets
    }

    /// The best set that `MAZEBENCH_SIMD` allows.
    pub fn from_env() -> Result<Self, UnknownInstructionSet> {
        let max_name = std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_ascii_lowercase();
        let rank = |name: &str| Self::NAMES.iter().position(|known| *known == name);
        let highest = if max_name.is_empty() { 0 } else { rank(&max_name).ok_or(UnknownInstructionSet(max_name))? };
        let sets = Self::available();
        Ok(sets.iter().copied().find(|set| rank(set.name()) >= Some(highest)).unwrap_or(sets[sets.len() - 1]))
    }

    /// The set in use: [`from_env`](Self::from_env), read once, or the best if that fails.
    #[inline]
    pub fn current() -> Self {
        static CURRENT: LazyLock<InstructionSet> =
            LazyLock::new(|| InstructionSet::from_env().unwrap_or(InstructionSet(Level::new())));
        *CURRENT
    }

    /// Its name in `MAZEBENCH_SIMD` and in result files.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            _ => "portable",
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
