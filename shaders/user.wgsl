// What effects and materials can both read. Twin of src/gpu/resources/user_bindings.rs.

struct EffectUniforms {
    viewport: vec4<f32>,
    rect: vec4<f32>,
    size: vec2<f32>,
    scale: vec2<f32>,
    origin: vec2<i32>,
    // By how many texels the pixels' grid is shifted, or -1 if each texel has a grid of its own.
    pixelstage_grid: vec2<i32>,
    // The texels for each pixel, and the last texel.
    pixelstage_texels: vec4<i32>,
    // 1 if the picture's alpha is to be ignored.
    pixelstage_opaque: vec4<f32>,
    // For each image: its first texel as shown and its size; then the steps across and down.
    pixelstage_images: array<vec4<i32>, 8>,
    values: array<vec4<f32>, 257>,
}

@group(3) @binding(1) var<uniform> uniforms: EffectUniforms;
@group(3) @binding(2) var pixelstage_image_0: texture_2d<f32>;
@group(3) @binding(3) var pixelstage_image_1: texture_2d<f32>;
@group(3) @binding(4) var pixelstage_image_2: texture_2d<f32>;
@group(3) @binding(5) var pixelstage_image_3: texture_2d<f32>;

// Added light has colour without alpha, and is lent some here so that it survives.
fn pixelstage_straight(texel: vec4<f32>) -> vec4<f32> {
    let cover = max(max(texel.a, texel.r), max(texel.g, texel.b));
    return vec4(texel.rgb / max(cover, 1e-6), cover);
}

fn image_size(index: i32) -> vec2<i32> {
    return uniforms.pixelstage_images[2 * (index & 3)].zw;
}

fn read_image(index: i32, at: vec2<i32>) -> vec4<f32> {
    let region = uniforms.pixelstage_images[2 * (index & 3)];
    let steps = uniforms.pixelstage_images[2 * (index & 3) + 1];
    // The remainder of a negative number is not defined in GLSL.
    let size = max(region.zw, vec2(1));
    let is_negative = vec2<i32>(at < vec2(0));
    let mirrored = (at ^ -is_negative) % size;
    let within = mirrored + is_negative * (size - 1 - 2 * mirrored);
    let texel = region.xy + steps.xy * within.x + steps.zw * within.y;
    var color: vec4<f32>;
    switch index & 3 {
        case 0: { color = textureLoad(pixelstage_image_0, texel, 0); }
        case 1: { color = textureLoad(pixelstage_image_1, texel, 0); }
        case 2: { color = textureLoad(pixelstage_image_2, texel, 0); }
        default: { color = textureLoad(pixelstage_image_3, texel, 0); }
    }
    return pixelstage_straight(color) * f32(region.z > 0);
}

