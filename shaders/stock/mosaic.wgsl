// values[0].x is a block's side.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let side = max(i32(uniforms.values[0].x), 1);
    return source(at / side * side + side / 2);
}
