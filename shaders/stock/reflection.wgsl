// values[2] is the water's colour.
fn effect(at: vec2<i32>) -> vec4<f32> {
    let depth = at.y - i32(uniforms.rect.y);
    let mirrored = source(vec2(at.x + sway(depth), at.y - 2 * depth - 1));
    let water = uniforms.values[2];
    let alpha = mix(mirrored.a, 1.0, water.a);
    return vec4(mix(mirrored.rgb * mirrored.a, water.rgb, water.a) / max(alpha, 1e-6), alpha);
}
