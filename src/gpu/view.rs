//! One canvas on one target: the host's handle on a frame.

use std::fmt;
use std::sync::{Arc, Weak};

use wgpu::{CommandEncoder, RenderPass, TextureView};

use super::bindings::size_of;
use super::format::{holds_linear_light, refusal};
use super::layers::{self, Grouping, Layer, with_margin};
use super::picture::{Picture, Pool};
use super::plan::{Plan, Planner, begin_pass};
use super::present_pass::Scene;
use super::renderer::OnDevice;
use super::upload::Texels;
use super::{Bars, Capture, Renderer, Subject, TargetFormat};
use crate::Error;
use crate::draw::list::Backdrop;
use crate::draw::{Color, DrawList};
use crate::layout::{Layout, Policy, Rect, Screen, ScreenPoint, ScreenRect, Size};

/// What the last prepared frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls of all passes, counting one for each presented layer and one for the bars.
    pub draw_calls: u32,
    /// Quads drawn, which leaves out those off the canvas and, on a software driver, hidden ones.
    pub instances: u32,
    /// Pictures that the canvas was drawn in.
    pub layers: u32,
    /// Bytes sent to the GPU, images and map edits included.
    pub bytes_uploaded: u64,
    /// Textures created. A steady frame creates none.
    pub textures_made: u32,
    /// Pipelines created. A steady frame creates none.
    pub pipelines_made: u32,
}

/// The canvas, for the host to draw into with a pass of its own.
#[derive(Clone, Debug)]
pub struct CanvasTexture {
    /// The colour attachment. Its values are encoded sRGB.
    pub view: TextureView,
    /// The texture's size, which a depth attachment must match.
    pub texture_size: Size,
    /// The canvas, in the texture's top left corner. Set the pass's viewport to it.
    pub canvas: Size,
}

impl CanvasTexture {
    /// The format for the host's pipeline.
    pub const FORMAT: wgpu::TextureFormat = TargetFormat::OWN.color;
}

/// One policy, its layout and its canvas, for one kind of target. Each frame, [`begin`] and draw,
/// [`prepare`] into an encoder, [`render`] into a pass, and submit.
///
/// ```
/// # use pixelstage::*;
/// # fn host(device: &wgpu::Device, queue: &wgpu::Queue, target: &wgpu::TextureView) -> Result<(), Error> {
/// let mut renderer = Renderer::new(device, queue);
/// let mut view = View::new(Policy::letterbox((320, 180)), target.texture().format());
///
/// view.begin((1920, 1080))?.text("Hello", (8, 8));
/// let mut encoder = device.create_command_encoder(&Default::default());
/// view.prepare(&mut renderer, &mut encoder)?;
/// view.render_to(&mut encoder, target);
/// queue.submit([encoder.finish()]);
/// # Ok(()) }
/// ```
///
/// [`begin`]: Self::begin
/// [`prepare`]: Self::prepare
/// [`render`]: Self::render
pub struct View {
    /// Takes effect at the next [`begin`](Self::begin).
    pub policy: Policy,
    /// Takes effect at the next [`prepare`](Self::prepare).
    pub bars: Bars,
    /// Takes effect at the next [`prepare`](Self::prepare).
    pub format: TargetFormat,
    list: DrawList,
    has_screen: bool,
    import: Option<TextureView>,
    captures: Vec<(Subject, Capture)>,
    stats: Stats,
    groupings: Vec<Grouping>,
    kept: Kept,
}

/// What a view keeps on one renderer's device.
#[derive(Default)]
struct Kept {
    made_for: Weak<()>,
    plan: Plan,
    /// The bottom layer has a pool to itself, because the host may draw into it before `prepare`.
    base: Pool,
    layers: Vec<Layer>,
}

impl View {
    /// A view with black bars. It makes nothing on the GPU until its first frame.
    pub fn new(policy: Policy, format: impl Into<TargetFormat>) -> Self {
        Self {
            policy,
            bars: Bars::default(),
            format: format.into(),
            list: DrawList::new(Layout::placeholder()),
            has_screen: false,
            import: None,
            captures: Vec::new(),
            stats: Stats::default(),
            groupings: Vec::new(),
            kept: Kept::default(),
        }
    }

    /// Lays the policy out on `screen` and starts an empty frame. On a screen with a zero side the
    /// frame is skipped: it can be drawn on, and shows nothing.
    pub fn begin(&mut self, screen: impl Into<Screen>) -> Result<&mut DrawList, Error> {
        let screen = screen.into();
        let layout = match screen.size.is_empty() {
            false => Layout::new(self.policy, screen),
            true if self.list.layout().policy() == self.policy => Ok(self.list.layout()),
            true => Layout::new(self.policy, self.policy.design()),
        };
        self.has_screen = layout.is_ok() && !screen.size.is_empty();
        self.import = None;
        self.list.restart(layout?);
        Ok(&mut self.list)
    }

