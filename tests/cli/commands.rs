//! `run`, `solve`, `gen`, `validate` and `completions`, as users call them.

use std::collections::HashSet;

use crate::common::TestDirectory;
use mazebench::{InstructionSet, Problem};

const SLASH_ANSWERS: &str = "Maze #1:\n2 Cycles; the longest has length 16.\n\nMaze #2:\nThere are no cycles.\n\n";

#[test]
fn run_checks_20000_distinct_cases_by_default() {
    let directory = TestDirectory::new();
    let output =
        directory.run("run").assert_exit_code(0).assert_stdout_contains("10,000").assert_stdout_contains("vs flood");
    let [name] = &directory.list_files("results")[..] else { panic!("one file") };
    assert!(output.stdout.contains(name) && output.stderr.is_empty());
    let rows = directory.read_rows(&format!("results/{name}"));
    assert_eq!(rows.iter().map(|row| &row["case"]).collect::<HashSet<_>>().len(), 20_000);
    assert!(
        rows.len() == 20_000 && rows.iter().all(|row| row["verdict"] == "ok" && row["count"] == row["expected_count"])
    );

    for row in rows.iter().step_by(2501) {
        let input = directory.run(&format!("gen {} --case {}", row["problem"], row["case"])).assert_exit_code(0).stdout;
        directory.run_with_stdin(&format!("solve {} --csv again.csv", row["problem"]), input).assert_exit_code(0);
        let again = &directory.read_rows("again.csv")[0];
        assert!(["width", "height", "count", "largest"].iter().all(|column| again[*column] == row[*column]));
    }
}

#[test]
fn rows_are_independent_of_thread_count_and_instruction_set() {
    let directory = TestDirectory::new();
    let answers = |jobs: usize, level: &str| {
        let mut command = directory.command(&format!("run --cases 3000 --no-check --csv rows.csv -j {jobs}"));
        assert!(command.env("MAZEBENCH_SIMD", level).output().unwrap().status.success());
        let rows = directory.read_rows("rows.csv");
        assert_eq!(
            [&rows[0]["simd"], &rows[0]["threads"], &rows[0]["verdict"]],
            [level, &jobs.to_string(), "unchecked"]
        );
        assert!(rows[0]["expected_count"].is_empty() && rows[0]["reference_ns"].is_empty());
        rows.iter().map(|row| ["case", "count", "largest"].map(|column| row[column].clone())).collect::<Vec<_>>()
    };
    let sets = InstructionSet::available();
    let expected = answers(1, sets[0].name());
    for (jobs, set) in [2, 7, 3, 16].into_iter().zip(sets.iter().cycle()) {
        assert!(answers(jobs, set.name()) == expected, "{jobs} threads, {set}");
    }
    assert_eq!(directory.command("run").env("MAZEBENCH_SIMD", "avx3").output().unwrap().status.code(), Some(2));
}

#[test]
fn run_accepts_several_solvers_and_records_the_best_wall() {
    let directory = TestDirectory::new();
    directory
        .run("run castle-usaco --cases 40 --solver bitset --solver union-find --solver bitset --csv rows.csv")
        .assert_exit_code(0);
    let rows = directory.read_rows("rows.csv");
    assert_eq!(rows.len(), 80);
    assert!(rows.iter().all(|row| !row["wall"].is_empty() && row["wall"] == row["expected_wall"]));
    assert_eq!(
        directory
            .run("run --family spiral --cases 5 --csv -")
            .assert_exit_code(0)
            .assert_stderr_contains("median")
            .stdout
            .lines()
            .count(),
        6
    );
}

#[test]
fn solve_restarts_numbering_in_each_file() {
    let directory = TestDirectory::new();
    directory.write("a.in", Problem::SLASH.sample);
    let output = directory.run_with_stdin("solve slash a.in - --check", Problem::SLASH.sample).assert_exit_code(0);
    assert_eq!((output.stdout, output.stderr), (SLASH_ANSWERS.repeat(2), String::new()));
    assert_eq!(
        directory.run_with_stdin("solve castle", Problem::CASTLE.sample.repeat(2)).assert_exit_code(0).stdout,
        "5\n9\n5\n9\n"
    );
}

#[test]
fn solve_prints_earlier_answers_before_a_parse_error() {
    let directory = TestDirectory::new();
    directory.write("bad.in", Problem::SLASH.sample.replace("0 0\n", "2 1\n/?\n"));
    assert_eq!(
        directory
            .run("solve slash bad.in")
            .assert_exit_code(2)
            .assert_stderr_contains("bad.in:11:2: unexpected character '?'")
            .stdout,
        SLASH_ANSWERS
    );
    directory.run("solve slash missing.in").assert_exit_code(2).assert_stderr_contains("cannot read missing.in");
    directory
        .run_with_stdin("solve slash", "1 1\n/\n0 0\nmore\n")
        .assert_exit_code(0)
        .assert_stderr_contains("5 bytes after the closing `0 0`");
}

