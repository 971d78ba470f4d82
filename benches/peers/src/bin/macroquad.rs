//! The scenes in macroquad: one atlas, batches as large as it allows, and a low-resolution target.

use macroquad::miniquad::{self, BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use pixelstage_peers::{
    AMBIENT, ATLAS, LIGHT_RADIUS, Part, Particle, Piece, Run, SPRITE, light_picture,
};

const VERTEX: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 place; varying lowp vec4 tint;
uniform mat4 Model; uniform mat4 Projection;
void main() { place = texcoord; tint = color0 / 255.0; gl_Position = Projection * Model * vec4(position, 1); }";
const FRAGMENT: &str = "#version 100
varying highp vec2 place; varying lowp vec4 tint; uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, place); }";

fn main() {
    let run = Run::from_arguments();
    let [window_width, window_height] = run.scene.case.screen().map(|side| side as i32);
    let platform = miniquad::conf::Platform { swap_interval: Some(0), ..Default::default() };
    let conf = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_width,
            window_height,
            sample_count: 0,
            platform,
            ..Default::default()
        },
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: 64_000,
        draw_call_index_capacity: 96_000,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, play(run));
}

/// It has no other way to choose a blend. The target stays opaque.
fn blending(source: BlendFactor, destination: BlendFactor) -> Material {
    let pipeline_params = PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, source, destination)),
        alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        ..Default::default()
    };
    let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
        .expect("a valid shader")
}

fn low_resolution([width, height]: [u32; 2]) -> (Texture2D, Camera2D) {
    let target =
        render_target_ex(width, height, RenderTargetParams { sample_count: 0, depth: false });
    target.texture.set_filter(FilterMode::Nearest);
    let view = Camera2D::from_display_rect(Rect::new(0.0, 0.0, width as f32, height as f32));
    (
        target.texture.clone(),
        Camera2D { render_target: Some(target), zoom: view.zoom.abs(), ..view },
    )
}

fn color([r, g, b]: [u8; 3]) -> Color {
    Color::from_rgba(r, g, b, 255)
}

async fn play(mut run: Run) {
    let (case, zoom) = (run.scene.case, run.scene.case.zoom() as f32);
    let atlas = Texture2D::from_rgba8(ATLAS as u16, ATLAS as u16, &run.scene.atlas);
    let (target, camera) = low_resolution(case.canvas());
    let by_alpha = BlendFactor::Value(BlendValue::SourceAlpha);
    // Only the cases that use these pay for them.
    let blends = (!case.is_exact()).then(|| {
        [
            blending(by_alpha, BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
            blending(by_alpha, BlendFactor::One),
            blending(BlendFactor::Value(BlendValue::DestinationColor), BlendFactor::Zero),
        ]
    });
    let lighting = (!run.scene.lights.is_empty()).then(|| {
        let side = 2 * LIGHT_RADIUS as u16;
        (Texture2D::from_rgba8(side, side, &light_picture()), low_resolution(case.canvas()))
    });

    while run.next_frame() {
        let scene = &run.scene;
        if let Some(buffer) = scene.buffer() {
            target.update_from_bytes(case.canvas()[0], case.canvas()[1], buffer);
        } else {
            if let (Some((light, (_, camera))), Some([_, add, _])) = (&lighting, &blends) {
                set_camera(camera);
                clear_background(color(AMBIENT));
                gl_use_material(add);
                for &([x, y], tint) in &scene.lights {
                    draw_texture(
                        light,
                        x - LIGHT_RADIUS as f32,
                        y - LIGHT_RADIUS as f32,
                        color(tint),
                    );
                }
                gl_use_default_material();
            }
            if zoom == 1.0 {
                set_camera(&camera)
            } else {
                set_default_camera()
            }
            clear_background(color(scene.backdrop()));
            for (part, tint) in scene.parts() {
                let tint = color(tint);
                scene.pieces(part, |Piece { source: [u, v], side, at: [x, y] }| {
                    let source = Some(Rect::new(u as f32, v as f32, side as f32, side as f32));
                    let dest_size = Some(Vec2::splat(side as f32 * zoom));
                    draw_texture_ex(
                        &atlas,
                        x,
                        y,
                        tint,
                        DrawTextureParams { source, dest_size, ..Default::default() },
                    );
                });
                if let (Part::Light, Some((_, (map, _))), Some([.., multiply])) =
                    (part, &lighting, &blends)
                {
                    gl_use_material(multiply);
                    draw_texture(map, 0.0, 0.0, WHITE);
                    gl_use_default_material();
                }
            }
            for (particles, blend) in scene.particles.iter().zip(blends.iter().flatten()) {
                gl_use_material(blend);
                for &Particle { index, centre: [x, y], radians: rotation, scale, alpha } in
                    particles
                {
                    let source =
                        Some(Rect::new((index * SPRITE) as f32, 0.0, SPRITE as f32, SPRITE as f32));
                    let (side, tint) =
                        (SPRITE as f32 * scale, Color::from_rgba(255, 255, 255, alpha));
                    let params = DrawTextureParams {
                        source,
                        dest_size: Some(Vec2::splat(side)),
                        rotation,
                        ..Default::default()
                    };
                    draw_texture_ex(&atlas, x - side / 2.0, y - side / 2.0, tint, params);
                }
                gl_use_default_material();
            }
            run.issued();
            set_default_camera();
        }
        if zoom == 1.0 {
            let dest_size = Some(vec2(screen_width(), screen_height()));
            draw_texture_ex(
                &target,
                0.0,
                0.0,
                WHITE,
                DrawTextureParams { dest_size, ..Default::default() },
            );
        }
        next_frame().await;
        // SAFETY: macroquad's GL context is current on this thread.
        unsafe { miniquad::gl::glFinish() };
    }
}
