//! The judges' default limits, and the allowances for runtimes and sanitizers.
#![cfg(target_os = "linux")]

use std::time::Duration;

use mazebench::runner::{Limits, Program, Run, Runner, Setup, Submission, Test};
use mazebench::{Case, Castle, Problem, Verdict};

use crate::job_directory::JobDirectory;
use crate::{create_sample_test, create_setup};

/// USACO's memory and stack limits, on the problem whose answer is 5 and 9.
fn create_small_setup() -> Setup {
    let limits = Limits { time: Duration::from_secs(60), ..Limits::of(Problem::CASTLE_USACO) };
    Setup { limits, ..create_setup(Problem::CASTLE) }
}

fn build_and_run(name: &str, source: &str, setup: &Setup) -> (Program, Run) {
    let directory = JobDirectory::new(&[(name, source)]);
    let program = Submission::parse(directory.path("work").join(name).to_str().unwrap()).unwrap().build(setup).unwrap();
    let run = Runner::new(&program, setup).unwrap().run(&create_sample_test(Problem::CASTLE)).unwrap();
    (program, run)
}

/// Asserts that a solver passes if it holds `MIB` = 12 within 16 MiB, and fails if it holds 200.
#[track_caller]
fn assert_memory_is_limited(name: &str, source: &str) {
    for (mib, expected) in [("12", Verdict::Ok), ("200", Verdict::MemoryLimit)] {
        let (_, run) = build_and_run(name, &source.replace("MIB", mib), &create_small_setup());
        assert_eq!(run.verdict, expected, "{name}, {mib} MiB: {:?} {}", run.measurement, crate::get_stderr(&run));
    }
}

const HOLDS_MEMORY_C: &str = r#"
    #include <stdio.h>
    static volatile char memory[MIB << 20];
    int main(void) {
        for (int index = 0; index < MIB << 20; index += 1024) memory[index] = 1;
        puts("5\n9");
        return 0;
    }"#;

#[test]
fn default_memory_limit_is_the_judges() {
    assert_memory_is_limited("a.c", HOLDS_MEMORY_C);
    let directory = JobDirectory::new(&[("a.c", &HOLDS_MEMORY_C.replace("MIB", "248"))]);
    directory.stress("a.c").assert_verdict("a.c", "memory-limit");
    directory.stress("a.c --memory-limit 256MB --time-limit 60000MS").assert_exit_code(0);
}

#[test]
fn default_limits_grow_for_oversize_input_and_explicit_ones_do_not() {
    let castle = "castle-uniform-60x60-p0.5-s1n0".parse::<Case<Castle>>().unwrap().make();
    let mut setup = create_small_setup();
    for (is_explicit, expected) in [(false, (256 << 20, 8 << 20)), (true, (16 << 20, 1 << 20))] {
        (setup.explicit_limits.memory, setup.explicit_limits.stack) = (is_explicit, is_explicit);
        let (program, _) = build_and_run("a.c", "int main(void) { return 0; }", &setup);
        let run = Runner::new(&program, &setup).unwrap().run(&Test::new(Problem::CASTLE, [&castle])).unwrap();
        assert_eq!((run.limits.memory, run.limits.stack), expected);
    }
}

#[test]
fn solver_may_raise_its_stack_limit() {
    let run = crate::run_script("ulimit -s; ulimit -Ss $(ulimit -Hs); ulimit -s", &create_setup(Problem::CASTLE));
    let hard = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    let hard = hard.map_or("unlimited".into(), |bytes| (bytes >> 10).to_string());
    assert_eq!(String::from_utf8_lossy(&run.output), format!("8192\n{hard}\n"));
}

#[test]
#[ignore = "needs AddressSanitizer"]
fn sanitizer_in_options_raises_the_limits() {
    let setup = Setup { compiler_options: vec!["-fsanitize=address".into()], ..create_small_setup() };
    let (program, run) = build_and_run("a.c", &HOLDS_MEMORY_C.replace("MIB", "15"), &setup);
    assert_eq!((run.verdict, program.limits().time), (Verdict::Ok, setup.limits.time * 3));
}

