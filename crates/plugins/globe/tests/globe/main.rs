//! The plugin in an app of its own.

mod bodies;
mod driving;
mod planets;
#[path = "../../../test_support.rs"]
mod support;
mod yard;
