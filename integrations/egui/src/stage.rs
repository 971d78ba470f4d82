//! A pixelstage view as an egui widget, on egui's device and in egui's render pass.

use std::fmt;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{PaintCallbackInfo, Pos2, Rect, Response, Sense, Ui, Vec2};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor};
use pixelstage::{Bars, DrawList, Error, Hit, Policy, ScreenPoint, ScreenRect, View, wgpu};

use crate::host::Host;

/// One view. Keep it from frame to frame, and show it at most once in each.
pub struct Stage {
    /// How the canvas meets the widget's rectangle.
    pub policy: Policy,
    /// What the widget shows around the canvas.
    pub bars: Bars,
    host: Host,
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    view: View,
    /// egui prepares a frame after `show` has returned, so its error waits for the next call.
    error: Option<Error>,
}

impl Stage {
    /// A stage with black bars.
    pub fn new(host: &Host, policy: Policy) -> Self {
        let shared = Shared { view: View::new(policy, host.format()), error: None };
        let shared = Arc::new(Mutex::new(shared));
        Self { policy, bars: Bars::default(), host: host.clone(), shared }
    }

    /// Takes `size` points of `ui`, and senses clicks and drags. `draw` is given the pixel under
    /// the pointer, if that is over the widget or dragging from it.
    ///
    /// The error is a refused policy, or the last frame's first wrong drawing call.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        draw: impl FnOnce(&mut DrawList, &Response, Option<Hit>),
    ) -> Result<Response, Error> {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        // Inside an `egui::Scene`, rectangles and pointers are in the layer's own coordinates.
        let to_window = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        let scale = ui.pixels_per_point();
        let place = in_pixels(to_window * rect, scale);
        let Shared { view, error } = &mut *self.shared.lock();
        (view.policy, view.bars) = (self.policy, self.bars);
        let list = view.begin(place.size())?;
        let hit = response.interact_pointer_pos().or(response.hover_pos()).map(|pointer| {
            // egui divided a whole pixel by the scale, and multiplying again can fall just short.
            let Pos2 { x, y } = (to_window * pointer * scale + Vec2::splat(0.01)).floor();
            let [x, y] =
                [(x, place.x), (y, place.y)].map(|(it, from)| (it as i32).saturating_sub(from));
            list.layout().to_canvas(ScreenPoint::new(x, y))
        });
        draw(list, &response, hit);
        let (host, shared) = (self.host.clone(), self.shared.clone());
        let paint = Paint { host, shared, corner: place.corner() };
        ui.painter().add(Callback::new_paint_callback(rect, paint));
        error.take().map_or(Ok(response), Err)
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").field("policy", &self.policy).finish_non_exhaustive()
    }
}

/// Rounds each edge as egui does. egui's own `viewport_in_pixels` also cuts the rectangle off at
/// the window's edge, which would change the layout of a view that is scrolled partly out.
fn in_pixels(rect: Rect, scale: f32) -> ScreenRect {
    let (min, max) = ((rect.min * scale).round(), (rect.max * scale).round());
    ScreenRect::new(min.x as i32, min.y as i32, (max.x - min.x) as u32, (max.y - min.y) as u32)
}

struct Paint {
    host: Host,
    shared: Arc<Mutex<Shared>>,
    corner: ScreenPoint,
}

impl CallbackTrait for Paint {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Shared { view, error } = &mut *self.shared.lock();
        *error = view.prepare(&mut self.host.renderer(), encoder).err();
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
        self.shared.lock().view.render_at(pass, self.corner, clip);
    }
}
