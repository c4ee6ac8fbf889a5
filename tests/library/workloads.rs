//! Case ids, suites, selections and shards.

use std::collections::HashSet;

use mazebench::{Answer, Case, Castle, Maze, Plan, Puzzle, Selection, Suite};

use crate::seeded_families;

fn list_ids<P: Puzzle>(plan: &Plan<P>) -> Vec<(u64, String)> {
    plan.cases().map(|(number, case)| (number, case.to_string())).collect()
}

fn plan_suite<P: Puzzle>(name: &str) -> Plan<P> {
    Suite::built_in(name).unwrap().plan(1).unwrap()
}

#[test]
fn default_mix_covers_every_family_and_extreme_size() {
    fn check<P: Puzzle>() {
        let plan = Selection::default().plan::<P>().unwrap();
        let cases: Vec<_> = plan.cases().map(|(_, case)| case).collect();
        assert_eq!(cases.iter().map(Case::to_string).collect::<HashSet<_>>().len(), 10_000);
        assert_eq!(
            cases.iter().map(|case| case.family().name).collect::<HashSet<_>>(),
            seeded_families::<P>().collect()
        );
        let sizes: HashSet<_> = cases.iter().map(|case| case.size().sides()).collect();
        let limit = P::JUDGE_SIDE;
        assert!([(P::MIN_CELLS, 1), (1, limit), (limit, 1), (limit, limit)].iter().all(|size| sizes.contains(size)));
        assert!(cases.iter().all(|case| case.size().longer_side() <= limit && case.size().cells() >= P::MIN_CELLS));
    }
    check::<Maze>();
    check::<Castle>();
}

#[test]
fn case_ids_round_trip() {
    fn check<P: Puzzle>(name: &str) {
        for (_, case) in plan_suite::<P>(name).cases() {
            let id = case.to_string();
            assert_eq!(id.parse::<Case<P>>().unwrap(), case);
            assert!(
                id.len() < 50 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte)),
                "{id}"
            );
        }
    }
    for name in Suite::names() {
        check::<Maze>(name);
        check::<Castle>(name);
    }
}

#[test]
fn rejects_invalid_ids() {
    for id in [
        "",
        "castle",
        "slash-uniform-5x5-p0.5-s1n0",
        "castle-uniform-5x5-s1n0",
        "castle-hall-5x5-p0.5-s1n0",
        "castle-hall-1x1-s1n0",
        "castle-hall-20001x5-s1n0",
        "castle-hall-5x5-n0",
        "castle-every-2x1-n0",
        "castle-every-2x1-n2",
        "castle-every-50x50-n1",
    ] {
        assert!(id.parse::<Case<Castle>>().is_err(), "{id}");
    }
}

#[test]
fn tiny_contains_every_small_case_once() {
    let mazes: Vec<Maze> = plan_suite("tiny").cases().map(|(_, case)| case.make()).collect();
    let shapes = |cells: usize| (1..=cells).filter(|width| cells.is_multiple_of(*width)).count();
    assert_eq!(mazes.len(), (1..=9).map(|cells| shapes(cells) << cells).sum());
    assert_eq!(mazes.iter().collect::<HashSet<_>>().len(), mazes.len());

    // Strips of 2 to 6 modules lose their one open pattern; 2x2 loses 5 of 16, and 2x3 loses 23 of 128.
    let castles: HashSet<Castle> = plan_suite("tiny").cases().map(|(_, case)| case.make()).collect();
    assert_eq!(castles.len(), 2 * (1 + 3 + 7 + 15 + 31) + 11 + 2 * 105);
    assert!(castles.iter().all(|castle| castle.solve().count > 1));
}

#[test]
fn limits_contains_the_extreme_answers() {
    fn answers<P: Puzzle>() -> Vec<Answer> {
        plan_suite::<P>("limits").cases().map(|(_, case)| case.make().solve()).collect()
    }
    assert!([Answer::new(2738, 4), Answer::new(1, 10_952)].iter().all(|answer| answers::<Maze>().contains(answer)));
    assert!([Answer::new(2500, 1), Answer::new(2, 2499)].iter().all(|answer| answers::<Castle>().contains(answer)));
}

