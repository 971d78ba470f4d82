//! Presents views to a window, through resizes, lost surfaces and lost devices.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::swapchain::{self, Repair, Swapchain, Wanted};
use crate::Error;
use crate::game::Presented;
#[cfg(target_os = "linux")]
use crate::gpu::software::SharedMemory;
use crate::gpu::{Connection, Faults, Renderer, TargetFormat, View, device};
use crate::layout::Size;

/// How long a browser gets to say that a device is lost, after calls to it have begun to fail.
const LOSS_NOTICE: Duration = Duration::from_secs(5);

type MakeSurface =
    Box<dyn Fn(&wgpu::Instance) -> Result<wgpu::Surface<'static>, wgpu::CreateSurfaceError>>;

/// A window's swapchain and a device of its own, for hosts that keep their own event loop.
pub struct Surface {
    /// Whether frames wait for the display. On by default.
    pub vsync: bool,
    /// How many frames may wait for the display, 2 by default. With 1 there is less delay, and a heavy
    /// game can miss refreshes.
    pub queued_frames: u32,
    swapchain: Option<Swapchain>,
    instance: wgpu::Instance,
    make_surface: MakeSurface,
    connection: Connection,
    faults: Faults,
    /// An error that is being held back, and since when.
    failure: Option<(Error, Instant)>,
    format: wgpu::TextureFormat,
    configured: Wanted,
    repair: Repair,
    /// Stands in for the swapchain.
    #[cfg(target_os = "linux")]
    shared_memory: Option<SharedMemory>,
}

