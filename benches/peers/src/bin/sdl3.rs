//! The scenes in SDL3's renderer, which batches by itself: one atlas and a low-resolution target.
//! The variant is the renderer's name: `opengl`, `gpu` or `software`. With `headless-` before it
//! there is no display, and it checks its own picture.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use pixelstage_peers::{
    AMBIENT, ATLAS, LIGHT_RADIUS, Part, Particle, Piece, Run, SPRITE, light_picture, reference,
};
use sdl3_sys::everything::*;

fn main() {
    // SAFETY: every pointer is checked when it is made, and lives until the process ends.
    unsafe { play(Run::from_arguments()) }
}

fn check<T>(pointer: *mut T) -> *mut T {
    // SAFETY: SDL always has an error string, if only an empty one.
    assert!(!pointer.is_null(), "{:?}", unsafe { CStr::from_ptr(SDL_GetError()) });
    pointer
}

#[allow(unsafe_op_in_unsafe_fn)]
unsafe fn play(mut run: Run) {
    let [canvas, screen] =
        [run.scene.case.canvas(), run.scene.case.screen()].map(|size| size.map(|side| side as i32));
    // Without this the software renderer would present through GL.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, c"0".as_ptr());
    let name = run.variant.trim_start_matches("headless-").to_owned();
    let is_headless = name != run.variant;
    if is_headless {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, c"offscreen".as_ptr());
    }
    assert!(SDL_Init(SDL_INIT_VIDEO));
    let renderer = check(if is_headless && name == "gpu" {
        SDL_CreateGPURenderer(null_mut(), null_mut())
    } else {
        let window =
            check(SDL_CreateWindow(c"sdl3".as_ptr(), screen[0], screen[1], SDL_WINDOW_BORDERLESS));
        SDL_SetWindowPosition(window, 0, 0);
        let name = CString::new(name.as_str()).expect("arguments hold no NUL");
        SDL_CreateRenderer(window, name.as_ptr())
    });
    SDL_SetRenderVSync(renderer, SDL_RENDERER_VSYNC_DISABLED);
    let texture = |format, access, [width, height]: [i32; 2], blend| {
        let texture = check(SDL_CreateTexture(renderer, format, access, width, height));
        SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
        SDL_SetTextureBlendMode(texture, blend);
        texture
    };
    let output = match is_headless {
        true => {
            texture(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, screen, SDL_BLENDMODE_NONE)
        }
        false => null_mut(),
    };
    SDL_SetRenderTarget(renderer, output);
    // Its blitters are fastest when all textures have the window's channel order.
    let atlas = texture(
        SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STATIC,
        [ATLAS as i32; 2],
        SDL_BLENDMODE_BLEND,
    );
    let blue_first: Vec<u8> =
        run.scene.atlas.chunks(4).flat_map(|it| [it[2], it[1], it[0], it[3]]).collect();
    SDL_UpdateTexture(atlas, null(), blue_first.as_ptr().cast(), ATLAS as i32 * 4);
    let target = match run.scene.buffer() {
        Some(_) => {
            texture(SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, canvas, SDL_BLENDMODE_NONE)
        }
        None => {
            texture(SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET, canvas, SDL_BLENDMODE_NONE)
        }
    };
    let lighting = (!run.scene.lights.is_empty()).then(|| {
        let side = 2 * LIGHT_RADIUS as i32;
        let light = texture(
            SDL_PIXELFORMAT_ARGB8888,
            SDL_TEXTUREACCESS_STATIC,
            [side; 2],
            SDL_BLENDMODE_ADD,
        );
        SDL_UpdateTexture(light, null(), light_picture().as_ptr().cast(), side * 4);
        (
            light,
            texture(SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET, canvas, SDL_BLENDMODE_MOD),
        )
    });
    let clear = |target, [r, g, b]: [u8; 3]| {
        SDL_SetRenderTarget(renderer, target);
        SDL_SetRenderDrawColor(renderer, r, g, b, 255);
        SDL_RenderClear(renderer);
    };
    let (square, zoom) =
        (|x, y, side| SDL_FRect { x, y, w: side, h: side }, run.scene.case.zoom() as f32);
    let gpu = SDL_GetPointerProperty(
        SDL_GetRendererProperties(renderer),
        SDL_PROP_RENDERER_GPU_DEVICE_POINTER,
        null_mut(),
    );
    let gl_finish =
        (name == "opengl").then(|| SDL_GL_GetProcAddress(c"glFinish".as_ptr())).flatten();

    while run.next_frame() {
        SDL_PumpEvents();
        if let Some(buffer) = run.scene.buffer() {
            SDL_UpdateTexture(target, null(), buffer.as_ptr().cast(), canvas[0] * 4);
        } else {
            let scene = &run.scene;
            if let Some((light, map)) = lighting {
                clear(map, AMBIENT);
                for &([x, y], [r, g, b]) in &scene.lights {
                    let radius = LIGHT_RADIUS as f32;
                    SDL_SetTextureColorMod(light, r, g, b);
                    SDL_RenderTexture(
                        renderer,
                        light,
                        null(),
                        &square(x - radius, y - radius, 2.0 * radius),
                    );
                }
            }
            clear(if zoom == 1.0 { target } else { output }, scene.backdrop());
            for (part, [r, g, b]) in scene.parts() {
                SDL_SetTextureColorMod(atlas, r, g, b);
                scene.pieces(part, |Piece { source: [u, v], side, at: [x, y] }| {
                    let side = side as f32;
                    SDL_RenderTexture(
                        renderer,
                        atlas,
                        &square(u as f32, v as f32, side),
                        &square(x, y, side * zoom),
                    );
                });
                if let (Part::Light, Some((_, map))) = (part, lighting) {
                    SDL_RenderTexture(renderer, map, null(), null());
                }
            }
            for (particles, blend) in
                scene.particles.iter().zip([SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD])
            {
                let Some(first) = particles.first() else { continue };
                SDL_SetTextureBlendMode(atlas, blend);
                SDL_SetTextureAlphaMod(atlas, first.alpha);
                for &Particle { index, centre: [x, y], radians, scale, .. } in particles {
                    let (from, side) = (
                        square((index * SPRITE) as f32, 0.0, SPRITE as f32),
                        SPRITE as f32 * scale,
                    );
                    let (to, degrees) =
                        (square(x - side / 2.0, y - side / 2.0, side), radians.to_degrees().into());
                    SDL_RenderTextureRotated(
                        renderer,
                        atlas,
                        &from,
                        &to,
                        degrees,
                        null(),
                        SDL_FLIP_NONE,
                    );
                }
            }
            run.issued();
            SDL_SetRenderTarget(renderer, output);
        }
        if zoom == 1.0 {
            SDL_RenderTexture(renderer, target, null(), null());
        }
        if is_headless && gpu.is_null() {
            SDL_FlushRenderer(renderer);
        } else {
            // SDL presents only while it draws into its window, or into nothing.
            SDL_SetRenderTarget(renderer, null_mut());
            SDL_RenderPresent(renderer);
            SDL_SetRenderTarget(renderer, output);
        }
        gl_finish.inspect(|finish| finish());
        if !gpu.is_null() {
            SDL_WaitForGPUIdle(gpu.cast());
        }
    }
    if is_headless {
        let read = check(SDL_RenderReadPixels(renderer, null()));
        let shown = &*check(SDL_ConvertSurface(read, SDL_PIXELFORMAT_BGRA32));
        let (case, stride) = (run.scene.case, shown.pitch as usize);
        let bytes = std::slice::from_raw_parts(shown.pixels.cast(), stride * shown.h as usize);
        let error = case.mean_error(bytes, stride, &reference(&run.scene));
        assert!(error <= case.most_mean_error(), "the picture has a mean error of {error}");
    }
}
