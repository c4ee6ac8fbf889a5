//! The environment in which a row was measured.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::sync::LazyLock;

use sysinfo::{CpuRefreshKind, RefreshKind, System};
use xxhash_rust::xxh3::Xxh3Default;

use super::ShortHash;
use crate::bits::InstructionSet;
use crate::format::format_quantity;

/// The hash of this executable, which identifies the code of the built-in solvers.
pub(crate) static EXECUTABLE_HASH: LazyLock<Option<ShortHash>> = LazyLock::new(|| {
    let (file, mut hasher) = (File::open(std::env::current_exe().ok()?).ok()?, Xxh3Default::new());
    io::copy(&mut BufReader::with_capacity(1 << 16, file), &mut hasher).ok()?;
    Some(hasher.digest().into())
});

static CPU_MODEL: LazyLock<String> = LazyLock::new(|| {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.ok().and_then(|system| Some(system.cpus().first()?.brand().trim().into())).unwrap_or_default()
});

/// Times with different provenances are never pooled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Provenance<'a> {
    /// The release, prefixed with `v` so that no spreadsheet parses it as a date.
    pub version: Cow<'a, str>,
    /// The CPU model. It is empty if unknown, as in format version 1.
    pub cpu: Cow<'a, str>,
    pub simd: Cow<'a, str>,
    pub threads: u32,
}

impl<'a> Provenance<'a> {
    /// This release, on this CPU, in the current rayon pool.
    pub fn current() -> Self {
        let (version, simd) = (concat!("v", env!("CARGO_PKG_VERSION")), InstructionSet::current().name());
        Self::new(version, Some(&CPU_MODEL), simd, rayon::current_num_threads() as u32)
    }

    pub fn new(version: &'a str, cpu: Option<&'a str>, simd: &'a str, threads: u32) -> Self {
        Self { version: version.into(), cpu: cpu.unwrap_or_default().into(), simd: simd.into(), threads }
    }

    pub fn to_static(&self) -> Provenance<'static> {
        let [version, cpu, simd] = [&self.version, &self.cpu, &self.simd].map(|text| text.to_string().into());
        Provenance { version, cpu, simd, threads: self.threads }
    }

    /// Whether both are known to have the same CPU model, instruction set and thread count.
    pub fn is_same_machine(&self, other: &Self) -> bool {
        !self.cpu.is_empty() && (&self.cpu, &self.simd, self.threads) == (&other.cpu, &other.simd, other.threads)
    }

    /// Formats only the parts in which some of `all` differ from `self`.
    pub fn format_difference<'b>(&self, all: impl Iterator<Item = &'b Provenance<'static>>) -> String {
        let (parts, all) = (self.to_parts(), all.map(Provenance::to_parts).collect::<Vec<_>>());
        let differing = (0..parts.len()).filter(|&index| all.iter().any(|other| other[index] != parts[index]));
        differing.map(|index| parts[index].as_str()).collect::<Vec<_>>().join(", ")
    }

    fn to_parts(&self) -> [String; 4] {
        let cpu = if self.cpu.is_empty() { "unknown CPU" } else { &self.cpu };
        [&self.version, cpu, &self.simd, &format_quantity(self.threads.into(), "thread")].map(String::from)
    }
}

impl fmt::Display for Provenance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_parts().join(", "))
    }
}
