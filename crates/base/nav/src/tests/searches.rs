//! The fast search against a plain one, and against published answers.

use crate::grid::between;
use crate::{Cell, Grid, Search};
use farhaul_math::Rand;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::f64::consts::SQRT_2;

fn can_step(grid: &Grid, from: Cell, step: Cell) -> bool {
    [step, step * Cell::X, step * Cell::Y].iter().all(|&part| grid.is_free(from + part))
}

/// Textbook A*, as the reference.
fn plain_length(grid: &Grid, start: Cell, goal: Cell) -> Option<f64> {
    let mut closed = HashSet::new();
    let mut open = BinaryHeap::from([Reverse((0, 0, start.to_array()))]);
    while let Some(Reverse((_, cost, cell))) = open.pop().filter(|_| grid.is_free(start)) {
        let (cost, cell) = (f64::from_bits(cost), Cell::from(cell));
        if cell == goal {
            return Some(cost);
        }
        if !closed.insert(cell) {
            continue;
        }
        for step in (0..9).map(|i| Cell::new(i % 3 - 1, i / 3 - 1)).filter(|&step| can_step(grid, cell, step)) {
            let (next, cost) = (cell + step, cost + step.as_dvec2().length());
            let estimate = cost + (goal - next).as_dvec2().length();
            open.push(Reverse((estimate.to_bits(), cost.to_bits(), next.to_array())));
        }
    }
    None
}

/// Walks the path cell by cell, and returns its length.
fn walked_length(grid: &Grid, path: &[Cell]) -> f64 {
    let (mut at, mut length) = (path[0], 0.0);
    for &corner in path {
        while at != corner {
            let step = (corner - at).signum();
            assert!(can_step(grid, at, step), "the path cuts a corner at {at}");
            length += if step.element_product() == 0 { 1.0 } else { SQRT_2 };
            at += step;
        }
    }
    length
}

#[test]
fn jump_points_match_plain_a_star_on_random_grids() {
    let (mut rand, mut search, mut found) = (Rand::chacha(1), Search::default(), 0);
    for _ in 0..300 {
        let (width, height, blocked) = (1 + rand.below(130), 1 + rand.below(40), rand.random().powi(2) * 0.45);
        let (width, height) = if rand.chance(0.5) { (width, height) } else { (height, width) };
        let grid = Grid::new(width as u16, height as u16, |_| !rand.chance(blocked));
        for _ in 0..10 {
            let [start, goal] = [0; 2].map(|_| Cell::new(rand.below(width) as i32, rand.below(height) as i32));
            let (fast, plain) = (search.find(&grid, start, goal), plain_length(&grid, start, goal));
            assert_eq!(fast.is_some(), plain.is_some());
            if let (Some(fast), Some(plain)) = (fast, plain) {
                assert!((fast - plain).abs() < 1e-4, "{start} to {goal}: {fast}, not {plain}");
                assert!((walked_length(&grid, search.path()) - plain).abs() < 1e-4);
                assert_eq!((search.path().first(), search.path().last()), (Some(&start), Some(&goal)));
                found += 1;
            }
        }
    }
    assert!(found > 1_500);
}

#[test]
fn a_search_that_has_grown_needs_no_more_memory() {
    let (mut rand, mut search) = (Rand::chacha(2), Search::default());
    let grid = Grid::new(90, 90, |_| !rand.chance(0.2));
    let mut sweep = || {
        let found =
            grid.cells().step_by(37).filter(|&goal| search.find(&grid, Cell::splat(45), goal).is_some()).count();
        (found, search.memory())
    };
    let first = sweep();
    assert!(first.0 > 100 && sweep() == first);
}

#[test]
fn no_path_needs_no_search() {
    let (grid, mut search) = (Grid::new(9, 9, |cell| cell.x != 4), Search::default());
    for goal in [Cell::new(8, 8), Cell::new(4, 4), Cell::new(-7, 90)] {
        assert_eq!(search.find(&grid, Cell::ZERO, goal), None);
        assert_eq!(search.explored().count(), 0);
    }
}

#[test]
fn a_mended_grid_is_the_same_as_a_new_one() {
    let (mut rand, mut parted) = (Rand::chacha(3), 0);
    for _ in 0..150 {
        let (width, height, blocked) = (1 + rand.below(40), 1 + rand.below(40), rand.random().powi(2) * 0.5);
        let mut grid = Grid::new(width as u16, height as u16, |_| !rand.chance(blocked));
        for _ in 0..20 {
            // A block or a scatter, which may hang over the edge.
            let corner = Cell::new(rand.below(width) as i32, rand.below(height) as i32) - 2;
            let (size, free) =
                (Cell::from([0; 2].map(|_| rand.below(7) as i32)), [0.0, 0.5, 1.0][rand.below(3) as usize]);
            grid.set(between(corner, corner + size).map(|cell| (cell, rand.chance(free))));
            let new = Grid::new(width as u16, height as u16, |cell| grid.is_free(cell));
            assert!(grid.jumps == new.jumps);
            let from = grid.cells().nth(rand.below(width * height) as usize).unwrap();
            for to in grid.cells() {
                assert_eq!(grid.connected(from, to), new.connected(from, to), "{from} to {to}");
                parted += usize::from(grid.is_free(from) && grid.is_free(to) && !new.connected(from, to));
            }
        }
    }
    assert!(parted > 10_000);
}

#[test]
fn a_run_may_be_longer_than_the_table_can_hold() {
    let (grid, mut search) = (Grid::new(u16::MAX, 2, |_| true), Search::default());
    let length = search.find(&grid, Cell::ZERO, Cell::new(65_534, 1)).unwrap();
    assert!((length - 65_533.0 - SQRT_2).abs() < 1e-4);
}
