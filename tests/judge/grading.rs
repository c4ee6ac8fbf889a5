//! Scores, the CSV, feedback files and isolation.

use std::fs;

use crate::common::TestDirectory;
use crate::{find_row, judge};

/// Writes castles of one row with 2 to 5 closed modules as `tests/1.in` to `tests/4.in`, with answer files.
fn create_tests() -> TestDirectory {
    let directory = TestDirectory::new();
    fs::create_dir(directory.path("tests")).unwrap();
    for width in 2..=5 {
        directory.write(&format!("tests/{}.in", width - 1), format!("1\n{width}\n{}\n", vec!["15"; width].join(" ")));
        directory.write(&format!("tests/{}.out", width - 1), format!("{width}\n1\n"));
    }
    directory
}

/// Returns a shell script that passes those tests, unless `bug` interferes.
fn format_script(bug: &str) -> String {
    format!("read height; read width\n{bug}\nprintf '%s\\n1\\n' $width\n")
}

#[test]
fn scores_every_test_for_any_number_of_jobs() {
    let directory = create_tests();
    directory.write("right.sh", format_script(""));
    directory.write("odd.sh", format_script("[ $((width % 2)) = 1 ] && width=0"));
    directory.write("late.sh", format_script("[ $width = 4 ] && while :; do :; done; [ $width = 5 ] && exit 3"));
    let arguments = "castle tests 'sh right.sh' 'sh odd.sh' 'sh late.sh' --time-limit 300ms";
    let output = judge(&directory, &format!("{arguments} -j 1")).assert_exit_code(1);
    assert_eq!(find_row(&output, "sh right.sh"), "4/4 ok ....");
    assert_eq!(find_row(&output, "sh odd.sh"), "2/4 wrong-answer 2.in .W.W");
    assert_eq!(find_row(&output, "sh late.sh"), "2/4 time-limit 3.in ..TR");
    assert!(output.stdout.ends_with("Smallest subset found that fails the 2 failing solvers: 4.in\n"), "{output:#?}");
    assert_eq!(judge(&directory, &format!("{arguments} -j 12")).stdout, output.stdout);
}

#[test]
fn records_compile_errors_and_missing_solvers() {
    let directory = create_tests();
    directory.write("broken.c", "int main(void) { return undeclared_name; }\n");
    let output = judge(&directory, "castle tests broken.c bitset missing.c --csv rows.csv --out-dir feedback");
    let output = output.assert_exit_code(2).assert_stderr_contains("missing.c was not run");
    assert_eq!(find_row(&output, "broken.c"), "0/4 compile-error CCCC");
    assert_eq!(find_row(&output, "bitset"), "4/4 ok ....");
    assert_eq!(find_row(&output, "missing.c"), "- not run");
    let rows = directory.read_rows("rows.csv");
    let count_rows = |solver| rows.iter().filter(|row| row["solver"] == solver).count();
    assert_eq!(["broken.c", "bitset", "missing.c"].map(count_rows), [4, 4, 1]);
    assert!(directory.read("feedback/broken.c.txt").contains("undeclared_name"));
    assert!(directory.read("feedback/missing.c.txt").contains("Not run"));
    judge(&directory, "castle tests broken.c").assert_exit_code(1);
}

