//! Where a planet's landing pad, sites, race gates, props and geysers stand, and where a rover can drive.
//!
//! A [`Plan`] says what is wanted, in plain numbers. Its [`Layout`] refers back to it by index, so what a
//! prop or a site is, and how it looks, is the caller's business.
//!
//! ```
//! use farhaul_terrain::layout::{Layout, Plan, PropPlan, SitePlan};
//! use farhaul_terrain::{Landform, Terrain};
//!
//! let terrain = Terrain::new(7, 60.0, 4.0, &Landform { hill_size: 40.0, ..Landform::default() });
//! let plan = Plan::new(7).with_props([PropPlan::new(30.0, 0.5)]).with_sites([SitePlan::scattered(2..=2)]);
//! let layout = Layout::new(terrain, &plan);
//! assert!(layout.sites.iter().all(|site| layout.roads.reaches(&layout.terrain, site.position)));
//! ```

mod lowland;
mod placing;
mod plan;
mod plots;
mod roads;

pub use lowland::Lowland;
pub use placing::{Layout, PAD_RADIUS, Prop, Site, ramp};
pub use plan::{Plan, PropPlan, SitePlan};
pub use roads::{Additions, Roads, Way};
