//! Reads pictures, recordings, glTF meshes and fonts from bytes. It opens no file, and needs no Bevy app.
//!
//! Each reader looks at a file's header first, and refuses one that is past its limit before decoding it.

mod contained;
mod font;
mod mesh;
mod picture;
mod recording;
mod unreadable;

pub use font::{Font, system_family_with};
pub use mesh::{Finish, Mesh, Tint, Triangle};
pub use picture::Image;
pub use recording::{Playback, Recording};
pub use unreadable::Unreadable;
