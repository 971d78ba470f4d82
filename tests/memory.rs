//! Allocations and leaks. These count for the whole process, so they have a binary to themselves.

#![allow(unsafe_code, reason = "a counting allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout as Block, System};
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use pixelstage::testing::Headless;
use pixelstage::*;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });
static LIVE_BYTES: AtomicIsize = AtomicIsize::new(0);
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, block: Block) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.fetch_add(block.size() as isize, Relaxed);
        unsafe { System.alloc(block) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, block: Block) {
        LIVE_BYTES.fetch_sub(block.size() as isize, Relaxed);
        unsafe { System.dealloc(pointer, block) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn white(width: u32, height: u32) -> Image {
    Image::from_fn((width, height), |_, _| Color::WHITE)
}

#[test]
fn computing_a_layout_allocates_nothing() {
    let _turn = ONE_AT_A_TIME.lock();
    assert_eq!(allocations_in(|| drop(std::hint::black_box(Box::new(0)))), 1);
    for policy in
        [Policy::default().with_aspect(4, 3), Policy::board((480, 320)), Policy::fit((9, 9))]
    {
        let lay_out = |device: &Device| assert!(Layout::new(policy, *device).is_ok());
        assert_eq!(allocations_in(|| Device::ALL.iter().for_each(lay_out)), 0);
    }
}

#[test]
fn a_steady_frame_records_without_allocating_and_makes_nothing_on_the_gpu() {
    let _turn = ONE_AT_A_TIME.lock();
    let headless = Headless::shared().unwrap();
    let (mut renderer, mut view) =
        (headless.renderer(), View::new(Policy::letterbox((64, 48)), Headless::FORMAT));
    let sprite = renderer.store.add_image(&white(8, 8)).unwrap();
    let map = renderer
        .store
        .add_tile_map(&Sheet::new(sprite, (4, 4)).unwrap(), (40, 40), |_, _| Some(1.into()))
        .unwrap();
    renderer.store.animate_tile(map, 1, [(0, 0.1), (2, 0.1)]).unwrap();
    let (canvas, effect, buffer) = (
        renderer.store.add_offscreen((8, 8)).unwrap(),
        Effect::scanlines(0.5).unwrap(),
        white(64, 48),
    );
    let outline = Material::outline(Color::BLACK).unwrap();
    let file = include_bytes!("fixtures/fonts/blocks.otf");
    let font = Font::from_ttf(&mut renderer.store, file, Raster::adaptive(8.0)).unwrap();
    let spans = ["Kept é\u{301} שלום ".into(), Span::new("AV").font(&font), Span::sprite(sprite)];
    let kept = Text::spans(&spans).wrap(40).outline(Color::BLACK).layout();
    for frame in 0..24 {
        let allocations = allocations_in(|| {
            let draw = view.begin((256, 192)).unwrap();
            draw.pixels(buffer.rgba());
            draw.offscreen(canvas, |draw| draw.circle((4, 4), 3, Color::WHITE));
            draw.camera(Camera::at((f64::from(frame % 4) / 4.0, 0)).smooth(), |draw| {
                draw.tiles(map.at_time(frame.into()), (0, 0));
                draw.sorted(|draw| {
                    (0..500).for_each(|i| draw.depth(i % 7).sprite(sprite, (i % 50, i % 40)))
                });
            });
            draw.palette(&[(Color::WHITE, Color::BLACK)], |draw| {
                draw.sprite(canvas.sprite().rotate(1), (9, 9))
            });
            draw.text(Text::new("A steady frame").wrap(40).outline(Color::BLACK), (0, 0));
            draw.text(Text::spans(&spans[1..]).ellipsis(1), (Text::new("“é”").measure().width, 0));
            draw.overlay(|draw| draw.text_layout_with(&kept, (0, 0), |glyph| glyph.offset.y = 1.0));
            draw.lit(Color::BLACK, |draw| {
                draw.material(&outline, |draw| draw.glow(|draw| draw.sprite(sprite, (9, 9))));
                draw.mask(
                    |draw| draw.polygon([(0, 0), (30, 9), (4, 40)], Color::WHITE),
                    |draw| draw.clear(Color::WHITE),
                );
                draw.shadow_rect((20, 20, 4, 4));
                draw.light(light::Light::point((9, 9), 40, Color::WHITE));
            });
            draw.effect_under((0, 30, 64, 18), &effect);
            draw.guides(Guides { grid: true, devices: Device::ALL });
            draw.screen_effect(&effect);
        });
        headless.render(&mut view, &mut renderer).unwrap();
        if frame >= 8 {
            assert_eq!(
                (allocations, view.stats().textures_made, view.stats().pipelines_made),
                (0, 0, 0),
                "frame {frame}"
            );
        }
    }
}

#[test]
fn a_steady_framebuffer_allocates_nothing_by_either_route() {
    use framebuffer::{Format, Framebuffer};
    let _turn = ONE_AT_A_TIME.lock();
    let headless = Headless::shared().unwrap();
    let (mut renderer, mut view) =
        (headless.renderer(), View::new(Policy::letterbox((64, 48)), Headless::FORMAT));
    let formats = [Format::Rgba, Format::Bgrx, Format::Rgb565, Format::Indexed(&[Color::WHITE])];
    let video = vec![0u32; 80 * 48];
    for number in 0..48 {
        let frame =
            Framebuffer::new((64 >> (number / 8 % 2), 48), formats[number % 4]).with_stride(320);
        let allocations = allocations_in(|| {
            let draw = view.begin((256, 192)).unwrap();
            match number / 4 % 2 {
                0 => draw.framebuffer(frame, &video),
                _ => view.framebuffer(&renderer, frame).unwrap().copy_from(&video).unwrap(),
            }
        });
        headless.render(&mut view, &mut renderer).unwrap();
        let made = (allocations, view.stats().textures_made, view.stats().pipelines_made);
        assert!(number < 16 || made == (0, 0, 0), "frame {number}: {made:?}");
    }
}

/// `PIXELSTAGE_SOAK_FRAMES=100000` gives the long form.
#[test]
fn loading_and_freeing_leaves_memory_and_gpu_resources_flat() {
    let _turn = ONE_AT_A_TIME.lock();
    let frames: u32 =
        std::env::var("PIXELSTAGE_SOAK_FRAMES").map_or(1200, |it| it.parse().unwrap());
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..descriptor
    });
    let Connection { device, queue, .. } =
        pollster::block_on(Connection::open(&instance, None)).unwrap();
    let (mut renderer, mut view) =
        (Renderer::new(&device, &queue), View::new(Policy::letterbox((8, 8)), Headless::FORMAT));
    let mut play = |frames: u32| {
        for frame in 0..frames {
            let store = &mut renderer.store;
            let sprite = store
                .add_image(&white(
                    if frame % 50 == 0 { 2049 } else { 4 + frame % 200 },
                    4 + frame % 40,
                ))
                .unwrap();
            let map = store
                .add_tile_map(&Sheet::new(sprite, (4, 4)).unwrap(), (3, 3), |_, _| Some(0.into()))
                .unwrap();
            let canvas = store.add_offscreen((4, 4)).unwrap();
            let draw = view.begin((16, 16)).unwrap();
            draw.offscreen(canvas, |draw| draw.tiles(map, (0, 0)));
            draw.sprite(canvas.sprite(), (0, 0));
            let mut encoder = device.create_command_encoder(&Default::default());
            view.prepare(&mut renderer, &mut encoder).unwrap();
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            renderer.store.free_tile_map(map).unwrap();
            [sprite, canvas.sprite()]
                .into_iter()
                .for_each(|it| renderer.store.free_image(it).unwrap());
        }
        let hub = instance.generate_report().unwrap().hub;
        let resources =
            [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups, hub.render_pipelines];
        (resources.map(|it| it.num_kept_from_user), LIVE_BYTES.load(Relaxed), resident_kib())
    };
    let (warm, later) = (play(600), play(frames.next_multiple_of(200)));
    println!("resources, heap bytes and resident KiB: {warm:?}, then {later:?}");
    assert_eq!(later.0, warm.0);
    assert!(later.1 - warm.1 < 16 << 10 && later.2 - warm.2 < 8 << 10, "{warm:?}, then {later:?}");
}

