//! Times recording, each primitive, the present pass and the store, each beside its floor.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use pixelstage::testing::Headless;
use pixelstage::*;

type Group<'a> = criterion::BenchmarkGroup<'a, criterion::measurement::WallTime>;

const CANVAS: (u32, u32) = (640, 360);

struct Bench {
    connection: Connection,
    renderer: Renderer,
    view: View,
    sprite: Sprite,
}

fn blob(side: u32) -> Image {
    let inside = |x: u32, y: u32| {
        (2 * x + 1).abs_diff(side).pow(2) + (2 * y + 1).abs_diff(side).pow(2) < side * side
    };
    Image::from_fn((side, side), |x, y| {
        if inside(x, y) { Color::rgb(x as u8, y as u8, 200) } else { Color::TRANSPARENT }
    })
}

/// Scattered over the canvas, some across its edges.
fn positions(count: u32) -> Vec<[f32; 2]> {
    (0..count)
        .map(|i| {
            [
                (i.wrapping_mul(2_654_435_761) >> 8) % 6560,
                (i.wrapping_mul(2_246_822_519) >> 8) % 3760,
            ]
            .map(|it| it as f32 / 10.0 - 16.0)
        })
        .collect()
}

fn headless() -> &'static Headless {
    Headless::shared().unwrap_or_else(|error| panic!("{error}"))
}

impl Bench {
    fn new(policy: Policy) -> Self {
        let mut renderer = headless().renderer();
        let sprite = renderer.store.add_image(&blob(16)).unwrap();
        Self {
            connection: headless().connection().clone(),
            renderer,
            view: View::new(policy, Headless::FORMAT),
            sprite,
        }
    }

    /// Submits what `record` records, and waits for it.
    fn finish(&mut self, record: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder)) {
        let mut encoder = self.connection.device.create_command_encoder(&Default::default());
        record(self, &mut encoder);
        self.connection.queue.submit([encoder.finish()]);
        self.connection.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// Runs everything up to the host's pass.
    fn prepare(&mut self) {
        self.finish(|it, encoder| it.view.prepare(&mut it.renderer, encoder).unwrap());
    }

    fn target(&self) -> wgpu::TextureView {
        headless()
            .texture(self.view.layout().unwrap().screen().size, self.view.format.color)
            .unwrap()
            .create_view(&Default::default())
    }
}

/// The clock stops before anything is rasterised, which is the driver's work.
fn record_and_upload(group: &mut Group) {
    let (mut bench, positions) = (Bench::new(Policy::letterbox(CANVAS)), positions(100_000));
    let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
    let descriptor =
        wgpu::BufferDescriptor { label: None, size: 1_600_000, usage, mapped_at_creation: false };
    let (buffer, mut records) =
        (bench.connection.device.create_buffer(&descriptor), Vec::<[u32; 4]>::new());
    let mut time = |name: &str, work: &mut dyn FnMut(&mut Bench, &mut wgpu::CommandEncoder)| {
        let mut once = || {
            let mut elapsed = Duration::ZERO;
            bench.finish(|bench, encoder| {
                let started = std::time::Instant::now();
                work(bench, encoder);
                elapsed = started.elapsed();
            });
            elapsed
        };
        group.bench_function(name, |b| {
            b.iter_custom(|runs| {
                (0..runs.min(20))
                    .map(|_| once())
                    .sum::<Duration>()
                    .mul_f64(runs as f64 / runs.min(20) as f64)
            })
        });
    };
    // The floor is a copy of the positions. A bare renderer must at least snap them.
    time("vec-push-copied", &mut |bench, _| {
        records.clear();
        positions.iter().for_each(|&[x, y]| records.push([x.to_bits(), y.to_bits(), 16, u32::MAX]));
        bench.connection.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&records));
    });
    time("vec-push-snapped", &mut |bench, _| {
        let snap = |at: f32| (at + 0.5).floor() as i32 as u32;
        records.clear();
        positions.iter().for_each(|&[x, y]| records.push([snap(x), snap(y), 16, u32::MAX]));
        bench.connection.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&records));
    });
    // Additive, so that none is hidden and all are uploaded.
    time("100000-sprites", &mut |bench, encoder| {
        let (draw, sprite) = (bench.view.begin(CANVAS).unwrap(), bench.sprite);
        draw.blend(Blend::Add, |draw| positions.iter().for_each(|at| draw.sprite(sprite, *at)));
        bench.view.prepare(&mut bench.renderer, encoder).unwrap();
    });
}

