//! What the sandbox denies, and what keeps working in it. Every target is a file, listener or process of the test's own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use mazebench::runner::Setup;
use mazebench::{Problem, Verdict};

use crate::job_directory::{JobDirectory, RIGHT_C};
use crate::{create_setup, run_script};

/// Returns from the test on a kernel without Landlock.
macro_rules! require_sandbox {
    () => {
        if !create_setup(Problem::CASTLE).is_sandboxed {
            return eprintln!("skipped: this kernel has no sandbox");
        }
    };
}

/// A script that passes only if `command` succeeds.
fn create_script(command: &str) -> String {
    format!("#!/bin/sh\n{command} || exit 1\necho 5; echo 9")
}

/// Asserts that the solver `arguments` fails in the sandbox and passes without it.
#[track_caller]
fn assert_denied(directory: &JobDirectory, prefix: &str, arguments: &str) {
    directory.stress_with(prefix, arguments).assert_exit_code(1);
    directory.stress_with(prefix, &format!("--no-sandbox {arguments}")).assert_exit_code(0);
}

#[test]
fn solver_changes_no_file_outside_its_directory() {
    require_sandbox!();
    let directory = JobDirectory::new(&[("grades", "mine")]);
    let (work, grades) = (directory.path("work"), directory.path("work/grades"));
    let describe = || fs::metadata(&grades).map(|m| (m.len(), m.permissions().mode(), m.modified().unwrap())).unwrap();
    let before = describe();
    for command in ["echo >", "echo >>", "truncate -s 0", "rm", "chmod 0", "touch -d 2001-01-01", "ln -t .", "mv -t ."]
    {
        let run = run_script(&format!("{command} {}", grades.display()), &create_setup(Problem::CASTLE));
        assert_eq!((run.verdict, describe()), (Verdict::RuntimeError, before), "{command}");
    }
    let run = run_script(&format!("mkdir {}/new", work.display()), &create_setup(Problem::CASTLE));
    assert!(run.is_access_denied && !work.join("new").exists());
}

#[test]
fn solver_uses_its_own_directory_and_streams() {
    let script = "mkdir a b && echo 5 >a/x && mv a/x b && cat b/x >/dev/stdout && echo 9 >$(mktemp) && cat tmp.* \
                  && head -c 1 /dev/urandom >/dev/null && { sleep 600 & kill $!; }";
    assert_eq!(run_script(script, &create_setup(Problem::CASTLE)).verdict, Verdict::Ok);
}

#[test]
fn inherited_descriptor_is_closed() {
    let directory = JobDirectory::new(&[("a", &create_script("echo changed >&7"))]);
    directory.stress("a 7>grades").assert_exit_code(1);
    assert_eq!(directory.read("work/grades"), "");
}

#[test]
fn solver_opens_no_connection() {
    require_sandbox!();
    let source = r#"
        #include <arpa/inet.h>
        #include <stdio.h>
        #include <string.h>
        #include <sys/un.h>
        int main(void) {
        #ifdef PORT
            struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(PORT)};
            address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        #else
            struct sockaddr_un address = {.sun_family = AF_UNIX};
            strcpy(address.sun_path, "SOCKET_PATH");
        #endif
            struct sockaddr *generic = (struct sockaddr *)&address;
            if (connect(socket(generic->sa_family, TYPE, 0), generic, sizeof address) == 0) puts("5\n9");
            return 0;
        }"#;
    let directory = JobDirectory::new(&[]);
    let tcp_listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp_socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix_listener = UnixListener::bind(directory.path("socket")).unwrap();
    directory.add_file("a.c", &source.replace("SOCKET_PATH", directory.path("socket").to_str().unwrap()));
    let [tcp_port, udp_port] = [tcp_listener.local_addr(), udp_socket.local_addr()].map(|a| a.unwrap().port());
    assert_denied(&directory, "", &format!("'a.c -DTYPE=SOCK_STREAM -DPORT={tcp_port}'"));
    assert_denied(&directory, "", &format!("'a.c -DTYPE=SOCK_DGRAM -DPORT={udp_port}'"));
    assert_denied(&directory, "", "'a.c -DTYPE=SOCK_STREAM'");
}

#[test]
fn solver_signals_no_outside_process() {
    require_sandbox!();
    let mut process = Command::new("sleep").arg("600").spawn().unwrap();
    let setup = create_setup(Problem::CASTLE);
    let runs = [process.id().to_string(), "$PPID".into()].map(|pid| run_script(&format!("kill -9 {pid}"), &setup));
    let has_exited = process.try_wait().unwrap().is_some();
    process.kill().and_then(|()| process.wait()).unwrap();
    assert!(!has_exited && runs.iter().all(|run| run.is_access_denied), "{runs:?}");
}

