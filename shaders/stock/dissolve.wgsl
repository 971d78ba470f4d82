// values[0] is the rim's colour. A thing's first value is how far it has gone, and its second a seed.

const RIM = 20;

fn chance(at: vec2<i32>, seed: u32) -> i32 {
    let mixed = (u32(at.x) * 0x9e3779b1u) ^ (u32(at.y) * 0x85ebca6bu) ^ (seed * 0x27d4eb2fu + 0x165667b1u);
    return i32(((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 24u);
}

fn material(pixel: Pixel) -> vec4<f32> {
    // Blotches four pixels wide, from 0 to 255, with a little grain.
    let seed = u32(pixel.values.y);
    let cell = pixel.at >> vec2(2u);
    let far = pixel.at & vec2(3);
    let near = 4 - far;
    let upper = chance(cell, seed) * near.x + chance(cell + vec2(1, 0), seed) * far.x;
    let lower = chance(cell + vec2(0, 1), seed) * near.x + chance(cell + vec2(1, 1), seed) * far.x;
    let strength = (7 * (upper * near.y + lower * far.y) + 16 * chance(pixel.at, seed + 1u)) >> 7u;
    let eaten = i32(pixel.values.x * f32(256 + RIM));
    let rim = vec4(uniforms.values[0].rgb, uniforms.values[0].a * pixel.color.a);
    return select(select(pixel.color, rim, strength < eaten), vec4(0.0), strength + RIM < eaten);
}
