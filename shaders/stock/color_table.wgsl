// Image 0 is a ramp of one row, or a cube of n squares that is read between its entries.

fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at);
    let size = image_size(0);
    if size.y == 1 {
        let brightness = dot(vec3<i32>(round(color.rgb * 255.0)), vec3(77, 150, 29));
        return vec4(read_image(0, vec2(((brightness >> 8u) * size.x) >> 8u, 0)).rgb, color.a);
    }
    let place = color.rgb * f32(size.y - 1);
    let low = min(floor(place), vec3(f32(size.y - 2)));
    var sum = vec3(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let side = vec3(corner & 1, (corner >> 1u) & 1, corner >> 2u);
        let entry = vec3<i32>(low) + side;
        let weights = 1.0 - abs(place - vec3<f32>(entry));
        sum += weights.x * weights.y * weights.z * read_image(0, vec2(entry.r + entry.b * size.y, entry.g)).rgb;
    }
    return vec4(sum, color.a);
}
