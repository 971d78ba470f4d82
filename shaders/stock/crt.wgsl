// values[0].x is 1 for a shadow mask, and 0 for an aperture grille.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let own = source(at);
    if !is_on_canvas(at) {
        return own;
    }
    let first = vec2<i32>(uniforms.viewport.xy);
    let last = first + vec2<i32>(uniforms.viewport.zw) - 1;
    var glow = vec3(0.0);
    for (var i = 0; i < 4; i++) {
        let step = round(uniforms.scale * (vec2(f32(i & 1), f32(i >> 1u)) * 1.5 - 0.75));
        glow += source(clamp(at + vec2<i32>(step), first, last)).rgb / 4.0;
    }
    let place = place_of(at);
    let depth = vec2(0.2, 0.36) * shown(1.0);
    let beam = -cos(TURN * fract(place.y)) * depth.y;
    let stagger = mix(1.0, sin(TURN * fract(place.y / 2.0)), uniforms.values[0].x);
    let phosphors = cos(TURN * (fract(place.x) - vec3(1.0, 3.0, 5.0) / 6.0)) * stagger * depth.x;
    let pattern = (1.0 + beam) * (1.0 + phosphors) - 1.0;
    let peak = (1.0 + depth.x) * (1.0 + depth.y) - 1.0;
    return vec4(modulated(mix(own.rgb, glow, 0.14), pattern, peak, dot(depth, depth) / 2.0), own.a);
}
