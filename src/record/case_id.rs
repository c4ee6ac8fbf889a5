//! References to cases: the `case` column, and the value of `--case`.

use std::fmt;
use std::sync::Arc;

use crate::format::strip_formula_prefix;
use crate::puzzles::Puzzle;
use crate::workload::GeneratedId;

/// The id of a case of any origin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CaseId {
    Generated(GeneratedId),
    File(FileCaseId),
    /// A case of the problem statement's sample input.
    Sample,
}

impl CaseId {
    const SAMPLE: &str = "sample";

    pub fn parse(text: &str) -> Option<Self> {
        let file_id = || FileCaseId::parse(text).map(Self::File);
        let generated_id = || GeneratedId::parse(text).map(Self::Generated);
        (text == Self::SAMPLE).then_some(Self::Sample).or_else(file_id).or_else(generated_id)
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generated(id) => id.fmt(f),
            Self::File(FileCaseId { file_name, number, hash }) => write!(f, "{file_name}#{number}@{hash:016x}"),
            Self::Sample => f.write_str(Self::SAMPLE),
        }
    }
}

/// The id of a case that was read from a file: `FILE#NUMBER@HASH`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileCaseId {
    /// The path as the user gave it, or [`STDIN_NAME`](Self::STDIN_NAME).
    pub file_name: Arc<str>,
    /// The number of the case in the file, from 1.
    pub number: u64,
    /// The [`fingerprint`](Puzzle::fingerprint) of the grid.
    pub hash: u64,
}

impl FileCaseId {
    pub const STDIN_NAME: &str = "<stdin>";

    pub fn new(file_name: impl Into<Arc<str>>, number: u64, grid: &impl Puzzle) -> Self {
        Self { file_name: file_name.into(), number, hash: grid.fingerprint() }
    }

    /// Also accepts the formula prefix that the id has in a CSV file.
    pub fn parse(text: &str) -> Option<Self> {
        let (rest, hash) = text.rsplit_once('@').filter(|(_, hash)| hash.len() == 16)?;
        let (file_name, number) = rest.rsplit_once('#')?;
        Some(Self {
            file_name: strip_formula_prefix(file_name).into(),
            number: number.parse().ok().filter(|&number| number > 0)?,
            hash: u64::from_str_radix(hash, 16).ok()?,
        })
    }

    /// The file as a command-line argument: `-` for standard input.
    pub fn path(&self) -> &str {
        if &*self.file_name == Self::STDIN_NAME { "-" } else { &self.file_name }
    }
}

#[test]
fn parses_what_it_formats() {
    for text in ["sample", "slash-every-2x2-n9", "castle-uniform-9x4-p0.5-s1n3", "a#b@c.in#2@00000000000000ff"] {
        assert_eq!(CaseId::parse(text).unwrap().to_string(), text);
    }
    let expected = FileCaseId { file_name: "=a.in".into(), number: 2, hash: 255 };
    assert_eq!(FileCaseId::parse("'=a.in#2@00000000000000ff"), Some(expected));
    assert_eq!(CaseId::parse("a.in#0@00000000000000ff"), None);
}
