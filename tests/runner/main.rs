//! Running one program on one input: verdicts, limits and clean-up.
#![cfg(all(unix, feature = "cli"))]

#[path = "../common/mod.rs"]
mod common;

mod arguments;
mod cache;
mod job_directory;
mod languages;
mod machine;
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;

use std::assert_matches;
use std::path::Path;
use std::time::Duration;

use common::{BINARY, TestDirectory};
use mazebench::runner::{Exit, Limit, Limits, Run, Runner, RunnerError, Setup, Submission, Test};
use mazebench::{Castle, Maze, Problem, Puzzle, Reader, Verdict, with_puzzle};

fn create_sample_test(problem: &'static Problem) -> Test {
    fn read<P: Puzzle>(problem: &'static Problem) -> Test {
        let grids: Vec<P> = Reader::new(problem, problem.sample.as_bytes()).map(Result::unwrap).collect();
        Test::new(problem, &grids)
    }
    with_puzzle!(problem.kind, P => read::<P>(problem))
}

/// Creates a setup with no cache and a time limit that a loaded machine cannot reach.
fn create_setup(problem: &'static Problem) -> Setup {
    let limits = Limits { time: Duration::from_secs(60), ..Limits::of(problem) };
    Setup { limits, cache: None, ..Setup::new(problem, BINARY.into()) }
}

fn create_runner(script: &str, setup: &Setup) -> Runner {
    let program = Submission::command(&["sh", "-c", script].map(String::from)).unwrap().build(setup).unwrap();
    Runner::new(&program, setup).unwrap()
}

fn run_script(script: &str, setup: &Setup) -> Run {
    create_runner(script, setup).run(&create_sample_test(setup.problem)).unwrap()
}

fn create_setup_with_limits(change: impl FnOnce(&mut Limits)) -> Setup {
    let mut setup = create_setup(Problem::CASTLE);
    change(&mut setup.limits);
    setup
}

fn get_stderr(run: &Run) -> &str {
    str::from_utf8(&run.stderr).unwrap().trim()
}

#[test]
fn built_in_solvers_pass_every_sample() {
    for (problem, name) in Problem::ALL.into_iter().zip(["bitset", "flood", "union-find"].into_iter().cycle()) {
        let setup = create_setup(problem);
        let program = Submission::parse(name).unwrap().build(&setup).unwrap();
        let run = Runner::new(&program, &setup).unwrap().run(&create_sample_test(problem)).unwrap();
        assert_eq!(run.verdict, Verdict::Ok, "{problem}: {run:?}");
    }
}

#[test]
fn checker_distinguishes_token_and_whitespace_mismatches() {
    use Verdict::{Ok, PresentationError, WrongAnswer};
    let maze = Test::new(Problem::SLASH, [&Maze::default()]);
    let castle = create_sample_test(Problem::CASTLE);
    for (test, output, verdict) in [
        (&maze, "Maze #1:\r\nThere are no cycles.\r\n\r\n", Ok),
        (&maze, "Maze #1:\nThere are no cycles.\n", PresentationError),
        (&maze, "Maze #1: \nThere are no cycles.\n\n", PresentationError),
        (&maze, "Maze #1:\nThere are no cycles.\n\n\n", PresentationError),
        (&maze, "Maze#1:\nThere are no cycles.\n\n", WrongAnswer),
        (&maze, "", WrongAnswer),
        (&castle, "5 \r\n9\t\n\n", Ok),
        (&castle, "5\n9", Ok),
        (&castle, "5 9\n", PresentationError),
        (&castle, "5\n09\n", WrongAnswer),
        (&castle, "5\n9\n0\n", WrongAnswer),
    ] {
        assert_eq!(test.check_output(output.as_bytes()), verdict, "{output:?}");
    }
}

#[test]
fn ioi_checker_accepts_exactly_the_best_walls() {
    let test = create_sample_test(Problem::CASTLE_IOI);
    let walls = (0..6).flat_map(|row| (0..9).flat_map(move |column| ["N", "E", "S", "W"].map(|s| (row, column, s))));
    let walls = walls.map(|(row, column, side)| format!("{row} {column} {side}"));
    let accepted: Vec<_> =
        walls.filter(|wall| test.check_output(format!("5\n9\n{wall}\n").as_bytes()) == Verdict::Ok).collect();
    // The rooms of 9 and 7 modules touch along four walls.
    assert_eq!(accepted, ["3 2 S", "3 3 E", "3 3 S", "3 4 W", "4 1 E", "4 2 N", "4 2 W", "4 3 N"]);
    assert_eq!(create_sample_test(Problem::CASTLE_USACO).check_output(b"5\n9\n16\n4 2 W\n"), Verdict::WrongAnswer);
    let one_room = Test::new(Problem::CASTLE_IOI, [&Castle::default()]);
    assert_eq!(one_room.check_output(b"1\n1\n1 1 N\n"), Verdict::WrongAnswer);
}

