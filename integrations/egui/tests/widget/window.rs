//! Runs egui and its wgpu renderer without a window, and reads their target back.

use eframe::egui::{self, Pos2, Rect, Ui, vec2};
use eframe::egui_wgpu::{self, RendererOptions, ScreenDescriptor};
use pixelstage::testing::Headless;
use pixelstage::{Color, Connection, Error, Hit, Image, Policy, Sprite, wgpu};
use pixelstage_egui::{Host, Stage};

pub const WINDOW: egui::Vec2 = vec2(240.0, 160.0);
/// In points. Few of its edges fall on whole pixels.
const WIDGET: egui::Vec2 = vec2(101.0, 75.0);
const DESIGN: [i32; 2] = [24, 16];

fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 5 + 1, y as u8 * 5 + 1, if (x + y).is_multiple_of(2) { 30 } else { 220 })
}

/// What a widget was given, in pixels, and the pixel that it was told the pointer is on.
#[derive(Clone, Copy, Default)]
pub struct Shown {
    expands: bool,
    pub place: [i32; 4],
    pub clip: [i32; 4],
    pub hit: Option<Hit>,
}

impl Shown {
    /// The canvas pixel, counted from the stage's corner, that belongs at a pixel of the window.
    pub fn stage_pixel(&self, at: [i32; 2]) -> [i32; 2] {
        let size = [0, 1].map(|i| self.place[2 + i] - self.place[i]);
        let scale = (size[0] / DESIGN[0]).min(size[1] / DESIGN[1]);
        let bar = |i: usize| if self.expands { 0 } else { (size[i] - DESIGN[i] * scale) / 2 };
        [0, 1].map(|i| (at[i] - self.place[i] - bar(i)).div_euclid(scale))
    }

    pub fn color(&self, at: [i32; 2]) -> Option<Color> {
        let within =
            |edges: [i32; 4]| [0, 1].iter().all(|&i| (edges[i]..edges[2 + i]).contains(&at[i]));
        let [x, y] = self.stage_pixel(at);
        let on_canvas = self.expands || (0..DESIGN[0]).contains(&x) && (0..DESIGN[1]).contains(&y);
        (within(self.place) && within(self.clip))
            .then(|| if on_canvas { texel(x as u32, y as u32) } else { Color::BLACK })
    }
}

pub struct Widget {
    pub stage: Stage,
    pub sprite: Sprite,
    shown: Shown,
    pub errors: Vec<Error>,
}

impl Widget {
    pub fn show(&mut self, ui: &mut Ui) {
        let scale = ui.pixels_per_point();
        let to_window = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        let edges = |it: Rect| {
            let it = to_window * it;
            [it.min.x, it.min.y, it.max.x, it.max.y].map(|it| (it * scale).round() as i32)
        };
        self.shown.clip = edges(ui.clip_rect());
        let shown = self.stage.show(ui, WIDGET, |draw, response, hit| {
            (self.shown.place, self.shown.hit) = (edges(response.rect), hit);
            draw.sprite(self.sprite, (0, 0));
        });
        self.errors.extend(shown.err());
    }
}

/// A window of egui's, with a letterboxed and an expanding widget.
pub struct Window {
    context: egui::Context,
    painter: egui_wgpu::Renderer,
    pub host: Host,
    pub widgets: [Widget; 2],
}

