//! What a real window holds as it goes in and out of a station and a planet, a hundred times in all.

use crate::measure::{has_display, memory, table};
use bevy::prelude::*;
use farhaul_content::Id;
use farhaul_core::{Chart, CorePlugin, Dock, Launch, Mode, Player, Whereabouts};
use farhaul_draw::Stage;

const CHILD: &str = "FARHAUL_BENCH_LEAKS";
const CHANGES: u32 = 100;

pub fn run() {
    if has_display("leaks") {
        table("Mode changes | Entities | Meshes | Images | Meshes with a material | Memory | Peak");
        assert!(
            std::process::Command::new(std::env::current_exe().unwrap()).env(CHILD, "1").status().unwrap().success()
        );
    }
}

pub fn run_as_child() -> bool {
    let is_child = std::env::var_os(CHILD).is_some();
    if is_child {
        let core = CorePlugin::base_game("start").unwrap().with_settings(|settings| settings.vsync = false);
        farhaul::windowed(core).unwrap().add_systems(Last, change_mode).run();
    }
    is_child
}

fn change_mode(world: &mut World, mut changes: Local<u32>) {
    let mode = [Mode::Space, Mode::Station, Mode::Space, Mode::Planet][*changes as usize % 4];
    let stage = world.resource::<Stage>();
    if world.resource::<Whereabouts>().mode() != mode
        || !stage.settled_in(mode)
        || mode == Mode::Space && stage.place().is_some()
    {
        return;
    }
    if changes.is_multiple_of(20) && *changes > 0 {
        let (meshes, images) = (world.resource::<Assets<Mesh>>().len(), world.resource::<Assets<Image>>().len());
        let drawn = world.query_filtered::<(), Or<(With<Mesh2d>, With<Mesh3d>)>>().iter(world).count();
        let (entities, [now, peak]) =
            (world.query::<()>().iter(world).count(), ["VmRSS:", "VmHWM:"].map(|it| memory(it) / 1024.0));
        println!("| {} | {entities} | {meshes} | {images} | {drawn} | {now:.0} MB | {peak:.0} MB |", *changes);
    }
    let ship = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
    let place = Id::new(if changes.is_multiple_of(4) { "harbor_ring" } else { "mossfall" });
    match world.resource::<Chart>().find(&place).cloned() {
        _ if *changes == CHANGES => _ = world.write_message(AppExit::Success),
        Some(place) if mode == Mode::Space => _ = world.write_message(Dock { ship, place }),
        _ => _ = world.write_message(Launch(ship)),
    }
    *changes += 1;
}
