//! The scenes in macroquad: one atlas, batches as large as it allows, and a low-resolution target.

use macroquad::miniquad;
use macroquad::prelude::*;
use pixelstage_peers::{ATLAS, Piece, Run};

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

async fn play(mut run: Run) {
    let [width, height] = run.scene.case.canvas();
    let atlas = Texture2D::from_rgba8(ATLAS as u16, ATLAS as u16, &run.scene.atlas);
    let target =
        render_target_ex(width, height, RenderTargetParams { sample_count: 0, depth: false });
    target.texture.set_filter(FilterMode::Nearest);
    let view = Camera2D::from_display_rect(Rect::new(0.0, 0.0, width as f32, height as f32));
    let camera = Camera2D { render_target: Some(target.clone()), zoom: view.zoom.abs(), ..view };

    while run.next_frame() {
        if let Some(buffer) = run.scene.buffer() {
            target.texture.update_from_bytes(width, height, buffer);
        } else {
            set_camera(&camera);
            clear_background(BLACK);
            run.scene.pieces(|Piece { source: [u, v], side, at: [x, y] }| {
                let source = Some(Rect::new(u as f32, v as f32, side as f32, side as f32));
                draw_texture_ex(
                    &atlas,
                    x,
                    y,
                    WHITE,
                    DrawTextureParams { source, ..Default::default() },
                );
            });
            run.issued();
            set_default_camera();
        }
        let dest_size = Some(vec2(screen_width(), screen_height()));
        draw_texture_ex(
            &target.texture,
            0.0,
            0.0,
            WHITE,
            DrawTextureParams { dest_size, ..Default::default() },
        );
        next_frame().await;
        // SAFETY: macroquad's GL context is current on this thread.
        unsafe { miniquad::gl::glFinish() };
    }
}
