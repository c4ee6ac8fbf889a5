//! One tile, row by row: lane `x` holds the vertex whose path comes down column `x`.
//!
//! A vertex is a birth, with two ends. It is numbered by its position, so that creating one takes no counter.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::joins::{Appender, Joins, choose_band_count};
use super::seams::Ports;
use super::tile::{Masks, RowMasks, TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::bits::{Lanes, MAX_LANES, load, low_bits, store};
use crate::model::Answer;
use crate::puzzles::Maze;

/// The vertex above column 0. Vertex 0 is reserved for padding.
pub(super) const FIRST_VERTEX: usize = MAX_LANES / 2;
/// Exceeds every vertex. A power of two, so that a mask removes the bounds checks.
const VERTEX_LIMIT: usize = 1 << 15;

#[repr(C, align(64))]
pub(super) struct Sweep {
    /// The vertex in each lane. After a run, those whose paths cross the bottom.
    pub ends: [u16; TILE_WIDTH + MAX_LANES],
    /// The vertex whose path crosses each side of each row.
    pub left: [u16; TILE_HEIGHT],
    pub right: [u16; TILE_HEIGHT],
    masks: Masks,
    pub joins: Joins,
    pub ports: Ports,
}

/// Rows whose meetings go into one list.
struct Band {
    index: usize,
    rows: Range<usize>,
    width: usize,
    /// The lowest vertex that the first row can create.
    first_vertex: usize,
    row_vertex_count: usize,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            ends: [0; _],
            left: [0; _],
            right: [0; _],
            masks: Masks::default(),
            joins: Joins::default(),
            ports: Ports::default(),
        }
    }
}

impl Sweep {
    /// Returns the loops that lie within `tile`. With `SIDES`, also records where paths cross its left and right sides.
    #[inline(always)]
    pub fn run<S: Simd, V: Lanes<S>, const SIDES: bool>(&mut self, simd: S, maze: &Maze, tile: Tile) -> Answer {
        let valley_count = self.masks.compute::<S, V>(simd, maze, tile);
        let width = tile.width.clamp(1, TILE_WIDTH);
        let band_count = choose_band_count(valley_count, width);
        let row_vertex_count = (width / 2 + 1).next_multiple_of(V::LEN / 2);
        let (mut next_vertex, mut meeting_count) = (FIRST_VERTEX, 0);

        for index in 0..band_count {
            let rows = index * tile.height / band_count..(index + 1) * tile.height / band_count;
            let first_vertex = next_vertex + width.next_multiple_of(V::LEN);
            let band = Band { index, rows, width, first_vertex, row_vertex_count };
            self.start_band::<S, V>(simd, &band, band_count, next_vertex);
            next_vertex = first_vertex + band.rows.len() * row_vertex_count;
            meeting_count += match width.div_ceil(16) {
                1 => self.sweep_band::<S, V, SIDES, 16>(simd, band),
                2 => self.sweep_band::<S, V, SIDES, 32>(simd, band),
                3 => self.sweep_band::<S, V, SIDES, 48>(simd, band),
                4 => self.sweep_band::<S, V, SIDES, 64>(simd, band),
                5 => self.sweep_band::<S, V, SIDES, 80>(simd, band),
                6 => self.sweep_band::<S, V, SIDES, 96>(simd, band),
                7 => self.sweep_band::<S, V, SIDES, 112>(simd, band),
                _ => self.sweep_band::<S, V, SIDES, TILE_WIDTH>(simd, band),
            };
        }

        let mut loops = self.joins.apply_all::<S, V>(simd, band_count);
        loops.add(super::summarize_diamonds((valley_count - meeting_count) as u32));
        loops
    }

    /// Sweeps the rows of `band`, and returns its number of meetings. `MAX_WIDTH` is at least its width: a constant,
    /// so that the loop over a row is unrolled.
    #[inline(always)]
    fn sweep_band<S: Simd, V: Lanes<S>, const SIDES: bool, const MAX_WIDTH: usize>(
        &mut self,
        simd: S,
        band: Band,
    ) -> usize {
        let Band { width, mut first_vertex, row_vertex_count, .. } = band;
        let paths = bytemuck::cast_slice_mut(&mut *self.joins.paths);
        let mut list = self.joins.bands[band.index].appender();
        let mut births = Births::<V>::new(simd, first_vertex, band.rows.start);
        // A local copy stays in registers, unless it is indexed by `width`.
        let mut local_ends = self.ends;
        let ends = if SIDES { &mut self.ends } else { &mut local_ends };
        for y in band.rows.map(|y| y as u8) {
            let masks = self.masks.get_row(y);
            if SIDES {
                let (first, last) = (first_vertex as u16, (first_vertex + width / 2) as u16);
                self.left[usize::from(y)] = select_unpredictable(masks.slashes.get(0), ends[0], first);
                self.right[usize::from(y)] = select_unpredictable(masks.slashes.get(width - 1), last, ends[width - 1]);
            }
            list.start_row(y);
            let paths = &mut paths[2 * (first_vertex % VERTEX_LIMIT)..][..TILE_WIDTH + MAX_LANES];
            sweep_row(simd, ends, masks, MAX_WIDTH, births, paths, &mut list);
            (births, first_vertex) = (births.advance(simd, row_vertex_count, 1), first_vertex + row_vertex_count);
        }
        if !SIDES {
            self.ends = local_ends;
        }
        list.finish()
    }

