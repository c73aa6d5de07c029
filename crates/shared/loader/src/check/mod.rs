//! Checks the meaning of parsed content.

mod at;
mod values;

pub use at::{At, Bounded, Check, verify};
pub(crate) use at::{Broken, CheckedFile, check_file, first_error, no_such};
pub use values::Named;