#[test]
fn feedback_explains_the_first_failures_and_replaces_only_feedback() {
    let directory = create_tests();
    directory.write("a.sh", format_script("width=7$width; printf 'debug \\033[2J' >&2"));
    let arguments = "castle tests 'mine: sh a.sh' --out-dir feedback";
    judge(&directory, arguments).assert_exit_code(1);
    let feedback = directory.read("feedback/mine.txt");
    for expected in ["Passed 0/4 tests", "== 1.in: wrong-answer", "15 15 15 15\n", "| 74", "debug \\u{1b}[2J"] {
        assert!(feedback.contains(expected), "{expected}: {feedback}");
    }
    assert!(!feedback.contains("== 4.in") && !feedback.contains('\u{1b}'), "{feedback}");

    judge(&directory, arguments).assert_exit_code(1);
    directory.write("feedback/mine.txt", "the teacher's notes");
    judge(&directory, arguments).assert_exit_code(2).assert_stderr_contains("--force");
    judge(&directory, "castle tests bitset --csv tests/1.out --force")
        .assert_exit_code(2)
        .assert_stderr_contains("is an input");
    assert_eq!(directory.read("feedback/mine.txt"), "the teacher's notes");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_cannot_read_answers_results_or_another_solver() {
    let directory = create_tests();
    directory.write("right.sh", format_script(""));
    directory.write("public.txt", "readable");
    let root = directory.path("").display().to_string();
    let paths = "public.txt tests/1.out right.sh rows.csv* feedback/*";
    let probe =
        format!("cd '{root}'; for path in {paths}; do cat $path > /dev/null 2>&1 && echo \"opened $path\"; done; exit");
    directory.write("probe.sh", format_script(&probe));
    // The second job finds the results of the first.
    for _ in 0..2 {
        let arguments = "castle tests 'right: sh right.sh' 'probe: sh probe.sh' --csv rows.csv --out-dir feedback";
        judge(&directory, arguments).assert_exit_code(1);
        let text = directory.read("feedback/probe.txt");
        let mut opened = text.lines().filter_map(|line| Some(line.split_once("| opened ")?.1)).peekable();
        assert!(opened.peek().is_some() && opened.all(|path| path == "public.txt"), "{text}");
    }
}

#[test]
#[ignore = "needs g++, Python 3 and Node.js"]
fn grades_thirty_mixed_submissions() {
    let sources = [
        (
            "main.c",
            "#include <stdio.h>\nint main(void) { int h, w; scanf(\"%d %d\", &h, &w); printf(\"%d\\n1\\n\", w + BUG); }",
        ),
        (
            "main.cpp",
            "#include <cstdio>\nint main() { int h, w; scanf(\"%d %d\", &h, &w); printf(\"%d\\n1\\n\", w + BUG); }",
        ),
        ("main.py", "input()\nw = int(input())\nprint(w + BUG)\nprint(1)\n"),
        ("my solver.py", "input()\nw = int(input())\nprint(w + BUG)\nprint(1)\n"),
        (
            "main.js",
            "const w = +require('fs').readFileSync(0, 'utf8').split('\\n')[1];\nconsole.log(`${w + BUG}\\n1`);",
        ),
    ];
    let directory = create_tests();
    let mut solvers = Vec::new();
    for index in 0..30 {
        let (file, source) = sources[index % sources.len()];
        fs::create_dir_all(directory.path(format!("class/student {index:02}"))).unwrap();
        let path = solvers.push_mut(format!("class/student {index:02}/{file}"));
        directory.write(path, source.replace("BUG", ["0", "(w == 3)", "("][index % 3]));
    }
    let arguments = shlex::try_join(solvers.iter().map(String::as_str)).unwrap();
    let output =
        judge(&directory, &format!("castle tests {arguments} --csv grades.csv --out-dir feedback")).assert_exit_code(1);
    assert_eq!(directory.read_rows("grades.csv").len(), 30 * 4);
    let feedback_files = directory.list_files("feedback");
    assert_eq!(feedback_files.len(), 30);
    for (index, (solver, file)) in solvers.iter().zip(feedback_files).enumerate() {
        let expected = ["4/4 ok", "3/4 wrong-answer 2.in .W..", "0/4"][index % 3];
        assert!(find_row(&output, solver).starts_with(expected), "{solver}: {output:#?}");
        let feedback = directory.read(&format!("feedback/{file}"));
        assert!(feedback.starts_with(&format!("mazebench feedback for {solver}\n")));
        assert!(feedback.split("student ").skip(1).all(|rest| rest.starts_with(&format!("{index:02}"))), "{feedback}");
    }
    directory.run("report grades.csv").assert_exit_code(1).assert_stdout_contains("class/student 29/main.js");
}
