// The 3D camera's image, which holds the square roots of its colours, stretched over the window.

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var smoothing: sampler;
// xy takes a pixel to the image, and w is the opacity.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> spread: vec4<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let root = textureSampleLevel(image, smoothing, pixel.xy * spread.xy, 0.0).rgb;
    return vec4(root * root, spread.w);
}
