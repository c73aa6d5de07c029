// Flat 2D shapes: vertex colours and nothing else.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(4) color: vec4<f32>,
) -> Fragment {
    return Fragment(mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(position, 1.0)), color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.color;
}
