//! A language server for Farhaul's mods: diagnostics with fixes, completion, hover, definitions, references and
//! renaming. It finds each mod from the file that is opened.
//!
//! ```no_run
//! use farhaul_content::Sources;
//! use farhaul_lsp::Server;
//! use std::io::{BufReader, stdin, stdout};
//!
//! let server = Server::new(Sources::default().with_base("exported".into()));
//! server.serve(BufReader::new(stdin()), stdout())?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod completion;
mod cursor;
mod diagnostics;
mod fixes;
mod hover;
mod navigation;
mod positions;
mod project;
mod rename;
mod server;
mod transport;

pub use server::Server;
