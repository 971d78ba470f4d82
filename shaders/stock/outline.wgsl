// values[0] is the line's colour.

fn material(pixel: Pixel) -> vec4<f32> {
    let beside = max(texel(pixel.at + vec2(1, 0)).a, texel(pixel.at - vec2(1, 0)).a);
    let above = max(texel(pixel.at + vec2(0, 1)).a, texel(pixel.at - vec2(0, 1)).a);
    let is_line = texel(pixel.at).a == 0.0 && max(beside, above) > 0.0;
    return select(pixel.color, uniforms.values[0], is_line);
}
