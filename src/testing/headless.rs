//! A device with no window, and frames read back from it.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::Error;
use crate::content::Image;
use crate::gpu::{Capture, Connection, Faults, Renderer, View, device};
use crate::layout::Size;

/// Waiting locks a GL device, so it is done in slices that let other threads in.
const WAIT_SLICE: Duration = Duration::from_millis(20);

/// A device with no window. It prefers a software adapter, whose pictures are the same on every
/// machine, unless `WGPU_ADAPTER_NAME` names another. `WGPU_BACKEND` is honoured.
#[derive(Debug)]
pub struct Headless {
    connection: Connection,
    faults: Faults,
    /// One frame at a time, so that a device error is reported to the test that caused it.
    /// It holds the time that a frame may take.
    turn: Mutex<Duration>,
    /// Set by the first frame that times out. Nothing may touch the device after that.
    hung: Arc<OnceLock<Error>>,
}

impl Headless {
    /// The format of the views that [`Playback`](super::Playback) renders.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// The one device that all tests in this process share.
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Result<Headless, Error>> = OnceLock::new();
        let open = || Self::open(wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all()));
        SHARED.get_or_init(open).as_ref().map_err(Error::clone)?.unless_hung()
    }

    /// Opens a device of its own on one of `backends`.
    pub fn open(backends: wgpu::Backends) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let connection = pollster::block_on(async {
            let instance =
                Connection::instance(wgpu::InstanceDescriptor { backends, ..descriptor }).await;
            let mut adapters = instance.enumerate_adapters(backends).await.into_iter();
            match adapters
                .find(is_software)
                .filter(|_| std::env::var_os("WGPU_ADAPTER_NAME").is_none())
            {
                Some(software) => Connection::on_adapter(software).await,
                None => Connection::open(&instance, None).await,
            }
        })?;
        let (faults, turn) = (Faults::watch(&connection.device), Duration::from_secs(60).into());
        Ok(Self { connection, faults, turn, hung: Arc::default() })
    }

    /// Sets how long one frame may take before the GPU counts as hung. It is 60 s at first.
    pub fn set_timeout(&self, timeout: Duration) {
        *self.turn.lock().unwrap_or_else(PoisonError::into_inner) = timeout;
    }

    fn unless_hung(&self) -> Result<&Self, Error> {
        self.hung.get().map_or(Ok(self), |error| Err(error.clone()))
    }

    /// The adapter, device and queue.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Whether the adapter is a software one.
    pub fn is_software(&self) -> bool {
        is_software(&self.connection.adapter)
    }

    /// A new renderer on this device.
    pub fn renderer(&self) -> Renderer {
        Renderer::new(&self.connection.device, &self.connection.queue)
    }

    /// A texture that can be rendered to, sampled, written and read back.
    pub fn texture(
        &self,
        size: impl Into<Size>,
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::Texture, Error> {
        let (size, device) = (size.into(), &self.unless_hung()?.connection.device);
        Error::check_size("screen", size, device::max_side(device))?;
        Ok(device::target(device, "pixelstage headless target", size, format))
    }

    /// Prepares and renders the frame that was begun on `view`, as a window would, and reads it back.
    pub fn render(&self, view: &mut View, renderer: &mut Renderer) -> Result<Image, Error> {
        let size = view.layout().map(|layout| layout.screen().size).unwrap_or_default();
        let target = self.texture(size, view.format.color)?;
        let mut image = self.read_after(&target, |encoder| {
            view.prepare(renderer, encoder)?;
            view.render_to(encoder, &target.create_view(&Default::default()));
            Ok(())
        })?;
        image.layout = view.layout().map(Box::new);
        Ok(image)
    }

    /// Does what a frame that nobody looks at still must: finds its mistakes, and draws its
    /// offscreen canvases.
    pub(super) fn pass_over(&self, view: &mut View, renderer: &mut Renderer) -> Result<(), Error> {
        if view.check_unseen(renderer)? {
            let nothing = self.texture((1, 1), Self::FORMAT)?;
            self.read_after(&nothing, |encoder| view.prepare_unseen(renderer, encoder))?;
        }
        Ok(())
    }

    /// Submits what `record` records, waits for it, and reads `texture` back.
    pub fn read_after(
        &self,
        texture: &wgpu::Texture,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<(), Error>,
    ) -> Result<Image, Error> {
        let timeout = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let device = &self.unless_hung()?.connection.device;
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
            label: Some("pixelstage headless frame"),
        });
        record(&mut encoder)?;
        let capture = Capture::of_texture(device, &mut encoder, texture);
        // Some drivers hang in the submission itself, so only another thread can be given up on.
        let (sender, receiver) = mpsc::channel();
        let (connection, faults) = (self.connection.clone(), self.faults.clone());
        let (commands, awaited, hung) = (encoder.finish(), capture.clone(), self.hung.clone());
        let waiter = std::thread::spawn(move || {
            let is_over = || awaited.is_ready() || hung.get().is_some();
            let _ = sender.send(finish(&connection, &faults, commands, is_over));
        });
        let finished = receiver.recv_timeout(*timeout);
        if finished == Err(RecvTimeoutError::Timeout) {
            let seconds = timeout.as_secs_f64();
            let error = self.hung.get_or_init(|| {
                Error::Gpu(format!(
                    "a frame timed out after {seconds} s, so it is hung or needs a longer \
                 Headless::set_timeout"
                ))
            });
            // Past the harness's capture: on GL, wgpu aborts when a hung device's textures drop.
            let _ = writeln!(std::io::stderr(), "pixelstage: {error}");
            // A thread that is still in the driver when the process exits would crash it.
            let _ = receiver.recv_timeout(Duration::from_secs(1));
            return Err(error.clone());
        }
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        finished.unwrap_or(Ok(()))?;
        capture.image().unwrap_or_else(|| Err(Error::Gpu("the device was lost".into())))
    }
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

fn finish(
    Connection { device, queue, .. }: &Connection,
    faults: &Faults,
    commands: wgpu::CommandBuffer,
    is_over: impl Fn() -> bool,
) -> Result<(), Error> {
    let index = queue.submit([commands]);
    faults.take()?;
    // Another thread's poll may have taken the capture's callback and not yet run it.
    while !is_over() && !faults.is_lost() {
        let (submission_index, timeout) = (Some(index.clone()), Some(WAIT_SLICE));
        let polled = faults.poll(device, wgpu::PollType::Wait { submission_index, timeout });
        if !faults.is_lost() {
            polled?;
        }
        std::thread::yield_now();
    }
    Ok(())
}
