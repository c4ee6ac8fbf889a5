//! The castle families. Their output never changes between releases: a changed family needs a new name.

use super::Castle;
use crate::bits::{RowEndMask, iterate_set_bits, low_bits};
use crate::generate::{Density, Family, Random};
use crate::model::{Plane, Size};
use crate::puzzles::{Puzzle, build_oriented};

pub(super) const ALL: &[Family<Castle>] = &[
    Family::uniform("each inner wall is present with the density as its probability", build_uniform),
    Family::shaped("rooms", "rectangular rooms, some with doors between them", build_rooms),
    Family::shaped("perfect-maze", "exactly one path between any two modules", build_perfect_maze),
    Family::shaped("serpentine", "one corridor that turns at each end", build_serpentine),
    Family::shaped("spiral", "one corridor that winds to the middle", build_spiral),
    Family::shaped("comb", "a spine along one side, and teeth across to the other", build_comb),
    Family::shaped("horizontal-stripes", "each row is a room", build_horizontal_stripes),
    Family::shaped("vertical-stripes", "each column is a room", build_vertical_stripes),
    Family::shaped("all-walls", "each module is a room: the most rooms", build_all_walls),
    Family::shaped("hall", "one hall and one closed module: the largest room", build_hall),
    Family::shaped("ties", "equal rooms, so that many walls tie for the best", build_ties),
    Family::every(count_inner_walls, decode_pattern),
];

fn build_uniform(size: Size, density: Density, random: &mut Random) -> Castle {
    let mut walls = || Plane::from_words(size, |_| random.next_bits(density));
    let mut castle = Castle::enclosing(walls(), walls());
    if !castle.is_legal() {
        castle.close_module(random.next_below(size.width()), random.next_below(size.height()));
    }
    castle
}

fn count_inner_walls(size: Size) -> usize {
    2 * size.cells() - size.width() - size.height()
}

/// The pattern's bits are the inner east walls in reading order, then the inner south walls.
fn decode_pattern(size: Size, mut pattern: u64) -> Castle {
    Castle::from_fn(size, |_, _, _| {
        let has_wall = pattern & 1 == 1;
        pattern >>= 1;
        has_wall
    })
}

/// Splits a single-room castle in two by closing the first dead end after a random module.
fn close_dead_end(mut castle: Castle, random: &mut Random) -> Castle {
    let (width, cells) = (castle.size().width(), castle.size().cells());
    let start = random.next_below(cells);
    let dead_end = (start..cells).step_by(64).chain((0..start).step_by(64)).find_map(|index| {
        let [west, north, east, south] = castle.walls_from(index);
        let three_walls = west & north & (east ^ south) | (west ^ north) & east & south;
        iterate_set_bits(three_walls & low_bits(cells - index)).next().map(|bit| index + bit)
    });
    // Without a dead end a corner is closed, which disconnects no other module.
    let module = dead_end.unwrap_or(0);
    castle.close_module(module % width, module / width);
    castle
}

fn ensure_two_rooms(castle: Castle, random: &mut Random) -> Castle {
    if castle.is_legal() { castle } else { close_dead_end(castle, random) }
}

/// Builds one room in any of the eight orientations, then closes a dead end.
fn build_corridor(size: Size, random: &mut Random, build: fn(Size, &mut Random) -> Castle) -> Castle {
    close_dead_end(build_oriented(size, random, build), random)
}

fn build_rooms(size: Size, random: &mut Random) -> Castle {
    let castle = build_oriented(size, random, |size, random| {
        let (width, height) = size.sides();
        let (mut east, mut south) = (Plane::filled(size, false), Plane::filled(size, false));
        let max_side = 3 + random.next_below(10);
        let mut top = 0;
        while top < height {
            let bottom = (top + 1 + random.next_below(max_side)).min(height);
            south.bits.fill((bottom - 1) * width..bottom * width, true);
            let mut left = 0;
            while left < width {
                let right = (left + 1 + random.next_below(max_side)).min(width);
                // A wall gets a door with probability 1/3.
                let (east_door, south_door) =
                    (top + random.next_below(3 * (bottom - top)), left + random.next_below(3 * (right - left)));
                (top..bottom).for_each(|y| east.set(right - 1, y, y != east_door));
                south.set(south_door.min(right - 1), bottom - 1, south_door >= right);
                left = right;
            }
            top = bottom;
        }
        Castle::enclosing(east, south)
    });
    ensure_two_rooms(castle, random)
}

