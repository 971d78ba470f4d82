//! How a swapchain is configured, and what is done about each status that it can report.

use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceCapabilities, TextureFormat};

use crate::Error;
use crate::gpu::TargetFormat;
use crate::layout::Size;

/// A surface, and the images that it has given out.
pub(super) struct Swapchain {
    pub surface: wgpu::Surface<'static>,
    /// For the next frame. One that was not presented is kept, as wgpu cannot give it back.
    pub spare: Option<wgpu::SurfaceTexture>,
    last: Option<wgpu::Texture>,
}

impl Swapchain {
    pub fn new(surface: wgpu::Surface<'static>) -> Self {
        Self { surface, spare: None, last: None }
    }

    pub fn next_image(&mut self) -> CurrentSurfaceTexture {
        let status = self.surface.get_current_texture();
        if let CurrentSurfaceTexture::Success(image) | CurrentSurfaceTexture::Suboptimal(image) =
            &status
        {
            self.last = Some(image.texture.clone());
        }
        status
    }
}

impl Drop for Swapchain {
    /// On a lost device wgpu neither presents nor discards an image, and then panics because that
    /// outlives its swapchain.
    fn drop(&mut self) {
        self.spare = None;
        self.last.iter().for_each(wgpu::Texture::destroy);
    }
}

/// The choice of format, given what a surface offers. Non-sRGB is the fastest, and blends rightly.
pub(super) fn choose_format(offered: &[TextureFormat]) -> Result<TextureFormat, Error> {
    let usable =
        offered.iter().copied().filter(|format| TargetFormat::from(*format).check().is_ok());
    let best = usable
        .min_by_key(|format| (!TargetFormat::from(*format).blends_as_own(), !format.is_srgb()));
    best.ok_or_else(|| Error::Gpu("the window's surface offers no usable colour format".into()))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wanted {
    pub size: Size,
    pub vsync: bool,
    pub queued_frames: u32,
}

pub(super) fn configuration(
    offered: &SurfaceCapabilities,
    format: TextureFormat,
    Wanted { size, vsync, queued_frames }: Wanted,
) -> wgpu::SurfaceConfiguration {
    let opaque =
        offered.alpha_modes.iter().copied().find(|mode| *mode == wgpu::CompositeAlphaMode::Opaque);
    wgpu::SurfaceConfiguration {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        format,
        color_space: wgpu::SurfaceColorSpace::Auto,
        width: size.width,
        height: size.height,
        // AutoVsync would prefer FifoRelaxed, which tears on a late frame.
        present_mode: if vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
        desired_maximum_frame_latency: queued_frames.max(1),
        alpha_mode: opaque.unwrap_or_default(),
        view_formats: Vec::new(),
    }
}

/// What must be done before a texture is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repair {
    None,
    Reconfigure,
    Recreate,
}

/// Asks `attempt` for a texture, telling it what to repair first. `repair` is left as what the
/// next frame must do. Without a texture the frame is skipped.
pub(super) fn acquire(
    repair: &mut Repair,
    mut attempt: impl FnMut(Repair) -> Result<CurrentSurfaceTexture, Error>,
) -> Result<Option<wgpu::SurfaceTexture>, Error> {
    // A window that is being dragged can outdate each new swapchain, so the tries are few.
    for _ in 0..3 {
        let status = attempt(*repair)?;
        let is_worth_repairing =
            matches!(status, CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost);
        let texture;
        (texture, *repair) = outcome(status);
        if !is_worth_repairing {
            return Ok(texture);
        }
    }
    Ok(None)
}

/// The texture, if there is one, and what must be done before the next is asked for.
pub(super) fn outcome(status: CurrentSurfaceTexture) -> (Option<wgpu::SurfaceTexture>, Repair) {
    match status {
        CurrentSurfaceTexture::Success(texture) => (Some(texture), Repair::None),
        CurrentSurfaceTexture::Suboptimal(texture) => (Some(texture), Repair::Reconfigure),
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, Repair::None),
        CurrentSurfaceTexture::Outdated => (None, Repair::Reconfigure),
        CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => (None, Repair::Recreate),
    }
}

#[cfg(test)]
mod tests {
    use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, R8Unorm, Rgba16Float};

    use super::*;

    /// The repairs asked for during one frame, then the one left for the next.
    fn repairs<const N: usize>(statuses: [CurrentSurfaceTexture; N]) -> Vec<Repair> {
        let (mut statuses, mut asked, mut repair) =
            (statuses.into_iter(), Vec::new(), Repair::None);
        let texture = acquire(&mut repair, |repair| {
            asked.push(repair);
            Ok(statuses.next().unwrap())
        });
        assert!(texture.unwrap().is_none());
        [asked, vec![repair]].concat()
    }

    #[test]
    fn outdated_reconfigures_and_tries_again() {
        use Repair::{None, Reconfigure};
        assert_eq!(repairs([Outdated, Outdated, Timeout]), [None, Reconfigure, Reconfigure, None]);
        assert_eq!(
            repairs([Outdated, Outdated, Outdated]),
            [None, Reconfigure, Reconfigure, Reconfigure]
        );
    }

    #[test]
    fn timeout_and_occluded_skip_the_frame() {
        assert_eq!(repairs([Timeout]), [Repair::None; 2]);
        assert_eq!(repairs([Occluded]), [Repair::None; 2]);
    }

    #[test]
    fn lost_recreates_the_surface() {
        assert_eq!(repairs([Lost, Timeout]), [Repair::None, Repair::Recreate, Repair::None]);
    }

    #[test]
    fn vsync_is_fifo_whatever_else_is_offered() {
        let present_modes = vec![PresentMode::Immediate, PresentMode::Mailbox, PresentMode::Fifo];
        let offered = SurfaceCapabilities { present_modes, ..Default::default() };
        assert_eq!(
            configuration(
                &offered,
                Bgra8Unorm,
                Wanted { size: Size::new(1, 1), vsync: true, queued_frames: 1 }
            )
            .present_mode,
            PresentMode::Fifo
        );
    }

    #[test]
    fn non_srgb_is_preferred_then_srgb() {
        assert_eq!(choose_format(&[Rgba16Float, Bgra8UnormSrgb, Bgra8Unorm]), Ok(Bgra8Unorm));
        assert_eq!(choose_format(&[Rgba16Float, Bgra8UnormSrgb]), Ok(Bgra8UnormSrgb));
        assert!(choose_format(&[R8Unorm]).is_err());
    }
}
