// Runs a user's `effect` function, which follows this in the same module, so the names that
// are not meant for it have a prefix. Twin of src/gpu/effects.rs.

struct EffectUniforms {
    viewport: vec4<f32>,
    size: vec2<f32>,
    scale: vec2<f32>,
    // Whether the picture's alpha is to be ignored, and whether the target wants linear light.
    pixelstage_options: vec4<f32>,
    values: array<vec4<f32>, 257>,
}

@group(1) @binding(0) var pixelstage_picture: texture_2d<f32>;
@group(2) @binding(0) var<uniform> uniforms: EffectUniforms;

fn source(at: vec2<i32>) -> vec4<f32> {
    let texel = textureLoad(pixelstage_picture, clamp(at, vec2(0), vec2<i32>(uniforms.size) - 1), 0);
    let alpha = max(texel.a, uniforms.pixelstage_options.x);
    // Additive light on a transparent layer has colour without alpha, and needs some to survive.
    let cover = max(max(alpha, texel.r), max(texel.g, texel.b));
    return vec4(texel.rgb / max(cover, 1e-6), cover);
}

@fragment
fn pixelstage_fragment(@location(0) pixel: vec2<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(pixel);
    let color = saturate(effect(at));
    let added = source(at).a - textureLoad(pixelstage_picture, at, 0).a;
    let opaque = uniforms.pixelstage_options.x;
    let alpha = max(color.a - added, opaque);
    let out = round(vec4(color.rgb * max(color.a, opaque), alpha) * 255.0) / 255.0;
    return select(out, srgb_to_linear(out), uniforms.pixelstage_options.y != 0.0);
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
