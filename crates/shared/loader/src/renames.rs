//! Lets stored ids follow what mods have renamed.
//!
//! It acts as each id is read, so it reaches every id of every plugin's data, and none can be forgotten.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local! {
    /// It is empty except inside [`Renames::follow`].
    static IN_FORCE: RefCell<Renames> = const { RefCell::new(Renames(BTreeMap::new())) };
}

/// Old ids and their new ones, for each type that an [`Id`](crate::Id) may name.
// The key is the type's name, as an id asks nothing of its type, not even the `'static` that a `TypeId` needs.
#[derive(Clone, Debug, Default)]
pub struct Renames(BTreeMap<&'static str, BTreeMap<String, String>>);

impl Renames {
    /// With these old and new names for an `Id<T>` too. Of two for one old name, the later wins.
    pub fn with<'a, T>(self, names: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        self.with_for(type_name::<T>(), names)
    }

    pub(crate) fn with_for<'a>(
        mut self,
        type_name: &'static str,
        names: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        for (old, new) in names {
            self.0.entry(type_name).or_default().insert(old.into(), new.into());
        }
        self
    }

    /// Runs `read`. Each id that it deserializes on this thread takes its new name.
    pub fn follow<R>(self, read: impl FnOnce() -> R) -> R {
        IN_FORCE.set(self);
        let _in_force = InForce;
        read()
    }
}

/// Ends the renames however the reading ends.
struct InForce;

impl Drop for InForce {
    fn drop(&mut self) {
        IN_FORCE.take();
    }
}

/// What an `Id<T>` that is being read is called now, if that differs.
pub(crate) fn new_name<T>(old: &str) -> Option<String> {
    IN_FORCE.with_borrow(|renames| renames.0.get(type_name::<T>())?.get(old).cloned())
}
