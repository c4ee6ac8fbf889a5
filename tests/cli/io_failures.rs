//! After any signal or I/O error, earlier results are intact and no truncated file has a final name.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::common::{BINARY, TestDirectory};
use mazebench::Problem;
use rustix::process::{Pid, Signal, kill_process};

const ENDLESS_JOB: &str = "run slash --cases 1000000000000 --csv rows.csv";
const EARLIER_RESULT: &str = "case,problem,solver,verdict\n";

fn create_directory_with_result() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("rows.csv", EARLIER_RESULT);
    directory
}

fn find_partial_file(directory: &TestDirectory) -> Option<String> {
    directory.list_files(".").into_iter().find(|name| name.ends_with(".partial"))
}

/// Starts a job that never ends, and waits until it has written rows.
fn start_endless_job(directory: &TestDirectory) -> Child {
    let mut child = directory.create_interruptible_command(ENDLESS_JOB).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_bytes(directory, &mut child, 10_000);
    child
}

/// Waits until the partial file has `bytes` bytes, and asserts that the job is still running.
fn wait_for_bytes(directory: &TestDirectory, child: &mut Child, bytes: u64) {
    while find_partial_file(directory).is_none_or(|name| fs::metadata(directory.path(name)).unwrap().len() < bytes) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// Asserts that the message names a partial file of whole rows.
fn assert_complete_rows(directory: &TestDirectory, message: &[u8]) {
    let name = find_partial_file(directory).unwrap();
    assert!(str::from_utf8(message).unwrap().contains(&name));
    assert!(directory.read(&name).ends_with('\n') && !directory.read_rows(&name).is_empty());
    assert_eq!(directory.read("rows.csv"), EARLIER_RESULT);
}

#[test]
fn interrupt_names_the_partial_file_and_is_raised_again() {
    for signal in [Signal::INT, Signal::TERM] {
        let directory = create_directory_with_result();
        let child = start_endless_job(&directory);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert_complete_rows(&directory, &output.stderr);
    }
}

#[test]
fn ignored_signals_stay_ignored() {
    let directory = TestDirectory::new();
    let script = format!("trap '' HUP INT; exec \"$0\" {ENDLESS_JOB} --no-check");
    let mut child = Command::new("sh").args(["-c", &script, BINARY]).current_dir(directory.path(".")).spawn().unwrap();
    wait_for_bytes(&directory, &mut child, 10_000);
    for signal in [Signal::HUP, Signal::INT] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    let written = fs::metadata(directory.path(find_partial_file(&directory).unwrap())).unwrap().len();
    wait_for_bytes(&directory, &mut child, written + 3_000_000);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::KILL.as_raw()));
}

#[test]
fn sigkill_leaves_only_a_partial_file() {
    let directory = create_directory_with_result();
    let mut child = start_endless_job(&directory);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(directory.list_files("."), ["rows.csv".into(), find_partial_file(&directory).unwrap()]);
    assert_eq!(directory.read("rows.csv"), EARLIER_RESULT);
}

/// A limit on file size fails a write halfway, as a full disk does.
#[test]
fn failed_write_keeps_complete_rows() {
    let directory = create_directory_with_result();
    let script = format!("trap '' XFSZ; ulimit -f 4000; exec \"$0\" {ENDLESS_JOB}");
    let output = Command::new("sh").args(["-c", &script, BINARY]).current_dir(directory.path(".")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_complete_rows(&directory, &output.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn full_stdout_is_an_error() {
    for arguments in ["gen slash", "run --cases 1 --csv -", "run --cases 1", "completions zsh"] {
        let full = fs::File::create("/dev/full").unwrap();
        assert_eq!(
            TestDirectory::new().command(arguments).stdout(full).output().unwrap().status.code(),
            Some(2),
            "{arguments}"
        );
    }
}

/// A regular file at the directory's path fails even for root.
#[test]
fn unwritable_directory_fails_before_the_job_starts() {
    let directory = TestDirectory::new();
    directory.write("results", "");
    directory
        .run("run --cases 1000000000000")
        .assert_exit_code(2)
        .assert_stderr_contains("cannot create the directory results");
    directory
        .run("run --cases 1000000000000 --csv results/rows.csv")
        .assert_exit_code(2)
        .assert_stderr_contains("cannot write results/rows.csv");
    directory
        .run("gen slash --out-dir results")
        .assert_exit_code(2)
        .assert_stderr_contains("cannot create the directory results");
}

#[test]
fn broken_pipe_ends_the_job_silently() {
    for arguments in ["gen slash --cases 1000000000000", "run --cases 1000000000000 --csv -"] {
        let directory = TestDirectory::new();
        let mut child = directory.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn parse_error_keeps_the_previous_result() {
    let directory = create_directory_with_result();
    let output = directory.run_with_stdin("solve slash --csv rows.csv", "1 1\n/\n1 1\n?").assert_exit_code(2);
    assert_complete_rows(&directory, output.stderr.as_bytes());
}

#[test]
fn output_never_replaces_an_input() {
    let directory = TestDirectory::new();
    directory.write("a.in", Problem::SLASH.sample);
    symlink("a.in", directory.path("link")).unwrap();
    directory.run("solve slash a.in --csv link").assert_exit_code(2).assert_stderr_contains("is an input");
    let status =
        directory.command("solve slash --csv ./a.in").stdin(fs::File::open(directory.path("a.in")).unwrap()).output();
    assert_eq!(status.unwrap().status.code(), Some(2));
    assert_eq!(directory.read("a.in"), Problem::SLASH.sample);
}

#[test]
fn replacing_a_file_preserves_symlink_and_permissions() {
    let directory = create_directory_with_result();
    fs::set_permissions(directory.path("rows.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("rows.csv", directory.path("link")).unwrap();
    directory.run("run --cases 2 --csv link").assert_exit_code(0);
    assert!(directory.path("link").is_symlink() && directory.read_rows("rows.csv").len() == 4);
    assert_eq!(fs::metadata(directory.path("rows.csv")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn concurrent_runs_get_distinct_result_files() {
    let directory = TestDirectory::new();
    let runs: Vec<_> =
        (0..4).map(|_| directory.command("run --cases 1").stdout(Stdio::null()).spawn().unwrap()).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(directory.list_files("results").iter().filter(|name| name.ends_with(".csv")).count(), 4);
}
