//! Translates every variant as the backends that CI cannot run would.

use std::collections::BTreeSet;
use std::process::Command;

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ShaderStage, compact};

use super::*;
use crate::content::{Color, Image, Store};
use crate::draw::{CrtMask, Effect, Material};

fn bits<const N: usize>() -> impl Iterator<Item = [bool; N]> {
    (0..1 << N).map(|all: u32| std::array::from_fn(|bit| all >> bit & 1 == 1))
}

fn every_program() -> Vec<Program> {
    let formats = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb]
        .map(TargetFormat::from);
    let mut all = Vec::from(
        [Shader::BareSprites, Shader::Quads(ShaderFeatures::default())]
            .map(|it| Program::of(it, formats[0])),
    );
    let materials = [Material::outline(Color::WHITE), Material::dissolve(Color::WHITE)]
        .map(|it| it.unwrap().shader.code);
    for [filter, palette, tiles, animation, clean, discard, light, surface, glow, normals] in bits()
    {
        // Each of these is read only by a part that the others leave out.
        let is_needless = animation && !tiles
            || (filter || clean) && tiles
            || (glow || normals && !light) && !surface
            || light && (filter || palette || tiles || clean || discard || surface);
        let features = ShaderFeatures {
            affine: true,
            // Neither shares any code with another part, so they need not meet them all.
            elaborate: palette == normals,
            multisampled: filter,
            filter,
            palette,
            tiles,
            animation,
            clean,
            discard,
            light,
            surface,
            glow,
            normals,
        };
        let material = Some(&*materials[usize::from(discard)]).filter(|_| !light);
        all.extend(
            [None, material]
                .into_iter()
                .filter(|_| !is_needless)
                .map(|it| Program::of_quads(features, it)),
        );
    }
    let encodings = [Encoding::Rgba, Encoding::Bgrx, Encoding::Rgb565, Encoding::Indexed];
    all.extend(encodings.map(|it| Program::of(Shader::Framebuffer(it), formats[0])));
    let subdivided = [false, true].map(|blends| Filter::Subdivided { blends });
    for filter in [
        Filter::Nearest,
        Filter::Sharp,
        Filter::Shrink,
        Filter::Bars,
        Filter::Glow,
        Filter::Stencil,
    ]
    .into_iter()
    .chain(subdivided)
    {
        let present = |[opaque, from_linear, is_srgb]: [bool; 3]| {
            Program::of(
                Shader::Present { filter, opaque, from_linear },
                formats[usize::from(is_srgb)],
            )
        };
        all.extend(bits().map(present));
    }
    let table = Store::default().add_image(&Image::from_fn((4, 2), |_, _| Color::WHITE)).unwrap();
    for effect in [
        Effect::dither(&[Color::BLACK, Color::WHITE], 9),
        Effect::ripple(1.0, 9.0),
        Effect::reflection(Color::WHITE, 1.0, 9.0),
        Effect::color_table(table),
        Effect::mosaic(2),
        Effect::fade(Color::BLACK),
        Effect::wipe(Color::BLACK, [1.0, 0.0]),
        Effect::scanlines(0.5),
        Effect::crt(CrtMask::Aperture),
        Effect::lcd(0.5),
    ] {
        let code = effect.unwrap().shader.code;
        all.extend(formats.map(|format| Program::of_effect(&code, format)));
    }
    all
}

/// One entry point as GLSL ES 3.00 and as HLSL. No compiler for MSL runs here, so that is only made.
fn translate(source: &naga::Module, stage: ShaderStage, entry_point: &str) -> [String; 2] {
    let mut module = source.clone();
    module.entry_points.retain(|it| it.name == entry_point);
    compact::compact(&mut module, compact::KeepUnused::No);
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let [mut as_glsl, mut as_hlsl] = [String::new(), String::new()];

    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    let pipeline = glsl::PipelineOptions {
        shader_stage: stage,
        entry_point: entry_point.into(),
        multiview: None,
    };
    glsl::Writer::new(&mut as_glsl, &module, &info, &options, &pipeline, Default::default())
        .and_then(|mut it| it.write())
        .unwrap();

    let (options, pipeline) = (
        hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() },
        Default::default(),
    );
    let names = hlsl::Writer::new(&mut as_hlsl, &options, &pipeline)
        .write(&module, &info, None)
        .unwrap()
        .entry_point_names;
    let as_hlsl = as_hlsl.replace(&format!("{}(", names[0].as_ref().unwrap()), "main(");

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, translated) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    translated.entry_point_names[0].as_ref().unwrap();
    [as_glsl, as_hlsl]
}

#[test]
#[ignore = "needs glslang-tools; scripts/check-shaders runs it"]
fn every_variant_translates_to_hlsl_msl_and_glsl_es() {
    let (programs, mut texts) = (every_program(), BTreeSet::new());
    for Program { source, entry_points } in &programs {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        for ((stage, extension), entry_point) in
            [(ShaderStage::Vertex, "vert"), (ShaderStage::Fragment, "frag")]
                .into_iter()
                .zip(entry_points)
        {
            let [as_glsl, as_hlsl] = translate(&module, stage, entry_point);
            texts.extend([(extension, false, as_glsl), (extension, true, as_hlsl)]);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for (extension, is_hlsl, text) in &texts {
        let file = folder.path().join(format!("shader.{extension}"));
        std::fs::write(&file, text).unwrap();
        let flags = if *is_hlsl { &["-D", "-V", "-Od", "-e", "main"][..] } else { &[] };
        let said = Command::new("glslangValidator")
            .current_dir(&folder)
            .args(flags)
            .arg(file)
            .output()
            .unwrap();
        assert!(said.status.success(), "{}\n{text}", String::from_utf8_lossy(&said.stdout));
    }
    println!("{} programs, {} texts validated", programs.len(), texts.len());
}
