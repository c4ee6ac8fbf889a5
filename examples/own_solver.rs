//! Checks a function of your own against the reference, on every case of three suites:
//! `cargo run --release --example own_solver`.

use mazebench::{Answer, Castle, Problem, Puzzle, Side, Suite, WorkloadError, cross_check};

/// Gives every module the lowest number in its room, by passing numbers through doors until none changes.
fn relax(castle: &Castle) -> Answer {
    let (width, height) = castle.size().sides();
    let mut doors = Vec::new();
    for (at, x, y) in (0..width * height).map(|at| (at, at % width, at / width)) {
        for (side, step) in [(Side::East, 1), (Side::South, width)] {
            if !castle.has_wall(x, y, side) {
                doors.push((at, at + step));
            }
        }
    }

    let mut rooms: Vec<_> = (0..width * height).collect();
    while doors.iter().any(|&(a, b)| rooms[a] != rooms[b]) {
        for &(a, b) in doors.iter().chain(doors.iter().rev()) {
            let lowest = rooms[a].min(rooms[b]);
            (rooms[a], rooms[b]) = (lowest, lowest);
        }
    }

    rooms.sort_unstable();
    rooms
        .chunk_by(PartialEq::eq)
        .fold(Answer::default(), |so_far, room| Answer::new(so_far.count + 1, so_far.largest.max(room.len() as u32)))
}

fn main() -> Result<(), WorkloadError> {
    for suite in ["tiny", "limits", "mixed"] {
        let plan = Suite::built_in(suite)?.plan::<Castle>(1)?;
        let outcome = cross_check(Problem::CASTLE, &plan, relax);
        assert_eq!(outcome.mismatches, [], "`mazebench show castle --case ID` draws a case");
        println!("{suite}: {} cases agree, in a median of {} ns", outcome.cases, outcome.solvers[0].quantile_ns(0.5));
    }
    Ok(())
}

#[test]
fn agrees_with_the_reference() -> Result<(), WorkloadError> {
    main()
}
