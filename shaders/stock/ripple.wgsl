fn effect(at: vec2<i32>) -> vec4<f32> {
    return source(at + vec2(sway(at.y + uniforms.origin.y), 0));
}
