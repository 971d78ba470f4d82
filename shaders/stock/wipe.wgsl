// values[0].x goes from 0 to 1, values[1] is the edge's direction or 0 for a fade, and values[2] the colour.

const EDGE = 32;

fn effect(at: vec2<i32>) -> vec4<f32> {
    let direction = uniforms.values[1].xy;
    let longest = max(max(abs(direction.x), abs(direction.y)), 1e-6);
    // In sixteenths of a pixel.
    let way = vec2<i32>(round(direction / longest * 16.0));
    let whole = vec2<i32>(uniforms.rect.zw) * way;
    let travelled = dot(at - vec2<i32>(uniforms.rect.xy), way) - min(whole.x, 0) - min(whole.y, 0);
    let front = i32(saturate(uniforms.values[0].x) * f32(abs(whole.x) + abs(whole.y) + 16 * EDGE));
    let is_covered = max(travelled, 0) + bayer(at) * EDGE + EDGE / 2 < front;
    return select(source(at), uniforms.values[2], is_covered);
}
