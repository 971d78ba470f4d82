// One light's quad. Everything is decided in integers that are never negative where they are divided,
// so every backend gives the same bytes. Twin of src/draw/list/lights.rs. Set by the host: NORMALS.

fn cross_of(a: vec2<i32>, b: vec2<i32>) -> i32 {
    return a.x * b.y - a.y * b.x;
}

fn whole_root(square: i32) -> i32 {
    let near = i32(sqrt(f32(square)));
    return near - i32(near * near > square) + i32((near + 1) * (near + 1) <= square);
}

// Whether the ray to `point` leaves a caster on its way. A ray that grazes a corner does.
fn is_shaded(point: vec2<i32>, edges: vec2<u32>) -> bool {
    let ray = 2 * point;
    for (var i = 0u; i < edges.y; i++) {
        let edge = bitcast<vec4<i32>>(extra(edges.x + i));
        let from_start = cross_of(edge.xy, ray);
        let to_end = cross_of(ray, edge.zw);
        if min(from_start, to_end) >= 0 && from_start + to_end > cross_of(edge.xy, edge.zw) {
            return true;
        }
    }
    return false;
}

@fragment
fn light_fragment(quad: AffineQuad) -> @location(0) vec4<f32> {
    let point = source_position(quad) >> vec2(quad.start.z & 255u);
    let cone = bitcast<vec4<i32>>(extra(quad.index + 3u));
    let settings = extra(quad.index + 4u);
    let reach = i32(settings.x * settings.x);
    let square = min(dot(point, point), reach);
    let nearness = (reach - square) * 255 / reach;
    var level = nearness * nearness / 255;

    // In eighths of a pixel.
    let range = max(whole_root(64 * square), 1);
    let cosine = select((8 * dot(point, cone.xy) + 8192 * range) / range - 8192, 4096, square == 0);
    level = level * min(max(cosine - cone.z, 0) * 255 / ((4096 - cone.z) / 4 + 1), 255) / 255;

    if NORMALS {
        let place = bitcast<vec4<f32>>(extra(quad.index + 5u));
        let bytes = vec4<i32>(round(255.0 * textureLoad(picture, max(vec2<i32>(place.xy + floor(quad.pixel) * place.zw), vec2(0)), 0)));
        let normal = bytes.xy - (128 * bytes.a + 127) / 255;
        let facing = (512 * range - 8 * dot(normal, point)) / range - 512;
        level = level * max(128 + facing, 0) / 128;
    }

    let look = vec4<i32>(bytes_of(settings.y));
    if look.x > 0 {
        let rank = bayer(point + look.zw);
        let threshold = 128 - 120 * look.y / 255 + rank * 16 * look.y / 255;
        level = ((level * look.x * 256 / 255 + threshold) >> 8u) * 255 / look.x;
    }
    if level == 0 || is_shaded(point, quad.region.zw) {
        return vec4(0.0);
    }
    let color = vec3<i32>(round(quad.tint.rgb * 255.0));
    return vec4(vec3<f32>(min(color * level / 255, vec3(255))) / 255.0, 0.0);
}
