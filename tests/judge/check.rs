//! `check`.

use mazebench::Problem;

use crate::common::TestDirectory;

#[test]
fn accepts_every_best_wall_where_the_judge_does() {
    let directory = TestDirectory::new();
    directory.write("ioi.in", Problem::CASTLE_IOI.sample);
    directory.write("ioi.out", "5\n9\n4 1 E\n");
    for (wall, code) in [("4 1 E", 0), ("4 2 W", 0), ("3 2 S", 0), ("1 2 E", 1), ("4 1 W", 1), ("0 0 N", 1), ("4 1", 1)]
    {
        directory.run_with_stdin("check castle-ioi ioi.in - ioi.out", format!("5\n9\n{wall}\n")).assert_exit_code(code);
    }
    directory.write("usaco.in", Problem::CASTLE_USACO.sample);
    let check = |output| directory.run_with_stdin("check castle-usaco usaco.in -", output);
    assert_eq!(check("5\n9\n16\n4 1 E\n").assert_exit_code(0).stdout, "ok\n");
    check("5\n9\n16\n4 2 N\n")
        .assert_exit_code(1)
        .assert_stdout_contains("wrong-answer: ")
        .assert_stdout_contains("4 1 E");
    check("5 9 16 4 1 E\n").assert_exit_code(1).assert_stdout_contains("presentation-error: ");
    check("").assert_exit_code(1);
}

#[test]
fn an_invalid_test_is_not_the_solvers_failure() {
    let directory = TestDirectory::new();
    directory.write("good.in", Problem::CASTLE.sample);
    directory.write("bad.in", "4\n7\n11 6\n");
    directory.write("right.out", "5\n9\n");
    directory.write("wrong.out", "5\n8\n");
    for (arguments, expected) in [
        ("bad.in right.out", "bad.in:"),
        ("good.in right.out wrong.out", "the answer file wrong.out disagrees with the reference"),
        ("good.in missing.out", "cannot read missing.out"),
        ("- -", "standard input can be read only once"),
    ] {
        directory.run(&format!("check castle {arguments}")).assert_exit_code(2).assert_stderr_contains(expected);
    }
}

#[test]
#[cfg(unix)]
fn refuses_an_endless_file() {
    let directory = TestDirectory::new();
    directory.write("a.in", Problem::CASTLE.sample);
    directory.run("check castle a.in /dev/zero").assert_exit_code(2).assert_stderr_contains("maximum size of 256 MiB");
}
