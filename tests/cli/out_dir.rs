//! `gen --out-dir`.

use mazebench::Problem;

use crate::common::TestDirectory;

#[test]
fn gen_numbers_pairs_across_shards_and_requires_force_to_overwrite() {
    let directory = TestDirectory::new();
    let generate = |rest: &str| directory.run(&format!("gen castle-usaco --cases 11 {rest}"));
    generate("--out-dir whole").assert_exit_code(0);
    generate("--out-dir parts --shard 2/2").assert_exit_code(0);
    generate("--out-dir parts --shard 1/2").assert_exit_code(0);
    assert_eq!(directory.list_files("whole").len(), 25);
    for name in directory.list_files("whole") {
        assert_eq!(directory.read(&format!("parts/{name}")), directory.read(&format!("whole/{name}")));
    }
    assert_eq!(directory.run("solve castle-usaco --solver flood whole/07.in").stdout, directory.read("whole/07.out"));

    directory.write("whole/11.out", "mine");
    generate("--out-dir whole --seed 2").assert_exit_code(2).assert_stderr_contains("--force");
    assert_eq!(
        [directory.read("whole/01.in"), directory.read("whole/11.out")],
        [directory.read("parts/01.in"), "mine".into()]
    );
    generate("--out-dir whole --force").assert_exit_code(0);
    assert_eq!(directory.read("whole/11.out"), directory.read("parts/11.out"));
}

#[test]
fn writes_the_sample_and_a_manifest_of_grouped_cases() {
    let directory = TestDirectory::new();
    for shard in ["2/2", "1/2"] {
        directory
            .run(&format!("gen slash --cases 7 --cases-per-input 3 --out-dir tests --shard {shard}"))
            .assert_exit_code(0);
    }
    assert_eq!(directory.read("tests/00.in"), Problem::SLASH.sample);
    // `oj test` fails on a file with any other extension.
    let is_ignored_or_test = |name: &String| !name.contains('.') || name.ends_with(".in") || name.ends_with(".out");
    assert!(directory.list_files("tests").iter().all(is_ignored_or_test));
    let rows = directory.read_rows("tests/manifest");
    let files: Vec<_> = rows.iter().map(|row| &row["file"]).collect();
    assert_eq!(files, ["00.in", "01.in", "01.in", "01.in", "02.in", "02.in", "02.in", "03.in"]);
    assert_eq!(rows[0]["case"], "sample");

    let generate = |id| directory.run(&format!("gen slash --case {id}")).stdout.replace("0 0\n", "");
    let expected: String = rows[4..7].iter().map(|row| generate(&row["case"])).collect();
    assert_eq!(directory.read("tests/02.in"), expected + "0 0\n");
    for stem in ["00", "01", "02", "03"] {
        let answers = directory.run(&format!("solve slash --solver flood tests/{stem}.in")).stdout;
        assert_eq!(directory.read(&format!("tests/{stem}.out")), answers);
    }
}

#[test]
fn names_and_keeps_the_tests_of_another_job() {
    let directory = TestDirectory::new();
    directory.run("gen slash --cases 120 --out-dir tests").assert_exit_code(0);
    let before = directory.list_files("tests");
    let message = "tests has 242 test files of another job: 000.in, 000.out, 001.in";
    directory.run("gen slash --cases 5 --out-dir tests").assert_exit_code(2).assert_stderr_contains(message);
    assert_eq!(directory.list_files("tests"), before);
    directory.run("gen slash --cases 5 --out-dir tests --force").assert_exit_code(0).assert_stderr_contains(message);
    assert_eq!(directory.list_files("tests").len(), before.len() + 12);
}

#[test]
fn refuses_a_shard_of_another_job_and_ignores_unnumbered_files() {
    let directory = TestDirectory::new();
    directory.write("mine.in", "");
    directory.run("gen castle --cases 4 --shard 1/2 --out-dir .").assert_exit_code(0);
    directory
        .run("gen castle --cases 4 --shard 2/2 --seed 2 --out-dir .")
        .assert_exit_code(2)
        .assert_stderr_contains("manifest exists");
    directory.run("gen castle --cases 4 --shard 2/2 --out-dir .").assert_exit_code(0);
}

#[test]
fn invalid_requests_create_no_directory() {
    let directory = TestDirectory::new();
    for (arguments, expected) in [
        ("slash --cases 1000000000000000000", "the maximum is 1,000,000"),
        ("castle --cases 4 --cases-per-input 2", "an input of castle holds one case"),
    ] {
        directory.run(&format!("gen {arguments} --out-dir tests")).assert_exit_code(2).assert_stderr_contains(expected);
    }
    assert_eq!(directory.list_files("."), [""; 0]);
}
