//! Renders one pixel of a few quads at a time, to find out which calls drew it.

use std::panic::Location;

use super::Headless;
use crate::Error;
use crate::content::Color;
use crate::draw::DrawList;
use crate::draw::list::Cover;
use crate::gpu::{Bars, Renderer, View};
use crate::layout::{ScreenPoint, ScreenRect};

/// The calls of a traced `list` that touched `pixel`, topmost first.
pub(super) fn who_drew(
    headless: &Headless,
    renderer: &mut Renderer,
    list: &DrawList,
    pixel: ScreenPoint,
) -> Result<Vec<&'static Location<'static>>, Error> {
    let layout = list.layout();
    if !ScreenRect::of_size(layout.screen().size).contains(pixel) {
        let remedy = "give one of the screenshot's";
        return Err(Error::OutOfRange { what: "pixel that was asked about", remedy });
    }
    // A view of its own, since the game's holds what its effects read on the next frame.
    let mut view = View::new(layout.policy(), Headless::FORMAT);
    view.begin(layout.screen())?;
    let target = headless.texture(layout.screen().size, Headless::FORMAT)?;
    let (single, target_view) =
        (headless.texture((1, 1), Headless::FORMAT)?, target.create_view(&Default::default()));
    let mut shown_on = |view: &mut View, color: Color| {
        view.bars = Bars::Color(color);
        view.list().probe_on(color);
        let shown = headless.read_after(&single, |encoder| {
            view.prepare(renderer, encoder)?;
            view.render_part_to(encoder, &target_view, ScreenRect::new(pixel.x, pixel.y, 1, 1));
            let origin = wgpu::Origin3d { x: pixel.x as u32, y: pixel.y as u32, z: 0 };
            let from = wgpu::TexelCopyTextureInfo { origin, ..target.as_image_copy() };
            encoder.copy_texture_to_texture(from, single.as_image_copy(), single.size());
            Ok(())
        });
        shown.map(|image| image.pixel(0, 0))
    };
    list.calls_at(pixel, &mut view, View::list, |view| {
        Ok(match [shown_on(view, Color::BLACK)?, shown_on(view, Color::WHITE)?] {
            [Color::BLACK, Color::WHITE] => Cover::None,
            [on_black, on_white] if on_black == on_white => Cover::Wholly,
            _ => Cover::Partly,
        })
    })
}
