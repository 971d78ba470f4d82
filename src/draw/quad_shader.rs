//! Puts together the shader for quads that have extras, from the parts that a batch needs.

use std::collections::HashSet;

use super::list::ShaderFeatures;

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*) };
}

/// Every name in it starts with `pixelstage_`, but those that are meant for a material, whose code
/// is to follow it.
pub(crate) fn source(features: ShaderFeatures, has_material: bool) -> String {
    let ShaderFeatures { filter, palette, animation, clean, discard, glow, normals, .. } = features;
    let elaborate = features.elaborate;
    let hugs = !(has_material || features.tiles || features.light || features.multisampled);
    let either = |wanted: bool, part: &'static str, otherwise: &'static str| {
        if wanted { part } else { otherwise }
    };
    let parts = [
        &format!(
            "const FILTER = {filter};\nconst PALETTE = {palette};\nconst ANIMATION = {animation};\n\
             const CLEAN = {clean};\nconst DISCARD = {discard};\nconst GLOW = {glow};\nconst NORMALS = {normals};\n\
             const ELABORATE = {elaborate};\nconst HUGS = {hugs};\n"
        ),
        wgsl!("quad", "canvas", "affine"),
        either(features.tiles, wgsl!("tiles"), ""),
        either(features.light, wgsl!("stock/bayer", "light"), ""),
        either(
            clean,
            wgsl!("clean"),
            "fn clean_texel(quad: AffineQuad, position: vec2<i32>) -> vec4<f32> { return vec4(0.0); }\n",
        ),
        either(
            features.surface,
            wgsl!("surface"),
            "fn surface_of(shaded: Shaded, color: vec4<f32>) -> vec4<f32> { return color; }\n",
        ),
        either(
            has_material,
            wgsl!("material"),
            "fn run_material(shaded: Shaded) -> vec4<f32> { return shaded.color; }\n",
        ),
    ];
    with_private_names(&parts.concat()) + either(has_material, wgsl!("user", "material_api"), "")
}

/// Gives each top-level name a prefix, which leaves the plain words to the user.
fn with_private_names(code: &str) -> String {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let declared = |line: &'_ str| {
        let line = if line.starts_with("@group") { line.splitn(3, ' ').last()? } else { line };
        let (keyword, rest) = line.split_once(' ')?;
        let declares =
            matches!(keyword, "fn" | "struct" | "const" | "var") || keyword.starts_with("var<");
        rest.split(is_separator).next().filter(|_| declares).map(str::to_owned)
    };
    let names: HashSet<_> = code.lines().filter_map(declared).collect();
    let mut renamed = String::new();
    for piece in code.split_inclusive(is_separator) {
        if !renamed.ends_with('.') && names.contains(piece.trim_end_matches(is_separator)) {
            renamed += "pixelstage_";
        }
        renamed += piece;
    }
    renamed
}
