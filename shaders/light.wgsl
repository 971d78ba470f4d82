// One light's quad. Everything is decided in integers that are never negative where they are divided,
// so every backend gives the same bytes. Twin of src/draw/list/lights.rs. Set by the host: NORMALS,
// ELABORATE.

fn cross_of(a: vec2<i32>, b: vec2<i32>) -> i32 {
    return a.x * b.y - a.y * b.x;
}

// For a result below 2^21. No GPU divides integers in hardware.
fn quotient(dividend: i32, divisor: i32) -> i32 {
    let near = i32(f32(dividend) * (1.0 / f32(divisor)));
    let rest = dividend - near * divisor;
    return near - i32(rest < 0) + i32(rest >= divisor);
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
    let reach = i32(quad.region.y * quad.region.y);
    let square = min(dot(point, point), reach);
    let nearness = quotient((reach - square) * 255, reach);
    var level = quotient(nearness * nearness, 255);

    // In eighths of a pixel.
    let range = max(whole_root(64 * square), 1);
    if ELABORATE {
        let cone = bitcast<vec4<i32>>(extra(quad.index + 3u));
        let cosine = select(quotient(8 * dot(point, cone.xy) + 8192 * range, range) - 8192, 4096, square == 0);
        level = quotient(level * min(quotient(max(cosine - cone.z, 0) * 255, (4096 - cone.z) / 4 + 1), 255), 255);
    }

    if NORMALS {
        let place = bitcast<vec4<f32>>(extra(quad.index + 4u));
        let bytes = vec4<i32>(round(255.0 * textureLoad(picture, max(vec2<i32>(place.xy + floor(quad.pixel) * place.zw), vec2(0)), 0)));
        let normal = bytes.xy - quotient(128 * bytes.a + 127, 255);
        let facing = quotient(512 * range - 8 * dot(normal, point), range) - 512;
        level = level * max(128 + facing, 0) / 128;
    }

    if ELABORATE {
        let look = vec4<i32>(bytes_of(quad.start.w));
        if look.x > 0 {
            let rank = bayer(point + look.zw);
            let threshold = 128 - quotient(120 * look.y, 255) + quotient(rank * 16 * look.y, 255);
            level = quotient(((quotient(level * look.x * 256, 255) + threshold) >> 8u) * 255, look.x);
        }
        if level == 0 || is_shaded(point, quad.region.zw) {
            return vec4(0.0);
        }
    }
    // Half a step keeps the float from falling just short of a whole number.
    let lit = floor((round(quad.tint.rgb * 255.0) * f32(level) + 0.5) * (1.0 / 255.0));
    return vec4(min(lit, vec3(255.0)) * (1.0 / 255.0), 0.0);
}
