// A turning cube, made from the vertex index. Nothing is culled, so it needs the depth buffer.

// The angle in radians, and the canvas's height over its width.
@group(0) @binding(0) var<uniform> turn: vec4f;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec3f,
}

fn rotate(point: vec2f, angle: f32) -> vec2f {
    return cos(angle) * point + sin(angle) * vec2f(-point.y, point.x);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    var square = array(vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));
    let face = index / 6u;
    let far = face >= 3u;
    var point = vec3f(vec2f(square[index % 6u]), select(-1.0, 1.0, far));
    var color = vec3f(1.0, 0.4, 0.2);
    for (var axis = 0u; axis < face % 3u; axis++) {
        point = point.zxy;
        color = color.zxy;
    }
    point = vec3f(rotate(point.xz, turn.x), point.y).xzy;
    point = vec3f(point.x, rotate(point.yz, turn.x * 0.7));
    let distance = point.z + 5.0;
    let position = vec4f(2.0 * point.xy * vec2f(turn.y, 1.0), distance - 1.0, distance);
    return Corner(position, select(color, color * 0.6, far));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color, 1.0);
}
