// The sRGB transfer function, for textures that hold linear light or convert to it in hardware.

fn srgb_to_linear(color: vec4<f32>) -> vec4<f32> {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, color.rgb / 12.92, color.rgb <= vec3(0.04045)), color.a);
}

fn linear_to_srgb(color: vec4<f32>) -> vec4<f32> {
    let curve = 1.055 * pow(max(color.rgb, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055;
    return vec4(select(curve, color.rgb * 12.92, color.rgb <= vec3(0.0031308)), color.a);
}
