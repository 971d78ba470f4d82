//! Shows a software driver's frames on X11 through shared memory. Mesa's swapchain sends every
//! screen pixel down the socket, which takes longer than drawing the frame.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wgpu::{DisplayAndWindowHandle, TextureFormat, TextureView};

use super::shortcuts::Shortcuts;
use super::upscale::{Picture, Upscaler};
use crate::Error;
use crate::content::Color;
use crate::draw::framebuffer::{Encoding, Shape};
use crate::draw::list::{Backdrop, Stage};
use crate::gpu::passes::plan::begin_pass;
use crate::gpu::resources::readback::Readback;
use crate::gpu::{Bars, Connection, Faults, Renderer, Stats, View, device};
use crate::layout::{Layout, Size};

/// There is no display to wait for, so vsync keeps this pace.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// That of X11's pixels, and of the canvas on software Vulkan.
const FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;

type Window = Arc<dyn DisplayAndWindowHandle>;

pub(crate) struct SharedMemory {
    surface: softbuffer::Surface<Window, Window>,
    size: Size,
    /// Where the present pass draws, on frames that need it.
    screen: Option<TextureView>,
    readback: Option<Readback>,
    line: Vec<u32>,
    due: Instant,
    has_waited: bool,
}

impl SharedMemory {
    /// There is one only where it is of use: for software Vulkan, on X11.
    pub fn open(window: Window, connection: &Connection, format: TextureFormat) -> Option<Self> {
        if format != FORMAT || !Shortcuts::of(&connection.adapter.get_info()).fast_copies {
            return None;
        }
        let context = softbuffer::Context::new(window.clone()).ok()?;
        let surface = softbuffer::Surface::new(&context, window).ok()?;
        Some(Self {
            surface,
            size: Size::default(),
            screen: None,
            readback: None,
            line: Vec::new(),
            due: Instant::now(),
            has_waited: false,
        })
    }