impl Window {
    /// Gives the options to eframe's rules and to ours.
    pub fn new(options: eframe::NativeOptions) -> Self {
        let Connection { adapter, device, queue } = headless().connection().clone();
        let renderer_options = RendererOptions {
            msaa_samples: options.multisampling.into(),
            depth_stencil_format: egui_wgpu::depth_format_from_bits(
                options.depth_buffer,
                options.stencil_buffer,
            ),
            ..Default::default()
        };
        let painter = || egui_wgpu::Renderer::new(&device, Headless::FORMAT, renderer_options);
        let (context, renderer, painter) = (egui::Context::default(), painter(), painter());
        let mut creation = eframe::CreationContext::_new_kittest(context.clone());
        let refusal = Host::from_eframe(&creation, &options).unwrap_err();
        assert!(refusal.to_string().contains("not using wgpu"), "{refusal}");
        let no_backends = wgpu::InstanceDescriptor {
            backends: wgpu::Backends::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        creation.wgpu_render_state = Some(egui_wgpu::RenderState {
            adapter,
            available_adapters: Vec::new(),
            instance: wgpu::Instance::new(no_backends),
            device,
            queue,
            target_format: Headless::FORMAT,
            renderer: egui::mutex::RwLock::new(renderer).into(),
        });
        let host = Host::from_eframe(&creation, &options).unwrap();
        let sprite = host.store(|store| store.add_image(&Image::from_fn((48, 48), texel))).unwrap();
        let design = (DESIGN[0] as u32, DESIGN[1] as u32);
        let expand = Policy::expand(design).with_anchor(pixelstage::Anchor::TopLeft);
        let widgets =
            [(Policy::letterbox(design), false), (expand, true)].map(|(policy, expands)| {
                let shown = Shown { expands, ..Shown::default() };
                Widget { stage: Stage::new(&host, policy), sprite, shown, errors: Vec::new() }
            });
        Self { context, painter, host, widgets }
    }

    pub fn render(
        &mut self,
        scale: f32,
        pointer: Pos2,
        lay_out: impl Fn(&mut Ui, &mut [Widget; 2]),
    ) -> Image {
        let Connection { device, queue, .. } = headless().connection();
        let Self { context, painter, host, widgets } = self;
        let mut shapes = Vec::new();
        // egui finds what the pointer is over from the frame before.
        for _ in 0..3 {
            let mut input = egui::RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW)),
                events: vec![egui::Event::PointerMoved(pointer)],
                ..Default::default()
            };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(scale);
            let mut output = context.run_ui(input, |ui| lay_out(ui, widgets));
            for (id, deltas) in &output.textures_delta.set {
                deltas.iter().for_each(|delta| painter.update_texture(device, queue, *id, delta));
            }
            output.textures_delta.clear();
            shapes = output.shapes;
        }

        let size_in_pixels = [WINDOW.x, WINDOW.y].map(|side| (side * scale) as u32);
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: scale };
        let target =
            headless().texture((size_in_pixels[0], size_in_pixels[1]), Headless::FORMAT).unwrap();
        let jobs = context.tessellate(shapes, scale);
        let attachment = |format, sample_count| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let (size, dimension) = (target.size(), target.dimension());
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count,
                dimension,
                format,
                usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let (format, view) = (host.format(), target.create_view(&Default::default()));
        let sampled = (format.samples > 1).then(|| attachment(format.color, format.samples));
        let depth = format.depth.map(|depth| attachment(depth, format.samples));
        let image = headless().read_after(&target, |encoder| {
            painter.update_buffers(device, queue, encoder, &jobs, &screen);
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: sampled.as_ref().unwrap_or(&view),
                    depth_slice: None,
                    resolve_target: sampled.as_ref().map(|_| &view),
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color::WHITE),
                        store: wgpu::StoreOp::Store,
                    },
                })],
                depth_stencil_attachment: depth.as_ref().map(|view| {
                    wgpu::RenderPassDepthStencilAttachment {
                        view,
                        depth_ops: Some(Default::default()),
                        stencil_ops: Some(Default::default()),
                    }
                }),
                ..Default::default()
            });
            painter.render(&mut pass.forget_lifetime(), &jobs, &screen);
            Ok(())
        });
        image.unwrap()
    }

    /// Checks every pixel of the window.
    pub fn check(
        &mut self,
        scale: f32,
        pointer: Pos2,
        lay_out: impl Fn(&mut Ui, &mut [Widget; 2]),
    ) -> [Shown; 2] {
        let image = self.render(scale, pointer, lay_out);
        assert!(self.widgets.iter().all(|widget| widget.errors.is_empty()));
        let (size, shown) = (image.size(), self.widgets.each_ref().map(|widget| widget.shown));
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let expected = shown.iter().find_map(|it| it.color([x as i32, y as i32]));
            assert_eq!(image.pixel(x, y), expected.unwrap_or(Color::WHITE), "{x},{y} at {scale}");
        }
        shown
    }
}

fn headless() -> &'static Headless {
    Headless::shared().unwrap_or_else(|error| panic!("{error}"))
}