    /// The frame that was begun, to draw more on it.
    pub fn list(&mut self) -> &mut DrawList {
        &mut self.list
    }

    /// The layout of the frame that was begun, unless it is skipped.
    pub fn layout(&self) -> Option<Layout> {
        self.has_screen.then(|| self.list.layout())
    }

    /// Fills this frame's canvas from the host's texture, under everything in the draw list. The
    /// texture needs `TEXTURE_BINDING` usage, and the canvas in its top left corner.
    pub fn fill_from(&mut self, texture: &TextureView) -> Result<(), Error> {
        let (whole, expected) = (texture.texture(), self.list.layout().canvas());
        holds_linear_light(whole.format())?;
        let sampled = whole.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
        if !sampled
            || whole.sample_count() > 1
            || whole.format() == wgpu::TextureFormat::Rgba32Float
        {
            return Err(refusal(
                whole.format(),
                "give a filterable one with TEXTURE_BINDING usage and one sample",
            ));
        }
        if !expected.fits_in(size_of(whole)) {
            return Err(Error::WrongSize { what: "texture", got: size_of(whole), expected });
        }
        self.import = Some(texture.clone());
        self.list.backdrop = Backdrop::Kept;
        Ok(())
    }

    /// Lends this frame's canvas to a pass of the host's, to be recorded before
    /// [`prepare`](Self::prepare). The draw list goes on top.
    pub fn canvas_texture(&mut self, renderer: &Renderer) -> Result<CanvasTexture, Error> {
        let base = self.base(&renderer.on_device)?;
        (self.import, self.list.backdrop) = (None, Backdrop::Kept);
        Ok(CanvasTexture {
            texture_size: base.size(),
            view: base.view,
            canvas: self.list.layout().canvas(),
        })
    }

    /// Asks for a picture of the next frame that is prepared.
    pub fn capture(&mut self, subject: Subject) -> Capture {
        let capture = Capture::default();
        self.captures.push((subject, capture.clone()));
        capture
    }

