//! Runs egui and its wgpu renderer without a window, and reads their target back.

use eframe::egui::{self, Pos2, Rect, Ui, pos2, vec2};
use eframe::egui_wgpu::{self, RendererOptions, ScreenDescriptor};
use pixelstage::testing::Headless;
use pixelstage::{Color, Connection, Hit, Image, Policy, Sprite, wgpu};

use crate::stage::Stage;

const SCALES: [f32; 4] = [1.0, 1.25, 1.5, 2.0];
const WINDOW: egui::Vec2 = vec2(240.0, 160.0);
/// In points. Few of its edges fall on whole pixels.
const WIDGET: egui::Vec2 = vec2(101.0, 75.0);
const DESIGN: [i32; 2] = [24, 16];

fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 5 + 1, y as u8 * 5 + 1, if (x + y).is_multiple_of(2) { 30 } else { 220 })
}

/// What a widget was given, in pixels, and the pixel that it was told the pointer is on.
#[derive(Clone, Copy, Default)]
struct Shown {
    expands: bool,
    place: [i32; 4],
    clip: [i32; 4],
    hit: Option<Hit>,
}

impl Shown {
    /// The canvas pixel, counted from the stage's corner, that belongs at a pixel of the window.
    fn stage_pixel(&self, at: [i32; 2]) -> [i32; 2] {
        let size = [0, 1].map(|i| self.place[2 + i] - self.place[i]);
        let scale = (size[0] / DESIGN[0]).min(size[1] / DESIGN[1]);
        let bar = |i: usize| if self.expands { 0 } else { (size[i] - DESIGN[i] * scale) / 2 };
        [0, 1].map(|i| (at[i] - self.place[i] - bar(i)).div_euclid(scale))
    }

    fn color(&self, at: [i32; 2]) -> Option<Color> {
        let within =
            |edges: [i32; 4]| [0, 1].iter().all(|&i| (edges[i]..edges[2 + i]).contains(&at[i]));
        let [x, y] = self.stage_pixel(at);
        let on_canvas = self.expands || (0..DESIGN[0]).contains(&x) && (0..DESIGN[1]).contains(&y);
        (within(self.place) && within(self.clip))
            .then(|| if on_canvas { texel(x as u32, y as u32) } else { Color::BLACK })
    }
}

struct Widget {
    stage: Stage,
    sprite: Sprite,
    shown: Shown,
}

impl Widget {
    fn show(&mut self, ui: &mut Ui) {
        let scale = ui.pixels_per_point();
        let edges = |it: Rect| {
            [it.min.x, it.min.y, it.max.x, it.max.y].map(|it| (it * scale).round() as i32)
        };
        self.shown.clip = edges(ui.clip_rect());
        let shown = self.stage.show(ui, WIDGET, |draw, response, hit| {
            (self.shown.place, self.shown.hit) = (edges(response.rect), hit);
            draw.sprite(self.sprite, (0, 0));
        });
        shown.unwrap();
    }
}

/// Lays out a letterboxed and an expanding widget, and checks every pixel of the window.
fn check(scale: f32, pointer: Pos2, lay_out: impl Fn(&mut Ui, &mut [Widget; 2])) -> [Shown; 2] {
    let headless = Headless::shared().unwrap_or_else(|error| panic!("{error}"));
    let Connection { device, queue, .. } = headless.connection();
    let mut painter =
        egui_wgpu::Renderer::new(device, Headless::FORMAT, RendererOptions::default());
    let mut renderer = headless.renderer();
    let sprite = renderer.store.add_image(&Image::from_fn((48, 48), texel)).unwrap();
    painter.callback_resources.insert(renderer);
    let design = (DESIGN[0] as u32, DESIGN[1] as u32);
    let expand = Policy::expand(design).with_anchor(pixelstage::Anchor::TopLeft);
    let mut widgets =
        [(Policy::letterbox(design), false), (expand, true)].map(|(policy, expands)| {
            let stage = Stage::new(policy, Headless::FORMAT.into());
            Widget { stage, sprite, shown: Shown { expands, ..Shown::default() } }
        });

    let (context, mut shapes) = (egui::Context::default(), Vec::new());
    // egui finds what the pointer is over from the frame before.
    for _ in 0..3 {
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW)),
            events: vec![egui::Event::PointerMoved(pointer)],
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = context.run_ui(input, |ui| lay_out(ui, &mut widgets));
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| painter.update_texture(device, queue, *id, delta));
        }
        output.textures_delta.clear();
        shapes = output.shapes;
    }

    let size_in_pixels = [WINDOW.x, WINDOW.y].map(|side| (side * scale) as u32);
    let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: scale };
    let target =
        headless.texture((size_in_pixels[0], size_in_pixels[1]), Headless::FORMAT).unwrap();
    let jobs = context.tessellate(shapes, scale);
    let image = headless.read_after(&target, |encoder| {
        painter.update_buffers(device, queue, encoder, &jobs, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::WHITE),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        painter.render(&mut pass.forget_lifetime(), &jobs, &screen);
        Ok(())
    });
    let (image, shown) = (image.unwrap(), widgets.map(|widget| widget.shown));
    for (x, y) in (0..size_in_pixels[1]).flat_map(|y| (0..size_in_pixels[0]).map(move |x| (x, y))) {
        let expected = shown.iter().find_map(|it| it.color([x as i32, y as i32]));
        assert_eq!(image.pixel(x, y), expected.unwrap_or(Color::WHITE), "{x},{y} at {scale}");
    }
    shown
}

fn within(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), add);
}

#[test]
fn two_views_are_crisp_and_know_the_pointer_at_each_scale() {
    for scale in SCALES {
        for (over, pointer) in [(0, pos2(50.3, 40.7)), (1, pos2(190.9, 33.1))] {
            let shown = check(scale, pointer, |ui, widgets| {
                within(ui, Rect::from_min_size(pos2(7.0, 9.0), WINDOW), |ui| {
                    ui.horizontal(|ui| widgets.iter_mut().for_each(|widget| widget.show(ui)));
                });
            });
            let stage = shown[over].hit.unwrap().stage;
            let pixel = [pointer.x, pointer.y].map(|it| (it * scale) as i32);
            assert_eq!([stage.x, stage.y], shown[over].stage_pixel(pixel));
            assert_eq!(shown[1 - over].hit, None);
        }
    }
}

#[test]
fn a_view_scrolled_partly_out_is_cut_and_not_squeezed() {
    for scale in SCALES {
        // The first view passes the window's top left corner, and the second its other two edges.
        let areas = [pos2(5.0, 3.0), pos2(171.0, 121.0)]
            .map(|at| Rect::from_min_size(at, vec2(61.0, 35.0)));
        let shown = check(scale, Pos2::ZERO, |ui, widgets| {
            for (index, widget) in widgets.iter_mut().enumerate() {
                let scroll = egui::ScrollArea::both()
                    .id_salt(index)
                    .min_scrolled_width(0.0)
                    .min_scrolled_height(0.0)
                    .scroll_offset(vec2(23.0, 17.0))
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
                ui.spacing_mut().scroll.fade.strength = 0.0;
                within(ui, areas[index], |ui| _ = scroll.show(ui, |ui| widget.show(ui)));
            }
        });
        assert!(shown[0].place[0] < 0 && shown[0].place[1] < 0, "{:?}", shown[0].place);
        assert!(shown[1].place[2] as f32 > WINDOW.x * scale, "{:?}", shown[1].place);
        assert!(shown.iter().all(|it| it.clip[2] < it.place[2] && it.clip[1] > it.place[1]));
    }
}
