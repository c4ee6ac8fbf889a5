//! The suite `core`: that it separates the example solvers, and how its first inputs are chosen.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mazebench::{Castle, Maze, Suite};

use crate::common::{CommandOutput, TestDirectory};
use crate::{find_row, judge};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An example solver, with what its first lines declare.
struct Example {
    path: PathBuf,
    /// The problem, followed by the flags that `judge` shares with `stress`.
    arguments: String,
    verdict: String,
}

fn list_examples() -> Vec<Example> {
    let list_entries =
        |directory: PathBuf| fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files =
        list_entries(Path::new(ROOT).join("examples/solvers")).flat_map(list_entries).filter(|path| path.is_file());
    let read_example = |path: PathBuf| {
        let source = fs::read_to_string(&path).unwrap();
        let find_header =
            |key| source.lines().take(8).find_map(|line| Some(line.split_once(key)?.1.to_owned())).unwrap();
        let arguments = find_header(" stress: ").split(" --cases ").next().unwrap().into();
        Example { arguments, verdict: find_header(" verdict: "), path }
    };
    let mut examples: Vec<_> = files.map(read_example).collect();
    examples.sort_by(|a, b| a.path.cmp(&b.path));
    examples
}

fn judge_examples(directory: &TestDirectory, problem: &str, flags: &str, examples: &[Example]) -> CommandOutput {
    let solvers = shlex::try_join(examples.iter().map(|example| example.path.to_str().unwrap())).unwrap();
    judge(directory, &format!("{problem} tests {solvers} {flags}"))
}

/// Asserts that each selected example gets its declared verdict on `core`, without the sample.
fn assert_declared_verdicts(min_count: usize, is_selected: impl Fn(&Path) -> bool) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for example in list_examples().into_iter().filter(|example| is_selected(&example.path)) {
        groups.entry(example.arguments.clone()).or_default().push(example);
    }
    assert!(groups.values().map(Vec::len).sum::<usize>() >= min_count);
    for (arguments, examples) in groups {
        let (problem, flags) = arguments.split_once(' ').unwrap_or((&arguments, ""));
        let directory = TestDirectory::new();
        directory.run(&format!("gen {problem} --suite core --out-dir tests")).assert_exit_code(0);
        fs::remove_file(directory.path("tests/00.in")).unwrap();
        let output = judge_examples(&directory, problem, flags, &examples);
        for Example { path, verdict, .. } in examples {
            let row = find_row(&output, path.to_str().unwrap());
            assert_eq!(row.split(' ').nth(1), Some(verdict.as_str()), "{}:\n{}", path.display(), output.stdout);
        }
    }
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

#[test]
fn core_and_the_sample_are_at_most_forty_inputs() {
    let core = Suite::built_in("core").unwrap();
    assert!(core.plan::<Maze>(1).unwrap().inputs().count() < 40);
    assert!(core.plan::<Castle>(1).unwrap().inputs().count() < 40);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the memory and stack limits")]
fn core_fails_every_wrong_rust_example_and_passes_the_right_ones() {
    assert_declared_verdicts(30, is_rust);
}

#[test]
#[ignore = "needs every compiler"]
fn core_gives_the_examples_in_other_languages_their_verdicts() {
    assert_declared_verdicts(7, |path| !is_rust(path));
}

/// Repeats the choice of the first inputs of `core`. After adding an example, copy the ids from the failure message.
#[test]
#[ignore = "needs about 8,000 runs"]
fn core_starts_with_the_smallest_subset_of_the_candidates() {
    let mut mismatches = Vec::new();
    for problem in ["slash", "castle-usaco"] {
        let directory = TestDirectory::new();
        fs::copy(Path::new(ROOT).join("tests/judge/candidates.toml"), directory.path("tiny.toml")).unwrap();
        // Maps the name of each test to its case ids.
        let generate = |suite: &str, name: &str| {
            let output_directory = format!("tests/{name}");
            directory.run(&format!("gen {problem} --suite {suite} --out-dir {output_directory}")).assert_exit_code(0);
            let rows = directory.read_rows(&format!("{output_directory}/manifest"));
            fs::remove_file(directory.path(&output_directory).join(&rows[0]["file"])).unwrap();
            let mut ids: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for row in &rows[1..] {
                ids.entry(format!("{name}/{}", row["file"])).or_default().push(row["case"].clone());
            }
            ids
        };
        let mut candidates = generate("tiny.toml", "tiny");
        candidates.extend(generate("limits", "limits"));

        // The examples that need flags exceed a limit, which takes too long to repeat on every candidate.
        let mut examples = list_examples();
        examples.retain(|example| example.arguments == problem && example.verdict != "ok");
        let output = judge_examples(&directory, problem, "", &examples).assert_exit_code(1);
        let prefix = format!("Smallest subset found that fails the {} failing solvers: ", examples.len());
        let subset = output.stdout.lines().find_map(|line| line.strip_prefix(&prefix)).expect(&output.stdout);
        let expected: Vec<_> = subset.split(", ").map(|name| candidates[&name.replace('\\', "/")].clone()).collect();
        if !generate("core", "core").values().take(expected.len()).eq(&expected) {
            mismatches.push(format!("core must start with these inputs of {problem}: {expected:?}"));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}
