//! The scores of all solvers, and the text that shows them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::test_set::{NamedTest, find_duplicates};
use crate::format::{TextTable, escape_control_characters, format_quantity};
use crate::judge::find_smallest_subset;
use crate::model::Verdict;

pub struct Score {
    pub solver: String,
    /// The verdict of each test. Empty for a solver that could not be run.
    pub verdicts: Vec<Verdict>,
}

impl Score {
    /// Formats the number of passed tests: `38/40`.
    pub fn format_passed(&self) -> String {
        let passed_count = self.verdicts.iter().filter(|verdict| !verdict.is_failure()).count();
        format!("{passed_count}/{}", self.verdicts.len())
    }

    pub fn find_first_failure(&self) -> Option<usize> {
        self.verdicts.iter().position(|verdict| verdict.is_failure())
    }

    fn format_row(&self, tests: &[NamedTest]) -> [String; 5] {
        let solver = escape_control_characters(&self.solver).into_owned();
        let (verdict, test) = match self.find_first_failure().map(|index| (self.verdicts[index], &tests[index].name)) {
            _ if self.verdicts.is_empty() => {
                return [solver, "-".into(), "not run".into(), String::new(), String::new()];
            }
            Some((verdict @ Verdict::CompileError, _)) => (verdict, String::new()),
            Some((verdict, name)) => (verdict, name.clone()),
            None => (Verdict::Ok, String::new()),
        };
        let groups: Vec<String> = self.verdicts.chunks(10).map(|group| group.iter().map(to_symbol).collect()).collect();
        [solver, self.format_passed(), verdict.to_string(), test, groups.join(" ")]
    }
}

/// Returns `.` for a passed test, or else the capital initial of the verdict, which is unique.
fn to_symbol(verdict: &Verdict) -> char {
    if verdict.is_failure() { char::from(verdict.name().as_bytes()[0].to_ascii_uppercase()) } else { '.' }
}

pub fn write_table(out: &mut dyn Write, scores: &[Score], tests: &[NamedTest]) -> io::Result<()> {
    let range = format!("{} to {}", tests[0].name, tests[tests.len() - 1].name);
    let mut table = TextTable::new(5, ["solver", "passed", "verdict", "first failure", &range]);
    table.rows.extend(scores.iter().map(|score| score.format_row(tests).into()));
    let verdicts: BTreeSet<_> = scores.iter().flat_map(|score| &score.verdicts).collect();
    let legend: Vec<_> = verdicts.into_iter().map(|verdict| format!("{} {verdict}", to_symbol(verdict))).collect();
    writeln!(out, "{}\n\n{}", table.without_empty_columns(), legend.join("   "))
}

/// Writes what a problem setter needs to know about the tests themselves.
pub fn write_test_analysis(out: &mut dyn Write, scores: &[Score], tests: &[NamedTest]) -> io::Result<()> {
    let has_run = |score: &&Score| score.verdicts.first().is_some_and(|&verdict| verdict != Verdict::CompileError);
    let failing: Vec<_> = scores.iter().filter(has_run).filter(|score| score.find_first_failure().is_some()).collect();
    if !failing.is_empty() {
        let list_failures = |index: usize| failing.iter().map(|score| score.verdicts[index].is_failure()).collect();
        let failures: Vec<Vec<bool>> = (0..tests.len()).map(list_failures).collect();
        let subset = find_smallest_subset(&failures, |index| tests[index].test.input().len());
        let names: Vec<_> = subset.iter().map(|&index| tests[index].name.as_str()).collect();
        let solvers = format_quantity(failing.len() as u64, "failing solver");
        writeln!(out, "Smallest subset found that fails the {solvers}: {}", names.join(", "))?;
    }
    find_duplicates(tests).iter().try_for_each(|names| writeln!(out, "Duplicate tests: {}", names.join(", ")))
}
