// A station or a cutscene's set and everything in it, in its own units with z up.
// A floor is known by its tangents, which hold its colour in the middle of its pool of light.

#import bevy_pbr::mesh_view_bindings::view
#ifdef SHADOW_MAPS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Light {
    toward_sun: vec4<f32>,
    sun: vec4<f32>,
    shade: vec4<f32>,
    // xy is a tile's size, z its stagger and w its mottle.
    tiles: vec4<f32>,
    // xy is the way that the rows of tiles run.
    rows: vec4<f32>,
    // The player's chest; w is the radius of the hole in whatever would hide it.
    player: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> light: Light;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
#ifdef VERTEX_TANGENTS
    // From the middle of the pool, in its radii.
    @location(2) pool: vec2<f32>,
    @location(4) pooled: vec4<f32>,
#endif
    @location(5) paint: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec3<f32>,
#ifdef VERTEX_TANGENTS
    @location(1) @interpolate(flat) pooled: vec3<f32>,
    // xy is in the pool's radii, and zw in tiles.
    @location(2) floor: vec4<f32>,
#else ifdef MAY_DISCARD
    // xy is from the line of sight to the player, in the hole's radii, and z is toward the eye.
    @location(1) aside: vec3<f32>,
#endif
#ifdef SHADOW_MAPS
    @location(3) world: vec3<f32>,
    @location(4) @interpolate(flat) normal: vec3<f32>,
    // What is left of the colour in a shadow.
    @location(5) @interpolate(flat) shadowed: vec3<f32>,
#endif
}

const SUNLIGHT: f32 = 0.92;
// The room throws light back on whatever is upright and faces the viewer.
const FILL: vec3<f32> = vec3(0.26, 0.2, 0.16);
// Units toward the eye from the player at which the hole begins.
const PEEP_FROM: f32 = 34.0;
#ifdef SHADOW_MAPS
// Lamps are brighter than white, so that they bloom.
const SHINE: f32 = 2.2;
#else
const SHINE: f32 = 1.0;
#endif

@vertex
fn vertex(in: Vertex) -> Fragment {
    let shade = light.shade.rgb * (0.86 + 0.14 * in.normal.z) + FILL * saturate(0.25 * in.normal.x - in.normal.y);
    let whole = shade + light.sun.rgb * SUNLIGHT * saturate(dot(in.normal, light.toward_sun.xyz));
    let brightest = max(in.paint.r, max(in.paint.g, in.paint.b));

    var out: Fragment;
    out.position = view.clip_from_world * vec4(in.position, 1.0);
    // A colour's alpha is how much the light affects it.
    out.color = in.paint.rgb * mix(vec3(mix(1.0, SHINE, smoothstep(0.5, 1.0, brightest))), whole, in.paint.a);
#ifdef VERTEX_TANGENTS
    let along = vec2(dot(in.position.xy, light.rows.xy), dot(in.position.yx, light.rows.xy * vec2(1.0, -1.0)));
    out.pooled = in.pooled.rgb * whole;
    out.floor = vec4(in.pool, along / light.tiles.xy);
#else ifdef MAY_DISCARD
    let seen = (view.view_from_world * vec4(in.position - light.player.xyz, 0.0)).xyz;
    out.aside = vec3(seen.xy / light.player.w, seen.z);
#endif
#ifdef SHADOW_MAPS
    out.world = in.position;
    out.normal = in.normal;
    out.shadowed = mix(vec3(1.0), shade / whole, 0.85 * in.paint.a);
#endif
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef VERTEX_TANGENTS
    let pool = saturate(1.0 - dot(in.floor.xy, in.floor.xy));
    let row = floor(in.floor.w);
    let at = vec2(in.floor.z + row * light.tiles.z, in.floor.w);
    let tile = floor(at.x);
    let to_seam = (0.5 - abs(fract(at) - 0.5)) * light.tiles.xy;
    let mottle = 1.0 + light.tiles.w * (2.0 * fract(tile * 0.618 + row * 0.377 + tile * row * 0.213) - 1.0);
    var color = mix(in.color, in.pooled, pool * pool) * mottle * min(0.55 + 0.35 * min(to_seam.x, to_seam.y), 1.0);
#else
#ifdef MAY_DISCARD
    if in.aside.z > PEEP_FROM && dot(in.aside.xy, in.aside.xy) < 1.0 {
        discard;
    }
#endif
    var color = in.color;
#endif
#ifdef SHADOW_MAPS
    let depth = (view.view_from_world * vec4(in.world, 1.0)).z;
    color *= mix(in.shadowed, vec3(1.0), fetch_directional_shadow(0u, vec4(in.world, 1.0), in.normal, depth, in.position.xy));
#endif
    // picture.wgsl squares it again.
    return vec4(sqrt(color), 1.0);
}
