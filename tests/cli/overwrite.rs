//! Output flags replace only files of their own kind, and reject a bad destination before the job starts.

use mazebench::Problem;

use crate::common::TestDirectory;

/// A job that would not end if it started.
const ENDLESS_JOB: &str = "run --cases 1000000000000";

#[test]
fn replaces_only_an_empty_file_or_one_of_the_same_kind() {
    let directory = TestDirectory::new();
    directory.write("a.in", Problem::SLASH.sample);
    directory.run("run --cases 2 --csv a.csv").assert_exit_code(0);
    let unrelated =
        ["int main() {}\n", "student,grade\nA,1\n", "<!DOCTYPE html><title>Home</title>", "<svg></svg>", "\0\0"];
    for command in [
        "run --cases 1 --csv out",
        "solve slash a.in --csv out",
        "report a.csv --html out",
        "show slash a.in --svg out",
        "stress slash bitset --cases 1 --csv out",
        "bench slash bitset --cases 1 --size 2x2 --csv out",
    ] {
        for content in unrelated {
            directory.write("out", content);
            directory.run(command).assert_exit_code(2).assert_stderr_contains("out exists and is not a mazebench");
            assert_eq!(directory.read("out"), content);
        }
        directory.run(&format!("{command} --force")).assert_exit_code(0);
        directory.run(command).assert_exit_code(0);
        directory.write("out", "");
        directory.run(command).assert_exit_code(0);
        assert!(!directory.read("out").is_empty());
    }
    directory
        .run("report out --html a.csv")
        .assert_exit_code(2)
        .assert_stderr_contains("is not a mazebench report page");
    directory.run("solve slash a.in --csv a.in --force").assert_exit_code(2).assert_stderr_contains("is an input");
    assert_eq!(directory.list_files("."), ["a.csv", "a.in", "out"]);
}

#[test]
#[cfg(unix)]
fn refuses_an_unwritable_destination_before_the_job_starts() {
    let directory = TestDirectory::new();
    std::os::unix::fs::symlink("cycle", directory.path("cycle")).unwrap();
    std::os::unix::fs::symlink("missing/rows.csv", directory.path("link")).unwrap();
    for path in [".", "new/", "new/.", "missing/rows.csv", "cycle", "link", &"x".repeat(300)] {
        directory
            .run(&format!("{ENDLESS_JOB} --csv {path}"))
            .assert_exit_code(2)
            .assert_stderr_contains("cannot write");
    }
    assert_eq!(directory.list_files("."), ["cycle", "link"]);
    directory.run(&format!("run --cases 1 --csv {}", "x".repeat(250))).assert_exit_code(0);
}

#[test]
#[cfg(unix)]
fn follows_dangling_symbolic_links() {
    let directory = TestDirectory::new();
    std::fs::create_dir(directory.path("links")).unwrap();
    for (link, target) in [("links/first", "second"), ("links/second", "../rows.csv"), ("links/tests", "../tests")] {
        std::os::unix::fs::symlink(target, directory.path(link)).unwrap();
    }
    directory.run("run --cases 2 --csv links/first").assert_exit_code(0);
    directory.run("gen slash --out-dir links/tests/").assert_exit_code(0);
    assert!(directory.path("links/first").is_symlink() && directory.path("tests/01.in").is_file());
    assert_eq!(directory.read_rows("rows.csv").len(), 4);
}

/// Where the system allows no mount namespace, only `writes_a_file_in_a_read_only_directory` covers the copy.
#[test]
#[cfg(target_os = "linux")]
fn writes_through_a_bind_mount() {
    let directory = TestDirectory::new();
    directory.write("host.csv", "");
    directory.write("mounted.csv", "");
    let script = "mount --bind host.csv mounted.csv && touch is_mounted && \"$0\" run --cases 2 --csv mounted.csv";
    let mut unshare = std::process::Command::new("unshare");
    unshare.args(["--map-root-user", "--mount", "sh", "-c", script, crate::common::BINARY]);
    let output = unshare.current_dir(directory.path(".")).output();
    if !directory.path("is_mounted").exists() {
        return eprintln!("skipped: cannot create a bind mount: {output:?}");
    }
    assert!(output.unwrap().status.success());
    assert_eq!(directory.read_rows("host.csv").len(), 4);
    assert_eq!(directory.list_files("."), ["host.csv", "is_mounted", "mounted.csv"]);
}

#[test]
#[cfg(unix)]
fn writes_a_file_in_a_read_only_directory() {
    use std::os::unix::fs::PermissionsExt;
    let directory = TestDirectory::new();
    let set_mode = |mode| std::fs::set_permissions(directory.path("."), PermissionsExt::from_mode(mode)).unwrap();
    directory.write("rows.csv", "");
    set_mode(0o500);
    let output = directory.run("run --cases 2 --csv rows.csv");
    set_mode(0o700);
    output.assert_exit_code(0);
    assert_eq!(directory.read_rows("rows.csv").len(), 4);
}