fn present(group: &mut Group) {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb};
    for (name, canvas, odd, screen) in [
        ("1080p", (320, 180), (336, 189), (1920, 1080)),
        ("4k", (960, 540), (1008, 567), (3840, 2160)),
    ] {
        for (kind, policy, format) in [
            ("nearest", Policy::letterbox(canvas), Bgra8Unorm),
            ("fractional", Policy::fit(odd), Bgra8Unorm),
            ("srgb", Policy::letterbox(canvas), Bgra8UnormSrgb),
        ] {
            let mut bench = Bench::new(policy);
            bench.view.format = format.into();
            bench.view.begin(screen).unwrap().repeat(bench.sprite, (0, 0, 2000, 2000));
            bench.prepare();
            let target = bench.target();
            group.bench_function(format!("{name}-{kind}"), |b| {
                b.iter(|| bench.finish(|it, encoder| it.view.render_to(encoder, &target)))
            });
            if kind == "nearest" {
                let attachment = wgpu::RenderPassColorAttachment {
                    view: &target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                };
                let clear = wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(attachment)],
                    ..Default::default()
                };
                group.bench_function(format!("{name}-clear"), |b| {
                    b.iter(|| bench.finish(|_, encoder| drop(encoder.begin_render_pass(&clear))))
                });
            }
        }
    }
}

/// Each primitive from the first call to the finished canvas.
fn primitives(group: &mut Group) {
    const INK: Color = Color::hex(0xff8040);
    type Primitive = fn(&mut DrawList, Sprite, WorldPoint);
    let primitives: [(&str, Primitive); 23] = [
        ("sprite", |draw, sprite, at| draw.sprite(sprite, at)),
        ("translucent", |draw, sprite, at| draw.sprite(sprite.alpha(128), at)),
        ("scaled", |draw, sprite, at| draw.sprite(sprite.scale(1.5, 0.75), at)),
        ("rotated", |draw, sprite, at| draw.sprite(sprite.rotate(at.x), at)),
        ("palette", |draw, sprite, at| {
            draw.palette(&[(Color::WHITE, INK); 4], |draw| draw.sprite(sprite, at))
        }),
        ("sorted", |draw, sprite, at| draw.depth(at.y).sprite(sprite, at)),
        ("repeat", |draw, sprite, at| draw.repeat(sprite.region(4, 4, 5, 5), (at.x, at.y, 16, 16))),
        ("nine-slice", |draw, sprite, at| {
            draw.nine_slice(
                NineSlice { sprite, border: Insets::new(3, 3, 3, 3) },
                (at.x, at.y, 24, 12),
            )
        }),
        ("text", |draw, _, at| draw.text("Hello", at)),
        ("outlined-text", |draw, _, at| draw.text(Text::new("Hello").outline(INK), at)),
        ("clear-and-sprite", |draw, sprite, at| (draw.clear(INK), draw.sprite(sprite, at)).0),
        ("point", |draw, _, at| draw.point(at, INK)),
        ("rect", |draw, _, at| draw.rect((at.x, at.y, 16, 16), INK)),
        ("rect-outline", |draw, _, at| draw.rect_outline((at.x, at.y, 16, 16), INK)),
        ("line", |draw, _, at| draw.line(at, at + (16, 9), INK)),
        ("circle", |draw, _, at| draw.circle(at, 8, INK)),
        ("ellipse-outline", |draw, _, at| draw.ellipse_outline((at.x, at.y, 20, 12), INK)),
        ("triangle", |draw, _, at| draw.triangle([at, at + (16, 4), at + (5, 16)], INK)),
        ("clean-rotation", |draw, sprite, at| {
            draw.sprite(sprite.rotate(at.x).clean_rotation(), at)
        }),
        ("thick-line", |draw, _, at| draw.thick_line(at, at + (16, 9), 3, INK)),
        ("polygon", |draw, _, at| draw.polygon([at, at + (16, 4), at + (7, 7), at + (5, 16)], INK)),
        ("textured-triangle", |draw, sprite, at| {
            draw.textured_triangle(
                sprite,
                [(at, (0, 0)), (at + (16, 4), (16, 0)), (at + (5, 16), (0, 16))],
            )
        }),
        ("triangle-outline", |draw, _, at| {
            draw.triangle_outline([at, at + (16, 4), at + (5, 16)], INK)
        }),
    ];
    let mut bench = Bench::new(Policy::letterbox(CANVAS));
    for ((name, primitive), count) in
        primitives.into_iter().flat_map(|it| [(it, 100), (it, 100_000)])
    {
        let (positions, sprite) = (positions(count), bench.sprite);
        let calls = |draw: &mut DrawList| {
            positions.iter().for_each(|at| primitive(draw, sprite, (*at).into()))
        };
        group.bench_function(format!("{name}/{count}"), |b| {
            b.iter(|| {
                let draw = bench.view.begin(CANVAS).unwrap();
                if name == "sorted" {
                    draw.sorted(calls)
                } else {
                    calls(draw)
                }
                bench.prepare();
            });
        });
    }
}

