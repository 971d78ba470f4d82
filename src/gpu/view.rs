//! One canvas on one target: the host's handle on a frame.

use std::fmt;

use wgpu::{CommandEncoder, RenderPass, TextureView};

use super::device::size_of;
use super::format::{holds_linear_light, refusal};
use super::frame::{Frame, LENT_FORMAT, Request};
use super::passes::plan::{Viewport, begin_pass};
use super::{Bars, Capture, Renderer, Stats, Subject, TargetFormat};
use crate::content::Color;
use crate::draw::DrawList;
use crate::draw::list::Backdrop;
use crate::layout::{Layout, Policy, Rect, Screen, ScreenPoint, ScreenRect, Size};
use crate::{Error, Mistake};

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
    pub const FORMAT: wgpu::TextureFormat = LENT_FORMAT;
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
    /// If it is there, mistakes are left out of the frame and added to it, and refuse nothing.
    pub(crate) mistakes: Option<Vec<Mistake>>,
    pub(super) list: DrawList,
    has_screen: bool,
    import: Option<TextureView>,
    pub(super) captures: Vec<(Subject, Capture)>,
    pub(super) stats: Stats,
    pub(super) frame: Frame,
}

impl View {
    /// A view with black bars. It makes nothing on the GPU until its first frame.
    pub fn new(policy: Policy, format: impl Into<TargetFormat>) -> Self {
        Self {
            policy,
            bars: Bars::default(),
            format: format.into(),
            list: DrawList::new(Layout::placeholder()),
            mistakes: None,
            has_screen: false,
            import: None,
            captures: Vec::new(),
            stats: Stats::default(),
            frame: Frame::default(),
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
        self.list.recording.backdrop = Some(Backdrop::Imported);
        Ok(())
    }

    /// Lends this frame's canvas to a pass of the host's, to be recorded before
    /// [`prepare`](Self::prepare). The draw list goes on top.
    pub fn canvas_texture(&mut self, renderer: &Renderer) -> Result<CanvasTexture, Error> {
        let canvas = self.list.layout().canvas();
        let lent = self.frame.lend(&renderer.on_device, canvas)?;
        self.fill_from(&lent.view)?;
        Ok(CanvasTexture { texture_size: lent.size(), view: lent.view, canvas })
    }

    /// Asks for a picture of the next frame that is prepared.
    pub fn capture(&mut self, subject: Subject) -> Capture {
        let capture = Capture::default();
        self.captures.push((subject, capture.clone()));
        capture
    }

    /// Records the frame's uploads and canvas into `encoder`. Encoders must be submitted in the
    /// order in which they were prepared. After an error, `render` draws the last good frame.
    /// The first wrong drawing call, if there was one, is an [`Error::Mistake`].
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
    ) -> Result<(), Error> {
        if !self.has_screen {
            self.frame.plan.clear();
            return Ok(());
        }
        self.stats = self.prepare_frame(renderer, encoder, true)?;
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
        let Some(size) = self.frame.plan.screen() else { return };
        let placed = Rect::new(corner.x, corner.y, size.width, size.height);
        let clip = placed.intersect(clip).intersect(Rect::new(0, 0, u32::MAX, u32::MAX));
        if !clip.is_empty() {
            Viewport { corner, size, clip }.set(pass);
            self.frame.plan.record_screen(pass);
        }
    }

    /// Draws the prepared frame to `target` in a pass of its own, for a format without depth.
    pub fn render_to(&self, encoder: &mut CommandEncoder, target: &TextureView) {
        let Some(size) = self.frame.plan.screen() else { return };
        let whole = size_of(target.texture());
        // Where every pixel is replaced, a clear spares a tiled GPU from loading the old ones.
        // Any other would write them twice.
        let replaces_all = self.bars != Bars::Untouched && whole == size;
        let clear = (replaces_all && self.frame.may_be_tiled).then_some(Color::BLACK);
        self.render_at(
            &mut begin_pass(encoder, "pixelstage present pass", target, clear),
            ScreenPoint::default(),
            Rect::of_size(whole),
        );
    }

    /// Draws only `part` of the prepared frame to `target`.
    #[cfg(feature = "testing")]
    pub(crate) fn render_part_to(
        &self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        part: ScreenRect,
    ) {
        let mut pass = begin_pass(encoder, "pixelstage probe pass", target, None);
        self.render_at(&mut pass, ScreenPoint::default(), part);
    }

    /// For a frame that nobody looks at: finds its mistakes, and says whether it leaves anything
    /// behind that [`prepare_unseen`](Self::prepare_unseen) must draw.
    #[cfg(feature = "testing")]
    pub(crate) fn check_unseen(&mut self, renderer: &mut Renderer) -> Result<bool, Error> {
        let changes_offscreen = self.frame.check(renderer, &self.list)?;
        Ok(self.has_screen && (changes_offscreen || self.is_needed_whole()))
    }

    /// Records the frame's offscreen canvases, and the rest only if something needs it.
    #[cfg(feature = "testing")]
    pub(crate) fn prepare_unseen(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
    ) -> Result<(), Error> {
        self.prepare_frame(renderer, encoder, self.is_needed_whole()).map(drop)
    }

    /// Whether a capture waits for this frame's picture, or an effect will read it on the next.
    #[cfg(feature = "testing")]
    fn is_needed_whole(&self) -> bool {
        !self.captures.is_empty()
            || self.list.recording.effects.iter().any(|call| call.reads_last_frame())
    }

    fn prepare_frame(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut CommandEncoder,
        is_seen: bool,
    ) -> Result<Stats, Error> {
        let request = Request {
            list: &self.list,
            mistakes: self.mistakes.as_mut(),
            import: self.import.as_ref(),
            captures: &mut self.captures,
            bars: self.bars,
            format: self.format,
            is_seen,
        };
        self.frame.prepare(renderer, encoder, request)
    }

    /// What the last prepared frame cost.
    pub fn stats(&self) -> Stats {
        self.stats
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
