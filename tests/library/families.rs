//! Each family has the property that it is named for, at every size, and its bytes never change.

use std::collections::HashSet;

use mazebench::{Answer, Castle, Goal, Maze, Problem, Puzzle, Side, Size};
use xxhash_rust::xxh3::xxh3_64;

use crate::{seeded_families, shaped, size, uniform};

const SIDES: [usize; 13] = [1, 2, 3, 4, 5, 6, 7, 12, 50, 64, 65, 75, 130];

fn assert_property<P: Puzzle>(family: &str, check: impl Fn(&P, usize, usize) -> bool) {
    let sizes = SIDES.into_iter().flat_map(|width| SIDES.map(|height| size(width, height)));
    for size in sizes.chain([size(20_000, 3), size(3, 20_000)]).filter(|size| size.cells() >= P::MIN_CELLS) {
        for number in 0..8 {
            let grid = shaped::<P>(family, size, number);
            assert_eq!(grid.size(), size);
            assert!(grid.is_legal() && check(&grid, size.width(), size.height()), "{family} {size} number {number}");
        }
    }
}

fn count_max_loops(width: usize, height: usize) -> u32 {
    ((width - 1) * (height - 1)).div_ceil(2) as u32
}

fn iterate_cells(size: Size) -> impl Iterator<Item = (usize, usize)> {
    (0..size.height()).flat_map(move |y| (0..size.width()).map(move |x| (x, y)))
}

/// Counts the modules with 0, 1, 2, 3 and 4 doors.
fn count_modules_by_doors(castle: &Castle) -> [usize; 5] {
    let mut counts = [0; 5];
    iterate_cells(castle.size()).for_each(|(x, y)| counts[4 - castle.module(x, y).count_ones() as usize] += 1);
    counts
}

/// Whether the castle is one room without a cycle, and one closed module.
fn is_tree(castle: &Castle) -> bool {
    let cells = castle.size().cells();
    let doors =
        count_modules_by_doors(castle).iter().enumerate().map(|(doors, count)| doors * count).sum::<usize>() / 2;
    castle.solve() == Answer::new(2, cells as u32 - 1) && doors == cells - 2
}

fn count_turns(castle: &Castle) -> usize {
    iterate_cells(castle.size()).filter(|&(x, y)| [3, 6, 9, 12].contains(&castle.module(x, y))).count()
}

#[test]
fn uniform_cells_follow_the_density() {
    for density in [0.0, 0.03, 0.3, 0.5, 0.592_746, 1.0] {
        let (maze, castle) =
            (uniform::<Maze>(size(500, 500), density, 0), uniform::<Castle>(size(501, 501), density, 0));
        let share = |is_set: &dyn Fn(usize, usize) -> bool| {
            iterate_cells(size(500, 500)).filter(|&(x, y)| is_set(x, y)).count() as f64 / 25e4
        };
        let east = share(&|x, y| castle.has_wall(x, y, Side::East));
        let south = share(&|x, y| castle.has_wall(x, y, Side::South));
        for share in [share(&|x, y| maze.is_slash(x, y)), east, south] {
            assert!((share - density).abs() < 0.004, "{share} at {density}");
        }
    }
}

#[test]
fn uniform_castles_have_two_rooms_even_without_walls() {
    for (number, (width, height)) in (0..).zip([(1, 2), (2, 1), (1, 9), (2, 2), (50, 50)]) {
        assert!(uniform::<Castle>(size(width, height), 0.0, number).flood(Goal::Regions).count >= 2);
    }
}

#[test]
fn diamonds_have_the_most_loops() {
    assert_eq!(count_max_loops(75, 75), 2738);
    assert_property::<Maze>("diamonds", |maze, width, height| maze.solve().count == count_max_loops(width, height));
}

#[test]
fn the_giant_loop_is_as_long_as_any() {
    assert_property::<Maze>("giant-loop", |maze, width, height| match width.min(height) {
        1 => maze.solve().count == 0,
        2 => maze.solve() == Answer::new(1, 4),
        _ => maze.solve() == Answer::new(1, 4 * count_max_loops(width, height)),
    });
}

#[test]
fn rings_are_nested() {
    assert_property::<Maze>("rings", |maze, width, height| {
        let rings = width.min(height) as u32 / 2;
        maze.solve() == Answer::new(rings, (8 * rings).saturating_sub(4))
    });
}

#[test]
fn loop_free_mazes_have_no_loop() {
    assert_property::<Maze>("loop-free", |maze, _, _| maze.solve().count == 0);
}

#[test]
fn a_near_miss_is_one_flip_from_the_giant_loop() {
    assert_property::<Maze>("near-miss", |maze, width, height| {
        let longest = if width.min(height) > 2 { 4 * count_max_loops(width, height) } else { 4 };
        let flipped = |cell| Maze::from_fn(maze.size(), |x, y| maze.is_slash(x, y) != ((x, y) == cell));
        let mut border =
            iterate_cells(maze.size()).filter(|&(x, y)| x == 0 || y == 0 || x == width - 1 || y == height - 1);
        let is_cheap = (2..=12).contains(&width) && (2..=12).contains(&height);
        maze.solve().count == 0 && (!is_cheap || border.any(|cell| flipped(cell).solve().largest == longest))
    });
}

