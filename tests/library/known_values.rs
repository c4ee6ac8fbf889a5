//! Answers that are known from the statements or from published counts.

use mazebench::{Castle, Goal, Maze, Problem, Puzzle, Side, Solver, Wall};

use crate::{read_all, size, uniform};

fn solve_text<P: Puzzle>(problem: &'static Problem, input: &str, solver: Solver) -> String {
    let grids = read_all::<P>(problem, input).unwrap();
    String::from_utf8(problem.output(grids.iter().map(|grid| solver.solve(grid, problem.goal())))).unwrap()
}

#[test]
fn sample_output_matches_judge() {
    for solver in Solver::ALL {
        assert_eq!(
            solve_text::<Maze>(Problem::SLASH, Problem::SLASH.sample, solver),
            "Maze #1:\n2 Cycles; the longest has length 16.\n\nMaze #2:\nThere are no cycles.\n\n"
        );
        for (problem, expected) in [
            (Problem::CASTLE, "5\n9\n"),
            (Problem::CASTLE_USACO, "5\n9\n16\n4 1 E\n"),
            (Problem::CASTLE_IOI, "5\n9\n4 1 E\n"),
            (Problem::CASTLE_BOJ, "5\n9\n16\n"),
        ] {
            assert_eq!(solve_text::<Castle>(problem, problem.sample, solver), expected);
        }
    }
}

#[test]
fn prints_plural_for_one_loop() {
    let answer = solve_text::<Maze>(Problem::SLASH, "2 2\n/\\\n\\/\n0 0\n", Solver::Bitset);
    assert_eq!(answer, "Maze #1:\n1 Cycles; the longest has length 4.\n\n");
}

#[test]
fn usaco_breaks_ties_west_then_south_then_north() {
    for solver in Solver::ALL {
        let usaco = |input| solve_text::<Castle>(Problem::CASTLE_USACO, input, solver);
        assert_eq!(usaco("2 3\n11 6\n7 5\n13 13\n"), "2\n4\n6\n3 1 E\n");
        assert_eq!(usaco("2 3\n7 15\n9 14\n15 15\n"), "4\n3\n4\n3 1 N\n");
    }
}

#[test]
fn merged_area_is_equal_from_both_sides() {
    let castle = &read_all::<Castle>(Problem::CASTLE, Problem::CASTLE.sample).unwrap()[0];
    let merged = |row, column, side| castle.merged_area(Wall { row, column, side });
    assert_eq!([merged(4, 1, Side::East), merged(4, 2, Side::West)], [Some(16); 2]);
    let (door, outer, outside) = (merged(1, 1, Side::East), merged(1, 1, Side::North), merged(5, 1, Side::North));
    assert_eq!([door, outer, outside, merged(0, 0, Side::South)], [None; 4]);
}

#[test]
fn all_small_mazes_have_the_known_loops() {
    for (side, loop_free, loops) in [(1, 2, 0), (2, 15, 1), (3, 384, 136), (4, 32_625, 41_713)] {
        for solver in Solver::ALL {
            let maze = |pattern: u32| Maze::from_fn(size(side, side), |x, y| pattern >> (y * side + x) & 1 == 1);
            let counts: Vec<_> =
                (0..1 << (side * side)).map(|bits| solver.solve(&maze(bits), Goal::Regions).count).collect();
            assert_eq!(counts.iter().filter(|&&count| count == 0).count(), loop_free, "{solver:?}");
            assert_eq!(counts.iter().sum::<u32>(), loops, "{solver:?}");
        }
    }
}

/// OEIS A359992.
#[test]
fn all_small_castles_have_the_known_one_room_patterns() {
    for (side, one_room) in [(1, 1), (2, 5), (3, 431)] {
        for solver in Solver::ALL {
            let castle = |pattern: u32| {
                let mut bits = (0..).map(|bit| pattern >> bit & 1 == 1);
                Castle::from_fn(size(side, side), |_, _, _| bits.next().unwrap())
            };
            let patterns = 0..1 << (2 * side * (side - 1));
            assert_eq!(
                patterns.filter(|&bits| solver.solve(&castle(bits), Goal::Regions).count == 1).count(),
                one_room
            );
        }
    }
}

#[test]
fn large_uniform_grids_match_the_percolation_constant() {
    fn count_regions_per_cell<P: Puzzle>() -> f64 {
        (0..20).map(|number| f64::from(uniform::<P>(size(2000, 2000), 0.5, number).solve().count)).sum::<f64>() / 80e6
    }
    let constant = (3.0 * 3f64.sqrt() - 5.0) / 2.0;
    let (rooms, loops) = (count_regions_per_cell::<Castle>(), count_regions_per_cell::<Maze>());
    assert!((rooms - (constant + 0.69 / 2000.0)).abs() < 0.0002, "{rooms}");
    assert!((loops - (constant - 0.39 / 2000.0)).abs() < 0.0002, "{loops}");
}
