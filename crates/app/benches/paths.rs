//! `farhaul_nav` beside two pathfinding crates, on every tenth query of the published maps.

use crate::maps::{Map, maps};
use crate::measure::{mean, percentile, table, timed};
use farhaul_nav::{Cell, Grid, Search};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use std::hint::black_box;

const ROUNDS: usize = 5;

fn jump_point_grid(map: &Map, cells: &Grid) -> PathingGrid {
    let mut grid = PathingGrid::new(map.rows[0].len(), map.rows.len(), true);
    cells.cells().filter(|&cell| cells.is_free(cell)).for_each(|cell| grid.set(cell.x, cell.y, false));
    grid.initialize();
    grid
}

fn plain_a_star(map: &Map, start: Cell, goal: Cell) -> Option<u32> {
    const STRAIGHT: u32 = 10_000;
    const DIAGONAL: u32 = 14_142;
    let free = |cell: Cell| map.rows.get(cell.y as usize).and_then(|row| row.get(cell.x as usize)) == Some(&true);
    let octile = |apart: Cell| {
        apart.abs().max_element() as u32 * STRAIGHT + apart.abs().min_element() as u32 * (DIAGONAL - STRAIGHT)
    };
    let steps = |&from: &Cell| {
        let open = move |step: &Cell| free(from + step) && free(from + step * Cell::X) && free(from + step * Cell::Y);
        [0, 1, 2, 3, 5, 6, 7, 8]
            .into_iter()
            .map(|i| Cell::new(i % 3 - 1, i / 3 - 1))
            .filter(open)
            .map(move |step| (from + step, octile(step)))
    };
    pathfinding::prelude::astar(&start, steps, |&cell| octile(goal - cell), |&cell| cell == goal).map(|(_, cost)| cost)
}

/// Microseconds to put down or take away a block of 4 × 4 cells, at the start of each query.
fn mending(map: &Map, grid: &mut Grid) -> f64 {
    let samples = map.queries.iter().step_by(10).map(|&(corner, ..)| {
        let block = (0..16).map(|index| corner + Cell::new(index % 4, index / 4));
        let block: Vec<_> = block.filter(|&cell| grid.is_free(cell)).collect();
        timed(|| [false, true].into_iter().for_each(|is_free| grid.set(block.iter().map(|&cell| (cell, is_free)))))
    });
    mean(&samples.collect::<Vec<_>>()) * 1000.0 / 2.0
}

pub fn run() {
    let Some(maps) = maps() else { return println!("\npaths: skipped, as FARHAUL_MAPS is not set") };
    table(
        "Map | `farhaul_nav` | `grid_pathfinding` | `pathfinding` | Set-up | `grid_pathfinding` set-up | Mending | Grid | Search memory",
    );
    let mut logs = [0.0; 2];
    for map in &maps {
        let (mut ours, mut theirs, mut search) = (None, None, Search::default());
        let our_setup = timed(|| ours = Some(map.grid()));
        let mut ours = ours.unwrap();
        let their_setup = timed(|| theirs = Some(jump_point_grid(map, &ours)));
        let (theirs, point) = (theirs.unwrap(), |cell: Cell| Point::new(cell.x, cell.y));
        let each = |query: &mut dyn FnMut(Cell, Cell) -> bool| {
            let took = timed(|| {
                map.queries.iter().step_by(10).for_each(|&(start, goal, _)| _ = black_box(query(start, goal)))
            });
            took * 1000.0 / map.queries.len().div_ceil(10) as f64
        };
        // They take turns, as the machine's speed drifts.
        let rounds = [(); ROUNDS].map(|()| {
            [
                each(&mut |start, goal| search.find(&ours, start, goal).is_some()),
                each(&mut |start, goal| theirs.get_waypoints_single_goal(point(start), point(goal), false).is_some()),
            ]
        });
        let [fast, jump] = [0, 1].map(|who| percentile(&rounds.map(|round| round[who]), 0.5));
        let plain = each(&mut |start, goal| plain_a_star(map, start, goal).is_some());
        let mending = mending(map, &mut ours);
        let (grid, scratch) = (ours.memory() / 1024, search.memory() / 1024);
        println!(
            "| {} | {fast:.2} µs | {jump:.1} µs | {plain:.0} µs | {our_setup:.2} ms | {their_setup:.2} ms | {mending:.0} µs | {grid} kB | {scratch} kB |",
            map.name
        );
        logs = [logs[0] + (jump / fast).ln(), logs[1] + (plain / fast).ln()];
    }
    let [jump, plain] = logs.map(|sum| (sum / maps.len() as f64).exp());
    println!(
        "\nGeometric mean: {jump:.1} times as fast as `grid_pathfinding`, and {plain:.0} times as fast as `pathfinding`."
    );
}
