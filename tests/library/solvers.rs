use mazebench::{Answer, Castle, Goal, InstructionSet, Maze, Puzzle, Side, Size};
use proptest::prelude::*;

use crate::{on_threads, seeded, seeded_families, shaped, size, uniform};

/// Both sides of every vector, stride, segment, word and tile boundary.
const WIDTHS: [usize; 38] = [
    1, 2, 3, 7, 8, 9, 10, 11, 15, 16, 17, 18, 19, 31, 32, 33, 34, 35, 47, 48, 49, 55, 56, 57, 63, 64, 65, 95, 96, 97,
    112, 113, 127, 128, 129, 255, 256, 257,
];
/// Both sides of every band and tile boundary, and of the height from which narrow grids are transposed.
const HEIGHTS: [usize; 18] = [2, 3, 7, 8, 9, 15, 16, 17, 24, 25, 31, 32, 33, 64, 65, 255, 256, 257];

/// Asserts that every solver gives the reference's answer with every instruction set, and returns it.
#[track_caller]
fn assert_solvers_agree<P: Puzzle>(grid: &P) -> Answer {
    let with_wall = grid.flood(Goal::BestWall);
    let plain = Answer::new(with_wall.count, with_wall.largest);
    for (goal, expected) in [(Goal::Regions, plain), (Goal::BestWall, with_wall)] {
        assert_eq!(grid.union_find(goal), expected, "union-find at {}", grid.size());
        for instructions in InstructionSet::available() {
            assert_eq!(grid.bitset(goal, instructions), expected, "{instructions} at {}", grid.size());
        }
    }
    plain
}

#[test]
fn available_instruction_sets_match_the_cpu() {
    let names: Vec<_> = InstructionSet::available().into_iter().map(InstructionSet::name).collect();
    println!("testing {names:?}");
    cfg_select! {
        all(target_arch = "x86_64", not(target_feature = "sse4.2")) => {
            assert_eq!(names.contains(&"avx2"), is_x86_feature_detected!("avx2"));
            assert_eq!(names.last(), Some(&"sse2"));
        }
        _ => assert!(!names.is_empty()),
    }
}

#[test]
fn solvers_agree_on_both_sides_of_every_boundary() {
    for (number, (width, height)) in
        (0..).zip(WIDTHS.into_iter().flat_map(|width| HEIGHTS.map(|height| (width, height))))
    {
        let density = [0.5, 0.35, 0.5, 0.65, 0.1][number as usize % 5];
        assert_solvers_agree(&uniform::<Maze>(size(width, height), density, number));
        assert_solvers_agree(&uniform::<Castle>(size(width, height), density, number));
    }
}

/// Covers the limits of the 64-bit and 128-bit flood fills.
#[test]
fn solvers_agree_on_every_size_up_to_130_cells() {
    for (width, height) in (1..=130).flat_map(|width| (1..=130 / width).map(move |height| (width, height))).skip(1) {
        for (number, density) in (0..).zip([0.5, 0.5, 0.3, 0.1]) {
            assert_solvers_agree(&uniform::<Maze>(size(width, height), density, number));
            assert_solvers_agree(&uniform::<Castle>(size(width, height), density, number));
        }
    }
}

/// The flood fill of a small maze must notice loops within loops.
#[test]
fn solvers_agree_on_small_mazes_with_nested_loops() {
    for (side, number) in (4..=11).flat_map(|side| (0..20).map(move |number| (side, number))) {
        let (rings, noise) =
            (shaped::<Maze>("rings", size(side, side), number), uniform::<Maze>(size(side, side), 0.05, number));
        assert_solvers_agree(&rings);
        assert_solvers_agree(&Maze::from_fn(rings.size(), |x, y| rings.is_slash(x, y) != noise.is_slash(x, y)));
    }
}

/// Covers castles that are folded, that have too few full-height walls to be, and that are transposed first.
#[test]
fn solvers_agree_on_thin_strips() {
    for (length, thickness) in
        [511, 512, 513, 2001].into_iter().flat_map(|length| (1..=8).map(move |thickness| (length, thickness)))
    {
        for (number, density) in (0..).zip([0.0, 0.2, 0.5, 0.8, 1.0]) {
            for size in [size(length, thickness), size(thickness, length)] {
                assert_solvers_agree(&uniform::<Maze>(size, density, number));
                assert_solvers_agree(&uniform::<Castle>(size, density, number));
            }
        }
    }
}

/// Covers the sizes from which the best wall comes from `union-find`.
#[test]
fn solvers_agree_around_the_size_limit_of_the_best_wall() {
    let sizes = (165..=182).map(|side| size(side, side)).chain((1018..=1022).map(|width| size(width, 3)));
    for (number, size) in (0..).zip(sizes.chain((958..=963).map(|height| size(34, height)))) {
        assert_solvers_agree(&uniform::<Castle>(size, 0.5, number));
        assert_solvers_agree(&shaped::<Castle>(["hall", "ties", "all-walls"][number as usize % 3], size, number));
    }
}

#[test]
fn solvers_agree_on_every_family() {
    fn check<P: Puzzle>() {
        for family in seeded_families::<P>() {
            for (number, sides) in
                (0..).zip([(7, 9), (11, 11), (50, 50), (75, 75), (75, 74), (33, 200), (260, 300), (3, 600), (700, 2)])
            {
                assert_solvers_agree(&shaped::<P>(family, size(sides.0, sides.1), number));
            }
        }
    }
    check::<Maze>();
    check::<Castle>();
}

