//! Sizes, bit planes, answers, verdicts, and the judges' problems as data.

mod answer;
mod answer_text;
mod plane;
mod problem;
mod size;
mod verdict;

pub use answer::{Answer, Goal, Merge, Side, Wall};
pub(crate) use plane::{Plane, hash_planes};
pub use problem::{Header, Item, Kind, Problem, Wording};
pub use size::{MAX_SIDE, Size, SizeError};
pub use verdict::Verdict;
