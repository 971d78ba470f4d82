// The canvas pass for batches with rare options: scale, rotation, repeat, flash, palette swaps
// and filtering. Twin of `Affine` in src/draw/list/instance.rs. Set by the host: ELABORATE, HUGS,
// FILTER, PALETTE, CLEAN, DISCARD, and the functions `clean_texel`, `run_material` and `surface_of`.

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

const FLAG_FILTERED = 1u;
const FLAG_ADDS = 2u;
const FLAG_REPEATS = 4u;
const FLAG_CLAMPED = 8u;
const FLAG_CLEAN = 16u;
const FLAG_SOLID = 32u;

struct AffineQuad {
    @builtin(position) position: vec4<f32>,
    // From the quad's corner. The builtin position would also hold the host's viewport.
    @location(0) pixel: vec2<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    // Across, down.
    @location(2) @interpolate(flat, either) steps: vec4<i32>,
    // Start x and y; fraction bits, orientation, flags and margin; flash.
    @location(3) @interpolate(flat, either) start: vec4<u32>,
    // Corner, size, table start, table length. A size of 0 is a solid quad.
    @location(4) @interpolate(flat, either) region: vec4<u32>,
    // Its first extra.
    @location(5) @interpolate(flat, either) index: u32,
}

// A corner of the rotated region itself, which has about half the pixels of the box around it. One
// that is clipped keeps its box. An eighth of a pixel to spare leaves each edge to the integers.
fn hugging_corner(quad: AffineQuad, unit: vec2<f32>, box: vec2<f32>) -> vec2<f32> {
    let options = bytes_of(quad.start.z);
    let one = f32(1u << options.x);
    let steps = vec4<f32>(quad.steps) / one;
    let area = steps.x * steps.w - steps.y * steps.z;
    if area < 1e-9 || quad.steps.y == 0 || (options.z & FLAG_CLAMPED) != 0u {
        return unit * box;
    }
    let to_pixels = mat2x2(vec2(steps.w, -steps.y) / area, vec2(-steps.z, steps.x) / area);
    let middle = vec2<f32>(halves(quad.region.y)) / 2.0;
    let centre = to_pixels * (middle - vec2<f32>(bitcast<vec2<i32>>(quad.start.xy)) / one) + 0.5;
    let extent = middle + (abs(steps.xy) + abs(steps.zw)) / 8.0;
    let reach = abs(to_pixels[0]) * extent.x + abs(to_pixels[1]) * extent.y;
    let is_whole = all(reach <= min(centre, box - centre));
    return select(unit * box, centre + to_pixels * (extent * (2.0 * unit - 1.0)), is_whole);
}

fn affine_quad(vertex: u32, instance: Instance) -> AffineQuad {
    var quad: AffineQuad;
    let box = vec2<f32>(instance.rect.zw);
    quad.pixel = unit_corner(vertex) * box;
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
        quad.index = index;
        quad.steps = bitcast<vec4<i32>>(extra(index));
        quad.start = extra(index + 1u);
        quad.region = extra(index + 2u);
        if HUGS {
            quad.pixel = hugging_corner(quad, unit_corner(vertex), box);
        }
    }
    quad.position = clip_position(vec2<f32>(instance.rect.xy) + quad.pixel);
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

// Where the texel is that is shown at `point` of a region that is `size` as shown.
fn region_address(corner: vec2<i32>, size: vec2<i32>, orientation: u32, point: vec2<i32>) -> vec2<i32> {
    // WebGL2 cannot select between integer vectors by component.
    let flipped = point + vec2<i32>(flips_of(orientation)) * (size - 1 - 2 * point);
    return corner + select(flipped, flipped.yx, is_diagonal(orientation));
}

fn region_texel(corner: vec2<i32>, size: vec2<i32>, orientation: u32, point: vec2<i32>) -> vec4<f32> {
    return textureLoad(picture, region_address(corner, size, orientation, point), 0);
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

// A pixel's colour, and where that came from.
struct Shaded {
    color: vec4<f32>,
    // The region on the page, and the pixel's place in it as shown.
    corner: vec2<i32>,
    size: vec2<i32>,
    orientation: u32,
    point: vec2<i32>,
    is_covered: bool,
    is_solid: bool,
    margin: i32,
    swaps: vec2<u32>,
    // The region's pixels for one across and one down.
    steps: vec4<f32>,
    // The quad's first extra, and the pixel's place in the quad.
    index: u32,
    pixel: vec2<f32>,
}

fn finish_quad(shaded: Shaded, flags: u32) -> vec4<f32> {
    let color = run_material(shaded);
    if DISCARD && !shaded.is_covered && color.a == 0.0 {
        discard;
    }
    return surface_of(shaded, vec4(color.rgb, select(color.a, 0.0, (flags & FLAG_ADDS) != 0u)));
}

@fragment
fn affine_fragment(quad: AffineQuad) -> @location(0) vec4<f32> {
    let options = bytes_of(quad.start.z);
    let size = halves(quad.region.y);
    let position = source_position(quad);
    let unwrapped = position >> vec2(options.x);
    var point = unwrapped;
    if ELABORATE {
        point = select(point, wrap(point, max(size, vec2(1))), (options.z & FLAG_REPEATS) != 0u);
        point = select(point, max(min(point, size - 1), vec2(0)), (options.z & FLAG_CLAMPED) != 0u);
    }
    var color = sprite_texel(quad, point);
    if CLEAN && (options.z & FLAG_CLEAN) != 0u {
        color = clean_texel(quad, position);
    }
    if FILTER {
        if (options.z & (FLAG_FILTERED | FLAG_CLEAN)) == FLAG_FILTERED {
            let fraction = vec2<f32>(position - (unwrapped << vec2(options.x))) / f32(1u << options.x);
            let side = 2 * vec2<i32>(fraction >= vec2(0.5)) - 1;
            let weight = abs(fraction - 0.5);
            let near = mix(color, sprite_texel(quad, point + vec2(side.x, 0)), weight.x);
            let far = mix(sprite_texel(quad, point + vec2(0, side.y)), sprite_texel(quad, point + side), weight.x);
            color = mix(near, far, weight.y);
        }
    }
    var tint = quad.tint;
    if ELABORATE {
        // A flashed quad's tint is straight: its colour goes under the flash, and its alpha over it.
        let flash = color_of(quad.start.w);
        let under = select(vec3(1.0), tint.rgb, flash.a > 0.0);
        color = mix(color * vec4(under, 1.0), to_bytes(vec4(flash.rgb, 1.0) * color.a), flash.a);
        tint = select(tint, tint.aaaa, flash.a > 0.0);
    }
    if ELABORATE || FILTER {
        color = to_bytes(color);
    }
    let is_solid = quad.region.y == 0u || (options.z & FLAG_SOLID) != 0u;
    let is_covered = is_solid || all(vec2<u32>(point) < vec2<u32>(size));
    color = select(color, vec4(1.0), is_solid) * tint;
    color = select(vec4(0.0), to_bytes(color), is_covered);
    let steps = vec4<f32>(quad.steps);
    let corner = halves(quad.region.x);
    let shaded = Shaded(color, corner, size, options.y, point, is_covered, is_solid, i32(options.w), quad.region.zw, steps, quad.index, quad.pixel);
    return finish_quad(shaded, options.z);
}
