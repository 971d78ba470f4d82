// Converts an emulator's picture and stretches it over the stage. It takes the `Quad` of
// src/gpu/resources/quad.rs. Set by the host: ENCODING, in the order of `Encoding` in
// src/draw/framebuffer.rs. `picture` is the palette.

@group(2) @binding(0) var framebuffer: texture_2d<u32>;

struct Stretched {
    @builtin(position) position: vec4<f32>,
    // From the stage's corner.
    @location(0) pixel: vec2<f32>,
    // The size of the framebuffer, and of the stage.
    @location(1) @interpolate(flat, either) sizes: vec4<f32>,
}

@vertex
fn framebuffer_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) rect: vec4<f32>,
    @location(1) sizes: vec4<f32>,
) -> Stretched {
    let offset = unit_corner(vertex) * rect.zw;
    return Stretched(clip_position(rect.xy + offset), offset, sizes);
}

@fragment
fn framebuffer_fragment(quad: Stretched) -> @location(0) vec4<f32> {
    // The texel under the pixel's centre, in integers so that a tie goes one way on every device.
    let sizes = vec4<u32>(quad.sizes);
    let at = (2u * vec2<u32>(quad.pixel) + 1u) * sizes.xy / (2u * sizes.zw);
    let texel = textureLoad(framebuffer, at, 0);
    var bytes = texel.rgb;
    if ENCODING == 1 {
        bytes = texel.bgr;
    } else if ENCODING == 2 {
        let bits = (texel.rrr >> vec3(11u, 5u, 0u)) & vec3(31u, 63u, 31u);
        bytes = (bits << vec3(3u, 2u, 3u)) | (bits >> vec3(2u, 4u, 2u));
    } else if ENCODING == 3 {
        return vec4(textureLoad(picture, vec2(texel.r, 0u), 0).rgb, 1.0);
    }
    return vec4(vec3<f32>(bytes) / 255.0, 1.0);
}
