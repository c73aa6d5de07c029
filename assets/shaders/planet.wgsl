// A planet's ground and everything on it, in the planet's own coordinates.
// Facets are flat, so the sun is worked out for each vertex, and only the rover's lamps and shadow for each pixel.

#import bevy_pbr::mesh_view_bindings::view
#ifdef SHADOW_MAPS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Light {
    // Toward the sun; w lifts it toward the zenith, so that a low sun still lights a tiny world.
    sun: vec4<f32>,
    sun_color: vec4<f32>,
    // w is the strength of distant haze.
    sky_color: vec4<f32>,
    // The rover's position; w is the radius of its shadow.
    rover: vec4<f32>,
    // Along the headlights; w is their strength.
    beam: vec4<f32>,
    // x is the metres that the tide has risen, and y is 1 if water freezes by night.
    water: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> light: Light;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) world: vec3<f32>,
    // The colour in shade, what the sun adds, and what the headlights would add.
    @location(1) @interpolate(flat) shade: vec3<f32>,
    @location(2) @interpolate(flat) sunlit: vec3<f32>,
    @location(3) @interpolate(flat) lamplit: vec3<f32>,
#ifdef SHADOW_MAPS
    @location(4) @interpolate(flat) normal: vec3<f32>,
#endif
}

const NIGHT: vec3<f32> = vec3(0.09, 0.12, 0.23);
const LAMP: vec3<f32> = vec3(1.5, 1.35, 1.0);
const FILL: vec3<f32> = vec3(0.5, 0.38, 0.26);
const ICE: vec3<f32> = vec3(1.7, 2.3, 2.6);
// Metres round the line of sight to the load in which nothing is drawn, and from the rover at which that begins.
const PEEPHOLE: f32 = 1.7;
const PEEP_FROM: f32 = 3.6;

@vertex
fn vertex(@location(0) at_rest: vec3<f32>, @location(1) facet: vec3<f32>, @location(5) paint: vec4<f32>) -> Fragment {
    let up = normalize(at_rest);
    let day = smoothstep(-0.62, -0.02, dot(up, light.sun.xyz));
    // Water has a normal that is twice as long.
    let wet = step(2.0, dot(facet, facet));
    let normal = normalize(facet);
    let position = at_rest + up * light.water.x * wet;
    let color = vec4(mix(paint.rgb, ICE, wet * light.water.y * step(day, 0.5)), paint.a);
    // Slopes are lit as if they were steeper, so that gentle ground still shows its shape.
    let leaning = normalize(normal * 2.0 - up * dot(normal, up));
    let facing = max(dot(leaning, normalize(light.sun.xyz + up * light.sun.w)), 0.0);
    // The ground throws light back on what stands on it, so that a tree against the sun keeps its colour.
    let skyward = 1.0 + 0.9 * max(0.8 - dot(normal, up), 0.0) * (0.6 + 0.4 * normal.x);
    // So does the air behind the viewer, on whatever is upright and faces them.
    let upright = saturate(1.0 - dot(normal, up));
    let fill = FILL * upright * saturate(dot(normal, normalize(view.world_position - position)));
    let ambient = mix(NIGHT, vec3(0.22) + 0.1 * light.sky_color.rgb, day) * skyward + fill * day;
    let haze = 0.22 * light.sky_color.w * smoothstep(18.0, 75.0, distance(position, view.world_position));
    // A colour's alpha is how much the light affects it.
    let albedo = color.rgb * color.a * (1.0 - haze);

    var out: Fragment;
    out.position = view.clip_from_world * vec4(position, 1.0);
    out.world = position;
    out.shade = albedo * ambient + color.rgb * (1.0 - color.a) + light.sky_color.rgb * haze * day;
    out.sunlit = albedo * light.sun_color.rgb * (0.24 * facing + 0.6 * facing * facing) * day;
    // Pale ground takes less of the lamps, so that snow keeps its shape.
    out.lamplit = albedo * LAMP * light.beam.w * (0.55 + 0.45 * dot(leaning, up)) / (1.0 + 2.6 * albedo.g);
#ifdef SHADOW_MAPS
    out.normal = normal;
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let from_rover = in.world - light.rover.xyz;
    let range_squared = dot(from_rover, from_rover);
    let from_load = from_rover - normalize(light.rover.xyz) * 1.6;
    let to_eye = dot(from_load, normalize(view.world_position - light.rover.xyz));
    if to_eye > PEEP_FROM && to_eye < 20.0 && dot(from_load, from_load) - to_eye * to_eye < PEEPHOLE * PEEPHOLE {
        discard;
    }
#ifdef SHADOW_MAPS
    let depth = (view.view_from_world * vec4(in.world, 1.0)).z;
    let sun = fetch_directional_shadow(0u, vec4(in.world, 1.0), in.normal, depth, in.position.xy);
#else
    // A round shadow straight below the rover, on whatever is lower than its axles.
    let height = dot(from_rover, normalize(light.rover.xyz));
    let aside = (range_squared - height * height) / (light.rover.w * light.rover.w);
    let sun = select(1.0, clamp(aside * 3.0 - 1.6, 0.15, 1.0), height < 0.42);
#endif
    let ahead = dot(from_rover, light.beam.xyz);
    let cone = saturate((ahead * inverseSqrt(range_squared) - 0.8) * 7.0) * saturate(ahead * 0.5 - 0.8);
    let lamps = cone * saturate(1.0 - range_squared / 900.0) + 0.2 * saturate(1.0 - range_squared / 22.0);
    // picture.wgsl squares it again.
    return vec4(sqrt(in.shade + in.sunlit * sun + in.lamplit * lamps), 1.0);
}
