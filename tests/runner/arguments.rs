//! Solver arguments: labels, options, commands and their errors.

use mazebench::Problem;
use mazebench::runner::Submission;

use crate::create_setup;
use crate::job_directory::{JobDirectory, RIGHT_C};

const PRINTS_AREA_C: &str = "#include <stdio.h>\nint main(void) { printf(\"5\\n%d\\n\", AREA); return 0; }\n";

#[test]
fn solver_has_own_label_and_compiler_options() {
    let directory = JobDirectory::new(&[("a.c", PRINTS_AREA_C)]);
    let output = directory.stress("'right: a.c -DAREA=9' 'a.c -DAREA=8'");
    output.assert_verdict("right", "ok").assert_verdict("a.c -DAREA=8", "wrong-answer");
    directory.stress("'x: a.c' 'x: a.c -O3'").assert_exit_code(2).assert_stderr_contains("have the same label");
}

#[test]
fn file_name_takes_precedence_over_label_and_shell_syntax() {
    let directory = JobDirectory::new(&[("v2: a & b.c", RIGHT_C), ("x=1", "#!/bin/sh\necho 5; echo $1")]);
    directory.stress("'v2: a & b.c' 'x=1 9'").assert_exit_code(0);
}

#[test]
fn compiler_options_can_name_one_language() {
    let rust = r#"fn main() { println!("5\n9") }"#;
    let directory = JobDirectory::new(&[("a.c", PRINTS_AREA_C), ("b.rs", rust)]);
    directory.stress("a.c b.rs --compiler-options 'c: -DAREA=9 -std=c99'").assert_exit_code(0);
    directory.stress("a.c --compiler-options c:-DAREA=9").assert_exit_code(0);
    let output = directory.stress("b.rs --compiler-options -std=c99").assert_exit_code(2);
    output.assert_stderr_contains("the rust compiler rejects the options \"-std=c99\"");
    directory.stress("a.c --compiler-options 'cobol: -O'").assert_exit_code(2).assert_stderr_contains("pascal");
}

#[test]
fn shell_syntax_error_points_to_sh() {
    let directory = JobDirectory::new(&[("a", "#!/bin/sh\necho 5; echo 9")]);
    for command in ["./a <sample.in", "./a|cat", "DEBUG=true ./a", "./a 2>/dev/null", "./a && ./a"] {
        let output = directory.stress(&format!("'{command}'")).assert_exit_code(2);
        output.assert_stderr_contains(&format!("sh -c '{command}'"));
    }
    directory.stress("-- ./a '<' '|' \"it's\"").assert_exit_code(0);
}

#[test]
fn script_needs_no_shebang_but_a_missing_interpreter_is_an_error() {
    let directory = JobDirectory::new(&[("plain", "echo 5; echo 9"), ("broken", "#!/bin/sh-missing\n")]);
    directory.stress_with("chmod +x plain;", "plain").assert_exit_code(0);
    directory.stress("broken").assert_exit_code(2).assert_stderr_contains("No such file or directory");
    directory.stress("-- sh -c 'exit 127'").assert_exit_code(1);
}

#[test]
fn unknown_extension_error_points_to_command_and_languages() {
    let output = JobDirectory::new(&[("a.rb", "puts 5, 9")]).stress("a.rb").assert_exit_code(2);
    output.assert_stderr_contains("pass the command").assert_stderr_contains("--languages FILE");
}

#[test]
fn command_never_overwrites_a_file_that_it_names() {
    let directory = JobDirectory::new(&[("a", "#!/bin/sh\necho 5; echo 9"), ("out.txt", "mine"), ("result", "mine")]);
    for flag in ["", "--no-sandbox"] {
        for script in ["./a > out.txt; cat out.txt", "./a >>result; cat result", "./a | tee out.txt"] {
            directory.stress(&format!("{flag} -- sh -c '{script}'")).assert_exit_code(0);
        }
    }
    assert_eq!([directory.read("work/out.txt"), directory.read("work/result")], ["mine"; 2]);
}

#[test]
fn fingerprint_depends_on_code_headers_and_options_but_not_on_location() {
    let source = "#include <assert.h>\n#include \"area.h\"\nint main(void) { assert(AREA); return 0; }\n";
    let directory = JobDirectory::new(&[("a/x.c", source), ("b/y.c", source), ("run", "#!/bin/sh\necho 1")]);
    ["a/area.h", "b/area.h"].into_iter().for_each(|name| directory.add_file(name, "#define AREA 9\n"));
    let compute_fingerprint = |argument: &str| {
        let submission = Submission::parse(&format!("{}/{argument}", directory.path("work").display())).unwrap();
        submission.build(&create_setup(Problem::CASTLE)).unwrap().fingerprint()
    };
    let (source, script) = (compute_fingerprint("a/x.c"), compute_fingerprint("run"));
    assert_eq!([source, script], [compute_fingerprint("b/y.c"), compute_fingerprint("run")]);
    assert_ne!(source, compute_fingerprint("a/x.c -O3"));
    assert_ne!(script, compute_fingerprint("run --fast"));
    directory.add_file("a/area.h", "#define AREA 8\n");
    directory.add_file("run", "#!/bin/sh\necho 2");
    assert_ne!(source, compute_fingerprint("a/x.c"));
    assert_ne!(script, compute_fingerprint("run"));
}
