//! Parsed files with their types hidden, so that one piece of code lays and checks every kind.

use crate::catalog::Stored;
use crate::check::Check;
use crate::diagnostic::Diagnostic;
use crate::syntax::{Node, Source, to_ron};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::TypeId;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What a whole file can hold. Whatever [`record!`](crate::record!) declares is one.
pub trait Record: Check + Debug + Serialize + DeserializeOwned + RefUnwindSafe + Send + Sync + 'static {}

impl<T: Check + Debug + Serialize + DeserializeOwned + RefUnwindSafe + Send + Sync + 'static> Record for T {}

/// Any [`Record`].
pub(crate) trait Value: Check + Stored {
    fn to_ron(&self) -> String;
}

impl<T: Record> Value for T {
    fn to_ron(&self) -> String {
        to_ron(self)
    }
}

/// Makes the values of one type.
#[derive(Clone, Copy)]
pub(crate) struct Parser {
    pub type_id: TypeId,
    pub from_text: fn(&Arc<Source>) -> Result<Arc<dyn Value>, Diagnostic>,
    pub from_tree: fn(&Node) -> Result<Arc<dyn Value>, Diagnostic>,
}

impl Parser {
    pub fn of<T: Record>() -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            from_text: |source| Ok(Arc::new(source.parse::<T>()?)),
            from_tree: |tree| Ok(Arc::new(tree.parse::<T>()?)),
        }
    }
}
