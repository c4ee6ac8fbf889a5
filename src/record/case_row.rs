//! The rows of `run` and `solve`.

use std::borrow::Cow;
use std::fmt;

use super::schema::define_row;
use super::{CsvErrorKind, Provenance, ShortHash};
use crate::generate::Density;
use crate::model::{Answer, Goal, Item, MAX_SIDE, Merge, Problem, Verdict, Wall};

define_row! {
    /// One solver's answer to one case.
    struct CaseRow<'a> {
        required {
            case: Cow<'a, str>,
            problem: &'static Problem,
            family: Cow<'a, str>,
            width: u32,
            height: u32,
            density: Option<Density>,
            solver: Cow<'a, str>,
            count: u32,
            largest: u32,
            merged: Option<u32>,
            wall: Option<Wall>,
            expected_count: Option<u32>,
            expected_largest: Option<u32>,
            expected_merged: Option<u32>,
            expected_wall: Option<Wall>,
            solve_ns: u64,
            reference_ns: Option<u64>,
            verdict: Verdict,
            version: Cow<'a, str>,
            simd: Cow<'a, str>,
            threads: u32,
        }
        optional {
            solver_hash: ShortHash,
            cpu: Cow<'a, str>,
        }
    }
}

impl CaseRow<'_> {
    /// The `family` of a case that was read from a file.
    pub const FILE_FAMILY: &'static str = "file";

    pub fn get_provenance(&self) -> Provenance<'_> {
        Provenance::new(&self.version, self.cpu.as_deref(), &self.simd, self.threads)
    }

    pub fn get_cell_count(&self) -> Result<u32, CsvErrorKind> {
        let check_side = |column, side: u32| match side as usize {
            1..=MAX_SIDE => Ok(side),
            _ => Err(CsvErrorKind::invalid_value(column, side, "in the range 1 to 20000")),
        };
        Ok(check_side("width", self.width)? * check_side("height", self.height)?)
    }

    pub fn get_answer(&self) -> Result<RecordedAnswer, CsvErrorKind> {
        let Self { count, largest, merged, wall, .. } = *self;
        RecordedAnswer { count, largest, merged, wall }.require_items(self.problem, ["merged", "wall"])
    }

    /// Returns the reference's answer and time, or `None` if the row is unchecked.
    pub fn get_reference(&self) -> Result<Option<(RecordedAnswer, u64)>, CsvErrorKind> {
        if self.verdict != Verdict::Ok && self.expected_count.is_none() {
            return Ok(None);
        }
        let answer = RecordedAnswer {
            count: self.expected_count.ok_or(CsvErrorKind::EmptyField("expected_count"))?,
            largest: self.expected_largest.ok_or(CsvErrorKind::EmptyField("expected_largest"))?,
            merged: self.expected_merged,
            wall: self.expected_wall,
        };
        let answer = answer.require_items(self.problem, ["expected_merged", "expected_wall"])?;
        Ok(Some((answer, self.reference_ns.ok_or(CsvErrorKind::EmptyField("reference_ns"))?)))
    }
}

/// The items of an answer that a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecordedAnswer {
    pub count: u32,
    pub largest: u32,
    pub merged: Option<u32>,
    pub wall: Option<Wall>,
}

impl RecordedAnswer {
    pub fn new(problem: &Problem, Answer { count, largest, merge }: Answer) -> Self {
        let wall = merge.filter(|_| asks_for_wall(problem)).map(|merge| merge.wall);
        Self { count, largest, merged: merge.map(|merge| merge.area), wall }
    }

    pub fn to_answer(self) -> Answer {
        let merge = self.merged.zip(self.wall).map(|(area, wall)| Merge { area, wall });
        Answer { count: self.count, largest: self.largest, merge }
    }

    /// Keeps the optional items that `problem` asks for, and fails if the column of one is empty.
    fn require_items(self, problem: &Problem, [merged, wall]: [&'static str; 2]) -> Result<Self, CsvErrorKind> {
        let merged = (problem.goal() == Goal::BestWall).then(|| self.merged.ok_or(CsvErrorKind::EmptyField(merged)));
        let wall = asks_for_wall(problem).then(|| self.wall.ok_or(CsvErrorKind::EmptyField(wall)));
        Ok(Self { merged: merged.transpose()?, wall: wall.transpose()?, ..self })
    }
}

fn asks_for_wall(problem: &Problem) -> bool {
    problem.asks_for(&[Item::Wall, Item::AnyWall])
}

impl fmt::Display for RecordedAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.count, self.largest)?;
        self.merged.map_or(Ok(()), |merged| write!(f, ", {merged}"))?;
        self.wall.map_or(Ok(()), |wall| write!(f, ", {wall}"))
    }
}
