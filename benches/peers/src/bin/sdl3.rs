//! The scenes in SDL3's renderer, which batches by itself: one atlas and a low-resolution target.
//! The variant is the renderer's name: `opengl`, `gpu` or `software`.

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use pixelstage_peers::{ATLAS, Piece, Run};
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
    assert!(SDL_Init(SDL_INIT_VIDEO));
    let window =
        check(SDL_CreateWindow(c"sdl3".as_ptr(), screen[0], screen[1], SDL_WINDOW_BORDERLESS));
    SDL_SetWindowPosition(window, 0, 0);
    let name = CString::new(run.variant.as_str()).expect("arguments hold no NUL");
    let renderer = check(SDL_CreateRenderer(window, name.as_ptr()));
    SDL_SetRenderVSync(renderer, SDL_RENDERER_VSYNC_DISABLED);
    let texture = |format, access, [width, height]: [i32; 2], blend| {
        let texture = check(SDL_CreateTexture(renderer, format, access, width, height));
        SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
        SDL_SetTextureBlendMode(texture, blend);
        texture
    };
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
    let gpu = SDL_GetPointerProperty(
        SDL_GetRendererProperties(renderer),
        SDL_PROP_RENDERER_GPU_DEVICE_POINTER,
        null_mut(),
    );
    let gl_finish =
        (run.variant == "opengl").then(|| SDL_GL_GetProcAddress(c"glFinish".as_ptr())).flatten();

    while run.next_frame() {
        SDL_PumpEvents();
        if let Some(buffer) = run.scene.buffer() {
            SDL_UpdateTexture(target, null(), buffer.as_ptr().cast(), canvas[0] * 4);
        } else {
            SDL_SetRenderTarget(renderer, target);
            SDL_RenderClear(renderer);
            run.scene.pieces(|Piece { source: [u, v], side, at: [x, y] }| {
                let square = |x, y| SDL_FRect { x, y, w: side as f32, h: side as f32 };
                SDL_RenderTexture(renderer, atlas, &square(u as f32, v as f32), &square(x, y));
            });
            run.issued();
            SDL_SetRenderTarget(renderer, null_mut());
        }
        SDL_RenderTexture(renderer, target, null(), null());
        SDL_RenderPresent(renderer);
        gl_finish.inspect(|finish| finish());
        if !gpu.is_null() {
            SDL_WaitForGPUIdle(gpu.cast());
        }
    }
}
