//! RON text. The `ron` crate turns it into values; this module guards it, explains its errors in a
//! modder's terms, and knows where in the text each value stands.

mod explain;
mod guard;
mod problem;
mod slips;
mod source;
mod tokens;
mod tree;
mod values;

pub(crate) use source::Source;
pub use tokens::{Class, Token, Tokens, tokens, unquoted};
pub(crate) use tree::{Bracket, Entry, Node};
pub use values::{parse_ron, to_ron};
