// A planet's sky, dust and glows: unlit vertex colours, in the planet's own coordinates.

#import bevy_pbr::mesh_view_bindings::view

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(5) color: vec4<f32>) -> Fragment {
    return Fragment(view.clip_from_world * vec4(position, 1.0), color);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.color;
}
