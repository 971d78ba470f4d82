// A display's patterns are cosines that repeat with the canvas's pixels. None is finer than the screen
// can show, so they cannot beat with its pixels at any multiplier, and each has a mean of 0.

const TURN = 6.2831853;

// In canvas pixels.
fn place_of(at: vec2<i32>) -> vec2<f32> {
    return (vec2<f32>(at) + 0.5 - uniforms.viewport.xy) / uniforms.scale;
}

fn is_on_canvas(at: vec2<i32>) -> bool {
    let point = vec2<f32>(at) + 0.5 - uniforms.viewport.xy;
    return all(point > vec2(0.0)) && all(point < uniforms.viewport.zw);
}

// How much of a cosine that repeats `times` in each canvas pixel the screen can show, on each axis.
fn shown(times: f32) -> vec2<f32> {
    return saturate(uniforms.scale / times - 2.0);
}

// Adds `pattern` as deeply as `color` has room for without being cut off at white, as a bright beam
// swells. Its values reach `peak` and have this `variance`. A pattern gives more light than a flat
// colour of the same mean bytes, so a little is taken off, and both means stay near the source's.
fn modulated(color: vec3<f32>, pattern: vec3<f32>, peak: f32, variance: f32) -> vec3<f32> {
    let depth = min(vec3(1.0), (1.0 - color) / max(color * peak, vec3(1e-6)));
    return color * (1.0 + depth * pattern - 0.4 * variance * depth * depth);
}