/// This also sees the driver's memory. Only Linux says it so simply; elsewhere the heap is checked.
fn resident_kib() -> isize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with("VmRSS:"));
    line.map_or(0, |line| line.split_whitespace().nth(1).unwrap().parse().unwrap())
}

/// A dot that runs, and notes the memory in use at each update.
struct Runner(Vec<isize>);

impl Game for Runner {
    fn update(&mut self, _: &mut Context<'_>) -> Result<(), Error> {
        self.0.push(LIVE_BYTES.load(Relaxed));
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.point((self.0.len() as u32 % 64, 3), Color::WHITE);
    }
}

#[test]
fn memory_stays_flat_while_a_film_is_written_and_the_last_seconds_are_kept() {
    let (_turn, folder) = (ONE_AT_A_TIME.lock(), tempfile::tempdir().unwrap());
    let mut settings = Settings::from(Policy::letterbox((64, 48)));
    settings.film_seconds = 0.5;
    for name in ["a.gif", "a.png"] {
        let make = |_: &mut Context<'_>| Ok(Runner(Vec::with_capacity(800)));
        let mut playback = testing::Playback::new(settings.clone(), (128, 96), make).unwrap();
        playback.film(&testing::Script::new(), 0..800, folder.path().join(name)).unwrap();
        let [early, late] =
            [100, 700].map(|at| *playback.game().0[at..at + 90].iter().min().unwrap());
        assert!(late - early < 50_000, "{name}: from {early} to {late} bytes");
    }
}