#[test]
fn provides_input_as_regular_file_and_reads_judge_output_file() {
    let script =
        "test -f /dev/stdin && cmp castle.in /dev/stdin && echo noise && printf '5\n9\n16\n4 1 E\n' >castle.out";
    assert_eq!(run_script(script, &create_setup(Problem::CASTLE_USACO)).verdict, Verdict::Ok);
}

#[test]
fn clears_working_directory_between_runs_and_removes_it_on_drop() {
    let mut runner = create_runner(
        "ls -A; mkdir -p a/b; umask 477; mkdir c; : >c/d; : >.e; pwd >&2",
        &create_setup(Problem::CASTLE_IOI),
    );
    let runs = [(); 2].map(|()| runner.run(&create_sample_test(Problem::CASTLE_IOI)).unwrap());
    assert_eq!(runs[1].output, b"INPUT.TXT\ninput.txt\n");
    assert!(Path::new(get_stderr(&runs[1])).is_dir());
    drop(runner);
    assert!(!Path::new(get_stderr(&runs[1])).exists());
}

#[test]
fn runtime_error_takes_precedence_over_output() {
    let exited = run_script("echo 5; echo 9; exit 3", &create_setup(Problem::CASTLE));
    assert_eq!((exited.verdict, exited.measurement.exit), (Verdict::RuntimeError, Exit::Code(3)));
    let exit = run_script("kill -SEGV $$", &create_setup(Problem::CASTLE)).measurement.exit;
    assert_eq!((exit.status(), exit.to_string().as_str()), (139, "SIGSEGV (invalid memory access)"));
}

#[test]
fn enforces_cpu_wall_clock_and_output_limits() {
    let timeout = Duration::from_millis(100);
    let looping = create_setup_with_limits(|limits| (limits.time, limits.grace) = (timeout, Duration::from_secs(60)));
    assert_eq!(run_script("while :; do :; done", &looping).exceeded, Some(Limit::Time));
    let sleeping = create_setup_with_limits(|limits| (limits.time, limits.grace) = (timeout, timeout));
    assert_eq!(run_script("exec >&- 2>&-; sleep 600", &sleeping).exceeded, Some(Limit::Wall));
    let flooding = create_setup_with_limits(|limits| limits.output = 1 << 20);
    assert_eq!(run_script("yes", &flooding).verdict, Verdict::OutputLimit);
    assert_eq!(run_script("exec yes >file", &flooding).verdict, Verdict::OutputLimit);
}

#[test]
fn truncates_long_stderr_without_failing() {
    let run = run_script(
        "(echo first; yes | head -c 50000000; echo last) >&2; echo 5; echo 9",
        &create_setup(Problem::CASTLE),
    );
    assert_eq!(run.verdict, Verdict::Ok);
    assert!(
        run.stderr.len() <= 64 << 10 && get_stderr(&run).starts_with("first") && get_stderr(&run).ends_with("last")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn peak_memory_excludes_parent_process() {
    let allocation = std::hint::black_box(vec![1u8; 200 << 20]);
    let mut poj = create_setup_with_limits(|limits| limits.memory = 10_000 << 10);
    poj.explicit_limits.memory = true;
    assert_eq!(run_script("echo 5; echo 9", &poj).verdict, Verdict::Ok);
    drop(allocation);
    assert_eq!(run_script("tail /dev/zero; true", &poj).verdict, Verdict::MemoryLimit);
}

#[test]
#[cfg(target_os = "linux")]
fn kills_descendants_after_run() {
    let script = "sleep 600 & echo $! >&2; setsid sh -c 'echo $$ >left; exec sleep 600' & \
                  until test -s left; do :; done; cat left >&2; echo 5; echo 9";
    let run = run_script(script, &create_setup(Problem::CASTLE));
    assert_eq!((run.verdict, get_stderr(&run).lines().count()), (Verdict::Ok, 2));
    assert!(get_stderr(&run).lines().all(|pid| !Path::new("/proc").join(pid).exists()));
}

#[test]
#[cfg(target_os = "linux")]
fn enforces_process_limit() {
    let run = run_script("for child in $(seq 300); do sleep 600 & done; wait", &create_setup(Problem::CASTLE));
    assert_eq!((run.exceeded, run.verdict), (Some(Limit::Processes), Verdict::MemoryLimit));
}

#[test]
fn cancellation_terminates_current_run() {
    let (directory, setup) = (TestDirectory::new(), Setup { is_sandboxed: false, ..create_setup(Problem::CASTLE) });
    let mut runner = create_runner(&format!("touch '{}'; sleep 600", directory.path("started").display()), &setup);
    std::thread::scope(|scope| {
        let running = scope.spawn(|| runner.run(&create_sample_test(Problem::CASTLE)));
        while !directory.path("started").exists() && !running.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        setup.cancellation.cancel();
        assert_matches!(running.join().unwrap(), Err(RunnerError::Interrupted));
    });
}
