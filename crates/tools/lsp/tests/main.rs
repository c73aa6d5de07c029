//! The server, as an editor meets it. The tests share one binary, which links once.

mod client;
mod diagnostics;
mod help;
mod protocol;
mod renaming;
