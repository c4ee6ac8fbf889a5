//! The judges' formats, as data.

use std::fmt;
use std::time::Duration;

use super::Goal;

/// A puzzle, chosen at run time. [`with_puzzle!`](crate::with_puzzle) turns it into a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// [`Maze`](crate::Maze).
    Slash,
    /// [`Castle`](crate::Castle).
    Castle,
}

impl Kind {
    /// Every puzzle.
    pub const ALL: [Self; 2] = [Self::Slash, Self::Castle];

    /// The problem with the same name as the puzzle.
    pub const fn problem(self) -> &'static Problem {
        match self {
            Self::Slash => Problem::SLASH,
            Self::Castle => Problem::CASTLE,
        }
    }

    /// The prefix of its case ids.
    pub fn name(self) -> &'static str {
        self.problem().name
    }

    /// The puzzle that a case id belongs to.
    pub fn of_id(id: &str) -> Option<Self> {
        let (name, _) = id.split_once('-')?;
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// A puzzle in one judge's format.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its name on the command line and in result files.
    pub name: &'static str,
    /// The judges that use this format.
    pub judge: &'static str,
    /// The puzzle.
    pub kind: Kind,
    /// How a case states its size.
    pub header: Header,
    /// The text after the last case of an input. Empty where the judge gives one case a run.
    pub terminator: &'static str,
    /// The maximum width and height at the judge.
    pub max_side: usize,
    /// How an answer is printed.
    pub wording: Wording,
    /// The input and output files, at a judge that does not use the standard streams.
    pub files: Option<(&'static str, &'static str)>,
    /// The CPU time that a solver gets by default.
    pub time_limit: Duration,
    /// The peak memory that a solver may use by default, in bytes.
    pub memory_limit: u64,
    /// The stack size that a solver gets by default, in bytes.
    pub stack_limit: u64,
    /// Whether the names in [`files`](Self::files) match in any letter case.
    pub ignores_file_name_case: bool,
    /// Whether the last line of the output must end with a newline.
    pub requires_final_newline: bool,
    /// Whether the rows of the judge's own inputs end with a space.
    pub has_trailing_spaces: bool,
    /// Whether the judge's own inputs may pad numbers with spaces to align the columns.
    pub has_aligned_columns: bool,
    /// Whether the statement also allows a [`Header::RowsColumns`] on one line.
    pub allows_one_line_header: bool,
    /// The statement's sample input.
    pub sample: &'static str,
}

/// How a case states its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// `width height` on one line.
    WidthHeight,
    /// Rows, then columns, a line each.
    RowsColumns,
}

/// How an answer is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// `Maze #1:`, a sentence about the cycles, and a blank line.
    Sentence,
    /// These items, a line each.
    Lines(&'static [Item]),
}

/// One line of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// The number of rooms.
    Count,
    /// The largest area.
    Largest,
    /// The largest area after removing one wall.
    Merged,
    /// The best wall by USACO's tie rule.
    Wall,
    /// Any best wall, named from either side. USACO's is printed.
    AnyWall,
}

macro_rules! castle_sample {
    ($header:literal) => {
        concat!($header, "11 6 11 6 3 10 6\n7 9 6 13 5 15 5\n1 10 12 7 13 7 5\n13 11 10 8 10 12 13\n")
    };
}

