//! Answers, and the walls that they name.

use std::fmt;

/// The values that a solver must compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The number of loops or rooms, and the size of the largest.
    Regions,
    /// Those, and the best wall to remove from a castle.
    BestWall,
}

/// The answer to one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// Loops in a maze, or rooms in a castle.
    pub count: u32,
    /// The length of the longest loop (0 without one), or the area of the largest room.
    pub largest: u32,
    /// Under [`Goal::BestWall`], for a castle of two rooms or more.
    pub merge: Option<Merge>,
}

impl Answer {
    /// An answer without a wall.
    pub const fn new(count: u32, largest: u32) -> Self {
        Self { count, largest, merge: None }
    }

    /// Wraps the result of [`Sets::summarize_sets`](crate::bits::Sets::summarize_sets).
    #[inline]
    pub(crate) fn from_sets((count, largest): (u32, u32)) -> Self {
        Self::new(count, largest)
    }

    /// Adds the loops or rooms of a disjoint `part` of the grid.
    #[inline]
    pub(crate) fn add(&mut self, part: Self) {
        self.count += part.count;
        self.largest = self.largest.max(part.largest);
    }
}

/// The largest room that removing one wall can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Merge {
    /// Its area.
    pub area: u32,
    /// The wall, by USACO's rule: the westernmost module, then the southernmost, then north before east.
    pub wall: Wall,
}

/// One side of one module, as judges name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wall {
    /// From 1, at the north.
    pub row: u32,
    /// From 1, at the west.
    pub column: u32,
    /// The module's side.
    pub side: Side,
}

impl Wall {
    /// The wall on `side` of the module at `(x, y)`, counted from 0.
    pub(crate) fn at(x: usize, y: usize, side: Side) -> Self {
        Self { row: y as u32 + 1, column: x as u32 + 1, side }
    }

    /// Parses the tokens `row`, `column` and `side`, as in `4 1 E`.
    pub(crate) fn from_tokens([row, column, side]: [&[u8]; 3]) -> Option<Self> {
        let parse_number = |token| str::from_utf8(token).ok()?.parse().ok();
        let side = Side::ALL.into_iter().find(|candidate| side == [candidate.letter() as u8])?;
        Some(Self { row: parse_number(row)?, column: parse_number(column)?, side })
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.row, self.column, self.side.letter())
    }
}

/// A side of a module. Its value is what a wall there adds to the module's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "compass points")]
pub enum Side {
    West = 1,
    North = 2,
    East = 4,
    South = 8,
}

impl Side {
    /// In the order of their values.
    pub const ALL: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];

    /// `W`, `N`, `E` or `S`.
    pub fn letter(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }

    /// The side's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::West => "west",
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
        }
    }

    /// The same wall, seen from the module behind it.
    pub fn opposite(self) -> Self {
        match self {
            Self::West => Self::East,
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
        }
    }
}
