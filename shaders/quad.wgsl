// What every pass shares: a quad as a strip of four vertices, and the picture that it reads.

// Width and height of what is being drawn into.
@group(0) @binding(0) var<uniform> target_size: vec4<f32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

fn unit_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn clip_position(pixel: vec2<f32>) -> vec4<f32> {
    return vec4((pixel / target_size.xy - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}

// A quad that shows its picture as it is. Mesa's software rasteriser has a fast path for these,
// which it takes only with no flat input, and with the coordinate as a part of a wider vector.
struct Sampled {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec4<f32>,
}

fn sampled(pixel: vec2<f32>, texel: vec2<f32>) -> Sampled {
    return Sampled(clip_position(pixel), (texel / vec2<f32>(textureDimensions(picture))).xyxy);
}

// Hardware rounds to 8 bits in its own way, so a computed colour is rounded here.
fn to_bytes(color: vec4<f32>) -> vec4<f32> {
    return round(color * 255.0) * (1.0 / 255.0);
}
