//! Where on its render target a camera's picture goes.

use bevy::camera::{NormalizedRenderTarget, RenderTarget, RenderTargetInfo, Viewport};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::NormalizedRenderTargetExt;
use bevy::render::texture::ManualTextureViews;
use bevy::window::PrimaryWindow;
use pixelstage::{Insets, Screen, ScreenPoint};

/// A camera's viewport, which is the screen that its policy is fitted to.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub target: NormalizedRenderTarget,
    pub info: RenderTargetInfo,
    /// In the target's physical pixels.
    pub rect: URect,
}

impl Place {
    pub fn screen(&self, insets: Insets) -> Screen {
        let dpi = (96.0 * self.info.scale_factor).round() as u32;
        Screen { size: (self.rect.width(), self.rect.height()).into(), insets, dpi: Some(dpi) }
    }

    /// The screen pixel at a position in the target's logical pixels.
    pub fn pixel_at(&self, position: Vec2) -> ScreenPoint {
        // Bevy divided a whole pixel by the factor, and multiplying again can fall just short.
        let physical = (position * self.info.scale_factor + 0.01).floor();
        let pixel = (physical - self.rect.min.as_vec2()).as_ivec2();
        ScreenPoint::new(pixel.x, pixel.y)
    }
}

/// All that a camera can render to. The texture views are passed apart, since we also change them.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
    windows: Query<'w, 's, (Entity, &'static Window)>,
    images: Res<'w, Assets<Image>>,
}

impl Targets<'_, '_> {
    /// There is none for a target that is missing or minimised.
    pub fn place(
        &self,
        target: &RenderTarget,
        viewport: Option<&Viewport>,
        views: &ManualTextureViews,
    ) -> Option<Place> {
        let target = target.normalize(self.primary.iter().next())?;
        let info = target.get_render_target_info(self.windows, &self.images, views).ok()?;
        let whole = URect::from_corners(UVec2::ZERO, info.physical_size);
        let rect = viewport.map_or(whole, |viewport| {
            let corner = viewport.physical_position;
            URect::from_corners(corner, corner.saturating_add(viewport.physical_size))
                .intersect(whole)
        });
        (!rect.is_empty()).then_some(Place { target, info, rect })
    }
}