    /// Gives each lane a vertex of this band's own, from `first_vertex` on, and lists the joins that tie it to the band
    /// above. The vertices of the row just above have met nothing yet, so they change bands as they are.
    #[inline(always)]
    fn start_band<S: Simd, V: Lanes<S>>(&mut self, simd: S, band: &Band, band_count: usize, first_vertex: usize) {
        let (width, row_above) = (band.width, first_vertex.saturating_sub(band.row_vertex_count));
        let paths = bytemuck::cast_slice_mut(&mut *self.joins.paths);
        let mut births = Births::<V>::new(simd, first_vertex, 0);
        for vertex in (first_vertex..first_vertex + width).step_by(V::LEN / 2) {
            store(births.paths, paths, 2 * (vertex % VERTEX_LIMIT));
            births = births.advance(simd, V::LEN / 2, 0);
        }
        let mut seam = (band.index > 0).then(|| self.joins.start_seam(band.index, band_count));
        for x in (0..width).step_by(V::LEN) {
            let mut ends = V::lane_indices(simd) + (first_vertex + x) as u16;
            if let Some(seam) = &mut seam {
                let old_ends: V = load(simd, &self.ends, x);
                let is_cut = old_ends.simd_lt(row_above as u16) & V::mask(simd, low_bits(width - x));
                seam.push_pairs(old_ends, ends, is_cut);
                ends = is_cut.select(ends, old_ends);
            }
            store(ends, &mut self.ends, x);
        }
        seam.map(Appender::finish);
    }
}

/// The vertices that a vector of columns can create: one for each two columns.
#[derive(Clone, Copy)]
struct Births<V> {
    /// Each lane's column plus twice the row's first vertex.
    doubled_vertices: V,
    /// The vertices' entries in [`Joins::paths`], two lanes each: a path whose far end is the vertex itself.
    paths: V,
}

impl<V> Births<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, first_vertex: usize, y: usize) -> Self
    where
        V: Lanes<S>,
    {
        let paths = V::from_fn(simd, |lane| get_half(lane as u32 / 2, lane));
        Self { doubled_vertices: V::lane_indices(simd), paths }.advance(simd, first_vertex, y)
    }

    #[inline(always)]
    fn advance<S: Simd>(self, simd: S, vertex_count: usize, row_count: usize) -> Self
    where
        V: Lanes<S>,
    {
        let offset = (vertex_count as u32).wrapping_sub((row_count as u32) << 16);
        Self {
            doubled_vertices: self.doubled_vertices + 2 * vertex_count as u16,
            paths: self.paths + V::from_fn(simd, |lane| get_half(offset, lane)),
        }
    }
}

/// Returns the half of `entry` that `lane` holds in a vector of 32-bit entries.
#[inline(always)]
fn get_half(entry: u32, lane: usize) -> u16 {
    bytemuck::cast::<_, [u16; 2]>(entry)[lane % 2]
}

/// Lists the meetings of one row, moves every lane through it, and initializes the `paths` of its vertices.
#[inline(always)]
fn sweep_row<S: Simd, V: Lanes<S>>(
    simd: S,
    ends: &mut [u16; TILE_WIDTH + MAX_LANES],
    masks: RowMasks,
    width: usize,
    mut births: Births<V>,
    paths: &mut [u16],
    list: &mut Appender,
) {
    let mut here: V = load(simd, ends, 0);
    let mut previous = here;
    store(births.paths, paths, 0);
    for index in 0..width.div_ceil(V::LEN) {
        let x = index * V::LEN;
        let next: V = load(simd, ends, x + V::LEN);
        list.push_ends(here, masks.meetings.get_bits(x, V::LEN));

        let is_slash = V::mask(simd, masks.slashes.get_bits(x, V::LEN));
        let moved = is_slash.select(here.slide::<1>(next), here.slide_from(previous));
        // Both cells of `/\` get the same vertex.
        let born = (births.doubled_vertices - V::from_mask(is_slash)) >> 1;
        store(V::mask(simd, masks.births.get_bits(x, V::LEN)).select(born, moved), ends, x);

        (previous, here, births) = (here, next, births.advance(simd, V::LEN / 2, 0));
        store(births.paths, paths, x + V::LEN);
    }
}