#[test]
fn areas_and_lengths_exceed_sixteen_bits() {
    assert_eq!(assert_solvers_agree(&shaped::<Castle>("hall", size(300, 300), 0)), Answer::new(2, 89_999));
    for (width, height) in [(255, 257), (256, 256), (257, 256)] {
        let hall = Castle::from_fn(size(width, height), |_, _, _| false);
        assert_eq!(assert_solvers_agree(&hall), Answer::new(1, (width * height) as u32));
    }
    assert_eq!(assert_solvers_agree(&shaped::<Castle>("vertical-stripes", size(32, 3000), 0)), Answer::new(32, 3000));
    assert_eq!(assert_solvers_agree(&shaped::<Maze>("giant-loop", size(401, 401), 0)), Answer::new(1, 320_000));
}

#[test]
fn solvers_agree_at_the_maximum_side() {
    for sides in [(20_000, 1), (1, 20_000), (20_000, 9), (2, 20_000), (9, 20_000)] {
        assert_solvers_agree(&uniform::<Maze>(size(sides.0, sides.1), 0.5, 0));
        assert_solvers_agree(&uniform::<Castle>(size(sides.0, sides.1), 0.5, 0));
    }
}

/// Every other row is one run, and the rows between are all walls: a join for each module.
#[test]
fn solvers_agree_with_a_join_in_every_lane() {
    let ladder = Castle::from_fn(size(130, 200), |_, y, side| side == Side::East && y % 2 == 1);
    assert_eq!(assert_solvers_agree(&ladder), Answer::new(1, 26_000));
    let zigzags = Maze::from_fn(size(256, 256), |x, _| x % 2 == 1);
    assert_eq!(assert_solvers_agree(&zigzags).count, 0);
}

/// Layers of rows that are random, repeated with no south walls, or closed to the north and south.
fn build_layered_castle(size: Size, number: u64) -> Castle {
    let noise = uniform::<Castle>(size, [0.03, 0.2, 0.5][number as usize % 3], number);
    let thickness = 1 + number as usize % 29;
    let kind = |y: usize| (number / 87).rotate_right((y / thickness % 29) as u32 * 2) % 4;
    Castle::from_fn(size, |x, y, side| match (kind(y), side) {
        (0, Side::East) => noise.has_wall(x, y - y % thickness, side),
        (0, _) => false,
        (1, Side::South) => true,
        _ => noise.has_wall(x, y, side),
    })
}

#[test]
fn slabs_may_start_and_end_in_any_kind_of_layer() {
    for number in [0x1111_4444_0505_5050 * 3, 0x0123_4567_89ab_cdef, 87 * 0x0155_5555_5555_5555 + 28] {
        let castle = build_layered_castle(size(1100, 2100), number);
        assert_eq!(on_threads(2, || castle.solve()), castle.union_find(Goal::Regions));
    }
}

/// Arches of two rows: each forks, so the 16-bit labels run out several times.
#[test]
fn labels_are_renumbered_when_they_run_out() {
    let arches = Castle::from_fn(size(2001, 402), |x, y, side| match side {
        Side::East => x % 2 == 0 || y % 2 == 1,
        _ => y % 2 == 1 && x % 7 != 0,
    });
    for threads in [1, 3] {
        on_threads(threads, || assert_solvers_agree(&arches));
    }
}

#[test]
fn threads_share_one_large_grid() {
    fn check<P: Puzzle>(grid: &P) {
        let expected = grid.union_find(Goal::Regions);
        for threads in [1, 2, 5] {
            for instructions in InstructionSet::available() {
                assert_eq!(on_threads(threads, || grid.bitset(Goal::Regions, instructions)), expected, "{threads}");
            }
        }
    }
    let large = size(1700, 1800);
    seeded_families::<Maze>().for_each(|family| check(&shaped::<Maze>(family, large, 3)));
    seeded_families::<Castle>().for_each(|family| check(&shaped::<Castle>(family, large, 3)));
    check(&uniform::<Castle>(size(20_000, 400), 0.45, 0));
    check(&uniform::<Maze>(size(20_000, 300), 0.5, 0));
}

#[test]
#[ignore = "needs 2 GB of memory and most of a minute"]
fn solvers_agree_on_the_largest_grids() {
    fn check<P: Puzzle>() {
        let grid = uniform::<P>(size(20_000, 20_000), 0.5, 0);
        let expected = grid.union_find(Goal::Regions);
        for (index, instructions) in InstructionSet::available().into_iter().enumerate() {
            let thread_count = 1 + index;
            let actual = on_threads(thread_count, || grid.bitset(Goal::Regions, instructions));
            assert_eq!(actual, expected, "{instructions} on {thread_count} threads");
        }
    }
    check::<Maze>();
    check::<Castle>();
}

fn generate_sizes() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![1..9usize, 1..140usize];
    (side(), side()).prop_filter_map("a castle needs two modules", |(w, h)| (w * h > 1).then(|| size(w, h)))
}

fn check_symmetries<P: Puzzle>(grid: &P) {
    let answer = assert_solvers_agree(grid);
    for transform in [P::mirrored, P::flipped, P::transposed] {
        assert_eq!(transform(grid).solve(), answer);
        assert_eq!(&transform(&transform(grid)), grid);
    }
    assert_eq!(grid.transposed().mirrored().transposed(), grid.flipped());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solvers_agree_on_layered_castles(size in generate_sizes(), number: u64) {
        assert_solvers_agree(&build_layered_castle(size, number));
    }

    #[test]
    fn mirroring_or_transposing_changes_no_answer(size in generate_sizes(), tenths in 0..=10, number: u64) {
        check_symmetries(&uniform::<Maze>(size, f64::from(tenths) / 10.0, number));
        check_symmetries(&uniform::<Castle>(size, f64::from(tenths) / 10.0, number));
    }
}
