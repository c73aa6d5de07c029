// Skies, dust, shadows and glows: unlit vertex colours, in the scene's own coordinates.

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
    // The image holds square roots, in which a faint light needs more alpha to show as much.
    let root = sqrt(max(in.color.rgb, vec3(0.0)));
    let gain = 1.2 * min(max(root.r, root.g), 1.0);
    return vec4(root, in.color.a * (1.0 + gain) / (1.0 + gain * in.color.a));
}
