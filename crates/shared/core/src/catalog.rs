//! The content that the game is played with.

use bevy::prelude::*;
use farhaul_content::Content;
use std::sync::Arc;

/// The loaded content. Live reloading replaces it, and begins the game again from a snapshot.
#[derive(Resource, Clone, Deref)]
pub struct Catalog(pub Arc<Content>);
