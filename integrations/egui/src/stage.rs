//! A pixelstage view as an egui widget, on egui's device and in egui's render pass.

use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{PaintCallbackInfo, Pos2, Rect, Response, Sense, Ui, Vec2};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor};
use pixelstage::{
    DrawList, Error, Hit, Policy, Renderer, ScreenPoint, ScreenRect, TargetFormat, View, wgpu,
};

/// One view. The [`Renderer`] that all of them share lives in egui's callback resources.
pub struct Stage(Arc<Mutex<View>>);

impl Stage {
    pub fn new(policy: Policy, format: TargetFormat) -> Self {
        Self(Arc::new(Mutex::new(View::new(policy, format))))
    }

    /// Takes `size` points of `ui`. `draw` is given the pixel under the pointer, if there is one.
    pub fn show(
        &self,
        ui: &mut Ui,
        size: Vec2,
        draw: impl FnOnce(&mut DrawList, &Response, Option<Hit>),
    ) -> Result<(), Error> {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let scale = ui.pixels_per_point();
        let place = in_pixels(rect, scale);
        let mut view = self.0.lock();
        let list = view.begin(place.size())?;
        let hit = response.interact_pointer_pos().or(response.hover_pos()).map(|pointer| {
            let Pos2 { x, y } = (pointer * scale).floor();
            list.layout().to_canvas(ScreenPoint::new(x as i32 - place.x, y as i32 - place.y))
        });
        draw(list, &response, hit);
        let paint = Paint { view: self.0.clone(), corner: place.corner() };
        ui.painter().add(Callback::new_paint_callback(rect, paint));
        Ok(())
    }
}

/// Rounds each edge as egui does. egui's own `viewport_in_pixels` also cuts the rectangle off at
/// the window's edge, which would change the layout of a view that is scrolled partly out.
fn in_pixels(rect: Rect, scale: f32) -> ScreenRect {
    let (min, max) = ((rect.min * scale).round(), (rect.max * scale).round());
    ScreenRect::new(min.x as i32, min.y as i32, (max.x - min.x) as u32, (max.y - min.y) as u32)
}

struct Paint {
    view: Arc<Mutex<View>>,
    corner: ScreenPoint,
}

impl CallbackTrait for Paint {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let renderer = resources.get_mut::<Renderer>().expect("the app inserts a renderer");
        if let Err(error) = self.view.lock().prepare(renderer, encoder) {
            eprintln!("{error}");
        }
        Vec::new()
    }

    fn paint(
        &self,
        info: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        let clip = info.clip_rect_in_pixels();
        let (width, height) = (clip.width_px as u32, clip.height_px as u32);
        let clip = ScreenRect::new(clip.left_px, clip.top_px, width, height);
        self.view.lock().render_at(pass, self.corner, clip);
    }
}
