//! The correct steps that the Rust solvers of `castle-usaco` share, so that each file shows only its own bug.
#![allow(dead_code, reason = "each solver uses only some of the steps")]

pub struct Castle {
    pub width: usize,
    pub height: usize,
    /// The wall mask of each module, in row-major order.
    pub modules: Vec<usize>,
}

pub struct Rooms {
    /// The room of each module, once it has been visited.
    pub labels: Vec<Option<usize>>,
    pub areas: Vec<usize>,
}

/// The north or east wall of module `(x, y)`.
pub struct Wall {
    pub x: usize,
    pub y: usize,
    pub side: char,
    /// The rooms on its two sides.
    pub labels: [usize; 2],
}

impl Castle {
    pub fn read() -> Self {
        let text = std::fs::read_to_string("castle.in").unwrap();
        let numbers: Vec<usize> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
        Self { width: numbers[0], height: numbers[1], modules: numbers[2..].into() }
    }

    /// Returns the indices of the modules to the west, north, east and south, which is the order of the mask's bits.
    pub fn list_adjacent(&self, index: usize) -> [usize; 4] {
        [index.wrapping_sub(1), index.wrapping_sub(self.width), index + 1, index + self.width]
    }

    /// Returns the adjacent modules that no wall separates from module `index`.
    pub fn list_neighbours(&self, index: usize) -> Vec<usize> {
        let open_sides = (0..4).filter(|side| self.modules[index] >> side & 1 == 0);
        open_sides.map(|side| self.list_adjacent(index)[side]).collect()
    }

    pub fn find_rooms(&self) -> Rooms {
        self.find_rooms_with(|rooms, start| {
            let mut stack = vec![start];
            while let Some(index) = stack.pop() {
                if rooms.visit(index) {
                    stack.extend(self.list_neighbours(index));
                }
            }
        })
    }

    /// Starts a room at each unvisited module, and calls `fill` to visit all of that room.
    pub fn find_rooms_with(&self, fill: impl Fn(&mut Rooms, usize)) -> Rooms {
        let mut rooms = Rooms { labels: vec![None; self.modules.len()], areas: Vec::new() };
        for start in 0..self.modules.len() {
            if rooms.labels[start].is_none() {
                rooms.areas.push(0);
                fill(&mut rooms, start);
            }
        }
        rooms
    }

    /// Returns the room of module `(x, y)`, or `None` outside the castle.
    pub fn get_label(&self, rooms: &Rooms, x: usize, y: usize) -> Option<usize> {
        if x < self.width && y < self.height { rooms.labels[y * self.width + x] } else { None }
    }

    /// Returns the walls between two rooms in the judge's order of preference: from west to east, then from south to
    /// north, then north before east.
    pub fn list_walls(&self, rooms: &Rooms) -> Vec<Wall> {
        let mut walls = self.list_sides_with(|x, y| self.get_label(rooms, x, y));
        walls.retain(|wall| wall.labels[0] != wall.labels[1]);
        walls
    }

    /// Returns, in the same order, each north and east side for which `get_label` gives both rooms.
    pub fn list_sides_with(&self, get_label: impl Fn(usize, usize) -> Option<usize>) -> Vec<Wall> {
        let mut walls = Vec::new();
        for x in 0..self.width {
            for y in (0..self.height).rev() {
                for (side, other) in [('N', get_label(x, y.wrapping_sub(1))), ('E', get_label(x + 1, y))] {
                    walls.extend(get_label(x, y).zip(other).map(|labels| Wall { x, y, side, labels: labels.into() }));
                }
            }
        }
        walls
    }
}

impl Rooms {
    /// Adds module `index` to the newest room. Returns `false` if the module was already visited.
    pub fn visit(&mut self, index: usize) -> bool {
        let (is_new, label) = (self.labels[index].is_none(), self.areas.len() - 1);
        self.labels[index].get_or_insert(label);
        self.areas[label] += usize::from(is_new);
        is_new
    }

    /// Writes the answer, with the first of `walls` that gives the largest merged area.
    pub fn write_answer(&self, walls: Vec<Wall>) {
        let merge = |wall: &Wall| self.areas[wall.labels[0]] + self.areas[wall.labels[1]];
        let best = walls.iter().rev().max_by_key(|wall| merge(wall)).expect("no wall was found");
        let (count, largest) = (self.areas.len(), self.areas.iter().max().unwrap());
        let answer = format!("{count}\n{largest}\n{}\n{} {} {}\n", merge(best), best.y + 1, best.x + 1, best.side);
        std::fs::write("castle.out", answer).unwrap();
    }
}
