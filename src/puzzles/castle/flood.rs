//! The reference: the textbook depth-first flood fill. It shares no logic with the other solvers.
//!
//! Modules are one flat array in reading order. The outer wall is whole, so no step leaves the array.

use super::Castle;
use crate::model::{Answer, Goal, Merge, Side, Wall};
use crate::puzzles::Puzzle;

const UNLABELLED: u32 = u32::MAX;

pub(super) fn solve(castle: &Castle, goal: Goal) -> Answer {
    let (width, height) = castle.size().sides();
    let mut modules = Vec::with_capacity(width * height);
    for y in 0..height {
        modules.extend((0..width).map(|x| castle.module(x, y)));
    }

    let mut labels = vec![UNLABELLED; modules.len()];
    let (mut areas, mut stack) = (Vec::new(), Vec::new());
    for start in 0..modules.len() {
        if labels[start] != UNLABELLED {
            continue;
        }
        let (label, mut area) = (areas.len() as u32, 0);
        labels[start] = label;
        stack.push(start as u32);
        while let Some(index) = stack.pop() {
            area += 1;
            let index = index as usize;
            for (wall, offset) in [(1, -1), (2, -(width as isize)), (4, 1), (8, width as isize)] {
                // A wall leaves the step at this module, which is labelled already.
                let neighbour = index.wrapping_add_signed(offset * isize::from(modules[index] & wall == 0));
                if labels[neighbour] == UNLABELLED {
                    labels[neighbour] = label;
                    stack.push(neighbour as u32);
                }
            }
        }
        areas.push(area);
    }

    Answer {
        count: areas.len() as u32,
        largest: areas.iter().copied().max().unwrap_or(0),
        merge: if goal == Goal::BestWall { find_best_wall(width, &labels, &areas) } else { None },
    }
}

/// Tries the walls in USACO's order of preference, so the first of the best wins.
fn find_best_wall(width: usize, labels: &[u32], areas: &[u32]) -> Option<Merge> {
    let mut best: Option<Merge> = None;
    for x in 0..width {
        for y in (0..labels.len() / width).rev() {
            let index = y * width + x;
            let north = (y > 0).then(|| labels[index - width]);
            let east = (x + 1 < width).then(|| labels[index + 1]);
            for (side, neighbour) in [(Side::North, north), (Side::East, east)] {
                let Some(other) = neighbour.filter(|&other| other != labels[index]) else { continue };
                let area = areas[labels[index] as usize] + areas[other as usize];
                if best.is_none_or(|best| area > best.area) {
                    best = Some(Merge { area, wall: Wall::at(x, y, side) });
                }
            }
        }
    }
    best
}
