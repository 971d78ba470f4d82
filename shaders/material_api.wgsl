// The names that are meant for a material, whose code follows this.

struct Pixel {
    color: vec4<f32>,
    at: vec2<i32>,
    size: vec2<i32>,
    world: vec2<i32>,
    values: vec4<f32>,
}

fn texel(at: vec2<i32>) -> vec4<f32> {
    return pixelstage_own_texel(at);
}

