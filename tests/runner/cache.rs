//! The build cache never serves a stale or damaged program.

use std::fs;

use crate::job_directory::{JobDirectory, RIGHT_C};

/// Asserts that `solver` passes after `set_area(9)`, and fails after `set_area(8)`.
#[track_caller]
fn assert_rebuilds(directory: &JobDirectory, prefix: &str, arguments: &str, set_area: impl Fn(u32)) {
    for (area, exit_code) in [(9, 0), (8, 1), (9, 0)] {
        set_area(area);
        directory.stress_with(prefix, arguments).assert_exit_code(exit_code);
    }
}

fn create_c_solver(prelude: &str) -> JobDirectory {
    let main = "int main(void) { printf(\"5\\n%d\\n\", AREA); return 0; }";
    JobDirectory::new(&[("a.c", &format!("#include <stdio.h>\n{prelude}\n{main}\n"))])
}

#[test]
fn reuses_entry_and_rebuilds_it_if_damaged() {
    let directory = JobDirectory::new(&[("a.c", RIGHT_C)]);
    directory.stress("a.c").assert_exit_code(0);
    let [name] = directory.list_files("cache").try_into().unwrap();
    let entry = directory.path("cache").join(name);
    let get_modification_time = || fs::metadata(&entry).unwrap().modified().unwrap();
    let (content, created) = (fs::read(&entry).unwrap(), get_modification_time());
    directory.stress("a.c").assert_exit_code(0);
    assert_eq!(get_modification_time(), created);

    let mut altered = content.clone();
    altered[memchr::memmem::find(&content, b"5\n9").unwrap()] = b'6';
    for damaged in [&altered[..], &content[..content.len() / 2], &[]] {
        fs::write(&entry, damaged).unwrap();
        directory.stress("a.c").assert_exit_code(0);
        assert_eq!(fs::read(&entry).unwrap().len(), content.len());
    }
}

#[test]
fn rebuilds_after_change_to_options_or_source() {
    let directory = create_c_solver("");
    directory.stress("a.c --compiler-options -DAREA=9").assert_exit_code(0);
    directory.stress("a.c --compiler-options -DAREA=8").assert_exit_code(1);
    assert_rebuilds(&directory, "", "a.c", |area| directory.add_file("a.c", &RIGHT_C.replace('9', &area.to_string())));
}

#[test]
fn rebuilds_after_change_to_header() {
    for (include, prefix, arguments) in [
        ("\"inc/area.h\"", "", "a.c"),
        ("<area.h>", "C_INCLUDE_PATH=inc", "a.c"),
        ("<area.h>", "", "a.c --compiler-options '-isystem inc'"),
    ] {
        let directory = create_c_solver(&format!("#include {include}"));
        assert_rebuilds(&directory, prefix, arguments, |area| {
            directory.add_file("inc/area.h", &format!("#define AREA {area}\n"));
        });
    }
}

#[test]
fn rebuilds_after_change_to_has_include() {
    let directory = create_c_solver("#if __has_include(\"flag.h\")\n#define AREA 8\n#else\n#define AREA 9\n#endif");
    assert_rebuilds(&directory, "", "a.c", |area| match area {
        8 => directory.add_file("flag.h", ""),
        _ => _ = fs::remove_file(directory.path("work/flag.h")),
    });
}

#[test]
fn rebuilds_after_change_to_library() {
    let directory = create_c_solver("extern int AREA;");
    for (prefix, options) in [("", "-Llib -larea"), ("LIBRARY_PATH=lib", "-larea"), ("", "-Wl,lib/libarea.a")] {
        assert_rebuilds(&directory, prefix, &format!("a.c --compiler-options '{options}'"), |area| {
            directory.add_file("lib/area.c", &format!("int AREA = {area};\n"));
            directory.run_shell("cd lib && cc -c area.c && ar rcs libarea.a area.o").assert_exit_code(0);
        });
    }
}

#[test]
fn rebuilds_rust_after_change_to_included_file_or_variable() {
    let directory = JobDirectory::new(&[
        ("file.rs", r#"fn main() { println!("5\n{}", include_str!("my area")) }"#),
        ("variable.rs", r#"fn main() { println!("5\n{}", env!("AREA")) }"#),
    ]);
    for (prefix, solver) in [("", "file.rs"), ("AREA=$(cat 'my area')", "variable.rs")] {
        assert_rebuilds(&directory, prefix, solver, |area| directory.add_file("my area", &area.to_string()));
    }
}

#[test]
fn unusable_cache_only_disables_caching() {
    let directory = JobDirectory::new(&[("a.c", RIGHT_C)]);
    directory.stress_with("MAZEBENCH_CACHE=sample.in/cache", "a.c").assert_exit_code(0);
}
