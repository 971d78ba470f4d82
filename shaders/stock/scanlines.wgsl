// Darkens the lowest third of each canvas row, in whole screen pixels. values[0].x says how much.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at);
    let point = vec2<f32>(at) + 0.5 - uniforms.viewport.xy;
    let inside = all(point > vec2(0.0)) && all(point < uniforms.viewport.zw);
    let rows_left = (1.0 - fract(point.y / uniforms.scale.y)) * uniforms.scale.y;
    let dark = inside && rows_left < floor(uniforms.scale.y / 3.0 + 0.5);
    return vec4(color.rgb * select(1.0, 1.0 - uniforms.values[0].x, dark), color.a);
}
