//! A top-level module may import only from the layers above its own, so there is no cycle between them.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&[&str]; 9] = [
    &["bits", "format"],
    &["model"],
    &["input", "generate"],
    &["puzzles"],
    &["workload", "draw"],
    &["record"],
    &["pipeline", "shrink", "runner", "statistics"],
    &["stress", "judge", "benchmark", "report"],
    &["cli"],
];

fn find_layer(module: &str) -> Option<usize> {
    // The only macro is exported at the crate root.
    let module = if module == "with_puzzle" { "puzzles" } else { module };
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn list_sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| list_sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|extension| *extension == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

/// Returns the first segment of each path in `code` that leaves `module` for the same or a later layer. A path that
/// names no module, such as a re-export or a `{` group, is returned too, because it would hide its dependency.
fn find_violations<'a>(module: &str, depth: usize, code: &'a str) -> Vec<&'a str> {
    let own_layer = find_layer(module).unwrap_or_else(|| panic!("the module `{module}` is in no layer"));
    let path_to_root = "super::".repeat(depth);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    // A macro body is expanded in its callers, and `super` in an indented `use` starts from an inline module.
    let paths = lines.filter(|line| !line.contains("$crate")).flat_map(|line| {
        line.split("crate::").skip(1).chain(line.strip_prefix("use ").and_then(|path| path.strip_prefix(&path_to_root)))
    });
    let targets = paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    targets.filter(|&target| target != module && find_layer(target).is_none_or(|layer| layer >= own_layer)).collect()
}

#[test]
fn modules_import_only_from_earlier_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut violations = Vec::new();
    for path in list_sources(&root).iter().filter(|path| path.parent() != Some(&root)) {
        let segments: Vec<_> = path.strip_prefix(&root).unwrap().iter().map(|name| name.to_str().unwrap()).collect();
        let depth = segments.len() - usize::from(path.ends_with("mod.rs"));
        let code = fs::read_to_string(path).unwrap();
        let targets = find_violations(segments[0], depth, &code);
        violations.extend(targets.iter().map(|target| format!("{} uses `{target}`", segments.join("/"))));
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn detects_each_kind_of_violation() {
    let code =
        "use crate::bits::Bits;\nuse crate::puzzles::Maze;\nuse crate::Answer;\nuse super::super::generate::Random;";
    assert_eq!(find_violations("input", 2, code), ["puzzles", "Answer", "generate"]);
}
