//! The language table: dialects, extensions and user-defined languages.

use mazebench::runner::{Program, Runner, RunnerError, Submission};
use mazebench::{Problem, Verdict};

use crate::job_directory::{JobDirectory, RIGHT_C};
use crate::{create_sample_test, create_setup};

/// Builds `source` as the file `name`, and asserts that it passes the castle sample.
#[track_caller]
fn assert_passes(name: &str, source: impl AsRef<[u8]>) -> Program {
    let (directory, setup) = (JobDirectory::new(&[]), create_setup(Problem::CASTLE));
    directory.write(name, source);
    let program = Submission::parse(directory.path(name).to_str().unwrap()).unwrap().build(&setup).unwrap();
    let run = Runner::new(&program, &setup).unwrap().run(&create_sample_test(Problem::CASTLE)).unwrap();
    assert_eq!(run.verdict, Verdict::Ok, "{name}: {}", String::from_utf8_lossy(&[run.output, run.stderr].concat()));
    program
}

#[track_caller]
fn assert_dialect(name: &str, source: &str, expected: &str) {
    let program = assert_passes(name, source);
    assert!(program.dialect().is_some_and(|dialect| dialect.contains(expected)), "{:?}: {source}", program.dialect());
    assert!(program.format_notes()[0].contains(expected));
}

#[test]
#[ignore = "needs g++"]
fn cpp_falls_back_to_older_dialects() {
    let iostream = "#include <iostream>\n#include <vector>\nusing namespace std;\n";
    let print = r#"cout << "5\n9\n";"#;
    for (source, dialect) in [
        (format!("{iostream}#include <cstdio>\nint main() {{ char line[9]; gets(line); {print} }}"), "C++11"),
        (format!("{iostream}int size, data; int main() {{ size = data; {print} }}"), "C++11"),
        (format!("{iostream}int y1, index; int main() {{ memset(&y1, index, sizeof y1); {print} }}"), "C++14"),
        (format!("{iostream}int next, array; int main() {{ next = array; {print} }}"), "C++98"),
        (format!("#include \"stdafx.h\"\n#include <iostream.h>\nvoid main() {{ {print} return; }}"), "void main"),
        (format!("{iostream}#include <span>\nint main() {{ span<int> empty; {print} }}"), "C++23"),
    ] {
        assert_dialect("a.cpp", &source, dialect);
    }
}

#[test]
fn c_accepts_microsoft_extensions() {
    let source = r#"
        #include <conio.h>
        #include <windows.h>
        int main(void) {
            char digit, word[8];
            __int64 width;
            scanf_s("%c %I64d %*d %s", &digit, 1, &width, word, 8);
            printf("%c\n%I64d\n", word[0] - 1 + digit - '4', width + 2);
            return getch() == EOF;
        }"#;
    assert_dialect("a.c", source, "Microsoft");
}

#[test]
fn rust_falls_back_to_older_editions_unless_one_is_chosen() {
    let source = r#"fn main() { let gen = 9; println!("5\n{gen}") }"#;
    assert_dialect("a.rs", source, "Rust 2021");
    let directory = JobDirectory::new(&[("a.rs", source)]);
    directory.stress("a.rs --compiler-options --edition=2024").assert_verdict("a.rs", "compile-error");
}

#[test]
fn compile_error_has_the_default_dialects_diagnostics() {
    let directory = JobDirectory::new(&[("a.rs", "fn main() { let gen: u8 = \"\"; }")]);
    let submission = Submission::parse(directory.path("work/a.rs").to_str().unwrap()).unwrap();
    let Err(RunnerError::Compile(diagnostics)) = submission.build(&create_setup(Problem::CASTLE)) else { panic!() };
    assert!(diagnostics.contains("reserved keyword"), "{diagnostics}");
}

