//! `show`, and the pictures behind it.

use crate::common::TestDirectory;
use mazebench::{Castle, Maze, Problem, Puzzle, Selection, draw};

fn strip_colours(picture: &str) -> String {
    anstream::adapter::strip_str(picture).to_string()
}

fn generate_grids<P: Puzzle>() -> Vec<P> {
    let plan = Selection { cases: Some(150), ..Selection::default() }.plan::<P>().unwrap();
    plan.cases().map(|(_, case)| case.make()).collect()
}

/// The area that a path of relative steps encloses, by the shoelace formula.
fn compute_area(path: &str) -> f64 {
    let (mut y, mut start, mut across, mut area) = (0.0, 0.0, 0.0, 0.0);
    let numbers = path.split(char::is_alphabetic).skip(1);
    for (command, numbers) in path.matches(char::is_alphabetic).zip(numbers) {
        let numbers: Vec<f64> = numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let (right, down) = match command {
            "m" => {
                (y, start) = (y + numbers[1], y + numbers[1]);
                continue;
            }
            "h" => (numbers[0], 0.0),
            "v" => (0.0, numbers[0]),
            "l" => (numbers[0], numbers[1]),
            _ => (-across, start - y),
        };
        area -= right * (y + down / 2.0);
        (y, across) = (y + down, across + right);
    }
    area
}

fn compute_marked_area(svg: &str) -> f64 {
    svg.split_once(r##"fill="#ffc233" d=""##).map_or(0.0, |(_, rest)| compute_area(rest.split('"').next().unwrap()))
}

#[test]
fn draws_the_sample_maze() {
    let expected = r"
\  / /\ \  /
 \/ /##\ \/
\  /#/#/\  /
 \/#/#/oo\/
 /#/\#\oo/\
/#/##\#\/  \
\##/\##/ / /
 \/  \/ / /
";
    let shown = TestDirectory::new().run_with_stdin("show slash", Problem::SLASH.sample).assert_exit_code(0).stdout;
    let caption = "6x4 maze: 2 loops, the longest of length 16\n# the longest loop\n";
    assert_eq!(shown, format!("{}{caption}", &expected[1..]));
}

#[test]
fn draws_the_sample_castle_with_its_best_wall() {
    let expected = "\
┌───────┬───────┬───────────┐
│ #   # │       │           │
├───┐   └───┐   │   ┌───┐   │
│ # │ #   # │   │   │   │   │
│   └───╴   ├───┤   ├───┤   │
│ #   #   # │   │   │   │   │
│   ┌───────┘   └───┘   │   │
│ # X                   │   │
└───┴───────────────────┴───┘
7x4 castle: 5 rooms, the largest of area 9; removing the wall 4 1 E makes a room of 16
# the largest room   X the wall to remove
";
    let directory = TestDirectory::new();
    assert_eq!(
        directory.run_with_stdin("show castle-usaco", Problem::CASTLE_USACO.sample).assert_exit_code(0).stdout,
        expected
    );
    assert!(!directory.run_with_stdin("show castle", Problem::CASTLE.sample).assert_exit_code(0).stdout.contains('X'));
}

#[test]
fn marked_area_equals_the_largest_region() {
    fn check<P: Puzzle>(problem: &Problem, units_per_cell: f64) {
        for grid in generate_grids::<P>() {
            let (largest, picture) = (grid.solve().largest, strip_colours(&draw::terminal(problem, &grid).unwrap()));
            let (picture, _) = picture.split_once(&draw::caption(problem, &grid)).unwrap();
            assert_eq!(picture.matches('#').count(), largest as usize, "{picture}");
            assert_eq!(
                compute_marked_area(&draw::svg(problem, &grid).unwrap()) * units_per_cell,
                f64::from(largest),
                "{picture}"
            );
        }
    }
    check::<Maze>(Problem::SLASH, 2.0);
    check::<Castle>(Problem::CASTLE_USACO, 1.0);
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[(&str, &str)]| {
        let directory = TestDirectory::new();
        let mut command = directory.command("show slash --case slash-every-2x2-n9");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn selects_a_case_by_index_or_file_case_id() {
    let directory = TestDirectory::new();
    directory.write("=a#b.in", Problem::SLASH.sample);
    directory.run("show slash '=a#b.in' --index 2").assert_exit_code(0).assert_stdout_contains("3x3 maze: no loops");
    directory
        .run("show slash '=a#b.in' --index 3")
        .assert_exit_code(2)
        .assert_stderr_contains("has no case 3: its case count is 2");

    directory.run("solve slash '=a#b.in' --csv rows.csv").assert_exit_code(0);
    let show_second = format!("show slash --case \"{}\"", directory.read_rows("rows.csv")[1]["case"]);
    directory.run(&show_second).assert_exit_code(0).assert_stdout_contains("3x3 maze: no loops");
    directory.write("=a#b.in", Problem::SLASH.sample.replace("\n///\n", "\n//\\\n"));
    directory.run(&show_second).assert_exit_code(2).assert_stderr_contains("has changed");
}

#[test]
fn parse_error_has_a_position() {
    TestDirectory::new()
        .run_with_stdin("show slash", "2 2\n//\n/x\n")
        .assert_exit_code(2)
        .assert_stderr_contains("<stdin>:3:2");
}

#[test]
fn oversized_case_is_an_error_and_creates_no_file() {
    let directory = TestDirectory::new();
    directory
        .run("show slash --case slash-rings-201x2-s1n0")
        .assert_exit_code(2)
        .assert_stderr_contains("--svg FILE can draw it");
    directory.run("show slash --case slash-rings-201x2-s1n0 --svg thin.svg").assert_exit_code(0);
    directory
        .run("show castle --case castle-hall-501x500-s1n0 --svg huge.svg")
        .assert_exit_code(2)
        .assert_stderr_contains("too large to draw");
    assert_eq!(directory.list_files("."), ["thin.svg"]);
}

#[test]
fn svg_never_replaces_the_input() {
    let directory = TestDirectory::new();
    directory.write("maze.in", Problem::SLASH.sample);
    directory.run("show slash maze.in --svg ./maze.in").assert_exit_code(2).assert_stderr_contains("is an input");
    assert_eq!(directory.read("maze.in"), Problem::SLASH.sample);
}
