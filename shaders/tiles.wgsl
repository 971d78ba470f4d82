// The canvas pass for a tile map: one quad that looks up each pixel's cell. A cell has the layout
// of an instance's source. Set by the host: ANIMATION.

@group(3) @binding(0) var cells: texture_2d<u32>;

@fragment
fn tiles_fragment(quad: Warped) -> @location(0) vec4<f32> {
    let size = halves(quad.region.y);
    let point = source_position(quad) >> vec2(quad.start.z & 255u);
    let passed = divide(point, size);
    let at = wrap(halves(quad.region.x) + passed, vec2<i32>(textureDimensions(cells)));
    let cell = textureLoad(cells, at, 0).x;
    var source = cell;
    if ANIMATION {
        if cell >= 0x80000000u && cell != NO_SOURCE {
            source = extra(quad.region.z + (cell & 0x0fffffffu)).x;
        }
    }
    let texel = region_texel(first_texel(source), size, orientation_of(cell), point - passed * size);
    return select(to_bytes(texel * quad.tint), vec4(0.0), cell == NO_SOURCE);
}