/// Sidewinder: the last row is one run, and every other run has exactly one door down.
fn build_perfect_maze(size: Size, random: &mut Random) -> Castle {
    build_corridor(size, random, |size, random| {
        let (width, cells) = (size.width(), size.cells());
        let mut row_ends = RowEndMask::new(width, 0);
        let mut east = Plane::from_words(size, |_| random.next_word() | row_ends.next_word());
        east.bits.fill(cells - width..cells - 1, false);
        // Each run's door is its first random mark, or its end: subtracting the runs' starts finds them all at once.
        let mut borrow = false;
        let south = Plane::from_words(size, |index| {
            let marks = random.next_word() | east.bits.window(index);
            let difference;
            (difference, borrow) = marks.borrowing_sub(east.bits.window_before(index, 1), borrow);
            !marks | difference
        });
        Castle::enclosing(east, south)
    })
}

fn build_serpentine(size: Size, random: &mut Random) -> Castle {
    build_corridor(size, random, |size, _| {
        let mut south = Plane::filled(size, true);
        (0..size.height()).for_each(|y| south.set(y % 2 * (size.width() - 1), y, false));
        Castle::enclosing(Plane::filled(size, false), south)
    })
}

fn build_spiral(size: Size, random: &mut Random) -> Castle {
    build_corridor(size, random, |size, _| {
        let (mut east, mut south) = (Plane::filled(size, true), Plane::filled(size, true));
        let (width, height) = size.sides();
        // Each leg starts where the last ended, and is one shorter than the last along the same axis.
        let (mut x, mut y) = (0, 0);
        for leg in 0usize.. {
            let side = if leg % 2 == 0 { width } else { height };
            let steps = (side - 1).saturating_sub(leg.saturating_sub(1) / 2);
            let (to_x, to_y) = match leg % 4 {
                _ if steps == 0 && leg > 0 => break,
                0 => (x + steps, y),
                1 => (x, y + steps),
                2 if width > 1 => (x - steps, y),
                3 => (x, y - steps),
                _ => break,
            };
            east.bits.fill(y * width + x.min(to_x)..y * width + x.max(to_x), false);
            (y.min(to_y)..y.max(to_y)).for_each(|y| south.set(x, y, false));
            (x, y) = (to_x, to_y);
        }
        Castle::enclosing(east, south)
    })
}

fn build_comb(size: Size, random: &mut Random) -> Castle {
    build_corridor(size, random, |size, _| {
        let mut east = Plane::filled(size, true);
        east.bits.fill(0..size.width(), false);
        Castle::enclosing(east, Plane::filled(size, false))
    })
}

fn build_horizontal_stripes(size: Size, random: &mut Random) -> Castle {
    ensure_two_rooms(build_blocks(size, size.width(), 1), random)
}

fn build_vertical_stripes(size: Size, random: &mut Random) -> Castle {
    ensure_two_rooms(build_blocks(size, 1, size.height()), random)
}

fn build_all_walls(size: Size, _: &mut Random) -> Castle {
    Castle { east: Plane::filled(size, true), south: Plane::filled(size, true) }
}

fn build_hall(size: Size, random: &mut Random) -> Castle {
    let (width, height) = size.sides();
    let mut castle = Castle::enclosing(Plane::filled(size, false), Plane::filled(size, false));
    if width == 1 || height == 1 {
        return close_dead_end(castle, random);
    }
    castle.close_module(random.next_below(width), random.next_below(height));
    castle
}

fn build_ties(size: Size, random: &mut Random) -> Castle {
    let mut block_side = |side: usize| {
        let divisors: Vec<_> = (1..=(side / 2).clamp(1, 6)).filter(|&divisor| side.is_multiple_of(divisor)).collect();
        divisors[random.next_below(divisors.len())]
    };
    build_blocks(size, block_side(size.width()), block_side(size.height()))
}

/// Tiles the castle with rooms of `width` by `height`, which must divide its sides.
fn build_blocks(size: Size, width: usize, height: usize) -> Castle {
    let mut block_ends = RowEndMask::new(width, 0);
    let east = Plane::from_words(size, |_| block_ends.next_word());
    let mut south = Plane::filled(size, height == 1);
    for y in (height..=size.height()).step_by(height).filter(|_| height > 1) {
        south.bits.fill((y - 1) * size.width()..y * size.width(), true);
    }
    Castle { east, south }
}
