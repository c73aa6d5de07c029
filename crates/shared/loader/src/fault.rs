//! What a check finds, before it is pointed at a line of a file.

/// One step from a value to a value inside it.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// A field, or a map's key.
    Named(String),
    Item(usize),
}

/// Something wrong with the value at `path`.
pub(crate) struct Fault {
    pub path: Vec<Step>,
    pub message: String,
    pub help: String,
    /// Whether the value can be used all the same.
    pub is_warning: bool,
}
