//! The machine's faults are errors, and inherited process state changes no verdict.

use crate::job_directory::{JobDirectory, RIGHT_C};

const RIGHT_SCRIPT: &str = "#!/bin/sh\necho 5; echo 9";

#[test]
fn broken_compiler_is_an_error() {
    for (script, message) in [
        ("echo 'no default toolchain' >&2; exit 1", "no default toolchain"),
        ("test \"$1\" = --version || { echo 'cc1 is missing' >&2; exit 1; }", "cannot build even an empty program"),
        ("test \"$1\" = --version || { echo 'No space left on device' >&2; exit 1; }", "the disk filled up"),
        ("test \"$1\" = --version || { echo 'ld: signal 7 [Bus error]' >&2; exit 1; }", "the disk filled up"),
    ] {
        let directory = JobDirectory::new(&[("a.c", RIGHT_C), ("bin/gcc", &format!("#!/bin/sh\n{script}"))]);
        directory.stress_with("PATH=$PWD/bin:$PATH", "a.c").assert_exit_code(2).assert_stderr_contains(message);
    }
}

#[test]
fn source_cannot_pose_as_full_disk() {
    let directory = JobDirectory::new(&[("a.c", "#error No space left on device\n")]);
    directory.stress("a.c").assert_exit_code(1).assert_verdict("a.c", "compile-error");
}

#[test]
fn hard_limit_below_requested_limit_is_an_error() {
    let directory = JobDirectory::new(&[("a", RIGHT_SCRIPT)]);
    let output = directory.stress_with("ulimit -s 8192;", "a --stack-limit 64MB").assert_exit_code(2);
    output.assert_stderr_contains("--stack-limit is 65536 KiB, but this process's hard limit (ulimit -Hs) is 8192 KiB");
    directory.stress_with("ulimit -s 8192;", "a").assert_exit_code(0);
}

#[test]
fn inherited_signal_state_changes_no_verdict() {
    let wrapper = "#include <signal.h>\n#include <unistd.h>\n\
        int main(int count, char **arguments) {\n\
            sigset_t set; sigfillset(&set); sigprocmask(SIG_BLOCK, &set, 0);\n\
            if (*arguments[1] == 'i') signal(SIGCHLD, SIG_IGN);\n\
            return execv(arguments[2], arguments + 2);\n\
        }\n";
    let directory = JobDirectory::new(&[("a.c", RIGHT_C), ("wrapper.c", wrapper)]);
    directory.run_shell("cc -o wrapper wrapper.c").assert_exit_code(0);
    for prefix in ["./wrapper blocked", "./wrapper ignored"] {
        directory.stress_with(prefix, "a.c").assert_exit_code(0);
    }
}

#[test]
fn inherited_backtrace_setting_changes_no_verdict() {
    let directory = JobDirectory::new(&[("a.rs", "fn main() { panic!() }")]);
    directory.stress_with("RUST_BACKTRACE=full", "a.rs --memory-limit 8MB").assert_verdict("a.rs", "runtime-error");
}

#[test]
fn descriptor_count_is_independent_of_solver_count() {
    let directory = JobDirectory::new(&[]);
    let solvers: String = (0..40).map(|index| format!(" 'copy{index}: bitset'")).collect();
    let bench = "\"$0\" bench castle --family uniform --size 2x2 --cases 1 --repeats 3";
    directory.run_shell(&format!("ulimit -n 48; {bench}{solvers}")).assert_exit_code(0);
}

#[test]
#[cfg(target_os = "linux")]
fn core_limit_disables_core_dump_handler() {
    use rustix::process::{Resource, getrlimit};
    let script = "#!/bin/sh\ngrep 'Max core' /proc/self/limits | tr -s ' ' >&2";
    let output = JobDirectory::new(&[("a", script)]).stress("a");
    let is_settable = getrlimit(Resource::Core).maximum != Some(0);
    output.assert_stdout_contains(if is_settable { "Max core file size 1 1" } else { "Max core file size" });
}

#[test]
fn shim_is_resolved_once_from_the_users_directory() {
    let table = "[shell]\nextensions = ['shell']\ncompilers = ['shim']\nlocate.arguments = '--path'\n\
                 run = '{compiler} {source}'";
    let shim = "#!/bin/sh\necho \"$@\" >>calls; cat .interpreter";
    let files = [("l.toml", table), ("bin/shim", shim), (".interpreter", "/bin/sh\n")];
    let directory = JobDirectory::new(&files);
    ["a.shell", "b.shell"].into_iter().for_each(|name| directory.add_file(name, "echo 5; echo 9"));
    directory.stress_with("PATH=$PWD/bin:$PATH", "a.shell b.shell --languages l.toml").assert_exit_code(0);
    assert_eq!(directory.read("work/calls"), "--path\n");
}

#[test]
#[ignore = "needs Go"]
fn go_builds_without_a_cache_directory() {
    let source = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"5\\n9\") }\n";
    let directory = JobDirectory::new(&[("a.go", source)]);
    directory.stress_with("unset HOME XDG_CACHE_HOME MAZEBENCH_CACHE; GOCACHE=off", "a.go").assert_exit_code(0);
}