impl Problem {
    /// Slash Maze.
    pub const SLASH: &'static Self = &Self {
        name: "slash",
        judge: "UVa 705, POJ 1103",
        kind: Kind::Slash,
        header: Header::WidthHeight,
        terminator: "0 0\n",
        max_side: 75,
        wording: Wording::Sentence,
        files: None,
        time_limit: Duration::from_secs(3),
        memory_limit: 256 << 20,
        stack_limit: 8 << 20,
        ignores_file_name_case: false,
        requires_final_newline: false,
        has_trailing_spaces: false,
        has_aligned_columns: false,
        allows_one_line_header: false,
        sample: "6 4\n\\//\\\\/\n\\///\\/\n//\\\\/\\\n\\/\\///\n3 3\n///\n\\//\n\\\\\\\n0 0\n",
    };

    /// The Castle: rooms and the largest.
    pub const CASTLE: &'static Self = &Self {
        name: "castle",
        judge: "POJ 1164, OpenJudge 2815",
        kind: Kind::Castle,
        header: Header::RowsColumns,
        terminator: "",
        max_side: 50,
        wording: Wording::Lines(&[Item::Count, Item::Largest]),
        files: None,
        time_limit: Duration::from_secs(1),
        memory_limit: 64 << 20,
        allows_one_line_header: true,
        sample: castle_sample!("4\n7\n"),
        ..*Self::SLASH
    };

    /// The Castle with the merged area and one particular best wall.
    pub const CASTLE_USACO: &'static Self = &Self {
        name: "castle-usaco",
        judge: "USACO Training",
        header: Header::WidthHeight,
        wording: Wording::Lines(&[Item::Count, Item::Largest, Item::Merged, Item::Wall]),
        files: Some(("castle.in", "castle.out")),
        memory_limit: 16 << 20,
        stack_limit: 1 << 20,
        requires_final_newline: true,
        has_trailing_spaces: true,
        allows_one_line_header: false,
        sample: castle_sample!("7 4\n"),
        ..*Self::CASTLE
    };

    /// The Castle with any best wall.
    pub const CASTLE_IOI: &'static Self = &Self {
        name: "castle-ioi",
        judge: "IOI 1994",
        wording: Wording::Lines(&[Item::Count, Item::Largest, Item::AnyWall]),
        files: Some(("INPUT.TXT", "OUTPUT.TXT")),
        time_limit: Duration::from_secs(30),
        memory_limit: 256 << 20,
        ignores_file_name_case: true,
        has_aligned_columns: true,
        allows_one_line_header: false,
        ..*Self::CASTLE
    };

    /// The Castle with the merged area.
    pub const CASTLE_BOJ: &'static Self = &Self {
        name: "castle-boj",
        judge: "Baekjoon 2234",
        wording: Wording::Lines(&[Item::Count, Item::Largest, Item::Merged]),
        header: Header::WidthHeight,
        memory_limit: 256 << 20,
        allows_one_line_header: false,
        sample: Self::CASTLE_USACO.sample,
        ..*Self::CASTLE
    };

    /// Every problem.
    pub const ALL: [&'static Self; 5] =
        [Self::SLASH, Self::CASTLE, Self::CASTLE_USACO, Self::CASTLE_IOI, Self::CASTLE_BOJ];

    /// The problem of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|problem| problem.name == name)
    }

    /// Whether the answer has one of these lines.
    #[inline]
    pub fn asks_for(&self, items: &[Item]) -> bool {
        matches!(self.wording, Wording::Lines(lines) if lines.iter().any(|line| items.contains(line)))
    }

    /// Whether the judge gives several cases in one input.
    pub fn accepts_multiple_cases(&self) -> bool {
        !self.terminator.is_empty()
    }

    /// Returns the variant of this problem that accepts any best wall, if this one has a tie rule.
    pub(crate) fn without_tie_rule(&self) -> Option<Self> {
        let wording = Wording::Lines(&[Item::Count, Item::Largest, Item::Merged, Item::AnyWall]);
        self.asks_for(&[Item::Wall]).then_some(Self { wording, ..*self })
    }

    /// Whether a case can have more than one correct output.
    pub(crate) fn allows_several_answers(&self) -> bool {
        self.asks_for(&[Item::AnyWall])
    }

    /// The values that the output needs.
    #[inline]
    pub fn goal(&self) -> Goal {
        if self.asks_for(&[Item::Merged, Item::Wall, Item::AnyWall]) { Goal::BestWall } else { Goal::Regions }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Header {
    /// Turns width and height into the header's order, or back.
    pub(crate) fn order<T>(self, (first, second): (T, T)) -> (T, T) {
        match self {
            Self::WidthHeight => (first, second),
            Self::RowsColumns => (second, first),
        }
    }

    pub(crate) fn separator(self) -> u8 {
        match self {
            Self::WidthHeight => b' ',
            Self::RowsColumns => b'\n',
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::WidthHeight => "width, then height",
            Self::RowsColumns => "rows, then columns",
        })
    }
}
