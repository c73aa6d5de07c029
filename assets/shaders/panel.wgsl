// A panel of the interface: one colour, in a box with round corners, inside its node's border.

#import bevy_ui::ui_vertex_output::UiVertexOutput

@group(1) @binding(0) var<uniform> color: vec4<f32>;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let radius = in.border_radius.x;
    let into_corner = (abs(in.uv - 0.5) - 0.5) * in.size + radius;
    let inside = radius - length(max(into_corner, vec2(0.0)));
    let border = max(in.border_widths.x - 0.5, 0.0);
    return vec4(color.rgb, color.a * saturate(inside - border + 0.5));
}