fn maps(group: &mut Group) {
    let mut bench = Bench::new(Policy::letterbox(CANVAS));
    let sheet = Sheet::new(bench.sprite, (8, 8)).unwrap();
    for side in [128, 4096] {
        let map = bench
            .renderer
            .store
            .add_tile_map(&sheet, (side, side), |x, y| Some(((x * 7 + y) % 4).into()))
            .unwrap();
        let mut scroll = (100..300).cycle();
        for edits in [0, 100, 1000, 10_000] {
            group.bench_function(format!("{side}x{side}/{edits}-edits"), |b| {
                b.iter(|| {
                    (0..edits).for_each(|i| {
                        bench
                            .renderer
                            .store
                            .set_tile(map, i * 37 % side, i * 101 % side, Some(0.into()))
                            .unwrap()
                    });
                    let at = -scroll.next().unwrap();
                    bench.view.begin(CANVAS).unwrap().tiles(map, (at, at));
                    bench.prepare();
                });
            });
        }
    }
}

/// Whole frames at 1080p.
fn features(group: &mut Group) {
    let mut bench = Bench::new(Policy::expand((320, 180)));
    let (sprite, crowd) = (bench.sprite, positions(400));
    let (dither, scanlines) =
        (Effect::dither(&[Color::BLACK; 16], 32).unwrap(), Effect::scanlines(0.3).unwrap());
    let scene = |draw: &mut DrawList| crowd.iter().for_each(|at| draw.sprite(sprite, *at));
    let swarm: Vec<_> = positions(2000).into_iter().map(|at| at.map(|it| it / 2.0)).collect();
    let (outline, mosaic) = (Material::outline(Color::WHITE).unwrap(), Effect::mosaic(4).unwrap());
    let (crt, lcd) = (Effect::crt(CrtMask::Aperture).unwrap(), Effect::lcd(0.5).unwrap());
    let lit = |draw: &mut DrawList, count: usize, radius: u32| {
        draw.lit(Color::hex(0x202030), |draw| {
            scene(draw);
            swarm[..64].iter().for_each(|[x, y]| draw.shadow_rect((*x, *y, 8, 8)));
            swarm[64..][..count]
                .iter()
                .for_each(|at| draw.light(light::Light::point(*at, radius, Color::WHITE)));
        })
    };
    type Frame<'a> = &'a dyn Fn(&mut DrawList);
    let frames: [(&str, Frame); 17] = [
        ("material", &|draw| draw.material(&outline, scene)),
        ("effect", &|draw| draw.effect(&mosaic, scene)),
        ("effect-under", &|draw| (scene(draw), draw.effect_under((0, 140, 320, 40), &mosaic)).0),
        ("mask", &|draw| draw.mask(|draw| draw.circle((160, 90), 80, Color::WHITE), scene)),
        ("lit/1-light-of-100", &|draw| lit(draw, 1, 100)),
        ("lit/256-lights-of-8", &|draw| lit(draw, 256, 8)),
        ("lit/256-lights-of-16", &|draw| lit(draw, 256, 16)),
        ("lit/256-lights-of-64", &|draw| lit(draw, 256, 64)),
        ("crt", &|draw| (scene(draw), draw.screen_effect(&crt)).0),
        ("lcd", &|draw| (scene(draw), draw.screen_effect(&lcd)).0),
        ("one-layer", &scene),
        ("three-layers", &|draw| {
            (1..4).for_each(|i| draw.camera(Camera::at((0.25 * f64::from(i), 0)).smooth(), scene))
        }),
        ("gliding", &|draw| {
            let camera = Camera::default().smooth();
            swarm
                .iter()
                .for_each(|at| draw.camera(camera.tracking(*at), |it| it.sprite(sprite, *at)))
        }),
        ("dither-two-layers", &|draw| {
            draw.camera(Camera::at((0.5, 0.5)).smooth(), scene);
            draw.text("Score", (4, 4));
            draw.canvas_effect(&dither);
        }),
        ("pixelated", &|draw| draw.overlay(scene)),
        ("dither", &|draw| (scene(draw), draw.canvas_effect(&dither)).0),
        ("scanlines", &|draw| (scene(draw), draw.screen_effect(&scanlines)).0),
    ];
    bench.view.begin((1920, 1080)).unwrap();
    let target = bench.target();
    let mut show = |screen: (u32, u32), frame: Frame| {
        frame(bench.view.begin(screen).unwrap());
        bench.finish(|it, encoder| {
            it.view.prepare(&mut it.renderer, encoder).unwrap();
            it.view.render_to(encoder, &target);
        });
    };
    for (name, frame) in frames {
        group.bench_function(name, |b| b.iter(|| show((1920, 1080), frame)));
    }
    let mut widths = (1700..1920).cycle();
    group.bench_function("resizing", |b| b.iter(|| show((widths.next().unwrap(), 1080), &scene)));
    for screen in [(1280, 720), (3840, 2160)] {
        bench.view.begin(screen).unwrap();
        group.bench_function(format!("readback-{}p", screen.1), |b| {
            b.iter(|| headless().render(&mut bench.view, &mut bench.renderer).unwrap())
        });
    }
}