    /// Follows the screen's size, and says whether the system has the memory for that.
    pub fn resize(&mut self, size: Size) -> bool {
        if std::mem::replace(&mut self.size, size) == size {
            return true;
        }
        self.release_device();
        // Writing past the room in /dev/shm kills the process, and a container has only 64 MB.
        let free = rustix::fs::statvfs("/dev/shm").map_or(0, |it| it.f_bavail * it.f_frsize);
        let sides = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height));
        free / 2 >= size.area() * 4
            && sides.is_some_and(|(width, height)| self.surface.resize(width, height).is_ok())
    }

    pub fn release_device(&mut self) {
        (self.screen, self.readback) = (None, None);
    }

    /// Puts the frame that was begun on `view` in the shared memory.
    pub fn draw(
        &mut self,
        connection: &Connection,
        faults: &Faults,
        view: &mut View,
        renderer: &mut Renderer,
        layout: Layout,
    ) -> Result<(), Error> {
        // A swapchain's texture starts black.
        let bars = if let Bars::Color(color) = view.bars { color } else { Color::BLACK };
        if let Some(upscaler) = Upscaler::of_canvas(&layout, [0; 2])
            && let Some(picture) = only_pixels(view, renderer)
        {
            let mut screen = self.surface.buffer_mut().map_err(Error::gpu)?;
            upscaler.fill_from(&mut screen, &mut self.line, picture, bars);
            return Ok(());
        }
        self.render(connection, faults, view, renderer, layout, bars)
    }

    fn render(
        &mut self,
        Connection { device, queue, .. }: &Connection,
        faults: &Faults,
        view: &mut View,
        renderer: &mut Renderer,
        layout: Layout,
        bars: Color,
    ) -> Result<(), Error> {
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
            label: Some("pixelstage frame"),
        });
        view.prepare(renderer, &mut encoder)?;
        let repeated = lone_layer(view).and_then(|(canvas, shift)| {
            let upscaler = Upscaler::of_canvas(&layout, shift)?;
            // A canvas at the device's limit lacks the pixel more that a shift shows.
            upscaler.source().fits_in(device::size_of(canvas)).then_some((canvas, upscaler))
        });
        let (picture, upscaler) = match repeated {
            Some(repeated) => repeated,
            None => {
                let label = "pixelstage shared memory screen";
                let make =
                    || device::view_of(label, &device::target(device, label, self.size, FORMAT));
                let screen = self.screen.get_or_insert_with(make);
                let clear = (view.bars == Bars::Untouched).then_some(bars);
                view.render(&mut begin_pass(&mut encoder, label, screen, clear));
                (screen.texture(), Upscaler::of_screen(self.size))
            }
        };
        let size = upscaler.source();
        self.readback.take_if(|old| old.buffer.size() < Readback::bytes_for(size));
        let readback = match &mut self.readback {
            Some(readback) => readback,
            none => none.insert(Readback::new(device, size)?),
        };
        readback.copy(&mut encoder, picture, size);
        encoder.map_buffer_on_submit(&readback.buffer, wgpu::MapMode::Read, .., drop);
        queue.submit([encoder.finish()]);

        let mut copy = || {
            faults.poll(device, wgpu::PollType::wait_indefinitely())?;
            let mut screen = self.surface.buffer_mut().map_err(Error::gpu)?;
            let rows = readback.rows(size)?;
            upscaler.fill(&mut screen, &mut self.line, rows.iter(), |bgra| bgra, bars);
            Ok(())
        };
        let copied = copy();
        readback.buffer.unmap();
        copied
    }

    /// Sleeps until the next frame is due.
    pub fn wait(&mut self, vsync: bool) {
        if vsync && !std::mem::replace(&mut self.has_waited, true) {
            let now = Instant::now();
            std::thread::sleep(self.due.saturating_duration_since(now));
            self.due = self.due.max(now) + FRAME;
        }
    }

    /// Has the X server show what was drawn, and waits until it has.
    pub fn show(&mut self, vsync: bool) -> Result<(), Error> {
        self.wait(vsync);
        self.has_waited = false;
        self.surface.buffer_mut().and_then(|screen| screen.present()).map_err(Error::gpu)?;
        // softbuffer sends the request only when the buffer is next asked for.
        self.surface.buffer_mut().map(drop).map_err(Error::gpu)
    }
}

/// Stands in for `prepare` if the frame is only the game's own pixels, and the GPU has nothing
/// else to do.
fn only_pixels<'a>(view: &'a mut View, renderer: &Renderer) -> Option<Picture<'a>> {
    let is_idle = view.captures.is_empty() && renderer.store.changed.is_empty();
    let recording = &view.list.recording;
    let shape = match recording.backdrop? {
        Backdrop::Pixels => Shape { size: view.list.layout().canvas(), encoding: Encoding::Rgba },
        Backdrop::Framebuffer(shape) if view.list.is_canvas(shape) => shape,
        _ => return None,
    };
    let is_only_pixels = recording.effects.is_empty()
        && recording.assets.used.is_empty()
        && recording.slips.is_empty()
        && view.list.commands().next().is_none();
    if !is_idle || !is_only_pixels {
        return None;
    }
    view.frame.plan.clear();
    view.stats = Stats { layers: 1, ..Stats::default() };
    Some(Picture { shape, bytes: &recording.pixels, palette: &recording.palette })
}

/// The texture and shift of the prepared frame's layer, if the screen shows only that and bars.
fn lone_layer(view: &View) -> Option<(&wgpu::Texture, [u16; 2])> {
    let (canvas, list) = (&view.frame.canvas, &view.list);
    let ([layer], [sheet], None) = (&canvas.layers[..], &canvas.sheets[..], &canvas.composed)
    else {
        return None;
    };
    let has_more = list.commands().any(|it| it.is_on_overlay())
        || list.recording.has_effect(&[Stage::Screen, Stage::Overlay]);
    (!has_more).then(|| (sheet.color.view.texture(), layer.placement.shift))
}
