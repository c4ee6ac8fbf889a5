//! `cross_check`.

use std::sync::{Arc, Barrier};

use mazebench::{Answer, Case, Castle, Goal, Maze, Merge, Problem, Puzzle, Selection, Side, Suite, Wall, cross_check};

use crate::on_threads;

#[test]
fn reports_mismatches_of_wrong_solver() {
    let plan = Suite::built_in("limits").unwrap().plan::<Maze>(1).unwrap();
    assert_eq!(cross_check(Problem::SLASH, &plan, Maze::solve).mismatches, []);

    let short_table = |maze: &Maze| Answer { largest: maze.solve().largest.min(10_000), ..maze.solve() };
    let result = cross_check(Problem::SLASH, &plan, short_table);
    assert!(result.solvers[0].mismatches >= 2);
    let first = &result.mismatches[0];
    assert_eq!((first.answer.largest, first.expected.largest), (10_000, 10_952));
    assert_eq!(first.case.parse::<Case<Maze>>().unwrap().make().solve(), first.expected);
}

#[test]
#[should_panic = "the caller's bug"]
fn propagates_solver_panic() {
    let plan = Selection { cases: Some(1 << 50), ..Selection::default() }.plan::<Maze>().unwrap();
    let first = std::sync::Once::new();
    on_threads(4, || {
        cross_check(Problem::SLASH, &plan, |maze| {
            let mut is_first = false;
            first.call_once(|| is_first = true);
            assert!(!is_first, "the caller's bug");
            maze.solve()
        })
    });
}

#[test]
#[should_panic = "on case slash-every-2x2-n9: first loop"]
fn panic_message_names_the_case() {
    let plan = Suite::built_in("tiny").unwrap().plan::<Maze>(1).unwrap();
    cross_check(Problem::SLASH, &plan, |maze| {
        assert!(maze.solve().count == 0 || maze.size().cells() > 4, "first loop");
        maze.solve()
    });
}

#[test]
fn accepts_best_wall_from_either_side_only_for_ioi() {
    let plan = Suite::built_in("tiny").unwrap().plan::<Castle>(1).unwrap();
    let edit_wall = |edit: fn(Wall) -> Wall| {
        move |castle: &Castle| {
            let answer = castle.flood(Goal::BestWall);
            Answer { merge: answer.merge.map(|merge| Merge { wall: edit(merge.wall), ..merge }), ..answer }
        }
    };
    let other_side = edit_wall(|Wall { row, column, side }| match side {
        Side::North => Wall { row: row - 1, column, side: Side::South },
        _ => Wall { row, column: column + 1, side: Side::West },
    });
    let outer_wall = edit_wall(|wall| Wall { column: 1, side: Side::West, ..wall });
    assert_eq!(cross_check(Problem::CASTLE_IOI, &plan, other_side).mismatches, []);
    assert_eq!(cross_check(Problem::CASTLE_USACO, &plan, other_side).solvers[0].mismatches, plan.len());
    assert_eq!(cross_check(Problem::CASTLE_IOI, &plan, outer_wall).solvers[0].mismatches, plan.len());
}

#[test]
fn finishes_while_a_pool_thread_is_blocked() {
    let plan = Selection { cases: Some(2000), ..Selection::default() }.plan::<Maze>().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let barrier = Arc::new(Barrier::new(2));
    let blocker = Arc::clone(&barrier);
    pool.spawn(move || (0..2).for_each(|_| _ = blocker.wait()));
    barrier.wait();
    assert_eq!(pool.install(|| cross_check(Problem::SLASH, &plan, Maze::solve)).cases, 2000);
    barrier.wait();
}
