// The canvas pass for batches with rare options: scale, rotation, repeat, flash, palette swaps
// and filtering. Twin of `Affine` in src/draw/list/instance.rs. Set by the host: FILTER, PALETTE.

@group(2) @binding(0) var extras: texture_2d<u32>;

fn extra(index: u32) -> vec4<u32> {
    return textureLoad(extras, vec2(index & 1023u, index >> 10u), 0);
}

fn halves(word: u32) -> vec2<i32> {
    return vec2<i32>(vec2(word & 0xffffu, word >> 16u));
}

fn bytes_of(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn color_of(word: u32) -> vec4<f32> {
    return vec4<f32>(bytes_of(word)) / 255.0;
}

struct AffineQuad {
    @builtin(position) position: vec4<f32>,
    // From the quad's corner. The builtin position would also hold the host's viewport.
    @location(0) pixel: vec2<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    // Across, down.
    @location(2) @interpolate(flat, either) steps: vec4<i32>,
    // Start x and y; fraction bits, orientation, repeats and flags; flash.
    @location(3) @interpolate(flat, either) start: vec4<u32>,
    // Corner, size, table start, table length. A size of 0 is a solid quad.
    @location(4) @interpolate(flat, either) region: vec4<u32>,
}

fn affine_quad(vertex: u32, instance: Instance) -> AffineQuad {
    var quad: AffineQuad;
    quad.pixel = unit_corner(vertex) * vec2<f32>(instance.rect.zw);
    quad.position = clip_position(vec2<f32>(instance.rect.xy) + quad.pixel);
    quad.tint = instance.tint;
    if instance.source < 0x80000000u {
        // A common instance is an affine map of whole steps over the whole page.
        let orientation = orientation_of(instance.source);
        let across = page_step(vec2(1.0, 0.0), orientation);
        quad.steps = vec4<i32>(vec4(across, page_step(vec2(0.0, 1.0), orientation)));
        quad.start = vec4(vec2<u32>(first_texel(instance.source)), 0u, 0u);
        quad.region = vec4(0u, 0x40004000u, 0u, 0u);
    } else if instance.source != NO_SOURCE {
        let index = instance.source & 0x0fffffffu;
        quad.steps = bitcast<vec4<i32>>(extra(index));
        quad.start = extra(index + 1u);
        quad.region = extra(index + 2u);
    }
    return quad;
}

@vertex
fn affine_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> AffineQuad {
    return affine_quad(vertex, instance);
}

// In fixed point.
fn source_position(quad: AffineQuad) -> vec2<i32> {
    let pixel = vec2<i32>(quad.pixel);
    return bitcast<vec2<i32>>(quad.start.xy) + quad.steps.xy * pixel.x + quad.steps.zw * pixel.y;
}

// Exact below 2^20, and far cheaper than an integer remainder.
fn wrap(value: vec2<i32>, period: vec2<i32>) -> vec2<i32> {
    return value - vec2<i32>((vec2<f32>(value) + 0.5) / vec2<f32>(period)) * period;
}

// The texel shown at `point` of a region that is `size` as shown.
fn region_texel(corner: vec2<i32>, size: vec2<i32>, orientation: u32, point: vec2<i32>) -> vec4<f32> {
    // WebGL2 cannot select between integer vectors by component.
    let flipped = point + vec2<i32>(flips_of(orientation)) * (size - 1 - 2 * point);
    return textureLoad(picture, corner + select(flipped, flipped.yx, is_diagonal(orientation)), 0);
}

fn swap_color(texel: vec4<f32>, table: vec2<u32>) -> vec4<f32> {
    for (var i = 0u; i < table.y; i++) {
        let pair = extra(table.x + i);
        let wanted = to_bytes(color_of(pair.x) * texel.a);
        if all(abs(wanted.rgb - texel.rgb) < vec3(0.002)) {
            return vec4(to_bytes(color_of(pair.y) * texel.a).rgb, texel.a);
        }
    }
    return texel;
}

// Clamped to the region, so that no neighbour on the page can bleed in.
fn sprite_texel(quad: AffineQuad, point: vec2<i32>) -> vec4<f32> {
    let size = halves(quad.region.y);
    let inside = max(min(point, size - 1), vec2(0));
    let texel = region_texel(halves(quad.region.x), size, bytes_of(quad.start.z).y, inside);
    if PALETTE {
        return swap_color(texel, quad.region.zw);
    }
    return texel;
}

@fragment
fn affine_fragment(quad: AffineQuad) -> @location(0) vec4<f32> {
    let options = bytes_of(quad.start.z);
    let size = halves(quad.region.y);
    let position = source_position(quad);
    let unwrapped = position >> vec2(options.x);
    let point = select(unwrapped, wrap(unwrapped, max(size, vec2(1))), options.z != 0u);
    var color = sprite_texel(quad, point);
    if FILTER {
        if (options.w & 1u) != 0u {
            let fraction = vec2<f32>(position - (unwrapped << vec2(options.x))) / f32(1u << options.x);
            let side = 2 * vec2<i32>(fraction >= vec2(0.5)) - 1;
            let weight = abs(fraction - 0.5);
            let near = mix(color, sprite_texel(quad, point + vec2(side.x, 0)), weight.x);
            let far = mix(sprite_texel(quad, point + vec2(0, side.y)), sprite_texel(quad, point + side), weight.x);
            color = mix(near, far, weight.y);
        }
    }
    // A flashed quad's tint is straight: its colour goes under the flash, and its alpha over it.
    let flash = color_of(quad.start.w);
    let fade = vec4(quad.tint.aaa, select(quad.tint.a, 0.0, (options.w & 2u) != 0u));
    let under = select(vec3(1.0), quad.tint.rgb, flash.a > 0.0);
    color = to_bytes(mix(color * vec4(under, 1.0), to_bytes(vec4(flash.rgb, 1.0) * color.a), flash.a));
    color = select(vec4(0.0), color, all(vec2<u32>(point) < vec2<u32>(size)));
    return to_bytes(select(color, vec4(1.0), quad.region.y == 0u) * select(quad.tint, fade, flash.a > 0.0));
}
