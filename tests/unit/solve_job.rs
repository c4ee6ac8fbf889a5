//! The rows and the error handling of a job.

use super::*;
use crate::pipeline::PlanSource;
use crate::puzzles::{Castle, Maze};
use crate::workload::Selection;

#[test]
fn writes_wrong_answer_to_its_row() {
    let plan = Selection { case: Some("castle-hall-3x3-s1n0".into()), ..Selection::default() }.plan().unwrap();
    let solvers = vec![NamedSolver::new("=wrong", |_: &Castle| Answer::new(1, 9))];
    let job = SolveJob { problem: Problem::CASTLE, solvers, check: true, timed: false, rows: true, answers: false };
    let mut rows = Vec::new();
    job.run(PlanSource::new(&plan), |output| std::io::Write::write_all(&mut rows, &output.rows)).unwrap();
    let row = String::from_utf8(rows).unwrap();
    assert!(row.starts_with("castle-hall-3x3-s1n0,castle,hall,3,3,,'=wrong,1,9,,,2,8,,,0,0,wrong-answer,v"), "{row}");
}

#[test]
fn sink_error_ends_an_endless_job() {
    let plan = Selection { cases: Some(1 << 50), ..Selection::default() }.plan::<Maze>().unwrap();
    let job =
        SolveJob { problem: Problem::SLASH, solvers: vec![], check: false, timed: false, rows: false, answers: false };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    assert_eq!(pool.install(|| job.run(PlanSource::new(&plan), |_| Err("full")).unwrap_err()), "full");
}
