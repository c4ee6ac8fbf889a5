//! The feedback file of each solver, which mentions no other solver.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::score::Score;
use super::test_set::NamedTest;
use crate::cli::common::explanation::{self, FailedRun};
use crate::cli::common::output::{self, FileKind, Output};
use crate::format::escape_control_characters;

/// The number of failures that are explained in full.
pub const MAX_EXPLAINED_COUNT: usize = 3;
const MAX_INPUT_LINE_COUNT: usize = 80;

/// The destinations of the feedback files, in the order of the solvers.
pub struct FeedbackFiles {
    pub paths: Vec<PathBuf>,
    force: bool,
}

impl FeedbackFiles {
    /// Creates `directory`, and checks that the file of each solver can be written there.
    pub fn prepare(directory: &Path, solvers: &[&str], force: bool, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let names = output::choose_file_names(solvers.iter().copied());
        let paths: Vec<_> = names.iter().map(|name| directory.join(name.with_added_extension("txt"))).collect();
        output::create_directory(directory)?;
        for path in &paths {
            Output::open(path, FileKind::Feedback, force, inputs)?;
        }
        Ok(Self { paths, force })
    }

    /// Writes the file of solver `index`. `details` is its explained failures, or the reason why it did not run.
    pub fn save(&self, index: usize, score: &Score, details: &[u8], tests: &[NamedTest]) -> anyhow::Result<()> {
        let mut text = anstream::StripStream::new(Vec::new());
        writeln!(text, "{} {}\n", FileKind::FEEDBACK_PREFIX, escape_control_characters(&score.solver))?;
        if !score.verdicts.is_empty() {
            writeln!(text, "Passed {} tests.", score.format_passed())?;
        }
        text.write_all(details)?;
        if score.find_first_failure().is_some() {
            writeln!(text, "\n== All tests ==\n")?;
            for (verdict, test) in score.verdicts.iter().zip(tests) {
                writeln!(text, "  {verdict:20}{}", test.name)?;
            }
        }
        Output::open(&self.paths[index], FileKind::Feedback, self.force, &[])?.save(&text.into_inner()).map(drop)
    }
}

/// Writes the cause of one failure with hints, its input, and the expected output beside the actual one.
pub fn write_failure(out: &mut dyn Write, test_name: &str, failure: &FailedRun) -> io::Result<()> {
    writeln!(out, "\n== {test_name}: {} ==\n", failure.run.verdict)?;
    explanation::write_explanation(out, failure)?;
    writeln!(out, "\nInput")?;
    explanation::write_head(out, failure.test.input(), MAX_INPUT_LINE_COUNT)?;
    explanation::write_output(out, failure.test, failure.run)
}
