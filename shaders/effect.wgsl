// Runs a user's `effect` function, which follows this in the same module, so the names that
// are not meant for it have a prefix. Twin of src/gpu/passes/effects.rs.

@group(1) @binding(0) var pixelstage_picture: texture_2d<f32>;
// For each texel of a subdivided canvas, by how many texels its grid is shifted: 16 bits an axis.
@group(2) @binding(0) var pixelstage_grids: texture_2d<f32>;
@group(2) @binding(2) var pixelstage_last_frame: texture_2d<f32>;

// The texel of pixel 0,0 that has the same place within its pixel as the one being drawn.
var<private> pixelstage_origin: vec2<i32>;

fn pixelstage_address(at: vec2<i32>) -> vec2<i32> {
    let near = clamp(at, vec2(-2), vec2<i32>(uniforms.size) + 2);
    return clamp(pixelstage_origin + near * uniforms.pixelstage_texels.xy, vec2(0), uniforms.pixelstage_texels.zw);
}

fn pixelstage_color(texel: vec4<f32>) -> vec4<f32> {
    return pixelstage_straight(vec4(texel.rgb, max(texel.a, uniforms.pixelstage_opaque.x)));
}

fn source(at: vec2<i32>) -> vec4<f32> {
    return pixelstage_color(textureLoad(pixelstage_picture, pixelstage_address(at), 0));
}

fn last_frame(at: vec2<i32>) -> vec4<f32> {
    return pixelstage_color(textureLoad(pixelstage_last_frame, pixelstage_address(at), 0));
}

fn pixelstage_run(pixel: vec2<f32>) -> vec4<f32> {
    var at = vec2<i32>(pixel);
    let parts = uniforms.pixelstage_texels.xy;
    if parts.x + parts.y > 2 {
        var shift = vec2<f32>(uniforms.pixelstage_grid);
        if shift.x < 0.0 {
            let bytes = round(textureLoad(pixelstage_grids, at, 0) * 255.0);
            shift = bytes.xz + 256.0 * bytes.yw;
        }
        at = vec2<i32>((floor(pixel) + 0.5 + shift) / vec2<f32>(parts));
    }
    pixelstage_origin = vec2<i32>(pixel) - at * parts;
    let color = saturate(effect(at));
    let added = source(at).a - textureLoad(pixelstage_picture, vec2<i32>(pixel), 0).a;
    let opaque = uniforms.pixelstage_opaque.x;
    let alpha = max(color.a - added, opaque);
    return round(vec4(color.rgb * max(color.a, opaque), alpha) * 255.0) * (1.0 / 255.0);
}

@fragment
fn pixelstage_encoded(@location(0) pixel: vec2<f32>) -> @location(0) vec4<f32> {
    return pixelstage_run(pixel);
}

@fragment
fn pixelstage_linear(@location(0) pixel: vec2<f32>) -> @location(0) vec4<f32> {
    return srgb_to_linear(pixelstage_run(pixel));
}

struct PixelstageVertex {
    @builtin(position) position: vec4<f32>,
    @location(0) pixel: vec2<f32>,
}

@group(0) @binding(0) var<uniform> pixelstage_target: vec4<f32>;

@vertex
fn pixelstage_vertex(@builtin(vertex_index) vertex: u32, @location(0) rect: vec4<f32>) -> PixelstageVertex {
    let pixel = rect.xy + vec2(f32(vertex & 1u), f32(vertex >> 1u)) * rect.zw;
    return PixelstageVertex(vec4((pixel / pixelstage_target.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0), pixel);
}
