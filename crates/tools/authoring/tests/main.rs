//! The tests of reading and changing a mod's files. They share one binary, which links once.

mod changes;
mod files;
mod patches;
mod reference;
mod slots;
mod support;
