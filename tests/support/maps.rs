//! Reads the Moving AI Lab's pathfinding benchmarks, which are not distributed with the project.

use farhaul_nav::{Cell, Grid};
use std::fs;

pub struct Map {
    pub name: String,
    pub rows: Vec<Vec<bool>>,
    /// Start, goal and published length.
    pub queries: Vec<(Cell, Cell, f64)>,
}

impl Map {
    pub fn grid(&self) -> Grid {
        Grid::new(self.rows[0].len() as u16, self.rows.len() as u16, |cell| self.rows[cell.y as usize][cell.x as usize])
    }
}

/// Every map in the folder that `FARHAUL_MAPS` names, if it is set.
pub fn maps() -> Option<Vec<Map>> {
    let mut paths: Vec<_> =
        fs::read_dir(std::env::var_os("FARHAUL_MAPS")?).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let query = |line: &str| {
        let fields: Vec<f64> = line.split_whitespace().skip(4).map(|field| field.parse().unwrap()).collect();
        let &[x, y, goal_x, goal_y, length] = fields.as_slice() else { return None };
        Some((Cell::new(x as i32, y as i32), Cell::new(goal_x as i32, goal_y as i32), length))
    };
    let read = |path: std::path::PathBuf| Map {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        rows: fs::read_to_string(&path)
            .unwrap()
            .lines()
            .skip(4)
            .map(|row| row.bytes().map(|cell| cell == b'.').collect())
            .collect(),
        queries: fs::read_to_string(path.with_extension("map.scen")).unwrap().lines().filter_map(query).collect(),
    };
    Some(paths.into_iter().map(read).collect())
}
