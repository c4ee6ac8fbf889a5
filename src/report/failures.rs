//! The failures in result files, with the commands that reproduce them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::BuildHasher;

use crate::format::format_quantity;
use crate::model::{Problem, Verdict};
use crate::puzzles::Solver;
use crate::record::{CaseId, Excerpt, InputSummary, ProgramRow, RecordedAnswer, ReplayCommand, RunOutcome, SolverId};

const MAX_LISTED_MISMATCHES: usize = 20;

#[derive(Default)]
pub(super) struct Failures {
    listed: Vec<Mismatch>,
    /// The hashes of all mismatches, so that one that is in two files counts once.
    mismatches: HashSet<u64>,
    /// The most informative failure of each problem, solver and outcome.
    runs: BTreeMap<(&'static str, SolverId, RunOutcome), ProgramFailure>,
}

/// A row of `run` or `solve` that has a failing verdict, or that another answer contradicts.
pub(super) struct Mismatch {
    pub problem: &'static Problem,
    pub case: String,
    pub solver: String,
    pub verdict: Verdict,
    pub answer: RecordedAnswer,
    /// The other answer, and its source.
    pub other: Option<(RecordedAnswer, String)>,
    pub location: String,
}

/// The runs of a program that have one failing outcome.
pub(super) struct ProgramFailure {
    problem: &'static Problem,
    solver: SolverId,
    /// The solver as a command-line argument.
    argument: String,
    outcome: RunOutcome,
    input: InputSummary,
    excerpts: Vec<(&'static str, String)>,
    location: String,
    /// The number of rows with a run.
    run_count: u64,
}

/// A failure as text.
pub(super) struct FailureDescription<'a> {
    /// A verdict, or `disagreement`.
    pub label: &'static str,
    /// The file and line.
    pub location: &'a str,
    pub text: String,
    /// Lines of output, each with a caption.
    pub excerpts: &'a [(&'static str, String)],
    pub replay: ReplayCommand,
    pub problem: &'static Problem,
    /// The id of the case, if the input has only one.
    pub case: Option<CaseId>,
}

impl Failures {
    pub fn add_mismatch(&mut self, mismatch: Option<Mismatch>) {
        let Some(Mismatch { problem, case, solver, answer, .. }) = &mismatch else { return };
        let is_new = self.mismatches.insert(self.mismatches.hasher().hash_one((problem.name, case, solver, answer)));
        self.listed.extend(mismatch.filter(|_| is_new && self.listed.len() < MAX_LISTED_MISMATCHES));
    }

    pub fn add_run(&mut self, failure: Option<ProgramFailure>) {
        let Some(mut failure) = failure else { return };
        let key = (failure.problem.name, failure.solver.clone(), failure.outcome);
        if let Some(known) = self.runs.remove(&key) {
            // On a tie the later input wins, because it is the one that `stress` saved.
            let get_rank = |failure: &ProgramFailure| (failure.excerpts.is_empty(), failure.input.cell_count);
            let run_count = known.run_count + failure.run_count;
            failure = ProgramFailure { run_count, ..std::cmp::min_by_key(failure, known, get_rank) };
        }
        self.runs.insert(key, failure);
    }

    pub fn count(&self) -> u64 {
        (self.mismatches.len() + self.runs.len()) as u64
    }

    /// Describes the listed failures. `solvers` holds all programs in the files.
    pub fn iterate_descriptions(&self, solvers: &BTreeSet<SolverId>) -> impl Iterator<Item = FailureDescription<'_>> {
        self.listed.iter().map(Mismatch::describe).chain(self.runs.values().map(|failure| failure.describe(solvers)))
    }

    pub fn format_unlisted(&self) -> Option<String> {
        let count = (self.mismatches.len() - self.listed.len()) as u64;
        (count > 0).then(|| format!("And {}.", format_quantity(count, "more failure")))
    }
}

impl Mismatch {
    fn describe(&self) -> FailureDescription<'_> {
        let Self { problem, case, solver, verdict, answer, other, location } = self;
        let other = other.as_ref().map(|(answer, source)| format!("; {source} returned {answer}")).unwrap_or_default();
        let id = CaseId::parse(case);
        let replay = match &id {
            Some(id) => ReplayCommand::for_case(problem, Solver::named(solver), id),
            None => ReplayCommand::new("run", problem).option("--case", case),
        };
        let label = if verdict.is_failure() { verdict.name() } else { "disagreement" };
        let text = format!("{solver} returned {answer} for {case}{other}");
        FailureDescription { label, location, text, excerpts: &[], replay, problem, case: id }
    }
}

impl ProgramFailure {
    pub fn new(row: &ProgramRow, solver: SolverId, location: String) -> Self {
        let message_caption = match row.verdict {
            RunOutcome::Verdict(Verdict::CompileError) => "compiler output",
            RunOutcome::NotRun => "reason",
            _ => "standard error",
        };
        let format = |excerpt: &Option<Excerpt>| excerpt.as_ref().map(Excerpt::to_string);
        let expected = format(&row.expected_output);
        let actual = format(&row.actual_output).or(expected.as_ref().map(|_| "(none)".into()));
        let excerpts =
            [("expected output", expected), ("actual output", actual), (message_caption, format(&row.message))];
        Self {
            problem: row.problem,
            solver,
            argument: row.solver_argument.as_ref().unwrap_or(&row.solver).to_string(),
            outcome: row.verdict,
            input: row.get_input(),
            excerpts: excerpts.into_iter().filter_map(|(caption, text)| Some((caption, text?))).collect(),
            location,
            run_count: row.wall_ns.is_some().into(),
        }
    }

    fn describe(&self, solvers: &BTreeSet<SolverId>) -> FailureDescription<'_> {
        let Self { problem, argument, input, excerpts, location, .. } = self;
        let needs_multi = input.case_count > 1 && !problem.accepts_multiple_cases();
        let replay = ReplayCommand::for_input(problem, argument, input).arguments(needs_multi.then_some("--multi"));
        let solver = self.solver.format_among(solvers);
        let mut cases = input.first_case.as_ref().map(CaseId::to_string).unwrap_or_default();
        if input.case_count > 1 {
            cases = format!("{} from {cases}", format_quantity(input.case_count, "case"));
        }
        let text = match self.run_count {
            0 if self.outcome == RunOutcome::NotRun => format!("{solver} could not be run on {problem}"),
            0 => format!("{solver} fails {problem} before its first run"),
            1 => format!("{solver} fails {problem} on {cases}"),
            count => format!("{solver} fails {problem} on {cases}, and in {}", format_quantity(count - 1, "other run")),
        };
        let case = input.first_case.clone().filter(|_| input.case_count == 1 && self.run_count > 0);
        FailureDescription { label: self.outcome.name(), location, text, excerpts, replay, problem, case }
    }
}