#[test]
fn border_loops_touch_the_border() {
    assert_property::<Maze>("border-loops", |maze, width, height| {
        match Size::new(width.saturating_sub(2), height.saturating_sub(2)) {
            Ok(inner) => Maze::from_fn(inner, |x, y| maze.is_slash(x + 1, y + 1)).solve().count < maze.solve().count,
            Err(_) => (maze.solve().count > 0) == (width.min(height) == 2),
        }
    });
}

#[test]
fn rooms_are_rectangles_with_doors_between() {
    assert_property::<Castle>("rooms", |castle, width, height| {
        // Each rectangle has a north-west corner, and doors make fewer rooms of them.
        let corners = iterate_cells(castle.size()).filter(|&(x, y)| castle.module(x, y) & 3 == 3).count();
        let rooms = castle.solve().count as usize;
        width.min(height) < 50 || corners > rooms && castle.solve().largest > 1 && count_modules_by_doors(castle)[4] > 0
    });
}

#[test]
fn a_perfect_maze_is_a_tree() {
    assert_property::<Castle>("perfect-maze", |castle, width, height| {
        is_tree(castle) && (width.min(height) < 12 || count_modules_by_doors(castle)[1] > width * height / 10)
    });
}

#[test]
fn serpentines_and_spirals_are_one_corridor() {
    for family in ["serpentine", "spiral"] {
        assert_property::<Castle>(family, |castle, width, height| {
            is_tree(castle)
                && count_modules_by_doors(castle)[3..] == [0, 0]
                && count_turns(castle) <= 2 * width.max(height)
        });
    }
    let ends_in_the_middle = |family| {
        let castle = shaped::<Castle>(family, size(9, 9), 0);
        iterate_cells(size(3, 3)).any(|(x, y)| castle.module(x + 3, y + 3).count_ones() == 3)
    };
    assert!(ends_in_the_middle("spiral") && !ends_in_the_middle("serpentine"));
}

#[test]
fn a_comb_has_a_tooth_for_each_module_of_its_spine() {
    assert_property::<Castle>("comb", |castle, width, height| {
        is_tree(castle) && (width.min(height) < 3 || [width, height].contains(&count_modules_by_doors(castle)[1]))
    });
}

#[test]
fn stripes_are_rooms() {
    let stripes = |castle: &Castle, count: usize, length: usize| match count {
        1 => is_tree(castle),
        _ => castle.solve() == Answer::new(count as u32, length as u32),
    };
    assert_property::<Castle>("horizontal-stripes", |castle, width, height| {
        stripes(castle, height, width) && castle.has_wall(0, 0, Side::South)
    });
    assert_property::<Castle>("vertical-stripes", |castle, width, height| {
        stripes(castle, width, height) && castle.has_wall(0, 0, Side::East)
    });
}

#[test]
fn all_walls_and_the_hall_are_the_extremes() {
    assert_property::<Castle>("all-walls", |castle, width, height| {
        castle.solve() == Answer::new((width * height) as u32, 1)
    });
    assert_property::<Castle>("hall", |castle, width, height| {
        castle.solve() == Answer::new(2, (width * height - 1) as u32)
    });
}

#[test]
fn ties_are_equal_rooms() {
    assert_property::<Castle>("ties", |castle, width, height| {
        let answer = castle.solve();
        (answer.count * answer.largest) as usize == width * height
    });
}

#[test]
fn families_vary_with_the_seed_where_their_shape_leaves_freedom() {
    fn fixed<P: Puzzle>() -> Vec<&'static str> {
        let variants = |family| (0..16).map(|number| shaped::<P>(family, size(21, 12), number)).collect::<HashSet<_>>();
        seeded_families::<P>().filter(|family| variants(family).len() == 1).collect()
    }
    assert_eq!(fixed::<Maze>(), [""; 0]);
    assert_eq!(fixed::<Castle>(), ["horizontal-stripes", "vertical-stripes", "all-walls"]);
}

/// Case ids are stable across releases. If this fails, give the changed family a new name and keep the old one.
#[test]
fn the_bytes_of_every_family_are_pinned() {
    fn hashes<P: Puzzle>(problem: &Problem) -> String {
        let hash = |family: &mazebench::workload::Family<P>| {
            let sizes = [(1, 2), (2, 2), (2, 9), (7, 1), (3, 3), (8, 5), (50, 50), (75, 75), (131, 66)];
            let grids: Vec<P> = match family.name {
                "every" => [15, 27, 45].map(|pattern| shaped("every", size(3, 2), pattern)).into(),
                "uniform" => (0..45)
                    .map(|n| uniform(size(sizes[n % 9].0, sizes[n % 9].1), [0.5, 0.0, 1.0, 0.3, 0.07][n / 9], n as u64))
                    .collect(),
                name => (0..72).map(|n| shaped(name, size(sizes[n % 9].0, sizes[n % 9].1), n as u64)).collect(),
            };
            format!("{problem} {} {:016x}\n", family.name, xxh3_64(&problem.input(&grids)))
        };
        P::FAMILIES.iter().map(hash).collect()
    }
    let actual = hashes::<Maze>(Problem::SLASH) + &hashes::<Castle>(Problem::CASTLE);
    assert_eq!(actual, include_str!("family_hashes.txt"), "\n{actual}");
}