impl Surface {
    /// Opens a device that can present to `window`. `WGPU_BACKEND` is honoured. Software Vulkan on
    /// X11 presents through shared memory, unless `PIXELSTAGE_SHORTCUTS` is 0.
    pub async fn open<W>(window: Arc<W>) -> Result<Self, Error>
    where
        W: wgpu::DisplayAndWindowHandle + fmt::Debug + Send + Sync + 'static,
    {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
        let instance = Connection::instance(descriptor).await;
        let target = window.clone();
        let surface =
            Self::open_with(instance, move |instance| instance.create_surface(target.clone()))
                .await?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            shared_memory: SharedMemory::open(window, &surface.connection, surface.format),
            ..surface
        })
    }

    /// Like [`open`](Self::open), for windows that need their own way to make a surface, such as
    /// from raw handles. `make_surface` is called again whenever the surface is lost.
    pub async fn open_with(
        instance: wgpu::Instance,
        make_surface: impl Fn(
            &wgpu::Instance,
        ) -> Result<wgpu::Surface<'static>, wgpu::CreateSurfaceError>
        + 'static,
    ) -> Result<Self, Error> {
        let surface = make_surface(&instance).map_err(no_surface)?;
        let (connection, faults, format) = connect(&instance, &surface).await?;
        Ok(Self {
            vsync: true,
            queued_frames: 2,
            swapchain: Some(Swapchain::new(surface)),
            instance,
            make_surface: Box::new(make_surface),
            connection,
            faults,
            failure: None,
            format,
            configured: Wanted { size: Size::default(), vsync: true, queued_frames: 2 },
            repair: Repair::Reconfigure,
            #[cfg(target_os = "linux")]
            shared_memory: None,
        })
    }

    /// The device, to make a [`Renderer`] on.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The format, to make a [`View`] for.
    pub fn format(&self) -> TargetFormat {
        self.format.into()
    }

    /// The screen size for a window of this size: the same, up to the device's limit.
    pub fn fit(&self, window: Size) -> Size {
        let limit = device::max_side(&self.connection.device);
        Size::new(window.width.min(limit), window.height.min(limit))
    }

    /// Prepares, renders, submits and presents the frame that was begun on `view`. The swapchain
    /// follows that frame's screen size.
    pub fn present(
        &mut self,
        view: &mut View,
        renderer: &mut Renderer,
    ) -> Result<Presented, Error> {
        self.present_after(view, renderer, || ())
    }

    /// After a frame was shown, blocks until the display can take the next. Read input after this, and
    /// it is up to a frame fresher than if [`present`](Self::present) had to wait.
    pub fn wait(&mut self) {
        #[cfg(target_os = "linux")]
        if let Some(memory) = &mut self.shared_memory {
            return memory.wait(self.vsync);
        }
        // A browser's image lasts only until the page is next idle. A repair waits for the frame's size.
        let is_ready = !cfg!(target_family = "wasm") && self.repair == Repair::None;
        if let Some(chain) = self.swapchain.as_mut().filter(|it| is_ready && it.spare.is_none()) {
            (chain.spare, self.repair) = swapchain::outcome(chain.next_image());
        }
    }

    /// Lets go of the window's surface, as Android requires of a suspended app. The next frame
    /// makes a new one.
    pub fn suspend(&mut self) {
        (self.swapchain, self.repair) = (None, Repair::Recreate);
        #[cfg(target_os = "linux")]
        self.shared_memory.iter_mut().for_each(SharedMemory::release_device);
    }

    /// Opens a new device after [`Presented::DeviceLost`], and moves `renderer` to it.
    pub async fn replace_device(&mut self, renderer: &mut Renderer) -> Result<(), Error> {
        self.suspend();
        self.failure = None;
        let surface = (self.make_surface)(&self.instance).map_err(no_surface)?;
        (self.connection, self.faults, self.format) = connect(&self.instance, &surface).await?;
        (self.swapchain, self.repair) = (Some(Swapchain::new(surface)), Repair::Reconfigure);
        renderer.move_to(&self.connection.device, &self.connection.queue);
        Ok(())
    }

    /// Calls `notify` just before presenting, and only if there is something to present.
    pub(super) fn present_after(
        &mut self,
        view: &mut View,
        renderer: &mut Renderer,
        notify: impl FnOnce(),
    ) -> Result<Presented, Error> {
        let mut checked = match &self.failure {
            Some((error, _)) => Err(error.clone()),
            None => self
                .try_present(view, renderer, notify)
                .and_then(|presented| self.faults.take().map(|()| presented)),
        };
        if cfg!(target_family = "wasm") {
            checked = checked.or_else(|error| self.hold_back(error));
        } else if checked != Ok(Presented::Shown) {
            self.look_for_loss(checked.is_err());
        }
        if self.faults.is_lost() { Ok(Presented::DeviceLost) } else { checked }
    }

    /// A submission finds a loss in the driver. A device that was destroyed says so only once it is
    /// polled with no work left.
    fn look_for_loss(&self, has_failed: bool) {
        self.connection.queue.submit([]);
        let poll =
            if has_failed { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
        let _ = self.faults.poll(&self.connection.device, poll);
    }

    /// Skips frames for a while after a GPU error, in case news of a lost device follows it.
    fn hold_back(&mut self, error: Error) -> Result<Presented, Error> {
        let since = self.failure.take().map_or_else(Instant::now, |(_, since)| since);
        if !matches!(error, Error::Gpu(_)) || since.elapsed() > LOSS_NOTICE {
            return Err(error);
        }
        self.failure = Some((error, since));
        Ok(Presented::Skipped)
    }

    fn try_present(
        &mut self,
        view: &mut View,
        renderer: &mut Renderer,
        notify: impl FnOnce(),
    ) -> Result<Presented, Error> {
        let Some(layout) = view.layout() else { return Ok(Presented::Skipped) };
        let size = layout.screen().size;
        Error::check_size("screen", size, self.fit(size).longest_side())?;
        view.format = self.format();
        #[cfg(target_os = "linux")]
        {
            self.shared_memory.take_if(|memory| !memory.resize(size));
            if let Some(memory) = &mut self.shared_memory {
                memory.draw(&self.connection, &self.faults, view, renderer, layout)?;
                notify();
                return memory.show(self.vsync).map(|()| Presented::Shown);
            }
        }
        let Some(frame) = self.acquire(size)? else { return Ok(Presented::Skipped) };
        let Connection { device, queue, .. } = &self.connection;
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
            label: Some("pixelstage frame"),
        });
        if let Err(refusal) = view.prepare(renderer, &mut encoder) {
            if let Some(chain) = self.swapchain.as_mut().filter(|_| !cfg!(target_family = "wasm")) {
                chain.spare = Some(frame);
            }
            return Err(refusal);
        }
        view.render_to(
            &mut encoder,
            &device::view_of("pixelstage swapchain image", &frame.texture),
        );
        queue.submit([encoder.finish()]);
        notify();
        queue.present(frame);
        Ok(Presented::Shown)
    }

    fn acquire(&mut self, size: Size) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let wanted = Wanted { size, vsync: self.vsync, queued_frames: self.queued_frames };
        let spare = self.swapchain.as_mut().and_then(|chain| chain.spare.take());
        match (std::mem::replace(&mut self.configured, wanted) == wanted, spare) {
            (true, Some(spare)) => return Ok(Some(spare)),
            (true, None) => {}
            (false, _) => self.repair = self.repair.max(Repair::Reconfigure),
        }
        swapchain::acquire(&mut self.repair, |repair| {
            // The old surface goes first: a window can have only one swapchain.
            self.swapchain.take_if(|_| repair == Repair::Recreate);
            let chain = match &mut self.swapchain {
                Some(chain) => chain,
                none => none.insert(Swapchain::new(
                    (self.make_surface)(&self.instance).map_err(no_surface)?,
                )),
            };
            if repair != Repair::None {
                let offered = chain.surface.get_capabilities(&self.connection.adapter);
                chain.surface.configure(
                    &self.connection.device,
                    &swapchain::configuration(&offered, self.format, wanted),
                );
                self.faults.take()?;
                // wgpu panics when it is asked for the image of a surface that it could not configure.
                // A destroyed device fails in silence until it is polled.
                let _ =
                    self.faults.poll(&self.connection.device, wgpu::PollType::wait_indefinitely());
                if self.faults.is_lost() {
                    return Ok(wgpu::CurrentSurfaceTexture::Validation);
                }
            }
            Ok(chain.next_image())
        })
    }
}

async fn connect(
    instance: &wgpu::Instance,
    surface: &wgpu::Surface<'_>,
) -> Result<(Connection, Faults, wgpu::TextureFormat), Error> {
    let connection = Connection::open(instance, Some(surface)).await?;
    let format = swapchain::choose_format(&surface.get_capabilities(&connection.adapter).formats)?;
    let faults = Faults::watch(&connection.device);
    Ok((connection, faults, format))
}

/// Making a surface fails when no backend could be started.
fn no_surface(error: wgpu::CreateSurfaceError) -> Error {
    log::debug!("{error}");
    Error::NoAdapter("none can draw to this window".into())
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface").field("format", &self.format).finish_non_exhaustive()
    }
}
