//! The way from a file's outer brackets to one value.

use std::fmt;
use std::ops::Deref;

/// From a value to one inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A field of a record.
    Field(String),
    /// A map's entry, by its key as a file spells it.
    Key(String),
    /// An entry of any brackets, counted from 0.
    Item(usize),
}

/// The way from a file's outer brackets to one value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValuePath(Vec<Step>);

impl ValuePath {
    /// One step further.
    pub fn then(&self, step: Step) -> Self {
        self.join(&[step])
    }

    /// On to a field.
    pub fn field(&self, name: &str) -> Self {
        self.then(Step::Field(name.into()))
    }

    /// On to an entry.
    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    /// Some steps further.
    pub fn join(&self, steps: &[Step]) -> Self {
        Self([&self.0, steps].concat())
    }

    /// Its first steps.
    pub fn prefix(&self, steps: usize) -> Self {
        Self(self.0[..steps.min(self.len())].to_vec())
    }

    /// All but its last step.
    pub fn parent(&self) -> Self {
        self.prefix(self.len().saturating_sub(1))
    }

    /// The index that it ends in, if it leads to an item.
    pub fn index(&self) -> Option<usize> {
        if let Step::Item(index) = self.last()? { Some(*index) } else { None }
    }
}

impl Deref for ValuePath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

/// Fields and indices with dots between, such as `rooms.2.shape`.
impl From<&str> for ValuePath {
    fn from(text: &str) -> Self {
        let step = |word: &str| word.parse().map_or_else(|_| Step::Field(word.into()), Step::Item);
        Self(text.split_terminator('.').map(step).collect())
    }
}

impl fmt::Display for ValuePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let word = |step: &Step| match step {
            Step::Field(name) | Step::Key(name) => name.clone(),
            Step::Item(index) => index.to_string(),
        };
        formatter.write_str(&Vec::from_iter(self.iter().map(word)).join("."))
    }
}
