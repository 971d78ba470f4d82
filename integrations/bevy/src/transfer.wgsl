// Copies what a Bevy camera rendered into an offscreen canvas, which holds premultiplied, encoded
// sRGB. The source is an sRGB texture, so a load gives linear light.

@group(0) @binding(0) var source: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn encode(light: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3(0.0031308));
}

// Bevy multiplied by alpha in linear light. Light that was added where nothing covers is kept.
@fragment
fn from_linear(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let color = textureLoad(source, vec2<i32>(position.xy), 0);
    let alpha = select(color.a, 1.0, color.a == 0.0);
    return vec4(encode(color.rgb / alpha) * alpha, color.a);
}

// Under `CompositingSpace::Srgb` it multiplied the encoded values, as we do.
@fragment
fn from_encoded(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let color = textureLoad(source, vec2<i32>(position.xy), 0);
    return vec4(encode(color.rgb), color.a);
}
