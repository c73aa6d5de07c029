//! One hash of the whole simulation, to which each plugin adds its own state.

use crate::schedule::SyncCopies;
use crate::sim_id::SimId;
use bevy::prelude::*;
use std::fmt::{Debug, Write};

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// FNV-1a over `Debug` text, which prints floats exactly and cannot forget a field.
struct Digest(u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
        Ok(())
    }
}

impl Digest {
    fn add(&mut self, value: impl Debug) {
        // Writing to a digest cannot fail.
        let _ = write!(self, "{value:?}");
    }
}

#[derive(Resource, Clone, Default)]
struct Sections(Vec<fn(&mut World, &mut Digest)>);

/// Adds state to [`state_hash`]. Its `Debug` text must hold no `Entity` and nothing in hash-map order.
pub trait DigestApp {
    /// Adds a resource, whenever it exists.
    fn digest_resource<R: Resource + Debug>(&mut self) -> &mut Self;
    /// Adds a component, on every entity that has a [`SimId`].
    fn digest_component<C: Component + Debug>(&mut self) -> &mut Self;
}

impl DigestApp for App {
    fn digest_resource<R: Resource + Debug>(&mut self) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Sections>()
            .0
            .push(|world, digest| digest.add(world.get_resource::<R>()));
        self
    }

    fn digest_component<C: Component + Debug>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Sections>().0.push(|world, digest| {
            let mut all: Vec<_> = world.query::<(&SimId, &C)>().iter(world).collect();
            all.sort_unstable_by_key(|(id, _)| **id);
            digest.add(all);
        });
        self
    }
}

/// As [`DigestApp::digest_resource`], for one that always exists and seldom changes.
pub(crate) fn digest_when_changed<R: Resource + Debug>(app: &mut App) {
    fn hash<R: Resource + Debug>(resource: Res<R>, mut latest: Local<u64>) -> u64 {
        if resource.is_changed() {
            let mut digest = Digest(FNV_OFFSET_BASIS);
            digest.add(&*resource);
            *latest = digest.0;
        }
        *latest
    }
    let mut sections = app.world_mut().get_resource_or_init::<Sections>();
    sections.0.push(|world, digest| digest.add(world.run_system_cached(hash::<R>).ok()));
}

/// A digest of every body, person, random stream and mission. Equal runs of one build give equal hashes.
pub fn state_hash(world: &mut World) -> String {
    world.trigger(SyncCopies);
    let mut digest = Digest(FNV_OFFSET_BASIS);
    for section in world.get_resource_or_init::<Sections>().clone().0 {
        section(world, &mut digest);
    }
    format!("{:016x}", digest.0)
}
