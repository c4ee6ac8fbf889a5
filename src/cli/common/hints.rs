//! The table of likely causes of a failing run.

use memchr::memmem;

use super::explanation::{FailedRun, LINE_WIDTH};
use crate::format::format_memory;
use crate::model::{Problem, Verdict};
use crate::runner::{CASES_PER_TIME_LIMIT, Exit, InputLayout, Limit, SANDBOX_HINT, truncate_line};

/// Returns its text if it applies to the failure.
type Hint = fn(&FailedRun) -> Option<String>;

/// In the order of printing: from the most specific cause to general advice.
const HINTS: [Hint; 13] = [
    |failure| failure.run.is_access_denied.then(|| SANDBOX_HINT.into()),
    |failure| failure.find_warnings().next().map(quote_warning),
    |failure| failure.find_warnings().nth(1).map(quote_warning),
    |failure| {
        let text = "Python's recursion limit was reached; raise it with sys.setrecursionlimit, or use a loop";
        failure.has_recursion_error().then(|| text.into())
    },
    |failure| {
        let stack = failure.run.limits.stack;
        // An uncaught error in another Java thread leaves the exit code at 0.
        let has_overflowed = failure.run.may_have_overflowed(stack) || failure.has_in_stderr("StackOverflowError");
        (has_overflowed && !failure.has_recursion_error()).then(|| {
            format!("possible stack overflow: the stack size is {} (--stack-limit)", format_memory(stack >> 10))
        })
    },
    |failure| {
        let FailedRun { test, run, .. } = failure;
        let has_exit_code = run.verdict == Verdict::RuntimeError && matches!(run.measurement.exit, Exit::Code(_));
        let text = match failure.has_void_main() {
            true => "`void main` leaves the exit code undefined; declare `int main` and return 0",
            false if test.check_output(&run.output) == Verdict::Ok => {
                "the output is correct, but the exit code must be 0"
            }
            false => return None,
        };
        has_exit_code.then(|| text.into())
    },
    |failure| {
        let (FailedRun { setup, run, .. }, is_blank) = (failure, |text: &[u8]| text.trim_ascii().is_empty());
        let ((_, name), stdout) = (setup.problem.files?, run.ignored_stdout.as_ref()?);
        (run.verdict == Verdict::WrongAnswer && is_blank(&run.output)).then(|| match is_blank(stdout) {
            true => format!("{name} was empty; flush or close the file before the program exits"),
            false => {
                format!("{name} was empty, and the text went to standard output, which is ignored if that file exists")
            }
        })
    },
    |failure| {
        let source = failure.program.source_text().filter(|_| failure.run.output.is_empty())?;
        let mut problems = Problem::ALL.into_iter().filter(|problem| problem.files != failure.setup.problem.files);
        problems.find_map(|problem| {
            let (name, _) = problem.files.filter(|(name, _)| source.contains(name))?;
            Some(format!("the source names {name}, which exists only for the problem {problem}"))
        })
    },
    |failure| {
        let text =
            "the tie rule: among the best walls, take the westernmost module, then the southernmost, then N before E";
        failure.test.violates_only_tie_rule(&failure.run.output).then(|| text.into())
    },
    |failure| {
        // The integer parsers of Python, Java, C#, Rust and Go, given an empty token.
        let markers = ["invalid literal for int", "FormatException", "ParseIntError", "strconv."];
        let has_trailing_spaces = InputLayout::detect(failure.setup.problem, failure.test.input()).has_trailing_spaces;
        let text =
            "splitting a row at single spaces gives an empty last token, because this judge's rows end with a space";
        (has_trailing_spaces && markers.iter().any(|marker| failure.has_in_stderr(marker))).then(|| text.into())
    },
    |failure| {
        let text = format!("one time limit covers {CASES_PER_TIME_LIMIT} cases of the judge's maximum size");
        (failure.run.exceeded == Some(Limit::Time) && failure.test.case_count() > 1 && !failure.is_flaky)
            .then_some(text)
    },
    |failure| {
        let text = "another run on this input passed; check for uninitialised memory, a data race or a random seed";
        failure.is_flaky.then(|| text.into())
    },
    |failure| {
        let has_crashed = failure.run.verdict == Verdict::RuntimeError && !failure.run.is_access_denied;
        let is_suspect =
            has_crashed && !failure.has_void_main() || failure.is_flaky || failure.find_warnings().next().is_some();
        let text = "--sanitize reports undefined behaviour and invalid memory accesses with their line numbers";
        (failure.is_c_or_cpp() && is_suspect && !failure.setup.sanitize).then(|| text.into())
    },
];

/// Returns the hints that apply to `failure`, each as one line that is safe for a terminal.
pub fn find_hints(failure: &FailedRun) -> Vec<String> {
    HINTS.iter().filter_map(|hint| hint(failure)).collect()
}

fn quote_warning(warning: &str) -> String {
    // The start is a path of any length, and the end names the warning.
    let start = warning.ceil_char_boundary(warning.len().saturating_sub(LINE_WIDTH));
    format!("the compiler warned: {}", truncate_line(&warning.as_bytes()[start..], LINE_WIDTH))
}

impl FailedRun<'_> {
    fn has_in_stderr(&self, text: &str) -> bool {
        memmem::find(&self.run.stderr, text.as_bytes()).is_some()
    }

    fn has_recursion_error(&self) -> bool {
        self.has_in_stderr("maximum recursion depth exceeded")
    }

    fn is_c_or_cpp(&self) -> bool {
        matches!(self.program.language(), Some("c" | "cpp"))
    }

    fn has_void_main(&self) -> bool {
        let source = self.program.source_text().filter(|_| self.is_c_or_cpp()).unwrap_or_default();
        let is_void = |(index, _)| source[..index].trim_end().ends_with("void");
        source.match_indices("main").any(is_void)
    }

    /// Returns the compiler's warnings about undefined behaviour, those that most often cause a failure first.
    fn find_warnings(&self) -> impl Iterator<Item = &str> {
        const FLAGS: [&str; 9] = [
            "[-Wreturn-type",
            "[-Wreturn-mismatch",
            "[-Waggressive-loop-optimizations",
            "[-Warray-bounds",
            "[-Wstringop-overflow",
            "[-Wuninitialized",
            "[-Wreturn-local-addr",
            "[-Wformat",
            "[-Wmaybe-uninitialized",
        ];
        let warnings = if self.run.verdict > Verdict::PresentationError { self.program.warnings() } else { "" };
        FLAGS.into_iter().flat_map(|flag| warnings.lines().filter(move |line| line.contains(flag)))
    }
}
