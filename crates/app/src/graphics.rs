//! Finds a graphics adapter that works, and ends the game in good order if it stops working.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::tasks::{AsyncComputeTaskPool, block_on};
use std::sync::{Arc, Barrier, OnceLock};
use wgpu::{Adapter, Backends, DeviceType};

const NO_ADAPTER: &str = "no graphics adapter was found. Install your card's Vulkan driver; \
    on Debian, the package mesa-vulkan-drivers also has one that works without a card";

/// Why drawing stopped. The world is gone by the time that it can be said.
static FAILURE: OnceLock<String> = OnceLock::new();

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(|error, world, _| give_up(error, world)));
}

pub(crate) fn failure() -> Option<&'static String> {
    FAILURE.get()
}

/// Bevy asks this between frames, and would quit before the systems that save had heard of it.
fn give_up(error: &RenderError, world: &mut World) -> RenderErrorPolicy {
    let cause =
        format!("the graphics device failed ({:?}: {}). Continue takes up from here", error.ty, error.description);
    if FAILURE.set(cause).is_ok() {
        world.write_message(AppExit::error());
        world.run_schedule(Last);
    }
    RenderErrorPolicy::StopRendering
}

/// Waits for any shader that is still being compiled. Leaving the process while a driver is at that can crash it.
pub(crate) fn finish_compiling() {
    let Some(pool) = AsyncComputeTaskPool::try_get() else { return };
    // Every thread of the pool must be free at once to pass.
    let barrier = Arc::new(Barrier::new(pool.thread_num()));
    let waits =
        (0..pool.thread_num()).map(|_| barrier.clone()).map(|barrier| pool.spawn(async move { _ = barrier.wait() }));
    Vec::from_iter(waits).into_iter().for_each(block_on);
}

/// The best way to draw that works. Bevy would take the best that merely exists, and panic if it did not work.
pub(crate) fn choose() -> Result<(Backends, DeviceType), &'static str> {
    let allowed = Backends::from_env().unwrap_or(Backends::all()) & wgpu::Instance::enabled_backend_features();
    let offer = |backends| {
        let instance = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..instance });
        let options =
            wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..default() };
        let adapter = block_on(instance.request_adapter(&options)).ok()?;
        Some((backends, adapter.get_info().device_type, adapter))
    };
    let offers = [Backends::VULKAN, Backends::METAL, Backends::DX12].into_iter().filter(|it| allowed.contains(*it));
    best(offers.filter_map(offer).collect(), works).ok_or(NO_ADAPTER)
}

/// The last is not tried, as there would be nothing to fall back on, and trying takes time.
fn best<A>(mut offers: Vec<(Backends, DeviceType, A)>, works: impl Fn(&A) -> bool) -> Option<(Backends, DeviceType)> {
    let ranks = [DeviceType::DiscreteGpu, DeviceType::IntegratedGpu, DeviceType::Other, DeviceType::VirtualGpu];
    offers.sort_by_key(|(_, kind, _)| ranks.iter().position(|rank| rank == kind).unwrap_or(ranks.len()));
    let last = offers.pop();
    offers.into_iter().find(|(.., adapter)| works(adapter)).or(last).map(|(backends, kind, _)| (backends, kind))
}

/// Whether it gives a device, and that compiles a shader.
fn works(adapter: &Adapter) -> bool {
    const SHADER: &str = "@group(0) @binding(0) var<storage, read_write> sum: u32;
        @compute @workgroup_size(1) fn main() { sum += 1u; }";
    let Ok((device, _queue)) = block_on(adapter.request_device(&default())) else { return false };
    let scopes =
        [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation].map(|filter| device.push_error_scope(filter));
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let (label, layout, entry_point, compilation_options, cache) = default();
    let _pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout,
        module,
        entry_point,
        compilation_options,
        cache,
    });
    scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).count() == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_core::CorePlugin;
    use farhaul_save::{AutosavePlugin, Career, DataFolder};

    #[test]
    fn a_backend_that_fails_gives_way_to_the_next() {
        let chosen = |vulkan, dx12| best(vec![vulkan, dx12], |works| *works).map(|(backends, _)| backends);
        let (card, software) = (DeviceType::DiscreteGpu, DeviceType::Cpu);
        let [vulkan, dx12] = [Backends::VULKAN, Backends::DX12];
        assert_eq!(chosen((vulkan, software, true), (dx12, card, true)), Some(dx12));
        assert_eq!(chosen((vulkan, software, true), (dx12, card, false)), Some(vulkan));
        assert_eq!(chosen((vulkan, card, false), (dx12, card, true)), Some(dx12));
    }

    #[test]
    fn losing_the_device_saves_the_game_before_it_quits() {
        let folder = DataFolder::at(std::env::temp_dir().join(format!("farhaul-lost-{}", std::process::id())));
        let mut app = crate::assemble::unfinished(CorePlugin::base_game("open_space").unwrap(), 60.0);
        app.add_plugins(AutosavePlugin(folder.clone())).insert_resource(Career::begin()).update();
        assert!(folder.saves().is_empty());
        let ty = bevy::render::error_handler::ErrorType::DeviceLost;
        give_up(&RenderError { ty, description: "reset".into(), source: None }, app.world_mut());
        assert!(folder.saves().len() == 1 && app.should_exit().is_some() && failure().unwrap().contains("reset"));
        drop(app);
        std::fs::remove_dir_all(folder.path()).unwrap();
    }
}