    /// Records the frame's uploads and canvas into `encoder`. Encoders must be submitted in the
    /// order in which they were prepared. After an error, `render` draws the last good frame.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
    ) -> Result<(), Error> {
        let Renderer { store, on_device } = renderer;
        self.adopt(on_device);
        if !self.has_screen {
            self.kept.plan.clear();
            return Ok(());
        }
        self.format.check()?;
        Error::check_size("screen", self.list.layout().screen().size, on_device.bindings.max_side)?;
        self.list.finish(store)?;
        Plan::check_fits(&on_device.bindings, &self.list)?;
        layers::group(&self.list, &mut self.groupings)?;
        let base = self.base(on_device)?;
        if on_device.bindings.is_software {
            self.list.drop_hidden(store);
        }

        let OnDevice { bindings, uploader, mirror, .. } = on_device;
        let synced = mirror.sync(store, bindings, uploader, encoder);
        let recorded =
            synced.and_then(|made| self.record(on_device, encoder, &base).map(|()| made));
        on_device.uploader.finish(encoder);
        let Kept { plan, base, layers, .. } = &mut self.kept;
        plan.pool.end_frame();
        let planes_made = recorded.inspect_err(|_| plan.clear())?;
        self.stats = Stats {
            draw_calls: plan.calls.len() as u32,
            instances: self.list.batches.iter().map(|batch| batch.instances.len() as u32).sum(),
            layers: layers.len() as u32,
            bytes_uploaded: std::mem::take(&mut on_device.uploader.bytes),
            textures_made: planes_made
                + std::mem::take(&mut plan.pool.made)
                + std::mem::take(&mut base.made),
            pipelines_made: std::mem::take(&mut on_device.pipelines.made),
        };
        Ok(())
    }

    /// Draws the prepared frame over the whole of the host's pass, which must be the size of the
    /// screen. It leaves its own viewport, scissor, pipeline and bindings set.
    pub fn render(&self, pass: &mut RenderPass<'_>) {
        self.render_at(
            pass,
            ScreenPoint::default(),
            Rect::new(0, 0, Size::MAX_SIDE, Size::MAX_SIDE),
        );
    }

    /// Draws the prepared frame with its screen's corner at `corner` of the host's pass, which may
    /// be negative. Nothing outside `clip` is touched. The clip must not pass the target's right or
    /// bottom edge where the frame does.
    ///
    /// With MSAA, set the scissor back to the whole target before the pass ends: on GL, wgpu
    /// resolves only what is inside it.
    pub fn render_at(&self, pass: &mut RenderPass<'_>, corner: ScreenPoint, clip: ScreenRect) {
        let Some(size) = self.kept.plan.screen() else { return };
        let placed = Rect::new(corner.x, corner.y, size.width, size.height);
        let clip = placed.intersect(clip).intersect(Rect::new(0, 0, u32::MAX, u32::MAX));
        if !clip.is_empty() {
            pass.set_viewport(
                corner.x as f32,
                corner.y as f32,
                size.width as f32,
                size.height as f32,
                0.0,
                1.0,
            );
            pass.set_scissor_rect(clip.x as u32, clip.y as u32, clip.width, clip.height);
            self.kept.plan.record_screen(pass);
        }
    }

    /// Draws the prepared frame to `target` in a pass of its own, for a format without depth.
    pub fn render_to(&self, encoder: &mut CommandEncoder, target: &TextureView) {
        let Some(size) = self.kept.plan.screen() else { return };
        let whole = size_of(target.texture());
        // Where every pixel is replaced, a clear spares a tiled GPU from loading the old ones.
        let clear = (self.bars != Bars::Untouched && whole == size).then_some(Color::BLACK);
        self.render_at(
            &mut begin_pass(encoder, target, clear),
            ScreenPoint::default(),
            Rect::of_size(whole),
        );
    }

    /// What the last prepared frame cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn adopt(&mut self, on_device: &OnDevice) {
        let made_for = Arc::downgrade(&on_device.identity);
        if !self.kept.made_for.ptr_eq(&made_for) {
            self.kept = Kept { made_for, ..Kept::default() };
        }
    }

    /// The bottom layer's picture. It stays the same until the canvas changes size.
    fn base(&mut self, on_device: &OnDevice) -> Result<Picture, Error> {
        self.adopt(on_device);
        let (bindings, canvas) = (&on_device.bindings, self.list.layout().canvas());
        Error::check_size("canvas", canvas, bindings.max_side)?;
        let base = self.kept.base.take(bindings, with_margin(canvas, bindings.max_side));
        self.kept.base.end_frame();
        Ok(base)
    }

    fn record(
        &mut self,
        on_device: &mut OnDevice,
        encoder: &mut CommandEncoder,
        base: &Picture,
    ) -> Result<(), Error> {
        let OnDevice { bindings, pipelines, uploader, mirror, .. } = on_device;
        let (list, layout, Kept { plan, layers, .. }) =
            (&self.list, self.list.layout(), &mut self.kept);
        plan.restart(bindings, list);
        let mut planner =
            Planner { bindings, pipelines, mirror, list, plan, format: TargetFormat::OWN };
        planner.backdrop(base, self.import.as_ref())?;
        layers.clear();
        for grouping in &self.groupings {
            layers.push(planner.layer(grouping, layers.is_empty().then_some(base))?);
        }

        let mut captured = Vec::new();
        let mut capture = |planner: &mut Planner, scene: &Scene, wanted: Subject| {
            let size = scene.layout.screen().size;
            for (_, capture) in self.captures.extract_if(.., |(subject, _)| *subject == wanted) {
                let picture =
                    planner.present(scene, TargetFormat::OWN, |it| it.draw_into_new(size))?;
                captured.push((capture, picture, size));
            }
            Ok::<(), Error>(())
        };
        let unscaled = Layout::new(Policy::letterbox(layout.canvas()), layout.canvas())?;
        capture(
            &mut planner,
            &Scene { layers, layout: unscaled, bars: self.bars, bare: true },
            Subject::Canvas,
        )?;
        layers.iter_mut().for_each(|layer| planner.shrink(layer, &layout));
        let scene = Scene { layers, layout, bars: self.bars, bare: false };
        capture(&mut planner, &scene, Subject::Screen)?;
        planner.present(&scene, self.format, |it| {
            it.draw_into_screen(layout.screen().size, self.format)
        })?;

        if list.backdrop == Backdrop::Pixels {
            let (stride, region) =
                (layout.canvas().width as usize * 4, Rect::of_size(layout.canvas()));
            uploader.texture(
                encoder,
                base.view.texture(),
                Texels { data: &list.pixels, stride, region, recurs: true },
            )?;
        }
        plan.upload(bindings, uploader, encoder, list)?;
        plan.record(encoder);
        for (capture, picture, size) in captured {
            capture.start(&bindings.device, encoder, picture.view.texture(), size);
        }
        Ok(())
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("layout", &self.layout())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