#[test]
fn solver_reads_own_headers_but_no_other_solver() {
    require_sandbox!();
    let directory = JobDirectory::new(&[
        ("flat/right.c", "#include \"lib/body.h\"\n"),
        ("flat/lib/body.h", RIGHT_C),
        ("flat/copy.c", "#include \"right.c\"\n"),
        ("alice/main.c", "#include \"body.h\"\n"),
        ("alice/body.h", RIGHT_C),
        ("bob/main.c", "#include \"../alice/body.h\"\n"),
    ]);
    // Alone they pass, so no cached build may stand in for them later.
    directory.stress("flat/copy.c bob/main.c").assert_exit_code(0);
    let output = directory.stress("flat/*.c alice/main.c bob/main.c").assert_stdout_contains("--allow-read PATH");
    let output = output.assert_verdict("flat/right.c", "ok").assert_verdict("alice/main.c", "ok");
    output.assert_verdict("flat/copy.c", "compile-error").assert_verdict("bob/main.c", "compile-error");
    directory.stress("alice/main.c bob/main.c --allow-read alice").assert_exit_code(0);
}

#[test]
fn solver_runs_no_other_solvers_program() {
    require_sandbox!();
    let directory = JobDirectory::new(&[("a", &create_script("true")), ("b", "#!/bin/sh\nexec \"${0%b}a\"")]);
    assert_denied(&directory, "", "a b");
    directory.stress("a 'sh -c ./a' '/bin/sh a'").assert_exit_code(0);
}

#[test]
fn solver_reads_no_protected_path_even_through_its_output_file() {
    require_sandbox!();
    let directory = JobDirectory::new(&[("tests/1.out", "5\n9\n16\n4 1 E\n")]);
    let answer = directory.path("work/tests/1.out");
    let setup = Setup { protected_paths: vec![answer.clone()], ..create_setup(Problem::CASTLE_USACO) };
    let read = format!("cat {}", answer.display());
    assert_eq!(run_script(&read, &create_setup(Problem::CASTLE_USACO)).verdict, Verdict::Ok);
    assert!(run_script(&read, &setup).is_access_denied);
    assert_eq!(run_script(&format!("ln -s {} castle.out", answer.display()), &setup).verdict, Verdict::WrongAnswer);
}

#[test]
fn solver_reads_working_directory_but_no_hidden_home_file_or_unrelated_path() {
    require_sandbox!();
    let directory = JobDirectory::new(&[("notes", ""), (".secret/key", ""), ("../outside", "")]);
    let prefix = "HOME=$PWD";
    for (path, is_readable) in [("notes", true), (".secret/key", false), ("../outside", false)] {
        directory.add_file("a", &create_script(&format!("cat \"$HOME/{path}\"")));
        match is_readable {
            true => _ = directory.stress_with(prefix, "a").assert_exit_code(0),
            false => assert_denied(&directory, prefix, "a"),
        }
        directory.stress_with(prefix, &format!("a --allow-read {path}")).assert_exit_code(0);
    }
}

#[test]
fn solver_reads_paths_that_its_command_or_options_name() {
    let files = [("../include/body.h", RIGHT_C), ("../answer", "5\n9\n"), ("a.c", "#include <body.h>\n")];
    let directory = JobDirectory::new(&files);
    directory.stress("'a.c -I../include' \"a.c -isystem$PWD/../include\" 'cat ../answer'").assert_exit_code(0);
}

#[test]
#[ignore = "needs Python 3, PyPy and Node.js"]
fn script_imports_own_modules_and_libraries_but_no_other_solver() {
    require_sandbox!();
    let right = "import queue, helper\nqueue.Queue()\nprint(5, helper.AREA, sep='\\n')";
    let directory = JobDirectory::new(&[
        ("s/right.py", right),
        ("s/queue.py", right),
        ("s/fast.py", &format!("#!/usr/bin/env pypy3\n{right}")),
        ("s/helper.py", "AREA = 9"),
        ("s/copy_right.py", "import right"),
        ("s/right.js", "console.log(5); console.log(require('./helper.js'))"),
        ("s/helper.js", "module.exports = 9"),
        ("s/copy_right.js", "require('./right.js')"),
    ]);
    directory.run_shell("python3 -m py_compile s/right.py").assert_exit_code(0);
    let right = ["s/right.py", "s/queue.py", "s/fast.py", "python3 s/right.py", "s/right.js"];
    let mut output = directory.stress(&format!("'{}' s/copy_right.*", right.join("' '")));
    for solver in right {
        output = output.assert_verdict(solver, "ok");
    }
    output.assert_verdict("s/copy_right.py", "runtime-error").assert_verdict("s/copy_right.js", "runtime-error");
}