/// Each of these also recurses 2,500 deep, as a castle needs, and allocates 200 MiB of garbage.
#[test]
#[ignore = "needs every compiler"]
fn runtime_memory_and_garbage_do_not_count() {
    let python = "import sys\nsys.setrecursionlimit(9999)\nheld = b'x' * (MIB << 20)\n\
        def recurse(depth):\n    return depth and sum(recurse(depth - 1) for _ in [1])\n\
        for _ in range(2500): garbage = b'y' * (80000 + _)\n\
        print(5 + recurse(2500), 9 + held.count(b'y'), sep='\\n')";
    assert_memory_is_limited("a.py", python);
    assert_memory_is_limited("a.py", &format!("#!/usr/bin/env pypy3\n{python}"));
    assert_memory_is_limited(
        "a.java",
        r#"class Main {
            static byte[] held = new byte[MIB << 20], garbage;
            static int recurse(int depth) { garbage = new byte[80000]; return depth == 0 ? 5 : recurse(depth - 1); }
            public static void main(String[] a) { System.out.printf("%d%n9%n", recurse(2500)); }
        }"#,
    );
    assert_memory_is_limited(
        "a.js",
        "const held = new Uint8Array(MIB << 20).fill(9); let garbage;
         function recurse(depth) { garbage = Array(10000).fill(1); return depth ? recurse(depth - 1) : 5; }
         console.log(recurse(2500)); console.log(held[0]);",
    );
    assert_memory_is_limited(
        "a.cs",
        r#"class A {
            static byte[] held = new byte[MIB << 20], garbage;
            static int Recurse(int depth) { garbage = new byte[80000]; return depth == 0 ? 5 : Recurse(depth - 1); }
            static void Main() {
                for (int i = 0; i < held.Length; i += 1024) held[i] = 1;
                System.Console.Write(Recurse(2500) + "\n9\n");
            }
        }"#,
    );
    assert_memory_is_limited(
        "a.go",
        r#"package main
        import ("bytes"; "fmt")
        var held, garbage = bytes.Repeat([]byte{9}, MIB << 20), []byte{}
        func recurse(depth int) int { garbage = bytes.Repeat([]byte{1}, 80000); if depth == 0 { return 5 }; return recurse(depth - 1) }
        func main() { fmt.Println(recurse(2500)); fmt.Println(held[0]) }"#,
    );
}

#[test]
#[ignore = "needs Go"]
fn go_collector_shares_the_solvers_thread() {
    let source = r#"package main
        import ("fmt"; "runtime")
        func main() { fmt.Println(runtime.GOMAXPROCS(0)) }"#;
    let (_, run) = build_and_run("a.go", source, &create_small_setup());
    assert_eq!(String::from_utf8_lossy(&run.output), "1\n");
}

#[test]
#[ignore = "needs a Java development kit"]
fn java_heap_holds_one_array_near_the_limit() {
    let source = r#"class Main {
        static int[] held = new int[60 << 20];
        public static void main(String[] a) { System.out.println("5\n9"); }
    }"#;
    JobDirectory::new(&[("a.java", source)]).stress("a.java --memory-limit 256MB --time-limit 60s").assert_exit_code(0);
}

#[test]
#[ignore = "needs a Java development kit and PyPy"]
fn command_gets_the_allowances_of_its_runtime() {
    let java = r#"class Main { public static void main(String[] a) { System.out.println("5\n9"); } }"#;
    let directory = JobDirectory::new(&[("Main.java", java), ("a.py", "print(5); print(9)")]);
    directory.run_shell("javac Main.java").assert_exit_code(0);
    let solvers = r#"'java Main' 'java -Xss64m Main' 'pypy3 a.py' "sh -c 'java Main'" "sh -c 'python3 a.py'""#;
    directory.stress(&format!("{solvers} --memory-limit 16MB")).assert_exit_code(0);
}

#[test]
#[ignore = "needs Python 3"]
fn time_factor_applies_to_the_default_limit_only() {
    let mut setup = create_small_setup();
    for (is_explicit, factor) in [(false, 5), (true, 1)] {
        setup.explicit_limits.time = is_explicit;
        let (program, run) = build_and_run("a.py", "pass", &setup);
        assert_eq!([program.limits().time, run.limits.time], [setup.limits.time * factor; 2]);
        assert_eq!(program.format_notes().is_empty(), is_explicit);
    }
}
