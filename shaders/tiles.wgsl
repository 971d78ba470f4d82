// The canvas pass for a tile map: one quad that looks up each pixel's cell. A cell has the layout
// of an instance's source. Set by the host: ANIMATION.

@group(3) @binding(0) var cells: texture_2d<u32>;

struct Tiled {
    @builtin(position) position: vec4<f32>,
    @location(0) pixel: vec2<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    // In fixed point: the map pixel under the first pixel, from the first cell's corner, and the step.
    @location(2) @interpolate(flat, either) inverse: vec4<i32>,
    // Fraction bits, the first extra of the animation frames, the flags and margin, and its own first extra.
    @location(3) @interpolate(flat, either) options: vec4<u32>,
    // A size and its reciprocal, for a tile and for the map in cells.
    @location(4) @interpolate(flat, either) tile: vec4<f32>,
    @location(5) @interpolate(flat, either) map: vec4<f32>,
    // The middle of the first cell, and a texel in texture coordinates.
    @location(6) @interpolate(flat, either) first: vec4<f32>,
}

@vertex
fn tiles_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Tiled {
    let quad = affine_quad(vertex, instance);
    let tile = vec2<f32>(halves(quad.region.y));
    let map = vec2<f32>(textureDimensions(cells));
    return Tiled(
        quad.position,
        quad.pixel,
        quad.tint,
        vec4(bitcast<vec2<i32>>(quad.start.xy), quad.steps.xw),
        vec4(quad.start.z & 255u, quad.region.z, quad.start.z >> 16u, quad.index),
        vec4(tile, 1.0 / tile),
        vec4(map, 1.0 / map),
        vec4(vec2<f32>(halves(quad.region.x)) + 0.5, 1.0 / vec2<f32>(textureDimensions(picture))),
    );
}

// Each float here is the middle of a pixel or a cell, so no rounding can take it over an edge.
@fragment
fn tiles_fragment(quad: Tiled) -> @location(0) vec4<f32> {
    let fixed = quad.inverse.xy + quad.inverse.zw * vec2<i32>(quad.pixel);
    let point = vec2<f32>(fixed >> vec2(quad.options.x)) + 0.5;
    let passed = floor(point * quad.tile.zw);
    let unwrapped = quad.first.xy + passed;
    let cell = textureLoad(cells, vec2<i32>(unwrapped - floor(unwrapped * quad.map.zw) * quad.map.xy), 0).x;
    var source = cell;
    if ANIMATION {
        if cell >= 0x80000000u && cell != NO_SOURCE {
            source = extra(quad.options.y + (cell & 0x0fffffffu)).x;
        }
    }
    let middle = quad.tile.xy * 0.5;
    let within = middle + page_step(point - passed * quad.tile.xy - middle, orientation_of(cell));
    let texel = textureSample(picture, picture_sampler, (vec2<f32>(first_texel(source)) + within) * quad.first.zw);
    let is_covered = cell != NO_SOURCE;
    let color = select(vec4(0.0), to_bytes(texel * quad.tint), is_covered);
    // An empty cell is far from any tile, so that no material's margin reaches it.
    let at = vec2<i32>(point - passed * quad.tile.xy) - 1024 * i32(!is_covered);
    let steps = vec4(1.0, 0.0, 0.0, 1.0);
    let size = vec2<i32>(quad.tile.xy);
    let shaded = Shaded(color, first_texel(source), size, orientation_of(cell), at, is_covered, false, i32(quad.options.z >> 8u), vec2(0u), steps, quad.options.w, quad.pixel);
    return finish_quad(shaded, quad.options.z);
}