fn store(group: &mut Group) {
    let image = blob(16);
    for count in [1000, 10_000, 100_000] {
        group.bench_function(format!("add-{count}-images"), |b| {
            b.iter(|| {
                let mut renderer = headless().renderer();
                (0..count).for_each(|_| drop(black_box(renderer.store.add_image(&image))));
            });
        });
    }
    for count in [5000, 50_000] {
        let mut store = headless().renderer().store;
        let mut images = Vec::from_iter((0..count).map(|_| store.add_image(&image).unwrap()));
        group.bench_function(format!("replace-{count}-images"), |b| {
            b.iter(|| {
                for index in (0..count).map(|i| i * 7919 % count) {
                    store.free_image(images[index]).unwrap();
                    images[index] = store.add_image(&image).unwrap();
                }
            });
        });
        let mut bench = Bench::new(Policy::letterbox(CANVAS));
        let (sprite, canvas) =
            (bench.sprite, bench.renderer.store.add_offscreen((32, 32)).unwrap());
        group.bench_function(format!("clear-an-offscreen-{count}-times"), |b| {
            b.iter(|| {
                bench.view.begin(CANVAS).unwrap().offscreen(canvas, |draw| {
                    for _ in 0..count {
                        draw.clear(Color::WHITE);
                        draw.sprite(sprite, (0, 0));
                    }
                });
                bench.prepare();
            });
        });
    }
    group.bench_function("layout", |b| {
        b.iter(|| Layout::new(black_box(Policy::board((480, 320))), black_box((2556, 1179))))
    });
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    let mut criterion = quick.configure_from_args();
    type Benches = fn(&mut Group);
    let groups: [(&str, Benches); 6] = [
        ("upload", record_and_upload),
        ("present", present),
        ("draw", primitives),
        ("map", maps),
        ("frame", features),
        ("store", store),
    ];
    for (name, benches) in groups {
        benches(criterion.benchmark_group(name).sampling_mode(SamplingMode::Flat));
    }
    criterion.final_summary();
}
