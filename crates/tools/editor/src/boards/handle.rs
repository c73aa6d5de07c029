//! Something to take hold of, and the grid that it keeps to.

use bevy::math::{Affine3A, DVec2, DVec3};
use farhaul_authoring::{Change, ValuePath};
use std::sync::Arc;

/// Turns that a heading keeps to: 15° on the grid, and otherwise about a third of a degree.
const TURN_STEPS: (f64, f64) = (1.0 / 24.0, 0.001);

/// The changes to a file that come of moving a thing to a point, turning it, or multiplying its size.
type Reshape<T> = Option<Arc<dyn Fn(T) -> Vec<Change> + Send + Sync>>;

/// Something to take hold of.
#[derive(Clone, Default)]
pub(crate) struct Handle {
    /// The value that it chooses.
    pub path: ValuePath,
    pub label: String,
    pub at: DVec3,
    /// A line that belongs to it. If it is closed, all that it encloses is the handle too.
    pub outline: Vec<DVec3>,
    pub is_closed: bool,
    /// The box round a solid, from one that is a unit wide and stands on the origin.
    pub bulk: Option<Affine3A>,
    /// It is there only while this value, or something in it, is chosen.
    pub part_of: Option<ValuePath>,
    pub mover: Reshape<DVec3>,
    pub turner: Reshape<f32>,
    pub sizer: Reshape<f32>,
}

impl Handle {
    pub fn new(path: ValuePath, label: impl Into<String>, at: DVec3) -> Self {
        Self { path, label: label.into(), at, ..Self::default() }
    }

    /// One whose place is the pair at `field`, measured from `origin`.
    pub fn pair(
        path: ValuePath,
        label: impl Into<String>,
        field: ValuePath,
        [origin, at]: [DVec2; 2],
        grid: Grid,
    ) -> Self {
        let mover = move |to: DVec3| vec![Change::Set(field.clone(), grid.pair(to.truncate() - origin))];
        Self::new(path, label, (origin + at).extend(0.0)).moved_by(mover)
    }

    pub fn moved_by(self, mover: impl Fn(DVec3) -> Vec<Change> + Send + Sync + 'static) -> Self {
        Self { mover: Some(Arc::new(mover)), ..self }
    }

    pub fn turned_by(self, turner: impl Fn(f32) -> Vec<Change> + Send + Sync + 'static) -> Self {
        Self { turner: Some(Arc::new(turner)), ..self }
    }

    pub fn sized_by(self, sizer: impl Fn(f32) -> Vec<Change> + Send + Sync + 'static) -> Self {
        Self { sizer: Some(Arc::new(sizer)), ..self }
    }

    /// The same, turned by one of its fields that is in turns.
    pub fn with_heading(self, field: &str, heading: f32, grid: Grid) -> Self {
        let field = self.path.field(field);
        self.turned_by(move |turns| {
            vec![Change::Set(field.clone(), plain(grid.turns(heading + turns).rem_euclid(1.0), 4))]
        })
    }

    /// The same, sized by one of its fields, which keeps to this step.
    pub fn with_size(self, field: &str, size: f32, step: f64) -> Self {
        let field = self.path.field(field);
        self.sized_by(move |factor| vec![Change::Set(field.clone(), Grid::every(step).scaled(size, factor))])
    }

    pub fn with_outline(self, outline: impl IntoIterator<Item = DVec3>, is_closed: bool) -> Self {
        Self { outline: outline.into_iter().collect(), is_closed, ..self }
    }

    pub fn part_of(self, whole: &ValuePath) -> Self {
        Self { part_of: Some(whole.clone()), ..self }
    }

    /// Whether it can be seen and taken while a value is chosen.
    pub fn is_shown(&self, chosen: &ValuePath) -> bool {
        self.part_of.as_ref().is_none_or(|whole| chosen.starts_with(whole))
    }
}

/// A number with at most so many decimals.
pub(super) fn plain(number: f64, decimals: i32) -> String {
    // Adding nothing turns -0 into 0.
    ((number * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0).to_string()
}

/// What numbers are rounded to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    pub step: f64,
    /// The step with snapping off.
    finest: f64,
    snaps: bool,
}

impl Grid {
    pub fn new(coarse: f64, finest: f64, snaps: bool) -> Self {
        Self { step: if snaps { coarse } else { finest }, finest, snaps }
    }

    pub fn every(step: f64) -> Self {
        Self::new(step, step, false)
    }

    /// For the corners of a shape that is moved whole, which must keep their places in it.
    pub fn fine(self) -> Self {
        Self::every(self.finest)
    }

    pub fn round(self, number: f64) -> f64 {
        (number / self.step).round() * self.step
    }

    pub fn number(self, number: impl Into<f64>) -> String {
        plain(self.round(number.into()), 4)
    }

    /// A size multiplied by a factor. It is never nothing.
    pub fn scaled(self, size: f32, factor: f32) -> String {
        self.number(f64::from(size * factor).max(self.step))
    }

    pub fn pair(self, point: DVec2) -> String {
        format!("({}, {})", self.number(point.x), self.number(point.y))
    }

    pub fn turns(self, turns: f32) -> f64 {
        Self::every(if self.snaps { TURN_STEPS.0 } else { TURN_STEPS.1 }).round(turns.into())
    }
}
