// Runs a user's material for a quad. Twin of src/draw/list/materials.rs.

var<private> shading: Shaded;

fn run_material(shaded: Shaded) -> vec4<f32> {
    let whole = bitcast<vec4<i32>>(extra(shaded.index + 4u));
    let fine = bitcast<vec4<f32>>(extra(shaded.index + 5u));
    let world = whole.xy + vec2<i32>(fine.xy + floor(shaded.pixel) * fine.zw);
    let is_near = all(shaded.point >= vec2(-shaded.margin)) && all(shaded.point < shaded.size + shaded.margin);
    shading = shaded;
    let given = pixelstage_straight(shaded.color);
    let values = bitcast<vec4<f32>>(extra(shaded.index + 3u));
    let color = saturate(material(Pixel(given, shaded.point, shaded.size, world, values)));
    let premultiplied = vec4(color.rgb * color.a, max(color.a - given.a + shaded.color.a, 0.0));
    return select(vec4(0.0), to_bytes(premultiplied), shaded.is_covered || is_near);
}

fn own_texel(at: vec2<i32>) -> vec4<f32> {
    let inside = max(min(at, shading.size - 1), vec2(0));
    var color = region_texel(shading.corner, shading.size, shading.orientation, inside);
    if PALETTE {
        color = swap_color(color, shading.swaps);
    }
    color = select(color, vec4(1.0), shading.is_solid);
    return select(vec4(0.0), pixelstage_straight(color), all(vec2<u32>(at) < vec2<u32>(shading.size)));
}
