//! Missing shards and truncated files.

use mazebench::Problem;
use mazebench::report::Report;

use crate::{TestDirectory, create_run_directory};

fn is_complete(lines: &[&str]) -> bool {
    let mut report = Report::default();
    report.read("a.csv", lines.concat().as_bytes()).unwrap();
    report.is_complete()
}

fn find_rerun(report: &str) -> &str {
    report.lines().find_map(|line| line.strip_prefix("  rerun: mazebench ")).unwrap()
}

#[test]
fn names_a_missing_shard_with_the_command_that_reruns_it() {
    let directory = TestDirectory::new();
    // The spelling and the order of the flags differ between the shards.
    directory.run("run --cases 20 --size 3x3 --shard 1/4 --csv 1.csv").assert_exit_code(0);
    directory.run("run --csv=2.csv --shard=2/4 --size=3x3 --cases=20").assert_exit_code(0);
    directory.run("run --shard 4/4 --cases 20 --size 3x3 --seed 1 --csv 4.csv").assert_exit_code(0);
    for format in ["--markdown", "--html -", ""] {
        directory
            .run(&format!("report 1.csv 2.csv 4.csv {format}"))
            .assert_exit_code(1)
            .assert_stdout_contains("shard 3/4 of the job in 1.csv is missing")
            .assert_stdout_contains("Incomplete results: 0 failures in 30 cases.")
            .assert_stdout_contains("--shard 3/4 --csv ");
    }
    let report = directory.run("report 1.csv 2.csv 4.csv --allow-partial").assert_exit_code(0).stdout;
    let rerun = find_rerun(&report);
    directory.run(rerun).assert_exit_code(0);
    directory
        .run(&format!("report 1.csv 2.csv 4.csv {}", rerun.rsplit(' ').next().unwrap()))
        .assert_exit_code(0)
        .assert_stdout_contains("No failures in 40 cases.");
}

#[test]
fn shards_of_different_jobs_do_not_complete_each_other() {
    let directory = TestDirectory::new();
    for command in ["run slash", "bench slash bitset --repeats 3", "stress slash bitset"] {
        for (name, flags) in [("a", "1/2"), ("b", "2/2"), ("c", "2/2 --seed 2")] {
            directory
                .run(&format!("{command} --cases 8 --size 3x3 --shard {flags} --csv {name}.csv"))
                .assert_exit_code(0);
        }
        directory.run("report a.csv b.csv").assert_exit_code(0);
        directory
            .run("report a.csv c.csv")
            .assert_exit_code(1)
            .assert_stdout_contains("shard 2/2 of the job in a.csv")
            .assert_stdout_contains("shard 1/2 of the job in c.csv");
    }
}

#[test]
fn a_shard_can_be_split_further() {
    let directory = TestDirectory::new();
    for (name, shard) in [("a", "1/2"), ("b", "2/4"), ("c", "4/4")] {
        directory.run(&format!("run slash --cases 8 --shard {shard} --csv {name}.csv")).assert_exit_code(0);
    }
    directory.run("report a.csv b.csv c.csv").assert_exit_code(0);
    directory.run("report a.csv b.csv").assert_exit_code(1);
}

#[test]
fn detects_a_cut_at_any_row_boundary_in_any_row_order() {
    let directory = TestDirectory::new();
    directory.write("a.in", Problem::SLASH.sample);
    for command in [
        "run --cases 3",
        "solve slash a.in a.in",
        "stress slash bitset flood --cases 30",
        "bench slash bitset flood --input a.in --repeats 3",
        "judge slash . bitset flood --no-sandbox",
    ] {
        directory.run(&format!("{command} --csv a.csv")).assert_exit_code(0);
        let text = directory.read("a.csv");
        let original: Vec<_> = text.split_inclusive('\n').collect();
        let (mut reversed, mut sorted) = (original.clone(), original.clone());
        reversed[1..].reverse();
        sorted[1..].sort_unstable();
        for lines in [original, reversed, sorted] {
            assert!(is_complete(&lines), "{command}");
            for index in 1..lines.len() {
                let (head, tail) = (&lines[..index], &lines[index + 1..]);
                assert!(!is_complete(head), "{command}: {index}");
                // A copy of the other rows does not make up for a missing one.
                assert!(!is_complete(&[head, tail, head, tail].concat()), "{command}: {index}");
            }
        }
    }
}

#[test]
fn a_rerun_replaces_a_truncated_file() {
    let directory = create_run_directory();
    directory.write("cut.csv", directory.read("run.csv").split_inclusive('\n').take(31).collect::<String>());
    let output = directory.run("report cut.csv").assert_exit_code(1);
    let output = output.assert_stdout_contains("cut.csv has 30 of its 80 rows");
    assert!(find_rerun(&output.stdout).starts_with("run --cases 40 --size 1-12x1-12 --csv "));
    directory.run("run --cases 40 --size 1-12x1-12 --csv run.csv").assert_exit_code(0);
    directory.run("report cut.csv run.csv").assert_exit_code(0).assert_stdout_contains("a complete rerun");
}

#[test]
fn a_file_without_rows_is_incomplete_unless_its_shard_is_empty() {
    let directory = TestDirectory::new();
    for number in [1, 2] {
        directory.run(&format!("run slash --cases 1 --shard {number}/2 --csv {number}.csv")).assert_exit_code(0);
    }
    directory.run("report 2.csv").assert_exit_code(1).assert_stdout_contains("2.csv has a header and no rows");
    directory.run("report 1.csv 2.csv").assert_exit_code(0);
    directory.run("report 1.csv").assert_exit_code(0);
}

#[test]
fn a_partial_file_of_version_1_is_incomplete() {
    let directory = TestDirectory::new();
    directory.write("run.csv.a1B2c3.partial", include_str!("../fixtures/format-1/run.csv"));
    directory.run("report run.csv.a1B2c3.partial").assert_exit_code(1).assert_stdout_contains("did not finish");
}

#[test]
fn lists_only_the_first_of_billions_of_missing_shards() {
    let directory = TestDirectory::new();
    directory.run("run slash --cases 4000000000 --size 2x2 --shard 1/4000000000 --csv a.csv").assert_exit_code(0);
    let output = directory.run("report a.csv").assert_exit_code(1).assert_stdout_contains("more shards");
    assert_eq!(output.stdout.matches("rerun:").count(), 20);
}

#[test]
#[cfg(unix)]
fn slurm_script_in_the_docs_reruns_one_shard_of_the_whole_job() {
    let script = include_str!("../../docs/sharding.md").split("```").find(|block| block.contains("#SBATCH")).unwrap();
    let script = script.strip_prefix("sh").unwrap().replace("mazebench", "\"$0\"").replace("100000", "16");
    let directory = TestDirectory::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, crate::common::BINARY]).current_dir(directory.path(""));
    // These are the variables of `sbatch --array=3`.
    shell.envs([("SLURM_ARRAY_TASK_ID", "3"), ("SLURM_ARRAY_TASK_COUNT", "1"), ("SLURM_CPUS_PER_TASK", "1")]);
    assert!(shell.output().unwrap().status.success());
    let row = &directory.read_rows("shard-3.csv")[0];
    assert_eq!([&row["shard"], &row["shard_count"]], ["3", "8"]);
}
