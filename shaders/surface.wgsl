// Draws what a thing is to the light, in place of its colour: its normal's x and y from 128, and how
// much it glows. All are premultiplied, so that what covers a thing covers these too.
// Set by the host: NORMALS, GLOW.

@group(1) @binding(2) var page_normals: texture_2d<f32>;

fn surface_of(shaded: Shaded, color: vec4<f32>) -> vec4<f32> {
    var normal = vec2(0.0);
    if NORMALS {
        let address = region_address(shaded.corner, shaded.size, shaded.orientation, shaded.point);
        let is_stored = all(vec2<u32>(address) < textureDimensions(page_normals)) && shaded.is_covered && !shaded.is_solid;
        let stored = textureLoad(page_normals, address * i32(is_stored), 0);
        let on_page = (round(stored.xy * 255.0) - 128.0) * stored.a * f32(is_stored);
        let across = page_step(shaded.steps.xy / max(length(shaded.steps.xy), 1e-6), shaded.orientation);
        let down = page_step(shaded.steps.zw / max(length(shaded.steps.zw), 1e-6), shaded.orientation);
        normal = round(vec2(dot(across, on_page), dot(down, on_page)));
    }
    let glowing = max(max(color.a, color.r), max(color.g, color.b)) * f32(GLOW);
    return to_bytes(vec4(saturate((normal + 128.0) / 255.0) * color.a, glowing, color.a));
}
