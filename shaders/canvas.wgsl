// The canvas pass: sprites, glyphs and solid quads. Twin of src/draw/list/instance.rs.

struct Instance {
    // Corner and size in target pixels.
    @location(0) rect: vec4<u32>,
    // 14 bits of x, 14 of y, 3 of orientation, and a top bit that makes the low 28 an extra's index.
    @location(1) source: u32,
    @location(2) tint: vec4<f32>,
}

const NO_SOURCE = 0xffffffffu;

fn first_texel(source: u32) -> vec2<i32> {
    return vec2<i32>(vec2(source, source >> 14u) & vec2(0x3fffu));
}

fn orientation_of(source: u32) -> u32 {
    return (source >> 28u) & 7u;
}

fn flips_of(orientation: u32) -> vec2<bool> {
    return vec2((orientation & 1u) != 0u, (orientation & 2u) != 0u);
}

fn is_diagonal(orientation: u32) -> bool {
    return (orientation & 4u) != 0u;
}

// A step on the target as a step on the page.
fn page_step(step: vec2<f32>, orientation: u32) -> vec2<f32> {
    let flipped = select(step, -step, flips_of(orientation));
    return select(flipped, flipped.yx, is_diagonal(orientation));
}

fn corner_of(vertex: u32, instance: Instance) -> Sampled {
    let offset = unit_corner(vertex) * vec2<f32>(instance.rect.zw);
    // Pixel centres land on texel centres, half a texel from any tie.
    let step = page_step(offset - 0.5, orientation_of(instance.source));
    let texel = vec2<f32>(first_texel(instance.source)) + 0.5 + step;
    return sampled(vec2<f32>(instance.rect.xy) + offset, texel);
}

@vertex
fn bare_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Sampled {
    return corner_of(vertex, instance);
}

@fragment
fn bare_fragment(quad: Sampled) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, quad.uv.xy);
}

struct Plain {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    @location(2) @interpolate(flat, either) solid: f32,
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Plain {
    let corner = corner_of(vertex, instance);
    return Plain(corner.position, corner.uv.xy, instance.tint, f32(instance.source == NO_SOURCE));
}

@fragment
fn plain_fragment(quad: Plain) -> @location(0) vec4<f32> {
    let texel = textureSample(picture, picture_sampler, quad.uv);
    return to_bytes(max(texel, vec4(quad.solid)) * quad.tint);
}
