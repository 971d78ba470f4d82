// Palette reduction with a 4x4 ordered dither. values[0] holds the number of colours and the
// spread, and the colours follow. All are whole numbers up to 255, so every backend agrees.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at);
    let wanted = round(color.rgb * 255.0) + floor((f32(bayer(at)) - 7.5) / 16.0 * uniforms.values[0].y + 0.5);
    var nearest = color.rgb * 255.0;
    var least = 1e9;
    for (var i = 1; i <= i32(uniforms.values[0].x); i++) {
        let difference = uniforms.values[i].rgb - wanted;
        let distance = dot(difference, difference);
        if distance < least {
            least = distance;
            nearest = uniforms.values[i].rgb;
        }
    }
    return vec4(nearest / 255.0, color.a);
}
