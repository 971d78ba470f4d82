// The present pass: a picture scaled onto a target, and the bars. Twin of `Quad` in
// src/gpu/resources/quad.rs. Set by the host: OPAQUE, FROM_LINEAR, TO_LINEAR.

struct Quad {
    // Corner and size in target pixels.
    @location(0) rect: vec4<f32>,
    // The texel position at the corner, and texels per target pixel.
    @location(1) texels: vec4<f32>,
    @location(2) color: vec4<f32>,
}

fn finish(color: vec4<f32>) -> vec4<f32> {
    var out = color;
    if OPAQUE {
        out.a = 1.0;
    }
    if FROM_LINEAR {
        out = to_bytes(linear_to_srgb(out));
    }
    if TO_LINEAR {
        out = srgb_to_linear(out);
    }
    return out;
}

@vertex
fn nearest_vertex(@builtin(vertex_index) vertex: u32, quad: Quad) -> Sampled {
    let offset = unit_corner(vertex) * quad.rect.zw;
    return sampled(quad.rect.xy + offset, quad.texels.xy + offset * quad.texels.zw);
}

@fragment
fn nearest_fragment(quad: Sampled) -> @location(0) vec4<f32> {
    return finish(textureSample(picture, picture_sampler, quad.uv.xy));
}

struct Measured {
    @builtin(position) position: vec4<f32>,
    // From the quad's corner. The builtin position would also hold the host's viewport.
    @location(0) pixel: vec2<f32>,
    @location(1) @interpolate(flat, either) texels: vec4<f32>,
    // Pixels per texel, and the size of a texel in texture coordinates.
    @location(2) @interpolate(flat, either) inverses: vec4<f32>,
    @location(3) @interpolate(flat, either) color: vec4<f32>,
}

@vertex
fn measured_vertex(@builtin(vertex_index) vertex: u32, quad: Quad) -> Measured {
    let offset = unit_corner(vertex) * quad.rect.zw;
    let inverses = 1.0 / vec4(quad.texels.zw, vec2<f32>(textureDimensions(picture)));
    return Measured(clip_position(quad.rect.xy + offset), offset, quad.texels, inverses, quad.color);
}

// Above 1x a pixel covers at most two texels on each axis. One linear sample weighs them by
// coverage, and falls on a texel's centre wherever the pixel straddles no edge.
@fragment
fn sharp_fragment(quad: Measured) -> @location(0) vec4<f32> {
    let near_edge = quad.texels.xy + floor(quad.pixel) * quad.texels.zw;
    let texel = floor(near_edge);
    let weight = max(1.0 - (texel + 1.0 - near_edge) * quad.inverses.xy, vec2(0.0));
    let uv = (texel + 0.5 + weight) * quad.inverses.zw;
    return finish(to_bytes(textureSample(picture, picture_sampler, uv)));
}

// Below 1x: the area average along one axis. Two axes take two passes, which keeps the loop
// within what drivers allow.
@fragment
fn shrink_fragment(quad: Measured) -> @location(0) vec4<f32> {
    let pixel = floor(quad.pixel);
    let axis = select(vec2(0.0, 1.0), vec2(1.0, 0.0), quad.texels.z > 1.0);
    let length = dot(quad.texels.zw, axis);
    let start = dot(pixel, axis) * length;
    var sum = vec4(0.0);
    for (var texel = floor(start); texel < start + length; texel += 1.0) {
        let covered = min(texel + 1.0, start + length) - max(texel, start);
        sum += covered * textureLoad(picture, vec2<i32>(pixel * axis.yx + texel * axis), 0);
    }
    return to_bytes(sum / length);
}

@fragment
fn bars_fragment(quad: Measured) -> @location(0) vec4<f32> {
    return finish(quad.color);
}

@fragment
fn stencil_fragment(quad: Measured) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(quad.texels.xy + quad.pixel * quad.texels.zw);
    if !OPAQUE && textureLoad(picture, texel, 0).a < 0.999 {
        discard;
    }
    return quad.color;
}

// For a subdivided canvas. Each column and each row has an entry: the first texel under it, and the
// shares of it that this texel and the next two cover. `texels.xy` is where their entries start.
@group(2) @binding(0) var coverage: texture_2d<u32>;

fn coverage_of(entry: f32) -> vec4<u32> {
    return textureLoad(coverage, vec2(u32(entry) & 1023u, u32(entry) >> 10u), 0);
}

@fragment
fn parts_fragment(quad: Measured) -> @location(0) vec4<f32> {
    let entry = quad.texels.xy + floor(quad.pixel);
    return finish(textureLoad(picture, vec2(coverage_of(entry.x).x, coverage_of(entry.y).x), 0));
}

@fragment
fn blended_parts_fragment(quad: Measured) -> @location(0) vec4<f32> {
    let entry = quad.texels.xy + floor(quad.pixel);
    let column = coverage_of(entry.x);
    let row = coverage_of(entry.y);
    let across = bitcast<vec3<f32>>(column.yzw);
    let down = bitcast<vec3<f32>>(row.yzw);
    let last = textureDimensions(picture) - 1u;
    var sum = vec4(0.0);
    for (var y = 0u; y < 3u; y++) {
        for (var x = 0u; x < 3u; x++) {
            sum += across[x] * down[y] * textureLoad(picture, min(vec2(column.x + x, row.x + y), last), 0);
        }
    }
    return finish(to_bytes(sum));
}

// How much each texel of a surface glows, as light.
@fragment
fn glow_fragment(quad: Sampled) -> @location(0) vec4<f32> {
    return vec4(textureSample(picture, picture_sampler, quad.uv.xy).bbb, 0.0);
}