#[test]
fn keeps_warnings_and_reads_utf16_source() {
    let source = format!("\u{feff}{RIGHT_C}int f(void) {{}}\n");
    let program = assert_passes("a.c", source.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(program.warnings().contains("-Wreturn-type") && program.dialect().is_none(), "{}", program.warnings());
}

#[test]
#[ignore = "needs every compiler"]
fn extension_ignores_case_and_shebang_selects_pypy() {
    let cpp = "#include <iostream>\nint main() { std::cout << \"5\\n9\\n\"; }";
    for (name, source, language) in [
        ("A.CPP", cpp, "cpp"),
        ("a.Cc", cpp, "cpp"),
        ("a.C", cpp, "cpp"),
        ("A.PAS", "begin writeln(5); writeln(9) end.", "pascal"),
        ("A.CS", r#"class A { static void Main() { System.Console.Write("5\n9\n"); } }"#, "csharp"),
        ("A.JS", "console.log(5); console.log(9)", "javascript"),
        ("a.js", "import { EOL } from 'node:os'; console.log(await 5 + EOL + 9)", "javascript"),
        ("A.PY", "import sys; print(5, 9, sep='\\n'); assert 'PyPy' not in sys.version", "python"),
        ("a.py", "#!/usr/bin/env pypy3\nimport __pypy__; print(5, 9, sep='\\n')", "pypy"),
    ] {
        assert_eq!(assert_passes(name, source).language(), Some(language));
    }
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal_falls_back_to_object_pascal_and_finds_own_units_only() {
    let source = "function F: integer; begin result := 9 end; begin writeln(5); writeln(F) end.";
    assert_dialect("a.pas", source, "Object Pascal");
    let directory = JobDirectory::new(&[
        ("a.pas", "uses math, areas; begin writeln(max(4, 5)); writeln(Area) end."),
        ("areas.pas", "unit areas; interface const Area = 9; implementation end."),
        ("math.pas", "begin writeln(5); writeln(9) end."),
    ]);
    directory.stress("a.pas math.pas").assert_exit_code(0);
}

#[test]
#[ignore = "needs a Java development kit"]
fn java_class_name_need_not_be_ascii() {
    let source = r#"public class 방 { public static void main(String[] a) { System.out.println("5\n9"); } }"#;
    let directory = JobDirectory::new(&[("a.java", source)]);
    // The second build comes from the cache.
    for _ in 0..2 {
        directory.stress_with("LC_ALL=C", "a.java").assert_exit_code(0);
    }
}

#[test]
fn languages_file_adds_and_replaces_languages() {
    let table = r#"
        [shell]
        extensions = ["sh"]
        compilers = ["sh"]
        compile = "-n {source}"
        run = "{compiler} {source}"

        [c]
        extensions = ["c"]
        compilers = ["cc"]
        compile = "-DAREA=9 -o {program} {source}"
        run = "{program}"
    "#;
    let c = "#include <stdio.h>\nint main(void) { printf(\"5\\n%d\\n\", AREA); return 0; }\n";
    let directory = JobDirectory::new(&[("l.toml", table), ("a.sh", "echo 5; echo 9"), ("b.sh", "fi"), ("c.c", c)]);
    let output = directory.stress("a.sh b.sh c.c --languages l.toml");
    output.assert_verdict("a.sh", "ok").assert_verdict("b.sh", "compile-error").assert_verdict("c.c", "ok");

    for (valid, invalid, message) in [("{source}", "{file}", "unknown placeholder {file}"), ("run", "go", "`go`")] {
        directory.add_file("l.toml", &table.replace(valid, invalid));
        directory.stress("a.sh --languages l.toml").assert_exit_code(2).assert_stderr_contains(message);
    }
}

#[test]
fn ioi_file_names_ignore_case() {
    let setup = create_setup(Problem::CASTLE_IOI);
    for (input, output) in [("input.txt", "output.txt"), ("Input.Txt", "Output.TXT"), ("INPUT.TXT", "OUTPUT.TXT")] {
        let script = format!("cmp {input} /dev/stdin && printf '5\n9\n4 1 E\n' >{output} && echo noise");
        let run = crate::run_script(&script, &setup);
        assert_eq!((run.verdict, run.ignored_stdout.as_deref()), (Verdict::Ok, Some(&b"noise\n"[..])), "{input}");
    }
}

#[test]
#[ignore = "needs Free Pascal, Mono and Node.js"]
fn pascal_csharp_and_javascript_examples_pass() {
    for (problem, solver) in
        [("castle-usaco", "castle/right.pas"), ("castle", "castle/right.cs"), ("slash", "slash/right.js")]
    {
        let solver = format!("{}/examples/solvers/{solver}", env!("CARGO_MANIFEST_DIR"));
        JobDirectory::new(&[])
            .run_shell(&format!("\"$0\" stress {problem} '{solver}' --suite core"))
            .assert_exit_code(0);
    }
}
