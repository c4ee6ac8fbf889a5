//! The correct steps that the Rust maze solvers share, so that each file shows only its own bug.
#![allow(dead_code, reason = "each solver uses only some of the steps")]

pub type Maze = Vec<Vec<u8>>;
type Cell = (usize, usize);

pub struct Corridor {
    /// In triangles.
    pub length: usize,
    pub start: Cell,
    pub end: Cell,
    pub is_loop: bool,
}

pub fn read_mazes() -> Vec<Maze> {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut mazes = Vec::new();
    while let Some(height @ 1..) = tokens.nth(1).map(|token| token.parse().unwrap()) {
        mazes.push(tokens.by_ref().take(height).map(Vec::from).collect());
    }
    mazes
}

/// Traces a corridor from every point of the border. All remaining triangles then lie on loops.
pub fn find_corridors(maze: &Maze) -> Vec<Corridor> {
    let (width, height) = (maze[0].len(), maze.len());
    let horizontal = (0..height).flat_map(|y| [((0, y), (1, 0)), ((width - 1, y), (-1, 0))]);
    let vertical = (0..width).flat_map(|x| [((x, 0), (0, 1)), ((x, height - 1), (0, -1))]);
    let inner = (0..height).flat_map(|y| (0..width).map(move |x| ((x, y), (0, 1))));
    let mut is_visited = vec![vec![[false; 2]; width]; height];
    let corridors = horizontal
        .chain(vertical)
        .chain(inner)
        .map(|(start, direction)| trace_corridor(maze, &mut is_visited, start, direction));
    corridors.filter(|corridor| corridor.length > 0).collect()
}

/// Follows a corridor as a ray of light would, with each slash for a mirror.
fn trace_corridor(
    maze: &Maze,
    is_visited: &mut [Vec<[bool; 2]>],
    start: Cell,
    (mut dx, mut dy): (isize, isize),
) -> Corridor {
    let ((mut x, mut y), mut length) = (start, 0);
    loop {
        let (out_x, out_y) = if maze[y][x] == b'/' { (-dy, -dx) } else { (dy, dx) };
        let is_upper = dy == 1 || out_y == -1;
        let is_loop = std::mem::replace(&mut is_visited[y][x][usize::from(is_upper)], true);
        length += usize::from(!is_loop);
        let next = (x.wrapping_add_signed(out_x), y.wrapping_add_signed(out_y));
        if is_loop || next.0 >= maze[0].len() || next.1 >= maze.len() {
            return Corridor { length, start, end: (x, y), is_loop };
        }
        ((x, y), (dx, dy)) = (next, (out_x, out_y));
    }
}

/// Returns the length of each loop.
pub fn find_loops(maze: &Maze) -> Vec<usize> {
    find_corridors(maze).into_iter().filter(|corridor| corridor.is_loop).map(|corridor| corridor.length).collect()
}

/// The maze at three times its size, as most solvers draw it for a flood fill. A triangle becomes three free pixels.
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Whether each pixel is a wall, in row-major order.
    pub is_wall: Vec<bool>,
}

impl Image {
    pub fn draw(maze: &Maze) -> Self {
        let (width, height) = (3 * maze[0].len(), 3 * maze.len());
        let is_wall = |x: usize, y: usize| y % 3 == if maze[y / 3][x / 3] == b'/' { 2 - x % 3 } else { x % 3 };
        Self {
            width,
            height,
            is_wall: (0..width * height).map(|index| is_wall(index % width, index / width)).collect(),
        }
    }

    pub fn is_on_border(&self, (x, y): Cell) -> bool {
        x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1
    }

    /// Fills from each free pixel in turn, and returns the pixels of each fill. A fill ends early at a pixel for which
    /// `should_stop` returns `true`.
    pub fn fill_regions(&self, should_stop: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut is_blocked = self.is_wall.clone();
        let mut regions = Vec::new();
        for start in 0..is_blocked.len() {
            let (mut stack, mut pixels) = (vec![(start % self.width, start / self.width)], Vec::new());
            while let Some((x, y)) = stack.pop() {
                if x < self.width && y < self.height && !std::mem::replace(&mut is_blocked[y * self.width + x], true) {
                    pixels.push((x, y));
                    if should_stop((x, y)) {
                        break;
                    }
                    stack.extend([(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)]);
                }
            }
            regions.extend((!pixels.is_empty()).then_some(pixels));
        }
        regions
    }
}

pub fn format_sentence(loops: &[usize]) -> String {
    match loops.iter().max() {
        Some(longest) => format!("{} Cycles; the longest has length {longest}.", loops.len()),
        None => "There are no cycles.".into(),
    }
}

/// Prints the sentence that `solve` gives for each maze.
pub fn answer_each(mut solve: impl FnMut(&Maze) -> String) {
    for (number, maze) in (1..).zip(read_mazes()) {
        println!("Maze #{number}:\n{}\n", solve(&maze));
    }
}
