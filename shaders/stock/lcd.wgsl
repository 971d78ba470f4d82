// values[0].x is the share of the last frame that stays.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let own = source(at);
    if !is_on_canvas(at) {
        return own;
    }
    // The first three cosines of a thin dark line on each pixel's edge.
    let place = fract(place_of(at));
    var lines = vec2(0.0);
    var power = vec2(0.0);
    for (var times = 1.0; times <= 3.0; times += 1.0) {
        let depth = (0.21 - 0.045 * times) * shown(times);
        lines -= cos(TURN * times * place) * depth;
        power += depth * depth / 2.0;
    }
    let color = mix(own.rgb, last_frame(at).rgb, saturate(uniforms.values[0].x));
    return vec4(modulated(color, vec3((1.0 + lines.x) * (1.0 + lines.y) - 1.0), 0.36, power.x + power.y), own.a);
}