#[test]
fn limits_and_core_have_no_duplicate_input_at_any_seed() {
    fn check<P: Puzzle>(name: &str, seed: u64) {
        let plan = Suite::built_in(name).unwrap().plan::<P>(seed).unwrap();
        let mut seen = HashSet::new();
        for cases in plan.inputs() {
            assert!(seen.insert(cases.iter().map(Case::make).collect::<Vec<_>>()), "{name} repeats {}", cases[0]);
        }
    }
    for (name, seed) in (1..=20).flat_map(|seed| [("limits", seed), ("core", seed)]) {
        check::<Maze>(name, seed);
        check::<Castle>(name, seed);
    }
}

#[test]
fn suite_lists_ids_and_groups_mazes_but_not_castles() {
    let suite: Suite = r#"
        [[workload]]
        id = ["slash-every-2x2-n9", "castle-hall-5x5-s7n3", "slash-rings-4x4-s2n5"]
        cases_per_input = 3

        [[workload]]
        family = "uniform"
        size = ["2x2", "3x3"]
        cases = 2
        cases_per_input = 3
    "#
    .parse()
    .unwrap();
    let (mazes, castles) = (suite.plan::<Maze>(1).unwrap(), suite.plan::<Castle>(1).unwrap());
    assert_eq!(mazes.inputs().map(|cases| cases.len()).collect::<Vec<_>>(), [2, 3, 1]);
    assert_eq!(castles.inputs().map(|cases| cases.len()).collect::<Vec<_>>(), [1; 5]);
    assert_eq!(list_ids(&mazes)[..2], [(0, "slash-every-2x2-n9".into()), (1, "slash-rings-4x4-s2n5".into())]);
    assert_eq!(list_ids(&castles)[0].1, "castle-hall-5x5-s7n3");

    for (entry, expected) in [
        ("id = 'maze-1'", "invalid slash case id \"maze-1\""),
        ("id = 'slash-every-2x2-n9'\npuzzle = 'castle'", "invalid castle case id"),
        ("id = 'slash-every-2x2-n9'\ncases = 2", "expected either `id`, or `family` and `size`"),
        ("family = 'uniform'", "expected either `id`, or `family` and `size`"),
        ("id = 'slash-every-2x2-n9'\ncases_per_input = 0", "nonzero"),
    ] {
        let message = format!("[[workload]]\n{entry}").parse::<Suite>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn shards_partition_the_plan() {
    for (name, cases) in [("mixed", Some(1003)), ("tiny", None), ("limits", Some(3))] {
        let whole = Selection { suite: Suite::built_in(name).ok(), cases, seed: 9, ..Selection::default() };
        let mut parts = Vec::new();
        for part in 1..=7 {
            let plan =
                Selection { shard: format!("{part}/7").parse().unwrap(), ..whole.clone() }.plan::<Castle>().unwrap();
            assert_eq!(plan.len() as usize, plan.cases().count());
            parts.extend(list_ids(&plan));
        }
        parts.sort();
        assert_eq!(parts, list_ids(&whole.plan::<Castle>().unwrap()));
    }
}

#[test]
fn shard_iteration_skips_other_shards() {
    let selection = Selection { cases: Some(1 << 40), shard: "7/4000000000".parse().unwrap(), ..Selection::default() };
    assert_eq!(selection.plan::<Maze>().unwrap().cases().count(), 275);
}

#[test]
fn case_count_is_met_exactly() {
    for cases in [1, 2, 7, 9999, 123_456] {
        let selection = Selection { cases: Some(cases), seed: cases, ..Selection::default() };
        assert_eq!(selection.plan::<Maze>().unwrap().cases().count() as u64, cases);
    }
}

#[test]
fn large_sizes_lower_the_default_count() {
    let count =
        |size: &str| Selection { sizes: size.parse().ok(), ..Selection::default() }.plan::<Maze>().unwrap().len();
    assert_eq!(["5x5", "75x75", "1000x1000", "20000x20000"].map(count), [10_000, 10_000, 27, 1]);
}

#[test]
fn suite_error_names_its_line() {
    let error =
        |entry: &str| format!("[[workload]]\nsize = \"5x5\"\n{entry}").parse::<Suite>().unwrap_err().to_string();
    for (entry, line, expected) in [
        ("family = \"uniform\"\ncount = 3", 4, "unknown field `count`"),
        ("family = \"uniform\"\ndensity = [0.5, 2]", 4, "invalid density 2: expected a number from 0 to 1"),
        ("puzzle = \"castle\"\nfamily = \"spirl\"", 1, "did you mean \"spiral\"?"),
        ("family = []", 3, "empty"),
    ] {
        let message = error(entry);
        assert!(message.contains(&format!("line {line}")) && message.contains(expected), "{message}");
    }
}
