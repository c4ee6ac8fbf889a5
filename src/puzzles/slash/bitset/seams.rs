//! Linking the paths that cross between tiles, and between the slabs of rows that threads take.
//!
//! A point is a cell edge on a tile's border. Each tile reports its paths as links between two points, and a point has
//! one link from either side. Once it has both it is in the middle of a path, and its slot is used again.

use std::hint::select_unpredictable;

use super::sweep::{FIRST_VERTEX, Sweep};
use super::tile::{TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::bits::Table;
use crate::model::{Answer, Size};

/// Every point on the border of the maze.
const OUTSIDE: u32 = 0;
const MAX_PORTS: usize = 2 * (TILE_WIDTH + TILE_HEIGHT);

/// The other end of the path that ends at a point, and the triangles between them.
#[derive(Clone, Copy)]
struct End {
    far: u32,
    length: u32,
}

/// Paths between points.
struct Ends(Vec<End>);

impl Ends {
    fn new(point_count: usize) -> Self {
        Self((0..point_count as u32).map(|far| End { far, length: 0 }).collect())
    }

    fn reset(&mut self, first: usize, count: usize) {
        for (far, end) in (first as u32..).zip(&mut self.0[first..first + count]) {
            *end = End { far, length: 0 };
        }
    }

    /// Adds a link, and returns the loop if it closes one.
    #[inline]
    fn link(&mut self, a: u32, b: u32, length: u32) -> Answer {
        let (from_a, from_b) = (self.0[a as usize], self.0[b as usize]);
        let total = from_a.length.wrapping_add(from_b.length).wrapping_add(length);
        self.0[from_a.far as usize] = End { far: from_b.far, length: total };
        self.0[from_b.far as usize] = End { far: from_a.far, length: total };
        self.0[OUTSIDE as usize] = End { far: OUTSIDE, length: 0 };
        let closed = u32::from((from_a.far == b) & (b != OUTSIDE));
        Answer::new(closed, closed * from_a.length.wrapping_add(length))
    }
}

/// A point where a path crosses from a tile into another.
#[derive(Clone, Copy)]
struct Port {
    vertex: u16,
    point: u32,
    row: i16,
    /// For the last port of a path, the index of its first.
    mate: u16,
}

/// Working memory for one tile's ports.
#[derive(Default)]
pub(super) struct Ports {
    list: Vec<Port>,
    last_of_path: Table<u16>,
}

/// The tiles of one slab so far.
pub(super) struct Seams {
    pub loops: Answer,
    size: Size,
    /// [`OUTSIDE`]; two columns of points, used in turn; the slab's top row; two more rows, used in turn.
    ends: Ends,
    tile_row_count: usize,
}

impl Seams {
    /// For a slab of `row_count` rows, in a maze of this `size`.
    pub fn new(size: Size, row_count: usize) -> Self {
        let is_one_row_of_tiles = row_count == size.height() && row_count <= TILE_HEIGHT;
        let ends = Ends::new(1 + 2 * TILE_HEIGHT + if is_one_row_of_tiles { 0 } else { 3 * size.width() });
        Self { loops: Answer::default(), size, ends, tile_row_count: 0 }
    }

    /// The first point left of a column of tiles.
    fn get_column_start(tile_column: usize) -> usize {
        1 + tile_column % 2 * TILE_HEIGHT
    }

    /// The first point above a row of tiles.
    fn get_row_start(&self, tile_row: usize) -> usize {
        let slot = if tile_row == 0 { 0 } else { 1 + tile_row % 2 };
        1 + 2 * TILE_HEIGHT + slot * self.size.width()
    }

    pub fn advance_tile_row(&mut self) {
        self.tile_row_count += 1;
    }

    /// Takes the paths that the sweep has left between the points around its tile.
    pub fn add_tile(&mut self, tile: Tile, sweep: &mut Sweep) {
        let Tile { left, top, width, height } = tile;
        let (above, below) =
            (self.get_row_start(self.tile_row_count) + left, self.get_row_start(self.tile_row_count + 1) + left);
        let (before, after) =
            (Self::get_column_start(left / TILE_WIDTH), Self::get_column_start(left / TILE_WIDTH + 1));
        self.ends.reset(after, height);

        let ports = &mut sweep.ports.list;
        let create_port =
            |vertex: u16, point: usize, row: usize| Port { vertex, point: point as u32, row: row as i16, mate: 0 };
        ports.clear();
        if top > 0 {
            ports.extend((0..width).map(|x| create_port((FIRST_VERTEX + x) as u16, above + x, 0)));
        }
        if top + height < self.size.height() {
            self.ends.reset(below, width);
            ports.extend(
                sweep.ends[..width].iter().zip(below..).map(|(&vertex, point)| create_port(vertex, point, height)),
            );
        }
        for (is_inner, vertices, first) in
            [(left > 0, &sweep.left, before), (left + width < self.size.width(), &sweep.right, after)]
        {
            let vertices = &vertices[..if is_inner { height } else { 0 }];
            ports.extend(vertices.iter().enumerate().map(|(y, &vertex)| create_port(vertex, first + y, y)));
        }
        self.link_ports(&mut sweep.ports, &sweep.joins.paths);
    }

    /// Links the two ports of each path. A path with only one goes on to the border of the maze.
    fn link_ports(&mut self, ports: &mut Ports, paths: &[u32; 1 << 16]) {
        // The ports of a path find each other under the lower of its end vertices.
        let find_path_key = |port: &Port| usize::from(port.vertex.min(paths[usize::from(port.vertex)] as u16));
        let (ports, last_port) = (&mut ports.list[..], &mut *ports.last_of_path);
        for (index, port) in ports.iter().enumerate() {
            last_port[find_path_key(port)] = index as u16;
        }
        let mut last_indices = [0; MAX_PORTS + 1];
        let mut count = 0;
        for index in (0..ports.len()).rev() {
            let last = last_port[find_path_key(&ports[index])];
            ports[usize::from(last)].mate = index as u16;
            last_indices[count] = last;
            count += usize::from(usize::from(last) == index);
        }
        for &last in &last_indices[..count] {
            let port = ports[usize::from(last)];
            let mate = ports[usize::from(port.mate)];
            // A port is half of a turn, so its row counts half as much as a meeting's.
            let length = 4 * (paths[usize::from(port.vertex)].cast_signed() >> 16) + 2 * i32::from(port.row + mate.row);
            let other = select_unpredictable(port.mate == last, OUTSIDE, mate.point);
            self.loops.add(self.ends.link(port.point, other, length as u32));
        }
    }
}

/// The loops of a whole maze, from its slabs in order.
pub(super) fn merge_slabs(slabs: &[Seams]) -> Answer {
    let width = slabs[0].size.width();
    let mut ends = Ends::new(1 + (slabs.len() + 1) * width);
    let mut loops = Answer::default();
    for (index, slab) in slabs.iter().enumerate() {
        loops.add(slab.loops);
        let (top, bottom) = (slab.get_row_start(0), slab.get_row_start(slab.tile_row_count));
        let renumber = |point: usize| match point {
            0 => OUTSIDE,
            _ if point < bottom => (1 + index * width + point - top) as u32,
            _ => (1 + (index + 1) * width + point - bottom) as u32,
        };
        let edges = [(index > 0).then_some(top), (index + 1 < slabs.len()).then_some(bottom)];
        for point in edges.into_iter().flatten().flat_map(|start| start..start + width) {
            let End { far, length } = slab.ends.0[point];
            if (far as usize) < point {
                loops.add(ends.link(renumber(point), renumber(far as usize), length));
            }
        }
    }
    loops
}