#[test]
fn escapes_formula_in_file_name() {
    let directory = TestDirectory::new();
    directory.write("=a,b.in", Problem::CASTLE.sample);
    directory.run("solve castle =a,b.in --csv rows.csv").assert_exit_code(0);
    assert_eq!(directory.read_rows("rows.csv")[0]["case"], "'=a,b.in#1@ebd3e8c166daee90");
}

#[test]
fn usage_errors_name_the_cause_and_create_no_file() {
    let directory = TestDirectory::new();
    for (arguments, expected) in [
        ("run --family spirl", "did you mean \"spiral\"?"),
        ("gen slash --family spiral", "unknown slash family"),
        ("run --suite limts", "did you mean \"limits\"?"),
        ("run --suite nowhere.toml", "cannot read nowhere.toml"),
        ("run --suite tiny --size 3x3", "cannot be used with"),
        ("run --size 1x1", "invalid size 1x1"),
        ("run --size 20001x1", "from 1 to 20000"),
        ("run --density 1.5", "from 0 to 1"),
        ("run --shard 0/2", "I/N"),
        ("run --cases 0", "--cases"),
        ("gen slash --case castle-hall-5x5-s1n0", "invalid slash case id"),
    ] {
        directory.run(arguments).assert_exit_code(2).assert_stderr_contains(expected);
    }
    assert_eq!(directory.list_files("."), [""; 0]);
}

#[test]
fn reads_utf16_suite_with_crlf() {
    let directory = TestDirectory::new();
    let suite =
        "\u{feff}[[workload]]\r\nfamily = \"uniform\"\r\nsize = [\"2x3\", \"4x5\"]\r\ndensity = 1\r\ncases = 2\r\n";
    directory.write("mine.toml", suite.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    directory.run("run --suite mine.toml --csv rows.csv").assert_exit_code(0);
    assert_eq!(directory.read_rows("rows.csv").len(), 8);
    directory.run("run --suite mine.toml --csv mine.toml").assert_exit_code(2).assert_stderr_contains("is an input");
}

#[test]
fn gen_writes_one_case_by_default() {
    let directory = TestDirectory::new();
    let cases = |arguments: &str| {
        directory
            .run_with_stdin("solve slash", directory.run(arguments).assert_exit_code(0).stdout)
            .stdout
            .matches("Maze")
            .count()
    };
    assert_eq!(["gen slash", "gen slash --cases 300", "gen slash --suite tiny"].map(cases), [1, 300, 3210]);
    directory
        .run("gen --list")
        .assert_exit_code(0)
        .assert_stdout_contains("giant-loop")
        .assert_stdout_contains("serpentine")
        .assert_stdout_contains("scaling");
}

#[test]
fn validate_distinguishes_invalid_and_missing_inputs() {
    let directory = TestDirectory::new();
    directory.write("good.in", Problem::CASTLE.sample);
    directory.write("bad.in", Problem::CASTLE.sample.replace('\n', " \n"));
    directory.run("validate castle good.in").assert_exit_code(0).assert_stdout_contains("good.in: valid");
    directory
        .run("validate castle bad.in good.in")
        .assert_exit_code(1)
        .assert_stdout_contains("bad.in:1:2: extra space")
        .assert_stdout_contains("good.in: valid");
    directory.run("validate castle missing.in good.in").assert_exit_code(2).assert_stdout_contains("good.in: valid");
}

#[test]
fn every_command_has_a_help_example_and_completion() {
    let directory = TestDirectory::new();
    let script = directory.run("completions bash").assert_exit_code(0).stdout;
    for command in
        ["run", "solve", "gen", "validate", "stress", "judge", "check", "bench", "report", "show", "completions"]
    {
        directory
            .run(&format!("{command} --help"))
            .assert_exit_code(0)
            .assert_stdout_contains(&format!("\n  mazebench {command} "));
        assert!(script.contains(command));
    }
}

/// Types each line and a tab into an interactive zsh, and prints the line as it was completed.
const ZSH_SCRIPT: &str = r#"
    zmodload zsh/zpty
    zpty shell zsh -f -i
    zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
    zpty -w shell 'save() { print -r -- $BUFFER >> completed; BUFFER= }; zle -N save; bindkey "^B" save; print READY$?'
    zpty -r shell output '*READY0*'
    for line in "$@"; zpty -w -n shell "mazebench $line"$'\t\C-b'
    zpty -w shell 'print DONE$((1))'
    zpty -r shell output '*DONE1*'
"#;

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_flags_after_solvers_and_files() {
    let directory = TestDirectory::new();
    directory.write("_mazebench", directory.run("completions zsh").assert_exit_code(0).stdout);
    directory.write("mine.cpp", "");
    let lines =
        ["stress slash a.cpp --durat", "solve slash a.in b.in --che", "report a.csv --htm", "bench slash a.cpp mi"];
    let mut zsh = assert_cmd::Command::new("zsh");
    zsh.args(["-f", "-c", ZSH_SCRIPT, "zsh"]).args(lines).current_dir(directory.path("."));
    zsh.timeout(std::time::Duration::from_secs(120)).assert().success();
    let completed = directory.read("completed");
    let last_arguments: Vec<_> = completed.lines().filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(last_arguments, ["--duration=", "--check", "--html=", "mine.cpp"]);
}
